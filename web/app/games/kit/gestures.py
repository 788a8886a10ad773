"""What a game does at the table that is no move, such as throwing dice that the engine has already rolled."""

from collections.abc import Sequence
from typing import Protocol

from app.play.game.flow import Flow
from app.ui.screen import Shell
from keltis_core.rules.events import Event


class Controls(Protocol):
    """What gestures may use of the table."""

    app: Shell
    flow: Flow

    def on_move(self, move: str) -> None: ...

    def report(self, events: Sequence[Event]) -> None: ...


class Gestures:
    """A game's subclass keeps their state, which its drawing finds in `Scene.gestures`, and their actions."""

    def __init__(self, table: Controls) -> None:
        self.table = table

    @property
    def holds_back(self) -> bool:
        """Whether the latest event waits for a gesture. Until then it is hidden, and no move is offered."""
        return False

    def release(self) -> None:
        """Show the event that is held back, if there is one."""
