"""The headers of a table's games: how they are made, and which ones a device accepts."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.platform.i18n import _
from app.play.channel.addresses import RefusedError
from app.play.channel.secret import Secret
from app.play.game.table_info import NOTES, TableInfo, with_info
from app.play.online import KIND, ROOM
from app.play.online.clock import DEFAULT_LIMIT, LIMITS
from app.play.online.messages import Header, Message
from app.play.online.roster import Roster
from app.play.start.launch import sequel_id, sequel_of
from keltis_core import Game, KeltisError
from keltis_core.link import link_of
from keltis_core.record import parse_record, seats_under

MAX_LENGTH = 12_000  # characters of its link; 5,000 moves and all keys then still fit into an entry
NO_SEED = 0


def game_id(secret: Secret, number: int) -> str:
    name = secret.id
    for _game in range(number):
        name = sequel_id(name)
    return name


def limit_of(header: Header) -> int:
    """The seconds for a turn; 0 for no limit."""
    limit = header.get("table", {}).get("limit")
    return limit if type(limit) is int and limit in LIMITS else 0


def with_limit(header: Header, limit: int) -> Header:
    return header | {"table": header["table"] | {"limit": limit}}


def absent_seats(header: Header) -> tuple[int, ...]:
    return seats_under(header, "absent")


def first(secret: Secret, record: dict[str, Any], info: TableInfo, limit: int = DEFAULT_LIMIT) -> Header:
    if len(info.people) < 2:
        raise RefusedError(_("A game with friends needs at least two people."))
    info = replace(info, id=secret.id, kind=KIND, practice=False)
    header = _at_table(with_info(record, info).record(), {ROOM: secret.id, "limit": limit})
    if len(link_of(header | {"moves": []})) > MAX_LENGTH:
        raise RefusedError(_("This board is too large for a game by invitation."))
    return header


def following(secret: Secret, ended: Game) -> Header:
    """The series' next game, or a rematch. Whoever is out stays out for the series."""
    before, record = ended.record(), sequel_of(ended).record()
    series, seats = TableInfo.of(record).series, len(record["players"])
    replaced = seats_under(before, "replaced") if series and series.scores else ()
    absent = {"absent": sorted((seat - 1) % seats for seat in replaced)} if replaced else {}
    return _at_table(record, {ROOM: secret.id, "limit": limit_of(before) or DEFAULT_LIMIT} | absent)


def _at_table(record: dict[str, Any], more: dict[str, Any]) -> Header:
    """As every device reads it from a link."""
    parsed = parse_record(record | {"seed": NO_SEED, "table": record["table"] | more})
    return {name: value for name, value in parsed.items() if name not in ("moves", "setup")}


def fits(header: Header, secret: Secret, keys: Sequence[str | None], number: int) -> bool:
    """Whether a header can be that of this table's game of that number. Its seed is not looked at."""
    table, seats = header.get("table", {}), len(keys)
    if not Roster(keys).is_sound or len(header["players"]) != seats or "setup" in header:
        return False
    if [table.get(key) for key in ("id", "kind", ROOM)] != [game_id(secret, number), KIND, secret.id]:
        return False
    if table.keys() & {"practice", "unopened", *NOTES} or (absent_seats(header) and not number):
        return False
    has_bot = [keys[(seat + number) % seats] is None for seat in range(seats)]
    if [bool(level) for level in TableInfo.of(header).bots] != has_bot:
        return False
    with suppress(KeltisError):
        return not Game.from_record(header).is_over
    return False


def signers(header: Header | None, messages: Sequence[Message], keys: Collection[str | None]) -> set[str]:
    return {message.key for message in messages if message.header == header and message.key in keys}
