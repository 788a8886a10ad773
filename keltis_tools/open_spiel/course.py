"""A game as a row of moves and draws, and what each seat knows of it."""

from collections import Counter
from collections.abc import Collection
from copy import copy
from random import Random
from typing import Any, NamedTuple, Self

from keltis_core.position import Position
from keltis_tools.open_spiel.luck import Draw, GameLuck


class LogEntry(NamedTuple):
    what: str  # a move or a piece
    seat: int | None  # who moved, or the only one who saw the piece
    is_draw: bool
    shown: tuple[str, ...] = ()  # the cards that this move brought to light


class Replay:
    def __init__(self, luck: GameLuck) -> None:
        self.luck = luck
        self.steps: list[LogEntry] = []
        self.position: Position[Any] | None = None  # None during the opening's draws
        self.owed: list[Draw] = luck.opening()
        self._gone: Counter[str] = Counter()
        self._settled = 0  # the steps that the position includes
        self._settle()

    def __deepcopy__(self, memo: object) -> Self:
        """OpenSpiel clones a state by deep copy; this makes that the engine's cheap copy."""
        twin = copy(self)
        twin.steps, twin.owed, twin._gone = self.steps.copy(), self.owed.copy(), self._gone.copy()
        twin.position = self.position and self.position.copy()
        return twin

    def supply(self) -> dict[str, int]:
        """What the next draw may bring, and how many of each."""
        left = {piece: count - self._gone[piece] for piece, count in self.owed[0].box.items()}
        return {piece: count for piece, count in left.items() if count}

    def draw(self, piece: str) -> None:
        draw = self.owed.pop(0)
        self._gone[piece] += not draw.is_put_back
        self.steps.append(LogEntry(piece, draw.seat, True))
        self._settle()

    def move(self, move: str) -> None:
        assert self.position
        tableau, words = self.position.tableau, move.split()
        given_up = Counter(word for word in words if word in self.luck.pack)
        shown = given_up - Counter(tableau.known[tableau.to_move]) if given_up else given_up
        self.steps.append(LogEntry(move, tableau.to_move, False, tuple(shown.elements())))
        self.owed = self.luck.draws(self.position, move)
        self._settle()

    def recalled(self, public: bool, seats: Collection[int]) -> str:
        """Every step so far: the public ones if asked for, and the private draws of these seats."""

        def told(step: LogEntry) -> str:
            if step.is_draw and step.seat is not None:
                return f"{step.seat} gets {step.what}" if step.seat in seats else "?" * public
            return step.what * public

        return ", ".join(filter(None, map(told, self.steps)))

    def seen(self, public: bool, seats: Collection[int]) -> str:
        """How things stand: the open table if asked for, and the hands of these seats."""
        if not self.position:
            return self.recalled(public, seats)
        table = [value for name, value in vars(self.position.tableau).items() if name != "board"]
        under_way = [step.what for step in self.steps[self._settled :]]
        hands = [sorted(self.position.secrets.hand(seat)) for seat in seats]
        return repr([table, under_way, hands] if public else hands)

    def imagined(self, seat: int, chance: Random) -> list[LogEntry]:
        """Steps that look the same from a seat. They keep nothing of what its rivals really drew."""
        steps = self.steps.copy()
        held: dict[int | None, list[int]] = {rival: [] for rival in range(self.luck.seats) if rival != seat}
        unseen = Counter(self.luck.pack)
        for place, step in enumerate(self.steps):
            if step.is_draw and step.seat in held:
                held[step.seat].append(place)
            elif step.is_draw:
                unseen[step.what] -= 1
            elif step.seat in held:
                for card in step.shown:
                    drawn = held[step.seat].pop(chance.randrange(len(held[step.seat])))
                    steps[drawn] = steps[drawn]._replace(what=card)
                    unseen[card] -= 1
        hidden = [place for places in held.values() for place in places]
        for place, card in zip(hidden, chance.sample(list(unseen.elements()), len(hidden)), strict=True):
            steps[place] = steps[place]._replace(what=card)
        return steps

    def _settle(self) -> None:
        """Once no draw is owed, deal, or make the move that waited for them."""
        if self.owed:
            return
        waiting = [step.what for step in self.steps[self._settled :]]
        if self.position:
            self.luck.rig(self.position, waiting[1:])
            self.position.apply(waiting[0])
        else:
            self.position = self.luck.position(self.luck.setup(waiting))
        self._settled = len(self.steps)
