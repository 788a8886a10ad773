"""How to play the dice game well."""

from app.games.kit import pieces
from app.games.kit.strategy import Lesson
from app.platform.i18n import _


def strategy() -> tuple[Lesson, ...]:
    return (
        Lesson(
            title=_("Reroll with a field in mind"),
            text=_(
                "Look at the board before the dice. Find the number that lands a piece on a special "
                "field, hold the dice that count towards it, and reroll the rest."
            ),
            picture=tuple(map(pieces.die, "ggs")),
            habit=_("A bot that never rerolls"),
            wins=8,
            link="klt1-001C0IqO43xpIdd3BfcEPUxjapkGOz1iqAmeP2NIif7WIIf69hAyFXuOhSEzJNyF4BmPFcV86dlsrU1fajsS",
        ),
        Lesson(
            title=_("Land on the leprechauns"),
            text=_(
                "A leprechaun gives a whole extra turn, but only if you stop on it. A short move onto one"
                " usually beats a long move past it."
            ),
            picture=pieces.token("leprechaun"),
            habit=_("A bot that pays no heed to leprechauns"),
            wins=26,
            link="klt1-000q0EwGI9Tsot6wIp5IXTQszuG2fBAgwaJnB3EsFHQ2n6N192Igs8oi0xA88G",
        ),
        Lesson(
            title=_("Collect wishing stones early"),
            text=_(
                "With no stone you score −10, and the first one alone gains 6 points. Two stones on the "
                "dice win one, and so does stopping on a stone’s field."
            ),
            picture=(pieces.die("s"), pieces.die("s")),
            habit=_("A bot that pays no heed to wishing stones"),
            wins=43,
            link="klt1-000z0FnfiDjbdDOxoyqgJeVG6tzYeNcvlIxpWyAaVBMJDzM6TR85dYjaVgnnDEcDI2w09ZE",
        ),
    )
