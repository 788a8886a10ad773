"""How to play the base game well."""

from app.games.kit import pieces
from app.games.kit.strategy import Lesson
from app.platform.i18n import _


def strategy() -> tuple[Lesson, ...]:
    return (
        Lesson(
            title=_("Leave small gaps in your rows"),
            text=_(
                "Each card in a row is one step for a figure. A number that you skip no longer fits, and "
                "its steps are lost. Start near 0 or 10, and play the card with the smallest gap."
            ),
            picture=tuple(map(pieces.card, ("p0", "p1", "p3"))),
            habit=_("A computer that ignores gaps"),
            wins=24,
            link="klt1-000v0FAVsMvxifVePHJQraRPibILwcO8Y7qbcSodHqm64xX1bEXVxvWfCOzdA4G15v5",
        ),
        Lesson(
            title=_("Race for the wishing stones"),
            text=_(
                "With no wishing stone you score −4, with two +2 and with five +10. Each goes to whoever "
                "gets there first, so it can be worth skipping a number."
            ),
            picture=(pieces.figure(0), pieces.token("stone")),
            habit=_("A computer that ignores wishing stones"),
            wins=43,
            link="klt1-000h0Esi4LW3RtPdttOIzEqatcAuPQbcOrGpNNcWcBwnZCm0IQZhR",
        ),
        Lesson(
            title=_("Wait rather than spoil a row"),
            text=_(
                "While the deck is thick, discarding costs little. If every card that fits would leave a "
                "wide gap, discard one that you do not need."
            ),
            picture=(pieces.card("p10"), pieces.card_back()),
            habit=_("A computer that plays whenever a card fits"),
            wins=47,
            link="klt1-001J0Funm1ovDsxfishxk5mkFxo6jiDWxzjCI9CbYPqY5UP3INoeg91BQw5UpMzh19QpIYsR6Ftwgilu9R0IS4arLAp",
        ),
        Lesson(
            title=_("Go from clover to clover"),
            text=_(
                "A clover gives any of your figures a free step, and stays where it is. Leave a figure just "
                "before a clover: a free step onto it then brings another."
            ),
            picture=(pieces.token("clover"), pieces.token("clover")),
            habit=_("A computer that ignores clovers"),
            wins=46,
            link="klt1-001b0Ep9J8pfnKzdncCsby81vokcVBupj1QoYbYI6JpY6Ku4HdsbtAMg31XoFQvQq9eAeVrseFHONwUCd0VSw0XvRg03cbrp7VnDWBW2sUsO1",
        ),
        Lesson(
            title=_("Count before you end the game"),
            text=_(
                "The fifth figure in the end zone ends the game at once, whoever it belongs to. Bring it in "
                "only if you are then ahead. If you are behind, gain points with other figures first."
            ),
            picture=tuple(map(pieces.figure, (0, 1, 0, 1, 0))),
            habit=_("A computer that ends the game without counting"),
            wins=48,
            link="klt1-001t0FyMXEVIsRNfp9tO7MVJDlEOdx0XjpH1vFuP2n9MeYyJE6cHYRmUK0YVp4S9Eq7ea1ODfHebBFWvJWjr1QuaUSbMSE2KSIGYXoPr1tr6IzCpTzPv1Lbdo4cswCo",
        ),
    )
