"""The four games for OpenSpiel: import this, then `pyspiel.load_game("keltis_new_ways", {"players": 3})`.

A game opens with chance nodes that choose its seed, which nobody observes. Needs the `dev` extra.
"""

from random import Random
from typing import Any, Self

import pyspiel

from keltis_core.bots.dice.odds import HANDS
from keltis_core.notation import CARDS, COLOURS
from keltis_core.position import Position
from keltis_core.record import FEWEST_PLAYERS, MOST_PLAYERS, first_position, parse_board
from keltis_core.rules import GAMES
from keltis_core.rules.tableau import MAX_MOVES
from keltis_core.view import View

SEED_BYTES = 4
BYTE = 256


def short_name(game: str) -> str:
    return "keltis_" + game.replace("-", "_")


def _all_moves(game: str) -> list[str]:
    moves = ["flip", "keep", "leave", "skip", "draw deck", "enter small", "enter large"]
    moves += [f"{verb} {card}" for verb in ("play", "discard", "take") for card in CARDS]
    moves += [f"{verb} {colour}" for verb in ("draw", "step", "move", "unlay") for colour in COLOURS]
    if game == "dice":
        moves += [f"reroll {faces}" for faces in HANDS if faces]
    if game == "new-ways":
        board: Any = parse_board(game, game)
        ways = [f"{here} {there}" for here, field in board.fields.items() for there in field.next]
        moves += [f"move {size} {way}" for size in ("small", "large") for way in ways]
    return moves


MOVES = {game: _all_moves(game) for game in GAMES}
ACTIONS = {game: {move: action for action, move in enumerate(moves)} for game, moves in MOVES.items()}


class _Table:
    """OpenSpiel clones a state by deep copy; this makes that the engine's cheap copy."""

    def __init__(self, position: Position[Any]) -> None:
        self.position = position

    def __deepcopy__(self, memo: object) -> Self:
        return type(self)(self.position.copy())


class State(pyspiel.State):
    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self._name, self._seats = game.NAME, game.num_players()
        self._seed = b""
        self._table = self._dealt()

    def _dealt(self) -> _Table:
        record = {"game": self._name, "players": [""] * self._seats, "seed": int.from_bytes(self._seed)}
        return _Table(first_position(record))

    def view(self, seat: int) -> View[Any]:
        return View.of(self._name, self._table.position, seat)

    def current_player(self) -> Any:
        if len(self._seed) < SEED_BYTES:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self._table.position.tableau.to_move

    def is_terminal(self) -> bool:
        return bool(self._table.position.tableau.ending)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(byte, 1 / BYTE) for byte in range(BYTE)]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(map(ACTIONS[self._name].__getitem__, self._table.position.legal_moves()))

    def _apply_action(self, action: int) -> None:
        if len(self._seed) < SEED_BYTES:
            self._seed += bytes([action])
            self._table = self._dealt()
        else:
            self._table.position.apply(MOVES[self._name][action])

    def _action_to_string(self, player: int, action: int) -> str:
        return f"seed {action}" if player == pyspiel.PlayerId.CHANCE else MOVES[self._name][action]

    def returns(self) -> list[float]:
        """The winners share 1."""
        winners = self._table.position.tableau.winners() if self.is_terminal() else []
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(self._seats)]

    def resample_from_infostate(self, player: int, sampler: Any) -> Any:
        imagined = self.clone()
        imagined._table = _Table(self.view(player).sample(Random(sampler())))
        return imagined

    def observed(self, seat: int) -> str:
        if len(self._seed) < SEED_BYTES:
            return "dealing"
        view = self.view(seat)
        return repr((view.hand, [value for name, value in vars(view.tableau).items() if name != "board"]))

    def __str__(self) -> str:
        return f"{self._seed.hex()} {self.observed(0)} {self._table.position.secrets}"


class _Observer:
    """A seat's view as text; there is no tensor."""

    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: State, player: int) -> None:
        pass

    def string_from(self, state: State, player: int) -> str:
        return state.observed(player)


def _game_type(game: str) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=short_name(game),
        long_name=f"Keltis ({game})",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.CONSTANT_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=MOST_PLAYERS,
        min_num_players=FEWEST_PLAYERS,
        provides_information_state_string=False,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=False,
        parameter_specification={"players": FEWEST_PLAYERS},
    )


class Game(pyspiel.Game):
    NAME: str

    def __init__(self, parameters: dict[str, int] | None = None) -> None:
        parameters = {"players": FEWEST_PLAYERS} | (parameters or {})
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES[self.NAME]),
            max_chance_outcomes=BYTE,
            num_players=parameters["players"],
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=MAX_MOVES,
        )
        super().__init__(_game_type(self.NAME), info, parameters)

    def new_initial_state(self) -> State:
        return State(self)

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        return _Observer()


_CLASSES = {game: type("Game", (Game,), {"NAME": game}) for game in GAMES}
for _game, _class in _CLASSES.items():
    pyspiel.register_game(_game_type(_game), _class)
