"""One turn of the dice game, played out on copies of the tableau for any judge of where it ends."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from keltis_core.bots.dice import odds
from keltis_core.bots.value import Worth
from keltis_core.notation import INDEX
from keltis_core.rules.dice import DICE_FOR_STONE, DiceTableau, EmptyCup, without

CLOVER_DEPTH = 3  # a longer chain of clovers is taken to end there
PATIENCE = 50  # after so many turns of its own, a bot moves whenever it can
_LANE = 56
_NO_DICE = EmptyCup(0)


def after(tableau: DiceTableau, verb: str, target: str = "", dice: str | None = None) -> DiceTableau:
    """The tableau after a move, made as if these dice lay there."""
    tableau = tableau.copy()
    if dice is not None:
        tableau.dice = dice
    tableau.carry_out(verb, target, _NO_DICE)
    return tableau


def willing_moves(tableau: DiceTableau) -> list[str]:
    """The legal moves, but for a `skip` in a game that has gone on too long: so every game ends."""
    moves = tableau.legal_moves(())
    is_stalling = tableau.turns[tableau.to_move] > PATIENCE and len(moves) > 1
    return [move for move in moves if move != "skip"] if is_stalling else moves


def _pack(worth: Worth, mover: int) -> int:
    """Every seat's worth in one number that adds up seat by seat, and compares as the mover's does."""
    packed = worth[mover]
    for own in worth:
        packed = (packed << _LANE) + own
    return packed


def _unpack(packed: int, seats: int, scale: int) -> Worth:
    return tuple([(packed >> _LANE * (seats - 1 - seat)) % (1 << _LANE) // scale for seat in range(seats)])


class Turn:
    def __init__(self, tableau: DiceTableau, judge: Callable[[DiceTableau], Worth]) -> None:
        self._tableau, self._judge, self._mover = tableau, judge, tableau.to_move
        self._judged: dict[object, Worth] = {}

    def before_rolling(self) -> Worth:
        return _unpack(odds.before_rolling(self._outcomes()), self._tableau.seats, odds.WAYS**2)

    def worths(self, moves: Sequence[str]) -> list[Worth]:
        """What each move is worth if the rest of the turn is played well."""
        tableau = self._tableau
        if tableau.phase != "roll":
            return [self._finish(after(tableau, *move.split()), CLOVER_DEPTH) for move in moves]
        held = [odds.PLACE[without(tableau.dice, move.partition(" ")[2])] for move in moves]
        worths = odds.holding(self._outcomes())
        return [_unpack(worths[hand], tableau.seats, odds.WAYS) for hand in held]

    def _outcomes(self) -> list[int]:
        """The packed worth of each of `odds.OUTCOMES`; -1 for a move that is not allowed."""
        kept = [after(self._tableau, "keep", dice=dice) for dice in ("", "s" * DICE_FOR_STONE)]
        worths = []
        for stone, colour, count in odds.OUTCOMES:
            if count and kept[stone].obstacle(INDEX[colour], count):
                worths.append(-1)
            else:
                moved = after(kept[stone], "move" if count else "skip", colour, colour * count)
                worths.append(_pack(self._finish(moved, CLOVER_DEPTH), self._mover))
        return worths

    def _finish(self, tableau: DiceTableau, clovers: int) -> Worth:
        """The worth of a position, after the best steps that its clovers allow."""
        on_clover = tableau.phase == "step" and not tableau.ending
        key = tableau.steps[self._mover], tableau.stones, tableau.to_move, clovers if on_clover else -1
        if key not in self._judged:
            if on_clover:
                moves = tableau.legal_moves(()) if clovers else ["skip"]
                worths = [self._finish(after(tableau, *move.split()), clovers - 1) for move in moves]
                self._judged[key] = max(worths, key=itemgetter(self._mover))
            else:
                self._judged[key] = self._judge(tableau)
        return self._judged[key]
