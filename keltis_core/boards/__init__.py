"""Boards are data: the built-in ones as JSON files, and the checks that any board must pass."""

import json
from functools import cache
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).parent

# A released built-in board never changes: a better layout gets a new name, which starts with its game's.
BUILT_IN = sorted(path.stem for path in _FOLDER.iterdir() if path.suffix == ".json")

# Our own first layouts, and the printed boards that took their place. They stay for the games played on them.
SUPERSEDED = {"base": "base-box", "new-ways": "new-ways-box"}


@cache
def _source(name: str) -> str:
    return (_FOLDER / f"{name}.json").read_text(encoding="utf-8")


def built_in(name: str) -> dict[str, Any]:
    """A fresh copy of a built-in board's JSON."""
    board: dict[str, Any] = json.loads(_source(name))
    return board


def built_in_names(game: str) -> list[str]:
    return [name for name in BUILT_IN if f"{name}-".startswith(f"{game}-")]


def current(name: str) -> str:
    """The board for new games in place of this one. A game's name is also that of its first board."""
    return SUPERSEDED.get(name, name)


def current_names(game: str) -> list[str]:
    return [name for name in built_in_names(game) if name not in SUPERSEDED]
