"""What holds in every position of every game, on built-in and altered boards."""

import json
import random
from collections import Counter

import pytest

from keltis_core import Game, KeltisError
from keltis_core.notation import CARDS, COLOURS
from keltis_core.view import View
from tests.playing import every_table, finished, positions

WRONG_MOVES = [
    *(f"{verb} {card}" for verb in ("play", "discard", "take") for card in CARDS[::4]),
    *(f"{verb} {colour}" for verb in ("draw", "step", "move", "unlay", "reroll") for colour in COLOURS),
    *["draw deck", "enter large", "move small start a1", "move large a1 a9", "flip", "keep", "leave", "skip"],
    *["play ge", "play n5", "play n5 g", "play g5 g", "play n5 n", "play n5 ry", "draw n", "draw ry"],
    *["pair r5 g5", "pair g5 r5", "pair g5 g5", "pair ge ge", "pair r0 n0", "pair g5", "pair g5 x"],
    *["", "play", "play g11", "keep g", "reroll", "move x", "\ud800", None, 7, ["skip"]],
]


# All of a game's cards or tiles, written out here as the rules list them.
BOXES = {
    "base": Counter(CARDS * 2),
    "new-ways": Counter(CARDS * 2),
    "tiles": Counter(CARDS),
    "card-game": Counter(
        [*CARDS, *(f"{c}{face}" for c in COLOURS for face in "34567ee"), *(f"n{n}" for n in range(11))]
    ),
}


def laid(name, tableau):
    if name == "card-game":
        return [card for rows in tableau.rows for row in rows for card in row]
    return [
        f"{colour}{number}"
        for rows in tableau.rows
        for colour, row in zip(COLOURS, rows, strict=True)
        for number in row
    ]


def everything(name, position):
    """Every card or tile in play, wherever it is."""
    tableau, secrets = position.tableau, position.secrets
    if name == "tiles":
        deciding = list(tableau.flipped[-1:]) if tableau.phase == "decide" else []
        return Counter([*secrets.tiles, *tableau.face_up, *deciding, *laid(name, tableau)])
    held = [card for cards in (*secrets.hands, *tableau.piles) for card in cards]
    return Counter([*secrets.deck, *held, *laid(name, tableau)])


@every_table
def test_every_piece_is_somewhere(name, seats, altered):
    for game in positions(name, seats, altered):
        position = game._position
        tableau = position.tableau
        if name == "dice":
            assert len(tableau.dice) == 5
            assert sum(tableau.stones) <= 40
            assert all(sum(map(bool, steps)) <= 4 for steps in tableau.steps)
            continue
        if not game.history:
            dealt = everything(name, position)
            assert dealt.total() == BOXES[name].total() - (30 if seats == 2 and name != "tiles" else 0)
            assert dealt <= BOXES[name]
        assert everything(name, position) == dealt
        if name != "tiles":
            assert tableau.hand_sizes == tuple(map(len, position.secrets.hands))
            assert tableau.deck_size == len(position.secrets.deck)
            on_board = sum(tile.startswith("stone") for tile in getattr(tableau, "tiles", {}).values())
            on_board += sum(getattr(tableau, "stone_piles", ())) + len(getattr(tableau, "free_stones", ()))
            assert on_board + sum(tableau.stones) == (30 if name == "new-ways" else 9)


@every_table
def test_a_record_replays_to_the_same_position(name, seats, altered):
    for game in positions(name, seats, altered, seeds=[0], every=37):
        again = Game.from_record(json.loads(json.dumps(game.record())))
        assert again._position.tableau == game._position.tableau
        assert again._position.secrets == game._position.secrets
        assert (again.history, again.record()) == (game.history, game.record())


@every_table
def test_a_cut_game_is_the_earlier_one(name, seats, altered):
    whole = Game.from_record(finished(name, seats, altered))
    for game in positions(name, seats, altered, seeds=[0], every=41):
        earlier = whole.cut(len(game.history))
        assert (earlier.view(0), earlier.record()) == (game.view(0), game.record())
    assert whole.is_over


@every_table
def test_there_is_a_move_until_the_end_and_each_has_one_name(name, seats, altered):
    for game in positions(name, seats, altered):
        legal = game.legal_moves()
        assert len(set(legal)) == len(legal)
        assert bool(legal) != game.is_over == (game.to_move is None)
        assert [game.view(seat).legal_moves() for seat in range(seats)] == [
            legal if seat == game.to_move else [] for seat in range(seats)
        ]
    assert game.is_over
    lines = map(game.view(0).tableau.score_lines, range(seats))
    assert game.scores() == [sum(line.points for line in own) for own in lines]
    assert {game.scores()[seat] for seat in game.winners()} == {max(game.scores())}


