"""Tables over days, with players who are away, leave, run out of storage or try their luck."""

import json
from urllib.parse import urlsplit

import pytest

from app.play.online.ticket import read_ticket
from keltis_core import from_link
from tests.fake_page import Memory
from tests.fake_relays import FakeRelay
from tests.online.evening import Evening, connection, finish, may_move, moves
from tests.page.tables import fragment, open_dialog

DAY = 24 * 3600
THREE = {"seat2": "invited", "game": "tiles"}


def news(page):
    return [line["data-news"] for line in page.find(data_news=True)]


def later(evening, page, days=2):
    """The start screen, when everybody has been away for some days."""
    for other in list(evening.pages):
        evening.close(other)
    evening.world.run(days * DAY)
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
    ann = later(evening, ann, days=40)
    ann.open(evening.invitation)
    evening.wait()
    evening.click(ann, id="rematch")
    ben = later(evening, ben, days=40)
    assert news(ben) == ["begun"]
    evening.click(ben, data_news=True)
    assert may_move(ben)


def test_result_is_shown_first_when_the_next_game_has_begun_and_a_series_is_listed_once(evening):
    ann, ben = evening.table(game="tiles", then1="dice")
    ben.host.attention().hidden = True
    finish(evening, ann, ben)
    evening.click(ann, id="rematch")
    ben = later(evening, ben)
    assert (
        news(ben) == ["result"]
        and len(ben.find(data_action="go", data_value=True, class_="button line mine")) == 1
    )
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
    delete(evening, ann)
    assert not ann.find(data_action="delete")
    ann = evening.reload(ann, "")
    assert not ann.memory.items("table:") and not ann.memory.items("game:") and not ann.find(id="tables")
    assert moves(ben) == 1 and "Ann has left the game." in ben.text and not ben.find(id="rematch")
    assert not may_move(evening.join(evening.invitation, memory=ann.memory))


def test_deleted_finished_game_takes_its_table_along_and_undo_brings_both_back(evening):
    ann, ben = evening.table()
    evening.resign(ben)
    delete(evening, ann)
    evening.wait(200)
    assert not ann.memory.items("table:") and not ann.memory.items("game:")
    evening.click(ann, data_action="restore")
    evening.click(ben, id="rematch")
    assert news(evening.reload(ann, "")) == ["begun"]


@pytest.mark.parametrize("refuser", [0, 1])
def test_request_for_a_seat_can_be_refused_also_by_its_holder(evening, refuser):
    pages = evening.table()
    new = evening.join(evening.invitation)
    evening.click(new, data_action="take_again", data_value="1")
    assert not pages[1].find(id="agree")
    evening.click(pages[refuser], id="refuse")
    assert "was refused" in new.text and not any(evening.reload(page).find(id="request") for page in pages)


def test_seat_needs_storage_for_its_key(evening):
    ann, invitation = evening.invite()
    full = Memory()
    full.failure = "full"
    ben = evening.join(invitation, memory=full)
    assert "must be able to save" in ben.text and "not here yet" in ann.text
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


def test_exported_running_game_shows_no_hand_and_takes_no_turn_and_a_watched_one_does_not_count(evening):
    ann, ben = evening.table()
    evening.click(watcher := evening.open(evening.invitation), id="watch")
    for page in (ann, watcher):
        page.open("/games")
        page.click(data_action="export")
        copy = imported(evening, page.host.downloads[0][1])
        for address in [way["data-value"] for way in copy.find(data_action="go", aria_describedby=True)]:
            copy.open(address)
            assert "only a copy" in copy.text and 'id="card-' not in copy.host.html and not may_move(copy)
    evening.resign(ben)
    watcher.open("/stats")
    assert "Finish a game" in watcher.text and not watcher.find(id="friends")


def test_analysis_opens_only_once_the_end_has_reached_the_table(evening):
    ann, _ben = evening.table()
    tablet = evening.open(evening.link(ann, "seat"))
    tablet.host.network().go_offline()
    evening.resign(tablet)
    assert "disabled" in tablet.find(id="analyse")[0] and tablet.host.fragment.startswith("/join/")
    other = evening.open()
    other.host.network().go_offline()
    other.open(evening.link(tablet, "seat"))
    evening.wait()
    assert "disabled" in other.find(id="analyse")[0]
    tablet.open("/games")
    tablet.click(data_action="export")
    assert "resigned" not in json.loads(tablet.host.downloads[0][1])["table"]
    tablet.click(aria_label="Analysis")
    assert "once the last move has been sent" in tablet.text and may_move(ann)
    tablet.host.network().is_online = True
    evening.wait(40)
    tablet.open(tablet.host.fragment)
    assert not tablet.find(id="refusal") and not may_move(ann)


