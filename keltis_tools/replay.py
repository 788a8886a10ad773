"""Replay a game from a record file or a link, and print the scores."""

import argparse
import os
import sys
import unicodedata

from keltis_core import Game, from_link
from keltis_core.link import read_link_or_json
from keltis_core.link.envelope import holds_link
from keltis_tools.inputs import RECORD_PUNCTUATION, read_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE_OR_LINK",
        help="a link, a file with a record or a link, or - for standard input",
    )


def run(args: argparse.Namespace) -> int:
    game = load(args.source)
    encoding = sys.stdout.encoding or "utf-8"
    print(report(game).encode(encoding, "backslashreplace").decode(encoding))
    return 0


def load(source: str) -> Game:
    # A link may be too long for a file's name; unlike Path.exists, this never raises then.
    is_file = os.path.exists(source)  # noqa: PTH110
    if not is_file and ("#" in source or holds_link(source)):
        return from_link(source)
    return Game.from_record(read_link_or_json(read_file(source), RECORD_PUNCTUATION))


def report(game: Game) -> str:
    names = ["".join(letter if letter.isprintable() else "?" for letter in name) for name in game.players]
    names = [unicodedata.normalize("NFC", name) for name in names]  # An accent takes no column of its own.
    moves = len(game.history)
    if game.forfeited:
        causes = {"resigned": game.resigned, "ran out of time": game.timed_out, "cheated": game.cheated}
        losers = {
            cause: " and ".join(names[seat] for seat in seats) for cause, seats in causes.items() if seats
        }
        state = ", ".join(f"{who} {cause}" for cause, who in losers.items())
    else:
        state = "finished" if game.to_move is None else f"{names[game.to_move]} to move"
    lines = [f"{game.name}, {moves} {'move' if moves == 1 else 'moves'}, {state}"]
    winners = game.winners() if game.is_over else []
    for seat, score in enumerate(game.scores()):
        lines.append(f"{names[seat]:<{max(map(len, names))}} {score:>4}{'  wins' if seat in winners else ''}")
    return "\n".join(lines)
