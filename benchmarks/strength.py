"""The arena matches behind docs/bots.md, one line each.

python -m benchmarks.strength SUITE [GAME ...] [--games N] [--jobs N] [--players N ...]
"""

import argparse
import os
from random import Random
from statistics import fmean

from keltis_core.boards import current
from keltis_core.bots import LEVELS, family
from keltis_core.bots.cards.turns import Planner
from keltis_core.bots.effort import Effort
from keltis_core.rules import GAMES
from keltis_tools.arena import Match, play
from tests.playing import altered_board

SEED = 2026  # training never uses these deals


def _match(game, bot, rival, seats, games):
    return Match(game, bot, rival, seats, games, SEED, [current(game)])


def baseline(game, games):
    return [_match(game, "medium", rival, 2, games) for rival in ("random", "medium")]


def targets(game, games):
    return [_match(game, "expert", "medium", seats, games) for seats in (2, 4)]


def step_to(level):
    """A level against the one below."""
    below = LEVELS[LEVELS.index(level) - 1]
    return lambda game, games: [_match(game, level, below, seats, games) for seats in (2, 3, 4)]


def first_thought(view):
    """A card game's `expert` without its look-ahead, which is nine tenths of its work."""
    return Planner(view, family(view.game).profile, Effort()).plans()[0].first_move


def quick_expert(game, games):
    return [_match(game, f"{__file__}:first_thought", "hard", seats, games) for seats in (2, 3, 4)]


def boards(game, games):
    """Each deal on a board of its own, from the tests' generator, which is not training's."""
    chance = Random(SEED)
    laid_out = [altered_board(game, chance) for _ in range(games // 2)]
    return [Match(game, "hard", "medium", 2, games, SEED, laid_out)]


SUITES = {suite.__name__: suite for suite in (baseline, targets, quick_expert, boards)}
SUITES |= {level: step_to(level) for level in LEVELS[1:]}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4], help="only these matches")
    args = parser.parse_args()
    matches = [match for name in args.names for match in SUITES[args.suite](name, args.games)]
    for match in [match for match in matches if match.seats in args.players]:
        result = play(match, args.jobs)
        (low, high), games = result.interval, result.games
        own, rivals = fmean(game.bot.score for game in games), fmean(game.rival.score for game in games)
        pace = sum(game.bot.seconds for game in games) / sum(game.bot.decisions for game in games)
        print(
            f"{match.game}, {match.seats} players, {match.bot} against {match.rival}, {len(games)} games: "
            f"{result.share:.1%} ({low:.1%} to {high:.1%}), scores {own:.1f} to {rivals:.1f}, "
            f"{pace * 1000:.1f} ms a move, {sum(game.hit_limit for game in games)} unfinished",
            flush=True,
        )


if __name__ == "__main__":
    main()
