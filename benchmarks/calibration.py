"""Whether the review's winning chances come true, in games of two, three and four equal bots.

python -m benchmarks.calibration [GAME ...] [--games N] [--level LEVEL]

It also gives the mean of what is booked as luck, which should be nothing.
"""

import argparse
from collections import defaultdict
from random import Random
from statistics import fmean, stdev

from keltis_core import Game, choose_move
from keltis_core.boards import current
from keltis_core.bots import LEVELS
from keltis_core.coach.review import judge, luck_of, turns
from keltis_core.rules import GAMES

DRAWN = 6  # from each game's decisions, and from its draws, flips or rolls
LAST_TURNS = 5
BANDS = 5


def calls(name, level, number):
    """Pairs of a chance that was called and the share of the win that followed, and some strokes of luck.

    The pairs are of decisions anywhere in the game, and of the first in each of its last turns.
    """
    chance, seats = Random(f"calibration {number}"), (2, 2, 3, 4)[number % 4]
    game = Game.new(name, [level] * seats, chance.getrandbits(128), board=current(name))
    while (seat := game.to_move) is not None:
        game.play(choose_move(game.view(seat), level, None, number))
    shares = game.view(0).tableau.win_shares()
    played = list(turns(game))
    anywhere = chance.sample([decision for turn in played for decision in turn.decisions], DRAWN)
    last = [decision for turn in played[-LAST_TURNS:] for decision in turn.decisions[:1]]
    pairs = [[(judge(each).chance, shares[each.view.seat]) for each in part] for part in (anywhere, last)]
    reveals = chance.sample([reveal for turn in played for reveal in turn.reveals], DRAWN)
    return pairs, list(map(luck_of, reveals))


def describe(games):
    """One band's calls, grouped by game: calls within a game share its result, which widens the interval."""
    pairs = [pair for game in games for pair in game]
    called, won = map(fmean, zip(*pairs, strict=True))
    spread = sum(sum(share - won for _, share in game) ** 2 for game in games) ** 0.5 / len(pairs)
    return f"called {called:.0%}, won {won:.0%} ± {1.96 * spread:.0%} ({len(pairs)} calls)"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--level", choices=LEVELS, default="medium")
    args = parser.parse_args()
    for name in args.names:
        parts = {part: [defaultdict(list) for _ in range(BANDS)] for part in ("anywhere", "last turns")}
        luck = []
        for number in range(args.games):
            found, strokes = calls(name, args.level, number)
            luck += strokes
            for bands, pairs in zip(parts.values(), found, strict=True):
                for called, share in pairs:
                    bands[min(int(called * BANDS), BANDS - 1)][number].append((called, share))
        for part, bands in parts.items():
            for band in filter(None, bands):
                print(f"{name}, {part}: {describe(list(band.values()))}", flush=True)
        reach = 1.96 * stdev(luck) / len(luck) ** 0.5
        print(f"{name}: mean luck {fmean(luck):+.2%} ± {reach:.2%} ({len(luck)} strokes)", flush=True)


if __name__ == "__main__":
    main()
