"""The analysis board."""

import json
import re
from pathlib import Path

import pytest

from app.games.kit.words import card_name
from app.play.coach import analysis
from app.play.coach.positions import ANALYSIS
from app.play.game.table_info import TableInfo, with_info
from app.play.library import filing
from app.play.start.daily import daily_game
from app.screens.analysis import moments
from app.table.coaching import percent
from app.table.phrases import line_text
from keltis_core import Game, analyse, from_link, to_link
from keltis_core.bots import BOTS_VERSION
from keltis_core.coach.advice import advise
from keltis_core.coach.ledger import Entry, Ledger
from keltis_core.coach.review import MISTAKE, REVIEW_VERSION, assess, summarise, turn_numbers, turns
from tests.fake_page import FakePage
from tests.page.studies import at, break_the_coach, own_game, played_record, stored
from tests.page.tables import dealt, fragment, game_of, opened, play
from tests.playing import every_coached_game


def board(game, place="/0", memory=None):
    return FakePage(f"/analysis/{to_link(game)}{place}", memory)


def listed(page):
    return [control["data-value"] for control in page.find(data_action="try")]


def stored_keys(memory):
    return list(memory.everything(ANALYSIS))


@every_coached_game
def test_the_board_shows_the_mover_s_hand_and_gives_every_move_the_chance_that_analyse_does(name):
    game = own_game(name, moves=16)
    number = next(n for n, played in enumerate(game.history) if played.seat == 1 and not played.forced)
    page, view = board(game, f"/{number}"), game.cut(number).view(1)
    best = analyse(view)
    assert listed(page)[0] == best[0][0] and sorted(listed(page)) == sorted(view.legal_moves())
    assert dict(page.app.screen.table.scene().chances) == {move: percent(chance) for move, chance in best}
    on_table = page.host.html.partition("<aside")[0]
    lesser_rerolls = [move for move, _chance in best if move.startswith("reroll")][1:]
    assert all(percent(chance) in on_table for move, chance in best[:3] if move not in lesser_rerolls)
    assert {card["data-pick"] for card in page.find(data_pick=True)} >= set(view.hand)
    assert not page.find(id="curtain")
    assert f"Turn {turn_numbers(game.history)[number]} of" in page.text


def test_the_result_and_a_finished_game_s_replay_lead_to_the_board_and_back():
    memory = stored(game := own_game())
    page = FakePage("/game/mine", memory)
    page.click(id="analyse")
    assert page.host.fragment == FakePage("/replay/mine", memory).host.fragment
    assert page.find(id="turn-slider")
    page.click(id="close")
    assert game_of(page).record() == game.record()
    assert page.find(data_final_score=True)


def test_stepping_stops_at_every_decision_in_every_turn_and_at_the_end_both_ways():
    game = own_game(moves=24)
    turn_of = turn_numbers(game.history)
    stops = [n for n, played in enumerate(game.history) if not played.forced]
    idle = set(turn_of) - {turn_of[n] for n in stops}
    stops = sorted([*stops, *map(turn_of.index, idle), len(game.history)])
    page, seen = board(game, ""), []
    stops.insert(0, stops[0])  # the summary
    for direction in ("next", "back"):
        while page.find(id=f"step-{direction}", aria_disabled="false"):
            seen.append(at(page))
            page.click(id=f"step-{direction}")
    assert [*seen, at(page)] == stops + stops[-2::-1]


def test_another_line_survives_a_reload_and_leads_back_to_where_it_began():
    memory = stored(game := own_game("base", moves=12))
    saved, page = memory["game:mine"], board(game, memory=memory)
    other = next(move for move in game.cut(0).legal_moves() if move != game.history[0].move)
    page.move(other)
    page.click(id="step-next")
    line = page.app.screen.table.flow.game.history
    assert line[0].move == other and len(line) > 1
    page = page.reloaded()
    assert page.app.screen.table.flow.game.history == line
    assert "another line" in page.text
    page.click(id="leave-line")
    assert (at(page), page.find(id="leave-line")) == (0, [])
    page.move(game.history[0].move)
    assert not page.find(id="leave-line")
    assert memory.everything()["game:mine"] == saved and list(memory.everything("game:")) == ["game:mine"]
    assert "last" not in memory


