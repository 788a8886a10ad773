"""The tutorials and the rules pages, used through their controls."""

import pytest

from app.games import tutorial_of
from app.play.game.table_info import TableInfo
from app.screens.tutorial import TutorialScreen
from app.ui.widgets import number
from keltis_core import Game, from_link, to_link
from keltis_core.boards import built_in
from keltis_core.rules import GAMES
from tests.fake_page import FakePage

each_game = pytest.mark.parametrize("game", GAMES)


def take_step(page):
    if move := page.app.screen.step.move:
        page.move(move)
    else:
        page.click(id="next")


def steps_shown(page):
    """Go through the tutorial, and stop at each step that the learner gets to see."""
    while not page.app.screen.table.flow.game.is_over:
        page.take_device()
        yield page.app.screen.step
        take_step(page)
    yield page.app.screen.step


def finished(game):
    page = FakePage(f"/learn/{game}")
    list(steps_shown(page))
    return page


@each_game
def test_a_tutorial_shows_all_its_words_and_what_they_point_at(game):
    page, texts = FakePage(f"/learn/{game}", reduced_motion=False), []
    for step in steps_shown(page):
        shown = {element.get(key) for element in page.find() for key in ("id", "data-tip")}
        pointed = {name for rule in page.find(data_pointed=True) for name in rule["data-pointed"].split(",")}
        assert set(step.points_at) == pointed <= shown
        assert step.text in page.text
        assert {control["data-move"] for control in page.find(data_move=True)} <= {step.move}
        texts.append(step.text)
    assert list(filter(None, texts)) == [step.text for step in tutorial_of(game).steps if step.text]


@each_game
def test_a_tutorial_ends_in_a_win_and_is_never_saved(game):
    page = finished(game)
    assert "You win!" in page.text
    assert page.host.fragment == f"/learn/{game}"
    assert list(page.memory) == ["tutorials"]


@each_game
def test_a_tutorial_survives_a_reload_at_every_step(game):
    page, steps = FakePage(f"/learn/{game}"), []
    while not page.app.screen.table.flow.game.is_over:
        page.take_device()
        take_step(page)
        before, page = page.app.screen, page.reloaded()
        assert page.app.screen.table.flow.game.record() == before.table.flow.game.record()
        steps.append(page.app.screen.step)
    assert steps == list(steps_shown(FakePage(f"/learn/{game}")))[1:] and "You win!" in page.text


def test_the_start_screen_points_to_the_tutorial_until_it_is_done():
    page = FakePage()
    assert "New here?" in page.text
    page.click(id="learn"), take_step(page), page.open("")
    assert "Continue the tutorial" in page.text
    page.click(id="learn")
    assert page.host.page_data["lesson"] == "1"
    page.click(id="menu"), page.click(data_action="restart")
    assert page.host.page_data["lesson"] == "0"
    list(steps_shown(page)), page.click(id="rematch")
    page.app.arrive("/learn/base", again=True), page.settle()
    assert "You win!" in page.text
    page.open("")
    assert not page.find(id="learn")
    page.click(id="menu"), page.click(id="menu-learn")
    assert page.host.page_data["lesson"] == "0"


@pytest.mark.parametrize(
    ("game", "events"),
    [
        ("base", {"play", "discard", "draw", "draw_deck", "stone", "clover", "points"}),
        ("new-ways", {"play", "discard", "draw", "draw_deck", "stone", "clover", "discard_tile"}),
        ("tiles", {"flip", "keep", "leave", "take", "stone", "clover", "points"}),
        ("dice", {"roll", "stone", "clover", "leprechaun"}),
        ("card-game", {"play", "discard", "draw", "draw_deck", "stone"}),
    ],
)
def test_the_learner_meets_what_the_words_promise(game, events):
    page = FakePage(f"/learn/{game}")
    next(step for step in steps_shown(page) if step.skips)
    history = page.app.screen.table.flow.game.history
    assert events <= {event.kind for played in history if played.seat == 0 for event in played.events}
    take_step(page)
    late = page.app.screen.table.flow.game
    assert late.winners() == [0]
    tableau = late.view(0).tableau
    counter, all_but_one = {"tiles": ("face_down", 1), "card-game": ("closed_rows", 4)}.get(
        game, ("in_goal", 4)
    )
    assert getattr(tableau, counter) == all_but_one


@each_game
def test_after_the_tutorial_comes_a_new_game_against_the_easy_bot(game):
    page = finished(game)
    page.click(id="rematch")
    record = from_link(page.host.fragment).record()
    assert (record["game"], record["moves"], TableInfo.of(record).bots) == (game, [], (None, "easy"))
    assert not record.get("setup")
    assert page.reloaded().host.fragment == page.host.fragment


@each_game
def test_the_learner_may_play_on_instead_of_leaping(game):
    page = FakePage(f"/learn/{game}")
    next(step for step in steps_shown(page) if step.skips)
    taught = page.app.screen.table.flow.game
    page.click(id="play-on")
    assert not isinstance(page.app.screen, TutorialScreen)
    assert page.app.screen.table.flow.offered == taught.legal_moves()
    assert from_link(page.host.fragment).history == taught.history


def test_a_die_that_should_stay_cannot_be_picked():
    page = FakePage("/learn/dice")
    page.click(id="next")
    page.click(id="throw")
    page.click(data_pick="g")
    assert "This die stays." in page.text
    assert not page.find(aria_pressed="true")


@each_game
def test_the_rules_mark_rulings_and_lead_to_the_tutorial(game):
    page = FakePage()
    page.app.dispatch("dialog", f"rules {game}")
    assert "Our ruling:" in page.text
    sources = {"base": "LawDawg96", "new-ways": "LawDawg96", "card-game": "Happy Meeple"}
    assert sources.get(game, "our own layout") in page.text
    page.click(id="to-tutorial")
    assert page.host.fragment == f"/learn/{game}"
    page.click(id="rules")
    assert not page.find(id="to-tutorial")


@each_game
def test_the_rules_show_the_tables_of_the_board_in_play(game):
    board = built_in(game) | {"stones": [-77, 88]}
    board["rows"][0] = -99
    page = FakePage(to_link(Game.new(game, ["Ann", "Bo"], 1, board=board)))
    page.click(id="rules")
    rules = page.host.html.partition('id="overlay"')[2]
    assert all(f">{number(value)}</dd>" in rules for value in (-77, 88, -99))
    assert "edited board" in rules
