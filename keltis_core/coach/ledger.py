"""One seat's ledger: every change in its chance to win, booked to what happened.

Its own decisions and its own luck are measured one by one. All that has changed by the time it decides again
belongs to the others' turns in between, with their hidden cards and their luck. So nothing is left over.
"""

from collections.abc import Iterator
from math import ceil
from typing import Literal, NamedTuple

from keltis_core.coach.reasons import CLOSE, whole
from keltis_core.coach.review import Review, Swing, TurnPlayed, Verdict
from keltis_core.game import Game

SWING = 0.08
LISTED = 5  # entries of an account
TURNING = 0.15  # a smaller change is only the greatest of many
DECISIVE = 0.4  # and so is one under this share of the steepest stretch
STRETCH = 0.25  # of a game's entries, at most
RIVALLING = 0.7  # an account that did this share of the greatest one's harm is named with it

Account = Literal["decisions", "luck", "others", "resigned"]
ACCOUNTS: tuple[Account, ...] = ("decisions", "luck", "others")  # those of every game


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


class Turning(NamedTuple):
    """Where a game turned: a run of entries, which may be one."""

    entries: list[Entry]
    example: Entry  # the greatest; in a lost game, of the accounts that are to blame


class Ledger(NamedTuple):
    first: float  # the chance at the seat's first decision
    last: float  # its share of the win
    entries: list[Entry]

    def under(self, account: Account) -> list[Entry]:
        """The entries that changed something, the greatest first."""
        return sorted(_under(self.entries, account), key=lambda entry: -abs(entry.change))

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

    def turned(self) -> list[Entry]:
        """One entry, if it is great and lasts. Else the stretch that went furthest towards the result."""
        towards = self._towards
        entries = [entry for entry in self.entries if entry.account != "resigned"]
        stretch = _steepest_stretch(entries, towards)
        moved = towards * (stretch[-1].after - stretch[0].before)
        lasting = list(_lasting(entries, towards))
        if max(lasting) >= max(TURNING, DECISIVE * moved):
            return [entries[lasting.index(max(lasting))]]
        return stretch

    def telling(self, account: Account) -> list[Entry]:
        """An account's entries in the whole game, or those where it turned if they did more harm."""
        return min((_under(part, account) for part in (self.entries, self.turned())), key=total_of)

    def to_blame(self) -> list[Account]:
        """The accounts that did the most harm, the worst first."""
        harm = {account: total_of(self.telling(account)) for account in ACCOUNTS}
        harmful = sorted((each for each in ACCOUNTS if harm[each] < 0), key=harm.__getitem__)
        return [each for each in harmful if harm[each] <= RIVALLING * harm[harmful[0]]]

    def turning(self) -> Turning | None:
        """None if nothing moved the chance towards the result."""
        towards, entries = self._towards, self.turned()
        moving = [entry for entry in entries if towards * entry.change > 0]
        blamed = self.to_blame() if towards < 0 else []
        examples = [entry for entry in moving if entry.account in blamed] or moving
        return Turning(entries, max(examples, key=lambda entry: abs(entry.change))) if moving else None

    @property
    def _towards(self) -> int:
        return 1 if self.last > self.first else -1


def _under(entries: list[Entry], account: Account) -> list[Entry]:
    return [entry for entry in entries if entry.account == account and entry.change]


def _lasting(entries: list[Entry], towards: int) -> Iterator[float]:
    """How far each entry moved the chance towards the result, counting only what was never taken back.

    Nor does it count what only takes back a stroke of luck since the seat's latest decision.
    """
    decided_at = entries[0].before
    for at, entry in enumerate(entries):
        decided_at = entry.before if entry.account == "decisions" else decided_at
        start = max(towards * entry.before, towards * decided_at)
        yield whole(min(towards * later.after for later in entries[at:]) - start)


def _steepest_stretch(entries: list[Entry], towards: int) -> list[Entry]:
    """Of equally steep ones, the shortest."""
    lengths = range(1, ceil(STRETCH * len(entries)) + 1)
    spans = ((at, at + length - 1) for length in lengths for at in range(len(entries) - length + 1))

    def moved(span: tuple[int, int]) -> float:
        return whole(towards * (entries[span[1]].after - entries[span[0]].before))

    first, last = max(spans, key=moved)
    return entries[first : last + 1]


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
