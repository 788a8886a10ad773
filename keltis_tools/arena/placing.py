"""Finds a bot's place on the ladder of the site's opponents, whose ratings are taken as given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log, sqrt

from keltis_core.bots.ladder import NAMES, RATINGS, RUNGS
from keltis_tools.arena.matches import Z_95, Match, MatchResult, play

ROUNDS = 4
FIRST_RIVAL = "medium"
ELO = 400 / log(10)  # rating points for each logit
LOWEST, HIGHEST = -2000.0, 5000.0  # ratings are looked for between these


def expected_share(rating: float, rival: float) -> float:
    return float(1 / (1 + 10 ** ((rival - rating) / 400)))


@dataclass(frozen=True)
class Placing:
    results: Sequence[MatchResult]

    @property
    def ladder(self) -> dict[str, int]:
        """The opponents' ratings by name, from the lowest."""
        return {NAMES[rung]: RATINGS[self.results[0].match.game][rung] for rung in RUNGS}

    @property
    def rating(self) -> int:
        """The rating that would be expected to win as often as the bot did.

        Half a win and half a loss are added, so that a bot which always wins or always loses gets one too.
        """
        won = sum(result.share * len(result.games) for result in self.results)
        games = sum(len(result.games) for result in self.results)
        wins, low, high = (won + 0.5) / (games + 1) * games, LOWEST, HIGHEST
        while high - low > 0.01:
            middle = (low + high) / 2
            expected = sum(count * share for count, share in self._expected(middle))
            low, high = (middle, high) if expected < wins else (low, middle)
        return round(low)

    @property
    def interval(self) -> tuple[int, int]:
        """The 95% interval, with each game taken as independent."""
        rating = self.rating
        reach = Z_95 * ELO / sqrt(sum(count * share * (1 - share) for count, share in self._expected(rating)))
        return round(rating - reach), round(rating + reach)

    @property
    def nearest(self) -> str:
        rating, ladder = self.rating, self.ladder
        return min(ladder, key=lambda name: abs(ladder[name] - rating))

    @property
    def neighbours(self) -> tuple[str | None, str | None]:
        """The opponents next below and next above the bot."""
        rating, ladder = self.rating, self.ladder
        below = [name for name in ladder if ladder[name] <= rating]
        above = [name for name in ladder if ladder[name] > rating]
        return below[-1] if below else None, above[0] if above else None

    def _expected(self, rating: float) -> list[tuple[int, float]]:
        """For each match: its games, and the share that this rating would win."""
        ladder = self.ladder
        return [(len(each.games), expected_share(rating, ladder[each.match.rival])) for each in self.results]


def place(match: Match, jobs: int = 1) -> Placing:
    """Shares the match's games among some rounds, each on new deals against the nearest opponent so far."""
    results: list[MatchResult] = []
    rival, first_deal = NAMES[FIRST_RIVAL], 0
    for _ in range(ROUNDS):
        this_round = replace(match, rival=rival, games=-(-match.games // ROUNDS), first_deal=first_deal)
        results.append(play(this_round, jobs))
        rival, first_deal = Placing(results).nearest, first_deal + this_round.deals
    return Placing(results)
