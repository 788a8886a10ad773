"""How to play Neue Wege well."""

from app.games.kit import pieces
from app.games.kit.strategy import Lesson
from app.platform.i18n import _


def strategy() -> tuple[Lesson, ...]:
    return (
        Lesson(
            title=_("Keep your rows open"),
            text=_(
                "A card can move any figure, but only if it fits its row. If you skip many numbers early,"
                " you soon cannot reach the spaces of that colour."
            ),
            picture=tuple(map(pieces.card, ("g0", "g1", "g2"))),
            habit=_("A computer that ignores gaps"),
            wins=22,
            link="klt1-002g0FgYFEo64sPauQRhG8JCau2KF1sG54DM779nPfnMgm01XrCk4IycdFOES7IRt2lpg1AGO4pNoxhA7qPnlZwSgkUM2pIoSdaXXH7FybNcwDgU0XN4AvvP111ZjbZeRxAz800PtCp9M5vKiIyf7vswQIUJw7tRK0Rd72T1ai07jV6i",
        ),
        Lesson(
            title=_("Choose paths with wishing stones"),
            text=_(
                "Wishing stones score for different colours and for three of one colour. No figure can "
                "turn back, so send a new figure for a colour that the others have passed."
            ),
            picture=tuple(map(pieces.stone, "rgb")),
            habit=_("A computer that ignores wishing stones"),
            wins=32,
            link="klt1-00270G92KsH9JJlbidv6GI3iJHQdUvtAUZQgSfxBGQtagbQ3RSzzPgd6QEeoVjsrdE6WpAmE8P3fMHbuBxWU7uwxiRoY94f8GZqz00hRNaq1WXzvOahlkWzDAi99limJWpbUp2422ez1k",
        ),
        Lesson(
            title=_("Go from clover to clover"),
            text=_(
                "A clover gives any of your figures a free step, and stays where it is. Use that step to "
                "reach another clover, and one card brings three steps."
            ),
            picture=(pieces.token("clover"), pieces.token("clover")),
            habit=_("A computer that ignores clovers"),
            wins=42,
            link="klt1-003l0FAVOOefBsdZzvmrshq7ujDj4t9fu1ZIRvNoKrRAQGqCvu34ZWHV1f4y1UbV1NC1GfJNNBpe190ohSDVdarnnU5nkwtvARnVbfOT8jLkK36gMMqITVdwc5r8Zg5Geff7o2K4p4xBBwAAak1Fy6QwN2C0Mw4z7ZZAuC15ZbzFQ2ez3ntd9tpwpXbbm1LC2zp3VNkg93o75fYjdvawSp9M966-0eYdNA9S08jbfgH6802tM0Q",
        ),
    )
