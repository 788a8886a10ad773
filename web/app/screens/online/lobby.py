"""The waiting room: it opens the table, asks for a seat, and gives way to the game once there is one."""

from collections.abc import Callable
from functools import partial

from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.game import people
from app.play.online.addresses import RefusedError
from app.play.online.manager import TableManager
from app.play.online.preferences import Preferences, prefer
from app.play.online.stored import StoredTable, keep
from app.play.online.table import OnlineTable
from app.screens.online import links, lobby_parts, words
from app.screens.online.service import OnlineService
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, page


class LobbyScreen(Screen):
    game_id = ""

    def __init__(
        self,
        app: Shell,
        fragment: str,
        find: Callable[[TableManager], OnlineTable],
        sit_down: Callable[[Shell, OnlineTable], Screen | None],
        wants_seat: bool = False,
    ) -> None:
        """`find` makes or opens the table. `sit_down` gives the screen of its game, once there is one."""
        super().__init__(app)
        self.fragment, self.table_id = fragment, ""
        self._service, self._find, self._sit_down = OnlineService.of(app), find, sit_down
        self._preferences = Preferences.of(app.store)  # as they were, so that the note on relays stays
        self._wants_seat = wants_seat  # and has not asked for one yet
        self._problem = ""
        self._box: links.LinkBox | None = None

    @property
    def table(self) -> OnlineTable | None:
        return self._service.manager.tables.get(self.table_id)

    def opened(self) -> None:
        self._service.when_loaded(self._loaded)

    def _loaded(self, has_come: bool) -> None:
        if self.app.screen is not self:
            return
        if not has_come:
            self._problem = _("A part of the game could not be downloaded. Check the connection.")
            return
        try:
            table = self._find(self._service.manager)
        except RefusedError as error:
            self._problem = str(error)
            return
        self.table_id, self.fragment = table.id, table.invitation().fragment
        self.app.host.set_fragment(self.fragment, push=False)
        self.table_changed()

    def table_changed(self) -> None:
        if not (table := self.table):
            return
        if (
            self._wants_seat
            and table.room.deal
            and (table.transport.has_heard_all or table.transport.trouble)
        ):
            self._wants_seat = False
            if table.room.has_room:
                self._take_place(table, self._preferences.name)
        if screen := self._sit_down(self.app, table):
            self.app.show(screen, push=False)
            return
        transport = table.transport
        if table.is_joined and not Preferences.of(self.app.store).is_informed:
            prefer(self.app.store, is_informed=True)
        # An invitation is of no use until a relay has the table, or it holds the table itself.
        if (
            table.room.places.open
            and table.is_joined
            and (self._box or transport.trouble or not transport.unsent)
        ):
            text = links.address_of(self.app, links.invitation_of(table))
            self._box = self._box if self._box and self._box.text == text else links.LinkBox(self.app, text)

    def _take_place(self, table: OnlineTable, name: str) -> None:
        colour = people.remembered(self.app.store).get(name)
        table.change(lambda room: room.take_place(name, colour))
        self.app.store.ask_to_persist()

    # The picture

    def title(self) -> str:
        return _("Waiting room")

    def render(self) -> Html:
        table = self.table
        if self._problem:
            content: Child = h(
                "section.panel.stack",
                h("p.problem", self._problem, role="alert"),
                button(_("Try again"), "retry", style="primary"),
            )
        elif not table or not table.room.deal or self._wants_seat:
            content = lobby_parts.looking(table)
        else:
            content = lobby_parts.about(table), lobby_parts.invitation(table, self._box)
        note = None if self._preferences.is_informed else h("p.muted.relay-note", words.privacy())
        return page(self.title(), content, note, style="lobby")

    # Actions

    def on_retry(self, _value: str) -> None:
        self._problem = ""
        self.opened()

    def on_rename(self, _value: str) -> None:
        prefer(self.app.store, name=(name := words.typed_name(self.app)))
        if table := self.table:
            self._take_place(table, name)

    def on_join(self, _value: str) -> None:
        if table := self.table:
            self._take_place(table, self._preferences.name)

    def on_watch(self, _value: str) -> None:
        if table := self.table:
            table.watch()

    def on_take_again(self, place: str) -> None:
        if table := self.table:
            table.change(lambda room: room.take_place("", again=int(place)))

    def on_by_hand(self, _value: str) -> None:
        if table := self.table:
            self.app.open_dialog(links.by_hand_dialog(self.app, table))

    def on_forget(self, _value: str) -> None:
        if table := self.table:
            self._service.manager.forget(table)
            self.app.go("")
            self.app.toast(_("The table is closed."), _("Undo"), partial(self._restore, table.kept))

    def _restore(self, kept: StoredTable) -> None:
        keep(self.app.store, kept)
        self.app.go(f"/table/{kept.id}")

    async def on_send(self, _value: str) -> None:
        if self._box:
            await links.pass_on(self.app, self._box.text)

    async def on_copy(self, _value: str) -> None:
        if self._box:
            await links.pass_on(self.app, self._box.text, by_sheet=False)
