"""Samples of each released format. They are promises: add to them, and never change one."""

import json
from pathlib import Path

import pytest

from keltis_core import Game, from_link
from keltis_core.boards import BUILT_IN, built_in
from keltis_core.link import moves
from tests.playing import record

SAMPLES = Path(__file__).parent / "samples"


def lines(name):
    return [json.loads(line) for line in (SAMPLES / name).read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("sample", lines("games.jsonl"), ids=lambda sample: sample["name"])
def test_a_stored_record_and_its_link_give_the_game_they_always_gave(sample):
    for game in (Game.from_record(sample["record"]), from_link(sample["link"])):
        assert game.record() == sample["record"]
        assert (game.scores(), game.is_over) == (sample["scores"], sample["over"])


@pytest.mark.parametrize(
    "sample", lines("deals.jsonl"), ids=lambda sample: f"{sample['game']} {sample['seed']}"
)
def test_a_seed_gives_the_deal_it_always_gave(sample):
    seeded = Game.from_record(record(sample["game"], 3, seed=sample["seed"], moves=sample["moves"]))
    fixed = Game.from_record(seeded.record() | {"seed": 1, "setup": sample["setup"]})
    assert (seeded.history, seeded.view(0)) == (fixed.history, fixed.view(0))
    if sample["game"] != "dice":
        assert seeded._position.secrets == fixed._position.secrets


def test_a_built_in_board_never_changes():
    released = {sample["name"]: sample["board"] for sample in lines("boards.jsonl")}
    assert {name: built_in(name) for name in BUILT_IN} == released


@pytest.mark.parametrize("sample", lines("moves.jsonl"), ids=lambda sample: sample["moves"][0])
def test_every_form_of_move_is_packed_as_it_always_was(sample):
    assert moves.unpack(bytes.fromhex(sample["hex"])) == sample["moves"]
    assert moves.pack(sample["moves"]).hex() == sample["hex"]
