"""The player's rating, the way up the ladder, and the start screen that suggests an opponent."""

import json
import re

import pytest

from app.play.game.opponents import OPPONENTS
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo
from app.play.library.rating import DRIFT, PlayerRating
from app.play.start import setup
from keltis_core import Game, choose_move
from keltis_core.bots.ladder import RATINGS, RUNGS, level_for
from tests.fake_page import FakePage, Memory
from tests.page.tables import game_of, play, resign, started
from tests.page.test_library import download, upload


def result(bots=(None, "medium"), scores=(9, 1), **more):
    winners = [seat for seat, score in enumerate(scores) if score == max(scores)]
    players = [""] * len(bots)
    save = Save("id", "", None, 0, "base", players, list(bots), "", False, 9, None, list(scores), winners)
    return save._replace(**more)


def said(page, element="rating"):
    return re.sub("<[^>]*>", "", re.search(f'id="{element}"[^>]*>(.*?)</(span|p|button)>', page.host.html)[1])


def rating_in(memory):
    return said(FakePage("/stats", memory))


def win(page):
    """Play this opponent until a game is won."""
    while play(page).winners() != TableInfo.of(game_of(page).record()).people:
        assert not page.find(id="climb") and not page.find(id="first-win")
        page.click(id="rematch")


def test_a_game_moves_the_rating_as_glicko_does():
    """Worked by hand for an even game: d = 400 / ln 10 * 2 = 347.4, and the deviation is 100 before it."""
    before = PlayerRating("base", RATINGS["base"]["medium"], (100**2 - DRIFT**2) ** 0.5)
    won, drawn, lost = (before.after(result(scores=scores)) for scores in ((9, 1), (5, 5), (1, 9)))
    changes = [each.value - before.value for each in (won, drawn, lost)]
    assert changes == pytest.approx([26.58, 0, -26.58], abs=0.01)
    assert won.deviation == pytest.approx(96.10, abs=0.01)
    assert (won.beaten, drawn.beaten, lost.beaten) == ({"medium"}, set(), set())


def test_several_opponents_weigh_as_one_game_and_resigning_loses_to_all():
    before = PlayerRating("base", RATINGS["base"]["medium"])
    table = (None, "medium", "medium")
    assert before.after(result(table, (9, 1, 2))) == before.after(result())
    assert before.after(result(table, (5, 1, 9))).value == before.value
    resigned = result(table, (9, 1, 2), resigned=True, winners=[2])
    assert before.after(resigned) == before.after(result(scores=(1, 9)))


@pytest.mark.parametrize(
    "unrated",
    [
        {"hinted": True},
        {"practice": True},
        {"to_move": 0},
        {"game": "dice"},
        {"bots": (None, None)},
        {"bots": ("easy", "hard")},
        {"bots": (None, None, "hard"), "scores": (9, 1, 1)},
    ],
)
def test_only_unaided_games_against_the_computer_are_rated(unrated):
    assert PlayerRating.of("base", [result(), result(**unrated)]).games == 1


def test_two_rungs_are_climbed_and_an_export_imported_twice_gives_the_same_rating():
    page = started(game="dice", seat1="easy", name0="Ann")
    for name, following in (("Pip", "Hazel"), ("Hazel", "Fergus")):
        win(page)
        assert f"Your first win against {name}!" in page.text
        shown = said(page)
        assert said(page.reloaded()) == shown
        page.click(id="climb")
        assert game_of(page).players == ["Ann", following]
    assert "against Fergus" in FakePage("", page.memory).text
    here, export = rating_in(page.memory), download(FakePage("/games", page.memory), id="export-all")
    assert re.search(r"\d{3,}", shown)[0] == re.search(r"\d{3,}", here)[0]
    for memory in (Memory(), page.memory):
        for _time in range(2):
            upload(FakePage("/games", memory), export)
            assert rating_in(memory) == here


def test_only_the_first_win_is_marked_and_a_result_says_what_changed():
    page = started(game="dice", seat1="easy")
    win(page), page.click(id="rematch"), win(page)
    assert not page.find(id="first-win") and "(+" in said(page)
    page.click(id="rematch"), page.take_device(), resign(page)
    assert "(−" in said(page) and not page.find(id="climb")


def test_play_follows_the_rating_until_an_opponent_is_chosen():
    page = started(game="dice", seat1=setup.EVEN)
    assert "Hazel" in game_of(page).players
    for _game in range(3):
        resign(page), page.click(id="rematch")
    page.open("")
    whom = {game: json.loads(page.memory[setup.KEY])[f"whom-{game}"] for game in ("base", "dice")}
    assert whom == {"base": "against Hazel (computer)", "dice": "against Pip (computer)"}
    page.click(id="opponents"), page.click(id="rung-expert")
    page = page.reloaded()
    assert said(page, "opponents") == "Try Pip for an even game"
    page.click(id="start")
    assert game_of(page).players == ["", "Maeve"]
    page.open(""), page.click(id="opponents"), page.click(id="rung-easy")
    assert json.loads(page.memory[setup.KEY])["seat1"] == setup.EVEN


@pytest.mark.parametrize("rung", RUNGS[1:-1])
def test_the_page_plays_the_rung_that_the_benchmark_measures(rung):
    game = play(started(game="dice", seat1=rung))
    assert game.players[1] == OPPONENTS[rung].name
    replay = Game.from_record(game.record() | {"moves": []})
    for played in game.history:
        view = replay.view(played.seat)
        assert played.seat == 0 or played.move == choose_move(view, level_for(view, rung), None)
        replay.play(played.move)


def test_what_differs_from_the_usual_game_is_summed_up():
    def summary(**form):
        page = started(**form)
        return json.loads(page.memory[setup.KEY])[f"changes-{form.get('game', 'base')}"]

    assert summary() == "" == summary(game="dice", tiebreak="on", first="3")
    assert summary(game="dice", board_dice="dice-branches") == "Side with forbidden spaces"
    changed = summary(seat2="easy", first="lot", then1="tiles", hints="no", no_counting="on", practice="on")
    assert changed.split(" · ") == [
        "3 players",
        "Anyone may start",
        "A series of 2 games",
        "No hints",
        "Cards cannot be looked up",
        "Practice",
    ]


def test_a_hint_says_that_it_costs_the_rating_and_so_does_the_result():
    page = started(game="tiles")
    page.click(id="hint")
    assert "does not change your rating" in page.app.message.text
    resign(page)
    assert page.find(id="unrated") and not page.find(id="rating")
