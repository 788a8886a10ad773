"""A game in the library. Finished, it is an ordinary save; until then, one that leads to its table."""

import time
from collections.abc import Sequence

from app.platform.storage import DELETED, Store
from app.play.channel.secret import digest
from app.play.game import deletions, facts, saves
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo
from app.play.online.game import OnlineGame
from app.play.online.stored import FILED_BEFORE
from keltis_core import Game


def keep(store: Store, game: OnlineGame, people: Sequence[str]) -> None:
    """It writes only what has changed, so a game that the player has deleted stays away."""
    stored, counts = game.stored, game.is_over and not game.unchecked_winners
    is_opened = bool(game.check and game.check.is_opened)
    state = [game.course.turn, game.is_over and game.outlook.line, stored.hinted, sorted(game.cheats)]
    source = digest(repr([state, is_opened, counts, game.is_over and game.dealing.awaits_roll]))[:16]
    if stored.saved in (source, FILED_BEFORE) or game.is_working:
        return
    save = _result(store, game) if counts else _way_to_table(store, game)
    save = _with_friends(save, game, people)
    saves.keep(store, save)
    fact = facts.ended(saves.load(store, save.id) or save)[0] if counts else ""
    if counts and deletions.covers(store, save):  # on another device; only its result is kept
        store.file(*facts.ended(saves.load(store, save.id) or save))
        store.file(saves.PREFIX + save.id, DELETED)
    if stored.fact not in ("", fact):  # a move has crossed the claim, or the check has found a cheat
        store.file(stored.fact, DELETED)
    stored.saved, stored.fact = source, fact


def leave(store: Store, game: OnlineGame, people: Sequence[str], has_seen: bool) -> None:
    """No save leads to the table any more. A game that the player has seen, and ended by leaving, is lost."""
    if (save := saves.load(store, game.header["table"]["id"])) and not save.is_over:
        store.file(saves.PREFIX + save.id, DELETED)
    if has_seen and game.is_over and game.seat is not None and not game.stored.fact:
        store.file(*facts.ended(_with_friends(_result(store, game), game, people)))


def _with_friends(save: Save, game: OnlineGame, people: Sequence[str]) -> Save:
    by_seat = [people[game.seating.player(seat)] for seat in range(len(people))]
    return save._replace(friends=by_seat if any(by_seat) else ())


def _result(store: Store, game: OnlineGame) -> Save:
    record = game.record()
    return Save.of(Game.from_record(record), TableInfo.of(record), game.seat, saves.this_device(store))


def _way_to_table(store: Store, game: OnlineGame) -> Save:
    """Its link has the header alone."""
    played, info = game.course.game, TableInfo.of(game.header)
    save = saves.load(store, info.id)
    if not (save and game.stored.saved) or save.is_over:
        save = Save.of(Game.from_record(game.header), info, game.seat, saves.this_device(store))
    awaited = game.seating.seat(game.unchecked_winners[0]) if game.is_over else played.to_move
    return save._replace(
        updated=round(time.time(), 3),
        moves=len(played.history),
        to_move=awaited,
        scores=played.scores(),
        winners=played.winners(),
    )
