"""A game at a table: moves go in, and are shown, saved and answered. Every screen with a game has one."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, final

from app.games import drawing_of, has_extra
from app.games.kit import words
from app.games.kit.scene import Scene
from app.platform.i18n import _
from app.play.game.active import ActiveGame
from app.play.game.flow import Flow, ShownMove
from app.play.game.sources import pause_of
from app.play.game.standing import Standing
from app.table import count, narration, notices, results
from app.table.frame import Frame, Tool
from app.table.hint import ask_hint
from app.table.policy import Policy
from app.ui.screen import Screen
from keltis_core.game import Played
from keltis_core.rules.events import Event
from keltis_core.view import Preview

NO_HINT = ("", "")
UNDO_PAUSES = 5  # so many pauses a bot waits while a move that is easily regretted can be taken back
SOUNDS = {"end": "end", "stone": "gain", "points": "gain", "walk": "walk", "roll": "roll"}  # else "card"


@final
class Table:
    def __init__(self, screen: Screen, active: ActiveGame, policy: Policy, shown: int | None = None) -> None:
        self.app, self.screen, self.policy = screen.app, screen, policy
        self.drawing = drawing_of(active.game.name)
        self.picked: list[str] = []
        self.refusal = ""  # why the last drop went wrong
        self.log: tuple[str, ...] | None = None  # while it is unfolded: what its pressed line points at
        self.shows_unseen = False
        self.hint = NO_HINT  # the move and its reason
        self._start(active, shown)

    def _start(self, active: ActiveGame, shown: int | None = None) -> None:
        self.active, self.flow = active, Flow(active, self.policy.sources(active), shown)
        self.gestures = self.drawing.gestures(self)
        self.counted: int | None = None  # while the final count runs: how many of its steps are made
        self._previewed = self.flow.view
        self._previews: dict[tuple[str, str], Preview] = {}  # of that view's moves, shared by its scenes
        self._awaited = 0  # the latest epoch whose due move has been asked for

    @property
    def offered(self) -> list[str]:
        return [] if self.gestures.holds_back else self.flow.offered

    @property
    def pause(self) -> float:
        return self.policy.pause(pause_of(self.app.host, self.app.settings))

    @property
    def has_docked_log(self) -> bool:
        return self.app.host.is_wide() and not (self.active.info.mode.is_study or self.flow.is_over)

    # What is shown

    def scene(self) -> Scene[Any]:
        flow, latest = self.flow, self._shown(self.flow.game.history[-1:])
        if self._previewed is not flow.view:
            self._previewed, self._previews = flow.view, {}
        scene: Scene[Any] = Scene(
            view=flow.view,
            names=self.active.names,
            settings=self.app.settings,
            legal=self.offered,
            picked=self.picked,
            events=latest[-1].events if latest else (),
            hint=self.hint[0],
            drawn=flow.drawn,
            colours=self.active.info.figures,
            you=self.active.you,
            news=self._news(),
            pointed=self.log or (),
            series=self.active.info.series,
            gestures=self.gestures,
            previews=self._previews,
        )
        return self.policy.scene(scene)

    def frame(self) -> Frame:
        flow = self.flow
        frame = Frame(
            tag=notices.tag(self.active.info),
            levels=self.active.info.bots,
            to_move=flow.to_move,
            history=self._shown(flow.game.history),
            tools=self._tools(),
            advice=self.hint[1],
            status=notices.status(flow, self.drawing),
            buttons=notices.buttons(flow),
            result=results.result_of(self.active) if flow.is_over else None,
            counted=self.counted,
            refusal=self.refusal,
            log="docked" if self.has_docked_log else "" if self.log is None else "unfolded",
            shows_unseen=self.shows_unseen,
            curtain=notices.curtain(flow),
            gains=flow.gains,
            names_fields=bool(self.hint[0] or self.log is not None or flow.past)
            or self.active.info.mode.is_study,
        )
        return self.policy.frame(frame)

    def _tools(self) -> tuple[Tool, ...]:
        flow, info, game, tools = self.flow, self.active.info, self.active.game.name, []
        if self.app.settings.is_on("unseen") and info.counting and self.drawing.has_unseen:
            sees = bool(flow.view.hand) or not self.drawing.has_hands
            tools.append(Tool("eye", _("Not yet seen"), "unseen", "", "n", sees, self.shows_unseen))
        if info.allows_hints and has_extra(game, "coach"):
            tools.append(Tool("hint", _("Hint"), "hint", "", "h", bool(self.offered)))
        if info.mode.has_undo:
            tools.append(Tool("undo", _("Undo"), "undo", "", "u", flow.may_undo))
        if has_extra(game, "rules"):
            tools.append(Tool("rules", _("Rules"), "table_dialog", "rules", "?"))
        return tuple(tools)

    def _shown(self, latest: Sequence[Played]) -> tuple[Played, ...]:
        """The moves up to the present, without an event that waits for a gesture."""
        if not latest or not self.gestures.holds_back:
            return tuple(latest)
        return (*latest[:-1], latest[-1]._replace(events=latest[-1].events[:-1]))

    def _news(self) -> tuple[Event, ...]:
        """What the rivals did since the viewer's last move, which may hold the next player's first event."""
        unseen = self.flow.unseen_moves
        before = self.flow.game.history[: -len(unseen)][-1:]
        handed_on = (event for played in before for event in played.events if event.seat != played.seat)
        return *handed_on, *(event for played in self._shown(unseen) for event in played.events)

    # Picking

    def pick(self, token: str) -> None:
        """Pick something up, or put it back."""
        self.refusal = ""
        if token in self.picked:
            self.picked = [other for other in self.picked if other != token]
        else:
            self.picked = [*self.drawing.stays_picked(self.flow.view.tableau, self.picked, token), token]

    @contextmanager
    def supposing_pick(self, token: str) -> Iterator[None]:
        before = self.picked, self.refusal
        self.pick(token)
        try:
            yield
        finally:
            self.picked, self.refusal = before

    # Moving the game on

    def open(self) -> None:
        if not self.active.is_over:
            for source in self.flow.sources:
                source.prepare()
        self.changed()

    def restart(self, active: ActiveGame) -> None:
        """The game, or who plays it here, has been replaced."""
        self._start(active)
        self.changed()

    def play(self, move: str, then: str = "") -> None:
        """Make a move for whoever's turn it is, and `then` if it can follow at once."""
        if self.follow_other_tab(tell=self.flow.may_move) or not self.policy.accept(move, then):
            return
        self.show_move(self.flow.play(move))
        if then in (self.flow.forced, *self.flow.offered) and then and self.policy.accept(then, ""):
            self.show_move(self.flow.play(then))
        self.changed()

    def changed(self) -> None:
        """The flow has moved. Saving, the address and the bots wait until that is painted."""
        self.picked, self.hint, self.refusal = [], NO_HINT, ""
        self.shows_unseen = False  # it lies over the board, where the game goes on
        if self.flow.curtain_is_down or self.has_docked_log:
            self.log = None
        while self.flow.forced and not self.pause and not self.flow.hold_after_reveal():
            self.show_move(self.flow.play(self.flow.forced))
        if not self.flow.is_over:
            self.counted = None
        if self.flow.hand == "hidden":
            self.app.host.hush()
        self.app.after_paint(self.go_on)
        self.policy.changed()

    def go_on(self) -> None:
        """Save, and ask for the move that is due."""
        flow = self.flow
        self.active.flush()
        if self.app.screen is self.screen and not flow.is_due:
            self.screen.fragment = self.policy.address()
            self.app.host.set_fragment(self.screen.fragment, push=False)
        elif self.app.screen is self.screen and self._awaited != flow.epoch:
            self._awaited = flow.epoch
            self.app.spawn(self._await_move(flow, flow.epoch))
        self.policy.saved()

    def show_move(self, step: ShownMove) -> None:
        """Let a move be seen and heard."""
        host, view, (played,) = self.app.host, self.flow.view, self._shown([step.played])
        self.report(played.events)
        if step.drew:
            host.announce(_("You drew {card}.", card=words.card_name(step.drew)), is_private=True)
        effects = (self.drawing.effect(event, view.tableau, step.is_here) for event in played.events)
        host.animate([effect for effect in effects if effect])
        if self.flow.is_over and self.pause and not host.prefers_reduced_motion():
            self.counted = 0
            self.app.spawn(self._count(self.flow))

    def report(self, events: Sequence[Event]) -> None:
        """To a screen reader, and as a sound."""
        self.app.host.announce(narration.spoken(events, self.active.names, self.drawing))
        if self.app.settings.is_on("sound"):
            kinds = {event.kind for event in events}
            self.app.host.sound(next((sound for kind, sound in SOUNDS.items() if kind in kinds), "card"))

    async def _count(self, flow: Flow) -> None:
        """Count the scores up, until that is done, skipped or left."""
        steps = count.steps(self.drawing, self.scene())
        for number in range(len(steps) + 1):
            await self.app.host.pause(count.seconds(self.pause))
            if not self._is_current(flow, flow.epoch) or self.counted != number:
                return
            if number == len(steps):
                self.counted = None
            else:
                self.counted = number + 1
                self.app.host.animate(count.effects(steps[number], number, self.active.info.figures))
                self.app.refresh()

    def _is_current(self, flow: Flow, epoch: int) -> bool:
        return self.app.screen is self.screen and self.flow is flow and flow.epoch == epoch

    async def _await_move(self, flow: Flow, epoch: int) -> None:
        if flow.roll_waits:
            await self._throw_for_bot(flow, epoch)
        is_regretted = any(self.drawing.is_easily_regretted(last.move) for last in flow.game.history[-1:])
        due = time.monotonic() + self.pause * (UNDO_PAUSES if is_regretted and flow.may_undo else 1)
        if not self._is_current(flow, epoch):
            return
        move = await flow.next_move()
        await self.app.host.pause(due - time.monotonic())
        if self._is_current(flow, epoch):
            self.play(move)

    async def _throw_for_bot(self, flow: Flow, epoch: int) -> None:
        """Its dice stay in the cup for all of the time to undo but the usual pause before its move."""
        await self.app.host.pause(self.pause * (UNDO_PAUSES - 1))
        if self._is_current(flow, epoch):
            self.gestures.release()
            self.app.refresh()

    def follow_other_tab(self, tell: bool = False) -> bool:
        if not (newer := self.active.newer()):
            return False
        self.restart(newer)
        if tell:
            self.app.toast(_("This game went on in another tab. Here is its latest move."))
        return True

    # Actions

    def on_move(self, move: str) -> None:
        if move in self.offered:
            self.play(move)

    def on_skip_count(self, _value: str) -> None:
        self.counted = None

    def on_pass_on(self, _value: str) -> None:
        self.flow.pass_on()
        self.changed()

    def on_lift(self, _value: str) -> None:
        self.flow.lift_curtain()
        self.changed()

    def on_undo(self, _value: str) -> None:
        if self.flow.may_undo and not self.follow_other_tab(tell=True):
            self.flow.undo()
            self.app.host.announce(_("The move was taken back."))
            self.changed()

    def on_resign(self, seat: str) -> None:
        self.app.close_dialog()
        if not self.follow_other_tab(tell=True) and not self.active.is_over:
            self.flow.resign(int(seat))
            self.changed()

    async def on_hint(self, _value: str) -> None:
        flow, picked = self.flow, self.picked
        if not flow.offered:
            return
        epoch, self.hint = flow.epoch, ("", _("Thinking…"))
        self.app.refresh()
        hint = await ask_hint(self.app.host, flow.view, self.active.names)
        if not self._is_current(flow, epoch):
            return
        self.hint = hint
        if hint[0]:
            if self.active.standing() == Standing("rated"):
                self.app.toast(_("After a hint, a win no longer counts for your rating. A loss still does."))
            self.active.note("hinted", flow.viewer)
            self.app.after_paint(self.go_on)
            if self.picked is picked:  # else the player has chosen meanwhile, and keeps that
                self.picked = self.drawing.picks_for(self.scene(), hint[0])

    def on_show(self, moves: str) -> None:
        self.app.close_dialog()
        flow, shown = self.flow, int(moves)
        if flow.past and shown == len(flow.past.history) + 1 <= len(self.active.game.history):
            flow.catching_up = False
            self.show_move(flow.play(self.active.game.history[shown - 1].move))
        else:
            flow.show(shown)
        self.changed()

    def on_present(self, _value: str) -> None:
        self.flow.show(None)
        self.changed()
