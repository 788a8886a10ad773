"""The games for OpenSpiel: import this, then `pyspiel.load_game("keltis_new_ways", {"players": 3})`.

Each card dealt or drawn, tile laid out or flipped, and die rolled is a chance node.
Needs the `open-spiel` extra.
"""

from collections.abc import Collection
from itertools import combinations_with_replacement
from random import Random
from typing import Any

import pyspiel

from keltis_core import KeltisError
from keltis_core.boards.dice import DICE
from keltis_core.bots.dice.odds import HANDS
from keltis_core.notation import CARDS, COLOURS, FACES, NUMBERS
from keltis_core.record import MAX_PLAYERS, MIN_PLAYERS, parse_board
from keltis_core.rules import GAMES, card_game
from keltis_core.rules.tableau import MAX_MOVES
from keltis_core.view import View
from keltis_tools.open_spiel.course import Replay
from keltis_tools.open_spiel.luck import LUCK

_WAY_TILES = {tile: None for rules in GAMES.values() for tile in getattr(rules, "TILES", ())}
PIECES = list(dict.fromkeys([*CARDS, *FACES, *_WAY_TILES, *card_game.PACK.copies]))
OUTCOMES = {piece: outcome for outcome, piece in enumerate(PIECES)}


def short_name(game: str) -> str:
    return "keltis_" + game.replace("-", "_")


def _card_game_moves() -> list[str]:
    pack, grey = card_game.PACK, card_game.GREY
    moves = ["skip", "draw deck", *(f"draw {colour}" for colour in pack.colours)]
    moves += [f"{verb} {card}" for verb in ("play", "discard") for card in pack.copies]
    moves += [f"play {grey}{number} {colour}" for number in NUMBERS for colour in COLOURS]
    colours = list(combinations_with_replacement(pack.colours, 2))
    return moves + [
        f"pair {one}{stone} {other}{stone}" for stone in card_game.STONES for one, other in colours
    ]


def _all_moves(game: str) -> list[str]:
    if game == "card-game":
        return _card_game_moves()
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


class State(pyspiel.State):
    def __init__(self, game: "SpielGame") -> None:
        super().__init__(game)
        self._name = game.NAME
        self.course = Replay(game.luck)

    def view(self, seat: int) -> View[Any]:
        assert self.course.position, "The game is still being dealt."
        return View.of(self._name, self.course.position, seat)

    def current_player(self) -> Any:
        if self.course.owed or not self.course.position:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.course.position.tableau.to_move

    def is_terminal(self) -> bool:
        return bool(self.course.position and self.course.position.tableau.ending)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        supply = self.course.supply()
        total = sum(supply.values())
        return sorted((OUTCOMES[piece], count / total) for piece, count in supply.items())

    def _legal_actions(self, player: int) -> list[int]:
        assert self.course.position
        return sorted(map(ACTIONS[self._name].__getitem__, self.course.position.legal_moves()))

    def _apply_action(self, action: int) -> None:
        if self.course.owed:
            self.course.draw(PIECES[action])
        else:
            self.course.move(MOVES[self._name][action])

    def _action_to_string(self, player: int, action: int) -> str:
        return PIECES[action] if player == pyspiel.PlayerId.CHANCE else MOVES[self._name][action]

    def returns(self) -> list[float]:
        """The winners share 1."""
        position = self.course.position
        if position and self.is_terminal():
            return list(position.tableau.win_shares())
        return [0.0] * self.num_players()

    def resample_from_infostate(self, player: int, sampler: Any) -> Any:
        """Played again from the start, so that not even its history holds a rival's true cards."""
        steps = self.course.imagined(player, Random(sampler()))
        if steps == self.course.steps:
            return self.clone()
        imagined = self.get_game().new_initial_state()
        for step in steps:
            imagined.apply_action((OUTCOMES if step.is_draw else ACTIONS[self._name])[step.what])
        return imagined

    def __str__(self) -> str:
        return self.course.seen(True, range(self.num_players()))


class _Observer:
    """What is known of a state, as text; there is no tensor."""

    def __init__(self, kind: Any) -> None:
        self.tensor = None
        self.dict: dict[str, Any] = {}
        self._kind = kind

    def set_from(self, state: State, player: int) -> None:
        pass

    def string_from(self, state: State, player: int) -> str:
        seats: dict[Any, Collection[int]] = {
            pyspiel.PrivateInfoType.NONE: (),
            pyspiel.PrivateInfoType.SINGLE_PLAYER: (player,),
            pyspiel.PrivateInfoType.ALL_PLAYERS: range(state.num_players()),
        }
        tell = state.course.recalled if self._kind.perfect_recall else state.course.seen
        return tell(self._kind.public_info, seats[self._kind.private_info])


def _game_type(game: str) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=short_name(game),
        long_name=f"Keltis ({game})",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        # The tile and dice games hide nothing, but OpenSpiel's ISMCTSBot plays no other kind.
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.CONSTANT_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=MAX_PLAYERS,
        min_num_players=MIN_PLAYERS,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=False,
        parameter_specification={"players": MIN_PLAYERS},
    )


class SpielGame(pyspiel.Game):
    NAME: str

    def __init__(self, parameters: dict[str, int] | None = None) -> None:
        parameters = {"players": MIN_PLAYERS} | (parameters or {})
        if not MIN_PLAYERS <= parameters["players"] <= MAX_PLAYERS:
            raise KeltisError("player_count", found=parameters["players"])
        self.luck = LUCK[self.NAME](self.NAME, parameters["players"])
        info = pyspiel.GameInfo(
            num_distinct_actions=len(MOVES[self.NAME]),
            max_chance_outcomes=len(PIECES),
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
        return len(self.luck.opening()) + DICE * MAX_MOVES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> _Observer:
        if params:
            raise ValueError(f"The observer takes no parameters, but got {params}.")
        return _Observer(iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (str(self),)


def _load(name: str) -> Any:
    """Unpickling imports this module for this function, and so registers the games."""
    return pyspiel.load_game(name)


_CLASSES = {game: type("SpielGame", (SpielGame,), {"NAME": game}) for game in GAMES}
for _game, _class in _CLASSES.items():
    pyspiel.register_game(_game_type(_game), _class)
