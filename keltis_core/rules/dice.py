"""The dice game: roll, reroll once, and move a piece by the dice of one colour."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from math import comb
from typing import Any, Self

from keltis_core import checks
from keltis_core.boards.board import PATH_LENGTH
from keltis_core.boards.dice import CLOVER, DICE, FORBIDDEN, LEPRECHAUN, STONE, DiceBoard
from keltis_core.chance import SEED_BITS, Chance, Generator
from keltis_core.errors import KeltisError
from keltis_core.notation import COLOURS, FACES, INDEX, START, sort_faces
from keltis_core.rules.events import Event
from keltis_core.rules.tableau import ScoreLine, Secrets, Tableau, add, put

PIECES = 4
STONE_SUPPLY = 40
DICE_FOR_STONE = 2
GOAL_LIMITS = {2: 5, 3: 7, 4: 8}


@dataclass
class Cup(Secrets):
    """The rolls to come. They depend on seat, turn and roll alone, so a reroll changes no later one."""

    seed: int
    fixed: str = ""  # faces to use up first

    def copy(self) -> Self:
        return type(self)(self.seed, self.fixed)

    def follow(self, event: Event) -> None:
        if event.kind == "roll":
            self.fixed = self.fixed[len(event.what) :]

    def roll(self, count: int, seat: int, turn: int, again: bool) -> str:
        faces, self.fixed = self.fixed[:count], self.fixed[count:]
        generator = Generator(self.seed, f"{seat}{'b' if again else 'a'}{turn}")
        return faces + "".join(FACES[generator.randrange(len(FACES))] for _ in range(count - len(faces)))


class EmptyCup(Cup):
    """Rolls nothing, so that a position stands for the moment before its roll."""

    def roll(self, count: int, seat: int, turn: int, again: bool) -> str:
        return ""


@cache
def rerolls(dice: str) -> tuple[str, ...]:
    """Each different choice of dice to reroll."""
    choices = ("".join(some) for count in range(DICE) for some in combinations(dice, count + 1))
    return tuple(dict.fromkeys(choices))


@cache
def _after_roll(dice: str) -> tuple[str, ...]:
    return ("keep", *(f"reroll {faces}" for faces in rerolls(dice)))


def without(dice: str, faces: str) -> str:
    for face in faces:
        dice = dice.replace(face, "", 1)
    return dice


def chance_of_at_least(hits: int, dice: int) -> float:
    """The chance that at least `hits` of the dice show one given face."""
    ways = sum(comb(dice, n) * (len(FACES) - 1) ** (dice - n) for n in range(max(hits, 0), dice + 1))
    return float(ways / len(FACES) ** dice)


@dataclass(kw_only=True)
class DiceTableau(Tableau[Cup]):
    """A turn's phases are `roll` (keep or reroll), `move` and, after each clover, `step`."""

    SETUP = ("rolls",)

    board: DiceBoard
    steps: tuple[tuple[int, ...], ...]  # by seat and colour: the piece's field, 0 for none
    turns: tuple[int, ...]  # by seat: turns begun, a leprechaun's included
    dice: str = ""  # in the order of FACES
    in_goal: int = 0

    parse_board = staticmethod(DiceBoard.parse)

    @classmethod
    def deal(
        cls, board: Any, seats: int, seed: int, setup: dict[str, Any], options: dict[str, Any]
    ) -> tuple[Self, Cup]:
        fixed = checks.text(setup.get("rolls", ""), "setup.rolls")
        for face in sorted(set(fixed)):
            checks.one_of(face, "setup.rolls", FACES)
        nothing, steps = (0,) * seats, ((0,) * len(COLOURS),) * seats
        tableau = cls(board=board, seats=seats, phase="roll", stones=nothing, turns=nothing, steps=steps)
        cup = Cup(seed, fixed)
        tableau._begin_turn(cup)
        return tableau, cup

    @property
    def goal_limit(self) -> int:
        return GOAL_LIMITS[self.seats]

    @property
    def stones_left(self) -> int:
        return STONE_SUPPLY - sum(self.stones)

    def pieces_left(self, seat: int) -> int:
        return PIECES - len(COLOURS) + self.steps[seat].count(0)

    def imagine(self, seat: int, hand: Sequence[str], chance: Chance) -> Cup:
        return Cup(chance.randrange(1 << SEED_BITS))

    def landing(self, colour: int, count: int) -> int:
        """The field that the mover's piece would stop on; steps past the last field are lost."""
        return min(self.steps[self.to_move][colour] + count, PATH_LENGTH)

    def obstacle(self, colour: int, count: int) -> str:
        """The error code for what forbids moving `count` fields in a colour; "" if nothing does."""
        field = self.steps[self.to_move][colour]
        if not count:
            return "not_rolled"
        if field == PATH_LENGTH:
            return "path_finished"
        if not field and not self.pieces_left(self.to_move):
            return "no_piece_left"
        return (
            "forbidden_field"
            if self.board.paths[colour][self.landing(colour, count) - 1] == FORBIDDEN
            else ""
        )

    def legal_moves(self, hand: Sequence[str]) -> list[str]:
        if self.phase == "roll":
            return list(_after_roll(self.dice))
        free = [colour for colour in COLOURS if not self.obstacle(INDEX[colour], self._count(colour))]
        return [f"{self.phase} {colour}" for colour in free] + ["skip"]

    def refusal(self, verb: str, target: str, hand: Sequence[str]) -> KeltisError | None:
        if self.phase == "roll":
            return KeltisError("no_such_dice", dice=self.dice) if verb == "reroll" else None
        if verb != self.phase or target not in INDEX:
            return None
        colour, count = INDEX[target], self._count(target)
        return KeltisError(self.obstacle(colour, count), colour=target, field=self.landing(colour, count))

    def carry_out(self, verb: str, target: str, secrets: Cup) -> None:
        if self.phase == "roll":
            if target:
                self._roll(target, secrets)
            if self.dice.count("s") >= DICE_FOR_STONE and self.stones_left:
                self.gain_stone("")
            self.phase = "move"
        elif verb == "skip":
            self.tell("skip", self.phase)
            self._end_turn(secrets)
        else:
            self._walk(target, secrets)

    def score_lines(self, seat: int) -> list[ScoreLine]:
        pieces = [
            ScoreLine("small", self.board.row_value(field), f"{colour}{field}", field)
            for colour, field in zip(COLOURS, self.steps[seat], strict=True)
            if field
        ]
        return [*pieces, self.stone_line(seat)]

    def _count(self, colour: str) -> int:
        return 1 if self.phase == "step" else self.dice.count(colour)

    def _roll(self, given_up: str, cup: Cup) -> None:
        """Reroll some faces; with none given up, make a turn's first roll."""
        seat = self.to_move
        faces = sort_faces(cup.roll(len(given_up) or DICE, seat, self.turns[seat], bool(given_up)))
        self.dice = sort_faces(without(self.dice, given_up) + faces) if given_up else faces
        self.tell("roll", faces, given_up)

    def _begin_turn(self, cup: Cup) -> None:
        self.turns = add(self.turns, self.to_move)
        self.phase = "roll"
        self._roll("", cup)

    def _end_turn(self, cup: Cup) -> None:
        self.pass_turn()
        self._begin_turn(cup)

    def _walk(self, path: str, cup: Cup) -> None:
        seat, colour, goal = self.to_move, INDEX[path], self.board.first_goal_row
        here, there = self.steps[seat][colour], self.landing(colour, self._count(path))
        self.steps = put(self.steps, seat, put(self.steps[seat], colour, there))
        self.in_goal += here < goal <= there
        self.tell("walk", "small", f"{path}{here}" if here else START, f"{path}{there}")
        if self.in_goal == self.goal_limit:
            self.end("goal")
        elif sum(field >= goal for field in self.steps[seat]) == PIECES:
            self.end("all_home")
        else:
            self._set_off(self.board.paths[colour][there - 1], f"{path}{there}", cup)

    def _set_off(self, kind: str, field: str, cup: Cup) -> None:
        if kind == CLOVER:
            self.tell("clover", to=field)
            self.phase = "step"
        elif kind == LEPRECHAUN:
            self.tell("leprechaun", to=field)
            self._begin_turn(cup)
        else:
            if kind == STONE and self.stones_left:
                self.gain_stone(field)
            self._end_turn(cup)
