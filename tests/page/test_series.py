"""A match, a series and a rematch are one thing, not loose games; and any game can be resigned."""

import json

import pytest

from app.play.game.table_info import TableInfo
from app.ui.widgets import number
from keltis_core import Game
from tests.fake_page import FakePage
from tests.page.tables import dealt, fragment, game_of, opened, phase, play, resign, shared, started
from tests.playing import every_game, finished


def ended(name, **table):
    return Game.from_record(finished(name) | {"table": table})


@pytest.mark.parametrize(
    "table", [{"match": {"scores": []}}, {"series": {"boards": ["dice", "dice-branches"], "scores": []}}]
)
def test_after_its_first_game_a_match_is_still_running_and_has_one_second_game(table):
    page = opened(ended("dice", id="a", bots=[None, "easy"], **table))
    page.app.screen.table.active.save()
    first = page.host.fragment
    assert "Not finished 1" in FakePage("/games", page.memory).text
    page.open("")
    page.click(id="resume")
    page.click(id="rematch")
    second = play(page, 3)
    assert second.record()["board"] == "dice-branches"
    page.app.arrive(first, again=True)
    page.settle()
    page.click(id="rematch")
    assert game_of(page).record() == second.record()
    listed = FakePage("/games", page.memory).text
    assert "Not finished 1" in listed
    assert "Finished 1" in listed


def test_a_released_first_game_of_a_match_can_be_continued():
    page = opened(ended("dice", id="a", match={"scores": []}))
    page.app.screen.table.active.save()
    page.memory["game:a"] = json.dumps(
        {k: v for k, v in json.loads(page.memory["game:a"]).items() if k not in ("series", "deal", "device")}
    )
    assert FakePage("", page.memory).find(id="resume")


def test_the_headline_goes_to_the_winner_of_the_match_and_the_totals_are_listed():
    [loser] = {0, 1} - set(ended("dice").winners())
    game = ended("dice", id="a", match={"scores": [500 * (seat == loser) for seat in (0, 1)]})
    page = opened(game)
    assert f"The series: {game.players[loser]} wins!" in page.text
    page.app.screen.table.active.save()
    page.settle()
    totals = " : ".join(number(score + 500 * (seat == loser)) for seat, score in enumerate(game.scores()))
    listed = FakePage("/games", page.memory).text
    assert f"The series: Won by {game.players[loser]}" in listed
    assert f"Series total {totals}" in listed


def test_a_series_runs_across_the_games_with_its_options_and_standings():
    page = started(game="tiles", then1="dice", then2="base", then4="tiles", tiebreak="on", name0="Ann")
    totals = {"Ann": 0, "Finn": 0}
    for name in ("tiles", "dice"):
        game = play(page)
        assert game.name == name
        for player, score in zip(game.players, game.scores(), strict=True):
            totals[player] += score
        page.click(id="rematch")
    last = game_of(page).record()
    assert (last["game"], last["options"]) == ("base", {"tiebreak": "stones"})
    assert "Game 3 of 3" in page.text
    assert all(f"{name}Series: {number(total)}" in page.text for name, total in totals.items())
    resign(page)
    assert "The series: Finn wins!" in page.text


@pytest.mark.parametrize("more", [{}, {"match": {"scores": []}}])
def test_friends_who_both_press_rematch_get_the_same_game_and_keep_their_own_seats(more):
    game = ended("dice", id="a", kind="remote", **more)
    pages = [opened(game), opened(game)]
    for seat, page in enumerate(pages):
        page.click(data_action="take_seat", data_value=str(seat))
        assert ("Send them the result" in page.text) == (seat == game.history[-1].seat)
        page.click(id="rematch")
    assert pages[0].host.fragment == pages[1].host.fragment
    assert game_of(pages[0]).record()["seed"] != game.record()["seed"]
    assert [game_of(page).players[page.app.screen.table.active.seat] for page in pages] == game.players


def test_a_rematch_is_practice_only_if_the_players_chose_that():
    chosen, retried = started(game="tiles", practice="on"), opened(ended("tiles"))
    retried.app.screen.table.flow.show(5)
    retried.app.dispatch("table_dialog", "take_over")
    retried.host.forms["take-over-form"] = {"0": "", "1": "easy"}
    retried.click(data_action="take_over")
    for page in (chosen, retried):
        assert "Practice" in page.text
        resign(page)
        page.click(id="rematch")
    assert [TableInfo.of(game_of(page).record()).practice for page in (chosen, retried)] == [True, False]


@every_game
def test_resigning_ends_the_game_as_a_loss_for_good(name):
    page = started(game=name, seat2="easy")
    play(page, 2)
    resign(page)
    for shown in (page, page.reloaded()):
        assert "You resigned." in shown.text
        assert len(shown.find(data_final_score=True)) == 3
        assert not shown.find(data_move=True)
    assert not FakePage("", page.memory).find(id="resume")
    assert "Games1Won0%" in FakePage("/stats", page.memory).text


def test_a_resignation_travels_by_link():
    ann, bob = (opened(dealt("tiles", id="a", kind="remote")) for _ in range(2))
    for seat, page in enumerate((ann, bob)):
        page.click(data_action="take_seat", data_value=str(seat))
    resign(bob)
    assert "Send them the result" in bob.text
    ann.open(fragment(shared(bob)))
    assert "You win!" in ann.text
    assert "Bernd resigned." in ann.text


def test_a_practice_game_that_ends_anew_gives_its_new_score_to_the_next_game():
    page = started(game="dice", board_dice="match", practice="on")
    first = play(page)
    address = page.host.fragment
    page.click(id="rematch")
    second = f"/game/{TableInfo.of(game_of(page).record()).id}"
    page.open(address)
    for _ in range(3):
        page.click(id="undo")
    while not game_of(page).is_over:
        page.take_device()
        page.move(game_of(page).legal_moves()[0] if phase(game_of(page)) == "roll" else "skip")
    scores = game_of(page).scores()
    page.open(second)
    assert scores != first.scores()
    assert TableInfo.of(game_of(page).record()).series.scores == (tuple(scores[::-1]),)


def test_rematch_on_an_earlier_result_leads_to_a_game_that_is_still_to_play():
    page = started(game="dice")
    resign(page)
    first = page.host.fragment
    for _ in range(2):
        page.click(id="rematch")
        resign(page)
    page.open(first)
    page.click(id="rematch")
    assert not page.find(data_final_score=True)
