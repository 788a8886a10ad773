"""How many mistakes get no plain reason, in two-player games of `medium` against `hard`.

python -m benchmarks.reasons [GAME ...] [--mistakes N] [--seed N] [--show N]

Whether a reason is to the point takes a reader: `--show` prints some, each with its address in the page.
"""

import argparse
import sys
from itertools import count
from pathlib import Path

from keltis_core import Game, choose_move, to_link
from keltis_core.boards import current
from keltis_core.coach.advice import advise
from keltis_core.coach.review import MISTAKE, judge, turns
from keltis_core.rules import GAMES


def played(name, seed):
    """The levels take turns to begin."""
    game = Game.new(name, ["medium", "hard"][:: 1 if seed % 2 else -1], seed, board=current(name))
    while (seat := game.to_move) is not None:
        game.play(choose_move(game.view(seat), game.players[seat], None))
    return game


def mistakes(name, seed):
    """Those of one game, each with its advice."""
    game = played(name, seed)
    decisions = (decision for turn in turns(game) for decision in turn.decisions)
    costly = (decision for decision in decisions if judge(decision).cost >= MISTAKE)
    return [(game, each, advise(each.view, each.move, settled=False)) for each in costly]


def show(game, decision, advice):
    sys.path.append(str(Path(__file__).parents[1] / "web"))
    from app.screens.analysis.opinion import why
    from app.table.phrases import move_text

    said = why(decision.view, advice, game.players)
    print(f"  {move_text(decision.view, decision.move)}, -{advice.cost:.0%}. {said}")
    print(f"    #/analysis/{to_link(game)}/{decision.number}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--mistakes", type=int, default=200, help="whole games are played until so many")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--show", type=int, default=0)
    args = parser.parse_args()
    for name in args.names:
        found, seeds = [], count(args.seed)
        while len(found) < args.mistakes:
            found += mistakes(name, next(seeds))
        unexplained = sum(not advice.reason.is_plain for _, _, advice in found)
        games = next(seeds) - args.seed
        print(
            f"{name}: {unexplained} of {len(found)} mistakes in {games} games have no plain reason",
            flush=True,
        )
        for each in found[:: max(1, len(found) // max(1, args.show))][: args.show]:
            show(*each)


if __name__ == "__main__":
    main()
