"""Finished games of the player's own, for the tests of the coach's screens."""

from functools import cache

from app.play.game import saves
from app.play.game.table_info import TableInfo, with_info
from keltis_core import Game, choose_move
from tests.fake_page import Memory, new_store


@cache
def played_record(name, seed=0, seats=2):
    """Easy bots make mistakes, but keep a game open."""
    game = Game.new(name, ["", "Rowan", "Ash"][:seats], seed, board=name)
    while not game.is_over:
        game.play(choose_move(game.view(game.to_move), "easy", None))
    return game.record()


def own_game(name="tiles", seed=0, moves=None, game_id="mine", **table):
    """With `moves`, the player has resigned after so many."""
    record = played_record(name, seed)
    info = TableInfo((None, "easy"), game_id, resigned=() if moves is None else (0,), **table)
    return with_info(record | {"moves": record["moves"][:moves]}, info)


def stored(*games, memory=None):
    memory = Memory() if memory is None else memory
    for game in games:
        saves.keep(new_store(memory), saves.Save.of(game, TableInfo.of(game.record()), None, "here"))
    return memory


def at(page):
    return int(page.host.page_data["moves"])


def break_the_coach(page):
    async def think(*_args, **_more):
        raise RuntimeError("a fault")

    page.host.think = think