def test_a_shared_position_opens_as_it_stood_and_names_no_save():
    page = board(own_game(moves=20), "/9")
    page.click(id="menu")
    page.click(data_action="send")
    friend = FakePage(fragment(page.host.copied[-1]))
    assert friend.app.screen.table.flow.game.history == page.app.screen.table.flow.game.history
    assert not TableInfo.of(friend.app.screen.analysis.game.record()).id


def test_play_on_from_here_starts_a_practice_copy():
    page = board(game := own_game(moves=30), "/20")
    moves = at(page)
    page.click(id="play")
    page.host.forms["take-over-form"] = {"0": "", "1": ""}
    page.click(data_action="take_over")
    assert game_of(page).history == game.history[:moves]
    assert TableInfo.of(game_of(page).record()).mode.is_saved
    assert "Practice" in page.text


def test_the_graph_leads_to_each_mistake_and_to_all_else_that_moved_the_chance_far():
    page = board(game := own_game())
    mistakes = summarise([assess(turn) for turn in turns(game)], game).costliest(0, MISTAKE)
    dots = [int(dot["data-value"]) for dot in page.find(class_="dot decisions", data_action=True)]
    assert mistakes and dots == [mistake.number for mistake in mistakes]
    view = game.cut(dots[0]).view(0)
    page.click(class_="dot decisions", data_value=str(dots[0]))
    assert f"Better: {line_text(view, advise(view).best)}." in page.text
    for kind, said in (("luck", "You: flipped"), ("others", "This turn mattered.")):
        page.click(class_=f"dot {kind}", data_value=page.find(class_=f"dot {kind}")[-1]["data-value"])
        assert said in page.text and game.history[at(page)].seat == (kind == "others")
    page.click(tag="rect", data_action="turn", data_value="2")
    assert turn_numbers(game.history)[at(page)] == 2


def test_the_list_has_every_decision_with_its_mark_and_leads_there():
    page = board(game := own_game())
    review = page.app.screen.analysis.review
    assert all(page.find(id=f"move-{verdict.number}") for verdict in review.verdicts)
    worst = review.costliest(1)[0]
    page.click(id=f"move-{worst.number}", class_="big_mistake")
    assert at(page) == worst.number and game.history[at(page)].seat == 1
    assert [move["id"] for move in page.find(aria_current="step")] == [f"move-{worst.number}"]


def test_the_other_hands_are_shown_when_asked_for():
    page = board(game := own_game("base", moves=12))
    hand = ", ".join(map(card_name, game.cut(0).view(1).hand))
    assert not page.find(aria_label=hand)
    page.click(id="all-hands")
    assert page.find(aria_label=hand)


def test_one_button_goes_through_the_mistakes_and_back_to_the_summary():
    page = board(own_game(moves=40), "")
    mistakes, seen = page.app.screen.analysis.review.costliest(0, MISTAKE), []
    page.click(id="again")
    while page.find(id="answer"):
        seen.append(at(page))
        page.click(id="answer")
        assert "Better: " in page.text
        page.click(id="onward")
    assert len(seen) > 1 and seen == sorted(mistake.number for mistake in mistakes)
    assert page.find(id="story")


def test_a_mistake_that_is_tried_again_gives_nothing_away_until_a_good_move_is_found():
    page = board(game := own_game(moves=40), "")
    page.click(id="warning")
    page, number = page.reloaded(), at(page)
    page.move(game.history[number].move)
    assert "Try another move" in page.text and at(page) == number
    assert not listed(page) and not page.app.screen.table.scene().chances
    page.move(analyse(game.cut(number).view(0))[0][0])
    assert "Right!" in page.text and listed(page) and page.find(id="onward")


