"""Personal statistics in one game. Results that count are added one by one, so none is read a second time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from app.play.coach import progress
from app.play.game.opponents import OPPONENTS
from app.play.game.people import typed_name
from app.play.game.saves import Save
from app.play.game.standing import Judged
from app.play.library.rating import strongest

FRIENDS = "friends"  # stands for a level in a game with people
LATEST = 24  # results in a chart
_ME = ""  # in place of a name, where one seat is known to be this player's


class PersonalResult(NamedTuple):
    opponent: str  # the strongest bot at the table, or FRIENDS
    score: int
    won: bool  # a shared win counts


class Totals(NamedTuple):
    games: int
    wins: int
    points: int
    best: int

    @classmethod
    def of(cls, parts: Iterable["Totals"]) -> Self:
        games, wins, points, best = zip(*parts, strict=True)
        return cls(sum(games), sum(wins), sum(points), max(best))

    @property
    def mean(self) -> int:
        return round(self.points / self.games)

    @property
    def percent(self) -> int:
        return round(100 * self.wins / self.games)


class Rivalry(NamedTuple):
    """How often the player finished before, level with and behind one friend."""

    ahead: int = 0
    level: int = 0
    behind: int = 0

    def plus(self, other: Iterable[int]) -> "Rivalry":
        return Rivalry(*(own + more for own, more in zip(self, other, strict=True)))


@dataclass
class Statistics:
    totals: dict[str, Totals] = field(default_factory=dict)  # by opponent
    latest: list[PersonalResult] = field(default_factory=list)  # the earliest first
    trend: list[str] = field(default_factory=list)  # the outcomes of the latest unaided games
    names: dict[str, int] = field(default_factory=dict)  # how often each may have been this player's
    rivalries: dict[str, dict[str, Rivalry]] = field(default_factory=dict)  # by name, and the other's

    @classmethod
    def parse(cls, stored: dict[str, Any]) -> Self:
        rivalries = {
            name: {other: Rivalry(*counts) for other, counts in against.items()}
            for name, against in stored["rivalries"].items()
        }
        totals = {opponent: Totals(*figures) for opponent, figures in stored["totals"].items()}
        latest = [PersonalResult(*result) for result in stored["latest"]]
        return cls(totals, latest, stored["trend"], stored["names"], rivalries)

    @property
    def by_opponent(self) -> dict[str, Totals]:
        return {name: self.totals[name] for name in (*OPPONENTS, FRIENDS) if name in self.totals}

    def by_friend(self, own_name: str) -> dict[str, Rivalry]:
        """The record against each named person, the most games first."""
        found: dict[str, Rivalry] = {}
        for name in dict.fromkeys((_ME, own_name)):
            for friend, rivalry in self.rivalries.get(name, {}).items():
                found[friend] = rivalry.plus(found.get(friend, Rivalry()))
        return dict(sorted(found.items(), key=lambda item: -sum(item[1])))

    def add(self, judged: Judged) -> None:
        save = judged.result
        if (seat := save.own_seat) is not None:
            self._add_own(PersonalResult(_opponent(save), save.scores[seat], save.is_won))
        if progress.is_in_trend(save, judged.standing):
            self.trend = [*self.trend, save.outcome][-LATEST:]
        self._add_people(save)

    def _add_own(self, result: PersonalResult) -> None:
        one = Totals(1, result.won, result.score, result.score)
        earlier = self.totals.get(result.opponent)
        self.totals[result.opponent] = Totals.of([one, earlier] if earlier else [one])
        self.latest = [*self.latest, result][-LATEST:]

    def _add_people(self, save: Save) -> None:
        """At a shared screen any named person may be this player, so each one's record is kept."""
        people = {seat: typed_name(name) for seat, name in enumerate(save.players) if not save.bots[seat]}
        named = {seat: name for seat, name in people.items() if name}
        for seat in named if save.own_seat is None else [save.own_seat]:
            if seat in named:
                self.names[named[seat]] = self.names.get(named[seat], 0) + 1
            for other in sorted(named.keys() - {seat}):
                against = self.rivalries.setdefault(named[seat] if save.own_seat is None else _ME, {})
                against[named[other]] = _duel(save, seat, other).plus(against.get(named[other], Rivalry()))


def own_name(of_each_game: Iterable[Statistics]) -> str:
    """Who this player is when several share the screen: the name that has played here most."""
    names: Counter[str] = sum((Counter(each.names) for each in of_each_game), Counter())
    return max(names, key=names.__getitem__, default="")


def _duel(save: Save, seat: int, other: int) -> Rivalry:
    own, theirs = ((each in save.winners, save.scores[each]) for each in (seat, other))
    return Rivalry(own > theirs, own == theirs, own < theirs)


def _opponent(save: Save) -> str:
    return strongest(save) if save.is_solo else FRIENDS
