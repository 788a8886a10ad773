"""How long the coach takes in Chromium, in processor time, for two-player games of `hard` against `medium`.

python -m benchmarks.coach [GAME ...] [--games N]
"""

import argparse
from statistics import median

from benchmarks import thinking_trials as trials
from benchmarks.thinking import browser, timed
from keltis_core import Game, choose_move
from keltis_core.boards import current
from keltis_core.rules import GAMES

EVERY = 5  # first chances are timed at every fifth decision


def played(name, seed):
    game = Game.new(name, ["hard", "medium"], seed, board=current(name))
    while (seat := game.to_move) is not None:
        game.play(choose_move(game.view(seat), game.players[seat], None))
    return game


def measure(there, name, games):
    games = [played(name, seed) for seed in range(games)]
    cold = there.timed(trials.first_chances, games[0].cut(0))[1]
    reviews, firsts = [], []
    for game in games:
        answer, seconds = there.timed(trials.review, game)
        assert answer == timed(trials.review, game)[0], f"{name}: the browser disagrees with CPython"
        reviews.append(seconds)
        decisions = [number for number, move in enumerate(game.history) if not move.forced]
        firsts += [there.timed(trials.first_chances, game.cut(number))[1] for number in decisions[::EVERY]]
    print(
        f"{name}: first chances {1000 * median(firsts):.0f} ms, at worst {1000 * max(firsts):.0f} ms of "
        f"{len(firsts)}, {1000 * cold:.0f} ms with loading; "
        f"a whole game {median(reviews):.1f} s, at worst {max(reviews):.1f} s of {len(games)}",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=3)
    args = parser.parse_args()
    with browser() as there:
        for name in args.names:
            measure(there, name, args.games)


if __name__ == "__main__":
    main()
