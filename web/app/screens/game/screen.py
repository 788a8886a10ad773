"""The screen on which games are played: here, against bots, or turn by turn by links."""

from dataclasses import replace

from app.games import has_extra
from app.games.kit import pieces
from app.platform.html import Child, h
from app.platform.i18n import _
from app.platform.storage import FILED
from app.play.game import facts, saves
from app.play.game.opponents import OPPONENTS
from app.play.game.sources import sources_of
from app.play.library.rating import PlayerRating, strongest
from app.play.library.summary import Summary
from app.play.start import launch, opening, setup
from app.play.start.opening import Conflict, Opening
from app.screens.game.dialogs import ConflictDialog, SeatDialog
from app.screens.game.ladder_step import LadderStep, standing_note
from app.table import notices
from app.table.coach_summary import CoachSummary
from app.table.dialogs import MenuItem
from app.table.frame import Frame
from app.table.policy import Policy
from app.table.results import Result
from app.table.screen import TableScreen
from app.table.share import ShareDialog
from app.table.table import Table
from app.ui.screen import Shell
from app.ui.widgets import button, icon


class GameScreen(TableScreen):
    def __init__(self, app: Shell, found: Opening, shown: int | None = None, is_reload: bool = False) -> None:
        """`is_reload`: the link may be this tab's own address, a move behind the save."""
        super().__init__(app)
        policy = Policy(
            address=lambda: self.table.active.link,  # so that a reload finds the game even with no storage
            sources=lambda active: sources_of(active, app.host),
            saved=self._saved,
            frame=self._frame,
            menu=self._menu,
            dialogs={
                "share": lambda: ShareDialog(app, self.table.flow),
                "seat": lambda: SeatDialog(app, self.table.active),
            },
        )
        self.table, self.fragment = Table(self, found.active, policy, shown), found.active.link
        is_stale = is_reload and found.news == "link_is_older" and not self._is_apart
        self._opening = found._replace(news="") if is_stale else found
        self._summary: CoachSummary = CoachSummary(self)
        self._standing = found.active.standing()
        self._has_offer_to_make = not found.active.is_over  # it ends here, and is not just looked at again
        self._step: LadderStep | None = None
        self._rating: PlayerRating | None = None  # once this game is in it

    @property
    def _is_apart(self) -> bool:
        return self.table.active.info.mode.is_apart

    @property
    def _asks_seat(self) -> bool:
        return self.table.active.needs_seat and not self.table.flow.past

    @property
    def _waits_for_link(self) -> bool:
        flow, people = self.table.flow, self.table.active.info.people
        return bool(flow.local) and not flow.past and flow.to_move in set(people) - {*flow.local}

    def opened(self) -> None:
        active, news, conflict = self.table.active, self._opening.news, self._opening.conflict
        if news == "moved_on" and self.table.pause:
            self.table.flow.catch_up()
        super().opened()
        if conflict:
            self.app.open_dialog(ConflictDialog(self.app, conflict, active, self._settle_conflict))
        elif news == "link_is_older":
            self.app.toast(_("That link is older than your game. This is the latest move."))
        elif news == "bots_changed":
            self.app.toast(
                _("The computer has been updated since this link was made, so it may play differently.")
            )
        elif active.info.mode.counts_attempts and active.info.has_other_bots and not active.is_over:
            self.app.toast(
                _("The computer has been updated since this game began, so it may play differently.")
            )
        elif news == "moved_on" and active.you in active.info.peeked:
            self.app.toast(_("Somebody changed to your seat, and could see your hand."))

    def storage_changed(self, key: str) -> None:
        super().storage_changed(key)
        if key == FILED or key.startswith(facts.PREFIX):
            self._judge()

    def _saved(self) -> None:
        active = self.table.active
        self._summary.follow(active)
        if active.is_over:
            if active.info.practice:
                self.app.spawn(launch.carry_scores(active))
            if self._judge():
                self.app.refresh()

    def _judge(self) -> bool:
        """Read how the game stands, and what it did to the rating. Returns whether that has changed."""
        active, store, before = self.table.active, self.app.store, (self._standing, self._step, self._rating)
        self._standing, self._step, self._rating = active.standing(), None, None
        save, summary = saves.load(store, active.info.id), Summary.of(store)
        if save and save.is_over and self._standing.reason == "rated" and save.updated <= summary.latest:
            self._step, self._rating = LadderStep.of(summary, save), summary.ratings.get(save.game)
        if self._step and self._step.offered and self._has_offer_to_make:
            self._has_offer_to_make = False
            setup.suggest(store, active.game.name, self._step.offered)
        return before != (self._standing, self._step, self._rating)

    def _frame(self, frame: Frame) -> Frame:
        info = self.table.active.info
        if self._standing.reason == "repeat" and not info.attempt:
            frame = frame._replace(tag=notices.tag(replace(info, attempt=2)))
        elif self._standing.had_help and not info.hinted:
            frame = frame._replace(tag=" · ".join(filter(None, [notices.tag(info), _("With help")])))
        if frame.result:
            return frame._replace(result=self._result(frame.result))
        if self._asks_seat:
            turn = _("It is {name}’s turn.", name=self.table.active.names[frame.to_move or 0])
            note = h("p.note", turn, " ", _("This browser will remember your seat."))
            status = h("p", h("b", _("Which seat is yours?"))), note
            return frame._replace(status=status, tray=self._seat_choice())
        if not self._waits_for_link:
            return frame
        send = icon("i-share"), _("Send the link")
        buttons = (
            button(send, "table_dialog", "share", "primary", data_focus=True),
            button((icon("i-link"), _("Open a link")), "dialog", "open"),
        )
        note = h("p.note", _("Send the link, then wait for theirs."))
        return frame._replace(status=(frame.status, note), buttons=buttons)

    def _result(self, result: Result) -> Result:
        active, series = self.table.active, self.table.active.info.series
        if self._asks_seat:
            return result._replace(note=h("p.result", _("Which seat is yours?")), buttons=self._seat_choice())
        again = _("Play again")
        if series and series.goes_on and not active.info.forfeited:
            again = _("Play the other side") if series.is_match else _("Next game")
        share = icon("i-share"), _("Send the result") if self._is_apart else _("Share")
        must_send = self._is_apart and self._last_to_act() == active.you
        analyse = button((icon("i-chart"), _("Analysis")), "analyse", id="analyse")
        buttons = [
            button(again, "rematch", style="" if must_send else "primary", id="rematch"),
            analyse if has_extra(active.game.name, "coach") else None,
            button((icon("i-home"), _("New game")), "go"),
        ]
        buttons.insert(0 if must_send else 2, button(share, "table_dialog", "share", "primary" * must_send))
        if self._step and (rung := self._step.offered) and rung != strongest(self._step.save):
            label = _("Next: {name}", name=OPPONENTS[rung].name)
            buttons[:1] = (
                button(label, "climb", rung, "primary", id="climb"),
                button(again, "rematch", id="rematch"),
            )
        if day := active.info.day:
            calendar = icon("i-day"), _("All days")
            buttons[0] = button(calendar, "go", f"/days/{active.game.name}/{day}", "primary", id="calendar")
        standing = standing_note(self._standing, self._rating) if active.info.is_solo else None
        in_club = self._club_scores() if active.info.kind == "daily" else None
        later = self._step.render() if self._step else standing, self._summary.note(), in_club
        note = h("p.result", _("The others have not seen the end yet. Send them the result."))
        return result._replace(note=(note if must_send else result.note, later), buttons=buttons)

    def _club_scores(self) -> Child:
        from app.table import club_lines  # noqa: PLC0415 (few games need it)

        return club_lines.daily_note(self.app.store, self.table.active.game.name, self.table.active.info.day)

    def _menu(self, entries: list[MenuItem]) -> list[MenuItem]:
        active = self.table.active
        own = [MenuItem("i-share", _("Share"), "table_dialog", "share")]
        if active.seat is not None and not active.is_over:
            own.append(MenuItem("i-edit", _("Change my seat"), "table_dialog", "seat", is_rare=True))
        replay = MenuItem("i-replay", _("Step through the moves"), "show", str(len(active.game.history)))
        if active.is_over and has_extra(active.game.name, "coach"):
            replay = MenuItem("i-chart", _("Analysis"), "analyse", "")
        return [*own, replay, *entries]

    def _seat_choice(self) -> Child:
        active, buttons = self.table.active, []
        for seat in active.info.people:
            label = pieces.figure(active.info.figures[seat]), active.names[seat]
            is_next = seat == active.to_move
            buttons.append(button(label, "take_seat", str(seat), "primary" * is_next, data_focus=is_next))
        return h("div.seat-choice", buttons)

    def _last_to_act(self) -> int | None:
        info = self.table.active.info
        movers = (played.seat for played in reversed(self.table.active.game.history))
        return next((seat for seat in (*info.forfeited, *movers) if seat in info.people), None)

    def _settle_conflict(self, conflict: Conflict, is_adopted: bool) -> None:
        if is_adopted:
            found = opening.adopt(self.table.active, conflict.comparison)
        else:
            seat = self.table.active.seat if conflict.comparison.shared >= 0 else None
            found = opening.as_copy(self.app.store, conflict.game, seat)
        self.app.show(GameScreen(self.app, found), push=not is_adopted)

    def on_take_seat(self, seat: str) -> None:
        """A change from another seat shows a second hand, so it leaves a note that travels in the link."""
        active = self.table.active
        self.app.close_dialog()
        if active.seat is not None:
            active.note("peeked", int(seat))
        active.seat = int(seat)
        active.save()
        self.table.restart(active)
        if self.table.pause:
            self.table.flow.catch_up()
            self.table.changed()

    def on_rematch(self, _value: str) -> None:
        self.app.go(launch.start_sequel(self.table.active))

    def on_climb(self, rung: str) -> None:
        self.app.go(launch.start_against(self.table.active, rung))

    def on_analyse(self, _value: str) -> None:
        self.app.go(f"/analysis/{self.table.active.link}")
