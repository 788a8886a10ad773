"""Puzzles, and the trend of the player's level."""

import json
import re
from pathlib import Path

import pytest

from app.play.coach import expert_game, progress, puzzles
from app.play.game import saves
from app.play.game.opponents import OPPONENTS
from app.play.game.table_info import TableInfo, with_info
from app.play.start import daily
from keltis_core import analyse, from_link, to_link
from keltis_core.coach.levels import accuracy, level_like
from keltis_core.coach.puzzles import shipped
from keltis_core.coach.reasons import CLOSE
from keltis_core.coach.review import MISTAKE, assess, summarise, turns
from tests.fake_page import FakePage, Memory
from tests.page.library import copy_of, with_all_at_hand
from tests.page.studies import break_the_coach, own_game, stored
from tests.page.tables import dealt, first_position, fragment, play, started
from tests.playing import every_coached_game

SAMPLES = Path(__file__).parent.parent / "formats" / "samples"


@pytest.fixture
def coach_summary():
    """Here the coach does go through finished games."""


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_to(day):
        monkeypatch.setattr(daily, "today", lambda: day)

    set_to("2030-01-01")
    return set_to


def rated(game):
    return analyse(game.view(game.to_move))


def answer(page, place):
    if page.find(id="again"):
        page.click(id="again")
    page.app.dispatch("move", rated(page.app.screen.table.flow.game)[place][0])
    page.settle()
    return page.host.page_data["puzzle"]


def due(page):
    return [card.link for card in puzzles.cards(with_all_at_hand(page.memory)) if card.is_due]


@every_coached_game
def test_the_answer_is_hidden_until_a_puzzle_is_solved(name):
    page = FakePage(f"/puzzles/{name}")
    page.click(id="puzzle-2")
    assert page.app.screen.table.flow.game.history == shipped(name)[1].position().history
    assert answer(page, -1) == "wrong"
    assert "lowers your chance" in page.text and "comes back" in page.text
    assert not page.app.screen.table.scene().chances and not page.find(class_="best-moves")
    assert answer(page, 0) == "solved"
    assert "Right!" in page.host.spoken[-1]
    page.click(id="again")
    assert page.app.screen.table.scene().chances
    page.click(id="next-puzzle")
    assert page.host.fragment == f"/puzzle/{shipped(name)[2].link}"


def test_a_move_that_is_nearly_as_good_counts():
    def is_close(game):
        chances = [chance for _move, chance in rated(game)]
        return len(chances) > 1 and 0.01 < chances[0] - chances[1] < CLOSE

    page = FakePage(f"/puzzle/{to_link(first_position('tiles', is_close))}")
    assert answer(page, 1) == "solved"
    assert "Good, that counts." in page.text


def test_a_gesture_that_makes_two_moves_is_judged_by_both():
    def after_keep(game):
        (later := game.cut(len(game.history))).play("keep")
        return [pair for pair in rated(later) if pair[0] != "skip"] if later.to_move == game.to_move else []

    def is_telling(game):
        if len(game.legal_moves()) < 2 or "keep" not in game.legal_moves() or rated(game)[0][0] != "keep":
            return False
        return bool(moves := after_keep(game)) and moves[0][1] - moves[-1][1] > MISTAKE

    game = first_position("dice", is_telling)
    page, (best, *_others, worst) = FakePage(f"/puzzle/{to_link(game)}"), after_keep(game)
    screen = page.app.screen
    places = {offer.then: offer.place for offer in screen.table.drawing.offers(screen.table.scene())}
    for (move, _chance), verdict in ((worst, "wrong"), (best, "solved")):
        page.click(data_action="place", data_value=places[move])
        assert page.host.page_data["puzzle"] == verdict


def test_once_it_is_solved_other_moves_are_compared_and_not_held_against_me():
    page = FakePage(f"/puzzle/{shipped('dice')[0].link}")
    assert [answer(page, 0), answer(page, -1)] == ["solved", "solved"]
    assert "lowers your chance" in page.text and page.find(id="played-out")
    assert [card.due for card in puzzles.cards(page.app.store)] == [""]


