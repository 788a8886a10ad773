"""Games with distant friends as players meet them: pages without a browser, and relays in memory."""

import json
import re
from urllib.parse import quote

import pytest

from app.games import ENTRIES
from app.play.online.clock import DAY
from app.play.online.ticket import read_ticket
from app.play.start.setup import DEFAULTS
from keltis_core import KeltisError, from_link
from keltis_core.link import link_of, record_of
from tests.online.evening import connection, finish, hand, may_move, moves, record
from tests.page.tables import fragment, open_dialog


def test_friend_is_welcomed_sits_down_and_sees_each_turn(evening):
    ann, invitation = evening.invite()
    assert "A server sees" in ann.text and "Whoever opens the link" in ann.text
    visitor = evening.open(invitation)
    assert "Ann invites you to a game." in visitor.text and "A server sees" in visitor.text
    assert not visitor.memory and not visitor.host.network().sockets
    ben = evening.join(invitation)
    assert may_move(ann) and not may_move(ben) and "Ben" in ann.text
    evening.click(visitor, data_join=True)
    assert "All seats are taken" in visitor.text and not visitor.memory.items("table:")
    evening.turn(ann)
    assert moves(ben) == moves(ann) > 0 and may_move(ben) and connection(ann) == "sent"
    assert ann.find(class_="presence here")
    ann.open("/invite/dice")
    evening.wait()
    assert ann.find(data_invitation=True)


def test_turn_is_shown_move_by_move_where_the_table_has_pauses(evening):
    ann, invitation = evening.invite()
    ben = evening.join(invitation, reduced_motion=False)
    evening.pages.remove(ben)
    evening.turn(ann)
    assert moves(ben) == 1
    ben.settle()
    assert moves(ben) == moves(ann)


def test_invite_button_seats_a_guest_instead_of_the_bot_and_keeps_the_options(evening):
    ann = evening.open()
    ann.host.forms["setup"] = DEFAULTS | {"game": "tiles", "seat2": "hard", "hints": "yes"}
    evening.click(ann, id="invite")
    assert [option["value"] for option in ann.find(tag="option", selected=True)][:2] == [
        "1 anybody",
        "2 hard",
    ]
    assert "Hints are allowed" in ann.text


def test_loser_of_the_last_seat_is_told_and_may_watch_without_a_hand(evening):
    ann, invitation = evening.invite()
    ben, cas = evening.open(invitation), evening.open(invitation)
    ben.click(data_join=True), cas.click(data_join=True)
    evening.wait()
    assert "Somebody else took the last seat" in cas.text
    evening.click(cas, id="watch")
    evening.turn(ann)
    cas = evening.reload(cas)
    assert moves(cas) == moves(ann) and not may_move(cas) and cas.app.screen.table.flow.view.hand == ()
    assert cas.host.attention().is_awake


def test_shared_board_shows_its_code_follows_the_table_and_may_still_take_a_seat(evening):
    board, invitation = evening.invite(as_board=True)
    assert "Everyone scans this code" in board.text
    ann, watcher = evening.join(invitation, "Ann"), evening.open(invitation)
    evening.click(watcher, id="watch")
    evening.click(watcher, data_join=True)
    evening.turn(ann)
    assert moves(board) == moves(ann) and may_move(watcher) and not may_move(board)
    evening.resign(ann)
    evening.click(ann, id="rematch")
    assert moves(board) == 0 and board.app.screen.table.flow.view.hand == ()


def test_turn_in_the_making_survives_a_reload_and_can_be_undone_until_it_is_whole(evening):
    ann, ben = evening.table()
    ann.move(f"discard {ann.app.screen.table.flow.view.hand[0]}")
    evening.wait()
    ann = evening.reload(ann)
    assert (moves(ann), moves(ben)) == (1, 0)
    evening.click(ann, id="undo")
    evening.turn(ann)
    assert moves(ben) == moves(ann) and "disabled" in ann.find(id="undo")[0]


def test_move_made_offline_goes_out_from_the_start_screen_after_a_restart(evening):
    ann, ben = evening.table()
    ann.host.network().go_offline()
    evening.turn(ann)
    assert connection(ann) == "waiting" and "No connection. Trying again" in ann.text and moves(ben) == 0
    ann = evening.reload(ann, "")
    assert may_move(ben) and "Their turn" in ann.text
    evening.turn(ben)
    assert ann.find(class_="button line mine") and ann.host.title == "● Your turn · Keltis"
    evening.click(ann, class_="button line mine")
    assert may_move(ann) and ann.host.attention().games == 0


