"""The table at which games are played: here, against bots, or turn by turn by links."""

from collections.abc import Callable

from app.games.kit import pieces
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play import arrival, launch
from app.play.arrival import Arrival, Conflict
from app.screens.table.dialogs import ConflictDialog, SeatDialog
from app.screens.table.share import ShareDialog
from app.tableview.afterword import Afterword
from app.tableview.dialogs import Entry
from app.tableview.results import Result
from app.tableview.stage import Stage
from app.tableview.take_over import TakeOverDialog
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, icon


class TableScreen(Stage):
    def __init__(self, app: Shell, found: Arrival, shown: int | None = None, is_reload: bool = False) -> None:
        """`is_reload`: the link may be this tab's own address, a move behind the save."""
        super().__init__(app, found.sitting, shown)
        is_stale = is_reload and found.news == "link_is_older" and not self._is_apart
        self._arrival = found._replace(news="") if is_stale else found
        self._afterword = Afterword(self)

    @property
    def _is_apart(self) -> bool:
        return self.sitting.seating.mode.is_apart

    @property
    def _asks_seat(self) -> bool:
        return self.sitting.needs_seat and not self.flow.past

    @property
    def _waits_for_link(self) -> bool:
        flow, seat = self.flow, self.flow.to_move
        return bool(flow.local) and not flow.past and seat in set(self.sitting.seating.people) - {*flow.local}

    def opened(self) -> None:
        news, conflict = self._arrival.news, self._arrival.conflict
        if news == "moved_on" and self.pause:
            self.flow.catch_up()
        super().opened()
        if conflict:
            self.app.open_dialog(ConflictDialog(self.app, conflict, self.sitting, self._settle_conflict))
        elif news == "link_is_older":
            self.app.toast(_("That link is older than your game. This is the latest move."))
        elif news == "bots_changed":
            self.app.toast(_("The bots have changed since this link was made, so they may play differently."))
        elif (
            self.sitting.seating.mode.counts_attempts
            and self.sitting.has_changed_bots
            and not self.sitting.is_over
        ):
            self.app.toast(_("The bots have changed since this game began, so they may play differently."))
        elif news == "moved_on" and self.sitting.you in self.sitting.seating.peeked:
            self.app.toast(_("Somebody changed to your seat, and could see your hand."))

    def settle(self) -> None:
        super().settle()
        self._afterword.follow(self.sitting)

    def status(self) -> Child:
        if self._asks_seat and (seat := self.flow.to_move) is not None:
            turn = _("It is {name}’s turn.", name=self.sitting.names[seat])
            note = h("p.note", turn, " ", _("This browser will remember your seat."))
            return h("p", h("b", _("Which seat is yours?"))), note
        if self._waits_for_link:
            return super().status(), h("p.note", _("Send the link, then wait for theirs."))
        return super().status()

    def tray(self) -> Child:
        return self._seat_choice() if self._asks_seat else None

    def buttons(self) -> Child:
        if not self._waits_for_link:
            return super().buttons()
        send = icon("i-share"), _("Send the link")
        return (
            button(send, "table_dialog", "share", "primary", data_focus=True),
            button((icon("i-link"), _("Open a link")), "dialog", "open"),
        )

    def result(self) -> Result:
        result, series = super().result(), self.sitting.seating.series
        if self._asks_seat:
            return result._replace(note=h("p.result", _("Which seat is yours?")), buttons=self._seat_choice())
        again = _("Rematch")
        if series and series.goes_on and not self.sitting.seating.resigned:
            again = _("Play the other side") if series.is_match else _("Next game")
        share = icon("i-share"), _("Send the result") if self._is_apart else _("Share")
        must_send = self._is_apart and self._last_to_act() == self.sitting.you
        buttons = [
            button(again, "rematch", style="" if must_send else "primary", id="rematch"),
            button((icon("i-chart"), _("Analysis")), "analyse", id="analyse"),
            button((icon("i-home"), _("New game")), "go"),
        ]
        buttons.insert(0 if must_send else 2, button(share, "table_dialog", "share", "primary" * must_send))
        if day := self.sitting.seating.day:
            calendar = icon("i-day"), _("Calendar")
            buttons.insert(-1, button(calendar, "go", f"/days/{self.sitting.game.name}/{day}", id="calendar"))
        later = self._afterword.note()
        note = h("p.result", _("The others have not seen the end yet. Send them the result."))
        return result._replace(note=(note if must_send else result.note, later), buttons=buttons)

    def menu(self) -> list[Entry]:
        own = [Entry("i-share", _("Share"), "table_dialog", "share")]
        if self.sitting.seat is not None and not self.sitting.is_over:
            own.append(Entry("i-edit", _("Change my seat"), "table_dialog", "seat"))
        replay = Entry("i-replay", _("Step through the moves"), "show", str(len(self.sitting.game.history)))
        if self.sitting.is_over:
            replay = Entry("i-chart", _("Analysis"), "analyse", "")
        return [*own, replay, *super().menu()]

    def dialogs(self) -> dict[str, Callable[[], Dialog]]:
        return super().dialogs() | {
            "share": lambda: ShareDialog(self.app, self.flow),
            "seat": lambda: SeatDialog(self.app, self.sitting),
            "take_over": lambda: TakeOverDialog(self.app, self.sitting, len(self.flow.game.history)),
        }

    def _seat_choice(self) -> Child:
        sitting, buttons = self.sitting, []
        for seat in sitting.seating.people:
            label, is_next = (
                (pieces.figure(sitting.seating.figures[seat]), sitting.names[seat]),
                seat == sitting.to_move,
            )
            buttons.append(button(label, "take_seat", str(seat), "primary" * is_next, data_focus=is_next))
        return h("div.seat-choice", buttons)

    def _last_to_act(self) -> int | None:
        seating = self.sitting.seating
        movers = (played.seat for played in reversed(self.sitting.game.history))
        return next((seat for seat in (*seating.resigned, *movers) if seat in seating.people), None)

    def _settle_conflict(self, conflict: Conflict, is_adopted: bool) -> None:
        if is_adopted:
            found = arrival.adopt(self.sitting, conflict.meeting)
        else:
            seat = self.sitting.seat if conflict.meeting.shared >= 0 else None
            found = arrival.as_copy(self.app.store, conflict.game, seat)
        self.app.show(TableScreen(self.app, found), push=not is_adopted)

    def on_take_seat(self, seat: str) -> None:
        """A change from another seat shows a second hand, so it leaves a note that travels in the link."""
        sitting = self.sitting
        self.app.close_dialog()
        if sitting.seat is not None:
            sitting.note("peeked", int(seat))
        sitting.seat = int(seat)
        sitting.save()
        self.sit_at(sitting)
        if self.pause:
            self.flow.catch_up()
            self.changed()

    def on_rematch(self, _value: str) -> None:
        self.app.go(launch.start_sequel(self.sitting))

    def on_analyse(self, _value: str) -> None:
        self.app.go(f"/analysis/{self.sitting.link}")
