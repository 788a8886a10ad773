"""The strategy pages, and their lessons played as puzzles."""

import pytest

from app.games import games_with, strategy_of
from keltis_core import from_link
from keltis_core.boards import current
from keltis_tools.puzzles import candidate
from tests.fake_page import FakePage

# What each lesson's answer must differ in from the tempting move.
THEMES = {
    "base": ["rows", "stones", "rows", "clovers", "ending"],
    "new-ways": ["rows", "stones", "clovers"],
    "tiles": ["rows", "tiles", "stones"],
    "dice": ["dice", "clovers", "stones"],
}


@pytest.mark.parametrize("name", games_with("strategy"))
def test_each_lesson_has_a_position_on_the_box_s_board_that_turns_on_it(name):
    for lesson, theme in zip(strategy_of(name), THEMES[name], strict=True):
        game = from_link(lesson.link)
        assert (game.name, game.record().get("board", name)) == (name, current(name))
        assert candidate(game.view(game.to_move)).theme == theme


def test_an_address_beyond_the_last_lesson_opens_none():
    assert all("puzzle" not in FakePage(f"/strategy/{rest}").host.page_data for rest in ("base/6", "dice/4"))


@pytest.mark.parametrize(("name", "number"), list(zip(games_with("strategy"), (5, 2, 3, 1), strict=True)))
def test_a_lesson_is_read_tried_and_leads_on(name, number):
    lessons = strategy_of(name)
    page = FakePage("/strategy/base")
    page.click(id=f"tab-{name}")
    for lesson in lessons:
        games = "1 game" if lesson.wins == 1 else f"{lesson.wins} games"
        assert lesson.text in page.text and f"only {games} in 100" in page.text
    page.click(id=f"lesson-{number}")
    assert lessons[number - 1].title in page.reloaded().text
    page.click(id="give-up")
    page.click(id="next-puzzle")
    assert (lessons[number].title if number < len(lessons) else "Try it") in page.text
