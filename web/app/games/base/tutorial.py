"""The base game's tutorial."""

from app.games.kit.card_tutorial import DRAG_OR_TAP, THE_END, THE_SUM, fifth_figure
from app.games.kit.tutorial import Tutorial, deck, do, leap, rival, say, tiles_on
from app.platform.i18n import N_
from keltis_core.boards import built_in
from keltis_core.boards.base import BaseBoard
from keltis_core.rules.base import BaseTableau

SEED = 14
TOP = "g3 g4 g6 g7 p9 p9 p8 y5  b10 b9 b8 b6 p10 r1 r2 p0  g1 b7 r6 r3 y2 g9 r5 p6 y4"
TILES = {"g2": "stone", "p2": "clover", "p3": "+2", "b3": "+1", "b4": "stone", "g4": "clover"}
MIDDLE = """
    play p9, draw deck, play b6, draw deck, play p8, step g, draw deck, play y0, enter small, draw deck,
    play g6, step g, step g, draw deck, play r1, enter small, draw deck, play g7, draw deck, play r2,
    draw g, play g9, draw deck, play r2, step b, draw deck, play p7, draw deck, play r3, draw deck, play p6,
    draw deck, play r4, draw deck, play p6, draw deck, play r5, draw deck, play r9, enter small, draw deck,
    play y2, step b, draw deck, play r9, draw deck, play y4, draw deck, play r8, step g, draw deck,
    play r10, draw deck, play r6, draw deck, play b4, draw deck, play p0, step r, draw deck, play b2,
    step y, draw deck, play g10, step r, draw deck, play y7, draw deck
"""

STEPS = (
    say(
        N_(
            "Walk your figures up five paths. "
            "In the end each scores the value shown on the left: minus at first, 10 at the top."
        ),
        "value 1",
        "value 2",
        "value 3",
        "value 9",
    ),
    DRAG_OR_TAP,
    do(
        "play g3",
        N_("Cards move figures. Your first card of a colour starts that path, and you hold plenty of green."),
    ),
    do(
        "enter large",
        N_("You have four small figures and one large, which counts double. Give it your best colour."),
    ),
    do(
        "draw deck",
        N_(
            "A path barely begun costs points: here −4, doubled. "
            "So start only paths you can follow. Each turn ends with a new card."
        ),
        "value 1",
        "score 0",
    ),
    *rival("play b10, enter large, draw deck"),
    do(
        "play g4",
        N_(
            "Each further green card is one step. "
            "Your cards of a colour must go up or go down: 4 after 3 means up, for good."
        ),
        "row 0 g",
    ),
    do(
        "draw deck",
        N_(
            "You took a wishing stone. Collect more: "
            "with none you lose 4 points and with one 3, but five earn 10."
        ),
        "stones 0",
        "scale",
    ),
    *rival("discard p10, draw deck"),
    do(
        "discard g1",
        N_("Your green goes up, so green 1 no longer fits. Instead of playing, you may discard any card."),
        "row 0 g",
    ),
    do(
        "draw p",
        N_(
            "You may draw from a discard pile too, but not the card you just put there. "
            "This one suits your hand."
        ),
    ),
    *rival("play b9, draw deck"),
    do(
        "play p10",
        N_("Pink can go down: 10, 9, 9, 8. Equal numbers may follow each other, and gaps are fine."),
    ),
    do("enter small"),
    do("draw deck"),
    *rival("play b8, draw deck"),
    do(
        "play p9",
        N_("A tile takes effect when a figure arrives on it. A clover lies just ahead."),
        "field p2",
    ),
    do("step p", N_("A clover gives any one of your figures a free step. Take pink on to the next tile.")),
    do(
        "draw deck",
        N_("A number tile scores at once. Numbers and clovers stay for everyone; wishing stones are taken."),
        "field p3",
    ),
    *rival("play b7, draw deck"),
    leap(MIDDLE),
    THE_END,
    fifth_figure("play r6"),
    THE_SUM,
)

SPOTS = BaseBoard.parse(built_in("base-box")).spots
TUTORIAL = Tutorial(
    SEED,
    {"deck": deck(BaseTableau.PACK, TOP, SEED), "tiles": tiles_on(SPOTS, BaseTableau.TILES, TILES, SEED)},
    STEPS,
)
