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
from tests.page.library import download, upload
from tests.page.tables import game_of, play, resign, started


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
        assert not page.find(id="first-win")
        page.click(id="rematch")


def test_a_game_moves_the_rating_as_glicko_does():
    """Worked by hand for an even game: d = 400 / ln 10 * 2 = 347.4, and the deviation is 100 before it."""
    before = PlayerRating("base", RATINGS["base"]["medium"], (100**2 - DRIFT**2) ** 0.5)
    won, drawn, lost = (before.after(result(scores=scores)) for scores in ((9, 1), (5, 5), (1, 9)))
    changes = [each.value - before.value for each in (won, drawn, lost)]
    assert changes == pytest.approx([26.58, 0, -26.58], abs=0.01)
    assert won.deviation == pytest.approx(96.10, abs=0.01)
    assert (won.beaten, drawn.beaten, lost.beaten) == (("medium",), (), ())


def test_several_opponents_weigh_as_one_game_and_resigning_loses_to_all():
    before = PlayerRating("base", RATINGS["base"]["medium"])
    table = (None, "medium", "medium")
    assert before.after(result(table, (9, 1, 2))) == before.after(result())
    assert before.after(result(table, (5, 1, 9))).value == before.value
    resigned = result(table, (9, 1, 2), resigned=True, winners=[2])
    assert before.after(resigned) == before.after(result(scores=(1, 9)))


def test_after_help_only_the_losses_to_each_opponent_move_the_rating():
    before, second = PlayerRating.first("base"), result((None, "easy", "expert"), (5, 1, 9))
    assert before.after(second).value > before.value > before.after(second, had_help=True).value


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
    assert "(−" in said(page)


def choose_game(page, game):
    page.host.forms["setup"] = page.app.screen.form | {"game": game}
    page.app.dispatch("setup")
    page.host.forms.clear()


def offered_at_home(page):
    form = json.loads(FakePage("", page.memory).memory[setup.KEY])
    return form[f"whom-{form['game']}"].split()[1]


def test_the_start_screen_shows_my_rating_in_the_chosen_game():
    page = started(game="dice")
    assert not FakePage("", page.memory).find(data_rating=True)
    resign(page)
    rating = re.search(r"\d{3,}", said(page))[0]
    page.open("")
    assert page.find(data_rating=rating)
    choose_game(page, "tiles")
    assert not page.find(data_rating=True)


def test_the_start_screen_offers_whom_the_last_result_offered():
    page = started(game="dice", seat1="medium")
    win(page)
    assert said(page, "climb") == "Next: Una" and offered_at_home(page) == "Una"
    page.click(id="climb"), resign(page)
    assert said(page, "climb") == f"Next: {offered_at_home(page)}" != "Next: Una"


def test_an_opponent_that_i_choose_holds_for_that_game_only():
    page = FakePage()
    page.click(id="opponents"), page.click(id="rung-expert")
    choose_game(page, "dice")
    assert offered_at_home(page) == "Hazel"
    page = page.reloaded()
    choose_game(page, "base")
    assert offered_at_home(page) == "Maeve"
    page.click(id="start")
    assert game_of(page).players == ["", "Maeve"]
    resign(page)
    assert offered_at_home(page) != "Maeve"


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
