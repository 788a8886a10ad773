"""One game's draft board: stored in the browser at every change, with steps to undo."""

from collections import deque
from collections.abc import Callable
from copy import deepcopy
from typing import Any, Protocol

from app.platform.storage import Store
from app.play.boards import own_boards
from keltis_core import KeltisError
from keltis_core.boards import SUPERSEDED, built_in, current, current_names
from keltis_core.record import parse_board

PREFIX = "draft:"
SAVED = "saved:"  # starts the origin of a draft that came from a saved board
UNDO_STEPS = 200

Draft = dict[str, Any]
"""A board's JSON, which need not be valid: the engine judges that."""


class Shape(Protocol):
    """What a game knows of its own drafts."""

    def tidy(self, board: Draft) -> None:
        """Write out the parts that a board may leave out."""

    def is_unfinished(self, board: Draft, fault: KeltisError) -> bool:
        """Whether tapping can have caused the fault. A draft with any other was damaged in storage."""


class DraftEditor:
    def __init__(self, store: Store, game: str, shape: Shape) -> None:
        self.store, self.game, self._shape = store, game, shape
        self._earlier: deque[tuple[Draft, str]] = deque(maxlen=UNDO_STEPS)
        stored = store.get_object(PREFIX + game)
        self.board: Draft = stored.get("board", {})
        self.origin = str(stored.get("origin", ""))  # a built-in's name, SAVED and a name, or ""
        is_outdated = self.origin in SUPERSEDED and self.board == self.tidied(built_in(self.origin))
        if is_outdated or ((fault := self.fault) and not shape.is_unfinished(self.board, fault)):
            self.board, self.origin = built_in(current(game)), current(game)
        self.tidied(self.board)

    @property
    def name(self) -> str:
        return str(self.board.get("name", ""))

    @property
    def fault(self) -> KeltisError | None:
        try:
            parse_board(self.game, self.board)
        except KeltisError as error:
            return error
        return None

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def sources(self) -> dict[str, Draft]:
        """The boards that a draft can start from, by origin."""
        saved = own_boards.saved_boards(self.store, self.game)
        built_ins = {name: built_in(name) for name in current_names(self.game)}
        return built_ins | {SAVED + name: self.tidied(board) for name, board in saved.items()}

    def edit(self, change: Callable[..., None], *arguments: Any) -> None:
        board = deepcopy(self.board)
        change(board, *arguments)
        self.replace(board, self.origin)

    def replace(self, board: Draft, origin: str) -> None:
        if (board, origin) != (self.board, self.origin):
            self._earlier.append((self.board, self.origin))
            self._set(board, origin)

    def undo(self) -> None:
        if self._earlier:
            self._set(*self._earlier.pop())

    def save(self) -> Draft | None:
        """Save a valid draft as an own board, in place of the board that it was started from and no other.

        Returns that board if the draft has another name, and so has renamed it.
        """
        board = own_boards.checked_board(self.board)
        renamed = None
        if self.origin != SAVED + self.name:
            board["name"] = own_boards.free_name(self.store, board)
            if self.origin.startswith(SAVED) and self.origin != SAVED + board["name"]:
                renamed = self.sources().get(self.origin)
        own_boards.save_board(self.store, board)
        if renamed and not self.store.problem:
            self.store.remove(own_boards.key_of(self.game, self.origin.removeprefix(SAVED)))
        self._set(board, SAVED + board["name"])
        return renamed

    def tidied(self, board: Draft) -> Draft:
        self._shape.tidy(board)
        return board

    def _set(self, board: Draft, origin: str) -> None:
        self.board, self.origin = board, origin
        self.store.set_object(PREFIX + self.game, {"board": board, "origin": origin})


def resize_table(board: Draft, table: str, length: int) -> None:
    """Repeat a value table's last entry, or drop it."""
    values = board[table]
    board[table] = (values + values[-1:] * length)[:length]
