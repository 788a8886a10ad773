"""One puzzle. An answer is judged and shown, not made: the position stays for a second try."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from app.games import game_name, has_extra
from app.games.kit.scene import Scene
from app.platform.html import Child, Html, h, join
from app.platform.i18n import N_, _
from app.play.coach import puzzles
from app.play.coach.positions import bare_link
from app.play.game.sources import Person, Source
from app.play.start import spoilers, study
from app.screens.puzzles.kinds import Answer, BestMove, PuzzleKind, WholeTurn, Words
from app.screens.puzzles.names import GRADE_NAMES, theme_name
from app.screens.puzzles.playback import Playback
from app.table import coaching, layout
from app.table.dialogs import MenuItem
from app.table.frame import Frame, Tool
from app.table.phrases import move_text
from app.table.policy import Policy
from app.table.screen import TableScreen
from app.table.table import Table
from app.ui.refusal import Refusal
from app.ui.regions import Region, slot
from app.ui.screen import Screen, Shell
from app.ui.sending import send_address
from app.ui.widgets import button, icon
from keltis_core import Game, from_link
from keltis_core.coach.advice import Advice
from keltis_core.coach.puzzles import shipped
from keltis_core.coach.whole_turn import task_of

LINGER = 2.5  # seconds for which the end of a wrong answer stays on the table

State = Literal["asked", "wrong", "solved", "given_up", "no_advice"]


def puzzle(app: Shell, link: str, is_whole_turn: bool = False) -> Screen | None:
    game = from_link(link)
    if not has_extra(game.name, "coach"):
        return None
    view, cause = game.view(game.to_move or 0), N_("There is nothing to decide in this link’s position.")
    if study.spoils_contest(game):
        cause = N_("You are still playing this game. Finish it first.")
    elif len(game.legal_moves()) < 2:
        pass
    elif not is_whole_turn:
        stored = puzzles.state_of(app.store, bare_link(game))
        return PuzzleScreen(app, game, BestMove(view, stored.played if stored else ""))
    elif task := task_of(view):
        return PuzzleScreen(app, game, WholeTurn(view, task))
    else:
        cause = N_("This link’s position makes no puzzle of a whole turn.")
    return Refusal(app, puzzles.address_of(link, is_whole_turn), N_("Puzzle"), cause)


class PuzzleWords(NamedTuple):
    """What a puzzle says and leads to when it is a lesson of a strategy page."""

    address: str
    task: Words
    text: str
    way_out: tuple[str, str]  # a label, and an address
    onward: tuple[str, str]


class PuzzleScreen(TableScreen):
    style = ""  # the table is only a part of it

    def __init__(
        self, app: Shell, game: Game, kind: PuzzleKind, lesson: Callable[[], PuzzleWords] | None = None
    ) -> None:
        super().__init__(app)
        self.link, self._kind, self._lesson = bare_link(game), kind, lesson
        self._address = puzzles.address_of(self.link, kind.is_whole_turn)
        self.fragment = lesson().address if lesson else self._address
        self.state: State = "asked"
        self._begins = len(game.history)
        self._answer: Answer | None = None  # the latest
        self._was_known = False  # the right answer, when that one was given
        self._is_judging = False
        self._playback = Playback()
        policy = Policy(
            address=lambda: self.fragment,
            sources=lambda _active: [
                Person() if n == game.to_move else Source() for n in range(len(game.players))
            ],
            accept=self._accept,
            scene=self._scene,
            frame=self._frame,
            menu=lambda entries: [MenuItem("i-rules", _("Rules"), "table_dialog", "rules"), *entries],
        )
        self.table = Table(self, study.puzzle_table(app.store, game), policy)

    async def read(self) -> None:
        game = self.table.flow.game
        await puzzles.fetch_one(self.app.store, game.record())
        await puzzles.fetch_next(self.app.store, game.name)

    @property
    def is_known(self) -> bool:
        """Whether the right answer is no secret any more."""
        return self.state in ("solved", "given_up")

    @property
    def _advice(self) -> Advice | None:
        return self._answer.advice if self._answer and self.is_known else None

    @property
    def _made(self) -> tuple[str, ...]:
        """The moves of a whole turn that has been begun."""
        return tuple(played.move for played in self.table.flow.game.history[self._begins :])

    def opened(self) -> None:
        if not self._kind.is_whole_turn:
            self.app.host.warm_up()
        super().opened()

    # The picture

    def title(self) -> str:
        return f"{_('Puzzle')} · {game_name(self.table.flow.game.name)}"

    def page_data(self) -> dict[str, str]:
        return super().page_data() | {"puzzle": self.state}

    def _scene(self, scene: Scene[Any]) -> Scene[Any]:
        chances = coaching.chances(self._advice) if self._advice else ()
        return self._playback.scene(replace(scene, chances=chances))

    def _frame(self, frame: Frame) -> Frame:
        label, route = self._way_out()
        own = [Tool("share", _("Share this puzzle"), "send", "", ""), Tool("close", label, "go", route, "")]
        if self._kind.is_whole_turn:
            own.insert(0, Tool("undo", _("Start the turn again"), "again", "", "u", bool(self._made)))
        invitation = h("p", _("Make another move to see what it leads to."))
        status = invitation if self._advice and not self.table.picked else None
        label = _("Try another move") if self.is_known else _("Try again")
        way_back = button((icon("i-undo"), label), "again", id="again", data_pick="next", data_focus=True)
        frame = frame._replace(tools=(*frame.without_tools("rules"), *own), status=status)
        return self._playback.frame(frame, self.table, way_back)

    def render(self) -> Html:
        table = layout.render(self.table.flow.game.name, False)
        return coaching.beside(table, slot("div.opinion", "opinion"), style="puzzle")

    def regions(self) -> Iterable[Region]:
        return *super().regions(), Region("opinion", join, (join(self._panel()),))

    def _panel(self) -> Child:
        (head, words), answer, advice = self._words(), self._answer, self._advice
        if self.state in ("asked", "wrong"):
            on = button(_("Show the answer"), "give_up", id="give-up")
        else:
            on = button(self.onward()[0], "next", style="primary", id="next-puzzle")
        look = "" if not (answer and answer.moves) else "solved" if answer.is_right else "wrong"
        mark = icon("i-check" if look == "solved" else "i-close") if look else None
        may_repeat = answer and answer.playout.steps and not self._playback.playout
        repeat = button((icon("i-replay"), _("Show it again")), "repeat", id="repeat") if may_repeat else None
        tried = answer.moves[0] if answer and answer.moves else ""
        return (
            h("div.task", h(f"p.judgement.{look}", mark, head, id="puzzle-verdict"), h("div.buttons", on)),
            h("p.why", _("Thinking…") if self._is_judging else words, id="why"),
            h("div.buttons", repeat) if repeat else None,
            coaching.best_moves(self._kind.view, advice.ratings, tried, _("your move")) if advice else None,
            h("p.muted", self._lesson().text if self._lesson else self.origin(), id="origin"),
        )

    def _words(self) -> Words:
        if self.state == "no_advice":
            return _("The coach has no advice here."), ""
        if self._answer:
            return self._kind.verdict(self._answer, self.table.active.names, self._was_known)
        return self._lesson().task if self._lesson else self._kind.task()

    def _way_out(self) -> tuple[str, str]:
        """A label, and an address."""
        game = self.table.flow.game.name
        return self._lesson().way_out if self._lesson else (_("All puzzles"), f"/puzzles/{game}")

    def onward(self) -> tuple[str, str]:
        if self._lesson:
            return self._lesson().onward
        address = puzzles.next_address(self.app.store, self.table.flow.game.name, self._address)
        return (_("Next puzzle"), address) if address else self._way_out()

    def origin(self) -> str:
        view, parts = self._kind.view, []
        stored = puzzles.state_of(self.app.store, self.link, self._kind.is_whole_turn)
        for number, each in enumerate(shipped(view.game), 1):
            if (each.link, each.is_whole_turn) == (self.link, self._kind.is_whole_turn):
                names = (
                    _("Puzzle {n}", n=number),
                    theme_name(view.game, each.theme),
                    _(GRADE_NAMES[each.grade]),
                )
                parts.append(" · ".join(names) + ".")
        if stored and stored.played:
            parts.append(_("From one of your games."))
            if self.is_known and stored.played in view.legal_moves():
                parts.append(_("There you chose “{move}”.", move=move_text(view, stored.played)))
        elif stored and not parts:
            parts.append(_("Kept in “My puzzles”."))
        if stored and stored.is_resting:
            parts.append(_("It comes back on another day."))
        return " ".join(parts)

    # Actions

    def _accept(self, move: str, then: str) -> bool:
        if self._is_judging or self._playback.playout:
            return False
        moves = (*self._made, move)
        if not self._kind.is_complete(moves):
            self._answer = None
            return True
        self._judge((move, then) if then and not self._kind.is_whole_turn else moves)
        return False

    def on_give_up(self, _value: str) -> None:
        if not (self._is_judging or self.is_known):
            self.on_again("")
            self._judge(())

    def _judge(self, moves: tuple[str, ...]) -> None:
        self._is_judging, self.table.picked = True, []
        self.app.spawn(self._answered(moves))

    async def _answered(self, moves: tuple[str, ...]) -> None:
        app, kind, was_known = self.app, self._kind, self.is_known
        try:
            answer = await kind.judge(app.host, moves, was_known or not moves)
        except Exception:  # a fault in the coach must not stop the page
            self.state, self._answer = "no_advice", None
            return
        finally:
            self._is_judging, self.table.picked = False, []
        self._answer, self._was_known = answer, was_known or not moves
        if not was_known:
            is_solved = answer.is_right and bool(moves)
            puzzles.note_answer(app.store, self.link, kind.view.game, is_solved, kind.is_whole_turn)
            if answer.is_right:
                self.state = "solved" if moves else "given_up"
                app.focus("#next-puzzle")
        if app.screen is self:
            await self._show(answer)

    async def _show(self, answer: Answer) -> None:
        """A right answer stays on the table. A wrong one is `wrong` once the position is back."""
        host, playback = self.app.host, self._playback
        is_on = bool(answer.playout.steps) and await playback.run(self.table, answer.playout, len(self._made))
        shown = playback.playout
        if self._answer is answer and self.app.screen is self:
            host.announce(" ".join(self._words()))
        if is_on and not self.is_known:
            await host.pause(LINGER)
        is_over = not answer.playout.steps or (is_on and not self.is_known and playback.playout is shown)
        if is_over and self.app.screen is self:
            self.on_again("")

    def on_again(self, _value: str) -> None:
        """Back to the puzzle's position."""
        self._playback.stop()
        if self._answer and not self.is_known:
            self.state = "wrong"
        if self._made:
            self.table.active.become(self.table.flow.game.cut(self._begins))
            self.table.restart(self.table.active)

    async def on_repeat(self, _value: str) -> None:
        if self._answer and not (self._is_judging or self._playback.playout):
            await self._playback.run(self.table, self._answer.playout)

    def on_next(self, _value: str) -> None:
        self.app.go(self.onward()[1])

    async def on_send(self, _value: str) -> None:
        await send_address(self.app, self.fragment, spoilers.shared_as(self.table.active.game.record()))
