"""What a screen decides about its table. All else is the same at every table."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from app.games.kit.scene import Scene
from app.play.game.active import ActiveGame
from app.play.game.sources import Source
from app.table.dialogs import MenuItem
from app.table.frame import Frame
from app.ui.screen import Dialog


class Policy(NamedTuple):
    address: Callable[[], str]  # for the address bar
    sources: Callable[[ActiveGame], Sequence[Source]]  # by seat
    # Gets a move, and a second one of the same gesture or "". Returns whether the table is to make them.
    accept: Callable[[str, str], bool] = lambda _move, _then: True
    allows_pick: Callable[[str], bool] | None = None  # with it, no pick is prepared in advance
    pause: Callable[[float], float] = lambda seconds: seconds  # from the settings' pause between moves
    changed: Callable[[], None] = lambda: None  # called before a change is drawn,
    saved: Callable[[], None] = lambda: None  # and once it is painted and saved
    scene: Callable[[Scene[Any]], Scene[Any]] = lambda scene: scene
    frame: Callable[[Frame], Frame] = lambda frame: frame
    menu: Callable[[list[MenuItem]], list[MenuItem]] = lambda entries: entries
    dialogs: Mapping[str, Callable[[], Dialog]] = {}  # further ones for the action `table_dialog`
