"""The review of a game: each decision with its chance to win, and each stroke of luck.

It comes in three steps, so that a page can run the slow one piece by piece in a worker:

    reports = [assess(turn) for turn in turns(game)]
    review = summarise(reports, game)

Every chance is that of one seat, from that seat's view: the figure that `advise` gives there.
`ledger.py` adds them up.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from keltis_core.bots import family
from keltis_core.bots.effort import Effort
from keltis_core.coach.advice import weaker_choice
from keltis_core.coach.reasons import CLOSE, cost_of, whole
from keltis_core.game import Game, Played
from keltis_core.rules.events import Event
from keltis_core.view import View

REVIEW_VERSION = 3  # raise it whenever the same bots would give another report

MISTAKE = 0.05  # a decision that costs so much is one; from `CLOSE` on it is a small one
BIG_MISTAKE = 0.1
DECIDED = 0.1
DIGITS = 4

Grade = Literal["best", "good", "small_mistake", "mistake", "big_mistake"]


class Decision(NamedTuple):
    number: int  # the moves played before it
    view: View[Any]
    move: str


class Reveal(NamedTuple):
    """A move that draws from the deck, flips or rolls, as the seat sees it whose luck that is."""

    number: int
    before: View[Any]
    move: str
    after: View[Any]


class Onlooker(NamedTuple):
    """A seat at the end of another's turn, if no decision of its own follows that would give its chance."""

    view: View[Any]
    roll: Reveal | None  # the next turn's first, which came with this turn's last move


class Turn(NamedTuple):
    """One seat's moves up to the next seat's."""

    number: int
    decisions: tuple[Decision, ...]  # forced moves are left out
    reveals: tuple[Reveal, ...]
    onlookers: tuple[Onlooker, ...]


class Verdict(NamedTuple):
    """Its figures are in whole percent."""

    number: int
    seat: int
    move: str
    chance: float  # the best move's, as `analyse` gives it
    cost: float  # by how much this move's is less
    gain: float = 0.0  # if it is a best move: the cost of the mistake that a weaker level makes there


class Report(NamedTuple):
    number: int  # the moves played before its turn
    verdicts: tuple[Verdict, ...]
    luck: dict[int, float]  # by the number of each `Reveal`: the change in its seat's chance
    outlooks: dict[int, float]  # by the seat of each `Onlooker`: its chance

    def stored(self) -> list[Any]:
        """As JSON can hold it. It is true for as long as `BOTS_VERSION` and `REVIEW_VERSION` stay."""
        verdicts = [[v.number, v.chance, v.cost, v.gain] for v in self.verdicts]
        return [
            self.number,
            verdicts,
            list(map(list, self.luck.items())),
            list(map(list, self.outlooks.items())),
        ]


class Swing(NamedTuple):
    """A stroke of luck."""

    number: int  # the moves played after it
    seat: int  # who had the luck
    event: Event  # a draw from the deck names its card here, as the game is over
    change: float  # in that seat's chance


class Point(NamedTuple):
    number: int  # the moves played by then
    chance: float


class TurnPlayed(NamedTuple):
    number: int  # the moves played before it
    end: int  # and after it
    seat: int
    outlooks: dict[int, float]


class Review(NamedTuple):
    """Of the turns reported so far."""

    verdicts: list[Verdict]
    luck: list[Swing]  # every draw, flip and roll
    turns: list[TurnPlayed]

    def costliest(self, seat: int, least: float = CLOSE) -> list[Verdict]:
        """The seat's decisions that cost at least so much, the worst first."""
        found = [verdict for verdict in self.verdicts if verdict.seat == seat and verdict.cost >= least]
        return sorted(found, key=lambda verdict: -verdict.cost)

    def finest(self, seat: int) -> list[Verdict]:
        """The seat's best moves that a weaker level would have missed, the greatest gain first."""
        found = [verdict for verdict in self.verdicts if verdict.seat == seat and verdict.gain]
        return sorted(found, key=lambda verdict: -verdict.gain)

    def open_costs(self, seat: int) -> list[float]:
        """The costs of the seat's decisions while the game was open: in a decided one no move costs much."""
        return [v.cost for v in self.verdicts if v.seat == seat and DECIDED <= v.chance <= 1 - DECIDED]

    def line(self, seat: int) -> list[Point]:
        """The seat's chance at each of its decisions."""
        return [Point(verdict.number, verdict.chance) for verdict in self.verdicts if verdict.seat == seat]


def grade(cost: float) -> Grade:
    if cost < CLOSE:
        return "good" if cost else "best"
    return "small_mistake" if cost < MISTAKE else "mistake" if cost < BIG_MISTAKE else "big_mistake"


def turn_numbers(history: Sequence[Played]) -> list[int]:
    """Each move's turn, from 1. An extra turn belongs to the one that won it."""
    numbers = [1] * len(history)
    for at, (last, played) in enumerate(pairwise(history), 1):
        numbers[at] = numbers[at - 1] + (played.seat != last.seat)
    return numbers


def _revealed(played: Played) -> Event | None:
    return next((event for event in played.events if event.reveals), None)


