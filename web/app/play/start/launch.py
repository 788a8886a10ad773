"""New games: from the start screen, as the next of a series or a rematch, or as a practice copy."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from app.platform.storage import Store
from app.play.game import saves, shelves
from app.play.game.active import ActiveGame
from app.play.game.deals import deal_of
from app.play.game.opponents import OPPONENTS
from app.play.game.series import GAME_OF_BOARD, Series
from app.play.game.table_info import TableInfo, new_id, with_info
from keltis_core import Game
from keltis_core.chance import SEED_BITS, Generator
from keltis_core.game import random_seed
from keltis_core.record import FORMAT
from keltis_core.rules import GAMES

Item = TypeVar("Item")


def address_of(game_id: str) -> str:
    return f"/game/{game_id}"


def start(store: Store, record: dict[str, Any], info: TableInfo, seat: int | None = None) -> str:
    """Save a game under a new id, and return its address."""
    active = ActiveGame(store, with_info(record, replace(info.stamped(), id=new_id())), seat)
    active.save()
    return address_of(active.info.id)


def new_record(game: str, players: Sequence[str], **optional: Any) -> dict[str, Any]:
    return {"format": FORMAT, "game": game, "players": list(players), "seed": random_seed(), **optional}


def series_record(series: Series, players: Sequence[str]) -> dict[str, Any]:
    """A record for the series' present game."""
    board = series.boards[series.number - 1]
    game = GAME_OF_BOARD[board]
    return new_record(game, players, board=board, options=options_for(game, series.options))


def options_for(game: str, wanted: dict[str, Any]) -> dict[str, Any] | None:
    """Those of the options that the game has."""
    known = GAMES[game].OPTIONS
    return {key: value for key, value in wanted.items() if value and value in known.get(key, ())} or None


def sequel_id(game_id: str) -> str:
    return new_id(Generator(0, f"after {game_id}").randrange(1 << 80).to_bytes(10))


def sequel_of(game: Game) -> Game:
    """The series' next game, or else a rematch; the next player starts.

    Its id and deal follow from this game, so every device, and every press of the button, gets the same one.
    """
    old = game.record()
    before = TableInfo.of(old)
    players, series = _rotated(old["players"]), before.series
    if series:
        played = (*series.scores, game.scores()) if series.goes_on and not before.forfeited else ()
        series = series._replace(scores=tuple(map(_rotated, played)))
        record = series_record(series, players)
    else:
        record = new_record(old["game"], players, board=old.get("board"), options=old.get("options"))
    info = TableInfo(
        _rotated(before.bots),
        sequel_id(before.id),
        before.kind if before.mode.is_apart else "",
        practice=before.practice and not before.taken_over,
        series=series,
        colours=_rotated(before.figures),
        hints=before.hints,
        counting=before.counting,
    )
    seed = Generator(int(old["seed"]), f"after {before.id}").randrange(1 << SEED_BITS)
    return with_info(record | {"seed": seed}, info.stamped())


def seat_in_sequel(seat: int | None, seats: int) -> int | None:
    return None if seat is None else (seat - 1) % seats


async def start_sequel(active: ActiveGame, is_rematch: bool = False) -> str:
    """The address of the game after this one, which is saved first if it has not begun.

    A rematch is a game to play, so one that is over already leads on to its own.
    """
    store, game = active.store, sequel_of(active.game)
    await shelves.fetch_game(store, sequel_id(active.info.id), deal_of(game.record()))
    sequel = ActiveGame(store, game, seat_in_sequel(active.seat, len(game.players)))
    if sequel.info.kind == "online":  # this browser does not have its table, so it goes on by links
        return start(store, game.record(), replace(sequel.info, kind="remote"), sequel.seat)
    if not saves.is_taken(store, sequel.info.id):
        sequel.save()
    elif not (saved := ActiveGame.saved(store, sequel.info.id)):  # a damaged entry stays, for export
        return start(store, game.record(), sequel.info, sequel.seat)
    elif saved.is_over and (not (series := sequel.info.series) or not series.scores or is_rematch):
        return await start_sequel(saved, is_rematch=True)
    return address_of(sequel.info.id)


def start_against(active: ActiveGame, rung: str) -> str:
    """A new deal for the one person at this table, on its board and by its rules, against one opponent."""
    old, before, seat = active.game.record(), active.info, active.info.people[0]
    players, colours = (
        [old["players"][seat], OPPONENTS[rung].name],
        (before.figures[seat], before.figures[seat - 1]),
    )
    record = new_record(old["game"], players, board=old.get("board"), options=old.get("options"))
    info = TableInfo((None, rung), colours=colours, hints=before.hints, counting=before.counting)
    return start(active.store, record, info)


async def carry_scores(active: ActiveGame) -> None:
    """A practice game may end anew after its series has gone on. The later games then take the new score."""
    series = active.info.series
    if not (
        active.info.practice and active.is_over and series and series.goes_on and not active.info.forfeited
    ):
        return
    wanted = TableInfo.of(sequel_of(active.game).record())
    await active.store.fetch(saves.PREFIX + wanted.id)
    if (later := ActiveGame.saved(active.store, wanted.id)) and later.info.series != wanted.series:
        later.become(with_info(later.game.record(), replace(later.info, series=wanted.series)))
        saves.keep(active.store, later.as_save())
        await carry_scores(later)


def by_link(store: Store, record: dict[str, Any], seat: int | None) -> str:
    """Save the record's game as one that is played turn by turn by link. Returns its address."""
    was = TableInfo.of(record)
    info = TableInfo(
        was.bots,
        kind="remote",
        series=was.series,
        colours=was.colours,
        hints=was.hints,
        counting=was.counting,
    )
    return start(store, record | {"table": {}}, info, seat)


def play_on(store: Store, game: Game, moves: int, bots: Sequence[str | None]) -> str:
    """Take over after some of a game's moves, in a practice copy. Returns its address."""
    record = game.cut(moves).record()
    colours = TableInfo.of(record).colours
    return start(store, record, TableInfo(tuple(bots), practice=True, taken_over=True, colours=colours))


def _rotated(items: Sequence[Item]) -> tuple[Item, ...]:
    return (*items[1:], items[0])
