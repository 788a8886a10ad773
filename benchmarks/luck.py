"""Whether the analysis books luck fairly, in two-player games of `medium` against `hard`.

python -m benchmarks.luck [GAME ...] [--games N] [--seed N]

The mean of a draw, flip or roll should be nothing, and the listed ones should point the way of their total.
"""

import argparse
from statistics import fmean, stdev

from benchmarks.reasons import played
from keltis_core.coach.ledger import ledger_of, total_of
from keltis_core.coach.review import assess, summarise, turns
from keltis_core.rules import GAMES


def ledgers(name, seed):
    game = played(name, seed)
    review = summarise([assess(turn) for turn in turns(game)], game)
    return [ledger for seat in range(len(game.players)) if (ledger := ledger_of(review, game, seat))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    args = parser.parse_args()
    for name in args.names:
        found = [each for seed in range(args.seed, args.seed + args.games) for each in ledgers(name, seed)]
        strokes = [entry.change for ledger in found for entry in ledger.entries if entry.account == "luck"]
        reach = 1.96 * stdev(strokes) / len(strokes) ** 0.5
        lists = [(ledger.total("luck"), listed) for ledger in found if (listed := ledger.listed("luck"))]
        contrary = sum(total * total_of(listed) < 0 for total, listed in lists)
        print(
            f"{name}: mean luck {fmean(strokes):+.2%} ± {reach:.2%} in {len(strokes)} strokes;",
            f"{contrary} of {len(lists)} lists point against their total",
            flush=True,
        )


if __name__ == "__main__":
    main()
