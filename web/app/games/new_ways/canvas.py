"""Editing Neue Wege's fields, ways, spots and piles, on a grid of lanes and rows."""

from app.games.kit import land, pieces, words
from app.games.kit.canvas import Brush, Canvas, Size
from app.games.kit.offers import Light
from app.games.kit.path_canvas import SPOT
from app.games.new_ways import edits
from app.games.new_ways.edits import row_of
from app.platform.html import Html, h
from app.platform.i18n import _, ngettext
from app.play.boards.draft import Draft
from app.ui.widgets import icon
from keltis_core.boards.new_ways import JOKER, LANES, MAX_ROWS, MIN_ROWS, SPOTS
from keltis_core.notation import COLOURS, START

MIN_LANES = 2


class NewWaysCanvas(Canvas):
    """Its brushes are `colour g`, `erase`, `way`, `spot` and `pile g`."""

    brush = "way"
    unfinished = ("spot_count", "pile_count", "no_start", "dead_end", "unreachable")
    origin = ""  # the first end of a way that is being drawn
    _lanes = 5

    @property
    def lanes(self) -> int:
        return max(self._lanes, edits.lanes_used(self.editor.board))

    def tidy(self, board: Draft) -> None:
        for field in board["fields"].values():
            field.setdefault("next", [])
            if not field.get("spot"):
                field.pop("spot", None)

    def sizes(self) -> list[Size]:
        return [
            Size("rows", _("Stages"), len(self.editor.board["rows"]), range(MIN_ROWS, MAX_ROWS + 1)),
            Size("lanes", _("Columns"), self.lanes, range(MIN_LANES, len(LANES) + 1)),
        ]

    def resize(self, name: str, size: int) -> None:
        if name == "lanes":
            self._lanes = size
            self.editor.edit(edits.keep_lanes, size)
        elif name == "rows":
            self.editor.edit(edits.keep_rows, size)
        else:
            super().resize(name, size)

    def brushes(self) -> dict[str, Brush]:
        return {
            **{
                f"colour {colour}": Brush(
                    h(f"span.swatch.{pieces.colour_class(colour)}", pieces.symbol(colour)),
                    _("space ({colour})", colour=_colour_name(colour)),
                )
                for colour in COLOURS + JOKER
            },
            "erase": Brush(icon("i-trash"), _("remove a space")),
            "way": Brush(icon("i-way"), _("path")),
            "spot": Brush(SPOT, _("spot for a tile")),
            **{f"pile {colour}": Brush(_pile(colour), _pile_name(colour)) for colour in COLOURS},
        }

    def take(self, brush: str) -> None:
        self.brush, self.origin = brush, ""

    def hint(self) -> str:
        kind, _space, colour = self.brush.partition(" ")
        if kind == "colour":
            return _(
                "Tap a space, or an empty place, to set its colour: {colour}.", colour=_colour_name(colour)
            )
        if kind == "pile":
            return _("Tap the space for the pile of wishing stones ({colour}).", colour=_colour_name(colour))
        if kind == "spot":
            count = sum("spot" in field for field in self.editor.board["fields"].values())
            return ngettext(
                "Tap the spaces that get a tile. {n} of {total} is marked.",
                "Tap the spaces that get a tile. {n} of {total} are marked.",
                count,
                total=SPOTS,
            )
        if kind == "erase":
            return _("Tap a space to remove it, with its paths.")
        if self._exists(self.origin):
            return _("Now tap the other end of the path from {field}.", field=words.place_name(self.origin))
        return _("Tap the two ends of a path to draw it, or to remove it.")

    def headings(self) -> tuple[str, str]:
        return _("Points for a figure, by stage"), _(
            "Points by number of different colours of wishing stones"
        )

    def tap(self, field: str) -> None:
        kind, _space, colour = self.brush.partition(" ")
        if kind == "way" or field == START:
            self._tap_way(field)
        elif kind == "colour":
            self.editor.edit(edits.paint_field, field, colour)
        elif not self._exists(field):
            return
        elif kind == "erase":
            self.editor.edit(edits.remove_field, field)
        elif kind == "spot":
            self.editor.edit(edits.toggle_tile_spot, field)
        else:
            self.editor.edit(edits.move_pile, field, colour)

    def describe(self, field: str) -> str:
        if not self._exists(field):
            return f"{words.place_name(field)}: {_('no space')}"
        own = self.editor.board["fields"].get(field, {})
        onward = ", ".join(map(words.place_name, edits.ways_from(self.editor.board, field)))
        parts = [
            _colour_name(own["colour"]) if own else "",
            _("spot for a tile") if "spot" in own else "",
            _pile_name(own["pile"]) if "pile" in own else "",
            _("leads to {fields}", fields=onward) if onward else _("no path leads on"),
        ]
        return f"{words.place_name(field)}: {'; '.join(filter(None, parts))}"

    def draw(self) -> Html:
        draft = self.editor.board
        places = {START: (0, 0)} | {
            f"{LANES[lane]}{row}": (lane, row)
            for row in range(1, len(draft["rows"]) + 1)
            for lane in range(self.lanes)
        }
        cells = {name: self._cell(name, *place) for name, place in places.items()}
        ways = tuple(
            land.Way(
                cells[here].lane, cells[here].row, cells[there].lane, cells[there].row, cells[there].colour
            )
            for here in (START, *draft["fields"])
            for there in edits.ways_from(draft, here)
            if there in cells
        )
        at_fault = fault.details.get("field") if (fault := self.editor.fault) else None
        lights = {
            name: Light(
                "lit" if name == self.origin else "lit.ends" if name == at_fault else "",
                attributes=control | {"aria_pressed": name == self.origin or None},
            )
            for name, control in self.controls(places).items()
        }
        return land.to_edit(
            land.Land(tuple(draft["rows"]), list(cells.values()), ways, style="branching"), lights
        )

    def _cell(self, name: str, lane: int, row: int) -> land.Cell:
        if name == START:
            label = h("span", words.sentence(words.place_name(START)))
            return land.Cell(name, (self.lanes - 1) / 2, 0, JOKER, label, "origin")
        label = h("span.field-name", words.place_name(name))
        if not (field := self.editor.board["fields"].get(name)):
            return land.Cell(name, lane, row, JOKER, label, "vacant")
        content = SPOT if "spot" in field else _pile(field["pile"]) if "pile" in field else None
        return land.Cell(name, lane, row, field["colour"], content, carved=words.place_name(name))

    def _exists(self, field: str) -> bool:
        return field == START or field in self.editor.board["fields"]

    def _tap_way(self, field: str) -> None:
        """The ends may be tapped in either order: a way always leads to the later row."""
        first, self.origin, self.brush = self.origin, "", "way"
        if field == first or not self._exists(field):
            return
        if self._exists(first) and row_of(first) != row_of(field):
            self.editor.edit(edits.toggle_way, *sorted((first, field), key=row_of))
        else:
            self.origin = field


def _colour_name(colour: str) -> str:
    return _("joker") if colour == JOKER else words.colour_name(colour)


def _pile(colour: str) -> Html:
    return pieces.token(f"stone {colour}")


def _pile_name(colour: str) -> str:
    return _("pile of wishing stones ({colour})", colour=words.colour_name(colour))


CANVAS = NewWaysCanvas
