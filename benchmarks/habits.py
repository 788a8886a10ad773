"""What a bad habit costs: `medium` with the habit against `medium`. The strategy pages quote these figures.

python -m benchmarks.habits [GAME ...] [--games N]
"""

import argparse
from random import Random
from statistics import fmean, stdev

from keltis_core import Game, choose_move
from keltis_core.boards import current
from keltis_core.bots import family
from keltis_core.bots.dice import heuristic as dice
from keltis_core.bots.tiles import heuristic as tiles
from keltis_core.rules import GAMES


def medium(view):
    return choose_move(view, "medium", None)


def cards_with(**numbers):
    def choose(view):
        profile = family(view.game).profile
        return profile.judge.best_move(view, profile.medium._replace(**numbers))

    return choose


def open_with(heuristic, **numbers):
    return lambda view: heuristic.best_move(view.tableau, heuristic.MEDIUM._replace(**numbers))


def always(move):
    return lambda view: move if move in view.legal_moves() else medium(view)


HABITS = {
    "base": {
        "never waits": cards_with(tempo=1e4),
        "large figure first": always("enter large"),
        "ignores stones": cards_with(stone=0),
        "ignores gaps": cards_with(care=0),
        "ignores clovers": cards_with(clover=0),
        "ends without counting": cards_with(foresight=0),
    },
    "new-ways": {
        "ignores stones": cards_with(stone=0, pair=0),
        "ignores clovers": cards_with(clover=0),
        "ignores gaps": cards_with(care=0),
    },
    "tiles": {
        "keeps what fits": always("keep"),
        "takes what fits": open_with(tiles, tempo=-1e4),
        "never takes": always("flip"),
        "ignores stones": open_with(tiles, stone=0),
    },
    "dice": {
        "never rerolls": always("keep"),
        "ignores leprechauns": open_with(dice, again=0),
        "ignores stones": open_with(dice, stone=0),
    },
}


def share(name, habit, deal):
    """Of one deal's two games, with the seats swapped."""
    total = 0
    for own in (0, 1):
        game = Game.new(name, ["", ""], Random(f"habits {deal}").getrandbits(128), board=current(name))
        while (seat := game.to_move) is not None:
            move, *others = game.legal_moves()
            game.play((habit if seat == own else medium)(game.view(seat)) if others else move)
        total += game.view(0).tableau.win_shares()[own]
    return total / 2


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=400)
    args = parser.parse_args()
    for name in args.names:
        for label, habit in HABITS[name].items():
            shares = [share(name, habit, deal) for deal in range(args.games // 2)]
            reach = 1.96 * stdev(shares) / len(shares) ** 0.5
            print(
                f"{name}, {label}: wins {fmean(shares):.0%} ± {reach:.0%} of {args.games} games", flush=True
            )


if __name__ == "__main__":
    main()
