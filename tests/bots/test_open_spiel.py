"""An outside check of the rules' machinery: OpenSpiel's own test of a game."""

import pytest

from tests.playing import every_game

pyspiel = pytest.importorskip("pyspiel")

from keltis_tools.open_spiel import short_name  # noqa: E402


@every_game
def test_a_random_game_passes_open_spiels_checks(name):
    game = pyspiel.load_game(short_name(name), {"players": 3})
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)


@every_game
def test_a_resampled_state_is_another_world_that_looks_the_same(name):
    state = pyspiel.load_game(short_name(name)).new_initial_state()
    for _ in range(20):
        state.apply_action(state.legal_actions()[0])
    seat = state.current_player()
    imagined = state.resample_from_infostate(seat, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    assert imagined.observation_string(seat) == state.observation_string(seat)
    assert imagined.legal_actions() == state.legal_actions()
    assert str(imagined) != str(state)
