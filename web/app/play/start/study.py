"""Tables at which positions are studied, not played: nothing there is saved, and every hand may be seen."""

from app.platform.storage import Store
from app.play.game import attempts, saves
from app.play.game.active import ActiveGame
from app.play.game.table_info import TableInfo, with_info
from keltis_core import Game, to_link


def is_finished(game: Game) -> bool:
    return game.is_over or bool(TableInfo.of(game.record()).resigned)


def is_unconfirmed(store: Store, game: Game) -> bool:
    """Whether it has ended only on this device, while for its table it still runs."""
    save = saves.load(store, TableInfo.of(game.record()).id)
    return bool(save and (save.unconfirmed or (save.kind == "online" and save.to_move is not None)))


def spoils_contest(store: Store, game: Game) -> bool:
    """Whether a look at this game would help in a contest that is still running: itself, or one here."""
    record = game.record()
    info = TableInfo.of(record)
    if info.mode.is_contest and (not is_finished(game) or is_unconfirmed(store, game)):
        return True
    attempt = saves.load(store, attempts.seen(store, record).id)
    return bool(attempt and attempt.mode.is_contest and attempt.to_move is not None)


def link_for_others(game: Game) -> str:
    """Without what ties the game to a save or a table. A shared deal stays one, so a look at it counts."""
    record = game.record()
    was = TableInfo.of(record)
    kind = was.kind if was.mode.counts_attempts else ""
    table = TableInfo(was.bots, kind=kind, colours=was.colours, resigned=was.resigned, replaced=was.replaced)
    return to_link(with_info(record | {"table": {}}, table))


def analysis_table(store: Store, game: Game) -> ActiveGame:
    """The game, with its names and bots, open to other moves. Its deal has then been seen."""
    record = game.record()
    info = TableInfo.of(record)
    if info.mode.counts_attempts:
        attempts.note(store, record)
    save = saves.load(store, info.id)
    table = TableInfo(info.bots, kind="analysis", colours=info.colours)
    return ActiveGame(store, with_info(record, table), save.seat if save else None)


def puzzle_table(store: Store, game: Game) -> ActiveGame:
    """The solver takes the seat that is to move."""
    record = game.record()
    info = TableInfo((None,) * len(game.players), kind="puzzle")
    return ActiveGame(store, with_info(record | {"players": [""] * len(game.players)}, info), game.to_move)
