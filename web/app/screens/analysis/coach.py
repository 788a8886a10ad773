"""The analysis board's questions to the worker. It asks one at a time, always the most urgent."""

from collections.abc import Callable
from typing import Any, NamedTuple

from app.play.coach import progress
from app.play.coach.analysis import Analysis
from app.ui.screen import Screen
from keltis_core.coach.advice import Advice, advise
from keltis_core.view import View

SECONDS_WITHOUT_WORKER = 0.15
DWELL = 1.5  # seconds at one position before the worker is kept busy with the order of its equal moves
GLANCE = 0.05  # seconds


class Question(NamedTuple):
    moves: tuple[str, ...]  # that lead to the position
    played: str  # the game's move there; "" in another line
    view: Callable[[], View[Any]]


class Coach:
    """A fault in the engine's coach ends that piece of work, and nothing else."""

    def __init__(
        self, screen: Screen, analysis: Analysis, on_answer: Callable[[], None], on_whole: Callable[[], None]
    ) -> None:
        self.advice: dict[tuple[str, ...], Advice | None] = {}  # by `Question.moves`; None after a fault
        self.has_failed = False  # to go through the whole game
        self._screen, self._analysis, self._on_answer = screen, analysis, on_answer
        self._on_whole = on_whole  # there is more to ask once the whole game is gone through
        self._settled: set[tuple[str, ...]] = set()
        self._shown: Question | None = None
        self._near: list[Question] = []
        self._is_working = False
        self.puzzle = ""  # the link of one from this game that waits to be tried

    def ask(self, shown: Question | None, near: list[Question]) -> None:
        """About the position that is shown, and about those that are one step away."""
        self._shown, self._near = shown, near
        if not self._is_working:
            self._is_working = True
            self._screen.app.host.spawn(self._work())

    async def _work(self) -> None:
        app, waits = self._screen.app, 0
        while app.screen is self._screen:
            shown = self._shown
            if shown and shown.moves not in self.advice:
                await self._advise(shown, settled=False)
            elif not (self._analysis.is_whole or self.has_failed):
                await self._go_on()
            elif near := next((each for each in self._near if each.moves not in self.advice), None):
                await self._advise(near, settled=False)
            elif not (shown and self._is_tied(shown)):
                break
            elif waits * GLANCE < DWELL:
                await app.host.pause(GLANCE)
                waits = waits + 1 if self._shown is shown else 0
            else:
                await self._advise(shown, settled=True)
                waits = 0
        self._is_working = False

    def _is_tied(self, question: Question) -> bool:
        advice = self.advice[question.moves]
        if not advice or question.moves in self._settled:
            return False
        return any(rating.chance == advice.best.chance for rating in advice.ratings[1:2])

    async def _advise(self, question: Question, settled: bool) -> None:
        app, asked = self._screen.app, (question.view(), question.played or None)
        advice: Advice | None
        if settled:
            self._settled.add(question.moves)
        try:
            advice = await app.host.think(
                advise, *asked, None, settled, brief=(*asked, SECONDS_WITHOUT_WORKER, settled)
            )
        except Exception:
            advice = self.advice.get(question.moves)
        is_news = question.moves not in self.advice or advice != self.advice[question.moves]
        self.advice[question.moves] = advice
        if is_news and app.screen is self._screen and self._shown and self._shown.moves == question.moves:
            self._on_answer()
            app.refresh()

    async def learn(self) -> None:
        due = await progress.learn_from(self._screen.app.store, self._analysis)
        self.puzzle = due[0] if due else ""

    async def _go_on(self) -> None:
        app = self._screen.app
        try:
            has_grown = await self._analysis.go_on(app.host)
        except Exception:
            has_grown = self.has_failed = True
        if self._analysis.is_whole:
            await self.learn()
            self._on_whole()
        if has_grown and app.screen is self._screen:
            app.refresh()
