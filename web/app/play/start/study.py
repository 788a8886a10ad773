"""Tables at which positions are studied, not played: nothing there is saved, and every hand may be seen."""

from app.platform.storage import Store
from app.play.game import saves
from app.play.game.active import ActiveGame
from app.play.game.deals import is_date
from app.play.game.table_info import TableInfo, with_info
from keltis_core import Game, to_link


def spoils_contest(game: Game) -> bool:
    """Whether the game is itself a contest that is still running. For others on its deal, see `spoilers`."""
    is_contest = TableInfo.of(game.record()).mode.is_contest
    return is_contest and not game.is_over


def link_for_others(game: Game) -> str:
    """Without what ties the game to a save or a table. A shared deal stays one, so the receiver is warned."""
    record = game.record()
    was = TableInfo.of(record)
    kind = was.kind if was.mode.counts_attempts else ""
    table = TableInfo(
        was.bots,
        kind=kind,
        counting=was.counting,
        day=was.day,
        colours=was.colours,
        resigned=was.resigned,
        timed_out=was.timed_out,
        cheated=was.cheated,
        unopened=was.unopened,
        replaced=was.replaced,
    )
    return to_link(with_info(record | {"table": {}}, table))


def way_back(game: Game) -> str:
    """The address of the result that leads to a game's analysis. For the expert's game that is the day's."""
    info = TableInfo.of(game.record())
    return f"/days/{game.name}/{info.day}" if is_date(info.day) and not info.people else to_link(game)


def analysis_table(store: Store, game: Game) -> ActiveGame:
    """The game, with its names and bots, open to other moves."""
    record = game.record()
    info = TableInfo.of(record)
    save = saves.load(store, info.id)
    table = TableInfo(info.bots, kind="analysis", colours=info.colours)
    return ActiveGame(store, with_info(record, table), save.seat if save else None)


def puzzle_table(store: Store, game: Game) -> ActiveGame:
    """The solver takes the seat that is to move."""
    record = game.record()
    info = TableInfo((None,) * len(game.players), kind="puzzle")
    return ActiveGame(store, with_info(record | {"players": [""] * len(game.players)}, info), game.to_move)
