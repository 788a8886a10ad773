"""Links that show a deal which the player may still want to play unseen: a day's, or a challenge's."""

from typing import Any, Literal, NamedTuple

from app.platform.storage import Store
from app.play.game import saves
from app.play.game.deals import deal_of
from app.play.game.facts import Facts
from app.play.game.standing import is_open_to_help, leading
from app.play.game.table_info import TableInfo
from app.play.start import daily
from app.play.start.launch import address_of
from keltis_core.link import link_of

Shared = Literal["", "daily", "challenge"]


class Spoiler(NamedTuple):
    kind: Shared
    deal: str
    own_game: str  # the address at which to play it unseen, if that is known
    is_begun: bool


def shared_as(record: dict[str, Any]) -> Shared:
    """Whether others play the record's deal too, and as what."""
    kind = TableInfo.of(record).kind
    return "daily" if kind == "daily" or daily.day_of(record) else "challenge" if kind == "challenge" else ""


def in_study(store: Store, record: dict[str, Any]) -> Spoiler | None:
    """What a look at the record would spoil."""
    deal = deal_of(record)
    if not is_open_to_help(Facts.on(store, deal), deal):
        return None
    if (running := leading(saves.on_deal(store, deal))) and running.mode.counts_attempts:
        return Spoiler("daily" if running.day else "challenge", deal, address_of(running.id), True)
    if running or not (kind := shared_as(record)):
        return None
    if kind == "daily":
        day = daily.day_of(record)
        return Spoiler(kind, deal, day and f"/daily/{record['game']}/{day}", False)
    info = TableInfo.of(record)
    table = TableInfo(
        info.bots, kind=kind, bots_version=info.bots_version, beat=info.beat, counting=info.counting
    )
    players = [name if rung else "" for name, rung in zip(record["players"], info.bots, strict=True)]
    start = record | {"players": players, "moves": [], "table": table.to_json()}
    return Spoiler(kind, deal, link_of(start), False)


def at_table(store: Store, record: dict[str, Any]) -> Spoiler | None:
    """The same for a game's link, which may also lead to a saved game or begin an attempt."""
    info = TableInfo.of(record)
    is_invitation = info.mode.counts_attempts and not record["moves"]
    return None if is_invitation or saves.is_taken(store, info.id) else in_study(store, record)
