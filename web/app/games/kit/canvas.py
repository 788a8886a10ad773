"""What the editor asks of each kind of board: its brushes, its picture, and what a tap does."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from app.platform.html import Child, Html
from app.platform.i18n import _
from app.platform.storage import Store
from app.play.boards.draft import Draft, DraftEditor, resize_table
from keltis_core import KeltisError
from keltis_core.checks import brief


class Brush(NamedTuple):
    picture: Child
    label: str


class Size(NamedTuple):
    """Something that has a button for more and one for fewer."""

    name: str
    label: str
    now: int
    allowed: range


class Canvas(ABC):
    brush = ""  # the one in hand
    rows_are_counts = False  # the last entry of the table `rows` then covers higher ones
    unfinished: tuple[str, ...] = ()  # the codes of the faults that tapping can cause

    def __init__(self, store: Store, game: str) -> None:
        self.editor = DraftEditor(store, game, self)
        self.cursor = ""  # the field tapped last; Tab enters the board there

    @abstractmethod
    def hint(self) -> str:
        """What a tap will do."""

    @abstractmethod
    def draw(self) -> Html: ...

    @abstractmethod
    def tap(self, field: str) -> None: ...

    @abstractmethod
    def describe(self, field: str) -> str:
        """A field in words: its button's name, and its tooltip."""

    @abstractmethod
    def headings(self) -> tuple[str, str]:
        """Of the tables `rows` and `stones`."""

    def tidy(self, board: Draft) -> None:  # noqa: B027
        """See `Shape`."""

    def is_unfinished(self, board: Draft, fault: KeltisError) -> bool:
        return fault.code in self.unfinished

    def sizes(self) -> list[Size]:
        """What can grow or shrink, besides the table `stones`."""
        return []

    def resize(self, name: str, size: int) -> None:
        self.editor.edit(resize_table, name, size)

    def set_extra(self, typed: str) -> None:  # noqa: B027
        """A field among the `extras`, with `data-change="extra"`, has changed."""

    def brushes(self) -> dict[str, Brush]:
        return {}

    def take(self, brush: str) -> None:
        self.brush = brush

    def extras(self) -> Child:
        """Further controls, beside the brushes."""
        return None

    def controls(self, places: dict[str, tuple[int, int]]) -> dict[str, dict[str, Any]]:
        """The attributes that make each field a button, given its column and its row from the bottom."""
        entrance = self.cursor if self.cursor in places else next(iter(places))
        return {
            field: {
                "type": "button",
                "id": f"field-{field}",
                "data_action": "tap",
                "data_value": field,
                "data_cell": f"{column},{row}",
                "tabindex": 0 if field == entrance else -1,
                "aria_label": self.describe(field),
            }
            for field, (column, row) in places.items()
        }


def whole_number(text: str, low: int, high: int) -> int:
    try:
        if low <= (value := int(text)) <= high:
            return value
    except ValueError:
        pass
    raise KeltisError("not_in_range", where=_("A value"), low=low, high=high, value=brief(text))
