"""What a move did, as everybody at the table saw it. Events never hold a secret."""

from typing import Literal, NamedTuple

CardEvent = Literal["play", "discard", "unlay", "draw", "draw_deck", "close", "stop"]
TileEvent = Literal["flip", "keep", "leave", "take"]
BoardEvent = Literal["walk", "points", "stone", "clover", "discard_tile", "leprechaun"]
EventKind = Literal[CardEvent, TileEvent, BoardEvent, "roll", "skip", "end"]
Ending = Literal["goal", "all_home", "deck", "closed", "stock", "limit", "resigned"]


class Event(NamedTuple):
    """
    | kind                            | what                       | origin, to                       |
    |---------------------------------|----------------------------|----------------------------------|
    | play                            | the card                   | to: its row, in the card game    |
    | discard, unlay                  | the card                   |                                  |
    | close (by an end card)          | the row's colour           |                                  |
    | stop (before the last cards)    | why: deck or closed        |                                  |
    | draw (from a discard pile)      | the card                   |                                  |
    | draw_deck                       |                            |                                  |
    | flip, keep, leave, take         | the tile                   |                                  |
    | roll                            | the faces that came up     | origin: the faces given up       |
    | walk                            | small or large             | fields, such as start, g3 or a1  |
    | points                          | the tile, such as +2       | to: where                        |
    | stone                           | its colour, in Neue Wege   | to: where, or its number, if any |
    | clover, discard_tile, leprechaun|                            | to: where                        |
    | skip                            | the phase skipped          |                                  |
    | end                             | why: an `Ending`           |                                  |
    """

    kind: EventKind
    seat: int
    what: str = ""
    origin: str = ""
    to: str = ""

    @property
    def reveals(self) -> bool:
        """Whether somebody learned what nobody knew before."""
        return self.kind in ("draw_deck", "flip", "roll")