def test_a_loss_to_a_hidden_card_names_that_card_and_opens_the_opponent_s_turn():
    page = board(game := own_game("base"), "")
    assert "the blow that turned the game, in turn 60." in page.text
    assert "played blue 9, found 2 clovers. That scored 8 points." in page.text
    assert "Blue 9 was a hidden card, so this came without warning." in page.text
    page.click(id="turning-point")
    assert game.history[at(page)][:2] == (1, "play b9")
    assert not page.find(id="story")


def test_a_loss_by_own_moves_says_so_and_shows_the_costliest_with_a_better_one():
    page = board(game := own_game("base"), "")
    assert "You lost 42 to 44. The main cause: your own moves (14 mistakes)." in page.text
    assert "The costliest move came in turn 61. “Draw from the deck” was a mistake." in page.text
    assert "What to do instead, in turn 61: “Draw red 7”." in page.text
    page.click(id="example")
    assert game.history[at(page)][:2] == (0, "draw deck")


def test_a_game_that_was_going_badly_is_not_said_to_turn():
    studied = board(own_game(moves=16), "").app.screen.analysis
    for before, has_turned in ((0.5, True), (0.25, False)):
        blow = Entry(studied.review.turns[1], before, -before)
        assert ("turned" in moments.title(studied, Ledger(before, 0, [blow]), blow)) == has_turned


def test_a_reason_for_an_opponent_s_move_says_who_is_spoken_to():
    game = own_game(moves=16)
    for seat, is_named in ((0, False), (1, True)):
        number = next(n for n, played in enumerate(game.history) if played.seat == seat and not played.forced)
        assert ("To Rowan:" in board(game, f"/{number}").text) == is_named


def test_the_analysis_opens_on_its_summary_and_an_address_says_whether_it_is_shown():
    page = FakePage("/replay/mine", stored(game := own_game()))
    summary = page.host.fragment
    for part in ("accuracy", "turning-point", "lesson", "begin"):
        assert page.reloaded().find(id=part)
    assert not page.find(id="why")
    page.click(id="seat-1")
    page.click(id="begin")
    assert page.host.fragment == f"{summary}/{at(page)}"
    assert page.reloaded().find(id="why") and not page.reloaded().find(id="begin")
    page.click(id="step-back")
    assert page.host.fragment == summary and page.find(id="begin")
    page.move(game.history[at(page)].move)
    assert page.find(id="why")


def test_a_resigned_game_ends_at_nothing_and_a_few_decisions_are_likened_to_nobody():
    page = board(own_game(moves=24), "/24")
    assert "Your chance to win: 0%" in page.text
    page.click(id="to-summary")
    assert re.search(r"Resigned−\d+%At the end0%", page.text)
    assert "too few to say much" in page.text and "computer player" not in page.host.regions["summary"]


def test_results_appear_as_they_come_and_are_stored(monkeypatch):
    monkeypatch.setattr(analysis, "PIECE", 0)
    monkeypatch.setattr(analysis, "SHOWN_EVERY", 0)
    page = opened(game := own_game())
    page.click(settle=False, id="analyse")
    page.arrive()
    for _ in range(19):
        page.step()
    done = int(page.find(tag="progress")[0]["value"])
    assert 0 < done < turn_numbers(game.history)[-1] and page.app.screen.advice
    assert 1 < len(page.find(class_="own", tag="polyline")[0]["points"].split()) <= done + 1
    page.click(id="close")
    page.click(settle=False, id="analyse")
    page.arrive()
    assert int(page.find(tag="progress")[0]["value"]) >= done
    page.settle()
    monkeypatch.setattr(analysis, "assess", None)
    assert page.reloaded().host.regions["summary"] == page.host.regions["summary"]
    assert page.host.page_data["analysed"] == "yes"


