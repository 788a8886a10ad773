"""A list of moves as bits, from their notation alone: no rule and no order of legal moves is involved.

A move is its form, then its choice for each of the form's words. The form is written as its place in a
list that is kept for the previous move's form, most recently used first, so a turn's rhythm costs little.
The tables are spelled out here, not taken from the engine, because their entries may never change.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement

from keltis_core.errors import KeltisError

_COLOURS = tuple("rypgb")
_CARDS = tuple(f"{colour}{number}" for colour in _COLOURS for number in range(11))
_SIZES = ("small", "large")
_DICE = tuple(
    "".join(faces) for count in range(1, 6) for faces in combinations_with_replacement("rypgbs", count)
)
_FIELDS = ("start", *(f"{lane}{row}" for row in range(1, 15) for lane in "abcdefghi"))
_SHORT_WAYS = tuple(f"start {lane}1" for lane in "abcde") + tuple(
    f"{here}{row} {there}{row + 1}"
    for row in range(1, 10)
    for here in "abcde"
    for there in "abcde"
    if abs(ord(here) - ord(there)) <= 1
)
_GREY_CARDS = tuple(f"n{number}" for number in range(11))
_FURTHER_CARDS = (*(f"{colour}e" for colour in _COLOURS), *_GREY_CARDS)
_PAIRS = tuple(
    f"{one}{number} {other}{number}"
    for number in range(1, 10)
    for one, other in combinations_with_replacement("rypgbn", 2)
)

_ANY_OTHER = ("", ((),))  # No move fits it. It stands for those that fit no form, which go byte by byte.

# Each form is a verb and the choices for each word after it. A move takes the first form that fits.
# New forms go at the end, where they leave the others' places as they are.
_FORMS: tuple[tuple[str, tuple[tuple[str, ...], ...]], ...] = (
    ("play", (_CARDS,)),
    ("discard", (_CARDS,)),
    ("draw", (("deck",),)),
    ("draw", (_COLOURS,)),
    ("move", (_SIZES, _SHORT_WAYS)),
    ("skip", ()),
    ("step", (_COLOURS,)),
    ("enter", (_SIZES,)),
    ("unlay", (_COLOURS,)),
    ("reroll", (_DICE,)),
    ("move", (_COLOURS,)),
    ("keep", ()),
    ("flip", ()),
    ("leave", ()),
    ("take", (_CARDS,)),
    ("move", (_SIZES, _FIELDS, _FIELDS)),
    _ANY_OTHER,
    ("play", (_FURTHER_CARDS,)),
    ("discard", (_FURTHER_CARDS,)),
    ("pair", (_PAIRS,)),
    ("draw", (("n",),)),
    ("play", (_GREY_CARDS, _COLOURS)),
)
_SPELLED = _FORMS.index(_ANY_OTHER)
_COUNT_BITS = 13


def pack(moves: Sequence[str]) -> bytes:
    bits = [_bits(len(moves), _COUNT_BITS)]
    recent, previous = _fresh_lists(), _SPELLED
    for move in moves:
        form, words = _describe(move)
        forms = recent[previous]
        if place := forms.index(form):
            forms.insert(0, forms.pop(place))
        bits.append("1" * place + "0" + words)
        previous = form
    text = "".join(bits)
    return (int(text, 2) << -len(text) % 8).to_bytes((len(text) + 7) // 8)


def unpack(data: bytes) -> list[str]:
    reader, moves = _Reader(data), []
    recent, previous = _fresh_lists(), _SPELLED
    try:
        for _ in range(reader.number(_COUNT_BITS)):
            forms = recent[previous]
            previous = forms.pop(reader.ones())
            forms.insert(0, previous)
            moves.append(_read_move(previous, reader))
    except (IndexError, ValueError):
        raise KeltisError("link_unreadable") from None
    return moves


def _fresh_lists() -> dict[int, list[int]]:
    return defaultdict(lambda: list(range(len(_FORMS))))


def _width(choices: Sequence[str]) -> int:
    return (len(choices) - 1).bit_length()


def _bits(number: int, width: int) -> str:
    return format(number, f"0{width}b") if width else ""


@lru_cache(maxsize=2048)
def _describe(move: str) -> tuple[int, str]:
    """A move's form, and the bits for its words."""
    for form, (verb, slots) in enumerate(_FORMS):
        first, *words = move.split(" ", len(slots))
        if first == verb and len(words) == len(slots):
            chosen = list(zip(words, slots, strict=True))
            if all(word in choices for word, choices in chosen):
                return form, "".join(_bits(choices.index(word), _width(choices)) for word, choices in chosen)
    letters = move.encode()
    return _SPELLED, "".join(_bits(byte, 8) for byte in bytes([len(letters)]) + letters)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._bits = _bits(int.from_bytes(data), 8 * len(data))
        self._place = 0

    def number(self, width: int) -> int:
        start, self._place = self._place, self._place + width
        if self._place > len(self._bits):
            raise IndexError
        return int(self._bits[start : self._place] or "0", 2)

    def ones(self) -> int:
        """How many ones come before the next zero."""
        start, self._place = self._place, self._bits.index("0", self._place) + 1
        return self._place - 1 - start


def _read_move(form: int, reader: _Reader) -> str:
    if form == _SPELLED:
        length = reader.number(8)
        return reader.number(8 * length).to_bytes(length).decode()
    verb, slots = _FORMS[form]
    return " ".join([verb, *(choices[reader.number(_width(choices))] for choices in slots)])
