"""Keeps this browser's tables going behind whichever screen is shown, and calls the player to them."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from app.games import game_name
from app.platform.i18n import _
from app.play.channel import kept
from app.play.game import saves
from app.play.online import news, stored
from app.play.online.manager import TableManager
from app.play.online.preferences import Preferences
from app.play.online.table import OnlineTable
from app.ui.durations import DAY, time_left
from app.ui.screen import Shell

TICK = 2  # seconds


@runtime_checkable
class AtTable(Protocol):
    """A screen that shows one of the tables."""

    table_id: str

    def table_changed(self) -> None: ...


class OnlineService:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.attention = app.host.attention()
        self.manager = TableManager(app.host.network(), app.store, self._table_changed)
        self._is_loaded = False
        self._calls: dict[str, str] = {}  # by table: what the player was last called to
        self._changed: dict[str, OnlineTable] = {}
        self._times_shown: list[str] = []
        self.attention.follow(self._tab_changed, lambda: self._attend(None))

    @classmethod
    def of(cls, app: Shell) -> "OnlineService":
        if not isinstance(app.service, cls):
            app.service = cls(app)
        return app.service

    def when_loaded(self, then: Callable[[bool], None]) -> None:
        """Call with whether the network's library is there: at once, if it is."""

        def loaded(has_come: bool) -> None:
            if has_come and not self._is_loaded:
                self.manager.network.later(TICK, self._tick)
            self._is_loaded = has_come
            then(has_come)
            self.app.refresh()

        if self._is_loaded:
            then(True)
        else:
            self.manager.network.load(loaded)

    def listen(self) -> None:
        if self.manager.wanted():
            self.when_loaded(lambda has_come: self.manager.listen() if has_come else None)

    # What the shell tells

    def storage_changed(self, key: str) -> None:
        if key.startswith(stored.PREFIX) and key.removeprefix(stored.PREFIX) in self.manager.sleeping:
            self.manager.wake(key.removeprefix(stored.PREFIX))
        for table in list(self.manager.tables.values()):
            if key in (stored.PREFIX + table.id, kept.PREFIX + table.id):
                table.follow_other_tab()

    def drawn(self, title: str) -> str:
        screen = None if self.attention.is_hidden() else self._screen()
        shown = self.manager.tables.get(screen.table_id) if screen else None
        self._attend(shown)
        if shown or not screen:  # a screen that is still opening its table may have asked in a tap
            self.attention.keep_awake(bool(shown and _serves_as_board(shown)))
        waiting = sum(table.state == "mine" for table in self.manager.tables.values() if table is not shown)
        waiting += sum(entry.state == "mine" for entry, _channel in self.manager.sleeping.values())
        self.attention.beckon(waiting)
        if not waiting:
            return title
        return f"● {title}" if _("Your turn") in title else f"● {_('Your turn')} · {title}"

    def _attend(self, shown: OnlineTable | None) -> None:
        for table in self.manager.tables.values():
            table.channel.presence.attend(table is shown and table.is_joined)

    def _screen(self) -> AtTable | None:
        return screen if isinstance(screen := self.app.screen, AtTable) else None

    def _table_changed(self, table: OnlineTable) -> None:
        """The screen is told once the work that brought the change is done."""
        if not self._changed:
            self.manager.network.later(0, self._tell)
        self._changed[table.id] = table

    def _tell(self) -> None:
        changed, self._changed = self._changed, {}
        for table in changed.values():
            if (screen := self._screen()) and screen.table_id == table.id:
                screen.table_changed()
            self._notify(table)
        if not self._screen():
            self.app.screen.storage_changed(stored.PREFIX)
            for table in changed.values():
                if saves.is_taken(self.app.store, table.entry.saved):
                    self.app.screen.storage_changed(saves.PREFIX + table.entry.saved)
        self.app.refresh()

    def _notify(self, table: OnlineTable) -> None:
        call = (
            _("Your turn")
            if table.state == "mine"
            else _("The game is over") * (table.entry.news == "result")
        )
        is_new, self._calls[table.id] = call and call != self._calls.get(table.id), call
        if is_new and self.attention.is_hidden() and Preferences.of(self.app.store).notifies:
            self.attention.notify(call, game_name(table.header["game"]), f"keltis-{table.id}")

    def _tick(self) -> None:
        """The time that is left is shown anew when its words have changed."""
        self.manager.network.later(TICK, self._tick)
        entries = [table.entry for table in self.manager.tables.values()]
        entries += [entry for entry, _channel in self.manager.sleeping.values()]
        now = self.manager.network.clock()
        shown = [time_left(entry.deadline - now) for entry in entries if 0 < entry.deadline < now + DAY]
        if shown != self._times_shown:
            self._times_shown = shown
            self.app.refresh()

    def _tab_changed(self) -> None:
        if not self.attention.is_hidden():
            self.manager.check()
            if screen := self._screen():
                screen.table_changed()
        self.app.refresh()


def _serves_as_board(table: OnlineTable) -> bool:
    """This device only shows the table, and there is more to come at it."""
    if not table.entry.watches or table.player is not None:
        return False
    if table.game and table.state == "over":
        return news.series_goes_on(table.game)
    return table.state in ("waiting", "watching")
