"""Keeps this browser's tables going behind whichever screen is shown, and calls the player to them."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from app.games import game_name
from app.platform.i18n import _
from app.play.game import saves
from app.play.online import stored as storage
from app.play.online.manager import TableManager
from app.play.online.preferences import Preferences
from app.play.online.table import OnlineTable
from app.ui.screen import Shell


@runtime_checkable
class AtTable(Protocol):
    """A screen that shows one of the tables."""

    table_id: str
    game_id: str  # the game that it saves by itself, if any

    def table_changed(self) -> None: ...


class OnlineService:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.attention = app.host.attention()
        self.manager = TableManager(app.host.network(), app.store, self._table_changed)
        self._is_loaded = False
        self._called: set[str] = set()  # the tables whose call has gone out
        self._news: dict[str, OnlineTable] = {}
        self.attention.follow(self._tab_changed, self._leave)

    @classmethod
    def of(cls, app: Shell) -> "OnlineService":
        if not isinstance(app.service, cls):
            app.service = cls(app)
        return app.service

    def when_loaded(self, then: Callable[[bool], None]) -> None:
        """Call with whether the network's library is there: at once, if it is."""

        def loaded(has_come: bool) -> None:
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

    # As the app's companion

    def storage_changed(self, key: str) -> None:
        if key.startswith(storage.PREFIX):
            self.manager.follow_other_tab(key.removeprefix(storage.PREFIX))

    def drawn(self, title: str) -> str:
        shown, is_hidden = self._screen(), self.attention.is_hidden()
        self.manager.shown = shown.game_id if shown else ""
        waiting = 0
        for table in self.manager.tables.values():
            is_shown = shown is not None and shown.table_id == table.id
            if is_shown and table.is_joined and not is_hidden:
                table.transport.presence.enter()
            else:
                table.transport.presence.leave()
            waiting += self._calls(table) and (is_hidden or not is_shown)
        board = self.manager.tables.get(shown.table_id) if shown else None
        self.attention.keep_awake(board is not None and board.state == "watching" and not is_hidden)
        self.attention.beckon(waiting)
        if not waiting:
            return title
        return f"● {title}" if _("Your turn") in title else f"● {_('Your turn')} · {title}"

    def _screen(self) -> AtTable | None:
        return screen if isinstance(screen := self.app.screen, AtTable) else None

    def _calls(self, table: OnlineTable) -> bool:
        return table.state == "mine" and not storage.is_abandoned(self.app.store, table.kept)

    def _table_changed(self, table: OnlineTable) -> None:
        """The screen hears of it once the work that brought it is done."""
        if not self._news:
            self.manager.network.later(0, self._tell)
        self._news[table.id] = table

    def _tell(self) -> None:
        news, self._news = self._news, {}
        for table in news.values():
            if (shown := self._screen()) and shown.table_id == table.id:
                shown.table_changed()
            elif not shown:
                self.app.screen.storage_changed(storage.PREFIX + table.id)
                if table.kept.saved and saves.is_taken(self.app.store, table.kept.saved):
                    self.app.screen.storage_changed(saves.PREFIX + table.kept.saved)
            self._notify(table)
        self.app.refresh()

    def _notify(self, table: OnlineTable) -> None:
        if not self._calls(table):
            self._called.discard(table.id)
        elif table.id not in self._called:
            self._called.add(table.id)
            if self.attention.is_hidden() and Preferences.of(self.app.store).notifies:
                self.attention.notify(
                    _("Your turn"), game_name(table.room.header["game"]), f"keltis-{table.id}"
                )

    def _tab_changed(self) -> None:
        if not self.attention.is_hidden():
            self.manager.check()
        self.app.refresh()

    def _leave(self) -> None:
        for table in self.manager.tables.values():
            table.transport.presence.leave()