def test_a_failed_puzzle_comes_back_on_a_later_day_until_it_is_solved_at_once(set_day):
    link = shipped("tiles")[0].link
    page = FakePage(f"/puzzle/{link}")
    page.click(id="give-up")
    assert page.find(class_="best-moves")
    page = page.reloaded()
    assert answer(page, 0) == "solved"
    assert not due(page)
    set_day("2030-01-02")
    page.open("")
    assert "1 is waiting for you" in page.text
    page.click(id="puzzles")
    page.click(id="next-puzzle")
    assert (page.host.fragment, answer(page, -1)) == (f"/puzzle/{link}", "wrong")
    set_day("2030-01-03")
    assert not due(page)
    set_day("2030-01-04")
    assert due(page) == [link]
    page = page.reloaded()
    assert answer(page, 0) == "solved"
    page.click(id="close")
    assert not due(page) and page.find(id="puzzle-1", class_="button solved")


def test_a_finished_game_gives_a_level_and_its_costliest_decisions_as_puzzles():
    game = own_game()
    page = FakePage("/game/mine", stored(game))
    review = summarise([assess(turn) for turn in turns(game)], game)
    costs = review.open_costs(0)
    mean = sum(costs) / len(costs)
    level = OPPONENTS[level_like("tiles", mean)].name
    said = f"Accuracy {accuracy(mean)} of 100. That is about how the computer player {level} plays."
    assert said in page.text
    mistakes = review.costliest(0, MISTAKE)[:3]
    assert sorted(len(from_link(link).history) for link in due(page)) == sorted(m.number for m in mistakes)
    page.click(id="analyse")
    page.click(id="practise")
    assert len(page.app.screen.table.flow.game.history) == mistakes[0].number
    assert "There you chose" not in page.text
    assert answer(page, 0) == "solved" and "There you chose" in page.text
    page.open("/replay/mine")
    assert len(due(page)) == len(mistakes) - 1
    page.open("/stats")
    assert said in page.text


def small_loss(hinted=()):
    """A game that the player resigns after one mistake, which is so small that it would count as good."""

    def has_small_mistake(game):
        return (
            game.to_move == 0 and len(found := rated(game)) > 1 and 0.001 < found[0][1] - found[1][1] < CLOSE
        )

    game = dealt("tiles")
    while not has_small_mistake(game):
        game.play(rated(game)[0][0])
    game.play(rated(game)[1][0])
    return with_info(game.record(), TableInfo((None, "easy"), "mine", resigned=(0,), hinted=hinted))


@pytest.mark.parametrize("address", ["/game/mine", "/replay/mine", "/puzzles/tiles"])
@pytest.mark.parametrize("hinted", [(), (0,)])
def test_the_worst_decision_of_a_lost_game_becomes_a_puzzle_in_which_it_is_wrong(address, hinted):
    game = small_loss(hinted)
    page = FakePage(address, stored(game))
    (link,) = due(page)
    assert from_link(link).history == game.history[:-1]
    page.open("/puzzles/tiles")
    page.click(id="own-1")
    assert [answer(page, 1), answer(page, 0)] == ["wrong", "solved"]


def test_make_it_a_puzzle_keeps_it_also_once_it_is_solved():
    page = FakePage(f"/analysis/{to_link(own_game(moves=20))}")
    page.click(id="menu")
    page.click(data_action="puzzle")
    address = page.host.fragment
    page = FakePage("/puzzles/tiles", page.memory)
    assert page.find(id="next-puzzle")[0]["data-value"] == address
    page.click(id="own-1")
    assert answer(page, 0) == "solved"
    page.click(id="close")
    assert page.find(id="own-1", class_="button solved", data_value=address)


def test_what_was_solved_or_failed_in_a_released_set_is_kept_and_counted():
    entries = json.loads((SAMPLES / "puzzles.json").read_bytes())
    page = FakePage("/puzzles/base", Memory({key: json.dumps(entry) for key, entry in entries.items()}))
    assert "You have solved 13 puzzles. 1 puzzle is waiting" in page.text and not page.find(id="own-1")
    page.click(id="all-own")
    assert all(page.find(data_value=f"/puzzle/{entry['link']}") for entry in entries.values())
    page.click(id="next-puzzle")
    assert answer(page, 0) == "solved"
    page.click(id="close")
    assert "You have solved 14 puzzles." in page.text


def test_somebody_else_s_game_leaves_no_puzzle_and_no_figure():
    page = FakePage(f"/analysis/{to_link(own_game(seed=1))}", stored(own_game()))
    assert [key.split(":")[1] for key in page.memory.everything("coach:")] == ["analysis"]


def test_the_statistics_call_no_older_game_my_last():
    page = FakePage("/stats", stored(own_game(game_id="older")))
    page.click(id="analyse-games")
    assert "Your last game:" in page.text
    stored(own_game(seed=1, game_id="newer"), memory=page.memory)
    assert "Your last analysed game:" in page.reloaded().text


