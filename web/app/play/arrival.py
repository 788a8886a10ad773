"""Opening a link or a saved game. A link never overwrites or rolls back a game that is kept here."""

import zlib
from dataclasses import replace
from itertools import count
from typing import Literal, NamedTuple

from app.platform.storage import Store
from app.play import attempts, daily, saves
from app.play.reconcile import Meeting, reconcile
from app.play.seating import Seating, new_id, seated
from app.play.sitting import Sitting
from keltis_core import Game, from_link
from keltis_core.bots import plays_as


class Conflict(NamedTuple):
    """A link that the player must decide on."""

    game: Game
    meeting: Meeting


class Arrival(NamedTuple):
    """The game to sit down at, and what the player should be told."""

    sitting: Sitting
    news: Literal["", "moved_on", "link_is_older", "bots_changed"] = ""
    conflict: Conflict | None = None


def at_saved(store: Store, game_id: str) -> Arrival | None:
    save = saves.load(store, game_id)
    return Arrival(Sitting(store, from_link(save.link), save.seat)) if save else None


def at_daily(store: Store, game: str, day: str = "") -> Arrival:
    """Today's deal, or that of another day that has begun."""
    deal = daily.daily_game(game, day if day and day <= daily.latest_day() else daily.today())
    first_id, seen = Seating.of(deal.record()).id, attempts.seen(store, deal.record())
    if kept := Sitting.saved(store, first_id) or Sitting.saved(store, seen.id):
        return Arrival(kept)
    return _attempt(store, deal, first_id, had_one=saves.is_taken(store, first_id))


def at_link(store: Store, game: Game, again: bool = False) -> Arrival:
    """`again`: the link comes from this tab's own history, so the saved game is the newer one."""
    seating = Seating.of(game.record())
    if not seating.id and seating.mode.counts_attempts:
        return _challenge(store, game)
    if not seating.id or not seating.mode.is_saved:
        return as_copy(store, game)
    if kept := Sitting.saved(store, seating.id):
        return Arrival(kept) if again else _meet(kept, game)
    if saves.is_taken(store, seating.id):  # a damaged entry stays, for export
        return as_copy(store, game)
    if seating.mode.counts_attempts:
        return _attempt(store, game, seating.id, had_one=bool(game.history))
    return _welcome(store, game)


def as_copy(store: Store, game: Game, seat: int | None = None) -> Arrival:
    """The game under an id of its own."""
    record = game.record()
    seating = Seating.of(record)
    if seating.mode.counts_attempts:
        return _attempt(store, game, new_id(), had_one=True)
    kind = seating.kind if seating.mode.is_saved else ""
    return _welcome(store, seated(record, replace(seating, id=new_id(), kind=kind)), seat)


def adopt(kept: Sitting, meeting: Meeting) -> Arrival:
    """The kept game takes in what the other one knows."""
    kept.become(Game.from_record(meeting.record))
    kept.save()
    return Arrival(kept, "moved_on")


def _meet(kept: Sitting, game: Game) -> Arrival:
    movers = [played.seat for played in game.history]
    meeting = reconcile(kept.game.record(), game.record(), kept.local, movers)
    if meeting.relation == "ahead":
        return adopt(kept, meeting)
    if meeting.relation in ("same", "older"):
        return Arrival(kept, "link_is_older" if meeting.relation == "older" else "")
    return Arrival(kept, conflict=Conflict(game, meeting))


def _challenge(store: Store, game: Game) -> Arrival:
    """Go on with the running attempt at a challenge's deal, or begin another."""
    record = game.record()
    ids = (f"challenge-{zlib.crc32(repr(record).encode()):x}-{number}" for number in count(1))
    earlier = []
    while saves.is_taken(store, game_id := next(ids)):
        earlier.append(game_id)
    for other in (attempts.seen(store, record).id, *earlier):
        if (kept := Sitting.saved(store, other)) and not kept.is_over and kept.seating.mode.counts_attempts:
            return Arrival(kept)
    return _attempt(store, game, game_id, had_one=bool(earlier or game.history))


def _attempt(store: Store, game: Game, first_id: str, had_one: bool) -> Arrival:
    """A new game on a shared deal. Only a browser's first look at that deal goes unmarked."""
    record = game.record()
    seating, before = Seating.of(record), max(attempts.seen(store, record).attempts, had_one)
    if game.history:  # somebody's moves show what is to come
        attempts.note(store, record)
    if before and seating.attempt <= before:
        seating = replace(seating, id=new_id(), attempt=before + 1)
    else:
        seating = replace(seating, id=first_id)
    if game.history:
        return _welcome(store, seated(record, seating))
    is_other = seating.bots_version and not plays_as(game.name, seating.bots_version)
    return Arrival(Sitting(store, seated(record, seating.stamped())), "bots_changed" if is_other else "")


def _welcome(store: Store, game: Game, seat: int | None = None) -> Arrival:
    """A game that is new here. It is saved with its first move, or when a seat is chosen."""
    return Arrival(Sitting(store, game, seat))
