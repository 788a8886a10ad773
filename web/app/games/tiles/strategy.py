"""How to play the tile game well."""

from app.games.kit import pieces
from app.games.kit.strategy import Lesson
from app.platform.i18n import _


def strategy() -> tuple[Lesson, ...]:
    return (
        Lesson(
            title=_("Leave a tile that spoils a row"),
            text=_(
                "Short rows score a minus, and each tile exists only once. Before you keep one, count the"
                " tiles still in play that it would shut out."
            ),
            picture=tuple(map(pieces.tile, ("b0", "b1", "b9"))),
            habit=_("A bot that keeps every tile that fits"),
            wins=4,
            link="klt1-000r0Ezp4JqlOD6oDzIvBVNglgWvRIOMTfnhqp6xOqArcTC2xEbstoo5Y3w6SOy",
        ),
        Lesson(
            title=_("Let a safe tile wait"),
            text=_(
                "Taking a tile costs a turn. If no rival can use it, flip instead: it will still be there"
                " when the tiles before it have come."
            ),
            picture=(pieces.tile("g8"), pieces.tile_back()),
            habit=_("A bot that takes whenever a tile fits"),
            wins=1,
            link="klt1-00170Ezp4JqlOD6oDzIvqb9CTql5KIsXrXI4Fu4Oc1xClTm4uWX1fthwJpahHBCfQbIus8jtQ3594AP",
        ),
        Lesson(
            title=_("Take the prizes"),
            text=_(
                "A flip is a gamble, and a face-up tile is certain. Take it when it brings a wishing "
                "stone, a clover or points at a small gap."
            ),
            picture=(pieces.tile("g6", "stone"), pieces.tile("g5", "+3")),
            habit=_("A bot that always flips"),
            wins=2,
            link="klt1-000h0F3NpWX92lWoKGULEEDUsOq8P1u0SgWAbC6wyVUfPo81xnUa6",
        ),
    )
