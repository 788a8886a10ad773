"""The record: the only stored state. Checking one gives the position that its game starts from."""

from typing import Any

from keltis_core import boards, checks
from keltis_core.boards.board import NO_BOARD, Board
from keltis_core.chance import SEED_BITS
from keltis_core.errors import KeltisError
from keltis_core.position import Position
from keltis_core.rules import GAMES
from keltis_core.rules.tableau import MAX_MOVES

FORMAT = 1
MIN_PLAYERS, MAX_PLAYERS = 2, 4
_EXACT_IN_JAVASCRIPT = 2**53
_OPTIONAL = ("options", "board", "setup", "table", "moves")
_OUTSIDE_HEADER = ("seed", "moves")


def parse_record(data: object) -> dict[str, Any]:
    """A checked, private copy of a record. Its board, setup and moves are checked as they are used."""
    given = checks.mapping(data, "record")
    version, moves = given.get("format"), given.get("moves")
    if type(version) is int and version > FORMAT:
        raise KeltisError("format_too_new", value=checks.brief(version))
    if isinstance(moves, list) and len(moves) > MAX_MOVES:
        raise KeltisError("too_many_moves", found=len(moves), limit=MAX_MOVES)
    # Play adds moves and `Game.record` may respell the seed, so neither counts towards the size of the rest.
    header = {key: value for key, value in given.items() if key not in _OUTSIDE_HEADER}
    others = {key: given[key] for key in _OUTSIDE_HEADER if key in given}
    given = checks.json_copy(header, "record") | checks.json_copy(others, "record")
    checks.entries(given, "record", ("format", "game", "players", "seed"), _OPTIONAL)
    record = {
        "format": checks.one_of(given["format"], "format", [FORMAT]),
        "game": checks.one_of(given["game"], "game", GAMES),
        "players": _parse_players(given["players"]),
        "seed": _parse_seed(given["seed"]),
        **{key: given[key] for key in _OPTIONAL if given.get(key) is not None},
    }
    _check_options(record["game"], record.get("options", {}))
    checks.entries(record.get("setup", {}), "setup", optional=GAMES[record["game"]].SETUP)
    checks.mapping(record.get("table", {}), "table")
    checks.items(record.setdefault("moves", []), "moves")
    return record


def seats_under(record: dict[str, Any], key: str) -> tuple[int, ...]:
    """The seats that a key of the record's `table` lists. Anything else in the list is ignored."""
    listed = record.get("table", {}).get(key)
    numbers = [item for item in listed if type(item) is int] if type(listed) is list else []
    return tuple(seat for seat in range(len(record["players"])) if seat in numbers)


def parse_board(game: str, board: object) -> Board:
    """Check a game's board, given as a built-in's name or as a whole board."""
    if board == game and not boards.built_in_names(game):
        return NO_BOARD
    if isinstance(board, str):
        board = boards.built_in(checks.one_of(board, "board", boards.built_in_names(game)))
    data = checks.mapping(board, "board")
    if data.get("game", game) != game:
        raise KeltisError("board_for_other_game", game=game, found=checks.brief(data["game"]))
    return GAMES[game].parse_board(data)


def first_position(record: dict[str, Any]) -> Position[Any]:
    """Where a record from `parse_record` stands before its first move."""
    game = record["game"]
    board = parse_board(game, record.get("board", game))
    options = {key: value for key, value in record.get("options", {}).items() if value}
    seats, seed = len(record["players"]), int(record["seed"])
    return Position(*GAMES[game].deal(board, seats, seed, record.get("setup", {}), options))


def _parse_players(data: object) -> list[str]:
    players = checks.items(data, "players")
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise KeltisError("player_count", found=len(players))
    return [checks.name(name, f"players[{seat}]") for seat, name in enumerate(players)]


def _parse_seed(data: object) -> int | str:
    seed = data
    if isinstance(seed, str) and seed.isascii() and seed.isdigit() and len(seed) <= 64:
        seed = int(seed)
    if type(seed) is not int or not 0 <= seed < 1 << SEED_BITS:
        raise KeltisError("bad_seed", value=checks.brief(data))
    return seed if seed <= _EXACT_IN_JAVASCRIPT else str(seed)


def _check_options(game: str, options: object) -> None:
    known = GAMES[game].OPTIONS
    for key, value in checks.mapping(options, "options").items():
        if key not in known:
            raise KeltisError("unknown_option", game=game, value=checks.brief(key))
        checks.one_of(value, f"options.{key}", known[key])