def test_the_statistics_analyse_the_unaided_games_on_request():
    games = [own_game(seed=seed, game_id=f"g{seed}") for seed in range(2)]
    hinted = own_game(seed=2, game_id="hinted", hinted=(0,))
    practice = own_game(seed=3, game_id="practice", practice=True)
    page = FakePage("/stats", stored(*games, hinted, practice))
    assert "Analyse 2 games" in page.text
    page.click(id="analyse-games")
    assert "Your last 2 games:" in page.text and not page.find(id="analyse-games")
    assert len(re.findall(r"<li style=\"left", page.host.html)) == 2


def test_a_puzzle_is_shared_without_names_and_does_not_displace_the_running_game():
    page = started(game="tiles")
    play(page, 2)
    last = page.memory["last"]
    page.open(f"/analysis/{to_link(own_game(moves=20))}")
    page.click(id="menu")
    page.click(data_action="puzzle")
    answer(page, 0)
    page.click(id="share")
    friend = FakePage(fragment(page.host.copied[-1]))
    assert friend.host.page_data["puzzle"] == "asked" and "Rowan" not in friend.text
    assert friend.app.screen.table.flow.game.history == page.app.screen.table.flow.game.history
    page.open("")
    assert page.find(id="resume")[0]["data-value"] == f"/game/{last}"


def test_a_position_without_a_decision_or_from_a_running_contest_is_no_puzzle():
    for game in (dealt("tiles"), own_game(), dealt("base", kind="remote")):
        assert FakePage(f"/puzzle/{to_link(game)}").find(id="refusal")


def test_a_fault_in_the_coach_stops_neither_a_puzzle_nor_a_result_nor_the_statistics():
    page = FakePage(f"/puzzle/{shipped('dice')[0].link}", stored(own_game()))
    break_the_coach(page)
    assert answer(page, 0) == "no_advice" and page.find(id="next-puzzle")
    page.open("/game/mine")
    assert page.find(data_final_score=True) and "going through" not in page.text
    page.open("/stats")
    page.click(id="analyse-games")
    assert not page.find(id="analyse-games")


def imported(text, memory=None):
    page = FakePage("/games", memory)
    page.app.dispatch("import", text.encode())
    page.settle()
    return page


def test_an_export_carries_the_coach_s_entries_and_what_was_solved_elsewhere():
    here = FakePage("/game/mine", stored(own_game()))
    before = copy_of(here.memory)
    here.open(f"/puzzle/{due(here)[0]}")
    answer(here, 0)
    here.open("/games")
    here.click(data_action="export_all")
    for memory in (Memory(), before):
        imported(here.host.downloads[-1][1], memory)
        assert memory.everything("coach:") == here.memory.everything("coach:")


def test_released_entries_of_the_coach_stay_readable():
    entries = json.loads((SAMPLES / "coach.json").read_bytes())
    storage = stored(own_game(), memory=Memory({f"coach:{key}": json.dumps(entries[key]) for key in entries}))
    own = json.loads(storage["game:mine"])
    export = json.dumps({"keltis_export": 1, "games": {"mine": own}, "coach": entries})
    for page in (FakePage("", storage), imported(export)):
        store = with_all_at_hand(page.memory)
        (card,) = puzzles.cards(store)
        assert puzzles.state_of(store, card.link) == card
        assert card.played in from_link(card.link).legal_moves()
        assert progress.loss_in(store, saves.load(store, "mine").outcome) == tuple(
            entries["loss:mine"].values()
        )
        expert = from_link(expert_game.link(store, "dice", "2020-01-01"))
        assert expert.is_over and expert_game.scores(store, "dice", "2020-01-01") == tuple(expert.scores())


@pytest.mark.parametrize("junk", ["{oops", "[]", '{"due":3,"cost":"x","scores":[1],"link":4,"game":[]}'])
def test_damaged_entries_of_the_coach_are_ignored(junk):
    entries = json.loads((SAMPLES / "coach.json").read_bytes())
    page = FakePage("", stored(own_game(), memory=Memory({f"coach:{key}": junk for key in entries})))
    for route, control in (("/puzzles/tiles", "next-puzzle"), ("/stats", "analyse-games")):
        page.open(route)
        assert page.find(id=control)
    assert not from_link(expert_game.link(page.app.store, "dice", "2020-01-01")).history