def test_background_tab_shows_my_turn_and_notifies_only_if_asked(evening):
    ann, ben = evening.table()
    tab = ben.host.attention()
    tab.hidden = True
    tab.changed()
    evening.turn(ann)
    assert (tab.games, tab.notes) == (1, []) and ben.host.title.startswith("● Your turn")
    evening.click(ann, id="nudge")
    assert fragment(ann.host.copied[-1]) == evening.invitation
    open_dialog(ben, "online")
    assert "not on most phones" in ben.text
    ben.app.dispatch("notify", "on")
    ben.click(id="dialog-close")
    evening.turn(ben), evening.turn(ann)
    evening.wait(200)
    assert len(tab.notes) == 1


def test_reaction_resignation_and_rematch_cross_the_table_with_colours_and_rules(evening):
    ann, ben = evening.table(colours="2301", hints="yes", game="tiles", **{"no-counting": "on"})
    evening.click(ann, id="hint")
    ann.click(id="chat")
    evening.click(ann, id="say-well-played")
    assert "Well played" in ben.text and "With help" in ben.text and not ben.find(id="eye")
    evening.resign(ben)
    assert "Ben resigned." in ann.text
    evening.click(ann, id="rematch")
    assert "The next game has begun." in ben.text
    evening.click(ben, id="rematch")
    table = record(ben)["table"]
    assert record(ben) == record(ann) and may_move(ben)
    assert (record(ben)["players"], table["colours"]) == (["Ben", "Ann"], [3, 2])
    assert table["counting"] is False and "hinted" not in table
    ben.open("/stats")
    assert "Ann" in ben.text


def test_guest_brings_the_colour_that_is_remembered_for_their_name(evening):
    ann, invitation = evening.invite()
    memory = evening.open().memory
    memory["people"] = json.dumps({"Ben": 3})
    evening.join(invitation, memory=memory)
    assert record(ann)["table"]["colours"] == [0, 3]


def test_bot_between_two_people_moves_without_the_one_before_it(evening):
    ann, ben = evening.table(seat1="medium", seat2="person")
    evening.close(ben)
    evening.turn(ann)
    evening.close(ann)
    ben = evening.open(ben.host.fragment, ben.memory)
    evening.turn(ben)
    ann = evening.open(ann.host.fragment, ann.memory)
    assert moves(ann) == moves(ben) and may_move(ann)


def test_seat_is_carried_by_an_old_link_and_by_export_and_its_key_is_nowhere_else(evening):
    ann, ben = evening.table()
    key = ann.app.screen.online.entry.key
    carried = read_ticket(evening.invitation, False)._replace(seat_key=key).fragment
    tablet = evening.open(carried)
    evening.turn(tablet)
    assert (
        moves(ann) == moves(ben) == moves(tablet) > 0
        and not read_ticket(tablet.host.fragment, False).seat_key
    )
    assert not read_ticket(evening.link(ann, "watch"), False).seat_key
    ben.open(carried)
    assert "already has another seat" in ben.text
    ben.open(evening.invitation)
    evening.turn(ben)

    ann.open("/games")
    ann.click(data_action="export"), ann.click(id="export-all")
    (_, one_game), (_, everything) = ann.host.downloads
    assert key in everything and key not in one_game
    laptop = evening.open("/games")
    laptop.app.dispatch("import", everything.encode())
    laptop.settle()
    laptop.open("")
    evening.wait()
    evening.click(laptop, data_news=True)
    evening.turn(laptop)
    assert moves(ben) == moves(laptop) and may_move(ben)


def test_second_tab_follows_and_sends_nothing_twice(evening):
    ann, ben = evening.table()
    tab = evening.open(ann.host.fragment, ann.memory)
    for page, other in ((ann, tab), (tab, ann)):
        evening.turn(page)
        for key in list(ann.memory):
            other.app.storage_changed(key)
        evening.turn(ben)
        assert moves(ann) == moves(tab) == moves(ben)
    assert len(ben.app.screen.online.channel.contents) == 2


