"""The table of a game with distant friends. With no seat here, it is the shared board."""

from collections.abc import Sequence
from typing import Any

from app.platform.html import Child, Html, h, join
from app.platform.i18n import _
from app.play.game import people, saves
from app.play.game.active import ActiveGame
from app.play.game.reconcile import reconcile
from app.play.game.sources import Bot, Person, Source
from app.play.online.room import AgreedGame
from app.play.online.table import OnlineTable
from app.screens.online import links, words
from app.screens.online.dialogs import ReactionsDialog
from app.screens.online.participants import Participants
from app.table import notices
from app.table.coach_summary import CoachSummary
from app.table.dialogs import MenuItem
from app.table.frame import Frame, Tool
from app.table.policy import Policy
from app.table.results import Result
from app.table.screen import TableScreen
from app.table.table import Table
from app.ui.screen import Shell
from app.ui.widgets import button, icon
from keltis_core import Game

LIVE_PAUSE = 0.3  # seconds between the moves of a turn that has just arrived


class Unconfirmed(Source):
    """A seat that the host has yet to confirm: its hand is shown, but it cannot move."""

    is_here = True


class OnlineScreen(TableScreen):
    def __init__(self, app: Shell, table: OnlineTable, standing: AgreedGame) -> None:
        self.online, self.table_id, self.number = table, table.id, standing.number
        self.game_id = table.room.secret.game_id(standing.number)
        self._is_confirmed = table.room.places.is_full
        self._is_live = False  # moves that are caught up with have only just been made
        self.participants = Participants(table, standing.number, lambda: self.table.flow)
        super().__init__(app)
        self._summary = CoachSummary(self)
        policy = Policy(
            address=lambda: self.table.active.link if self._is_confirmed else table.invitation().fragment,
            sources=self._sources,
            pause=lambda usual: (
                min(usual, LIVE_PAUSE) if self._is_live and self.table.flow.catching_up else usual
            ),
            changed=self._changed,
            saved=self._saved,
            frame=self._frame,
            menu=self._menu,
            dialogs={
                "react": lambda: ReactionsDialog(app),
                "by_hand": lambda: links.by_hand_dialog(app, table),
                "seat": lambda: links.seat_dialog(app, table),
                "watch": lambda: links.watch_dialog(app, table),
            },
        )
        self.table = Table(self, _active_for(app, self.game_id, standing), policy)
        self.fragment = policy.address()

    def opened(self) -> None:
        active = self.table.active
        if self._is_confirmed:
            active.save()
            people.remember(
                self.app.store,
                {active.game.players[s]: active.info.figures[s] for s in active.info.people},
            )
        if self.table.pause and active.to_move is not None and self.online.room.moves_for(active.to_move):
            self.table.flow.catch_up()
        super().opened()

    # Moves in and out

    def _sources(self, active: ActiveGame) -> Sequence[Source]:
        def source(seat: int, level: str | None) -> Source:
            if seat == active.seat:
                return Person() if self._is_confirmed else Unconfirmed()
            return Bot(self.app.host, level, True) if level and self.online.room.moves_for(seat) else Source()

        return [source(seat, level) for seat, level in enumerate(active.info.bots)]

    def _changed(self) -> None:
        """A whole turn leaves before it is drawn here, so that both screens draw it at the same time."""
        if self.online.lacks(self.table.active):
            self.online.send(self.table.active)

    def _saved(self) -> None:
        self.online.send(self.table.active)
        self._summary.follow(self.table.active)

    def table_changed(self) -> None:
        room, flow = self.online.room, self.table.flow
        standing = room.standing()
        self.participants.announce_reactions(self.app.host)
        if standing and standing.number != self.number and (self.table.active.seat is not None or flow.past):
            # This game's end is in its save. The player goes on to the next when ready.
            self.storage_changed(saves.PREFIX + self.game_id)
        elif (
            not standing
            or (standing.number, standing.seat) != (self.number, self.table.active.seat)
            or room.places.is_full != self._is_confirmed
        ):
            self._reopen()
        else:
            self._take(standing)

    def _take(self, standing: AgreedGame) -> None:
        active, flow = self.table.active, self.table.flow
        comparison = reconcile(active.game.record(), standing.record)
        if comparison.shared < 0:
            self._reopen()
        elif comparison.relation == "forked":
            self.table.restart(ActiveGame(self.app.store, Game.from_record(standing.record), standing.seat))
            self.table.active.save()
            self.app.toast(_("A move was made on two devices at once. This is the one that counts."))
        elif comparison.relation == "ahead":
            self._go_on(comparison.record, is_watching=not flow.past)

    def _go_on(self, record: dict[str, Any], is_watching: bool) -> None:
        flow, before = self.table.flow, self.table.active.game.record()
        moves = record["moves"][len(before["moves"]) :]
        if is_watching and not self.table.pause and record["table"] == before["table"]:
            for move in moves:
                self.table.show_move(flow.play(move))
        else:
            self._is_live = True
            flow.take(Game.from_record(record))
            if is_watching and moves:
                self.table.show_move(flow.play(moves[0]))
        self.table.changed()

    def _reopen(self) -> None:
        self.app.go(f"/table/{self.table_id}", push=False)

    # The picture

    def render(self) -> Html:
        return join(self.participants.request(), super().render(), self.participants.reactions())

    def _frame(self, frame: Frame) -> Frame:
        active, chat = self.table.active, Tool("chat", _("Say something"), "table_dialog", "react", "g")
        return frame._replace(
            tag=join(self.participants.connection(), (f" · {tag}" for tag in notices.tags(active.info))),
            badges=self.participants.badges(),
            status=self._status(frame.status),
            buttons=self._buttons(frame.buttons),
            tools=frame.without_tools("hint", "undo") if active.seat is None else (chat, *frame.tools),
            result=frame.result and self._result(frame.result),
        )

    def _status(self, usual: Child) -> Child:
        if not self._is_confirmed:
            note = words.trouble(self.online) or _(
                "Your seat is confirmed as soon as the device that made the table is online."
            )
            return h("p", h("b", _("All seats are taken."))), h("p.note", note)
        if (seat := self.participants.awaited) is None:
            return usual
        name = self.table.active.names[seat]
        if self.online.room.is_displaced:
            note = _("The others have given your seat to another device.")
        else:
            away = _("{name} is away. The game waits, and you may close this page.", name=name)
            note = words.trouble(self.online) or ("" if self.participants.is_here(seat) else away)
        lead = (
            usual if self.participants.is_here(seat) else h("p", h("b", _("It is {name}’s turn.", name=name)))
        )
        return lead, h("p.note", note) if note else None

    def _buttons(self, usual: Child) -> Child:
        seat = self.participants.awaited
        if self.online.transport.trouble and (seat is not None or not self._is_confirmed):
            return words.by_hand_buttons("table_dialog", "by_hand")
        if seat is None or self.table.active.seat is None or self.participants.is_here(seat):
            return usual
        label = icon("i-share"), _("Nudge {name}", name=self.table.active.names[seat])
        return button(label, "nudge", id="nudge")

    def _result(self, result: Result) -> Result:
        active, room = self.table.active, self.online.room
        series, has_begun = active.info.series, room.number != self.number
        goes_on = series and series.goes_on and not active.info.resigned
        label = _("Next game") if goes_on else _("Join the rematch") if has_begun else _("Rematch")
        note = _("The next game has begun.") if has_begun else words.trouble(self.online)
        buttons = [
            button(label, "rematch", style="primary", id="rematch") if active.seat is not None else None,
            button((icon("i-chart"), _("Analysis")), "go", f"/analysis/{active.link}", id="analyse"),
            button((icon("i-home"), _("Start screen")), "go"),
            words.by_hand_buttons("table_dialog", "by_hand") if self.online.transport.trouble else None,
        ]
        notes = h("p.result", note) if note else None, self._summary.note()
        return result._replace(note=notes, buttons=buttons)

    def _menu(self, entries: list[MenuItem]) -> list[MenuItem]:
        active = self.table.active
        own = [MenuItem("i-eye", _("Shared board and watchers"), "table_dialog", "watch")]
        if active.seat is not None and self._is_confirmed:
            own.append(MenuItem("i-device", _("Play on another device"), "table_dialog", "seat"))
        own += [
            MenuItem("i-link", _("Send the turn by link"), "table_dialog", "by_hand"),
            MenuItem("i-bell", _("Notifications and relays"), "dialog", "online"),
            MenuItem("i-chart", _("Analysis"), "go", f"/analysis/{active.link}")
            if active.is_over
            else MenuItem("i-replay", _("Step through the moves"), "show", str(len(active.game.history))),
        ]
        return own + [entry for entry in entries if self._is_confirmed or entry.value != "resign"]

    # Actions

    def on_rematch(self, _value: str) -> None:
        self.online.send(self.table.active)
        self.online.rematch(self.table.active.game)
        self.app.go(f"/table/{self.table_id}")

    def on_react(self, word: str) -> None:
        self.app.close_dialog()
        self.online.transport.presence.react(self.online.room.me, word)

    async def on_nudge(self, _value: str) -> None:
        address = links.address_of(self.app, self.online.invitation())
        await links.pass_on(self.app, _("It is your turn in our game of Keltis: {link}", link=address))

    def on_agree(self, key: str) -> None:
        room = self.online.room
        if claim := room.places.claims(room.inbox, again=True).get(key):
            self.online.change(lambda room: room.agree(claim.place, key))

    def on_turn_down(self, key: str) -> None:
        self.participants.turned_down.add(key)


def _active_for(app: Shell, game_id: str, standing: AgreedGame) -> ActiveGame:
    """The table's game, with any turn that is in the making here."""
    record = standing.record
    if kept := ActiveGame.saved(app.store, game_id):
        comparison = reconcile(kept.game.record(), record)
        if comparison.relation in ("same", "older") and kept.seat == standing.seat:
            return kept
        record = record if comparison.relation == "forked" else comparison.record
    return ActiveGame(app.store, Game.from_record(record), standing.seat)
