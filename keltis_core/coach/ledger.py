"""One seat's ledger: every change in its chance to win, booked to what happened.

Its own decisions and its own luck are measured one by one. All that has changed by the time it decides again
belongs to the others' turns in between, with their hidden cards and their luck. So nothing is left over.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from keltis_core.coach.reasons import CLOSE, whole
from keltis_core.coach.review import Review, Swing, TurnPlayed, Verdict
from keltis_core.game import Game

SWING = 0.08
LISTED = 5  # entries of an account
TURNING = 0.15  # a smaller change is only the greatest of many
RIVALLING = 0.6  # an entry with this share of the greatest one's harm can stand for its account

Account = Literal["decisions", "luck", "others", "resigned"]


class Resignation(NamedTuple):
    number: int  # the moves played before it


Cause = Verdict | Swing | TurnPlayed | Resignation


class Entry(NamedTuple):
    """Its figures are in whole percent."""

    cause: Cause
    before: float
    change: float

    @property
    def after(self) -> float:
        return whole(self.before + self.change)

    @property
    def account(self) -> Account:
        if isinstance(self.cause, Verdict):
            return "decisions"
        if isinstance(self.cause, Swing):
            return "luck"
        return "others" if isinstance(self.cause, TurnPlayed) else "resigned"


class Ledger(NamedTuple):
    first: float  # the chance at the seat's first decision
    last: float  # its share of the win
    entries: list[Entry]

    def under(self, account: Account) -> list[Entry]:
        """The entries that changed something, the greatest first."""
        entries = [entry for entry in self.entries if entry.account == account and entry.change]
        return sorted(entries, key=lambda entry: -abs(entry.change))

    def total(self, account: Account) -> float:
        return total_of(self.under(account))

    def notable(self) -> list[Entry]:
        """The strokes of luck and the others' turns that are great enough to be named, in order."""
        return [
            each for each in self.entries if each.account in ("luck", "others") and abs(each.change) >= SWING
        ]

    def listed(self, account: Account) -> list[Entry]:
        """A few of an account's greatest entries, and more if those would point against its total."""
        entries, total = self.under(account), self.total(account)
        shown = [each for each in entries[:LISTED] if abs(each.change) >= CLOSE]
        for entry in entries[len(shown) :]:
            if not shown or total_of(shown) * total > 0:
                break
            if entry.change * total > 0:
                shown.append(entry)
        return shown

    def to_blame(self) -> Account | None:
        """The account that did most harm over a lost game. None if resigning gave up more than that.

        Bad luck is no excuse if the others' turns made up for it, nor the other way round.
        """
        own, luck, others = self.total("decisions"), self.total("luck"), self.total("others")
        blamed: Account = "luck" if luck < others else "others"
        if own <= max(self.total(blamed), whole(luck + others)):
            blamed = "decisions"
        return blamed if not self.last and self.total(blamed) < self.total("resigned") else None

    def deciding(self, account: Account | None = None) -> Entry | None:
        """The entry that moved the chance furthest to the result's side for good, if that was far."""
        found = [
            (moved, entry)
            for moved, entry in zip(_lasting(self.entries, self.towards), self.entries, strict=True)
            if moved >= TURNING and self.towards * (entry.after - 0.5) > 0
            if entry.account != "resigned" and account in (None, entry.account)
        ]
        return max(found, key=lambda pair: pair[0])[1] if found else None

    def examples(self) -> list[Entry]:
        """The entries that can stand for the result, the best first. In a lost game they are to blame."""
        blamed = self.to_blame()
        if deciding := self.deciding(blamed):
            return [deciding]
        entries = self.under(blamed) if blamed else self.entries
        moving = [each for each in entries if self.towards * each.change > 0 and each.account != "resigned"]
        moving.sort(key=lambda entry: -abs(entry.change))
        if blamed in ("luck", "others"):
            return [each for each in moving if each.change <= RIVALLING * moving[0].change]
        return moving[:1]

    @property
    def towards(self) -> int:
        """The way in which the chance had to go to reach the result."""
        return 1 if self.last else -1


def _lasting(entries: list[Entry], towards: int) -> Iterator[float]:
    """How far each entry moved the chance towards the result, counting only what was never taken back.

    Nor does it count what only takes back a stroke of luck since the seat's latest decision.
    """
    decided_at = entries[0].before
    for at, entry in enumerate(entries):
        decided_at = entry.before if entry.account == "decisions" else decided_at
        start = max(towards * entry.before, towards * decided_at)
        yield whole(min(towards * later.after for later in entries[at:]) - start)


def total_of(entries: list[Entry]) -> float:
    return whole(sum(entry.change for entry in entries))


def ledger_of(review: Review, game: Game, seat: int) -> Ledger | None:
    """Of a whole review. None if the seat never had a choice."""
    if not (line := review.line(seat)):
        return None
    winners, first = game.winners(), line[0]
    last = whole((seat in winners) / max(1, len(winners)))
    book = _Book(first.chance)
    for cause in _in_order(review, seat, first.number):
        book.enter(cause, seat)
    if game.resigned:
        book.add(Resignation(len(game.history)), 0)
    book.settle(last)
    return Ledger(first.chance, last, list(book.entries()))


def _in_order(review: Review, seat: int, since: int) -> list[Verdict | Swing | TurnPlayed]:
    """Between the same two moves a turn ends, then dice fall, and then their player decides."""
    timed: list[tuple[int, int, Verdict | Swing | TurnPlayed]] = []
    timed += [(turn.end, 0, turn) for turn in review.turns if turn.seat != seat]
    timed += [(swing.number, 1, swing) for swing in review.luck if swing.seat == seat]
    timed += [(verdict.number, 2, verdict) for verdict in review.verdicts if verdict.seat == seat]
    return [
        cause
        for number, rank, cause in sorted(timed, key=lambda each: each[:2])
        if (number, rank) >= (since, 2)
    ]


class _Book:
    def __init__(self, first: float) -> None:
        self._first = first
        self._causes: list[Cause] = []
        self._changes: list[float] = []
        self._open: int | None = None  # the place of the entry whose change is not known yet

    def enter(self, cause: Verdict | Swing | TurnPlayed, seat: int) -> None:
        if isinstance(cause, Swing):
            self.add(cause, whole(cause.change))
        elif isinstance(cause, Verdict):
            self._close(cause.chance)
            self.add(cause, -cause.cost)
        else:
            self._open = len(self._causes)
            self.add(cause, 0)
            if seat in cause.outlooks:
                self._close(cause.outlooks[seat])

    def add(self, cause: Cause, change: float) -> None:
        self._causes.append(cause)
        self._changes.append(change)

    def settle(self, result: float) -> None:
        """The result closes the latest entry that is no decision, as a decision's cost is fixed."""
        places = [at for at, cause in enumerate(self._causes) if not isinstance(cause, Verdict)]
        self._open = max(places, default=None)
        self._close(result)

    def _close(self, chance: float) -> None:
        if self._open is not None:
            self._changes[self._open] += chance - self._first - sum(self._changes)
            self._open = None

    def entries(self) -> Iterator[Entry]:
        """A decision keeps the figures by which it was judged. No other leaves the range of a chance."""
        running = self._first
        for cause, change in zip(self._causes, map(whole, self._changes), strict=True):
            lowest, highest = max(0.0, -change), min(1.0, 1 - change)
            before = cause.chance if isinstance(cause, Verdict) else min(max(running, lowest), highest)
            yield Entry(cause, whole(before), change)
            running += change
