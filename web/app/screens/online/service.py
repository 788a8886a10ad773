"""Keeps this browser's tables and friendships going behind any screen, and calls the player to them."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol, runtime_checkable

from app.games import game_name
from app.platform import settings
from app.platform.i18n import _, without_controls
from app.platform.storage import FILED
from app.play.channel import kept
from app.play.club import MEMBERSHIP, memberships, notes
from app.play.devices import seats
from app.play.devices.pairing import Pairing
from app.play.devices.sync import Sync
from app.play.game import saves
from app.play.library.summary import Summary
from app.play.online import news, old_tables, stored
from app.play.online.manager import TableManager
from app.play.online.preferences import Preferences
from app.play.online.table import OnlineTable
from app.play.person import alerts, friends, friendships, identity, profile
from app.play.person.profile import PlayerProfile
from app.ui.durations import DAY, time_left
from app.ui.screen import Shell

if TYPE_CHECKING:
    from app.play.club.club import Club
    from app.play.club.manager import ClubManager
    from app.play.club.members import Member

TICK = 2  # seconds


@runtime_checkable
class AtTable(Protocol):
    """A screen that shows one of the tables."""

    table_id: str

    def table_changed(self) -> None: ...


@runtime_checkable
class AtClub(Protocol):
    """A screen that shows one of the clubs."""

    club: "Club | None"

    def club_changed(self) -> None: ...


class OnlineService:
    def __init__(self, app: Shell) -> None:
        self.app = app
        self.attention = app.host.attention()
        self.manager = TableManager(app.host.network(), app.store, self._table_changed, self._friends_changed)
        self.sync: Sync | None = None  # on a paired device
        self._clubs: ClubManager | None = None
        self._challenges: dict[str, list[Member]] = {}  # by club: those who are ready to play the player
        self._is_loaded = False
        self._calls: dict[str, str] = {}  # by table: what the player was last called to
        self._changed: dict[str, OnlineTable] = {}
        self._is_telling_of_friends = False
        self._times_shown: list[str] = []
        self._invitations: set[str] = set()  # the tables that the player has been called to by a friend
        self._cleared = ""  # the table whose alert was taken off the player's phone during this visit
        self.attention.follow(self._tab_changed, self._closing)
        old_tables.upgrade_preferences(app.store, self.page_for_alerts)

    @property
    def page_for_alerts(self) -> str:
        """On an iPhone, a link never opens an installed app. It opens the browser, which lacks its games."""
        return "" if self.attention.is_iphone_app() else self.manager.network.own_address

    @classmethod
    def of(cls, app: Shell) -> "OnlineService":
        if not isinstance(app.service, cls):
            app.service = cls(app)
        return app.service

    @property
    def clubs(self) -> "ClubManager":
        """Only a player who comes to a club loads its code."""
        from app.play.club.manager import ClubManager  # noqa: PLC0415

        if not self._clubs:
            self._clubs = ClubManager(self.manager, self.app.host.spawn, self._club_changed)
            self._clubs.tell_daily(Summary.of(self.app.store).days.scores)
        return self._clubs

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
        """To all tables and friends. It also sends what is due."""
        store = self.app.store
        profile.follow_language(store)
        has_company = friendships.load_all(store) or Pairing.of(store) or store.get_object(alerts.OUTBOX)
        if has_company or self.manager.wanted() or memberships.to_follow(store):
            self.when_loaded(lambda has_come: self._listen_now() if has_come else None)

    def _listen_now(self) -> None:
        manager, app = self.manager, self.app
        manager.listen()
        self._listen_to_clubs()
        if self.sync:
            self.sync.soon(0)
        elif Pairing.of(app.store):
            self.sync = Sync(manager.pool, app.store, manager.relays(), app.host.spawn, self._synced)

    def _listen_to_clubs(self) -> None:
        if memberships.to_follow(self.app.store):
            self.clubs.listen()

    def stop_syncing(self) -> None:
        if self.sync:
            self.sync.close()
        self.sync = None

    def _synced(self, keys: list[str]) -> None:
        """As if another tab had written these."""
        for key in keys:
            self.app.storage_changed(key)
            if table := self.manager.tables.get(key.removeprefix(stored.PREFIX)):
                table.refresh()
        if keys:
            self.manager.listen()
            self._listen_to_clubs()
            self.app.storage_changed(FILED)
        elif self.app.screen.fragment == "/devices":
            self.app.refresh()

    def answer(self, table_id: str, is_accepted: bool) -> None:
        """A friend's invitation, if there is one."""
        if friends.answer(self.app.store, table_id, is_accepted):
            self._take_back_call(table_id)
            self.listen()

    # What the shell tells

    def storage_changed(self, key: str) -> None:
        if key == settings.KEY or key.startswith(MEMBERSHIP):
            self.listen()
        if key == FILED and self._clubs:
            self._clubs.tell_daily(Summary.of(self.app.store).days.scores)
        if key.startswith(kept.PREFIX) and self._clubs:
            self._clubs.follow_other_tab()
        if key == identity.KEY and self.sync:  # another tab has paired this browser anew, or made it forget
            self.app.host.restart("")
        if key == FILED and self.sync:
            self.sync.soon(1)
        if key.startswith(stored.PREFIX) and key.removeprefix(stored.PREFIX) in self.manager.sleeping:
            self.manager.wake(key.removeprefix(stored.PREFIX))
        for table in list(self.manager.tables.values()):
            if key in (stored.PREFIX + table.id, kept.PREFIX + table.id):
                table.follow_other_tab()

    def drawn(self, title: str) -> str:
        screen = None if self.attention.is_hidden() else self._screen()
        shown = self.manager.tables.get(screen.table_id) if screen else None
        self._attend(shown)
        if self._clubs:
            self._clubs.show(self._club_shown(), is_in_sight=not self.attention.is_hidden())
        if self.sync:
            self.sync.soon()
        if shown or not screen:  # a screen that is still opening its table may have asked in a tap
            self.attention.keep_awake(bool(shown and _serves_as_board(shown)))
        waiting = sum(table.state == "mine" for table in self.manager.tables.values() if table is not shown)
        waiting += sum(entry.state == "mine" for entry, _channel in self.manager.sleeping.values())
        self.attention.beckon(waiting + len(self._invitations))
        if not waiting:
            return title
        return f"● {title}" if _("Your turn") in title else f"● {_('Your turn')} · {title}"

    def _closing(self) -> None:
        self._attend(None)
        if self._clubs:
            self._clubs.show(self._club_shown(), is_in_sight=False)
        self._send_while_possible()

    def _send_while_possible(self) -> None:
        """The page is closing, or it is hidden, after which a phone may never run it again."""
        self.manager.outbox.send(is_closing=True)
        if self.sync:
            self.sync.flush()

    def _attend(self, shown: OnlineTable | None) -> None:
        if not shown:
            self._cleared = ""
        for table in self.manager.tables.values():
            has_gone = table.channel.presence.is_attending and table is not shown
            table.channel.presence.attend(table is shown and table.is_joined)
            if has_gone:
                table.leave_removed_friend()

    def _screen(self) -> AtTable | None:
        return screen if isinstance(screen := self.app.screen, AtTable) else None

    def _club_shown(self) -> "Club | None":
        return screen.club if isinstance(screen := self.app.screen, AtClub) else None

    def _club_changed(self, club: "Club") -> None:
        self.manager.network.later(0, lambda: self._tell_of_club(club))

    def _tell_of_club(self, club: "Club") -> None:
        waiting, before = club.waiting_for_me, self._challenges.get(club.id, [])
        self._challenges[club.id] = waiting
        if new := [member for member in waiting if member not in before]:
            self._call(_("A friend invites you to a game"), new[0].name, club.id)
        elif before and not waiting:
            self._take_back_call(club.id)
        if isinstance(screen := self.app.screen, AtClub):
            if screen.club is club:
                screen.club_changed()
        elif not self._screen():
            screen.storage_changed(notes.LINES + club.id)
        self.app.refresh()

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
            if self._clubs:
                self._clubs.table_changed(table)
        if not self._screen():
            self.app.screen.storage_changed(stored.PREFIX)
            for table in changed.values():
                if saves.is_taken(self.app.store, table.entry.saved):
                    self.app.screen.storage_changed(saves.PREFIX + table.entry.saved)
        self.app.refresh()

    def _notify(self, table: OnlineTable) -> None:
        call = _("Your turn") if table.state == "mine" else ""
        call = _("The game is over") if table.entry.news == "result" else call
        before, self._calls[table.id] = self._calls.get(table.id, ""), call
        if call and call != before:
            self._call(call, game_name(table.header["game"]), table.id)
        is_shown = (
            (screen := self._screen()) and screen.table_id == table.id and not self.attention.is_hidden()
        )
        if before and not call:
            self.attention.dismiss(f"keltis-{table.id}")
        has_answered = bool(before) or table.state == "over"
        if is_shown and has_answered and not call and table.player is not None and self._cleared != table.id:
            self._cleared = table.id
            self._take_back_call(table.id)

    def _call(self, title: str, text: str, table_id: str) -> None:
        if self.attention.is_hidden() and Preferences.of(self.app.store).notifies:
            self.attention.notify(title, text, f"keltis-{table_id}")

    def _take_back_call(self, table_id: str) -> None:
        self.attention.dismiss(f"keltis-{table_id}")
        if (address := PlayerProfile.of(self.app.store).alert) and self.manager.network.ntfy:
            alerts.clear(self.manager.network, address, table_id)

    def _friends_changed(self) -> None:
        if not self._is_telling_of_friends:
            self._is_telling_of_friends = True
            self.manager.network.later(0, lambda: self.app.spawn(self._tell_of_friends()))

    async def _tell_of_friends(self) -> None:
        """An invitation to a table in the archive is a rematch, for which that is brought back."""
        self._is_telling_of_friends, store = False, self.app.store
        invited = {table_id: friend for friend in friends.listed(store) for table_id in friend.invitations}
        for table_id in invited.keys() - self._invitations:
            await stored.fetch(store, table_id)
            if not stored.load(store, table_id):
                self._call(
                    _("A friend invites you to a game"), without_controls(invited[table_id].name), table_id
                )
        self._invitations = {table_id for table_id in invited if not stored.load(store, table_id)}
        for friend in friends.listed(store) if self.sync else ():
            for table_id, invitation in friend.invited_to.items():
                if not stored.load(store, table_id):
                    await seats.add_own_room(store, self.manager.network, invitation)
        if self.manager.wanted():
            self.manager.listen()
        self.app.screen.storage_changed(friendships.PREFIX)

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
        if self.attention.is_hidden():
            self._send_while_possible()
        else:
            self.manager.outbox.send()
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
