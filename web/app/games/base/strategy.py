"""How to play the base game well."""

from app.games.kit import pieces
from app.games.kit.strategy import Lesson
from app.platform.i18n import _


def strategy() -> tuple[Lesson, ...]:
    return (
        Lesson(
            title=_("Count what a card shuts out"),
            text=_(
                "A row gives one step a card, so each number that you skip is up to two steps lost. Start"
                " near 0 or 10, and play the card with the smallest gap."
            ),
            picture=tuple(map(pieces.card, ("p0", "p1", "p3"))),
            habit=_("A bot that pays no heed to gaps"),
            wins=24,
            link="klt1-000h0ElaXw9I8mZdhL1SEhPSy1KKax5q11gKiGK4Ln4JlRI4KuDYv",
        ),
        Lesson(
            title=_("Race for the wishing stones"),
            text=_(
                "With no stone you score −4, with two +2 and with five +10. A stone goes to whoever gets "
                "there first, so it can be worth a gap."
            ),
            picture=(pieces.figure(0), pieces.token("stone")),
            habit=_("A bot that pays no heed to wishing stones"),
            wins=43,
            link="klt1-000f00s7Wg1Z6CcfRtSTgQMcq6iNs3ns3vMbYY0HjATbs1VoL02",
        ),
        Lesson(
            title=_("Wait rather than spoil a row"),
            text=_(
                "While the deck is thick, a discard costs little. If every card that fits would leave a "
                "wide gap, give up one that you can spare."
            ),
            picture=(pieces.card("p10"), pieces.card_back()),
            habit=_("A bot that plays whenever a card fits"),
            wins=47,
            link="klt1-000z0FngFcS9um7fWKL6zYLcKMxWvEgKmsCzpNP0NHR2mcB3cBs7SSPKZZOYjq2bI4JMrrV",
        ),
    )
