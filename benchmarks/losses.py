"""The winning chance that each level loses with a decision, by the review: the figures of `coach/levels.py`.

python -m benchmarks.losses [GAME ...] [--decisions N]

Each level plays itself. `expert` is left out: it is the judge, and loses nothing by definition.
"""

import argparse
from itertools import count
from random import Random
from statistics import fmean

from keltis_core import Game, choose_move
from keltis_core.boards import current
from keltis_core.bots import LEVELS
from keltis_core.coach.review import Decision, Review, judge
from keltis_core.rules import GAMES


def open_costs(name, level, seed):
    game, verdicts = (
        Game.new(name, ["", ""], Random(f"losses {seed}").getrandbits(128), board=current(name)),
        [],
    )
    while (seat := game.to_move) is not None:
        view = game.view(seat)
        game.play(move := choose_move(view, level, None, seed))
        if len(view.legal_moves()) > 1:
            verdicts.append(judge(Decision(0, view, move)))
    review = Review(verdicts, [], [])
    return review.open_costs(0) + review.open_costs(1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--decisions", type=int, default=1500, help="whole games are played until so many")
    args = parser.parse_args()
    for name in args.names:
        for level in LEVELS[:-1]:
            games, seeds = [], count()
            while (decisions := sum(map(len, games))) < args.decisions:
                games.append(open_costs(name, level, next(seeds)))
            mean = fmean(cost for costs in games for cost in costs)
            # One game's decisions are not independent, so the interval is taken over games.
            reach = 1.96 * sum((sum(costs) - mean * len(costs)) ** 2 for costs in games) ** 0.5 / decisions
            print(
                f"{name}, {level}: {mean:.2%} ± {reach:.2%}, {decisions} decisions, {len(games)} games",
                flush=True,
            )


if __name__ == "__main__":
    main()
