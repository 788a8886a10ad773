"""Answers that are played out on the table, and puzzles of a whole turn."""

import re

import pytest

from app.play.coach import puzzles
from keltis_core import Game, analyse, to_link
from keltis_core.coach import whole_turn
from keltis_core.coach.playout import played_on
from keltis_core.coach.puzzles import TURN_THEMES, shipped
from keltis_core.notation import CARDS
from tests.fake_page import FakePage
from tests.page.tables import dealt
from tests.playing import every_coached_game, record


def view_of(game):
    return game.view(game.to_move)


def controls(page):
    return sorted(re.findall(r'data-(?:move|pick)="[^"]*"', page.host.html))


def frames(page, move):
    """Make a move, and give the table's scene and the page's hook in each frame that follows."""
    page.move(move, settle=False)
    while page.host.tasks:
        page.step()
        yield page.app.screen.table.scene(), page.host.page_data["puzzle"]


@every_coached_game
@pytest.mark.parametrize("is_still", [True, False])
def test_a_wrong_answer_is_shown_and_taken_back_and_a_right_one_stays_on_the_table(name, is_still):
    puzzle = next(each for each in shipped(name) if each.theme == "stones")
    start = view_of(puzzle.position())
    (best, _chance), *_others, (worst, _least) = analyse(start)
    page = FakePage(f"/puzzle/{puzzle.link}", reduced_motion=is_still)
    asked, hooks = controls(page), page.host.page_data
    seen = list(frames(page, worst))
    assert any(scene.view != start and not scene.legal for scene, _hook in seen)
    assert all(scene.view == start for scene, hook in seen if hook == "wrong")
    assert (controls(page), page.host.page_data) == (asked, hooks | {"puzzle": "wrong"})
    assert "lowers your chance to win" in page.text and not page.find(class_="best-moves")
    page.click(id="repeat")
    assert page.find(id="played-out") and controls(page) == ['data-pick="next"']
    page.click(data_pick="next")
    page.move(best)
    assert (
        page.host.page_data == hooks | {"puzzle": "solved"} and page.host.fragment == f"/puzzle/{puzzle.link}"
    )
    assert page.app.screen.table.scene().tableau.moves_played > start.tableau.moves_played
    page.click(data_pick="next")
    assert controls(page) == asked


def twins(name):
    """Two games that differ in all that the seat to move cannot know, and in nothing else."""
    cards = sorted(CARDS * 2, key=lambda card: -int(card[1:]))[:80]
    tiles = ["r0", "g4", *(tile for tile in CARDS if tile not in ("r0", "g4"))]
    setups, moves = {
        "base": (
            [
                {"deck": cards},
                {"deck": cards[:9] + cards[-7:] + cards[16:17] + cards[-8:16:-1] + cards[9:16]},
            ],
            [f"discard {cards[0]}", "draw deck", f"discard {cards[8]}", "draw deck", f"discard {cards[16]}"],
        ),
        "tiles": ([{"stock": tiles}, {"stock": tiles[:2] + tiles[:1:-1]}], ["flip", "leave"] * 2),
        "dice": ([{"rolls": "rrgbs" + "r" * 20}, {"rolls": "rrgbs" + "y" * 20}], []),
    }[name]
    return [Game.from_record(record(name, setup=setup, moves=moves)) for setup in setups]


@pytest.mark.parametrize(
    ("name", "move"), [("base", "draw deck"), ("tiles", "flip"), ("tiles", "take g4"), ("dice", "reroll gb")]
)
def test_nothing_that_is_shown_depends_on_what_the_solver_cannot_know(name, move):
    games, shown = twins(name), []
    assert view_of(games[0]) == view_of(games[1])
    for game in games:
        page = FakePage(f"/puzzle/{to_link(game)}", reduced_motion=False)
        shown.append([page.host.html for _frame in frames(page, move)] + page.host.spoken)
    assert shown[0] == shown[1] and any("played-out" in html for html in shown[0])


