"""All that is known of earlier releases' tables. It stands beside `migrations`, as it needs the online code.

A table of version 2 plays its game on, with its seed and no time limit. One of version 1 becomes a save.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.platform.storage import Store, parse_object
from app.play.channel.secret import Secret
from app.play.game import saves
from app.play.game.saves import Save
from app.play.game.table_info import NOTES, TableInfo, with_info, with_note
from app.play.online import PREFERENCES, headers, lines, stored
from app.play.online.messages import OPEN, Header, Message
from app.play.online.roster import Keys
from app.play.person import profile
from app.play.person.alerts import AlertAddress, is_topic
from app.play.person.profile import PlayerProfile, sound_text
from keltis_core import KeltisError
from keltis_core.checks import MAX_NAME
from keltis_core.link import record_of

Stored = dict[str, Any]
_KEPT = ("secret", "host", "relays", "key", "keys", "state", "seat", "watches", "alerts", "saved", "updated")


def upgrade_all(store: Store) -> None:
    """Only a table without a line of today's form is read."""
    current = {line.id for line in lines.read_all(store)}
    for key, text in store.local_items(stored.PREFIX).items():
        if key.removeprefix(stored.PREFIX) in current and '"games":' in text:
            continue
        table = parse_object(text)
        if table.get("v") in (1, 2):
            store.remove(key, lines.PREFIX + key.removeprefix(stored.PREFIX))
            try:
                take_in(store, table, has_game=saves.is_taken(store, str(table.get("saved"))))
            except KeltisError:  # a person may still make sense of it
                store.set(key, text)
        elif entry := stored.StoredTable.of(table):
            stored.write(store, entry)


def upgrade_preferences(store: Store, page: str) -> None:
    """The name and the topic for alerts were kept there. They now belong to the person."""
    old = store.get_object(PREFERENCES)
    if old.keys() & {"name", "topic"}:
        name, topic, known = (
            sound_text(old.pop("name", ""), MAX_NAME),
            old.pop("topic", ""),
            PlayerProfile.of(store),
        )
        alert = AlertAddress.worded(topic, page) if is_topic(topic) else None
        profile.change(store, name=known.name or name, alert=known.alert or alert)
        store.set_object(PREFERENCES, old)


def take_in(store: Store, table: Stored, has_game: bool) -> None:
    """A table of any version, from this browser or from an export."""
    if table.get("v") == 1:
        _keep_as_save(store, table, has_game)
    elif table.get("v") != 2:
        stored.unpack(store, table)
    elif _was_left_behind(table, has_game):
        stored.shelve(store, stored.unpack(store, _packed(table) | {"news": ""}))
    else:
        stored.unpack(store, _packed(table))


def _was_left_behind(table: Stored, has_game: bool) -> bool:
    """The first releases kept a table when its game was deleted."""
    is_early = table.get("seen", -1) == -1
    return table.get("state") == "resting" or (is_early and bool(table.get("saved")) and not has_game)


def _noted(table: Stored, *notes: str) -> list[int]:
    said = table["notes"] if isinstance(table.get("notes"), dict) else {}
    players = (player for note in notes if isinstance(said.get(note), list) for player in said[note])
    return sorted({player for player in players if type(player) is int})


def _number(table: Stored) -> int:
    return table["number"] if type(table.get("number")) is int else 0


def _packed(table: Stored) -> Stored:
    keys, link, number = table.get("keys"), table.get("game", ""), _number(table)
    is_over, is_pending = table.get("state") == "over", bool(table.get("unsent"))
    seen = table["seen"] if table.get("seen", -1) != -1 else 2 * number + is_over
    packed = {name: table[name] for name in _KEPT if name in table} | {
        "has_seed": True,
        "seen": seen,
        "news": table.get("news") if table.get("news") in ("result", "begun", "closed") else "",
        "is_pending": is_pending,
        "is_busy": table.get("relays") == [],
        "channels": [
            {"events": table.get("events"), "unsent": table.get("unsent"), "outdated": table.get("known")}
        ],
    }
    if not (link and isinstance(keys, list) and keys and OPEN not in keys):
        return packed | {"lobby": link, "is_settled": table.get("state") == "closed"}
    record, is_final = record_of(link), is_over and not is_pending
    series, resigned = TableInfo.of(record).series, _noted(table, "resigned")
    game = {
        "number": number,
        "game": link,
        "absent": _noted(table, "replaced") + resigned[1:],
        "hinted": _noted(table, "hinted"),
        "rulings": [[len(record["moves"]), f"!resigned {resigned[0]}"]] if resigned and is_final else [],
        "sent": len(record["moves"]),
        "is_final": is_final,
        "fact": "filed" if is_final else "",
        "saved": stored.FILED_BEFORE if is_final else "",
    }
    return packed | {
        "games": [game],
        "is_settled": is_final and not (series and series.goes_on and not resigned),
    }


def _keep_as_save(store: Store, table: Stored, has_game: bool) -> None:
    """A running game goes on turn by turn by link. A finished one has its save already."""
    if table.get("state") not in ("mine", "theirs", "watching") or not has_game:
        return
    record, seat = record_of(table.get("game", "")), table.get("seat")
    with suppress(KeltisError):  # the save may hold a turn in the making
        if (save := saves.load(store, str(table.get("saved")))) and save.moves > len(record["moves"]):
            record["moves"] = record_of(save.link)["moves"]
    for note in NOTES:
        seats = ((player - _number(table)) % len(record["players"]) for player in _noted(table, note))
        record = with_note(record, note, *seats)
    info = replace(TableInfo.of(record), kind="remote")
    own_seat = seat if type(seat) is int and seat in info.people else None
    saves.keep(store, Save.of(with_info(record, info), info, own_seat, saves.this_device(store)))


# What messages of version 2 say


def has_right_seed(header: Header, secret: Secret, keys: Keys, number: int) -> bool:
    people = [key for key in keys if key]
    return int(header["seed"]) == int(secret.derive(" ".join(["seed", str(number), *people]))[:32], 16)


def _votes(message: Message, name: str) -> list[Any]:
    votes = (message.older or {}).get(name)
    return votes if isinstance(votes, list) else []


def reseated(keys: Keys, messages: Sequence[Message]) -> Keys:
    """With the new keys to which all the other people had given a lost seat."""
    for player, key in enumerate(keys):
        others = [other for other in keys if other and other != key]
        agreed = [
            [pair for m in messages if m.key == other for pair in _votes(m, "agrees")] for other in others
        ]
        for new in sorted({message.key for message in messages}.difference(keys)):
            if key and agreed and all([player, new] in pairs for pairs in agreed):
                return reseated((*keys[:player], new, *keys[player + 1 :]), messages)
    return keys


def absent(
    keys: Keys, header: Header, number: int, messages: Sequence[Message], known: Sequence[int]
) -> list[int]:
    """The players whose seats a bot had taken: they had resigned or left, or all the others had voted so."""
    series, people = TableInfo.of(header).series, {player for player, key in enumerate(keys) if key}
    since = number - len(series.scores) if series else number
    said = [(keys.index(m.key), m) for m in messages if m.older and m.key in keys and m.number <= number]
    out = {*known, *(player for player, m in said if "left" in m.notes)}
    out |= {player for player, m in said if "resigned" in m.notes and m.number >= since}
    for player in sorted(people - out):
        voters = {voter for voter, m in said if m.number >= since and player in _votes(m, "replaces")}
        if voters and voters >= people - out - {player}:
            out.add(player)
    goes_on = len(keys) - len(out) > 1 and people > out
    return sorted(out) if goes_on and header["seed"] != headers.NO_SEED else list(known)
