"""Games with distant friends as players meet them: pages without a browser, and relays in memory."""

import json
from urllib.parse import quote

import pytest

from app.play.online.ticket import read_ticket
from app.play.start.setup import DEFAULTS
from keltis_core import from_link
from tests.online.evening import connection, finish, may_move, moves
from tests.page.tables import fragment, open_dialog


def test_friend_is_welcomed_sits_down_and_sees_each_turn(evening):
    ann, invitation = evening.invite()
    assert "A server sees" in ann.text and "not here yet" in ann.text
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
    assert all(words in ann.text for words in ("not here yet", "Rowan", "Hints are allowed"))
    assert "Finn" not in ann.text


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
    board, invitation = evening.invite(seat0="invited", name0="")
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
    assert "Well played" in ben.text and "With hints" in ben.text and not ben.find(id="eye")
    evening.resign(ben)
    assert "Ben resigned." in ann.text
    evening.click(ann, id="rematch")
    assert "The next game has begun." in ben.text
    evening.click(ben, id="rematch")
    record = from_link(ben.host.fragment).record()
    assert record == from_link(ann.host.fragment).record() and may_move(ben)
    assert (record["players"], record["table"]["colours"]) == (["Ben", "Ann"], [3, 2])
    assert record["table"]["counting"] is False and "hinted" not in record["table"]
    ben.open("/stats")
    assert "Ann" in ben.text


def test_guest_brings_the_colour_that_is_remembered_for_their_name(evening):
    ann, invitation = evening.invite()
    memory = evening.open().memory
    memory["people"] = json.dumps({"Ben": 3})
    evening.join(invitation, memory=memory)
    assert from_link(ann.host.fragment).record()["table"]["colours"] == [0, 3]


def test_bot_between_two_people_moves_without_the_one_before_it(evening):
    ann, ben = evening.table(seat1="medium", seat2="invited")
    evening.close(ben)
    evening.turn(ann)
    evening.close(ann)
    ben = evening.open(ben.host.fragment, ben.memory)
    evening.turn(ben)
    ann = evening.open(ann.host.fragment, ann.memory)
    assert moves(ann) == moves(ben) and may_move(ann)


def test_seat_is_carried_by_link_and_by_export_and_its_key_is_nowhere_else(evening):
    ann, ben = evening.table()
    carried = evening.link(ann, "seat")
    key = read_ticket(carried, False).seat_key
    tablet = evening.open(carried)
    evening.turn(tablet)
    assert moves(ann) == moves(ben) == moves(tablet) > 0 and tablet.host.fragment.startswith("klt1-")
    for dialog in ("watch", "by_hand"):
        assert not read_ticket(evening.link(ann, dialog), False).seat_key
    ben.open(carried)
    assert "already has another seat" in ben.text
    ben.open(evening.invitation)
    evening.turn(ben)

    ann.open("/games")
    ann.click(data_action="export"), ann.click(id="export-all")
    (_, one_game), (_, everything) = ann.host.downloads
    assert key in everything and key not in one_game + json.dumps(from_link(tablet.host.fragment).record())
    laptop = evening.open("/games")
    laptop.app.dispatch("import", everything.encode())
    laptop.settle()
    evening.click(laptop, data_action="go", class_="button primary")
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
    assert len(ben.app.screen.online.channel.messages) == 2


def test_lost_seat_is_taken_again_when_the_friend_agrees(evening):
    ann, ben = evening.table()
    evening.turn(ann)
    evening.close(ben)
    new = evening.open(evening.invitation)
    evening.click(new, data_join=True)
    evening.click(new, data_action="take_again", data_value="1")
    assert "asks for the seat of Ben" in ann.text and not may_move(new)
    evening.click(ann, id="agree")
    evening.turn(new)
    assert may_move(ann) and not ann.find(id="request")


def test_with_no_relay_the_table_is_joined_and_played_by_pasted_links(evening):
    evening.world.relay.stop()
    ann, ben = evening.table()
    for giver, taker in ((ben, ann), (ann, ben), (ben, ann)):
        link = evening.link(giver, "by_hand")
        taker.app.dispatch("dialog", "open")
        taker.host.forms["open-link"] = {"text": f"Look: https://example.org/#{link[:300]}\n{link[300:]} Bye"}
        evening.click(taker, data_action="open_pasted")
        evening.turn(taker)
    evening.world.relay.mode = "up"
    evening.wait(40)
    assert moves(ben) == moves(ann) and connection(ann) == "sent"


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
    assert "Ask for the invitation" in evening.open(ann.host.fragment).text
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


def test_all_four_games_are_played_as_one_series(evening):
    series = {"game": "base", "then1": "new-ways", "then2": "tiles", "then3": "dice"}
    pages = evening.table(**series)
    for number, name in enumerate(series.values()):
        for page in pages if number else ():
            evening.click(page, id="rematch")
        game = finish(evening, *pages)
        assert (game.name, game.players[number % 2]) == (name, "Ann")
    assert len(game.record()["table"]["series"]["scores"]) == 3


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
        if page.find(data_final_score=True) and (game := from_link(page.host.fragment)).is_over:
            records.append(game.record())
        if len(records) == 2:
            break
    assert len(records) == 2 and records[0] == records[1]


def test_three_people_and_a_bot_finish_a_game_around_a_shared_board(evening):
    seats = {"seat0": "invited", "seat1": "medium", "seat2": "invited", "seat3": "invited"}
    board, invitation = evening.invite(game="dice", **seats)
    people = [evening.join(invitation, name) for name in ("Ann", "Ben", "Cas")]
    assert finish(evening, board, *people).players == ["Ann", "Finn", "Ben", "Cas"]
    assert len(board.find(data_final_score=True)) == 4
