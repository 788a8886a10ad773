"""What is particular to the card game's table: grey cards, pairs, closed rows and the last round."""

import re

import pytest

from app.play.start import daily
from keltis_core import Game, choose_move, to_link
from tests.fake_page import FakePage
from tests.page.tables import first_position, game_of, opened, phase, play, standings, started
from tests.playing import deck, record

BOT = {"bots": [None, "easy"]}
PASS = ["draw deck", "discard r0", "draw deck"], ["draw deck", "discard r1", "draw deck"]


def table_with(hand, *moves):
    """The hand is seat 0's, and the rival holds the cards that `PASS` discards."""
    setup = {"deck": deck(hand, "r0 r1", name="card-game")}
    return opened(Game.from_record(record("card-game", setup=setup, moves=list(moves), table=BOT)))


def offered(page):
    return {control["data-move"] for control in page.find(data_move=True)}


def picked(page):
    return sorted(control["data-pick"] for control in page.find(data_pick=True, aria_pressed="true"))


def pick(page, *cards):
    for card in cards:
        page.click(data_pick=card, aria_pressed="false")


def test_the_analysis_shows_a_pair_s_chance_on_its_wishing_stone():
    setup = {"deck": deck("g5 b5", "r0 r1", name="card-game")}
    game = Game.from_record(record("card-game", setup=setup, moves=["pair g5 b5"], table={"resigned": [0]}))
    page = FakePage(f"/analysis/{to_link(game)}/0")
    chance = page.app.screen.table.scene().chance("pair g5 b5")
    assert chance and re.search(f'stone 5"[^>]*><span[^>]*>{chance}<', page.host.regions["circle-lights"])


def test_a_grey_card_lights_every_place_where_it_may_go():
    page = table_with("g5 b5 n5 y9", "play g5", *PASS[0], "play b5", *PASS[1])
    pick(page, "n5")
    assert offered(page) == {"play n5", "play n5 g", "play n5 b", "discard n5"}
    assert {place["data-takes"] for place in page.find(data_takes=True)} == offered(page)


def test_a_picked_card_marks_those_that_make_a_pair_with_it():
    page = table_with("g5 b5 n5 y9")
    pick(page, "g5")
    partners = [
        card["data-pick"] for card in page.find(data_pick=True) if "makes a pair" in card["aria-label"]
    ]
    assert partners == ["b5", "n5"]


@pytest.mark.parametrize(("cards", "move"), [(("n5", "g5"), "pair g5 n5"), (("g5", "g5"), "pair g5 g5")])
def test_a_pair_is_made_by_choosing_its_two_cards(cards, move):
    page = table_with("g5 g5 n5 y9")
    pick(page, *cards)
    assert picked(page) == sorted(cards)
    page.click(data_move=move)
    assert game_of(page).view(0).tableau.stone_numbers[0] == (5,)
    assert "Draw 2 cards" in page.text


def test_a_card_of_another_number_takes_the_place_of_a_picked_pair():
    page = table_with("g5 n5 y9")
    pick(page, "g5", "n5", "y9")
    assert picked(page) == ["y9"]


def test_cards_whose_wishing_stone_is_gone_make_no_pair():
    page = table_with("g5 b5 n5 y5", "pair y5 g5", "draw deck", *PASS[0])
    pick(page, "b5", "n5")
    assert picked(page) == ["n5"]


def test_one_undo_takes_a_whole_pair_back():
    page = table_with("g5 n5")
    page.move("pair g5 n5")
    page.click(id="undo")
    assert not game_of(page).history


def test_closed_rows_are_counted_in_sight():
    assert "Closed: 1/5" in table_with("ge", "play ge").text


def test_the_last_round_counts_the_cards_that_may_still_be_played():
    def can_play(game):
        return phase(game) == "last" and game.to_move == 0 and len(game.legal_moves()) > 1

    game = first_position("card-game", can_play, **BOT)
    page = opened(game)
    assert "Last cards: 2" in page.text
    page.move(game.legal_moves()[0])
    assert "Last cards: 1" in page.text


def test_a_player_with_no_last_card_to_play_is_told_so_and_ends_the_turn_themselves():
    def must_skip(game):
        return game.legal_moves() == ["skip"] and game.to_move != game.view(0).tableau.stopped_by

    page = opened(first_position("card-game", must_skip))
    page.take_device()
    assert "None of your cards fits." in page.text and offered(page) == {"skip"}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_finished_games_link_has_fewer_than_600_characters(seats):
    table = {"bots": [None, *["medium"] * (seats - 1)]}
    game = Game.from_record(record("card-game", seats, seed=2**127 + seats, table=table))
    while not game.is_over:
        game.play(choose_move(game.view(game.to_move), "medium", None))
    assert len(to_link(game)) < 600


def test_a_series_goes_on_from_the_card_game_to_one_with_a_board():
    page = started(game="card-game", then1="dice", seat1="easy")
    first = play(page)
    page.click(id="rematch")
    second = play(page)
    assert (first.name, second.name) == ("card-game", "dice")
    totals = {
        name: first.scores()[first.players.index(name)] + score
        for name, score in zip(second.players, second.scores(), strict=True)
    }
    assert list(totals.values()) in standings(page).values()


def test_it_has_a_game_of_the_day():
    page = FakePage("/days/card-game")
    page.click(id="play-deal")
    assert game_of(page).record()["seed"] == daily.daily_game("card-game", daily.today()).record()["seed"]
