"""Links: short, whole, and never mistaken for another game."""

import json
import random
import re
import textwrap
import zlib
from urllib.parse import quote

import pytest

from keltis_core import Game, KeltisError, from_link, to_link
from keltis_core.link import envelope, link_of, moves, record_of
from keltis_core.position import Position
from tests.playing import deck, every_game, every_table, finished, record, refused

FULL_TABLE = {
    "id": "k3x9qa7m2p",
    "bots": [None, "expert", "hard", "medium"],
    "kind": "challenge",
    "practice": True,
    "day": "2026-12-25",
    "bots_version": 1,
    "beat": {"name": "Ann", "score": 41},
}
RECORD = finished("base", 4)
LINK = link_of(RECORD)
URL = f"https://example.org/games/keltis/index.html?from=chat#{LINK}"


@every_table
def test_a_link_carries_the_whole_record(name, seats, altered):
    whole = finished(name, seats, altered) | {"table": FULL_TABLE}
    assert from_link(to_link(Game.from_record(whole))).record() == whole


@pytest.mark.parametrize(
    "unusual",
    [
        record(seed=0),
        record(seed=str(2**128 - 1), players=["<b>Zoë</b> 🍀", '"\\\n']),
        record(setup={"deck": deck("g1")}, options={}, board="base"),
        record(table={"z": [1.5, -0.25, 10**30, {"": None}], "a": "\0", "seed": 1}),
        record(table={"noise": random.Random(1).randbytes(100_000).hex()}),
        record("dice", moves=["keep", "skip"] * 2500),
    ],
)
def test_unusual_records_survive(unusual):
    game = Game.from_record(unusual)
    again = from_link(to_link(game)).record()
    assert again == game.record()
    assert json.dumps(again.get("table")) == json.dumps(unusual.get("table"))


def test_moves_of_a_further_game_are_spelled_out():
    unknown = ["play g7", "swap g7 b2", "move huge a1 a2", "draw", "grüß"]
    assert moves.unpack(moves.pack(unknown)) == unknown


@every_game
def test_an_ordinary_game_takes_at_most_600_characters(name):
    for seed in range(8):
        chance = random.Random(seed)
        game = Game.from_record(record(name, 4, seed=2**127 + chance.getrandbits(127), table=FULL_TABLE))
        while not game.is_over and len(game.history) < 350:
            game.play(chance.choice(game.legal_moves()))
        assert len(to_link(game)) <= 600


def test_the_order_of_legal_moves_does_not_matter(monkeypatch):
    in_order = Position.legal_moves
    monkeypatch.setattr(Position, "legal_moves", lambda position: in_order(position)[::-1])
    assert to_link(Game.from_record(RECORD)) == LINK
    assert from_link(LINK).record() == RECORD


def test_a_link_has_short_words_and_never_ends_in_punctuation():
    for size in range(1, 700):
        data = random.Random(size).randbytes(size)
        link = envelope.seal(data)
        assert re.fullmatch(r"([0-9A-Za-z]{1,250}-)+[0-9A-Za-z]{1,250}", link)
        assert envelope.unseal(link) == data


@pytest.mark.parametrize(
    "pasted",
    [
        URL,
        f"#{LINK}",
        f"Your turn! {URL}. See you",
        f"Look ({URL}), and {URL[:20]} too",
        f"[our game]({URL})",
        f"„{URL}“ – viel Spaß",
        f"{URL}?utm_source=chat",
        f"{URL}\nThanks",
        f"https://klt1-club.example/#{LINK}",
        URL.replace("#", "%23"),
        URL.replace("-", "%2D"),
        "https://mail.example/?url=" + quote(quote(URL, safe=""), safe="") + "&data=1",
        quote("\r\n".join(textwrap.wrap(URL, 50))),
        "\n".join(f"> {line}" for line in textwrap.wrap(f"On Monday Ann wrote: {URL} bye", 57)),
        "\u200b".join(textwrap.wrap(URL, 7)),
    ],
    ids=lambda pasted: pasted[:20],
)
def test_a_link_is_found_in_pasted_text(pasted):
    assert record_of(pasted) == RECORD


def test_a_link_cut_anywhere_is_refused():
    for length in range(len(LINK)):
        with refused("link_cut" if length >= len("klt1-") else "no_link", "Copy"):
            from_link(LINK[:length])


def test_a_link_changed_anywhere_is_refused():
    for place, letter in enumerate(LINK):
        for other in ("", "x" if letter != "x" else "y", f"{letter}0"):
            with pytest.raises(KeltisError):
                from_link(LINK[:place] + other + LINK[place + 1 :])
    with refused("link_changed", "checksum", "sent again"):
        from_link(LINK[:50] + LINK[50:].swapcase())


def test_the_link_after_the_hash_names_the_cause():
    with refused("link_cut"):
        from_link(f"https://klt9-club.example/#{LINK[:100]}")


def test_a_link_from_a_newer_version_asks_for_an_update():
    with refused("link_too_new", "Update"):
        from_link(LINK.replace("klt1-", "klt2-"))
    with refused("format_too_new", "Update"):
        from_link(link_of(RECORD | {"format": 2}))


def sealed(header, tail=b"\0\0"):
    return envelope.seal(b"\0" + zlib.compress(header, wbits=-15) + tail)


@pytest.mark.parametrize(
    ("link", "code"),
    [
        (LINK + " " * 2**20, "link_too_large"),
        (sealed(b" " * 20_000_000), "link_too_large"),
        (sealed(b"[" * 200_000), "link_unreadable"),
        (sealed(b"[]"), "link_unreadable"),
        (sealed(b"{}", tail=b""), "link_unreadable"),
        (link_of(record("dice", moves=["keep"] * 5001)), "too_many_moves"),
        (link_of(record("tiles", moves=["flip", "flip"])), "illegal_move"),
        (None, "not_text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_sound_checksum_does_not_excuse_bad_content(link, code):
    with refused(code):
        from_link(link)
