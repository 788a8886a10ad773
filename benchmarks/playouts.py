"""Random playouts through the public API, beside OpenSpiel's own Python games in the same run.

python -m benchmarks.playouts [--seconds S] [--profile GAME]

A playout starts early in a two-player game, from `view.sample` or from OpenSpiel's `clone`, and ends with the
scores. Times are processor time, and the games take turns, so that other work disturbs them alike.
"""

import argparse
import cProfile
from collections import Counter
from random import Random
from time import process_time

from keltis_core import Game
from keltis_core.rules import GAMES

OPENING = 10
ROUNDS = 5
COPIES = 200
# By game: the steps before its playouts start, which include the deal.
OPEN_SPIEL = {
    "python_tic_tac_toe": 2,
    "python_kuhn_poker": 2,
    "python_block_dominoes": 16,
    "python_liars_poker": 22,
}


class Keltis:
    def __init__(self, name):
        self.name, self.chance, self.game = name, Random(1), Game.new(name, ["", ""], 1)
        for _ in range(OPENING):
            self.game.play(self.chance.choice(self.game.legal_moves()))
        self.view = self.game.view(self.game.to_move)

    def copy(self):
        return self.game.copy()

    def sample(self):
        return self.view.sample(self.chance.getrandbits(32))

    def playout(self):
        game, moves = self.sample(), 0
        while not game.is_over:
            game.play(self.chance.choice(game.legal_moves()))
            moves += 1
        game.scores()
        return moves


class OpenSpiel:
    sample = None

    def __init__(self, name, opening):
        import open_spiel.python.games  # noqa: F401  # registers them
        import pyspiel

        self.name, self.chance, self.state = name, Random(1), pyspiel.load_game(name).new_initial_state()
        for _ in range(opening):
            self.state.apply_action(self.chance.choice(self.state.legal_actions()))

    def copy(self):
        return self.state.clone()

    def playout(self):
        state, moves = self.copy(), 0
        while not state.is_terminal():
            state.apply_action(self.chance.choice(state.legal_actions()))
            moves += 1
        state.returns()
        return moves


def measure(subject, seconds, totals):
    for name, function in (("copy", subject.copy), ("sample", subject.sample)):
        started = process_time()
        for _ in range(COPIES if function else 0):
            function()
        totals[name] += process_time() - started
    started = process_time()
    while (spent := process_time() - started) < seconds:
        totals["moves"] += subject.playout()
        totals["playouts"] += 1
    totals["seconds"] += spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.0, help="of playouts in each game")
    parser.add_argument("--profile", choices=GAMES, help="show where this game's playouts spend their time")
    args = parser.parse_args()
    if args.profile:
        with cProfile.Profile() as profile:
            measure(Keltis(args.profile), args.seconds, Counter())
        profile.print_stats("tottime")
        return
    subjects = {
        subject: Counter()
        for subject in [*map(Keltis, GAMES), *map(OpenSpiel, OPEN_SPIEL, OPEN_SPIEL.values())]
    }
    for _ in range(ROUNDS):
        for subject, totals in subjects.items():
            measure(subject, args.seconds / ROUNDS, totals)
    print("| Game | Moves a second | Playouts a second | Copy, µs | Sample, µs |")
    for subject, totals in subjects.items():
        moves, playouts = (totals[key] / totals["seconds"] for key in ("moves", "playouts"))
        copy, sample = (totals[key] / (ROUNDS * COPIES) * 1e6 for key in ("copy", "sample"))
        sampled = f"{sample:.0f}" if subject.sample else ""
        print(f"| `{subject.name}` | {moves:,.0f} | {playouts:,.0f} | {copy:.0f} | {sampled} |")


if __name__ == "__main__":
    main()
