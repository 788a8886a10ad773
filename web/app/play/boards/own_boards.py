"""The player's own boards, stored in the browser by game and name."""

from itertools import count
from typing import Any

from app.platform.i18n import _
from app.platform.storage import Store
from keltis_core import KeltisError, checks
from keltis_core.record import parse_board
from keltis_core.rules import GAMES

PREFIX = "board:"


def checked_board(data: object) -> dict[str, Any]:
    """A private copy of a board for any of the games, which has passed the engine's checks."""
    board = checks.mapping(checks.json_copy(data, "board"), "board")
    parse_board(checks.one_of(board.get("game"), "board.game", GAMES), board)
    return board


def key_of(game: str, name: str) -> str:
    return f"{PREFIX}{game}:{name}"


def saved_boards(store: Store, game: str) -> dict[str, dict[str, Any]]:
    """A game's valid boards, in the order of their names."""
    prefix, boards = key_of(game, ""), {}
    for key in sorted(store.items(prefix), key=str.casefold):
        board = store.get_object(key)
        try:
            parse_board(game, board)
        except KeltisError:
            continue
        boards[key.removeprefix(prefix)] = board
    return boards


def save_board(store: Store, board: dict[str, Any]) -> None:
    store.set_object(key_of(board["game"], board["name"]), board)
    store.ask_to_persist()


def free_name(store: Store, board: dict[str, Any]) -> str:
    """A name under which the board would replace no other: its own, numbered if need be."""
    wanted = board.get("name", "").strip() or _("My board")
    for number in count(1):
        suffix = f" ({number})" if number > 1 else ""
        name = wanted[: checks.MAX_NAME - len(suffix)] + suffix
        key = key_of(board["game"], name)
        if store.get(key) is None or store.get_object(key) == board | {"name": name}:
            break
    return name


def add_board(store: Store, board: dict[str, Any]) -> None:
    """Save a board beside the others, replacing none."""
    save_board(store, board | {"name": free_name(store, board)})
