"""The rule cases in `cases/`: a record, and what to expect after its last move."""

import json
from pathlib import Path

import pytest

from keltis_core import Game

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for case in map(json.loads, path.read_text(encoding="utf-8").splitlines())
]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    game = Game.from_record(case["record"] | {"moves": []})
    choices = []
    for move in case["record"]["moves"]:
        choices.append(len(game.legal_moves()))
        game.play(move)
    found = {
        "over": game.is_over,
        "scores": game.scores(),
        "winners": game.winners(),
        "to_move": game.to_move,
        "legal": sorted(game.legal_moves()),
        "choices": choices,
    }
    assert {key: found[key] for key in case["expect"]} == case["expect"]
    assert game.record() == case["record"]
