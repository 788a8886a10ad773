"""The flow of a game, and `reconcile`, with no screen at all."""

import asyncio

import pytest

from app.play.game.active import ActiveGame
from app.play.game.flow import Flow
from app.play.game.reconcile import reconcile
from app.play.game.sources import Bot, Person, Source
from app.play.game.table_info import with_note
from keltis_core import Game
from tests.fake_page import Memory, new_store
from tests.page.tables import dealt
from tests.playing import every_game, finished


def flow_of(game, *sources):
    return Flow(ActiveGame(new_store(Memory()), game), sources)


@every_game
def test_a_whole_game_needs_no_screen(name):
    flow = flow_of(dealt(name, bots=[None, "easy"]), Person(), Bot(None, "easy", fixed_work=True))
    while not flow.is_over:
        assert flow.is_due != bool(flow.offered)
        assert flow.view.seat == 0
        flow.play(asyncio.run(flow.next_move()) if flow.is_due else flow.offered[0])
    assert flow.active.winners == flow.game.winners()


def test_a_friends_moves_arrive_with_the_game_and_are_shown_one_by_one():
    whole = Game.from_record(finished("base"))
    turn_ends = [n for n in range(1, 20) if whole.history[n].seat != whole.history[n - 1].seat]
    flow = flow_of(whole.cut(turn_ends[0]), Person(), Source())
    assert not flow.is_due
    assert not flow.offered
    flow.take(whole.cut(turn_ends[1]))
    shown = []
    while flow.is_due:
        shown.append(flow.play(asyncio.run(flow.next_move())).played)
    assert tuple(shown) == whole.history[turn_ends[0] : turn_ends[1]] == flow.unseen_moves
    assert flow.offered == flow.game.legal_moves()


def test_a_move_is_saved_when_flushed_but_never_over_another_tabs():
    store = new_store(Memory())
    ActiveGame(store, dealt("tiles", id="a")).save()
    one, other = ActiveGame.saved(store, "a"), ActiveGame.saved(store, "a")
    for active, moves in ((one, ["flip", "keep"]), (other, ["flip"])):
        for move in moves:
            active.play(move)
    assert not ActiveGame.saved(store, "a").game.history
    one.flush(), other.flush()
    assert len(ActiveGame.saved(store, "a").game.history) == 2


SAVED = dealt("tiles", id="a").record() | {"moves": ["flip", "keep"]}


@pytest.mark.parametrize(
    ("incoming", "relation", "shared"),
    [
        (SAVED, "same", 2),
        (SAVED | {"moves": ["flip"]}, "older", 1),
        (SAVED | {"moves": ["flip", "keep", "flip", "leave"]}, "ahead", 2),
        (SAVED | {"moves": ["flip", "keep", "flip", "leave", "flip"]}, "moves_for_us", 2),
        (SAVED | {"moves": ["flip", "leave"]}, "forked", 1),
        (SAVED | {"seed": 99}, "forked", -1),
        (SAVED | {"table": {"id": "a", "practice": True}}, "forked", -1),
        (with_note(SAVED, "resigned", 1), "ahead", 2),
        (with_note(SAVED, "resigned", 0), "moves_for_us", 2),
    ],
)
def test_reconcile(incoming, relation, shared):
    movers = [0, 0, 1, 1, 0][: len(incoming["moves"])]
    assert reconcile(SAVED, incoming, [0], movers)[:2] == (relation, shared)


def test_notes_and_moves_from_both_sides_meet_in_one_record():
    one, other = with_note(SAVED, "hinted", 0), with_note(SAVED | {"moves": ["flip"]}, "hinted", 1)
    assert reconcile(one, other).record == reconcile(other, one).record == with_note(SAVED, "hinted", 0, 1)