@pytest.mark.parametrize(
    "change", [{"bots": -1}, {"review": 1}, {"reports": 3}, {"reports": [[1]]}, {"reports": [[9, [], []]]}]
)
def test_reports_that_are_damaged_or_by_other_bots_are_made_again(change):
    page = board(own_game(moves=20))
    (key,) = stored_keys(page.memory)
    kept = json.loads(page.memory.everything()[key])
    kept["reports"][0][1][0][1] = 0.99  # which would show, if these reports were believed
    page.memory[key] = json.dumps(kept | change)
    assert page.reloaded().host.regions["curves"] == page.host.regions["curves"]


def test_an_earlier_release_s_analysis_is_made_again():
    """It had no `review` version, and called the judge's errors luck."""
    page = board(own_game(moves=40), "")
    (key,) = stored_keys(page.memory)
    samples = json.loads((Path(__file__).parents[1] / "formats/samples/coach.json").read_text())
    page.memory[key] = json.dumps(samples["analysis:93c4e0c33a"] | {"bots": BOTS_VERSION})
    assert page.reloaded().host.regions["report"] == page.host.regions["report"]
    assert json.loads(page.memory.everything()[key])["review"] == REVIEW_VERSION


def test_only_the_latest_analyses_are_stored(monkeypatch):
    monkeypatch.setattr(filing, "MAX_ANALYSES", 2)
    memory = stored()
    for moves in (4, 6, 8):
        board(own_game(moves=moves), memory=memory)
    assert len(stored_keys(memory)) == 2


def test_a_fault_in_the_coach_leaves_the_board_usable():
    page = opened(own_game())
    break_the_coach(page)
    page.click(id="analyse")
    assert "could not go through" in page.text
    page.click(id="step-next")
    assert "no advice here" in page.text
    start = at(page)
    page.click(id="step-next")
    assert at(page) > start


def test_a_game_that_was_resigned_before_any_move_opens():
    assert "resigned here" in board(own_game(moves=0)).text


def test_three_players_each_have_a_line_and_names_stay_text():
    record = played_record("tiles", seats=3) | {"players": ["<b>Zoë</b>", "Bo", "Cy"]}
    page = board(Game.from_record(record), "")
    page.click(id="seat-2")
    assert len(page.find(tag="polyline", class_="rival seat-0")) == 1
    page.click(id="begin")
    assert "<b>Zoë</b>’s chance to win" in page.text


@pytest.mark.parametrize("kind", ["", "remote", "online", "daily"])
def test_a_running_game_is_not_analysed(kind):
    page = board(dealt("base", kind=kind))
    assert page.find(id="refusal") and not page.find(data_pick=True)


def test_a_friend_s_daily_deal_asks_first_and_a_look_at_it_is_help():
    deal = daily_game("tiles", "2020-01-01")
    theirs = FakePage("/daily/tiles/2020-01-01")
    link = to_link(with_info(play(theirs).record(), TableInfo.of(deal.record())))
    mine = FakePage("/daily/tiles/2020-01-01")
    play(mine, 1)
    for route in (f"/analysis/{link}", f"/puzzle/{to_link(from_link(link).cut(9))}"):
        mine.open(route)
        assert "still playing" in mine.text and not mine.find(data_board=True)
    curious = FakePage(f"/analysis/{link}")
    curious.click(id="look")
    curious.open("/daily/tiles/2020-01-01")
    assert "With help" in curious.text


@pytest.mark.parametrize(("place", "said"), [("/x", "leads to no page"), ("/0/take_g7", "not legal")])
def test_a_bad_address_names_its_fault(place, said):
    assert said in board(own_game(moves=4), place).text


def test_a_face_down_tile_on_the_analysis_board_is_flipped_and_does_not_jump_to_a_turn():
    game = own_game("tiles")
    page = FakePage(f"/analysis/{to_link(game)}", stored(game))
    page.click(data_action="turn_over", data_value="30")
    assert 1 <= at(page) <= 2
