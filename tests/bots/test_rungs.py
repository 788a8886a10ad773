"""The eight rungs: what they are made of, and that their ratings rise."""

from collections import Counter
from zlib import crc32

import pytest

from benchmarks.ladder import fit
from keltis_core.bots import LEVELS
from keltis_core.bots.ladder import MIXES, RATINGS, RUNGS, level_for
from keltis_core.rules import GAMES
from tests.playing import positions

each_game = pytest.mark.parametrize("name", GAMES)
# Challenges rely on a rung's moves, so these change only with BOTS_VERSION.
FINGERPRINTS = {
    "base": 1955768088,
    "new-ways": 4094781252,
    "tiles": 1844830898,
    "dice": 3700582621,
    "card-game": 3378235712,
}


def levels_used(name, rung):
    games = positions(name, 2, False, seeds=range(6), every=1)
    return [level_for(game.view(game.to_move), rung) for game in games if not game.is_over]


@each_game
def test_a_level_is_its_own_rung_and_a_mix_uses_its_stronger_level_more_the_higher_it_stands(name):
    assert all(set(levels_used(name, level)) == {level} for level in LEVELS)
    used = {rung: levels_used(name, rung) for rung in MIXES}
    assert all(set(used[rung]) == set(MIXES[rung]) for rung in MIXES)
    novice, casual, steady = (Counter(used[rung])["medium"] for rung in ("novice", "casual", "steady"))
    assert novice < casual < steady
    assert crc32(str(used).encode()) == FINGERPRINTS[name]


@each_game
def test_ratings_rise_from_rung_to_rung(name):
    ratings = [RATINGS[name][rung] for rung in RUNGS]
    assert ratings == sorted(set(ratings))


def test_the_benchmark_finds_the_ratings_that_gave_its_results():
    true = dict(zip(RUNGS, (1000, 1030, 1120, 1150, 1260, 1300, 1310, 1400), strict=True))
    results = [
        (rung, rival, 100 + place, 1 / (1 + 10 ** ((true[rival] - true[rung]) / 400)))
        for place, rung in enumerate(RUNGS)
        for rival in RUNGS[max(0, place - 2) : place]
    ]
    assert fit(results) == list(true.values())
