"""A game: a record, and the position that replaying it gives."""

import os
from collections.abc import Collection, Sequence
from copy import deepcopy
from typing import Any, NamedTuple, Self

from keltis_core import boards, checks
from keltis_core.chance import SEED_BITS
from keltis_core.errors import KeltisError
from keltis_core.notation import normalise
from keltis_core.position import Position
from keltis_core.record import FORMAT, first_position, parse_record, seats_under
from keltis_core.rules import GAMES
from keltis_core.rules.events import Event
from keltis_core.rules.tableau import Secrets, Tableau
from keltis_core.view import View

FORFEITS = ("resigned", "timed_out", "cheated")  # keys of a record's `table`, whose seats have lost the game


class Played(NamedTuple):
    """One move of a game's history, as everybody saw it."""

    seat: int
    move: str
    events: tuple[Event, ...]
    forced: bool  # everybody could see that it was the only legal move


def random_seed() -> int:
    return int.from_bytes(os.urandom(SEED_BITS // 8))


def leaders(scores: Sequence[int], without: Collection[int] = ()) -> list[int]:
    """The seats with the highest score, among those that are left."""
    seats = [seat for seat in range(len(scores)) if seat not in without] or list(range(len(scores)))
    best = max(scores[seat] for seat in seats)
    return [seat for seat in seats if scores[seat] == best]


class Game:
    """Make one with `Game.new` or `Game.from_record`."""

    _legal: tuple[object, int, list[str]] = None, 0, []  # the position, its move, the legal ones

    def __init__(self, record: object) -> None:
        self._header = parse_record(record)
        moves = self._header.pop("moves")
        self._position = first_position(self._header)
        self._history: list[Played] = []
        self._before: list[Tableau[Any]] = []  # by move
        for move in moves:
            self.play(move)
        if self.forfeited:
            self._position.tableau.ending = "resigned"

    @classmethod
    def new(
        cls,
        game: str,
        players: Sequence[str],
        seed: int | str | None = None,
        *,
        board: str | dict[str, Any] | None = None,
        options: dict[str, Any] | None = None,
    ) -> Self:
        """Deal a game: `base`, `new-ways`, `tiles`, `dice` or `card-game`.

        Without a seed, the deal is a random one. Without a board, it is the one in the game's box.
        """
        if board is None:
            board = boards.current(checks.one_of(game, "game", GAMES))
        seed = random_seed() if seed is None else seed
        header = {"format": FORMAT, "game": game, "players": players, "seed": seed}
        return cls(header | {"board": board, "options": options})

    @classmethod
    def from_record(cls, record: object) -> Self:
        """Check a record and replay every move."""
        return cls(record)

    @property
    def name(self) -> str:
        return str(self._header["game"])

    @property
    def players(self) -> list[str]:
        return list(self._header["players"])

    @property
    def history(self) -> tuple[Played, ...]:
        return tuple(self._history)

    @property
    def is_over(self) -> bool:
        return bool(self._position.tableau.ending)

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that ended the game by giving up."""
        return seats_under(self._header, "resigned")

    @property
    def timed_out(self) -> tuple[int, ...]:
        """The seats that ended the game by running out of time."""
        return seats_under(self._header, "timed_out")

    @property
    def cheated(self) -> tuple[int, ...]:
        """The seats that failed the check of a deal between friends."""
        return seats_under(self._header, "cheated")

    @property
    def forfeited(self) -> tuple[int, ...]:
        """The seats that have lost in any of these ways, whatever the score."""
        return tuple(sorted({*self.resigned, *self.timed_out, *self.cheated}))

    @property
    def to_move(self) -> int | None:
        return None if self._position.tableau.ending else int(self._position.tableau.to_move)

    def legal_moves(self) -> list[str]:
        return self._legal_now().copy()

    def _legal_now(self) -> list[str]:
        """Worked out once a position, as a caller of `play` has usually just asked for them."""
        tableau = self._position.tableau
        known_for, after, moves = self._legal
        if tableau.moves_played != after or tableau.ending or tableau is not known_for:
            moves = self._position.legal_moves()
            self._legal = tableau, tableau.moves_played, moves
        return moves

    def play(self, move: str) -> None:
        """Make a move. A refused one raises `KeltisError` and changes nothing."""
        number = len(self._history) + 1
        if not isinstance(move, str):
            raise KeltisError("move_not_text", number=number, value=checks.brief(move))
        legal, seat = self._legal_now(), self.to_move
        move = move if move in legal else normalise(move)
        if seat is None:
            raise KeltisError("game_over", number=number, move=_printable(move))
        if move not in legal:
            cause, player = self.view(seat).why_not(move), _printable(self.players[seat])
            raise KeltisError(
                "illegal_move", number=number, move=_printable(move), player=player, cause=cause
            )
        forced = len(legal) == 1 and not self._position.tableau.hides_choices()
        self._before.append(self._position.tableau.copy())
        self._history.append(Played(seat, move, self._position.apply_and_tell(move), forced))

    def take_back(self) -> None:
        """Undo the last move, without a replay."""
        if not self._history:
            raise KeltisError("no_move_yet")
        self._rewind(self._header, len(self._history) - 1)

    def amend(self, setup: dict[str, Any]) -> None:
        """Go on with another `setup`, without a replay: for a deal that comes to light bit by bit.

        Only the last move may reveal something else under it, and the moves before must stay legal.
        """
        if setup != self._header.get("setup", {}):
            last = self._history[-1:]
            self._rewind(self._header | {"setup": deepcopy(setup)}, len(self._history) - len(last))
            for played in last:
                self.play(played.move)
            if self.forfeited:
                self._position.tableau.ending = "resigned"

    def _deal(self, header: dict[str, Any]) -> tuple[Tableau[Any], Secrets]:
        """How the game stood before its first move."""
        now = self._position.tableau
        first, secrets = now.deal(
            now.board, now.seats, int(header["seed"]), header.get("setup", {}), now.options
        )
        return first, secrets

    def _rewind(self, header: dict[str, Any], moves: int) -> None:
        first, secrets = self._deal(header)
        for played in self._history[:moves]:
            for event in played.events:
                secrets.follow(event)
        self._header, self._position = (
            header,
            Position(self._before[moves].copy() if moves else first, secrets),
        )
        self._history, self._before = self._history[:moves], self._before[:moves]

    def scores(self) -> list[int]:
        """Each seat's total, as if the game ended now."""
        return list(self._position.tableau.scores())

    def scores_before(self, number: int) -> list[int]:
        """The totals as they stood before `history[number]`."""
        return self._before[number].scores()

    def winners(self) -> list[int]:
        """The leading seats, as if the game ended now. Who forfeited, or was replaced by a bot, is none."""
        out = {*self.forfeited, *seats_under(self._header, "replaced")}
        leading = [seat for seat in self._position.tableau.winners() if seat not in out]
        if leading and not self.forfeited:
            return leading
        return leaders(self.scores(), without=out)

    def record(self) -> dict[str, Any]:
        return deepcopy(self._header) | {"moves": [played.move for played in self._history]}

    def view(self, seat: int) -> View[Any]:
        """What that seat may know, and nothing else."""
        last = len(self._header["players"]) - 1
        if type(seat) is not int or not 0 <= seat <= last:
            raise KeltisError("no_such_seat", value=checks.brief(seat), last=last)
        return View.of(self.name, self._position, seat)

    def copy(self) -> Self:
        """A separate game that stands as this one does, without a replay."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin._position = self._position.copy()
        twin._history, twin._before = self._history.copy(), self._before.copy()
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def cut(self, moves: int) -> Self:
        """A separate game, as this one stood after its first `moves` moves, and before any forfeit."""
        checks.integer(moves, "moves", 0, len(self._history))
        header = deepcopy(self._header)
        for key in FORFEITS:
            header.get("table", {}).pop(key, None)
        earlier = type(self)(header)
        earlier._history, earlier._before = self._history[:moves], self._before[:moves]
        for played in earlier._history:
            earlier._position.apply(played.move)
        return earlier


def _printable(text: str) -> str:
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[: checks.MAX_NAME])
    return shown if len(text) <= checks.MAX_NAME else shown + "…"
