"""What changes no record: the throw, the choice of a tile, and the final count."""

import re

import pytest

from app.games.tiles import places
from keltis_core import Game
from tests.fake_page import Memory
from tests.page.tables import dealt, first_position, game_of, open_dialog, opened, phase
from tests.playing import every_game, finished, record

BOT = [None, "medium"]


def rolled(rolls, **more):
    return Game.from_record(record("dice", setup={"rolls": rolls}, **more))


def test_nothing_gives_a_roll_away_before_the_throw():
    def seen(roll):
        page = opened(rolled(f"ggppb{roll}", table={"id": "a"}))
        page.move("keep")
        page.move("move g")
        assert [control["data-pick"] for control in page.find(data_pick=True)] == ["next"]
        assert not page.find(data_move=True)
        shown = [page.host.html]
        for control in ("say-hand", "say-board", "open-log"):
            page.click(id=control)
            shown.append(page.host.html)
        open_dialog(page, "text")
        return [*shown, page.host.html, *page.host.spoken]

    assert seen("rrrss") == seen("yypbb")


def test_the_throw_shows_and_says_the_roll_and_is_no_move():
    page = opened(rolled("rrgss"))
    page.click(data_pick="next")
    assert "".join(die["data-pick"] for die in page.find(data_pick=True) if "die-" in die["id"]) == "rrgss"
    assert page.host.spoken[-1] == "Ann: rolled red, red, green, wishing stone, wishing stone."
    assert game_of(page).history == ()


def test_a_lit_field_keeps_the_dice_and_moves_in_one_gesture():
    page = opened(rolled("rrgss"))
    page.click(data_pick="next")
    page.click(id="to-field-r2")
    assert game_of(page).record()["moves"] == ["keep", "move r"]


def test_the_cup_takes_the_dice_that_are_picked():
    page = opened(rolled("rrgss"))
    page.click(data_pick="next")
    for piece in ("small start", "r", "g"):
        page.click(data_pick=piece)
    page.click(data_takes="reroll rg")
    assert game_of(page).record()["moves"][0] == "reroll rg"


def lying(page):
    """What is on each place: a tile's name, "down" or "bare"."""
    spots = (element for element in page.find(class_=True) if element["class"].split()[0] == "spot")
    return [spot["id"][6:] if "field-" in spot.get("id", "") else spot["class"].split()[1] for spot in spots]


def test_the_chosen_tile_turns_and_stays_where_it_lies_also_after_a_reload():
    page, plain = opened(dealt("tiles", id="a")), opened(dealt("tiles", id="a"))
    for place in ("0", "54", "17"):
        assert len(page.find(data_move="flip")) == 1
        page.click(data_action="turn_over", data_value=place)
        page.move("leave")
        plain.move("flip")
        plain.move("leave")
    expected = ["down"] * 55
    expected[0], expected[54], expected[17] = first, _second, _third = game_of(page).view(0).tableau.face_up
    assert lying(page) == lying(page.reloaded()) == expected
    assert page.host.fragment == plain.host.fragment
    page.move(f"take {first}")
    assert lying(page) == ["bare", *expected[1:]]


@pytest.mark.parametrize("stored", ["{", '{"7": [0, 0]}', '{"7": "x"}', '{"7": [[], 1]}'])
def test_damaged_places_give_the_usual_spread(stored):
    usual = opened(dealt("tiles")).app.screen.table.gestures.order
    assert (
        opened(dealt("tiles"), memory=Memory({places.KEY: stored})).app.screen.table.gestures.order == usual
    )
    assert sorted(usual) == list(range(55))


def test_with_no_pauses_a_flipped_tile_that_does_not_fit_is_shown():
    game = first_position("tiles", lambda g: g.to_move == 0 and g.legal_moves() == ["leave"], bots=BOT)
    page = opened(game.cut(len(game.history) - 1))
    page.move("flip")
    assert phase(game_of(page)) == "decide"
    assert page.find(id="flipped", data_pick=game.view(0).tableau.flipped[-1])
    assert "It does not fit." in page.text


def ended(name):
    """A page with motion, just after its game's last move."""
    whole = Game.from_record(finished(name, 3))
    page = opened(whole.cut(len(whole.history) - 1), reduced_motion=False)
    page.move(whole.history[-1].move, settle=False)
    return page, whole.scores()


def totals(page, mark):
    return [int(text.replace("−", "-")) for text in re.findall(rf"{mark}[^>]*>([-−\d]+)<", page.host.html)]


@every_game
def test_the_count_rises_step_by_step_to_the_true_totals(name):
    page, scores = ended(name)
    running = []
    while page.find(data_pick="next"):
        assert totals(page, "data-final-score") == scores
        running.append(totals(page, 'id="so-far'))
        page.step()
    assert running[0] == [0, 0, 0]
    assert running[-1] == scores == totals(page, "data-final-score")
    assert len({tuple(sums) for sums in running}) > 2


def test_the_count_can_be_skipped_and_does_not_come_back():
    page, scores = ended("dice")
    page.click(settle=False, data_pick="next")
    for _ in range(3):
        assert not page.find(data_pick="next")
        assert not page.find(inert=True)
        page.step()
    assert totals(page, "data-final-score") == scores
