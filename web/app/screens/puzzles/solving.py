"""One puzzle. A move is judged, not made, so the position stays for a second try and for the answer."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

from app.games import game_name, has_extra
from app.platform.html import Child, Html, h, join
from app.platform.i18n import N_, _
from app.play.coach import puzzles
from app.play.coach.positions import bare_link
from app.play.game.sources import Person, Source
from app.play.start import spoilers, study
from app.screens.puzzles.listing import GRADE_NAMES
from app.table import coaching
from app.table.dialogs import MenuItem
from app.table.frame import Frame, Tool
from app.table.phrases import advice_text, line_text, move_text, reason_text
from app.table.policy import Policy
from app.table.screen import TableScreen
from app.table.table import Table
from app.ui.refusal import Refusal
from app.ui.regions import Region, slot
from app.ui.screen import Screen, Shell
from app.ui.sending import send_address
from app.ui.widgets import button, icon
from keltis_core import Game, from_link
from keltis_core.coach.advice import Advice, advise
from keltis_core.coach.puzzles import shipped
from keltis_core.view import View

SECONDS_WITHOUT_WORKER = 0.5

State = Literal["asked", "wrong", "solved", "given_up", "no_advice"]


class Judged(NamedTuple):
    """The move that decided the verdict."""

    view: View[Any]
    move: str
    advice: Advice


def puzzle(app: Shell, link: str) -> Screen | None:
    game = from_link(link)
    if not has_extra(game.name, "coach"):
        return None
    if study.spoils_contest(app.store, game):
        cause = N_("You are still playing this deal. Finish your own game first.")
    elif len(game.legal_moves()) < 2:
        cause = N_("There is nothing to decide in this link’s position.")
    else:
        return PuzzleScreen(app, game)
    return Refusal(app, f"/puzzle/{link}", N_("Puzzle"), cause)


class PuzzleWords(NamedTuple):
    """What a puzzle says and leads to when it is a lesson of a strategy page."""

    address: str
    task: tuple[str, str]  # a heading, and what to do
    text: str
    way_out: tuple[str, str]  # a label, and an address
    onward: tuple[str, str]


class PuzzleScreen(TableScreen):
    style = ""  # the table is only a part of it

    def __init__(self, app: Shell, game: Game, lesson: Callable[[], PuzzleWords] | None = None) -> None:
        super().__init__(app)
        self.link, self._lesson = bare_link(game), lesson
        self.fragment = lesson().address if lesson else f"/puzzle/{self.link}"
        self.state: State = "asked"
        self._tried = ""  # the latest answer
        self._advice: Advice | None = None  # on that answer
        self._judged: Judged | None = None  # None while the answer is only looked at
        self._is_judging = False
        self._set = shipped(game.name)
        policy = Policy(
            address=lambda: self.fragment,
            sources=lambda _active: [
                Person() if n == game.to_move else Source() for n in range(len(game.players))
            ],
            accept=self._accept,
            scene=lambda scene: replace(scene, chances=coaching.chances(self.answer) if self.answer else ()),
            frame=self._frame,
            menu=lambda entries: [MenuItem("i-rules", _("Rules"), "table_dialog", "rules"), *entries],
        )
        self.table = Table(self, study.puzzle_table(app.store, game), policy)

    @property
    def answer(self) -> Advice | None:
        """The coach's opinion, once it is no secret."""
        return self._advice if self.state in ("solved", "given_up") else None

    def opened(self) -> None:
        self.app.host.warm_up()
        super().opened()

    # The picture

    def title(self) -> str:
        return f"{_('Puzzle')} · {game_name(self.table.flow.game.name)}"

    def page_data(self) -> dict[str, str]:
        return super().page_data() | {"puzzle": self.state}

    def _frame(self, frame: Frame) -> Frame:
        label, route = self._way_out()
        own = Tool("share", _("Share this puzzle"), "send", "", ""), Tool("close", label, "go", route, "")
        invitation = h("p", _("Make another move to compare it with the answer."))
        status = invitation if self.answer and not self.table.picked else None
        return frame._replace(tools=(*frame.without_tools("rules"), *own), status=status)

    def render(self) -> Html:
        return coaching.beside(super().render(), slot("div.opinion", "opinion"), style="puzzle")

    def regions(self) -> Iterable[Region]:
        return *super().regions(), Region("opinion", join, (join(self._panel()),))

    def _panel(self) -> Child:
        head, words = self._verdict()
        answer, is_open = self.answer, self.state in ("asked", "wrong")
        on = button(self.onward()[0], "next", style="" if is_open else "primary", id="next-puzzle")
        give_up = button(_("Show the answer"), "give_up", id="give-up") if is_open else None
        mark = {"solved": "i-check", "wrong": "i-close"}.get(self.state)
        verdict = h(f"p.judgement.{self.state}", icon(mark) if mark else None, head, id="puzzle-verdict")
        return (
            h("div.task", verdict, h("div.buttons", give_up or on)),
            h("p.why", _("Thinking…") if self._is_judging else words, id="why"),
            coaching.best_moves(self.table.flow.view, answer.ratings, self._tried, _("your move"))
            if answer
            else None,
            h("p.muted", self._lesson().text if self._lesson else self.origin(), id="origin"),
        )

    def _way_out(self) -> tuple[str, str]:
        """A label, and an address."""
        game = self.table.flow.game.name
        return self._lesson().way_out if self._lesson else (_("All puzzles"), f"/puzzles/{game}")

    def onward(self) -> tuple[str, str]:
        if self._lesson:
            return self._lesson().onward
        link = puzzles.next_link(self.app.store, self.table.flow.game.name, self.link)
        return _("Next puzzle"), f"/puzzle/{link}" if link else self._way_out()[1]

    def _verdict(self) -> tuple[str, str]:
        view, names, advice = self.table.flow.view, self.table.active.names, self._advice
        if self.state == "no_advice":
            return _("The coach has no advice here."), ""
        if not advice:
            task = _("Find the best move."), _("Make it on the table. One that is nearly as good counts too.")
            return self._lesson().task if self._lesson else task
        if not (judged := self._judged):
            return _("The answer"), advice_text(view, advice, names)
        if self.state == "wrong":
            cost = coaching.percent(coaching.shown_cost(judged.advice))
            words = _("“{move}” gives away {cost} winning chance. Try again.")
            return _("There is better."), words.format(move=move_text(judged.view, judged.move), cost=cost)
        if advice.best.move == self._tried:
            return _("Right!"), advice_text(view, advice, names)
        if not advice.cost:
            return _("Right!"), _("Just as good: {move}.", move=line_text(view, advice.best))
        best = _("The coach’s choice: {move}.", move=line_text(view, advice.best))
        return _("Good, that counts."), f"{best} {reason_text(view, advice.reason, names)}"

    def origin(self) -> str:
        flow, stored, parts = self.table.flow, puzzles.state_of(self.app.store, self.link), []
        for number, each in enumerate(self._set, 1):
            if each.link == self.link:
                parts.append(_("Puzzle {n}: {grade}.", n=number, grade=_(GRADE_NAMES[each.grade])))
        if stored and stored.played:
            parts.append(_("From one of your games."))
            if self.answer and stored.played in flow.offered:
                parts.append(_("There you chose “{move}”.", move=move_text(flow.view, stored.played)))
        if stored and stored.is_resting:
            parts.append(_("It comes back on another day."))
        return " ".join(parts)

    # Actions

    def _accept(self, move: str, then: str) -> bool:
        """One gesture may make two moves, and then both are judged."""
        self.table.picked = []
        self._begin(partial(self._compare, move) if self.answer else partial(self._judge, move, then))
        return False

    def on_give_up(self, _value: str) -> None:
        self._begin(self._give_up)

    def _begin(self, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except Exception:  # a fault in the coach must not stop the page
                self.state = "no_advice"
            self._is_judging, self.table.picked = False, []
            if self.app.screen is self:
                self.app.host.announce(" ".join(self._verdict()))
                if self.state != "wrong":
                    self.app.focus("#next-puzzle")

        if not self._is_judging:
            self._is_judging = True
            self.app.spawn(run())

    async def _ask(self, view: View[Any], move: str, settled: bool = False) -> Advice:
        asked = view, move or None
        brief = (*asked, SECONDS_WITHOUT_WORKER, settled)
        return await self.app.host.think(advise, *asked, None, settled, brief=brief)

    async def _judge(self, move: str, then: str) -> None:
        game, view = self.table.flow.game, self.table.flow.view
        advice = await self._ask(view, move)
        self._judged = Judged(view, move, advice)
        if then and advice.is_good:
            later = game.cut(len(game.history))
            later.play(move)
            view = later.view(view.seat)
            self._judged = Judged(view, then, await self._ask(view, then))
        self._tried, self._advice = move, advice
        self.state = "solved" if self._judged.advice.is_good else "wrong"
        puzzles.note_answer(self.app.store, self.link, game.name, self.state == "solved")

    async def _give_up(self) -> None:
        await self._compare(self._tried)
        self.state = "given_up"
        puzzles.note_answer(self.app.store, self.link, self.table.flow.game.name, is_solved=False)

    async def _compare(self, move: str) -> None:
        """Set a move against the answer. Only here are equal moves put in the hint's order: it takes time."""
        self._advice = await self._ask(self.table.flow.view, move, True)
        self._tried, self._judged = move, None

    def on_next(self, _value: str) -> None:
        self.app.go(self.onward()[1])

    async def on_send(self, _value: str) -> None:
        await send_address(self.app, self.fragment, spoilers.shared_as(self.table.active.game.record()))
