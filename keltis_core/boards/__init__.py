"""Boards are data: the built-in ones as JSON files, and the checks that any board must pass."""

import json
from functools import cache
from pathlib import Path
from typing import Any

# A released built-in board never changes: a better layout gets a new name.
BUILT_IN = {
    "base": "base",
    "new-ways": "new-ways",
    "tiles": "tiles",
    "dice": "dice",
    "dice-branches": "dice",
}


@cache
def _source(name: str) -> str:
    return (Path(__file__).parent / f"{name}.json").read_text(encoding="utf-8")


def built_in(name: str) -> dict[str, Any]:
    """A fresh copy of a built-in board's JSON."""
    board: dict[str, Any] = json.loads(_source(name))
    return board


def built_in_names(game: str) -> list[str]:
    return [name for name, owner in BUILT_IN.items() if owner == game]
