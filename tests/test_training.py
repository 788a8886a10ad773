"""The training twin must play the same games as the engine, and its network must be the bots'."""

import shutil
from random import Random

import numpy as np
import pytest

from keltis_core import Game, choose_move
from keltis_core.bots.dice import search as dice
from keltis_core.bots.dice.turn import Turn
from keltis_core.bots.effort import Effort
from keltis_core.bots.lanes import ONE, read_weights
from keltis_core.bots.tiles import search as tiles
from keltis_core.bots.value import chance_of
from keltis_tools.training.twin import Twin, pack_board
from keltis_tools.training.variants import variant

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="training needs a C compiler")


@pytest.fixture(scope="module", params=["tiles", "dice"])
def trained(request):
    twin = Twin(request.param, ("-O1",))
    weights = twin.zeros()
    weights[:] = np.array(read_weights({"tiles": tiles, "dice": dice}[request.param].WEIGHTS)) / ONE
    return request.param, twin, weights


def turn_starts(name, seed):
    board = variant(name, Random(seed)) if seed else None
    game = Game.new(name, [""] * (2 + seed % 3), seed, board=board)
    while not game.is_over:
        view = game.view(game.to_move)
        if view.tableau.phase in ("roll", "choose"):
            yield view.tableau
        game.play(choose_move(view, "easy", None))


def engines_look_ahead(name, tableau):
    if name == "dice":
        return Turn(tableau, dice.judge_for(tableau.board).worth).before_rolling()
    return tiles.TilesSearch(tableau, Effort()).outlook()


def test_twin_and_engine_expect_the_same_of_a_turn(trained):
    name, twin, weights = trained
    own_gaps, rivals_gaps = [], []
    for seed in range(6):
        starts = list(turn_starts(name, seed))
        for tableau in starts[:-6:4] + starts[-6:]:
            pairs = zip(twin.look_ahead(weights, tableau), engines_look_ahead(name, tableau), strict=True)
            gaps = [abs(chance - chance_of(worth)) for chance, worth in pairs]
            own_gaps.append(gaps.pop(tableau.to_move))
            rivals_gaps += gaps
    assert max(own_gaps) < 0.006
    # Between moves that are all the same to the mover, the two may choose differently.
    assert np.quantile(rivals_gaps, 0.9) < 0.004


def test_learning_shrinks_the_error(trained):
    name, twin, _ = trained
    weights, slope = twin.zeros(), twin.zeros()
    weights[:] = np.random.default_rng(0).normal(0, 0.1, len(weights))
    board = pack_board(Game.new(name, ["", ""], 0).view(0).tableau.board)

    def error_of_a_round():
        slope[:] = 0
        return sum(twin.learn_game(weights, board, 2, seed, slope).squared_error for seed in range(2))

    first = error_of_a_round()
    for _ in range(15):
        weights -= 0.002 * np.sign(slope)
        last = error_of_a_round()
    assert last < first / 2
