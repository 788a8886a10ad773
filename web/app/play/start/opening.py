"""Opening a link or a saved game. A link never overwrites or rolls back a game that is saved here."""

import zlib
from dataclasses import replace
from typing import Literal, NamedTuple

from app.platform.storage import Store
from app.play.game import saves
from app.play.game.active import ActiveGame
from app.play.game.attempts import Attempts
from app.play.game.deals import deal_of
from app.play.game.reconcile import Comparison, reconcile
from app.play.game.table_info import TableInfo, new_id, with_info
from app.play.start import daily
from keltis_core import Game, from_link
from keltis_core.bots import plays_as


class Conflict(NamedTuple):
    """A link that the player must decide on."""

    game: Game
    comparison: Comparison


class Opening(NamedTuple):
    """The game to sit down at, and what the player should be told."""

    active: ActiveGame
    news: Literal["", "moved_on", "link_is_older", "bots_changed"] = ""
    conflict: Conflict | None = None


def at_saved(store: Store, game_id: str) -> Opening | None:
    save = saves.load(store, game_id)
    return Opening(ActiveGame(store, from_link(save.link), save.seat)) if save else None


def at_daily(store: Store, game: str, day: str = "") -> Opening:
    """Today's deal, or that of another day that has begun."""
    deal = daily.daily_game(game, day if day and day <= daily.latest_day() else daily.today())
    first_id, known = TableInfo.of(deal.record()).id, Attempts.at(store, deal_of(deal.record()))
    for save in filter(None, (known.first, *known.running)):
        if saved := ActiveGame.saved(store, save.id):
            return Opening(saved)
    return _attempt(store, deal, first_id, had_one=saves.is_taken(store, first_id))


def at_link(store: Store, game: Game, again: bool = False) -> Opening:
    """`again`: the link comes from this tab's own history, so the saved game is the newer one."""
    info = TableInfo.of(game.record())
    if not info.id and info.mode.counts_attempts:
        return _challenge(store, game)
    if not info.id or not info.mode.is_saved:
        return as_copy(store, game)
    if saved := ActiveGame.saved(store, info.id):
        return Opening(saved) if again else _meet(saved, game)
    if saves.is_taken(store, info.id):  # a damaged entry stays, for export
        return as_copy(store, game)
    if info.mode.counts_attempts:
        return _attempt(store, game, info.id, had_one=bool(game.history))
    return _welcome(store, game)


def as_copy(store: Store, game: Game, seat: int | None = None) -> Opening:
    """The game under an id of its own."""
    record = game.record()
    info = TableInfo.of(record)
    if info.mode.counts_attempts:
        return _attempt(store, game, new_id(), had_one=True)
    kind = info.kind if info.mode.is_saved else ""
    return _welcome(store, with_info(record, replace(info, id=new_id(), kind=kind)), seat)


def adopt(saved: ActiveGame, comparison: Comparison) -> Opening:
    """The saved game takes in what the other one knows."""
    saved.become(Game.from_record(comparison.record))
    saved.save()
    return Opening(saved, "moved_on")


def _meet(saved: ActiveGame, game: Game) -> Opening:
    movers = [played.seat for played in game.history]
    ours, theirs = saved.game.record(), game.record()
    is_over = game.is_over or TableInfo.of(theirs).resigned
    ended = [record for record, has_ended in ((ours, saved.is_over), (theirs, is_over)) if has_ended]
    comparison = reconcile(ours, theirs, saved.local, movers, () if saved.info.mode.is_apart else ended)
    if comparison.relation == "ahead":
        return adopt(saved, comparison)
    if comparison.relation in ("same", "older"):
        return Opening(saved, "link_is_older" if comparison.relation == "older" else "")
    return Opening(saved, conflict=Conflict(game, comparison))


def _challenge(store: Store, game: Game) -> Opening:
    """Go on with the running attempt at a challenge's deal, or begin another."""
    record = game.record()
    for save in Attempts.at(store, deal_of(record)).running:
        if saved := ActiveGame.saved(store, save.id):
            return Opening(saved)
    first_id = f"challenge-{zlib.crc32(repr(record).encode()):x}-1"
    return _attempt(store, game, first_id, had_one=saves.is_taken(store, first_id) or bool(game.history))


def _attempt(store: Store, game: Game, first_id: str, had_one: bool) -> Opening:
    """A new game on a shared deal. It is marked if this browser knows of an earlier attempt."""
    record = game.record()
    info, before = TableInfo.of(record), max(Attempts.at(store, deal_of(record)).made, had_one)
    if before and info.attempt <= before:
        info = replace(info, id=new_id(), attempt=before + 1)
    else:
        info = replace(info, id=first_id)
    if game.history:
        return _welcome(store, with_info(record, info))
    is_other = info.bots_version and not plays_as(game.name, info.bots_version)
    return Opening(ActiveGame(store, with_info(record, info.stamped())), "bots_changed" if is_other else "")


def _welcome(store: Store, game: Game, seat: int | None = None) -> Opening:
    """A game that is new here. It is saved with its first move, or when a seat is chosen."""
    return Opening(ActiveGame(store, game, seat))