@pytest.mark.parametrize(
    "written", ["Come: https://example.org/#{}.", "https://example.org/%23{}", "({})", "?to={quoted}&x=1"]
)
def test_invitation_opens_from_a_sentence_or_percent_encoded(evening, written):
    _ann, invitation = evening.invite()
    page = evening.open()
    page.click(id="menu"), page.click(id="open-link-button")
    page.host.forms["open-link"] = {
        "text": written.format(invitation, quoted=quote(f"#{invitation}", safe=""))
    }
    page.click(data_action="open_pasted")
    assert page.find(data_join=True) and evening.open(quote(invitation, safe="")).find(data_join=True)


def test_relays_are_changed_in_the_settings_and_bad_ones_are_named(evening):
    page = evening.open()
    page.click(id="menu"), page.click(id="open-settings"), page.click(id="online-button")
    for typed, answer in (("http://x.test", "is not a server’s address"), ("wss://mine.test", "Saved.")):
        page.host.forms["online-settings"] = {"relays": typed}
        page.click(id="save-relays")
        assert answer in page.text
    assert not page.host.network().loads and not page.host.network().sockets
    page.open("/invite/base")
    evening.wait()
    assert read_ticket(page.host.fragment, False).relays == ("wss://mine.test",)


def test_bad_addresses_are_explained(evening):
    ann, _ben = evening.table()
    assert "Ask for the invitation" in evening.open(link_of(record(ann))).text
    assert evening.open(evening.invitation[:-5]).find(class_="toast error")
    for address in ("/invite/chess", "/table/nothing"):
        assert "leads to no page" in evening.open(address).text
    page = evening.open()
    page.host.network().can_load = False
    page.open(evening.invitation)
    evening.click(page, data_join=True)
    assert "could not be downloaded" in page.text
    page.host.network().can_load = True
    evening.click(page, data_action="retry")
    assert page.find(id="watch")


def test_tiles_cards_and_dice_are_played_as_one_series(evening):
    series = {"game": "tiles", "then1": "new-ways", "then2": "dice"}
    pages = evening.table(**series)
    for number, name in enumerate(series.values()):
        for page in pages if number else ():
            evening.click(page, id="rematch")
        game = finish(evening, *pages)
        assert (game.name, game.players[number % 2]) == (name, "Ann")
    assert len(game.record()["table"]["series"]["scores"]) == 2


def test_players_who_are_never_online_together_finish_a_game(evening):
    ann, invitation = evening.invite(game="tiles")
    evening.close(ann)
    evening.close(ben := evening.join(invitation))
    records = []
    for memory in [ann.memory, ben.memory] * 60:
        page = evening.open(invitation, memory)
        if may_move(page):
            evening.turn(page)
        evening.close(page)
        if page.find(data_checked="yes"):
            records.append(from_link(page.host.fragment).record())
        if len(records) == 2:
            break
    assert len(records) == 2 and records[0] == records[1]


def test_three_people_and_a_bot_finish_a_game_around_a_shared_board(evening):
    seats = {"as_board": True, "seat1": "medium", "seat2": "person", "seat3": "person"}
    board, invitation = evening.invite(game="dice", **seats)
    people = [evening.join(invitation, name) for name in ("Ann", "Ben", "Cas")]
    assert finish(evening, board, *people).players == ["Ann", "Finn", "Ben", "Cas"]
    assert len(board.find(data_final_score=True)) == 4


def test_running_game_has_no_seed_and_no_deck_in_its_address_storage_export_or_messages(evening):
    ann, ben = evening.table()
    evening.turn(ann), evening.turn(ben)
    with pytest.raises(KeltisError):
        from_link(ann.host.fragment)
    messages = [json.dumps(entry.data) for entry in ann.app.screen.online.channel.entries]
    ann.open("/games")
    ann.click(data_action="export"), ann.click(id="export-all")
    (_, one_game), (_, everything) = ann.host.downloads
    links = re.findall(r"klt1-[\w-]+", " ".join([*ann.memory.everything().values(), everything, *messages]))
    records = [*map(record_of, links), json.loads(one_game)]
    assert len(records) > 5 and all(each["seed"] == 0 and "setup" not in each for each in records)


def test_drawn_card_lies_face_down_with_a_word_why_until_the_friend_is_back(evening):
    ann, ben = evening.table()
    ben.open("")
    evening.wait()
    evening.close(ben)
    ann.move(f"discard {hand(ann)[0]}"), ann.move("draw deck")
    for page in (ann, ann := evening.reload(ann)):
        assert len(hand(page)) == page.host.html.count('id="card-') == 7
    assert "Your new card turns over when Ben is back." in ann.text
    evening.open("", ben.memory)
    assert len(hand(ann)) == 8 and ann.find(data_new=True) and ann.host.spoken[-1].startswith("You drew")


