"""The opponents' ratings, for `keltis_core/bots/ladder.py` and docs/bots.md.

python -m benchmarks.ladder [GAME ...] [--share X] [--jobs N]

Each rung plays the two below it on paired deals. The Elo ratings are those under which all results are most
likely (the Bradley-Terry model), with the lowest rung at 1000.
"""

import argparse
import os
from itertools import pairwise
from math import log, log10

from keltis_core.boards import current
from keltis_core.bots.ladder import LOWEST_RATING, RUNGS
from keltis_core.rules import GAMES
from keltis_tools.arena import Match, play

SEED = 2027  # neither training nor the choice of the mixes used these deals
# Games of a match, by its slower side. At full work `expert` takes seconds a game in `base` and `new-ways`.
QUICK_GAMES = 1200
SLOW_GAMES = {
    "base": {"keen": 1200, "hard": 1200, "expert": 250},
    "new-ways": {"keen": 300, "hard": 300, "expert": 60},
    "tiles": {"keen": 700, "hard": 700, "expert": 400},
    "dice": {"keen": 1500, "hard": 1500, "expert": 1500},
    "card-game": {"keen": 600, "hard": 600, "expert": 400},
}


def matches(game, share):
    for place, rung in enumerate(RUNGS):
        games = max(4, round(share * SLOW_GAMES[game].get(rung, QUICK_GAMES)))
        for rival in RUNGS[max(0, place - 2) : place]:
            yield Match(game, rung, rival, 2, games, SEED + RUNGS.index(rival) + 10 * place, [current(game)])


def fit(results):
    """Zermelo's iteration, over (rung, rival, games, share won)."""
    both_ways = [*results, *((rival, rung, games, 1 - won) for rung, rival, games, won in results)]
    strength = dict.fromkeys(RUNGS, 1.0)
    for _ in range(5000):
        for rung in RUNGS:
            own = [result[1:] for result in both_ways if result[0] == rung]
            wins = sum(games * won for _, games, won in own)
            strength[rung] = wins / sum(games / (strength[rung] + strength[rival]) for rival, games, _ in own)
    return [round(LOWEST_RATING + 400 * log10(strength[rung] / strength[RUNGS[0]])) for rung in RUNGS]


def elo(share):
    return 400 / log(10) * log(share / (1 - share)) if 0 < share < 1 else float("nan")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of games")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    for game in args.names:
        results = []
        for match in matches(game, args.share):
            result = play(match, args.jobs)
            (low, high), games = result.interval, len(result.games)
            results.append((match.bot, match.rival, games, result.share))
            print(
                f"{game}, {match.bot} against {match.rival}, {games} games: {result.share:.1%}, "
                f"{elo(result.share):+.0f} Elo ({elo(low):+.0f} to {elo(high):+.0f})",
                flush=True,
            )
        ratings = fit(results)
        print(f"{game}: {ratings}, steps {[upper - lower for lower, upper in pairwise(ratings)]}", flush=True)


if __name__ == "__main__":
    main()
