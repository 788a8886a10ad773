"""One Undo takes back one gesture, for as long as nobody has seen anything new."""

import pytest

from app.play.game.sources import PAUSES
from app.table.table import UNDO_PAUSES
from keltis_core import Game
from keltis_core.boards import built_in
from tests.page.tables import by_links, dealt, game_of, opened
from tests.playing import record

BOT = [None, "medium"]
PLAIN = built_in("dice") | {"paths": dict.fromkeys("rypgb", "k........")}


def thrown(bots=None, next_roll="yyppb", **options):
    """Two red dice lead to a plain space, and the green one to a leprechaun."""
    setup, table = {"rolls": f"rrgbb{next_roll}"}, {"id": "a", "bots": bots}
    page = opened(Game.from_record(record("dice", board=PLAIN, setup=setup, table=table)), **options)
    page.click(id="throw")
    return page


def may_undo(page):
    return "disabled" not in page.find(id="undo")[0]


def dice_shown(page):
    return [die["aria-label"] for die in page.find(id=True) if die["id"].startswith("die-")]


def test_after_a_reload_one_undo_still_takes_back_a_card_and_its_figure():
    page = opened(dealt("new-ways", id="a", bots=BOT))
    page.click(data_pick=next(move[5:] for move in game_of(page).legal_moves() if move.startswith("play")))
    page.click(data_action="place")
    page.click(data_move=True)
    page = page.reloaded()
    page.click(id="undo")
    assert game_of(page).history == ()


def test_after_a_reload_one_undo_still_takes_back_the_kept_dice_and_their_move():
    board = PLAIN | {"paths": dict.fromkeys("rypgb", ".c.......")}
    page = opened(Game.from_record(record("dice", board=board, setup={"rolls": "rrgbb"}, table={"id": "a"})))
    page.click(id="throw")
    page.click(id="to-field-r2")
    page = page.reloaded()
    page.click(id="undo")
    assert game_of(page).history == ()


@pytest.mark.parametrize("field", ["r2", "g1"])
@pytest.mark.parametrize("bots", [None, BOT])
def test_a_tap_on_a_wrong_space_is_taken_back_while_the_next_dice_are_in_the_cup(bots, field):
    page = thrown(bots, reduced_motion=False)
    before = dice_shown(page)
    page.click(settle=False, id=f"to-field-{field}")
    page.step()
    page.click(id="undo")
    assert game_of(page).history == ()
    assert dice_shown(page) == before


@pytest.mark.parametrize("field", ["r2", "g1"])
def test_the_next_throw_ends_the_moment_and_a_reload_does_not_bring_it_back(field):
    page = thrown()
    page.click(id=f"to-field-{field}")
    page.click(id="throw")
    assert not may_undo(page)
    assert not may_undo(page.reloaded())


def test_a_look_at_the_next_throw_in_the_replay_ends_the_moment():
    page = thrown()
    page.click(id="to-field-r2")
    page.app.dispatch("show", "2")
    page.click(id="to-present")
    assert not may_undo(page)


def test_a_reroll_is_not_taken_back_with_the_move_after_it():
    page = thrown()
    page.move("reroll g")
    page.move("move r")
    page.click(id="undo")
    assert game_of(page).record()["moves"] == ["reroll g"]
    assert not may_undo(page)


def test_nothing_gives_a_bots_throw_away_while_the_move_can_be_taken_back():
    def seen(roll):
        page = thrown(BOT, roll, reduced_motion=False)
        page.click(settle=False, id="to-field-r2")
        page.click(settle=False, id="say-hand")
        assert may_undo(page)
        assert not page.find(data_pick=True)
        shown = page.host.html, list(page.host.spoken)
        page.settle()
        return shown

    assert seen("yyppb") == seen("rrrss")


def test_a_bot_waits_for_an_undo_and_then_shows_its_throw_before_it_decides(monkeypatch):
    page, waits = thrown(BOT, reduced_motion=False), []
    pause = page.host.pause
    monkeypatch.setattr(page.host, "pause", lambda seconds: waits.append(seconds) or pause(seconds))
    page.click(settle=False, id="to-field-r2")
    while may_undo(page):
        page.step()
    assert waits[0] == (UNDO_PAUSES - 1) * PAUSES["normal"]
    assert dice_shown(page) == ["yellow", "yellow", "pink", "pink", "blue"]
    assert page.host.page_data["moves"] == "2"
    page.settle()


def test_a_turn_that_is_sent_to_a_friend_is_not_taken_back():
    link = game_of(by_links()).record()["table"]
    page = opened(Game.from_record(record("dice", table=link)))
    page.click(data_action="take_seat", data_value="0")
    page.move("keep")
    page.move("skip")
    assert not may_undo(page)
