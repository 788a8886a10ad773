"""The two kinds of puzzle: what each asks, how it judges an answer, and what it then says."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from app.platform.host import Host
from app.platform.i18n import _, ngettext
from app.screens.puzzles import outcome
from app.table import coaching
from app.table.phrases import advice_text, line_text, move_text
from keltis_core.coach import playout, whole_turn
from keltis_core.coach.advice import Advice, advise
from keltis_core.coach.playout import Playout
from keltis_core.coach.reasons import whole
from keltis_core.view import View

SECONDS_WITHOUT_WORKER = 0.5

Words = tuple[str, str]  # a heading, and a text


class Answer(NamedTuple):
    moves: tuple[str, ...]  # as the player made them; none if they asked for the answer
    is_right: bool
    playout: Playout
    advice: Advice | None = None  # on the first move
    deciding: tuple[View[Any], str, Advice] | None = None  # the move that decided the verdict


class PuzzleKind(ABC):
    is_whole_turn = False

    def __init__(self, view: View[Any]) -> None:
        self.view = view

    def is_complete(self, moves: Sequence[str]) -> bool:
        """Whether these moves are an answer. Until they are, the table makes them."""
        return True

    @abstractmethod
    def task(self) -> Words: ...

    @abstractmethod
    async def judge(self, host: Host, moves: tuple[str, ...], is_known: bool) -> Answer:
        """Without moves, the right answer. With `is_known`, that is no secret any more."""

    @abstractmethod
    def verdict(self, answer: Answer, names: Sequence[str], is_known: bool) -> Words: ...


class BestMove(PuzzleKind):
    def __init__(self, view: View[Any], played: str = "") -> None:
        """A mistake that was `played` in a game never counts as right, however little it cost."""
        super().__init__(view)
        self._played = played

    def task(self) -> Words:
        return _("Find the best move."), _("Make it as you would in a game.")

    async def judge(self, host: Host, moves: tuple[str, ...], is_known: bool) -> Answer:
        """One gesture may make two moves, and then both are judged."""
        view, move = self.view, next(iter(moves), "")
        advice = await _advice(host, view, move, settled=is_known)
        rating = next(each for each in advice.ratings if each.move == (move or advice.best.move))
        to_beat = next((each.chance for each in advice.ratings if each.move == self._played), -1)
        is_right = advice.is_good and (not advice.cost or rating.chance > to_beat)
        deciding = view, rating.move, advice
        if moves[1:] and is_right:
            later = playout.exactly(view, moves[:1]).steps[0].view
            deciding = later, moves[1], await _advice(host, later, moves[1], settled=False)
            is_right = deciding[2].is_good
        asked = view, moves if moves[1:] else (rating.move, *rating.then), rating.chance
        shown = await host.think(playout.played_on, *asked, brief=(*asked, SECONDS_WITHOUT_WORKER))
        return Answer(moves, is_right, shown, advice, deciding)

    def verdict(self, answer: Answer, names: Sequence[str], is_known: bool) -> Words:
        assert answer.advice and answer.deciding
        view, advice, shown = self.view, answer.advice, answer.playout
        if not answer.is_right:
            said = [_cost_text(*answer.deciding), *outcome.consequences(view, shown, names)]
            return _("Not the best move."), " ".join(said)
        example = f" {outcome.example_text(view)}" if shown.is_example else ""
        if advice.cost:
            better = _("A little better still: {move}.", move=line_text(view, advice.best))
            return _("Good, that counts."), better + example
        return _("The answer") if is_known else _("Right!"), advice_text(view, advice, names) + example


class WholeTurn(PuzzleKind):
    is_whole_turn = True

    def __init__(self, view: View[Any], task: whole_turn.Task) -> None:
        super().__init__(view)
        self._task = task

    def task(self) -> Words:
        how = _("Play the whole turn, move by move. There is a way that needs no luck.")
        if not (points := self._task.points):
            return _("Win this turn."), how
        return ngettext("Gain {n} point this turn.", "Gain {n} points this turn.", points), how

    def is_complete(self, moves: Sequence[str]) -> bool:
        line = whole_turn.follow(self.view, moves)
        return self._task.is_met(line) or not line.options

    async def judge(self, host: Host, moves: tuple[str, ...], is_known: bool) -> Answer:
        line = whole_turn.follow(self.view, moves or self._task.solutions[0].moves)
        sure = line.moves[:-1] if line.needs_luck else line.moves
        return Answer(moves, self._task.is_met(line), playout.exactly(self.view, sure))

    def verdict(self, answer: Answer, names: Sequence[str], is_known: bool) -> Words:
        line, steps = (
            whole_turn.follow(self.view, answer.moves or self._task.solutions[0].moves),
            answer.playout.steps,
        )
        if line.has_ended:
            said = outcome.ending_text(steps[-1].view)
        elif line.needs_luck and not answer.is_right:
            said = _("From there on you would need luck.")
        else:
            said = (
                outcome.gain_text(line.gain)
                if self._task.points
                else _("Your turn is over, and the game goes on.")
            )
        if not answer.is_right:
            more = ngettext(
                "Another way gains {n} point.", "Another way gains {n} points.", self._task.points
            )
            return _("Not yet."), f"{said} {more if self._task.points else _('Another way wins at once.')}"
        views = [self.view, *(step.view for step in steps)]
        made = (move_text(view, step.move) for view, step in zip(views, steps, strict=False))
        return _("Right!") if answer.moves else _("The answer"), f"{' → '.join(made)}. {said}"


async def _advice(host: Host, view: View[Any], move: str, settled: bool) -> Advice:
    """Only `settled` advice puts equal moves in the hint's order: it takes time."""
    asked = view, move or None
    return await host.think(advise, *asked, None, settled, brief=(*asked, SECONDS_WITHOUT_WORKER, settled))


def _cost_text(view: View[Any], move: str, advice: Advice) -> str:
    best, own = (coaching.percent(whole(advice.best.chance) - cost) for cost in (0, advice.cost))
    text = _("“{move}” lowers your chance to win from {best} to {own}.")
    return text.format(move=move_text(view, move), best=best, own=own)
