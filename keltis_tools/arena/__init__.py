"""Play bots against each other.

One bot plays against copies of another. Each deal is played once with the first bot in each seat.
Bots do their fixed amount of work, so the same arguments give the same games.
A bot is a level, an opponent's name, `random`, or FILE.py:FUNCTION: your own function from a view to a move.
"""

import argparse
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from keltis_core.bots import LEVELS
from keltis_core.bots.ladder import NAMES
from keltis_core.rules import GAMES
from keltis_tools import own_bots
from keltis_tools.arena import reports
from keltis_tools.arena.matches import Match, play
from keltis_tools.arena.placing import place
from keltis_tools.errors import CommandError
from keltis_tools.inputs import read_board

__all__ = ["Match", "add_arguments", "play", "positive", "run"]

PLAYERS = ("random", *LEVELS, *NAMES.values())


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    """An argument type for a number above 0."""

    def number(text: str) -> float:
        if not kind(text) > 0:
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        return kind(text)

    return number


def bot(text: str) -> str:
    """An argument type for a bot. Capitals in a name do not matter."""
    if own_bots.is_own(text):
        return text
    for player in PLAYERS:
        if player.lower() == text.lower():
            return player
    raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(PLAYERS)} or FILE.py:FUNCTION")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", choices=GAMES, help="default: the board's game, or base")
    add(
        "bot",
        nargs="?",
        type=bot,
        default="medium",
        help=f"{', '.join(PLAYERS)} or FILE.py:FUNCTION; default: medium",
    )
    add("rival", nargs="?", type=bot, help="takes all other seats; default: easy")
    add("--players", type=int, choices=(2, 3, 4), default=2)
    add("--games", type=positive(int), default=200, help="default: 200")
    add("--board", action="append", help="a built-in board or a JSON file, also several; default: the box's")
    add("--seed", type=int, default=0, help="another seed gives other deals")
    add("--budget", type=positive(float), help="cap each move at so many seconds")
    add("--jobs", type=positive(int), default=os.cpu_count() or 1, help="processes; default: all cores")
    add(
        "--ladder", action="store_true", help="rate the bot against the site's opponents, in place of a rival"
    )
    add("--keep", type=Path, metavar="DIR", help="write every game's record into this folder")
    add("--json", action="store_true", help="print the result as one JSON object")


def run(args: argparse.Namespace) -> int:
    chosen: list[Any] = [read_board(source) for source in args.board or ()]
    game: Any = args.game or next((board.get("game") for board in chosen), "base")
    match = Match(
        game,
        args.bot,
        args.rival or "easy",
        seats=args.players,
        games=args.games,
        seed=args.seed,
        boards=chosen or [None],
        budget=args.budget,
        keep=args.keep,
        is_quiet=args.json,
    )
    if args.ladder:
        _check_for_ladder(match, args.rival)
        placing = place(match, args.jobs)
        print(json.dumps(reports.placing_json(placing)) if args.json else reports.placing_text(placing))
    else:
        result = play(match, args.jobs)
        print(json.dumps(reports.match_json(result)) if args.json else reports.match_text(result))
    return 0


def _check_for_ladder(match: Match, rival: str | None) -> None:
    if rival:
        raise CommandError(f"--ladder chooses the rivals itself. Leave out {rival}.")
    if match.seats != 2 or list(match.boards) != [None]:
        raise CommandError(
            "The ladder's ratings are for two players on the box's board. Leave out --players and --board."
        )
