"""The twin of the card games is the same game, and the same network, as the engine's."""

from random import Random

import numba
import numpy as np
import pytest
import torch

from keltis_core import Game
from keltis_core.bots import family
from keltis_core.bots.cards.board_features import tile_kinds
from keltis_core.bots.lanes import ONE
from keltis_core.notation import CARD_ORDER, CARDS, COLOURS
from keltis_tools.training import recipe_of
from keltis_tools.training.cards import records, rules
from keltis_tools.training.cards.model import COURSE, forecasts
from keltis_tools.training.course import Deal, networks, packed_boards, played
from keltis_tools.training.model import Model
from keltis_tools.training.shipping import layers_in
from tests.training.twins import as_tensors, new_game, some_move

both_games = pytest.mark.parametrize("name", ["base", "new-ways"])
FROM_DECK = -1

begin, list_moves, apply, draw_from_deck = map(
    numba.njit, (rules.begin, rules.list_moves, rules.apply, rules.draw_from_deck)
)


def noise(weights):
    """All random, so that a wrong feature cannot hide behind a 0."""
    chance = np.random.default_rng(1)
    return {name: chance.integers(-150, 150, layer[:2]) for name, layer in weights.layers().items()}


def twin_moves(board, position, fields):
    """The twin's legal moves, by their notation."""
    moves = np.zeros(1, records.MOVES)[0]
    list_moves(board, position, moves)

    def spell(verb, first, second):
        colour, here = COLOURS[first], fields[position["figures"][position["to_move"], first]]
        return (
            f"play {colour}{second}",
            f"discard {colour}{second}",
            f"enter {'large' if first else 'small'}",
            f"step {colour}",
            f"move {'small' if first else 'large'} {here} {fields[second]}",
            f"unlay {colour}",
            "skip",
            f"draw {colour}",
        )[verb]

    found = {spell(*rules.parts_of(move)): move for move in moves["items"][: moves["count"]]}
    return found | ({"draw deck": FROM_DECK} if position["phase"] == records.DRAWING else {})


@both_games
@pytest.mark.parametrize("seed", range(9))
def test_twin_and_model_follow_a_game_move_by_move(name, seed):
    (game, source), profile, chance = new_game(name, seed), family(name).profile, Random(seed)
    seats, numbers = len(game.players), noise(profile.weights)
    cards = chance.sample(CARDS * 2, rules.cards_in_play(seats))
    game = Game.from_record(game.record() | {"setup": {"deck": cards}})
    weights = profile.weights({layer: values.ravel().tolist() for layer, values in numbers.items()})
    terrain, boards = (
        profile.network.survey(game.view(0).tableau.board),
        packed_boards(recipe_of(name), [source]),
    )
    position, deck = np.zeros(1, records.POSITION), np.zeros(1, records.DECK)[0]
    position["tiles"][0, : len(terrain.places)] = list(tile_kinds(terrain, game.view(0).tableau.tiles))
    deck["cards"][: len(cards)] = [CARD_ORDER[card] for card in reversed(cards)]
    begin(boards[0], position[0], seats, deck)
    positions, viewers, said = np.zeros(2000, records.POSITION), [], []
    while not game.is_over:
        moves, view = (
            twin_moves(boards[0], position[0], list(terrain.numbers)),
            game.view(chance.randrange(seats)),
        )
        assert sorted(moves) == sorted(game.legal_moves()) and not position["is_over"]
        positions[len(said)] = position[0]
        viewers.append(view.seat)
        said.append(
            profile.network(weights, view.tableau, view.seat, view.hand).forecast(view.tableau, view.hand)
        )
        game.play(move := some_move(game, chance))
        draw_from_deck(position[0], deck) if move == "draw deck" else apply(
            boards[0], position[0], moves[move]
        )
        assert list(position["scores"][0, :seats]) == game.scores()
    assert position["is_over"]
    layers = as_tensors({layer: values / ONE for layer, values in numbers.items()})
    logits, ends = forecasts(layers, positions[: len(said)], np.array(viewers), boards)
    assert np.stack([logits, ends[:, 0]], 1) == pytest.approx(np.array(said), abs=0.1, rel=0.01)


@both_games
def test_the_twin_plays_by_the_network_that_the_model_learns(name):
    recipe = recipe_of(name)
    layers = {layer: values / ONE for layer, values in noise(recipe.weights).items()}
    boards = packed_boards(recipe, [new_game(name, seed)[1] for seed in range(2, 8)])
    deals = [Deal(board, 2 + board % 3, board) for board in range(len(boards))]
    samples, _ = played(COURSE, networks(COURSE, layers), boards, recipe.stages[-1], deals)
    paired = samples[samples["has_other"]]
    assert len(paired) > 100
    for turn in ("position", "other"):
        logits, ends = forecasts(as_tensors(layers), paired[turn].copy(), paired["seat"].copy(), boards)
        assert np.column_stack([logits, ends]) == pytest.approx(
            paired[turn]["forecast"][:, 0], abs=0.01, rel=0.001
        )


@both_games
def test_a_few_steps_on_one_batch_lower_its_loss(name):
    recipe = recipe_of(name)
    model, boards, stage = Model(recipe.weights), packed_boards(recipe, [name]), recipe.stages[-1]
    players = networks(COURSE, layers_in(recipe.weights, recipe.weights.path()))
    samples, _ = played(COURSE, players, boards, stage, [Deal(0, 3, 1)])
    optimiser, losses = torch.optim.Adam(model.parameters(), 0.003), []
    for _ in range(30):
        optimiser.zero_grad()
        losses.append(COURSE.loss(model.layers(), samples, boards, stage))
        losses[-1].backward()
        optimiser.step()
    assert losses[-1] < losses[0] / 2
    assert all(layer.grad.any() for layer in model.parameters())


def self_play(deal, **changes):
    recipe = recipe_of("base")
    players = networks(COURSE, layers_in(recipe.weights, recipe.weights.path()))
    stage = recipe.stages[-1]._replace(exploration=0.0, **changes)
    return played(COURSE, players, packed_boards(recipe, ["base"]), stage, [deal])[0]


def test_only_pairs_whose_horizon_is_past_the_end_differ_by_whole_points():
    def whole(horizon):
        samples = self_play(Deal(0, 2, 1), horizon=horizon)
        gaps = samples[samples["has_other"]]["gap"][:, 0, records.MARGIN]
        return np.count_nonzero(gaps == gaps.round())

    assert whole(1) < 6 <= whole(6) <= 14 < whole(16)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_drawing_from_both_ends_of_the_deck_deals_no_card_too_often(seats):
    last = self_play(Deal(0, seats, 1), contrast=0.0)[-1]["position"]
    sets = np.vstack([last["hand"], last["face_up"]])
    copies = (sets[..., None] >> 2 * np.arange(11) & 3).sum(0)
    assert copies.max() == 2 and copies.sum() == rules.cards_in_play(seats) - last["deck_size"]
    assert last["from_bottom"] > 10
