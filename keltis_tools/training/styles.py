"""Tune the numbers of a game's rules of thumb by self-play."""

from collections.abc import Callable
from random import Random
from typing import Any

from tqdm import trange

from keltis_core import Game
from keltis_core.view import View

DEALS = 2000
NUDGE = 0.2  # each number is tried this share of its size up and down
SMALLEST = 0.15  # the size that smaller numbers are taken to have
FIRST_RATE = 0.004  # nudges moved for each point of margin

Style = Any  # a named tuple of numbers
Policy = Callable[[View[Any], Style], str]


def margin(game: str, policy: Policy, one: Style, other: Style, seats: int, seed: int) -> float:
    """By how many points a seat one style beats the other, on one deal played from both sides."""
    total = 0
    for first in (0, 1):
        table = Game.new(game, [""] * seats, seed, board=game)
        while (seat := table.to_move) is not None:
            move, *others = table.legal_moves()
            table.play(policy(table.view(seat), one if seat % 2 == first else other) if others else move)
        total += sum(table.scores()[first::2]) - sum(table.scores()[1 - first :: 2])
    return total / seats


def _shifted(style: Style, nudges: dict[str, float], amount: float) -> Style:
    return style._replace(**{key: getattr(style, key) + amount * nudge for key, nudge in nudges.items()})


def tune(game: str, policy: Policy, style: Style, share: float) -> Style:
    """Simultaneous perturbation: nudge all numbers at once, and move towards the side that won."""
    deals = max(1, round(DEALS * share))
    chance = Random(f"tuning {game} {deals}")
    for deal in trange(deals, desc=game, disable=None):
        sizes = {key: max(SMALLEST, abs(number)) for key, number in style._asdict().items()}
        nudges = {key: chance.choice((-NUDGE, NUDGE)) * size for key, size in sizes.items()}
        one, other = _shifted(style, nudges, 1), _shifted(style, nudges, -1)
        won_by = margin(game, policy, one, other, chance.choice((2, 2, 4)), chance.getrandbits(64))
        style = _shifted(style, nudges, won_by * FIRST_RATE * (1 - deal / deals))
    return style._make(round(number, 2) for number in style)