def test_seat_that_one_of_two_gives_away_is_marked_and_its_holder_told(evening):
    ann, ben = evening.table()
    evening.close(ben)
    accomplice = evening.join(evening.invitation)
    evening.click(accomplice, data_action="take_again", data_value="1")
    evening.click(ann, id="agree")
    ben = later(evening, ben)
    assert "Seat changed" in ann.text and news(ben) == ["displaced"]
    evening.click(ben, data_news=True)
    assert "given your seat to another device" in ben.text and "Seat changed" in ben.text


# What friends expect


def with_alerts(evening, page):
    open_dialog(page, "online")
    page.app.dispatch("alerts", "on")
    address = page.find(id="alert-topic")[0]["href"]
    evening.click(page, id="dialog-close")
    return address


def test_absent_player_is_alerted_once_for_a_turn_and_for_the_end_and_a_present_one_never(evening):
    ann, ben = evening.table(game="tiles")
    address, alerts = with_alerts(evening, ben), evening.world.alerts
    evening.turn(ann)
    evening.wait(200)
    evening.turn(ben)
    assert not alerts
    ben.open("")
    evening.wait()
    evening.turn(ann)
    ann = evening.reload(ann)
    evening.wait(300)
    evening.resign(ann)
    assert [text for _address, text in alerts] == ["Your turn", "The game is over"]
    assert {posted.partition("?")[0] for posted, _text in alerts} == {address}
    ticket = read_ticket(evening.invitation, False)
    assert not any(word in str(alerts) for word in (ticket.secret, "join", "klt1", "Ann", "Ben"))


def test_player_who_vanishes_without_a_word_is_alerted_later_and_a_failing_server_holds_up_nothing(evening):
    ann, ben = evening.table()
    with_alerts(evening, ben)
    evening.close(ben)
    evening.turn(ann)
    evening.wait(110)
    assert len(evening.world.alerts) == 1
    evening.world.takes_alerts = False
    ben = evening.open(evening.invitation, ben.memory)
    open_dialog(ben, "online")
    evening.click(ben, id="test-alert")
    assert "cannot be reached" in ben.text
    ben.click(id="dialog-close")
    evening.turn(ben)
    evening.close(ben)
    evening.wait(110)
    evening.turn(ann)
    assert connection(ann) == "sent"


@pytest.mark.parametrize("topic", ["https://evil.test/x", "../x", "keltis-" + "0" * 23 + "?"])
def test_friend_cannot_name_a_host_for_alerts(evening, topic):
    ann, ben = evening.table()
    online = ben.app.screen.online
    online.channel.sign(online.channel.messages[-1]._replace(key=online.me, keys=(), alert=topic))
    online.channel.send()
    ben.open("")
    evening.wait()
    evening.turn(ann)
    assert topic not in str(evening.world.alerts) and not evening.world.alerts
    ben.open(evening.invitation)
    evening.wait()
    assert urlsplit(with_alerts(evening, ben)).hostname == "ntfy.test"


def test_bot_plays_on_for_a_resigned_and_for_an_absent_player_and_the_result_says_so(evening):
    ann, invitation = evening.invite(**THREE, seat3="invited")
    ben, cas, dee = (evening.join(invitation, name) for name in ("Ben", "Cas", "Dee"))
    open_dialog(ben, "resign")
    assert "The computer takes your seat" in ben.text
    evening.click(ben, data_action="resign")
    dee.open("")
    evening.turn(ann), evening.turn(cas)
    evening.click(ann, id="replace"), evening.click(ann, id="confirm")
    assert not may_move(ann)
    evening.click(cas, id="decide"), evening.click(cas, id="confirm")
    finish(evening, ann, ben, cas)
    assert "The computer played on for Ben, Dee." in ann.text and news(dee) == ["result"]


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


def test_released_form_with_a_friend_by_link_invites_that_friend(evening):
    page = evening.open("", Memory(setup=json.dumps({"seat1": "friend"})))
    assert not page.find(tag="option", value="friend")
    evening.click(page, id="start")
    assert page.find(data_invitation=True)
