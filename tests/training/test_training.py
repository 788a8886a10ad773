"""The one learner: it learns, repeats itself, resumes, and spares good weights."""

import shutil
from random import Random

import numpy as np
import pytest
import torch

from keltis_core import Game
from keltis_core.bots.dice.features import DiceWeights
from keltis_core.bots.tiles.features import TilesWeights
from keltis_tools import cache
from keltis_tools.cli import main
from keltis_tools.training import learner, recipe_of, shipping
from keltis_tools.training.boards import random_board
from keltis_tools.training.model import sums
from keltis_tools.training.shipping import layers_in, quantised
from keltis_tools.training.twin.features import FEATURES, MAX_FEATURES
from tests.playing import every_game

TRIAL = ["train", "tiles", "--share", "0.0004"]


@pytest.fixture(autouse=True)
def small_rounds(monkeypatch, tmp_path):
    monkeypatch.setattr(learner, "GAMES_A_ROUND", learner.GAMES_A_TASK)
    monkeypatch.setattr(learner, "SAVE_SECONDS", 0)
    monkeypatch.setattr(shipping, "DEALS", 20)
    monkeypatch.setattr(cache, "root", lambda: tmp_path)


@every_game
def test_shipped_weights_are_in_the_form_that_training_writes(name, tmp_path):
    weights = recipe_of(name).weights
    (tmp_path / "again").write_bytes(quantised(weights, layers_in(weights, weights.path())))
    assert weights.read(tmp_path / "again") == weights.read(weights.path())


def test_another_networks_weights_are_refused():
    with pytest.raises(ValueError, match="another network"):
        DiceWeights.read(TilesWeights.path())


@every_game
def test_random_boards_differ_and_can_be_played_on(name):
    boards = [random_board(recipe_of(name), Random(seed)) for seed in range(20)]
    assert len(set(map(repr, boards))) == 20
    assert all(Game.new(name, ["", ""], 1, board=board).legal_moves() for board in boards)


def test_sums_of_rows_and_their_gradient_are_those_of_pytorch():
    chance, lists = np.random.default_rng(1), np.zeros(30, FEATURES)
    lists["count"], lists["rows"] = (
        chance.integers(MAX_FEATURES, size=30),
        chance.integers(20, size=lists["rows"].shape),
    )
    lists["factors"] = chance.normal(size=lists["rows"].shape)
    used = torch.tensor(lists["factors"] * (np.arange(MAX_FEATURES) < lists["count"][:, None]))
    layer = torch.randn(20, 48, requires_grad=True)
    ours = sums(lists, layer)
    theirs = torch.nn.functional.embedding_bag(
        torch.tensor(lists["rows"].astype(int)), layer, per_sample_weights=used, mode="sum"
    )
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=1e-4)
    slopes = [torch.autograd.grad(each.square().sum(), layer)[0] for each in (ours, theirs)]
    torch.testing.assert_close(*slopes, atol=1e-2, rtol=1e-4)


def test_an_interrupted_run_goes_on_and_ends_with_the_same_weights(tmp_path, monkeypatch):
    assert main([*TRIAL, "--out", str(tmp_path / "whole")]) == 0
    learn, rounds = learner.Learner._learn, []

    def interrupted_once(self, number, lessons):
        rounds.append(number)
        if len(rounds) == 3:
            raise KeyboardInterrupt
        learn(self, number, lessons)

    monkeypatch.setattr(learner.Learner, "_learn", interrupted_once)
    assert main([*TRIAL, "--out", str(tmp_path / "parts")]) == 130
    assert not list((tmp_path / "parts").rglob("*.bin"))
    assert main([*TRIAL, "--out", str(tmp_path / "parts")]) == 0
    assert rounds == [0, 1, 2, 2, 3]
    whole, parts = (TilesWeights.read(tmp_path / run / "tiles/weights.bin") for run in ("whole", "parts"))
    assert whole == parts and not list(tmp_path.glob("*.pt"))


@pytest.fixture
def good_weights(tmp_path):
    (tmp_path / "tiles").mkdir()
    yield shutil.copy(TilesWeights.path(), tmp_path / "tiles")
    assert (tmp_path / "tiles/weights.bin").read_bytes() == TilesWeights.path().read_bytes()


def test_weaker_weights_are_put_beside_good_ones(good_weights, tmp_path, capsys):
    assert main([*TRIAL, "--out", str(tmp_path)]) == 1
    assert f"{good_weights}, which is kept" in capsys.readouterr().err
    assert TilesWeights.read(tmp_path / "tiles/weights.new")


def test_a_run_that_diverges_writes_nothing(good_weights, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(learner, "WARM_UP", 1e-9)
    monkeypatch.setattr(learner, "_rounds", lambda stage, share: [stage._replace(rate=1e3)] * 2)
    assert main([*TRIAL, "--out", str(tmp_path)]) == 1
    assert "diverged" in capsys.readouterr().err


def test_a_few_hundred_games_beat_the_weights_that_training_starts_from(tmp_path):
    pupil = learner.Learner(recipe_of("tiles"), 0.004)
    before = pupil.layers()
    pupil.run(tmp_path / "checkpoint")
    players = shipping.networks(pupil.course, pupil.layers(), before)
    assert shipping.duel(pupil.course, players, pupil.boards, 50)[0] > 0.6
