"""The waiting room: it opens the table, asks for a seat, and gives way to the game once there is one."""

from collections.abc import Callable

from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.channel.addresses import RefusedError
from app.play.channel.secret import Secret
from app.play.game import people
from app.play.online import headers
from app.play.online.clock import LIMITS
from app.play.online.manager import TableManager
from app.play.online.preferences import prefer
from app.play.online.table import OnlineTable
from app.play.person import friends, friendships, profile
from app.play.person.profile import PlayerProfile
from app.play.start import launch
from app.screens.online import dialogs, guests, links, lobby_parts, rooms, words
from app.screens.online.service import OnlineService
from app.ui.durations import duration
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, page
from keltis_core.game import random_seed


class LobbyScreen(Screen):
    def __init__(
        self,
        app: Shell,
        fragment: str,
        find: Callable[[TableManager], OnlineTable],
        sit_down: Callable[[Shell, OnlineTable], Screen | None],
        anew: Callable[[], Screen] | None = None,
        promised_limit: int = 0,
    ) -> None:
        """`find` makes or opens the table. `sit_down` gives the screen of its game, once there is one.

        With `anew` the player wants a seat. It gives this screen with their next key, for one who had left.
        """
        super().__init__(app)
        self.fragment, self.table_id = fragment, ""
        self.table: OnlineTable | None = None
        self._service, self._find, self._sit_down = OnlineService.of(app), find, sit_down
        self._anew, self._wants_seat = anew, bool(anew)  # and has not asked for one yet
        self._promised_limit = promised_limit  # by the invitation
        self._declined: list[str] = []  # the names of friends
        self._asks_name = False
        self._problem = ""
        self._box: links.LinkBox | None = None

    def opened(self) -> None:
        self._service.when_loaded(self._loaded)

    def _loaded(self, has_come: bool) -> None:
        if self.app.screen is not self:
            return
        try:
            if not has_come:
                raise RefusedError(_("A part of the game could not be downloaded. Check the connection."))
            table = self.table = self._find(self._service.manager)
        except RefusedError as error:
            self._problem = str(error)
            self.app.host.attention().keep_awake(False)
            return
        self.table_id, self.fragment = table.id, table.invitation().fragment
        if table.me == table.host and table.player is not None and table.state == "waiting":
            self._asks_name = not (
                people.typed_name(table.header["players"][table.player]) or table.roster.kept
            )
        self.app.host.set_fragment(self.fragment, push=False)
        self.table_changed()

    def table_changed(self) -> None:
        if not (table := self.table):
            return
        if table.is_closed and table.state != "left":  # another tab has removed it, or given it another key
            self.app.go(self.fragment, push=False)
            return
        if self._wants_seat and self._anew and table.state == "left":
            table.close(removes=True)
            self.app.show(self._anew(), push=False)
            return
        is_known = table.header and (table.channel.is_read or table.channel.trouble)
        limit = headers.limit_of(table.header)
        if self._wants_seat and is_known and table.player is None and limit < self._promised_limit:
            self._wants_seat = False
            self.app.toast(
                _("The time for a turn is shorter than the invitation said: {time}.", time=duration(limit))
            )
        if self._wants_seat and is_known:
            try:
                self._take_seat()
                self._wants_seat = False
                self._service.answer(table.id, is_accepted=True)
            except RefusedError as error:
                self._problem = str(error)
        if screen := self._sit_down(self.app, table):
            self.app.show(screen, push=False)
            return
        table.mark_seen(0)
        self._free_declined_seats(table)
        if table.is_joined:
            prefer(self.app.store)
        # An invitation is of no use until a relay has the table, and the first part of its deal.
        if table.state == "waiting" and table.is_joined and (self._box or table.is_published):
            text = links.address_of(self.app, table.invitation())
            self._box = self._box if self._box and self._box.text == text else links.LinkBox(self.app, text)

    def storage_changed(self, key: str) -> None:
        if key.startswith(friendships.PREFIX):
            self.table_changed()

    def _free_declined_seats(self, table: OnlineTable) -> None:
        """A room for two has then lost its purpose."""
        if table.me != table.host or table.state != "waiting" or not table.channel.is_read:
            return
        for friend in friends.listed(self.app.store):
            if table.id in friend.declined and friend.ids.intersection(table.roster.kept.values()):
                self._declined.append(friend.name)
                if len(table.roster.keys) == 2:
                    table.leave()
                else:
                    table.room.reseat(
                        [
                            seat.for_anybody() if seat.kept_for in friend.ids else seat
                            for seat in table.room.seats
                        ]
                    )

    def _take_seat(self) -> None:
        if self.table:
            name = PlayerProfile.of(self.app.store).name
            self.table.room.take_seat(people.stored_name(name), people.remembered(self.app.store).get(name))
            self.app.store.ask_to_persist()

    # The picture

    def title(self) -> str:
        return _("Waiting room")

    def render(self) -> Html:
        table, invitation = self.table, None
        if self._problem:
            retry = button(_("Try again"), "retry", style="primary")
            content: Child = h("section.panel.stack", h("p.problem", self._problem, role="alert"), retry)
        elif not table or not table.header or self._wants_seat:
            content = lobby_parts.looking(table)
        else:
            content = lobby_parts.about(self.app, table, self._declined)
            invitation = (lobby_parts.name_step if self._asks_name else lobby_parts.invitation)(
                table, self._box
            )
        note = words.privacy(table.entry.relays if table else ())
        return page(
            self.title(), content, invitation, note, style="lobby.inviting" if invitation else "lobby"
        )

    # Actions

    def on_retry(self, _value: str) -> None:
        self._problem = ""
        self.opened()

    def on_rename(self, _value: str) -> None:
        profile.change(self.app.store, name=words.typed_name(self.app))
        self._take_seat()
        self._service.listen()

    def on_named(self, _value: str) -> None:
        self._asks_name = False
        self.on_rename("")
        self.app.focus("#invitation [data-focus]")

    def on_join(self, _value: str) -> None:
        self._take_seat()

    def on_seat(self, choice: str) -> None:
        if self.table and self.table.state == "waiting":
            self.table.room.reseat(guests.chosen(self.app.store, self.table.room.seats, choice))

    def on_as_board(self, _value: str) -> None:
        """Nobody has come yet, so a new room takes this one's place."""
        if (table := self.table) and lobby_parts.may_choose_limit(table):
            secret = Secret.new()
            find = rooms.for_board(secret, table.header, table.room.seats)
            table.leave()
            self.app.host.attention().keep_awake(True)
            self.app.show(LobbyScreen(self.app, f"/table/{secret.id}", find, self._sit_down), push=False)

    def on_limit(self, seconds: str) -> None:
        if self.table and (limit := int(seconds)) in LIMITS and lobby_parts.may_choose_limit(self.table):
            prefer(self.app.store, limit=limit)
            self.table.room.propose(headers.with_limit(self.table.header, limit))

    def on_watch(self, _value: str) -> None:
        self.app.host.attention().keep_awake(True)
        if self.table:
            self.table.watch()

    def on_by_link(self, _value: str) -> None:
        """The same game on a deal of its own, instead of a table that no relay has."""
        if table := self.table:
            address = launch.by_link(self.app.store, table.header | {"seed": random_seed()}, table.player)
            self.table = None
            if table.channel.is_read:
                table.leave()
            else:
                table.close(removes=True)
            self.app.go(address, push=False)

    def on_leave(self, _value: str) -> None:
        self.app.open_dialog(dialogs.leave(self.app, self.table_id))

    async def on_send_invitation(self, _value: str) -> None:
        if self._box:
            await links.pass_on(self.app, self._box.text)

    async def on_copy_invitation(self, _value: str) -> None:
        if self._box:
            await links.pass_on(self.app, self._box.text, by_sheet=False)
