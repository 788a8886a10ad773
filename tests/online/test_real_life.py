"""Tables over days, with players who are away, leave, run out of storage or try their luck."""

import json

import pytest

from keltis_core import from_link
from tests.fake_page import Memory
from tests.fake_relays import FakeRelay
from tests.online.evening import Evening, connection, finish, may_move, moves, news
from tests.page.tables import fragment, open_dialog

DAY = 24 * 3600
THREE = {"seat2": "person", "game": "tiles"}


def later(evening, page, days=2):
    """The start screen, when everybody has been away for some days."""
    for other in list(evening.pages):
        evening.close(other)
    evening.world.skip(days * DAY)
    return evening.open("", page.memory)


def delete(evening, page):
    page.open("/games")
    evening.click(page, data_action="delete")
    if page.find(id="confirm"):
        evening.click(page, id="confirm")


def imported(evening, text):
    page = evening.open("/games")
    page.app.dispatch("import", text.encode())
    page.settle()
    return page


# Nothing is lost, and everybody is told


def test_result_and_rematch_wait_on_the_start_screen_until_they_are_seen(evening):
    ann, ben = evening.table()
    evening.close(ben)
    evening.resign(ann)
    for _ in range(2):
        ben = later(evening, ben)
        assert news(ben) == ["result"]
    evening.click(ben, data_news=True)
    assert "Ann resigned." in ben.text and not news(later(evening, ben))
    assert not later(evening, ben).app.service.manager.tables  # it is not even replayed
    ann = later(evening, ann)
    ann.open(evening.invitation)
    evening.wait()
    evening.click(ann, id="rematch")
    ben = later(evening, ben)
    assert news(ben) == ["begun"]
    evening.click(ben, data_news=True)
    assert "The shuffle waits for the device of Ann." in ben.text
    evening.open("", ann.memory)
    assert may_move(ben)


def test_result_is_shown_first_when_the_next_game_has_begun_and_a_series_is_listed_once(evening):
    ann, ben = evening.table(game="tiles", then1="dice")
    ben.host.attention().hidden = True
    finish(evening, ann, ben)
    evening.click(ann, id="rematch")
    ben = later(evening, ben)
    assert news(ben) == ["result"] and ben.host.html.count('data-value="/table/') == 1
    evening.click(ben, data_news=True)
    assert ben.find(data_final_score=True)
    evening.click(ben, id="rematch")
    ben = evening.reload(ben, "")
    assert news(ben) == ["mine"] and not ben.find(id="resume")


def test_thirty_newer_tables_share_the_sockets_and_silence_no_game():
    evening = Evening(relays=5)
    ann, ben = evening.table()
    ann.host.network().go_offline()
    evening.turn(ann)
    for _ in range(30):
        ann.open("/invite/tiles")
        evening.world.run(0.1)
    ann = evening.reload(ann, "")
    evening.wait(3)
    assert may_move(ben) and len(ann.host.network().sockets) == 5
    evening.turn(ben)
    assert news(ann) == ["mine"]


def test_resigning_in_the_middle_of_a_turn_gives_both_the_same_game(evening):
    ann, ben = evening.table()
    ann.move(f"play {ann.app.screen.table.flow.view.hand[0]}")
    evening.resign(ann)
    assert from_link(ann.host.fragment).record() == from_link(ben.host.fragment).record()
    assert moves(ann) == moves(ben) == 0 and ben.find(data_final_score=True)


def test_closed_table_tells_its_guests_and_takes_no_more(evening):
    ann, invitation = evening.invite(**THREE)
    evening.close(ben := evening.join(invitation))
    evening.click(ann, id="leave")
    evening.click(ann, id="confirm")
    assert not ann.find(id="tables") and not ann.memory.items("table:")
    cas = evening.join(invitation, "Cas")
    assert "The game was called off." in cas.text and not cas.memory.items("table:")
    ben = later(evening, ben)
    assert news(ben) == ["closed"]
    evening.click(ben, data_news=True)
    assert "The game was called off." in ben.text and not later(evening, ben).find(id="tables")


def test_guest_leaves_the_waiting_room_and_may_come_again(evening):
    ann, invitation = evening.invite(**THREE)
    ben = evening.join(invitation)
    evening.click(ben, id="leave")
    evening.click(ben, id="confirm")
    assert "Ben" not in ann.text and not ben.memory.items("table:")
    evening.join(invitation, "Benno", memory=ben.memory)
    assert "Benno" in ann.text


@pytest.mark.parametrize("is_offline", [False, True])
def test_deleting_a_running_game_resigns_it_so_that_no_reveal_is_taken_back(evening, is_offline):
    ann, ben = evening.table(game="tiles")
    if is_offline:
        ann.host.network().go_offline()
    ann.move("flip")
    evening.wait()
    delete(evening, ann)
    assert not ann.find(data_action="delete")
    ann = evening.reload(ann, "")
    assert not ann.memory.items("table:") and not ann.memory.items("game:") and not ann.find(id="tables")
    assert moves(ben) == 1 and "Ann has left the game." in ben.text and not ben.find(id="rematch")
    assert not may_move(evening.join(evening.invitation, memory=ann.memory))


def test_rematch_reaches_a_player_who_has_deleted_the_finished_game(evening):
    ann, ben = evening.table()
    evening.resign(ben)
    delete(evening, ann)
    evening.wait(200)
    assert not ann.memory.everything("game:")
    evening.click(ben, id="rematch")
    assert news(evening.reload(ann, "")) == ["begun"]