@pytest.mark.parametrize("game", ["tiles", "dice"])
def test_flip_or_reroll_is_shown_only_once_a_relay_has_it(evening, game):
    ann, _ben = evening.table(game=game)
    ann.host.network().go_offline()
    evening.wait()
    ann.take_device()
    ann.move(ann.app.screen.table.flow.offered[-1])
    evening.wait()
    assert moves(ann) == 0 and not may_move(ann) and "once your move has been sent" in ann.text
    ann.host.network().is_online = True
    evening.wait(40)
    assert moves(ann) >= 1


def test_friends_dice_stay_in_the_cup_until_their_device_has_answered(evening):
    ann, ben = evening.table(game="dice")
    evening.close(ben)
    evening.turn(ann)
    assert ann.app.screen.table.gestures.holds_back
    evening.open("", ben.memory)
    assert not ann.app.screen.table.gestures.holds_back


def test_time_limit_is_chosen_with_the_invitation_shown_when_short_and_claimed(evening):
    ann, _invitation = evening.invite()
    assert "Time for each turn: 7 days" in ann.text
    ann.app.dispatch("limit", str(3 * DAY))
    evening.wait()
    invitation = fragment(ann.find(data_invitation=True)[0]["data-invitation"])
    assert "Time for each turn: 3 days" in evening.open(invitation).text
    ben = evening.join(invitation)
    assert not ben.find(id="time-left")
    evening.skip(2.5 * DAY)
    assert "11 hours left" in ann.text and "11 hours left" in ben.text and not ben.find(data_claim=True)
    evening.skip(DAY)
    evening.click(ben, data_claim=True)
    evening.click(ben, data_claim=True, id="confirm")
    evening.wait()
    assert "Ann ran out of time." in ben.text and "Your time ran out." in ann.text
    assert ben.find(data_checked="yes") and from_link(ben.host.fragment).timed_out == (0,)


def test_claimant_is_told_when_a_move_crosses_the_claim(evening):
    ann, ben = evening.table()
    ben.host.network().clock_error = 8 * DAY
    evening.wait(20)
    evening.click(ben, data_claim=True)
    evening.click(ben, id="confirm")
    assert ben.find(data_final_score=True) and not ben.find(id="rematch")
    evening.turn(ann)
    assert "A move crossed the claim" in ben.text and may_move(ben)
    ben.open("/stats")
    assert "Finish a game" in ben.text


def test_turn_by_turn_by_link_is_offered_where_no_relay_answers(evening):
    evening.world.relay.stop()
    ann = evening.open("/invite/base")
    assert "holds all hidden cards" in ann.text and not ann.find(data_invitation=True)
    evening.click(ann, id="by-link")
    evening.turn(ann)
    ben = evening.open(ann.host.fragment)
    ben.click(data_action="take_seat", data_value="1")
    assert may_move(ben) and not ann.memory.items("table:")


def test_turn_by_turn_by_link_is_offered_under_share(evening):
    ann = evening.open()
    evening.click(ann, id="start")
    open_dialog(ann, "share")
    ann.click(id="kind-by_link")
    assert "holds all hidden cards" in ann.text
    evening.click(ann, id="by-link")
    assert may_move(ann) and from_link(ann.host.fragment).record()["table"]["kind"] == "remote"


@pytest.mark.parametrize("extras", [(), ("coach",)])
def test_a_result_offers_the_analysis_only_in_a_game_with_a_coach(evening, monkeypatch, extras):
    monkeypatch.setitem(ENTRIES, "card-game", ENTRIES["card-game"]._replace(extras=extras))
    pages = evening.table(game="card-game")
    finish(evening, *pages)
    assert bool(pages[0].find(id="analyse")) == bool(extras)


def test_guest_is_asked_again_if_the_time_is_shorter_than_the_invitation_said(evening):
    ann, invitation = evening.invite()
    ann.app.dispatch("limit", "300")
    evening.wait()
    ben = evening.join(invitation)
    assert "shorter than the invitation said: 5 minutes" in ben.text and not may_move(ann)
    evening.click(ben, data_join=True)
    assert may_move(ann)