@every_table
def test_a_refused_move_changes_nothing(name, seats, altered):
    for game in positions(name, seats, altered, seeds=[0], every=13):
        before, history, legal = game._position.copy(), game.history, game.legal_moves()
        for move in WRONG_MOVES:
            if move not in legal:
                with pytest.raises(KeltisError, match=f"Move {len(history) + 1} "):
                    game.play(move)
        assert (game._position.tableau, game._position.secrets) == (before.tableau, before.secrets)
        assert game.history == history


@every_table
def test_views_and_copies_stay_as_they_were_taken(name, seats, altered):
    taken = [
        (game.view(0), repr(game.view(0)), twin := game._position.copy(), repr(twin.secrets))
        for game in positions(name, seats, altered, seeds=[0], every=29)
    ]
    for view, view_then, twin, secrets_then in taken:
        assert (repr(view), repr(twin.secrets)) == (view_then, secrets_then)


def with_other_secrets(game, seat, chance):
    """A record of the same moves, with a new seed and all that the seat has not seen dealt anew."""
    record, position = game.record(), game._position
    first = game.cut(0)._position
    if game.name == "dice":
        rolled = [event.what for played in game.history for event in played.events if event.kind == "roll"]
        setup = {"rolls": first.tableau.dice + "".join(rolled)}
    elif game.name == "tiles":
        hidden = position.secrets.tiles
        setup = {"stock": [*position.tableau.flipped, *chance.sample(hidden, len(hidden))]}
    elif game.name == "card-game":
        setup = {"deck": other_deck(game, first.secrets, seat, chance)}
    else:
        setup = {"tiles": first.tableau.tiles, "deck": other_deck(game, first.secrets, seat, chance)}
    return record | {"seed": chance.getrandbits(128), "setup": setup}


def other_deck(game, deal, seat, chance):
    cards = [card for hand in deal.hands for card in hand] + deal.deck[::-1]
    places = iter(range(len(cards)))
    unshown = [[next(places) for _ in hand] for hand in deal.hands]  # by seat: places in `cards`
    shown = [[] for _ in deal.hands]
    for event in (event for played in game.history for event in played.events):
        if event.kind == "draw_deck":
            unshown[event.seat].append(next(places))
        elif event.kind == "draw":
            shown[event.seat].append(event.what)
        elif event.kind in ("play", "discard"):
            if event.what in shown[event.seat]:
                shown[event.seat].remove(event.what)
            else:
                unshown[event.seat].remove(next(p for p in unshown[event.seat] if cards[p] == event.what))
    hidden = [place for other, held in enumerate(unshown) if other != seat for place in held] + list(places)
    put_away = (BOXES[game.name] - Counter(cards)).elements()
    pool = [cards[place] for place in hidden] + list(put_away)
    for place, card in zip(hidden, chance.sample(pool, len(hidden)), strict=True):
        cards[place] = card
    return cards


@every_table
def test_hidden_cards_never_change_a_view_or_the_log(name, seats, altered):
    chance, changed = random.Random(1), 0
    for game in positions(name, seats, altered, seeds=[0], every=31):
        seat = chance.randrange(seats)
        twin = Game.from_record(with_other_secrets(game, seat, chance))
        changed += twin._position.secrets != game._position.secrets
        assert twin.view(seat) == game.view(seat)
        assert repr(twin.view(seat)) == repr(game.view(seat))
        assert twin.history == game.history
    assert changed


@every_table
def test_a_sampled_world_looks_the_same_and_plays_on(name, seats, altered):
    chance = random.Random(2)
    for game in positions(name, seats, altered, seeds=[0], every=7):
        seat = chance.randrange(seats)
        view = game.view(seat)
        world = view.imagine(chance)
        assert View.of(name, world, seat) == view
        if name != "dice":
            assert everything(name, world) <= BOXES[name]
            assert everything(name, world).total() == everything(name, game._position).total()
        for other, known in enumerate(getattr(view.tableau, "known", ())):
            assert Counter(known) <= Counter(world.secrets.hand(other))
            assert Counter(known) <= Counter(game.view(other).hand)
        for _ in range(10):
            if legal := world.legal_moves():
                world.apply(chance.choice(legal))
        assert game.view(seat) == view


@every_table
def test_previews_tell_the_truth(name, seats, altered):
    for game in positions(name, seats, altered, seeds=[0], every=3):
        for move in game.legal_moves():
            preview = game.view(game.to_move).preview(move)
            real = game._position.copy()
            events = real.apply_and_tell(move)
            assert preview.events == events[: len(preview.events)]
            assert not any(event.reveals for event in preview.events)
            assert preview.reveals == any(event.reveals for event in events)
            assert (preview.ends_game, preview.next_phase) == (bool(real.tableau.ending), real.tableau.phase)
            # What a reroll may win is left open.
            scored = game._position.tableau if move.startswith("reroll") else real.tableau
            assert (preview.scores, preview.winners) == (scored.scores(), scored.winners())
