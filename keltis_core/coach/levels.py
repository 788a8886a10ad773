"""How much winning chance each level gives away, so that a player can be told whom they play like."""

from math import exp

from keltis_core.bots import LEVELS

MIN_DECISIONS = 15  # in fewer, any level may happen to make no mistake
STRICTNESS = 20  # it puts `easy` at an accuracy of about 55

# The mean of `Review.open_costs`, in the order of LEVELS. From `python -m benchmarks.losses`.
_MEASURED = {
    "base": (0.0313, 0.0131, 0.0015, 0.0),
    "new-ways": (0.0327, 0.0146, 0.0031, 0.0),
    "tiles": (0.0255, 0.0161, 0.0055, 0.0),
    "dice": (0.0239, 0.0098, 0.0035, 0.0),
    "card-game": (0.0277, 0.0128, 0.0025, 0.0),
}
LOSSES = {game: dict(zip(LEVELS, losses, strict=True)) for game, losses in _MEASURED.items()}


def level_like(game: str, loss: float) -> str:
    """The level whose mean loss a decision is nearest."""
    return min(LEVELS, key=lambda level: abs(LOSSES[game][level] - loss))


def accuracy(loss: float) -> int:
    """From the mean loss a decision: 100 for none, and towards 0 for ever more."""
    return round(100 * exp(-STRICTNESS * loss))