def test_a_playout_makes_up_no_card_and_no_dice_of_the_next_turn():
    view = view_of(twins("base")[0])
    assert played_on(view, ["draw deck"], 0.5).steps[-1].view.hand == view.hand
    view = view_of(twins("dice")[0])
    shown = played_on(view, ["keep", "skip"], 0.5)
    assert shown.steps[-1].view.tableau.dice == view.tableau.dice and not shown.is_example
    assert not any(event.reveals for event in shown.events)


def test_the_next_player_takes_the_tile_that_a_wrong_answer_leaves():
    stock = sorted(CARDS, key=lambda tile: tile not in ("r0", "r1", "r2"))
    game = Game.from_record(record("tiles", setup={"stock": stock}, moves=["flip", "keep"] * 2 + ["flip"]))
    page = FakePage(f"/puzzle/{to_link(game)}")
    page.move("leave")
    assert "Player 2 can then take red 2." in page.text


def test_a_wrong_card_names_the_numbers_that_no_longer_fit():
    hand = ["r0", "r1", "r2", "r8", "g0", "g1", "b5", "y5"]
    deck = hand + [card for card in CARDS * 2 if card not in hand][::-1][:72]
    turn = ["play r0", "enter large", "draw deck", "discard b10", "draw deck"]
    page = FakePage(f"/puzzle/{to_link(Game.from_record(record(setup={'deck': deck}, moves=turn)))}")
    page.move("play r8")
    assert "No longer fits your row in red: 0–7." in page.text


def make(page, moves):
    """Forced moves make themselves."""
    for number, move in enumerate(moves):
        screen = page.app.screen
        if len(screen._made) == number and not page.find(id="played-out"):
            page.move(move)
        if not screen._made:
            return


@every_coached_game
@pytest.mark.parametrize("theme", TURN_THEMES)
def test_a_whole_turn_is_played_move_by_move_and_judged_at_its_end(name, theme):
    number, puzzle = [each for each in enumerate(shipped(name), 1) if each[1].theme == theme][-1]
    view = view_of(puzzle.position())
    task = whole_turn.task_of(view)
    right = task.solutions[0].moves
    ends = (line for line in whole_turn.lines(view) if not line.options and not task.is_met(line))
    wrong = max((line.moves for line in ends if line.moves[0] != right[0] or not task.points), key=len)
    page = FakePage(f"/puzzles/{name}", reduced_motion=theme == "win")
    page.click(id=f"puzzle-{number}")
    asked, begins = controls(page), page.host.page_data["moves"]
    assert ("Win this turn." if theme == "win" else f"Gain {task.points} points this turn.") in page.text
    page.move(right[0])
    assert page.host.page_data["puzzle"] == "asked" and page.host.page_data["moves"] != begins
    page.click(id="undo")
    make(page, right)
    assert page.host.page_data["puzzle"] == "solved" and page.find(id="played-out")
    assert ("you win" if theme == "win" else f"You gain {task.points} points") in page.text
    page.click(id="close")
    assert page.find(id=f"puzzle-{number}", class_="button solved") and "solved 1 puzzle" in page.text
    page = FakePage(f"/turn/{puzzle.link}")
    make(page, wrong)
    assert (page.host.page_data["puzzle"], page.host.page_data["moves"]) == ("wrong", begins)
    assert controls(page) == asked
    page.click(id="give-up")
    assert page.host.page_data["puzzle"] == "given_up" and page.find(id="played-out")
    (state,) = puzzles.cards(page.app.store)
    assert (state.address, state.failures) == (f"/turn/{puzzle.link}", 1)


def test_the_same_link_is_still_a_puzzle_of_one_move_with_its_own_progress():
    puzzle = shipped("base")[-1]
    page = FakePage(f"/puzzle/{puzzle.link}")
    page.move(analyse(view_of(puzzle.position()))[0][0])
    assert page.host.page_data["puzzle"] == "solved"
    assert not puzzles.state_of(page.app.store, puzzle.link, is_whole_turn=True)


def test_a_turn_with_nothing_to_gain_is_refused():
    assert FakePage(f"/turn/{to_link(dealt('base'))}").find(id="refusal")
