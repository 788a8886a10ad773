"""What stands around a game's own drawing, as data. A screen's policy may replace any part."""

from typing import Literal, NamedTuple

from app.platform.html import Child
from app.table.results import Result
from keltis_core.game import Played


class Tool(NamedTuple):
    """A button of the top bar. Its name is its id and its icon's."""

    name: str
    label: str
    action: str
    value: str
    key: str
    is_enabled: bool = True
    is_pressed: bool | None = None
    has_news: bool = False


class Frame(NamedTuple):
    tag: Child  # what kind of table this is
    levels: tuple[str | None, ...]  # by seat, for bots
    to_move: int | None
    history: tuple[Played, ...]
    tools: tuple[Tool, ...]
    advice: str  # a hint's words
    status: Child  # if any, in place of the prompt to move
    buttons: Child  # if any, in place of the moves' buttons
    result: Result | None  # once the game is over
    counted: int | None  # while the final count runs: how many of its steps are made
    refusal: str  # why the last drop went wrong
    log: Literal["", "unfolded", "docked"]  # in the tray's place, or in a place of its own
    shows_unseen: bool
    curtain: Child  # the button that lifts it
    gains: tuple[int, ...]  # by seat: the points won since the viewer's last move; () for no such news
    names_fields: bool  # words refer to fields, so their numbers are shown
    tray: Child = None  # if any, in place of the hand
    badges: tuple[Child, ...] = ()  # by seat, after the name

    def without_tools(self, *names: str) -> tuple[Tool, ...]:
        return tuple(tool for tool in self.tools if tool.name not in names)
