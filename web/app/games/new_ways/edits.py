"""What a tap does to a draft of a Neue Wege board."""

from app.play.boards.draft import Draft, resize_table
from keltis_core.boards.new_ways import LANES
from keltis_core.notation import START


def row_of(name: str) -> int:
    return 0 if name == START else int(name[1:])


def lanes_used(board: Draft) -> int:
    return max((LANES.index(name[0]) + 1 for name in board["fields"]), default=0)


def ways_from(board: Draft, name: str) -> list[str]:
    ways: list[str] = board["start"] if name == START else board["fields"][name]["next"]
    return ways


def paint_field(board: Draft, name: str, colour: str) -> None:
    """Colour a field of Neue Wege, or make a new one."""
    board["fields"].setdefault(name, {"colour": colour, "next": []})["colour"] = colour


def remove_field(board: Draft, name: str) -> None:
    board["fields"].pop(name, None)
    for origin in (START, *board["fields"]):
        if name in (ways := ways_from(board, origin)):
            ways.remove(name)


def toggle_way(board: Draft, here: str, there: str) -> None:
    ways = ways_from(board, here)
    ways[:] = sorted(set(ways) ^ {there})


def toggle_tile_spot(board: Draft, name: str) -> None:
    field = board["fields"][name]
    field.pop("pile", None)
    if not field.pop("spot", False):
        field["spot"] = True


def move_pile(board: Draft, name: str, colour: str) -> None:
    """Each colour has one pile, so it leaves its old field. On that field itself, it is taken away."""
    field = board["fields"][name]
    was_here = field.get("pile") == colour
    for other in board["fields"].values():
        if other.get("pile") == colour:
            del other["pile"]
    if not was_here:
        field.pop("spot", None)
        field["pile"] = colour


def keep_rows(board: Draft, count: int) -> None:
    """Fields go with their row."""
    resize_table(board, "rows", count)
    for name in [name for name in board["fields"] if row_of(name) > count]:
        remove_field(board, name)


def keep_lanes(board: Draft, count: int) -> None:
    for name in [name for name in board["fields"] if LANES.index(name[0]) >= count]:
        remove_field(board, name)
