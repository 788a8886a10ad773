"""How to play the tile game well."""

from app.games.kit import pieces
from app.games.kit.strategy import Lesson
from app.platform.i18n import _


def strategy() -> tuple[Lesson, ...]:
    return (
        Lesson(
            title=_("Leave a tile that spoils a row"),
            text=_(
                "Short rows lose points, and each tile exists only once. Before you keep one, count the "
                "tiles that would then no longer fit your row."
            ),
            picture=tuple(map(pieces.tile, ("b0", "b1", "b9"))),
            habit=_("A computer that keeps every tile that fits"),
            wins=4,
            link="klt1-000r0Ezp4JqlOD6oDzIvBVNglgWvRIOMTfnhqp6xOqArcTC2xEbstoo5Y3w6SOy",
        ),
        Lesson(
            title=_("Let a safe tile wait"),
            text=_(
                "Taking a tile costs a turn. If nobody else can use it, flip a new one instead: you can "
                "still take it later, after the numbers that come before it."
            ),
            picture=(pieces.tile("g8"), pieces.tile_back()),
            habit=_("A computer that takes every tile that fits"),
            wins=1,
            link="klt1-00170Ezp4JqlOD6oDzIvqb9CTql5KIsXrXI4Fu4Oc1xClTm4uWX1fthwJpahHBCfQbIus8jtQ3594AP",
        ),
        Lesson(
            title=_("Take the prizes"),
            text=_(
                "Flipping needs luck, but a face-up tile is certain. Take it if it leaves only a small "
                "gap and brings a wishing stone, a clover or points."
            ),
            picture=(pieces.tile("g6", "stone"), pieces.tile("g5", "+3")),
            habit=_("A computer that always flips"),
            wins=2,
            link="klt1-000h0F3NpWX92lWoKGULEEDUsOq8P1u0SgWAbC6wyVUfPo81xnUa6",
        ),
    )
