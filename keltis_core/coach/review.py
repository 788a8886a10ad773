"""The review of a game: each decision with its chance to win, and what decisions and luck did to that.

It comes in three steps, so that a page can run the slow one piece by piece in a worker:

    reports = [assess(turn) for turn in turns(game)]
    review = summarise(reports, game)

Every chance is that of one seat, from that seat's view: the figure that `advise` gives there.
"""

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

REVIEW_VERSION = 2  # raise it whenever the same bots would give another report

MISTAKE = 0.05  # a decision that costs so much is one; from `CLOSE` on it is a small one
BIG_MISTAKE = 0.1
SWING = 0.08  # luck that moves a chance by so much is named
TURNING = 0.1  # a lasting change of so much can be the turning point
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


class Turn(NamedTuple):
    """One seat's moves up to the next seat's."""

    number: int
    decisions: tuple[Decision, ...]  # forced moves are left out
    reveals: tuple[Reveal, ...]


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

    def stored(self) -> list[Any]:
        """As JSON can hold it. It is true for as long as `BOTS_VERSION` and `REVIEW_VERSION` stay."""
        verdicts = [[v.number, v.chance, v.cost, v.gain] for v in self.verdicts]
        return [self.number, verdicts, list(map(list, self.luck.items()))]


class Swing(NamedTuple):
    """A stroke of luck."""

    number: int  # the moves played after it
    seat: int  # who had the luck
    kind: Literal["drew", "flipped", "rolled"]
    what: str  # the card, the tile or the dice
    change: float  # in that seat's chance


class Point(NamedTuple):
    number: int  # the moves played by then
    chance: float


class Split(NamedTuple):
    """What has changed one seat's chance since its first decision. More has, which nobody can tell."""

    own: float  # its decisions
    rivals: float  # the other seats' decisions
    luck: float  # draws, flips and rolls


class TurningPoint(NamedTuple):
    before: Point
    after: Point
    cause: Verdict | Swing | None  # if one mistake or stroke of luck explains at least half of it


class Review(NamedTuple):
    """Of the turns reported so far."""

    verdicts: list[Verdict]
    luck: list[Swing]  # every draw, flip and roll

    @property
    def swings(self) -> list[Swing]:
        """The luck that is great enough to be named."""
        return [swing for swing in self.luck if abs(swing.change) >= SWING]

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

    def split(self, seat: int) -> Split:
        own = rivals = luck = 0.0
        for _, cause, change in self._changes(seat):
            if isinstance(cause, Swing):
                luck += change
            elif cause.seat == seat:
                own += change
            else:
                rivals += change
        return Split(own, rivals, luck)

    def turning_point(self, seat: int, end: Point | None) -> TurningPoint | None:
        """The step of the seat's line that went furthest towards its end, and was never taken back."""
        line = self.line(seat) + ([end] if end else [])
        if len(line) < 2:
            return None
        sign = 1 if line[-1].chance >= line[0].chance else -1
        lasting = [
            whole(min(sign * (later.chance - point.chance) for later in line[at:]))
            for at, point in enumerate(line[:-1], 1)
        ]
        if max(lasting) < TURNING:
            return None
        at = lasting.index(max(lasting))
        before, after = line[at], line[at + 1]
        causes = [
            (sign * change, cause)
            for number, cause, change in self._changes(seat)
            if before.number <= number < after.number
            and (isinstance(cause, Verdict) or abs(cause.change) >= SWING)
        ]
        change, cause = max(causes, key=lambda pair: pair[0], default=(0, None))
        return TurningPoint(before, after, cause if 2 * change >= abs(after.chance - before.chance) else None)

    def _changes(self, seat: int) -> Iterator[tuple[int, Verdict | Swing, float]]:
        """Each decision and stroke of luck, with the moves before it and what it did to the seat's chance.

        What one seat gains or gives away, the others share in proportion to their latest chances.
        """
        happened: list[tuple[int, Verdict | Swing, float]] = [(v.number, v, -v.cost) for v in self.verdicts]
        happened += [(swing.number - 1, swing, swing.change) for swing in self.luck]
        odds = dict.fromkeys({cause.seat for _, cause, _ in happened}, 1.0)
        has_begun = False
        for number, cause, change in sorted(happened, key=lambda each: each[0]):
            if isinstance(cause, Verdict):
                odds[cause.seat] = cause.chance + 1e-6
                has_begun |= cause.seat == seat
            if has_begun and cause.seat == seat:
                yield number, cause, change
            elif has_begun:
                yield number, cause, -change * odds[seat] / (sum(odds.values()) - odds[cause.seat])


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


def turns(game: Game) -> Iterator[Turn]:
    replay, start = game.cut(0), 0
    decisions: list[Decision] = []
    reveals: list[Reveal] = []
    for number, played in enumerate(game.history):
        if not played.forced:
            decisions.append(Decision(number, replay.view(played.seat), played.move))
        before = replay.view(event.seat) if (event := _revealed(played)) else None
        replay.play(played.move)
        if before and not replay.is_over:
            reveals.append(Reveal(number, before, played.move, replay.view(before.seat)))
        if replay.to_move != played.seat or number + 1 == len(game.history):
            yield Turn(start, tuple(decisions), tuple(reveals))
            start, decisions, reveals = number + 1, [], []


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


def assess(turn: Turn, budget: float | None = None) -> Report:
    """The slow step. `budget` caps the seconds for each of the turn's decisions."""
    verdicts = tuple(judge(decision, budget) for decision in turn.decisions)
    return Report(turn.number, verdicts, {reveal.number: luck_of(reveal) for reveal in turn.reveals})


def restored(stored: Any, game: Game) -> Report | None:
    """A report on this game from `Report.stored`; None if it is damaged."""
    history = dict(enumerate(game.history))
    try:
        number, listed, luck = stored
        verdicts = tuple(
            Verdict(int(n), history[n].seat, history[n].move, float(chance), float(cost), float(gain))
            for n, chance, cost, gain in listed
        )
        report = Report(int(number), verdicts, {int(n): float(change) for n, change in luck})
        is_sound = all(_revealed(history[n]) and -1 <= change <= 1 for n, change in report.luck.items())
    except (TypeError, ValueError, LookupError, OverflowError):
        return None
    is_sound &= all(0 <= figure <= v.chance <= 1 for v in verdicts for figure in (v.cost, v.gain))
    return report if is_sound else None


def summarise(reports: Sequence[Report], game: Game) -> Review:
    """From the reports on the game's first turns, or on all."""
    changes = {number: change for report in reports for number, change in report.luck.items()}
    replay, luck = game.cut(0), []
    for number, played in enumerate(game.history[: max(changes, default=-1) + 1]):
        event = _revealed(played) if number in changes else None
        held = replay.view(played.seat).hand if event else ()
        replay.play(played.move)
        if event and event.kind == "draw_deck":
            drawn = list(replay.view(event.seat).hand)
            for card in held:
                drawn.remove(card)
            luck.append(Swing(number + 1, event.seat, "drew", drawn[0], changes[number]))
        elif event:
            kind: Literal["flipped", "rolled"] = "flipped" if event.kind == "flip" else "rolled"
            luck.append(Swing(number + 1, event.seat, kind, event.what, changes[number]))
    return Review([verdict for report in reports for verdict in report.verdicts], luck)
