"""The card game's rulings, and what it says of a move that it refuses."""

import pytest

from keltis_core import Game
from tests.playing import deck, record, refused


def game_with(*hands, moves=(), draws="", seats=2):
    cards = deck(*hands, draws=draws, seats=seats, name="card-game")
    return Game.from_record(record("card-game", seats, setup={"deck": cards}, moves=list(moves)))


def turns(*firsts):
    """Each move with a draw from the deck after it."""
    return [move for first in firsts for move in (first, "draw deck")]


def five_rows_closed(seats=2):
    hands = ["re ye pe", "re ye b1", "be"][:seats]
    closing = {2: "re re ye ye pe", 3: "re re be ye ye"}[seats]
    return game_with(*hands, moves=turns(*(f"play {card}" for card in closing.split()))[:-1], seats=seats)


@pytest.mark.parametrize(("seats", "cards"), [(2, 71), (3, 101), (4, 101)])
def test_cards_leave_the_game_only_with_two_players(seats, cards):
    assert Game.from_record(record("card-game", seats)).view(0).tableau.deck_size == cards - 8 * seats


def test_a_grey_card_counts_as_a_card_of_the_row_that_it_joins():
    game = game_with("g7 n7", "b1", moves=turns("play g7", "discard b1", "play n7 g"))
    assert game.view(0).tableau.rows[0][3] == ("g7", "n7") and game.scores()[0] == -3 - 4


def test_each_card_in_the_grey_row_scores_one_in_any_order():
    game = game_with(
        "n7 n2 n9", "b1 b2", moves=turns("play n7", "discard b1", "play n2", "discard b2", "play n9")
    )
    assert game.scores()[0] == 3 - 4


def test_a_rows_second_end_card_closes_no_further_row():
    game = game_with("ge ge", "b1", moves=turns("play ge", "discard b1", "play ge"))
    assert game.view(0).tableau.closed_rows == 1


@pytest.mark.parametrize(("seats", "order"), [(2, [1, 0]), (3, [2, 0, 1])])
def test_whoever_stopped_play_lays_the_last_cards_last(seats, order):
    game, movers = five_rows_closed(seats), []
    while not game.is_over:
        movers.append(game.to_move)
        game.play("skip")
    assert movers == order and game.view(0).tableau.ending == "closed"


def test_the_last_cards_can_only_be_played():
    with refused("illegal_move", "play …, skip"):
        five_rows_closed().play("discard b1")


def test_a_card_drawn_from_a_pile_is_known_until_it_leaves_in_a_pair():
    game = game_with(
        "g5 r1", "n5 b1", moves=[*turns("discard g5"), "discard b1", "draw g", *turns("discard r1")]
    )
    assert game.view(0).tableau.known[1] == ("g5",) and game.view(0).unseen().count("g5") == 1
    game.play("pair g5 n5")
    assert game.view(0).tableau.known[1] == () and game.view(0).tableau.stone_numbers == ((), (5,))


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("play g3", "row_closed"),
        ("play n3 g", "row_closed"),
        ("play n3 r", "grey_needs_number"),
        ("play g3 r", "own_row_only"),
        ("play y9", "not_in_hand"),
        ("pair g3 y3", "not_in_hand"),
        ("pair g3 g3", "held_once"),
        ("pair g3 g10", "not_a_pair"),
        ("pair re be", "not_a_pair"),
        ("pair g10 n10", "no_such_stone"),
        ("pair n3 g3", "pair_order"),
    ],
)
def test_a_refused_move_names_its_rule(move, cause):
    game = game_with("ge g3 n3 g10 n10 re be", "b1", moves=turns("play ge", "discard b1"))
    assert game.view(0).why_not(move).code == cause


def test_an_empty_grey_pile_is_named():
    with refused("illegal_move", "The grey discard pile is empty"):
        game_with("g3", moves=["play g3"]).play("draw n")
