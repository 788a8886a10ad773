"""The twins of the tile game and the dice game are the same games, and the same network, as the engine's."""

from random import Random

import numba
import numpy as np
import pytest

from keltis_core.bots.dice import search as dice_search
from keltis_core.bots.dice.turn import Turn
from keltis_core.bots.effort import Effort
from keltis_core.bots.tiles.search import TilesSearch
from keltis_core.bots.value import chance_of
from keltis_core.notation import COLOUR_OF, INDEX, NUMBER_OF
from keltis_core.rules.dice import DICE_FOR_STONE
from keltis_tools.training import recipe_of
from keltis_tools.training.course import Deal, course_of, networks, packed_boards
from keltis_tools.training.dice import rules as dice
from keltis_tools.training.dice import twin as dice_twin
from keltis_tools.training.shipping import layers_in
from keltis_tools.training.tiles import rules as tiles
from keltis_tools.training.tiles import twin as tiles_twin
from keltis_tools.training.twin import aligned
from keltis_tools.training.values.model import logits
from tests.training.twins import as_tensors, new_game, some_move

SEEDS = range(9)


def follow_dice(board, position, tableau, move):
    """The rules' twin is plain Python too, so it needs no compiling here."""
    verb, _, colour = move.partition(" ")
    if tableau.phase != "roll":
        if tableau.phase == "move" and tableau.dice.count("s") >= DICE_FOR_STONE:
            dice.gain_stone(board, position)
        counts = {c: 1 if tableau.phase == "step" else tableau.dice.count(c) for c in INDEX}
        allowed = [
            c for c, count in counts.items() if count and dice.can_walk(board, position, INDEX[c], count)
        ]
        assert [f"{tableau.phase} {c}" for c in allowed] + ["skip"] == tableau.legal_moves(())
        dice.skip(position) if verb == "skip" else dice.walk(board, position, INDEX[colour], counts[colour])


def follow_tiles(board, position, tableau, move):
    def fitting(some):
        return [tile for tile in some if tiles.fits(position, COLOUR_OF[tile], NUMBER_OF[tile])]

    verb, _, tile = move.partition(" ")
    if tableau.phase == "choose":
        assert {"flip", *(f"take {tile}" for tile in fitting(tableau.face_up))} == set(
            tableau.legal_moves(())
        )
    else:
        tile = tableau.flipped[-1]
        assert bool(fitting([tile])) == ("keep" in tableau.legal_moves(()))
        tiles.flip(position, COLOUR_OF[tile], NUMBER_OF[tile])
    if verb == "leave":
        tiles.leave(position)
    elif verb != "flip":
        tiles.take(board, position, COLOUR_OF[tile], NUMBER_OF[tile])


def dice_outlook(tableau):
    return Turn(tableau, dice_search.judge_for(tableau.board).worth).before_rolling()


def tiles_outlook(tableau):
    search = TilesSearch(tableau, Effort())
    return max(search.worths(search.moves, 0), key=lambda worth: worth[search.seat])


GAMES = {
    "dice": (dice, dice_twin, follow_dice, dice_outlook),
    "tiles": (tiles, tiles_twin, follow_tiles, tiles_outlook),
}


def turn_starts(name, seed):
    """Follows a game move by move. Gives the boards, and each turn's start in the engine and in the twin."""
    recipe, (rules, _, follow, _), chance = recipe_of(name), GAMES[name], Random(seed)
    game, source = new_game(name, seed)
    boards, positions = packed_boards(recipe, [source]), np.zeros(1, rules.POSITION)
    board, position, starts = boards.view(np.recarray)[0], positions.view(np.recarray)[0], []
    rules.begin(board, Deal(0, len(game.players), 0), position)
    while not game.is_over:
        tableau, move = game.view(0).tableau, some_move(game, chance)
        assert (position.to_move, position.is_over) == (tableau.to_move, False)
        if tableau.phase in ("roll", "choose"):
            assert list(position.scores[: tableau.seats]) == game.scores()
            starts.append((tableau, positions.copy()))
        follow(board, position, tableau, move)
        game.play(move)
    assert position.is_over and list(position.scores[: len(game.players)]) == game.scores()
    return boards, starts


@pytest.mark.parametrize("name", GAMES)
def test_twin_model_and_engine_agree_on_every_turn(name):
    recipe, (_, twin, _, outlook) = recipe_of(name), GAMES[name]
    course, layers = course_of(recipe), layers_in(recipe.weights, recipe.weights.path())
    network, room, judge, play_turn = (
        networks(course, layers),
        aligned(course.position, 100),
        twin.judge,
        twin.play_turn,
    )

    @numba.njit
    def look(network, memo, boards, position, room):
        judge(network[0], memo[0], boards[0], position[0])
        play_turn(network[0], memo[0], boards[0], position[0], False, room[1:], room[0])

    own_gaps, rivals_gaps = [], []
    for seed in SEEDS:
        (boards, starts), memo = turn_starts(name, seed), aligned(course.memo)
        for tableau, position in starts:
            look(network, memo, boards, position, room)
            gaps = [
                abs(a - chance_of(b))
                for a, b in zip(position["expected"][0, 0], outlook(tableau), strict=False)
            ]
            own_gaps.append(gaps.pop(tableau.to_move))
            rivals_gaps += gaps
        positions = np.concatenate([position for _, position in starts]).astype(course.position)
        modelled = logits(twin.describe, as_tensors(layers), positions, boards).softmax(1).numpy()
        assert modelled == pytest.approx(positions["chances"][:, 0], abs=1e-4)
    assert max(own_gaps) < 0.008
    # Between moves that are all the same to the mover, the two may choose differently.
    assert np.quantile(rivals_gaps, 0.9) < 0.004
