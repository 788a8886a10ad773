"""Personal statistics, worked out from the results that count."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from app.play.game.opponents import OPPONENTS
from app.play.game.people import typed_name
from app.play.game.saves import Save

FRIENDS = "friends"  # stands for a level in a game apart


class PersonalResult(NamedTuple):
    game: str
    opponent: str  # the strongest bot at the table, or friends
    score: int
    won: bool  # a shared win counts


class Totals(NamedTuple):
    games: int
    wins: int
    mean: int
    best: int

    @classmethod
    def of(cls, results: list[PersonalResult]) -> Self:
        scores = [result.score for result in results]
        wins = sum(result.won for result in results)
        return cls(len(scores), wins, round(sum(scores) / len(scores)), max(scores))

    @property
    def percent(self) -> int:
        return round(100 * self.wins / self.games)


class Rivalry(NamedTuple):
    """How often the player finished before, level with and behind one friend."""

    ahead: int
    level: int
    behind: int


def results_of(entries: Iterable[Save]) -> list[PersonalResult]:
    """The games that have one seat that is this player's."""
    return [
        PersonalResult(save.game, _opponent(save), save.scores[seat], seat in save.winners)
        for save in entries
        if (seat := save.own_seat) is not None
    ]


def by_opponent(results: list[PersonalResult]) -> dict[str, Totals]:
    groups = {
        opponent: [result for result in results if result.opponent == opponent]
        for opponent in (*OPPONENTS, FRIENDS)
    }
    return {opponent: Totals.of(group) for opponent, group in groups.items() if group}


def own_name(entries: Sequence[Save]) -> str:
    """Who this player is when several share the screen: the name that has played here most."""
    names = Counter(
        name
        for save in entries
        for seat, name in _people(save).items()
        if name and (save.own_seat == seat or (save.own_seat is None and not save.mode.is_apart))
    )
    return max(names, key=names.__getitem__, default="")


def by_friend(entries: Iterable[Save], own: str) -> dict[str, Rivalry]:
    """The record against each named person, the most games first."""
    outcomes: dict[str, list[int]] = defaultdict(list)
    for save in entries:
        people = _people(save)
        by_name = next((seat for seat, name in people.items() if name == own), None)
        if (seat := by_name if save.own_seat is None else save.own_seat) is None:
            continue
        mine, *ranks = [(other in save.winners, save.scores[other]) for other in (seat, *people)]
        for (other, name), theirs in zip(people.items(), ranks, strict=True):
            if name and other != seat:
                outcomes[name].append((mine > theirs) - (mine < theirs))
    ordered = sorted(outcomes.items(), key=lambda item: -len(item[1]))
    return {name: Rivalry(found.count(1), found.count(0), found.count(-1)) for name, found in ordered}


def _people(save: Save) -> dict[int, str]:
    return {seat: typed_name(name) for seat, name in enumerate(save.players) if not save.bots[seat]}


def _opponent(save: Save) -> str:
    if save.bots.count(None) != 1:
        return FRIENDS
    return next(level for level in reversed(OPPONENTS) if level in save.bots)
