"""Junk in any part of a record, a board, a link or a file gives `KeltisError`, never another exception."""

import json
import random
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from keltis_core import Game, KeltisError, from_link
from keltis_core.boards import built_in
from keltis_core.files import read_json
from keltis_core.link import envelope, link_of
from tests.playing import every_game, finished, play_on

JUNK = [
    *[None, True, False, 0, -1, 1, 9, 10**30, 10**5000, 1.0, float("inf"), b"g1", {1, 2}, {1: 2}, ()],
    *["", " ", "r", "*", "g1", "a1", "start", "stone", "stone g", "+2", "+x", "a²", "\ud800", "x" * 5000],
    *[[], [[]], [None], ["a1"], [{}], [1] * 9, {}, {"": {}}, {"r": []}, {"colour": "r"}],
]
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def full_record(name):
    """A record that uses every optional part."""
    whole = finished(name)
    first = Game.from_record(whole).cut(0)._position
    if name == "dice":
        setup = {"rolls": first.tableau.dice}
    elif name == "tiles":
        setup = {"stock": first.secrets.tiles[::-1]}
    else:
        hands = [card for hand in first.secrets.hands for card in hand]
        setup = {"deck": hands + first.secrets.deck[::-1]}
        if name != "card-game":
            setup["tiles"] = first.tableau.tiles
    return whole | {
        "board": built_in(name),
        "setup": setup,
        "table": {"id": "x"},
        "moves": whole["moves"][:9],
    }


def spoiled(value, chance):
    """A copy with one part, at any depth, replaced, removed or renamed."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(JUNK)
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (luck := chance.random()) < 0.85:
        copy[key] = spoiled(value[key], chance)
    elif luck < 0.93 or isinstance(value, list):
        del copy[key]
    else:
        copy[chance.choice([junk for junk in JUNK if isinstance(junk, str)])] = copy.pop(key)
    return copy


@every_game
def test_a_spoiled_record_is_refused_or_plays_on(name):
    chance, sound, codes = random.Random(name), full_record(name), set()
    assert len(Game.from_record(sound).history) == 9
    for attempt in range(900):
        part = ("board", "setup", None)[attempt % 3]
        junk = sound | {part: spoiled(sound[part], chance)} if part else spoiled(sound, chance)
        try:
            game = Game.from_record(junk)
        except KeltisError as error:
            codes.add(error.code)
            assert len(str(error).encode()) < 400
        else:
            assert Game.from_record(play_on(game, chance, until=30).record()).scores() == game.scores()
    assert len(codes) >= 12


@every_game
def test_spoiled_bytes_behind_a_sound_checksum_are_refused(name):
    chance, refusals = random.Random(name), 0
    sound = envelope.unseal(link_of(finished(name)))
    for _ in range(200):
        data = bytearray(sound)
        place = chance.randrange(len(data))
        data[place : place + chance.choice([0, 1, 1, 500])] = chance.randbytes(chance.randint(0, 2))
        try:
            from_link(envelope.seal(bytes(data)))
        except KeltisError:
            refusals += 1
    assert refusals > 100


@seeded
@given(st.sampled_from(["", "klt1-", "klt1-0000", "klt1-%", "#klt0-"]), st.text() | st.text("0-z%2 "))
def test_any_text_is_refused_as_a_link(start, rest):
    with suppress(KeltisError):
        raise AssertionError(from_link(start + rest))


@seeded
@given(st.binary() | st.text('[]{}",:\\ 1e-u\n').map(str.encode))
def test_any_file_is_refused_or_read_as_json(data):
    with suppress(KeltisError):
        value = read_json(data)
        assert read_json(json.dumps(value).encode()) == value
