"""Alerts through ntfy: who gets one, what it says, and that none is lost."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from app.play.online.ticket import read_ticket
from app.play.person import profile
from app.play.person.alerts import AlertAddress
from app.play.person.profile import PlayerProfile
from tests.fake_page import Memory
from tests.online.evening import connection, with_alerts


def texts(evening):
    return [text for _address, text in evening.world.alerts]


def test_absent_player_is_alerted_once_for_a_turn_and_for_the_end(evening):
    ann, ben = evening.table(game="tiles")
    topic = with_alerts(evening, ben)
    evening.go("", ben)
    evening.turn(ann)
    ann = evening.reload(ann)
    evening.wait(300)
    evening.resign(ann)
    assert texts(evening) == ["Your turn", "The game is over"]
    assert {urlsplit(posted).path for posted, _text in evening.world.alerts} == {f"/{topic}"}


def test_player_who_is_at_the_table_is_not_alerted(evening):
    ann, ben = evening.table(game="tiles")
    with_alerts(evening, ben)
    evening.turn(ann)
    evening.wait(200)
    evening.turn(ben)
    assert not evening.world.alerts


def test_alert_names_no_player_and_no_secret(evening):
    ann, ben = evening.table(game="tiles")
    with_alerts(evening, ben)
    evening.go("", ben)
    evening.turn(ann)
    secret = read_ticket(evening.invitation, False).secret
    assert texts(evening) and not any(
        word in str(evening.world.alerts) for word in (secret, "klt1", "Ann", "Ben")
    )


def test_alert_is_urgent_in_the_receivers_words_and_leads_to_the_game_on_their_site(evening):
    ann, ben = evening.table(game="tiles")
    address = AlertAddress(with_alerts(evening, ben), "https://ben.example/k/", "Jouw beurt", "Klaar", "Kom")
    profile.change(ben.app.store, alert=address)
    evening.go("", ben)
    evening.wait(5)
    evening.turn(ann)
    [(posted, text)] = evening.world.alerts
    query = parse_qs(urlsplit(posted).query)
    site, _mark, fragment = query["click"][0].partition("#")
    assert (text, query["priority"], site) == ("Jouw beurt", ["4"], "https://ben.example/k/")
    evening.go(fragment, ben)
    evening.turn(ben)


def test_alert_from_the_app_on_an_iphone_opens_no_browser(evening):
    ann, ben = evening.table(game="tiles")
    ben.host.attention().is_installed_on_iphone = True
    with_alerts(evening, ben)
    evening.go("", ben)
    evening.turn(ann)
    assert "click" not in evening.world.alerts[0][0]


def test_each_phone_gets_what_its_app_takes(evening):
    page = evening.open()
    topic = with_alerts(evening, page)
    page.app.dispatch("dialog", "online")
    page.click(id="copy-topic")
    assert page.find(href=f"ntfy://ntfy.test/{topic}") and page.host.copied == [topic]


def test_alert_that_ntfy_refuses_is_sent_later_also_after_a_reload(evening):
    ann, ben = evening.table(game="tiles")
    with_alerts(evening, ben)
    evening.go("", ben)
    evening.world.takes_alerts = False
    evening.turn(ann)
    assert connection(ann) == "sent"
    evening.reload(ann, "")
    evening.world.takes_alerts = True
    evening.wait(400)
    assert texts(evening) == ["Your turn"]


@pytest.mark.parametrize("closes", [True, False])
def test_player_whose_network_has_dropped_is_alerted_whether_or_not_the_mover_stays(evening, closes):
    ann, ben = evening.table()
    with_alerts(evening, ben)
    evening.close(ben)
    evening.turn(ann)
    if closes:
        ann.host.attention().closing()
        evening.close(ann)
    evening.wait(60)
    assert texts(evening) == ["Your turn"]


def test_alert_that_had_to_wait_is_not_sent_after_the_friend_has_moved(evening):
    ann, ben = evening.table(game="tiles")
    with_alerts(evening, ben)
    evening.go("", ben)
    evening.world.takes_alerts = False
    evening.turn(ann)
    evening.close(ann)
    evening.world.takes_alerts = True
    evening.go(evening.invitation, ben)
    evening.turn(ben)
    evening.open("", ann.memory)
    evening.wait(30)
    assert not evening.world.alerts


def test_invitation_that_ntfy_refuses_alerts_later_although_the_host_changes_the_room(evening):
    ann, ben = evening.friends()
    with_alerts(evening, ben)
    evening.world.takes_alerts = False
    evening.click(ann, data_friend=True)
    evening.click(ann, id="add-seat")
    evening.world.takes_alerts = True
    evening.wait(30)
    assert texts(evening) == ["A friend invites you to a game"]


def test_switching_alerts_between_games_reaches_the_friend(evening):
    ann, ben = evening.friends()
    with_alerts(evening, ben)
    evening.click(ann, data_friend=True)
    assert texts(evening) == ["A friend invites you to a game"]
    ben.app.dispatch("dialog", "online")
    ben.app.dispatch("alerts", "")
    evening.wait(5)
    evening.go(f"/invite/dice/{ann.app.screen.table.roster.kept[1]}", ann)
    assert len(ben.find(data_news="invited")) == 2 and len(evening.world.alerts) == 1


def test_host_is_alerted_when_the_last_guest_has_asked_for_a_seat(evening):
    ann, invitation = evening.invite()
    with_alerts(evening, ann)
    evening.go("", ann)
    evening.close(ann)
    evening.join(invitation)
    assert texts(evening) == ["Your turn"]


def test_move_takes_the_alert_and_the_notification_away(evening):
    ann, ben = evening.table(game="tiles")
    topic, tab = with_alerts(evening, ben), ben.host.attention()
    ben.app.dispatch("dialog", "online")
    ben.app.dispatch("notify", "on")
    evening.click(ben, id="dialog-close")
    tab.hidden = True
    tab.changed()
    evening.wait()
    evening.turn(ann)
    [sid] = parse_qs(urlsplit(evening.world.alerts[0][0]).query)["sid"]
    assert tab.open_notes and not evening.world.cleared
    tab.hidden = False
    evening.turn(ben)
    assert not tab.open_notes and evening.world.cleared == [(f"https://ntfy.test/{topic}/{sid}/clear", "")]


def test_failed_test_alert_says_so(evening):
    page = evening.open()
    with_alerts(evening, page)
    evening.world.takes_alerts = False
    page.app.dispatch("dialog", "online")
    evening.click(page, id="test-alert")
    assert "cannot be reached" in page.text


@pytest.mark.parametrize("topic", ["https://evil.test/x", "../x", "keltis-" + "0" * 23 + "?"])
def test_friend_cannot_name_a_host_for_alerts(topic):
    assert AlertAddress.of(topic) is AlertAddress.of([topic, "", "a", "b", "c"]) is None


def test_released_name_and_topic_become_the_persons(evening):
    topic = "keltis-" + "ab" * 12
    page = evening.open("", Memory(online=json.dumps({"name": "Ann", "topic": topic})))
    assert PlayerProfile.of(page.app.store)[:2] == (
        "Ann",
        AlertAddress.worded(topic, "https://example.org/keltis/"),
    )
