"""Seeded random boards and games, for the tests of the engine and of its formats."""

import random
from collections import Counter
from contextlib import contextmanager
from functools import cache

import pytest

from keltis_core import Game, KeltisError
from keltis_core.boards import built_in
from keltis_core.notation import CARDS, COLOURS
from keltis_core.rules import GAMES
from keltis_tools.puzzles import COACHED

NAMES = ["Ann", "Bernd", "Chloé", "Dirk"]

# Every game for each number of players, on its own board and on an altered one.
TABLES = [(name, seats, altered) for name in GAMES for seats in (2, 3, 4) for altered in (False, True)]
every_table = pytest.mark.parametrize(("name", "seats", "altered"), TABLES)
every_game = pytest.mark.parametrize("name", list(GAMES))
every_coached_game = pytest.mark.parametrize("name", COACHED)


@contextmanager
def refused(code, *words):
    """Expect a `KeltisError` with this code, whose message holds the words."""
    with pytest.raises(KeltisError) as caught:
        yield
    assert caught.value.code == code, caught.value
    for word in words:
        assert word in str(caught.value)


def record(name="base", seats=2, **more):
    return {"format": 1, "game": name, "players": NAMES[:seats], "seed": 7} | more


def play_on(game, chance, until=5000):
    """Play random moves. Walking is preferred, so that figures get far."""
    for _ in range(until - len(game.history)):
        if game.is_over:
            break
        legal = game.legal_moves()
        keen = [move for move in legal if move.startswith(("play", "move", "draw deck"))]
        game.play(chance.choice(keen if keen and chance.random() < 0.6 else legal))
    return game


@cache
def _finished(name, seats, altered, seed):
    chance = random.Random(f"{name} {seats} {altered} {seed}")
    board = altered_board(name, chance) if altered else name
    options = {key: values[0] for key, values in GAMES[name].OPTIONS.items() if chance.random() < 0.5}
    return play_on(
        Game.new(name, NAMES[:seats], chance.getrandbits(128), board=board, options=options), chance
    )


def finished(name, seats=2, altered=False, seed=0):
    """The record of a whole random game."""
    return _finished(name, seats, altered, seed).record()


def positions(name, seats, altered, seeds=range(3), every=1):
    """Random games, each yielded before every `every`-th move and at its end."""
    for seed in seeds:
        whole = finished(name, seats, altered, seed)
        game = Game.from_record(whole | {"moves": []})
        for number, move in enumerate(whole["moves"]):
            if number % every == 0:
                yield game
            game.play(move)
        yield game


def altered_board(name, chance):
    board = built_in(name) | _LAYOUTS[name](chance)
    board["rows"] = [chance.randint(-9, 12) for _ in board["rows"]]
    board["stones"] = sorted(chance.randint(-9, 12) for _ in range(chance.randint(1, 8)))
    return board


def _base_layout(chance):
    spots = chance.sample([(colour, stone) for colour in COLOURS for stone in range(1, 10)], 25)
    return {"spots": {colour: [stone for path, stone in spots if path == colour] for colour in COLOURS}}


def _new_ways_layout(chance):
    count = chance.randint(6, 14)
    rows = [
        [f"{lane}{row + 1}" for lane in chance.sample("abcdefghi", chance.randint(5, 9))]
        for row in range(count)
    ]
    fields = {field: {"colour": chance.choice(COLOURS + "*"), "next": []} for row in rows for field in row}
    for number, row in enumerate(rows[:-1]):
        ways = {(chance.choice(row), there) for there in rows[number + 1]}
        within_reach = [field for later in rows[number + 1 : number + 3] for field in later]
        ways |= {(here, chance.choice(within_reach)) for here in row}
        for here, there in sorted(ways):
            fields[here]["next"].append(there)
    extras = [{"spot": True}] * 22 + [{"pile": colour} for colour in COLOURS]
    for field, extra in zip(chance.sample(sorted(fields), len(extras)), extras, strict=True):
        fields[field] |= extra
    return {"rows": [0] * count, "start": rows[0], "fields": fields}


def _tiles_layout(chance):
    faces = {tile: chance.choice(["stone", "clover", "+1", "+12"]) for tile in chance.sample(CARDS, 35)}
    return {"rows": [0] * chance.randint(1, 11), "faces": faces}


def _card_game_layout(chance):
    return {"rows": [0] * chance.randint(1, 11)}


def _dice_layout(chance):
    def path():
        return "".join(chance.sample("....ccsskxxx", 8)) + chance.choice(".csk")

    return {"paths": {colour: path() for colour in COLOURS}}


_LAYOUTS = {
    "base": _base_layout,
    "new-ways": _new_ways_layout,
    "tiles": _tiles_layout,
    "dice": _dice_layout,
    "card-game": _card_game_layout,
}


def deck(*hands, draws="", seats=2, name="base"):
    """A `setup.deck` whose hands and first draws start with the given cards."""
    pack = GAMES[name].PACK
    wanted = [hand.split() for hand in hands] + [[]] * (seats - len(hands))
    rest = list((Counter(pack.cards) - Counter(" ".join([*hands, draws]).split())).elements())
    cards = []
    for hand in wanted:
        cards += hand + [rest.pop(0) for _ in range(8 - len(hand))]
    return (cards + draws.split() + rest)[: pack.in_play(seats)]
