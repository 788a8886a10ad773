"""Neue Wege's board: a graph of coloured fields."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from keltis_core import checks
from keltis_core.boards.board import Board, parse_tables
from keltis_core.errors import KeltisError
from keltis_core.notation import COLOURS, START

SPOTS = 22
LANES = "abcdefghi"
MIN_ROWS, MAX_ROWS = 6, 14
JOKER = "*"


class Field(NamedTuple):
    lane: int  # from 0
    row: int  # from 1; the start is row 0
    colour: str  # or JOKER
    next: tuple[str, ...]
    spot: bool = False
    pile: str = ""  # the colour of the wishing stones piled here


@dataclass(frozen=True)
class NewWaysBoard(Board):
    fields: dict[str, Field]  # START first, then row by row

    @property
    def spots(self) -> tuple[str, ...]:
        return tuple(name for name, field in self.fields.items() if field.spot)

    def ways_from(self, field: str) -> list[tuple[str, str]]:
        """Every way that a figure on the field can still take, now or later."""
        ahead, ways = {field}, []
        for here, onward in self.fields.items():
            if here in ahead:
                ahead.update(onward.next)
                ways += [(here, there) for there in onward.next]
        return ways

    @classmethod
    def parse(cls, data: dict[str, Any]) -> Self:
        name, rows, stones = parse_tables(data, ["start", "fields"], MIN_ROWS, MAX_ROWS)
        listed = checks.mapping(data["fields"], "board.fields")
        parsed = {key: _parse_field(key, value, len(rows)) for key, value in listed.items()}
        fields = {START: Field(0, 0, "", _parse_ways(data["start"], "board.start"))}
        fields |= sorted(parsed.items(), key=lambda item: (item[1].row, item[1].lane))
        _check_ways(fields, len(rows))
        _check_counts(fields)
        return cls(name, rows, stones, fields)


def _parse_field(name: str, data: object, rows: int) -> Field:
    if name[:1] not in list(LANES) or name[1:] not in [str(row + 1) for row in range(rows)]:
        raise KeltisError("bad_field_name", value=checks.brief(name), rows=rows)
    where = f"board.fields.{name}"
    field = checks.entries(data, where, ["colour"], ["next", "spot", "pile"])
    colour = checks.one_of(field["colour"], f"{where}.colour", COLOURS + JOKER)
    spot = checks.one_of(field.get("spot", False), f"{where}.spot", [True, False])
    pile = checks.one_of(field["pile"], f"{where}.pile", COLOURS) if "pile" in field else ""
    if spot and pile:
        raise KeltisError("spot_and_pile", field=name)
    ways = _parse_ways(field.get("next", []), f"{where}.next")
    return Field(LANES.index(name[0]), int(name[1:]), colour, ways, spot, pile)


def _parse_ways(data: object, where: str) -> tuple[str, ...]:
    ways = [checks.text(way, where) for way in checks.items(data, where)]
    checks.distinct(ways, where)
    return tuple(sorted(ways))


def _check_ways(fields: dict[str, Field], rows: int) -> None:
    if not fields[START].next:
        raise KeltisError("no_start")
    for name, field in fields.items():
        for way in field.next:
            if way not in fields:
                raise KeltisError("way_to_unknown", field=name, value=checks.brief(way))
            if fields[way].row <= field.row:
                raise KeltisError("way_backward", field=name, to=way)
        if not field.next and field.row < rows:
            raise KeltisError("dead_end", field=name)
    reached = {START}
    for name, field in fields.items():
        if name not in reached:
            raise KeltisError("unreachable", field=name)
        reached.update(field.next)


def _check_counts(fields: dict[str, Field]) -> None:
    spots = sum(field.spot for field in fields.values())
    if spots != SPOTS:
        raise KeltisError("spot_count", expected=SPOTS, found=spots)
    for colour in COLOURS:
        piles = [name for name, field in fields.items() if field.pile == colour]
        if len(piles) != 1:
            raise KeltisError("pile_count", colour=colour, found=", ".join(piles) or 0)
