"""The player's rating in a game, by the Glicko system. It follows from the rated results, in order."""

from math import log, sqrt
from typing import NamedTuple, Self

from app.play.game.opponents import FIRST_OPPONENT
from app.play.game.saves import Save
from keltis_core.bots.ladder import RATINGS, RUNGS

FIRST_DEVIATION = 150.0  # so that a first win is worth about one rung
DRIFT = 10.0  # how far a player's strength may move from one game to the next
_Q = log(10) / 400


class PlayerRating(NamedTuple):
    game: str
    value: float
    deviation: float = FIRST_DEVIATION
    games: int = 0
    beaten: tuple[str, ...] = ()  # the rungs of the opponents

    @classmethod
    def first(cls, game: str) -> Self:
        return cls(game, RATINGS[game][FIRST_OPPONENT])

    @property
    def margin(self) -> int:
        """The true strength lies within so many points, 19 times in 20."""
        return round(1.96 * self.deviation)

    @property
    def even_opponent(self) -> str:
        return min(RUNGS, key=lambda rung: abs(RATINGS[self.game][rung] - self.value))

    def after(self, save: Save, had_help: bool = False) -> Self:
        """Several opponents at one table share the weight of one game. Their ratings count as exact.

        After help, only the losses to them count.
        """
        outcomes = _outcomes(save)
        surprise = information = 0.0
        for rung, outcome in outcomes:
            if had_help and outcome > 0:
                continue
            expected = 1 / (1 + 10 ** ((RATINGS[self.game][rung] - self.value) / 400))
            surprise += (outcome - expected) / len(outcomes)
            information += _Q**2 * expected * (1 - expected) / len(outcomes)
        variance = 1 / (1 / min(self.deviation**2 + DRIFT**2, FIRST_DEVIATION**2) + information)
        beaten = {rung for rung, _outcome in outcomes if save.winners == [save.own_seat]}
        value = self.value + _Q * variance * surprise
        return type(self)(
            self.game, value, sqrt(variance), self.games + 1, tuple(sorted({*self.beaten, *beaten}))
        )


def strongest(save: Save) -> str:
    """The rung of the strongest computer player at the table."""
    return max(filter(None, save.bots), key=RUNGS.index)


def offered_after(save: Save, rating: PlayerRating) -> str:
    """After a win the next opponent up; else the same one, or a weaker one who would give an even game."""
    rung = strongest(save)
    if save.winners == [save.own_seat]:
        return RUNGS[min(RUNGS.index(rung) + 1, len(RUNGS) - 1)]
    return rung if save.is_won else min(rung, rating.even_opponent, key=RUNGS.index)


def _outcomes(save: Save) -> list[tuple[str, float]]:
    """Against each opponent: 1 if the player finished ahead, a half if level, else 0."""
    ranks = [(seat in save.winners, score) for seat, score in enumerate(save.scores)]
    own = ranks[save.bots.index(None)]
    return [
        (rung, 0.0 if save.resigned or own < rank else 0.5 if own == rank else 1.0)
        for rung, rank in zip(save.bots, ranks, strict=True)
        if rung
    ]
