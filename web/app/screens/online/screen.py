"""The table of a game with distant friends. With no seat here, it is the shared board."""

from collections.abc import Sequence
from typing import Any

from app.platform.html import Child, Html, h, join
from app.platform.i18n import _
from app.play.game import people
from app.play.game.active import ActiveGame
from app.play.game.reconcile import reconcile
from app.play.game.sources import Bot, Person, Source
from app.play.game.table_info import Note, TableInfo
from app.play.online.game import OnlineGame
from app.screens.online import dialogs, links, words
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
STAND_IN = "medium"  # the bot that takes over a seat


class ShownGame(ActiveGame):
    """The screen's copy of an online game, which it leaves the saving to."""

    def __init__(self, app: Shell, online: OnlineGame, number: int) -> None:
        self._online, self._number = online, number
        super().__init__(app.store, Game.from_record(online.record(number) or {}), online.seat(number))

    @property
    def is_confirmed(self) -> bool:
        return self._number < self._online.entry.confirmed

    @property
    def allows_copies(self) -> bool:
        return self.is_confirmed

    def note(self, note: Note, seat: int) -> None:
        self._online.note(note)

    def save(self) -> None:
        self._is_changed = False
        self._online.save(self.game)

    def newer(self) -> None:
        return None


class OnlineScreen(TableScreen):
    def __init__(self, app: Shell, online: OnlineGame, number: int) -> None:
        super().__init__(app)
        self.online, self.table_id, self.number = online, online.id, number
        self._is_live = False  # moves that are caught up with have only just been made
        self.participants = Participants(online, number, lambda: self.table.flow)
        self._summary = CoachSummary(self)
        policy = Policy(
            address=self._address,
            sources=self._sources,
            pause=lambda usual: (
                min(usual, LIVE_PAUSE) if self._is_live and self.table.flow.catching_up else usual
            ),
            changed=self._changed,
            saved=lambda: self._summary.follow(self.table.active),
            frame=self._frame,
            menu=self._menu,
            dialogs={
                "react": lambda: dialogs.ReactionsDialog(app),
                "resign": lambda: dialogs.ResignOnlineDialog(app, online),
                "replace": lambda: dialogs.replace_absent(app, online, self.table.active.names),
                "by_hand": lambda: links.by_hand_dialog(app, online),
                "seat": lambda: links.seat_dialog(app, online),
                "watch": lambda: links.watch_dialog(app, online),
            },
        )
        self.table = Table(self, ShownGame(app, online, number), policy)
        self.fragment = policy.address()

    @property
    def _is_present(self) -> bool:
        return self.number == self.online.agreed.number

    def opened(self) -> None:
        active = self.table.active
        people.remember(
            self.app.store, {active.game.players[s]: active.info.figures[s] for s in active.info.people}
        )
        if self.table.pause and self._is_present and self.online.state == "mine":
            self.table.flow.catch_up()
        super().opened()
        self._mark_seen()

    def _address(self) -> str:
        """An end that no relay has would open the hands in any other browser."""
        active, online = self.table.active, self.online
        is_secret = active.is_over and not active.allows_copies and not online.channel.is_connected
        return online.invitation().fragment if is_secret else active.link

    def _mark_seen(self) -> None:
        if not self.app.host.attention().is_hidden():
            self.online.mark_seen(2 * self.number + self.table.active.is_over)

    # Moves in and out

    def _sources(self, active: ActiveGame) -> Sequence[Source]:
        def source(seat: int, level: str | None) -> Source:
            is_ours = self._is_present and self.online.agreed.mover(seat) == self.online.player
            if level:
                return Bot(self.app.host, level, True) if is_ours else Source()
            return Person() if seat == active.seat else Source()

        return [source(seat, level) for seat, level in enumerate(_levels(active.info))]

    def _changed(self) -> None:
        """A turn leaves before it is drawn here, so that both screens draw it at the same time."""
        if self._is_present:
            self.online.play(self.table.active.game)

    def table_changed(self) -> None:
        online, active, flow = self.online, self.table.active, self.table.flow
        self.participants.announce_reactions(self.app.host)
        record = online.record(self.number)
        comparison = record and reconcile(active.game.record(), record)
        has_moved_on = not self._is_present and online.player is None and not flow.past  # a watcher follows
        if online.is_closed or online.state == "left":
            self.app.go("", push=False)
        elif (
            not comparison or comparison.shared < 0 or has_moved_on or active.seat != online.seat(self.number)
        ):
            self.app.go(f"/table/{self.table_id}", push=False)
        elif record and record != active.game.record():
            if comparison.record == record and TableInfo.of(record).replaced == active.info.replaced:
                self._go_on(record)
            else:
                self.table.restart(ShownGame(self.app, online, self.number))
            if comparison.relation == "forked":
                self.app.toast(_("A move was made on two devices at once. This is the one that counts."))
        if self.app.screen is self:
            self._mark_seen()
            if self.table.active.is_over and self.fragment != self._address():
                self.fragment = self._address()
                self.app.host.set_fragment(self.fragment, push=False)

    def _go_on(self, record: dict[str, Any]) -> None:
        table, flow, before = self.table, self.table.flow, self.table.active.game.record()
        moves, is_watching = record["moves"][len(before["moves"]) :], not flow.past
        if not moves and not TableInfo.of(record).resigned:  # a mark: what is picked or hinted stays
            table.active.become(Game.from_record(record))
            return
        if is_watching and not table.pause and record["table"] == before["table"]:
            for move in moves:
                table.show_move(flow.play(move))
        else:
            self._is_live = True
            flow.take(Game.from_record(record))
            if is_watching and moves:
                table.show_move(flow.play(moves[0]))
        table.changed()

    # The picture

    def render(self) -> Html:
        return join(self.participants.banner(), super().render(), self.participants.reactions())

    def _frame(self, frame: Frame) -> Frame:
        active, chat = self.table.active, Tool("chat", _("Say something"), "table_dialog", "react", "g")
        return frame._replace(
            tag=join(words.connection(self.online), (f" · {tag}" for tag in notices.tags(active.info))),
            levels=_levels(active.info),
            badges=self.participants.badges(),
            status=self._status(frame.status),
            buttons=self._buttons(frame.buttons),
            tools=(chat, *frame.tools) if self.table.flow.local else frame.without_tools("hint", "undo"),
            result=frame.result and self._result(frame.result),
        )

    def _status(self, usual: Child) -> Child:
        if (seat := self.participants.awaited) is None:
            return usual
        name, is_here = self.table.active.names[seat], self.participants.is_here(seat)
        away = _("{name} is away. The game waits, and you may close this page.", name=name)
        if self.online.player in self.online.voters(self.online.agreed.awaited or 0):
            away = _("The computer takes this seat once all the others agree.")
        note = words.trouble(self.online) or ("" if is_here else away)
        lead = usual if is_here else h("p", h("b", _("It is {name}’s turn.", name=name)))
        return lead, h("p.note", note) if note else None

    def _buttons(self, usual: Child) -> Child:
        seat, is_replaceable = self.participants.awaited, self.online.replaceable is not None
        if seat is not None and self.online.channel.trouble:
            return words.by_hand_buttons("table_dialog", "by_hand")
        if seat is None or not self.online.is_playing or self.participants.is_here(seat):
            return usual
        label = _("Remind {name}", name=self.table.active.names[seat])
        if not is_replaceable:
            return button((icon("i-share"), h("span", label)), "nudge", id="nudge")
        nudge = button(
            icon("i-share"), "nudge", "", "round", id="nudge", aria_label=_("Remind"), title=_("Remind")
        )
        return nudge, button(_("Replace…"), "table_dialog", "replace", id="replace")

    def _result(self, result: Result) -> Result:
        active, online, series = self.table.active, self.online, self.table.active.info.series
        goes_on = series and series.goes_on and not active.info.resigned
        label = (
            _("Next game") if goes_on else _("Play again") if self._is_present else _("Join the next game")
        )
        gone = {seat for key in online.roster.left if (seat := self.participants.seat_of(key)) is not None}
        can_go_on = active.seat is not None and len(active.names) - len(gone) > 1
        notes = [
            *(_("{name} has left the game.", name=active.names[seat]) for seat in sorted(gone)),
            *(words.reseated(active.names[seat]) for seat in active.info.peeked),
            words.trouble(online) if self._is_present else _("The next game has begun."),
        ]
        analysis, link = (icon("i-chart"), _("Analysis")), f"/analysis/{active.link}"
        buttons = [
            button(label, "rematch", style="primary", id="rematch") if can_go_on else None,
            button(analysis, "go", link, id="analyse", disabled=not active.allows_copies),
            button((icon("i-home"), _("Start screen")), "go"),
            words.by_hand_buttons("table_dialog", "by_hand") if online.channel.trouble else None,
        ]
        note = h("p.result", " ".join(filter(None, notes))) if any(notes) else None
        return result._replace(note=(note, self._summary.note()), buttons=buttons)

    def _menu(self, entries: list[MenuItem]) -> list[MenuItem]:
        active = self.table.active
        own = [MenuItem("i-eye", _("Let others watch"), "table_dialog", "watch", is_rare=True)]
        if active.seat is not None:
            own.append(
                MenuItem("i-device", _("Play on another device"), "table_dialog", "seat", is_rare=True)
            )
        own += [
            MenuItem("i-link", _("Send the turn by link"), "table_dialog", "by_hand", is_rare=True),
            MenuItem("i-bell", _("Tell me when it is my turn"), "dialog", "online"),
            MenuItem("i-chart", _("Analysis"), "go", f"/analysis/{active.link}")
            if active.allows_copies
            else MenuItem("i-replay", _("Step through the moves"), "show", str(len(active.game.history))),
        ]
        return own + entries

    # Actions

    def on_rematch(self, _value: str) -> None:
        self.online.mark_seen(2 * self.number + 1)
        self.online.begin_next(self.number)
        self.app.go(f"/table/{self.table_id}")

    def on_react(self, word: str) -> None:
        self.app.close_dialog()
        self.online.channel.presence.react(self.online.me, word)

    async def on_nudge(self, _value: str) -> None:
        address = links.address_of(self.app, self.online.invitation())
        await links.pass_on(self.app, _("It is your turn in our game of Keltis: {link}", link=address))

    def on_agree(self, key: str) -> None:
        self.online.answer(key, agrees=True)

    def on_refuse(self, key: str) -> None:
        self.online.answer(key, agrees=False)


def _levels(info: TableInfo) -> tuple[str | None, ...]:
    return tuple(STAND_IN if seat in info.replaced else level for seat, level in enumerate(info.bots))
