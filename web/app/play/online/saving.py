"""A game in the library. Finished, it is an ordinary save; until then, one that leads to its table."""

from app.platform.storage import DELETED, Store
from app.play.channel.secret import digest
from app.play.game import facts, saves
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo
from app.play.online.game import OnlineGame
from app.play.online.stored import FILED_BEFORE
from keltis_core import Game
from keltis_core.link import link_of


def keep(store: Store, game: OnlineGame) -> None:
    """It writes only what has changed, so a game that the player has deleted stays away."""
    record, stored = game.record(), game.stored
    counts = game.is_over and not game.unchecked_winners
    source = digest(repr([record if counts else (len(record["moves"]), record["table"]), counts]))[:16]
    if stored.saved in (source, FILED_BEFORE) or game.is_working:
        return
    info, device = TableInfo.of(record), saves.this_device(store)
    if counts:
        save = Save.of(Game.from_record(record), info, game.seat, device)
        save = save._replace(updated=stored.ended or save.updated)
    else:
        awaited = game.seating.seat(game.unchecked_winners[0]) if game.is_over else game.course.game.to_move
        save = Save.of(game.course.game, info, game.seat, device)
        save = save._replace(link=link_of(game.header | {"moves": []}), to_move=awaited)
    saves.keep(store, save)
    fact = facts.ended(saves.load(store, save.id) or save)[0] if counts else ""
    if stored.fact not in ("", fact):  # a move has crossed the claim, or the check has found a cheat
        store.file(stored.fact, DELETED)
    stored.saved, stored.fact = source, fact
