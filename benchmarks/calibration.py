"""Whether the review's winning chances come true, in games of two, three and four equal bots.

python -m benchmarks.calibration [GAME ...] [--games N] [--level LEVEL]
"""

import argparse
from collections import defaultdict
from random import Random
from statistics import fmean

from keltis_core import Game, choose_move
from keltis_core.boards import current
from keltis_core.bots import LEVELS
from keltis_core.coach.review import judge, turns
from keltis_core.rules import GAMES

DRAWN = 6  # from each game's decisions
LAST_TURNS = 5
BANDS = 5


def calls(name, level, number):
    """Pairs of a chance that was called and the share of the win that followed.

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
    return [[(judge(each).chance, shares[each.view.seat]) for each in part] for part in (anywhere, last)]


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
        for number in range(args.games):
            found = calls(name, args.level, number)
            for bands, pairs in zip(parts.values(), found, strict=True):
                for called, share in pairs:
                    bands[min(int(called * BANDS), BANDS - 1)][number].append((called, share))
        for part, bands in parts.items():
            for band in filter(None, bands):
                print(f"{name}, {part}: {describe(list(band.values()))}", flush=True)


if __name__ == "__main__":
    main()
