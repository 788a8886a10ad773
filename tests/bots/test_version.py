"""Challenge links name the bots' version, so the bots' fixed-work moves may change only together with it."""

from zlib import crc32

import pytest

from keltis_core import choose_move
from keltis_core.bots import BOTS_VERSION, LEVELS
from keltis_core.rules import GAMES
from tests.playing import positions

# Add a line for each new version; never change a released one.
FINGERPRINTS = {
    1: {"base": 1180413068, "new-ways": 2194441693, "tiles": 1707401261, "dice": 3341159833},
    2: {"base": 3911996019, "new-ways": 333517895, "tiles": 132649847, "dice": 1497883203},
    3: {
        "base": 3911996019,
        "new-ways": 170060447,
        "tiles": 132649847,
        "dice": 1497883203,
        "card-game": 3614553628,
    },
}


def fingerprint(name):
    """A checksum of every level's moves in positions from two random games."""
    moves = []
    for seats in (2, 4):
        for game in positions(name, seats, False, seeds=[0], every=7 if name in ("tiles", "dice") else 23):
            if len(game.legal_moves()) > 1:
                moves += [choose_move(game.view(game.to_move), level, None, seed=1) for level in LEVELS]
    return crc32(",".join(moves).encode())


@pytest.mark.parametrize("name", GAMES)
def test_the_bots_play_as_their_version_did(name):
    assert fingerprint(name) == FINGERPRINTS[BOTS_VERSION][name], "the bots have changed: raise BOTS_VERSION"
