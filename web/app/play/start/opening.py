"""Opening a link or a saved game. A link never overwrites or rolls back a game that is saved here."""

import zlib
from dataclasses import replace
from typing import Literal, NamedTuple

from app.platform.storage import Store
from app.play.game import saves
from app.play.game.active import ActiveGame
from app.play.game.deals import deal_of
from app.play.game.facts import Facts
from app.play.game.reconcile import Comparison, reconcile
from app.play.game.saves import Save
from app.play.game.standing import firsts, leading
from app.play.game.table_info import TableInfo, new_id, with_info
from app.play.start import daily
from keltis_core import Game, from_link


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
    dealt = daily.daily_game(game, daily.day_to_play(day))
    first_id, deal = TableInfo.of(dealt.record()).id, deal_of(dealt.record())
    games = saves.on_deal(store, deal)
    counted = {result.outcome for result in firsts(Facts.on(store, deal).results.get(deal, []))}
    finished = [save for save in games if save.day and save.is_over and save.outcome in counted]
    for save in (*finished, *_running_contests(games)):
        if saved := ActiveGame.saved(store, save.id):
            return Opening(saved)
    return _contest(store, dealt, first_id)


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
        return _contest(store, game, info.id)
    return _welcome(store, game, info)


def as_copy(store: Store, game: Game, seat: int | None = None) -> Opening:
    """The game under an id of its own."""
    info = TableInfo.of(game.record())
    kind = info.kind if info.mode.is_saved else ""
    is_repeat = info.mode.counts_attempts
    return _welcome(store, game, replace(info, id=new_id(), kind=kind), seat, is_repeat)


def adopt(saved: ActiveGame, comparison: Comparison) -> Opening:
    """The saved game takes in what the other one knows."""
    saved.become(Game.from_record(comparison.record))
    saved.save()
    return Opening(saved, "moved_on")


def _meet(saved: ActiveGame, game: Game) -> Opening:
    movers = [played.seat for played in game.history]
    ours, theirs = saved.game.record(), game.record()
    ended = [record for record, has_ended in ((ours, saved.is_over), (theirs, game.is_over)) if has_ended]
    comparison = reconcile(ours, theirs, saved.local, movers, () if saved.info.mode.is_apart else ended)
    if comparison.relation == "ahead":
        return adopt(saved, comparison)
    if comparison.relation in ("same", "older"):
        return Opening(saved, "link_is_older" if comparison.relation == "older" else "")
    return Opening(saved, conflict=Conflict(game, comparison))


def _challenge(store: Store, game: Game) -> Opening:
    """Go on with the running attempt at a challenge's deal, or begin another."""
    record = game.record()
    for save in _running_contests(saves.on_deal(store, deal_of(record))):
        if saved := ActiveGame.saved(store, save.id):
            return Opening(saved)
    return _contest(store, game, f"challenge-{zlib.crc32(repr(record).encode()):x}-1")


def _running_contests(games: list[Save]) -> list[Save]:
    """A first attempt comes before a later one, and then the one that has got furthest."""
    running = [save for save in games if save.mode.counts_attempts and not save.is_over]
    return sorted(running, key=lambda save: (bool(save.attempt), -save.moves, save.scores, save.id))


def _contest(store: Store, game: Game, first_id: str) -> Opening:
    """A new game on a deal that others play too. One that somebody else has begun is no first attempt."""
    info = replace(TableInfo.of(game.record()), id=first_id)
    if game.history:
        return _welcome(store, game, info, is_repeat=True)
    found = _welcome(store, game, info.stamped(), is_repeat=saves.is_taken(store, first_id))
    return found._replace(news="bots_changed") if info.bots_version and info.has_other_bots else found


def _welcome(
    store: Store, game: Game, info: TableInfo, seat: int | None = None, is_repeat: bool = False
) -> Opening:
    """A game that is new here. It is saved with its first move, or when a seat is chosen.

    On a deal that has been played here it is marked as a later attempt, so it can never end first.
    """
    record = game.record()
    earlier = _attempts_at(store, deal_of(record)) if info.is_solo and not game.is_over else 0
    if (earlier or is_repeat) and info.attempt <= max(earlier, 1):
        info = replace(info, id=new_id(), attempt=max(earlier, 1) + 1)
    is_as_it_came = info == TableInfo.of(record)
    return Opening(ActiveGame(store, game if is_as_it_came else with_info(record, info), seat))


def _attempts_at(store: Store, deal: str) -> int:
    games, results = saves.on_deal(store, deal), Facts.on(store, deal).results.get(deal, [])
    has_first = leading(games) is not None or any(result.is_solo for result in results)
    return max([int(has_first), *(save.attempt for save in games)])
