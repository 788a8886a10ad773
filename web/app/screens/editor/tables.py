"""The editor's value tables, and the buttons that change a table's or a board's size."""

from collections.abc import Mapping

from app.games.kit.canvas import Canvas, Size, whole_number
from app.platform.html import Html, h
from app.platform.i18n import _
from app.play.boards.draft import Draft
from app.ui.widgets import button
from keltis_core.boards.board import MAX_TABLE, MAX_VALUE

FORM = "tables"


def render(canvas: Canvas, typed: Mapping[str, str]) -> Html:
    """`typed` stands in the fields in place of the draft's values."""
    draft = canvas.editor.board
    rows_heading, stones_heading = canvas.headings()
    rows = _entries(draft, "rows", 1, canvas.rows_are_counts, typed), map(_stepper, canvas.sizes())
    stones_size = Size("stones", _("Entries"), len(draft["stones"]), range(1, MAX_TABLE + 1))
    stones = _entries(draft, "stones", 0, True, typed), _stepper(stones_size)
    return h(
        "form.value-tables",
        h("fieldset", h("legend", rows_heading), rows),
        h("fieldset", h("legend", stones_heading), stones),
        id=FORM,
        data_change="values",
    )


def read(draft: Draft, typed: dict[str, str]) -> None:
    """Take the form's values into a draft."""
    for table in ("rows", "stones"):
        for index, old in enumerate(draft[table]):
            draft[table][index] = whole_number(typed.get(f"{table}-{index}", str(old)), -MAX_VALUE, MAX_VALUE)


def _entries(draft: Draft, table: str, first: int, open_ended: bool, typed: Mapping[str, str]) -> Html:
    last = len(draft[table]) - 1
    entries = (
        h(
            "label",
            h("span", index + first, "+" if open_ended and index == last else ""),
            h(
                "input",
                type="number",
                min=-MAX_VALUE,
                max=MAX_VALUE,
                value=typed.get(f"{table}-{index}", value),
                name=f"{table}-{index}",
                id=f"{table}-{index}",
            ),
        )
        for index, value in enumerate(draft[table])
    )
    return h("div.value-row", entries)


def _stepper(of: Size) -> Html:
    what, label, count, allowed = of
    fewer, more = (
        button(
            sign,
            "resize",
            f"{what} {size}" if size in allowed else "",
            "round",
            id=f"{what}-{direction}",
            aria_label=f"{label}: {word}",
            aria_disabled=size not in allowed,
        )
        for sign, size, direction, word in (
            ("−", count - 1, "fewer", _("fewer")),
            ("+", count + 1, "more", _("more")),
        )
    )
    return h("div.stepper", h("span", label), fewer, h("b", count), more)
