"""How to play the dice game well."""

from app.games.kit import pieces
from app.games.kit.strategy import Lesson
from app.platform.i18n import _


def strategy() -> tuple[Lesson, ...]:
    return (
        Lesson(
            title=_("Throw again with a space in mind"),
            text=_(
                "Look at the board first. How many steps take a figure to a clover, a leprechaun or a "
                "wishing stone? Keep the dice that count towards that, and throw the others again."
            ),
            picture=tuple(map(pieces.die, "ggs")),
            habit=_("A computer that never throws again"),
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
            habit=_("A computer that ignores leprechauns"),
            wins=26,
            link="klt1-000q0EwGI9Tsot6wIp5IXTQszuG2fBAgwaJnB3EsFHQ2n6N192Igs8oi0xA88G",
        ),
        Lesson(
            title=_("Collect wishing stones early"),
            text=_(
                "With no wishing stone you score −10, and the first one alone gains 6 points. You win one"
                " when two dice show it, or when you stop on its space."
            ),
            picture=(pieces.die("s"), pieces.die("s")),
            habit=_("A computer that ignores wishing stones"),
            wins=43,
            link="klt1-000z0FnfiDjbdDOxoyqgJeVG6tzYeNcvlIxpWyAaVBMJDzM6TR85dYjaVgnnDEcDI2w09ZE",
        ),
    )
