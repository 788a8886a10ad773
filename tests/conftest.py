import os
import random

import pytest


@pytest.fixture(autouse=True)
def seeded_chance(monkeypatch):
    """Every run gets the same ids, keys and hidden deals, so a failure can be repeated."""
    seed = os.environ.get("KELTIS_CHANCE", "0")  # another number gives other games
    monkeypatch.setattr(os, "urandom", random.Random(f"chance {seed}").randbytes)
