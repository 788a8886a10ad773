"""Today's `expert` against that of an earlier commit, both at full work, in two-player games on paired deals.

python -m benchmarks.released [GAME ...] [--games N] [--commit COMMIT] [--seed N] [--jobs N]
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
from functools import partial
from importlib import import_module
from random import Random
from statistics import fmean, stdev

import keltis_core
from keltis_core.boards import built_in, current
from keltis_core.rules import GAMES
from keltis_tools.arena import Z_95, GameResult, Match, MatchResult, Performance
from keltis_tools.cache import cached
from keltis_tools.jobs import in_parallel

BOTS_2 = "ff5266b"


def engine_at(commit):
    """The commit's `keltis_core`, under another name."""

    def fill(folder):
        archive = subprocess.run(["git", "archive", f"{commit}:keltis_core"], capture_output=True, check=True)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder / "released_core", filter="data")
        for path in folder.rglob("*.py"):
            path.write_bytes(path.read_bytes().replace(b"keltis_core", b"released_core"))

    if "released_core" not in sys.modules:
        sys.path.append(str(cached("engine", commit, fill)))
    return import_module("released_core")


def play_game(match, deal, own_seat):
    """Each engine keeps its own copy of the game."""
    seed = Random(f"released {match.seed} {deal}").getrandbits(128)
    engines = [keltis_core if seat == own_seat else engine_at(match.rival) for seat in range(2)]
    games = [
        engine.Game.new(match.game, ["", ""], seed, board=built_in(current(match.game))) for engine in engines
    ]
    while (seat := games[0].to_move) is not None:
        move = engines[seat].choose_move(games[seat].view(seat), "expert", None, deal)
        for game in games:
            game.play(move)
    scores, share = games[0].scores(), games[own_seat].view(0).tableau.win_shares()[own_seat]
    assert scores == games[1].scores()
    return GameResult(
        share, False, *(Performance(scores[seat], 0, 0, 0) for seat in (own_seat, 1 - own_seat))
    )


def play_deal(match, deal):
    return [play_game(match, deal, seat) for seat in range(2)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--commit", default=BOTS_2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    for name in args.names:
        match = Match(name, "expert", args.commit, 2, args.games, args.seed)
        result = MatchResult(
            match, list(in_parallel(partial(play_deal, match), range(match.deals), args.jobs))
        )
        margins = [fmean(game.bot.score - game.rival.score for game in deal) for deal in result.deals]
        low, high = result.interval
        print(
            f"{name}, {len(result.games)} games: {result.share:.1%} ({low:.1%} to {high:.1%}), "
            f"ahead by {fmean(margins):.1f} ± {Z_95 * stdev(margins) / len(margins) ** 0.5:.1f} points",
            flush=True,
        )


if __name__ == "__main__":
    main()