def turn_spans(history: Sequence[Played]) -> list[range]:
    """Each turn's moves, by their numbers."""
    starts = [at for at, played in enumerate(history) if not at or played.seat != history[at - 1].seat]
    return [range(start, end) for start, end in pairwise([*starts, len(history)])]


def turns(game: Game) -> Iterator[Turn]:
    replay, history = game.cut(0), game.history
    for span, following in pairwise([*turn_spans(history), range(0)]):
        decisions, reveals, before = list[Decision](), list[Reveal](), list[View[Any]]()
        for number in span:
            played, before = history[number], _views(replay)
            if not played.forced:
                decisions.append(Decision(number, before[played.seat], played.move))
            replay.play(played.move)
            if (event := _revealed(played)) and not replay.is_over:
                reveals.append(Reveal(number, before[event.seat], played.move, replay.view(event.seat)))
        deciding = {history[number].seat for number in following if not history[number].forced}
        onlookers = [] if replay.is_over else _onlookers(replay, before, deciding)
        yield Turn(span.start, tuple(decisions), tuple(reveals), tuple(onlookers))


def _views(game: Game) -> list[View[Any]]:
    return [game.view(seat) for seat in range(len(game.players))]


def _onlookers(replay: Game, before: Sequence[View[Any]], deciding: set[int]) -> Iterator[Onlooker]:
    """After a turn's last move, with each seat's view `before` it."""
    number, played = len(replay.history) - 1, replay.history[-1]
    has_rolled = any(event.reveals and event.seat != played.seat for event in played.events)
    for view in _views(replay):
        if view.seat not in (played.seat, *deciding):
            yield Onlooker(view, Reveal(number, before[view.seat], played.move, view) if has_rolled else None)


def judge(decision: Decision, budget: float | None = None) -> Verdict:
    """A decision is judged by what its player knew, never by how it turned out."""
    number, view, move = decision
    moves = move, weaker_choice(view, move)[1]
    rated = family(view.game).rate(view, list(dict.fromkeys(moves)), Effort(budget), None)
    costs = {rating.move: cost_of(rated[0], rating) for rating in rated}
    cost, gain = costs[moves[0]], costs[moves[1]]
    return Verdict(
        number, view.seat, move, whole(rated[0].chance), cost, 0.0 if cost or gain < CLOSE else gain
    )


def luck_of(reveal: Reveal) -> float:
    """What came, against what could be expected. One judge gives both, so its errors are not called luck."""
    return round(family(reveal.before.game).luck(reveal.before, reveal.move, reveal.after), DIGITS)


def outlook(onlooker: Onlooker) -> float:
    view, roll = onlooker
    chance = family(view.game).chance(view) - (luck_of(roll) if roll else 0)
    return whole(min(max(chance, 0), 1))


def assess(turn: Turn, budget: float | None = None) -> Report:
    """The slow step. `budget` caps the seconds for each of the turn's decisions."""
    verdicts = tuple(judge(decision, budget) for decision in turn.decisions)
    luck = {reveal.number: luck_of(reveal) for reveal in turn.reveals}
    return Report(turn.number, verdicts, luck, {each.view.seat: outlook(each) for each in turn.onlookers})


def restored(stored: Any, game: Game) -> Report | None:
    """A report on this game from `Report.stored`; None if it is damaged."""
    history = dict(enumerate(game.history))
    try:
        number, listed, luck, seen = stored
        verdicts = tuple(
            Verdict(int(n), history[n].seat, history[n].move, float(chance), float(cost), float(gain))
            for n, chance, cost, gain in listed
        )
        outlooks = {int(seat): float(chance) for seat, chance in seen}
        report = Report(int(number), verdicts, {int(n): float(change) for n, change in luck}, outlooks)
        is_sound = all(_revealed(history[n]) and -1 <= change <= 1 for n, change in report.luck.items())
    except (TypeError, ValueError, LookupError, OverflowError):
        return None
    is_sound &= all(0 <= figure <= v.chance <= 1 for v in verdicts for figure in (v.cost, v.gain))
    is_sound &= all(0 <= chance <= 1 for chance in outlooks.values())
    return report if is_sound else None


def summarise(reports: Sequence[Report], game: Game) -> Review:
    """From the reports on the game's first turns, or on all."""
    changes = {number: change for report in reports for number, change in report.luck.items()}
    history, verdicts = game.history, [verdict for report in reports for verdict in report.verdicts]
    ends = {span.start: span.stop for span in turn_spans(history)}
    played = [TurnPlayed(r.number, ends[r.number], history[r.number].seat, r.outlooks) for r in reports]
    return Review(verdicts, list(_swings(game, changes)), played)


def _swings(game: Game, changes: dict[int, float]) -> Iterator[Swing]:
    replay = game.cut(0)
    for number, played in enumerate(game.history[: max(changes, default=-1) + 1]):
        event = _revealed(played) if number in changes else None
        held = Counter(replay.view(played.seat).hand if event else ())
        replay.play(played.move)
        if event and event.kind == "draw_deck":
            (card,) = Counter(replay.view(event.seat).hand) - held
            event = event._replace(what=card)
        if event:
            yield Swing(number + 1, event.seat, event, changes[number])
