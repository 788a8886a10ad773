"""Exact expectations over five dice and one reroll.

An outcome is all that a move needs of a roll: whether it wins a stone, a colour, and how many dice show it.
Worths are whole numbers, scaled up until every average is whole too, so that equal choices come out equal.
"""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement
from operator import itemgetter

from keltis_core.boards.dice import DICE
from keltis_core.notation import COLOURS, FACES, sort_faces
from keltis_core.rules.dice import DICE_FOR_STONE

Getter = Callable[[Sequence[int]], tuple[int, ...]]

WAYS = len(FACES) ** DICE

# (stone, colour, count); a count of 0 stands for `skip`.
OUTCOMES = [
    (stone, colour, count)
    for stone in (False, True)
    for colour, most in [("", 0)] + [(colour, DICE - stone * DICE_FOR_STONE) for colour in COLOURS]
    for count in range(bool(colour), most + 1)
]

# Every set of dice that can be held, the fullest first.
HANDS = ["".join(hand) for size in range(DICE, -1, -1) for hand in combinations_with_replacement(FACES, size)]
PLACE = {hand: place for place, hand in enumerate(HANDS)}
ROLLS = [hand for hand in HANDS if len(hand) == DICE]


def _getter(places: list[int]) -> Getter:
    return itemgetter(*places, *places[: len(places) == 1])


def _choices(roll: str) -> list[int]:
    stone = roll.count("s") >= DICE_FOR_STONE
    offered = [("", 0)] + [(colour, roll.count(colour)) for colour in COLOURS if colour in roll]
    return [OUTCOMES.index((stone, *move)) for move in offered]


def _with_fewer(hand: str) -> list[int]:
    return [PLACE[hand], *(PLACE[hand.replace(face, "", 1)] for face in FACES if face in hand)]


_CHOICES = [_getter(_choices(roll)) for roll in ROLLS]
_ONE_MORE = [_getter([PLACE[sort_faces(hand + face)] for face in FACES]) for hand in HANDS[len(ROLLS) :]]
_ONE_LESS = [(PLACE[hand], _getter(_with_fewer(hand))) for hand in reversed(HANDS)]


def _with_hands(rolls: Sequence[int]) -> list[int]:
    worths = [worth * WAYS for worth in rolls]
    for one_more in _ONE_MORE:
        worths.append(sum(one_more(worths)) // len(FACES))
    return worths


def holding(outcomes: Sequence[int]) -> list[int]:
    """From the worth of each of OUTCOMES: that of holding each of HANDS and rolling the rest, times WAYS."""
    return _with_hands([max(choices(outcomes)) for choices in _CHOICES])


def before_rolling(outcomes: Sequence[int]) -> int:
    """From the worth of each of OUTCOMES: that of a whole turn, times WAYS twice."""
    best = holding(outcomes)
    for place, one_less in _ONE_LESS:
        best[place] = max(one_less(best))
    return _with_hands(best[: len(ROLLS)])[-1]
