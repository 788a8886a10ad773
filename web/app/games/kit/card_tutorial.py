"""How the tutorials of the games with cards begin their first turn, and how they end."""

from app.games.kit.tutorial import TutorialStep, do, say
from app.platform.i18n import N_

DRAG_OR_TAP = say(
    N_(
        "Drag a card to where it should go; the places that take it light up. "
        "Or tap the card, and then the place."
    ),
    "hand",
)
THE_END = say(
    N_(
        "The game ends at once when a fifth figure, anyone’s, enters the end zone at the top. Or when"
        " the deck runs out."
    ),
    "goal",
    "deck",
)
THE_SUM = say(
    N_(
        "Figures, number tiles and wishing stones add up to the score. In a game, tap anything to "
        "have it explained."
    )
)


def fifth_figure(move: str) -> TutorialStep:
    text = N_("Four figures are in the end zone and you are ahead. Bring in the fifth!")
    return do(move, text, "goal", "score 0")
