"""What is fetched from the archive before a game is shown, so that its screen need not wait for anything."""

from contextlib import suppress
from typing import Any

from app.platform.storage import Store
from app.play.coach import positions, puzzles
from app.play.game import deals, saves, shelves
from app.play.game.table_info import TableInfo
from app.play.start import daily
from keltis_core import KeltisError
from keltis_core.link import record_of

Record = dict[str, Any]


async def game(store: Store, record: Record) -> None:
    await shelves.fetch_game(store, TableInfo.of(record).id, deals.deal_of(record))


async def saved_game(store: Store, game_id: str, with_analysis: bool) -> None:
    if store.local(saves.PREFIX + game_id) is None:
        await store.fetch(saves.PREFIX + game_id)
    if save := saves.load(store, game_id):
        await store.fetch(*shelves.of_deal(save.deal))
        if with_analysis and save.is_over:
            with suppress(KeltisError):  # the screen says what is wrong
                await store.fetch(positions.analysis_key(record_of(save.link)))


async def daily_deal(store: Store, name: str, asked: str) -> None:
    day = daily.day_to_play(asked)
    await shelves.fetch_game(store, deals.daily_id(name, day), deals.daily_deal(name, day))


async def analysis(store: Store, record: Record) -> None:
    await game(store, record)
    await store.fetch(positions.analysis_key(record))


async def puzzle(store: Store, record: Record) -> None:
    await game(store, record)
    await puzzles.fetch_one(store, record)
