"""One bot against copies of another, on paired deals."""

import json
import random
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing, nullcontext, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from time import perf_counter
from typing import Any, NamedTuple

from tqdm import tqdm

from keltis_core import Game, checks, choose_move
from keltis_core.bots.ladder import NAMES, level_for
from keltis_core.view import View
from keltis_tools import own_bots
from keltis_tools.jobs import in_parallel

RUNG_NAMED = {name: rung for rung, name in NAMES.items()}
Z_95 = 1.96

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
    first_deal: int = 0  # of those that the seed gives
    keep: Path | None = None  # a folder for every game's record
    is_quiet: bool = False  # what a bot prints goes to standard error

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
    return choose_move(view, level_for(view, RUNG_NAMED.get(player, player), seed), budget, seed)


def _timed_move(player: str, game: Game, seat: int, match: Match, deal: int) -> tuple[str, float]:
    """The move, and the seconds by the clock that the player took over it."""
    if own_bots.is_own(player):
        return own_bots.ask(player, game, seat)
    view, started = game.view(seat), perf_counter()
    return decide(player, view, match.budget, deal), perf_counter() - started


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
            move, seconds = _timed_move(players[seat], game, seat, match, deal)
            (own_times if seat == own_seat else rivals_times).append(seconds)
        game.play(move)
    if match.keep:
        path = match.keep / f"{match.game}-seed{match.seed}-deal{deal:04}-seat{own_seat}.json"
        path.write_text(json.dumps(game.record()) + "\n", encoding="utf-8")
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
    with _bots_output(match):
        return [play_game(match, deal, seat) for seat in range(match.seats)]


def _bots_output(match: Match) -> AbstractContextManager[object]:
    return redirect_stdout(sys.stderr) if match.is_quiet else nullcontext()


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


def play(match: Match, jobs: int = 1) -> MatchResult:
    for board in match.boards:  # A bad board or bot is refused here, not in every worker.
        Game.new(match.game, [""] * match.seats, 0, board=board)
    for player in filter(own_bots.is_own, (match.bot, match.rival)):
        with _bots_output(match):
            own_bots.load(player)
    if match.keep:
        match.keep.mkdir(parents=True, exist_ok=True)
    numbers = range(match.first_deal, match.first_deal + match.deals)
    with closing(in_parallel(partial(play_deal, match), numbers, min(jobs, match.deals))) as deals:
        return MatchResult(
            match, list(tqdm(deals, total=match.deals, unit="deal", leave=False, disable=None))
        )
