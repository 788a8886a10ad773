"""Play bots against each other.

One bot plays against copies of another. Each deal is played once with the first bot in each seat.
Bots do their fixed amount of work, so the same arguments give the same games.
A bot is a level, `random`, or FILE.py:FUNCTION: your own function from a view to a move.
"""

import argparse
import os
import random
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import Any, NamedTuple

from tqdm import tqdm

from keltis_core import Game, checks, choose_move
from keltis_core.boards import built_in, built_in_names, current
from keltis_core.bots import LEVELS
from keltis_core.bots.ladder import level_for
from keltis_core.rules import GAMES
from keltis_core.view import View
from keltis_tools import own_bots
from keltis_tools.inputs import read_board
from keltis_tools.jobs import in_parallel

PLAYERS = ("random", *LEVELS)
Z_95 = 1.96
LOSSES_SHOWN = 3

Board = str | dict[str, Any] | None


@dataclass(frozen=True)
class Match:
    game: str
    bot: str
    rival: str
    seats: int = 2
    games: int = 1000  # rounded up to whole deals
    seed: int = 0
    boards: Sequence[Board] = (None,)  # the deals take turns on them
    budget: float | None = None

    @property
    def deals(self) -> int:
        return -(-self.games // self.seats)


class Performance(NamedTuple):
    """How one bot did in one game; for the rivals, their mean score and all their decisions."""

    score: float
    decisions: int
    seconds: float
    slowest: float


class LostGame(NamedTuple):
    margin: int  # points behind the winner
    seat: int
    address: str


class GameResult(NamedTuple):
    share: float  # of the win; a game that hits the move limit is a loss
    hit_limit: bool
    bot: Performance
    rival: Performance
    loss: LostGame | None = None  # only of a bot from a file


def decide(player: str, view: View[Any], budget: float | None, seed: int) -> str:
    if player == "random":
        return Random(f"{seed} {view.tableau.moves_played}").choice(view.legal_moves())
    return choose_move(view, level_for(view, player, seed), budget, seed)


def play_game(match: Match, deal: int, own_seat: int) -> GameResult:
    seed = Random(f"arena {match.seed} {deal}").getrandbits(128)
    players = [match.bot if seat == own_seat else match.rival for seat in range(match.seats)]
    names = [Path(player).name[-checks.MAX_NAME :] for player in players]
    game = Game.new(match.game, names, seed, board=match.boards[deal % len(match.boards)])
    if any(map(own_bots.is_own, players)):
        random.seed(f"{match.seed} {deal} {own_seat}")  # A bot that uses `random` repeats its games too.
    own_times: list[float] = []
    rivals_times: list[float] = []
    while (seat := game.to_move) is not None:
        move, *others = game.legal_moves()
        if others:
            started = process_time()
            if own_bots.is_own(players[seat]):
                move = own_bots.ask(players[seat], game, seat)
            else:
                move = decide(players[seat], game.view(seat), match.budget, deal)
            (own_times if seat == own_seat else rivals_times).append(process_time() - started)
        game.play(move)
    tableau = game.view(0).tableau
    scores, hit_limit = game.scores(), tableau.ending == "limit"
    share = 0.0 if hit_limit else tableau.win_shares()[own_seat]
    own_score, loss = scores.pop(own_seat), None
    if own_seat not in game.winners() and own_bots.is_own(match.bot):
        loss = LostGame(max(scores) - own_score, own_seat, own_bots.address(game))
    return GameResult(share, hit_limit, _side([own_score], own_times), _side(scores, rivals_times), loss)


def _side(scores: list[int], times: list[float]) -> Performance:
    return Performance(fmean(scores), len(times), sum(times), max(times, default=0.0))


def play_deal(match: Match, deal: int) -> list[GameResult]:
    return [play_game(match, deal, seat) for seat in range(match.seats)]


@dataclass(frozen=True)
class MatchResult:
    match: Match
    deals: list[list[GameResult]]

    @property
    def games(self) -> list[GameResult]:
        return [game for deal in self.deals for game in deal]

    @property
    def share(self) -> float:
        return fmean(game.share for game in self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, from the spread between deals: one deal's games are not independent."""
        share, count = self.share, float(len(self.games))
        by_deal = [fmean(game.share for game in deal) for deal in self.deals]
        if len(set(by_deal)) > 1:
            count = share * (1 - share) * len(by_deal) / stdev(by_deal) ** 2
        pull = Z_95**2 / count
        reach = (pull * share * (1 - share) + pull**2 / 4) ** 0.5
        return max(0.0, (share + pull / 2 - reach) / (1 + pull)), (share + pull / 2 + reach) / (1 + pull)

    def __str__(self) -> str:
        match, games, (low, high) = self.match, self.games, self.interval
        boards = " and ".join(_board_name(match.game, board) for board in match.boards)
        setting = f"{match.game} on {boards}, {match.seats} players, {len(games)} games"
        lines = [
            f"{setting}: {match.bot} against {match.rival}",
            f"win share {self.share:.1%} (95% interval {low:.1%} to {high:.1%}; par {1 / match.seats:.1%})",
            _describe(match.bot, [game.bot for game in games]),
            _describe(match.rival, [game.rival for game in games]),
        ]
        if stalled := sum(game.hit_limit for game in games):
            lines.append(f"{stalled} games hit the move limit and count as lost")
        losses = sorted((game.loss for game in games if game.loss), reverse=True)
        if losses:
            lines.append(f"worst losses of {match.bot} (to open them, run `keltis serve`):")
        lines += [f"  by {margin}, in seat {seat}: {link}" for margin, seat, link in losses[:LOSSES_SHOWN]]
        return "\n".join(lines)


def _board_name(game: str, board: Board) -> str:
    if isinstance(board, dict):
        built_ins = [name for name in built_in_names(game) if built_in(name) == board]
        return built_ins[0] if built_ins else str(board.get("name") or "an unnamed board")
    return board or current(game)


def _describe(name: str, sides: list[Performance]) -> str:
    mean = sum(side.seconds for side in sides) / max(1, sum(side.decisions for side in sides))
    score, slowest = fmean(side.score for side in sides), max(side.slowest for side in sides)
    return f"{name:>7}: mean score {score:.1f}, {mean * 1000:.2f} ms a move, slowest {slowest * 1000:.0f} ms"


def play(match: Match, jobs: int = 1) -> MatchResult:
    for board in match.boards:  # A bad board or bot is refused here, not in every worker.
        Game.new(match.game, [""] * match.seats, 0, board=board)
    for player in filter(own_bots.is_own, (match.bot, match.rival)):
        own_bots.load(player)
    with closing(in_parallel(partial(play_deal, match), range(match.deals), min(jobs, match.deals))) as deals:
        return MatchResult(
            match, list(tqdm(deals, total=match.deals, unit="deal", leave=False, disable=None))
        )


def positive(kind: Callable[[str], float]) -> Callable[[str], float]:
    """An argument type for a number above 0."""

    def number(text: str) -> float:
        if not kind(text) > 0:
            raise argparse.ArgumentTypeError(f"must be above 0, not {text}")
        return kind(text)

    return number


def bot(text: str) -> str:
    if text not in PLAYERS and not own_bots.is_own(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not one of {', '.join(PLAYERS)} or FILE.py:FUNCTION")
    return text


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
    add("rival", nargs="?", type=bot, default="easy", help="takes all other seats; default: easy")
    add("--players", type=int, choices=(2, 3, 4), default=2)
    add("--games", type=positive(int), default=200, help="default: 200")
    add(
        "--board",
        action="append",
        help="a built-in board or a JSON file, also several; default: the box's",
    )
    add("--seed", type=int, default=0, help="another seed gives other deals")
    add("--budget", type=positive(float), help="cap each move at so many seconds")
    add("--jobs", type=positive(int), default=os.cpu_count() or 1, help="processes; default: all cores")


def run(args: argparse.Namespace) -> int:
    chosen: list[Any] = [read_board(source) for source in args.board or ()]
    named = [board.get("game") for board in chosen]
    game: Any = args.game or next(iter(named), "base")
    match = Match(
        game, args.bot, args.rival, args.players, args.games, args.seed, chosen or [None], args.budget
    )
    print(play(match, args.jobs))
    return 0