def test_seat_needs_storage_for_its_key(evening):
    ann, invitation = evening.invite()
    full = Memory()
    full.failure = "full"
    ben = evening.join(invitation, memory=full)
    assert "must be able to save" in ben.text and ann.find(id="seat-1")
    assert "must be able to save" in evening.open("/invite/base", full).text
    full.failure = ""
    evening.click(ben, data_action="retry")
    assert may_move(ann)


def test_table_whose_relays_are_gone_gains_those_of_the_site(evening):
    ann, ben = evening.table()
    old, evening.world.relays = evening.world.relay, {"wss://new.test": FakeRelay(evening.world)}
    old.stop()
    ann, ben = evening.reload(ann), evening.reload(ben)
    evening.turn(ann)
    evening.wait(25)
    assert may_move(ben) and connection(ann) == "sent"


# No ordinary button cheats


def test_no_hand_is_shown_before_the_seats_are_settled(evening):
    ann, invitation = evening.invite()
    evening.close(ann)
    ben = evening.join(invitation)
    assert "has to open Keltis once more" in ben.text and 'id="card-' not in ben.host.html
    assert may_move(evening.open(invitation, ann.memory)) and 'id="card-' in ben.host.html


# What friends expect


def test_host_is_asked_for_a_name_and_a_new_guest_comes_back_from_the_tutorial(evening):
    ann = evening.open("/invite/dice")
    assert ann.find(id="name-step") and not ann.find(data_action="copy_invitation")
    ann.host.forms["guest"] = {"name": "Ann"}
    evening.click(ann, id="named")
    evening.click(ann, data_action="copy_invitation")
    ben = evening.open(invitation := fragment(ann.host.copied[0]))
    assert "Ann invites you" in ben.text
    ben.click(id="learn")
    ben = evening.reload(ben)
    while not ben.find(id="back-to-table"):
        ben.click(id="next") if ben.find(id="next") else ben.move(ben.app.screen.step.move)
        ben.take_device()
    ben.click(id="back-to-table")
    assert ben.host.fragment == invitation and ben.find(data_join=True)


@pytest.mark.parametrize("kind", ["friend", "invited"])
def test_released_form_with_a_friend_elsewhere_has_a_guest_there(evening, kind):
    page = evening.open("", Memory(setup=json.dumps({"seat1": "easy", "seat2": kind})))
    evening.click(page, id="invite")
    assert page.find(data_invitation=True) and page.find(value="2 anybody", selected=True)


def test_everybody_is_told_in_words_when_a_bot_takes_a_seat(evening):
    ann, invitation = evening.invite(**THREE, seat3="person")
    ben, cas, dee = (evening.join(invitation, name) for name in ("Ben", "Cas", "Dee"))
    open_dialog(ben, "resign")
    assert "The computer takes your seat" in ben.text
    evening.click(ben, data_action="resign")
    assert all("Ben resigned. The computer plays on" in page.text for page in (ann, cas, dee))
    ann.click(id="noted")
    dee.open("")
    while may_move(ann) or may_move(cas):
        evening.turn(ann if may_move(ann) else cas)
    evening.skip(7 * DAY)
    evening.click(ann, data_claim=True), evening.click(ann, id="confirm")
    assert "Dee ran out of time. The computer plays on" in ann.text and news(dee) == ["replaced"]
    finish(evening, ann, ben, cas)
    assert "The computer played on for Ben, Dee." in ann.text and news(dee) == ["result"]


def test_watched_game_does_not_count_and_an_exported_running_one_is_refused(evening):
    ann, ben = evening.table()
    evening.click(watcher := evening.open(evening.invitation), id="watch")
    ann.open("/games")
    ann.click(data_action="export")
    assert not imported(evening, ann.host.downloads[0][1]).memory.everything("game:")
    evening.resign(ben)
    watcher.open("/stats")
    assert "Finish a game" in watcher.text and not watcher.find(id="friends")


def test_start_opens_no_message_unless_something_new_has_come(evening):
    ann, ben = evening.table()
    evening.turn(ann)
    ann = evening.reload(ann, "")
    evening.wait(5)
    assert ann.app.service.manager.sleeping and not ann.host.network().unsealed
    evening.turn(ben)
    assert news(ann) == ["mine"]


def test_finished_table_moves_to_the_archive_is_not_listened_to_and_comes_back_when_opened(evening):
    ann, ben = evening.table()
    evening.resign(ben)
    link = ann.host.fragment
    ann = later(evening, ann, days=20)
    assert not ann.memory.items("table:") and len(ann.memory.items("channel:")) == 1  # the friendship's
    assert not (ann.app.service.manager.tables or ann.app.service.manager.sleeping)
    ann.open("/games")
    ann.click(id="export-all")
    assert len(json.loads(ann.host.downloads[0][1])["tables"]) == 1
    ann.open(link)
    evening.wait()
    assert ann.find(data_checked="yes") and ann.find(id="rematch")


def test_start_screen_shows_the_time_that_is_left_once_it_is_short(evening):
    ann, ben = evening.table()
    assert "left" not in later(evening, ann, days=5).text
    assert "Your turn · 11 hours left" in later(evening, ann, days=1.5).text
    assert "Their turn · time is up" in later(evening, ben, days=1).text
