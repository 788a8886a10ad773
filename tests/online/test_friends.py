"""Friends: how they come about, invitations without a link, their pages, and removing one."""

import json

import pytest

from app.play.person import friends
from app.play.person.letters import MAX_INVITATIONS, Invitation, Letter, Reply
from tests.online.evening import finish, may_move, news, record, with_alerts
from tests.page.library import counted_in, delete, saves_in

DAY = 24 * 3600


def friend_id(page, number=0):
    return friends.listed(page.app.store)[number].id


def test_whoever_was_played_is_on_the_start_screen_under_their_name(evening):
    ann, ben = evening.friends()
    assert [each["aria-label"] for each in ann.find(data_friend=True)] == ["Invite \u2068Ben\u2069"]
    assert len(ben.find(data_friend=True)) == 1 and "Ann" in ben.text


def test_watcher_and_guest_of_a_game_that_never_began_are_no_friends(evening):
    ann, invitation = evening.invite(seat2="person")
    ben, watcher = evening.join(invitation), evening.open(invitation)
    evening.click(watcher, id="watch")
    assert not any(friends.listed(page.app.store) for page in (ann, ben))
    evening.join(invitation, "Cas")
    assert [len(friends.listed(page.app.store)) for page in (ann, ben, watcher)] == [2, 2, 0]
    assert watcher.find(id="watching") and not ann.find(id="watching")


def test_one_tap_invites_to_the_chosen_game_and_waits_for_a_friend_who_is_away(evening):
    ann, ben = evening.friends()
    evening.close(ben)
    ann.host.forms["setup"] = {"game": "dice"}
    evening.click(ann, data_friend=True)
    evening.close(ann)
    evening.skip(3 * DAY)
    ben = evening.open("", ben.memory)
    evening.click(ben, data_news="invited")
    assert "Dice gameAnn invites you" in ben.text
    evening.click(ben, data_join=True)
    ann = evening.open("", ann.memory)
    evening.click(ann, data_news=True)
    assert may_move(ann) and (record(ann)["game"], record(ann)["players"]) == ("dice", ["Ann", "Ben"])
    evening.go("", ben)
    assert "invited" not in news(ben)


def test_friend_is_shown_the_time_for_a_turn_that_was_chosen_after_the_tap(evening):
    ann, ben = evening.friends()
    evening.click(ann, data_friend=True)
    ann.app.dispatch("limit", "300")
    evening.wait()
    evening.click(ben, data_news="invited")
    assert "5 minutes" in ben.text


def test_second_tap_on_a_friend_leads_to_the_same_room(evening):
    ann, ben = evening.friends()
    for _tap in range(2):
        evening.click(ann, data_friend=True)
        evening.go("", ann)
    assert news(ben) == ["invited"]


def test_host_learns_that_a_friend_has_declined_and_the_room_is_gone(evening):
    ann, ben = evening.friends()
    evening.click(ann, data_friend=True)
    evening.go("", ann)
    evening.click(ben, data_news="invited")
    evening.click(ben, id="decline")
    assert (news(ann), news(ben)) == (["declined"], [])
    evening.click(ann, data_news="declined")
    assert "Ben has declined." in ann.text
    evening.go("", ann)
    assert not news(ann) and "Waiting for players" not in ann.text


def test_invitation_that_is_called_off_leaves_the_friends_start_screen(evening):
    ann, ben = evening.friends()
    evening.click(ann, data_friend=True)
    evening.click(ann, id="leave")
    evening.click(ann, id="confirm")
    assert not news(ben)


def test_seat_that_is_kept_for_a_friend_goes_to_nobody_else(evening):
    ann, ben = evening.friends()
    evening.go("/invite/tiles", ann)
    evening.click(ann, id="add-seat")
    ann.app.dispatch("seat", f"1 {friend_id(ann)}")
    evening.wait()
    link = ann.host.fragment
    evening.join(link, "Cas")
    assert "All seats are taken" in evening.join(link, "Dee").text
    evening.accept(ben)
    assert record(ann)["players"] == ["Ann", "Ben", "Cas"]


@pytest.mark.parametrize("game", ["base", "tiles"])
@pytest.mark.parametrize(("control", "names"), [("start-without", 2), ("start-with-bots", 4)])
def test_host_starts_with_whoever_came(evening, game, control, names):
    ann, invitation = evening.invite(game=game, seat2="person", seat3="person", first="2")
    assert not ann.find(id=control)
    ben = evening.join(invitation)
    evening.click(ann, id=control)
    for page in (ann, ben):
        page.app.settings.change({"speed": "instant"})
    evening.wait(3)
    assert len(record(ann)["players"]) == names and {"Ann", "Ben"} <= set(record(ben)["players"])
    if names == 2:
        finish(evening, ann, ben)
        assert ann.find(data_checked="yes")
    else:
        assert may_move(ann) or may_move(ben)


def test_guest_who_has_left_a_waiting_room_can_come_back(evening):
    ann, invitation = evening.invite(seat2="person")
    ben = evening.join(invitation)
    evening.click(ben, id="leave")
    evening.click(ben, id="confirm")
    evening.go(invitation, ben)
    evening.click(ben, data_join=True)
    evening.wait()
    evening.join(invitation, "Cas")
    assert record(ann)["players"] == ["Ann", "Ben", "Cas"]


def test_every_room_that_was_opened_can_be_found(evening):
    ann = evening.open()
    for _room in range(4):
        evening.go("/invite/dice", ann)
    evening.skip(30 * DAY)
    ann = evening.reload(ann, "")
    evening.click(ann, id="more-tables")
    assert ann.text.count("Waiting for players") == 4


def test_friends_page_has_the_record_and_the_games(evening):
    ann, ben = evening.friends()
    evening.click(ben, data_friend=True)
    evening.accept(ann)
    evening.go(f"/friend/{friend_id(ann)}", ann)
    evening.go(f"/friend/{friend_id(ben)}", ben)
    assert "Tile game100Invite" in ann.text and "Tile game001Invite" in ben.text
    assert "Running games" in ann.text and "You won" in ann.text and "Won by Ann" in ben.text


def test_own_name_for_a_friend_outlasts_their_renaming_and_never_reaches_them(evening):
    ann, ben = evening.friends()
    evening.go("/friends", ben)
    ben.host.forms["guest"] = {"name": "Benno"}
    ben.app.dispatch("rename", "")
    evening.wait(5)
    assert "Benno" in ann.text
    evening.go(f"/friend/{friend_id(ann)}", ann)
    ann.app.dispatch("nickname", "<i>Uncle")
    evening.go("", ann)
    assert "<i>Uncle" in ann.text and "<i>" not in ann.host.html.replace("&lt;i>", "")
    evening.click(ann, data_friend=True)
    evening.go("", ben)
    evening.accept(ben)
    evening.go("", ann)
    assert record(ben)["players"] == ["Ann", "Benno"] and "Benno" not in ann.text


def remove_friend(evening, page):
    evening.go(f"/friend/{friend_id(page)}", page)
    evening.click(page, id="remove")
    evening.click(page, id="confirm")
    evening.go("", page)


def test_removed_friend_can_neither_invite_nor_alert_nor_begin_a_rematch(evening):
    ann, ben = evening.friends()
    with_alerts(evening, ann)
    remove_friend(evening, ann)
    evening.click(ben, data_friend=True)
    evening.go(evening.invitation, ben)
    assert not ben.find(id="rematch")
    ann = evening.reload(ann, "")
    assert not (news(ann) or ann.find(data_friend=True) or evening.world.alerts)


def test_removed_friend_is_no_longer_invited(evening):
    ann, ben = evening.friends()
    evening.click(ann, data_friend=True)
    remove_friend(evening, ann)
    assert not news(ben)


def test_running_game_with_a_removed_friend_ends_at_its_result(evening):
    ann, ben = evening.table(game="tiles")
    remove_friend(evening, ann)
    evening.go(evening.invitation, ann)
    evening.resign(ben)
    assert ann.find(data_checked="yes")
    evening.go("", ann)
    assert len(counted_in(ann.memory)) == 1 and not ben.find(id="rematch")


def test_result_against_a_removed_friend_waits_for_the_player_and_their_rematch_does_not(evening):
    ann, ben = evening.table(game="tiles")
    remove_friend(evening, ann)
    evening.resign(ben)
    evening.click(ben, id="rematch")
    evening.click(ann, data_news="result")
    evening.go("", ann)
    assert not news(ann) and not ann.memory.items("table:") and len(counted_in(ann.memory)) == 1


def test_removed_friend_is_one_again_after_another_game(evening):
    ann, ben = evening.friends()
    with_alerts(evening, ann)
    remove_friend(evening, ann)
    evening.go("/invite/dice", ben)
    evening.go(ben.host.fragment, ann)
    evening.click(ann, data_join=True)
    evening.go("", ann, ben)
    evening.click(ben, data_friend=True)
    assert "invited" in news(ann) and evening.world.alerts[-1][1] == "A friend invites you to a game"


def test_credential_that_was_made_for_another_key_makes_no_friend(evening):
    ann, _ben = evening.friends()
    [table] = ann.app.service.manager.tables.values()
    copied = table.channel.contents[0].credential
    dee, invitation = evening.invite(name0="Dee")
    evening.close(dee)
    cas = evening.join(invitation, "Cas")
    table = cas.app.screen.table
    table.channel.write(table._voice.own[-1]._replace(credential=copied).to_json())
    evening.wait()
    dee = evening.open(invitation, dee.memory)
    assert record(dee)["players"] == ["Dee", "Cas"] and not friends.listed(dee.app.store)


def test_relay_sees_no_key_or_topic_twice_and_none_of_a_person(evening):
    ann, _ben = evening.friends()
    evening.click(ann, data_friend=True)
    channels_by_key = {}
    for event in evening.world.relay.offered:
        channels_by_key.setdefault(event["pubkey"], set()).add(event["tags"][-1][1])
    assert max(map(len, channels_by_key.values())) == 2  # a table's messages, and its deals
    [friendship] = friends.listed(ann.app.store)[0].friendships
    assert not any(
        person in json.dumps(evening.world.relay.offered) for person in (friendship.mine, friendship.theirs)
    )
    assert all(len(channels_by_key[key]) == 1 for key in friendship.writers)


def test_rematch_reaches_a_friend_whose_table_is_in_the_archive(evening):
    ann, ben = evening.friends()
    evening.skip(30 * DAY)
    ann, ben = evening.reload(ann, ""), evening.reload(ben, evening.invitation)
    assert not ann.memory.items("table:")
    evening.click(ben, id="rematch")
    evening.wait()
    assert news(ann) == ["begun"]


def test_friend_who_has_left_a_series_is_not_invited_to_its_next_game(evening):
    ann, ben, cas = evening.table(game="tiles", seat2="person", then1="tiles")
    delete(cas, saves_in(cas.memory)[0].id)
    evening.go("", cas)
    for _turn in range(300):
        if ann.find(id="rematch"):
            break
        movers = list(filter(may_move, (ann, ben)))
        evening.turn(movers[0]) if movers else evening.wait(2)
    evening.click(ann, id="rematch")
    assert ann.app.screen.number == 1 and not news(cas)


def test_game_that_is_resigned_before_its_shuffle_is_done_says_so(evening):
    ann, ben = evening.table()
    evening.resign(ben)
    evening.close(ben)
    evening.click(ann, id="rematch")
    evening.resign(ann)
    ben = evening.open("", ben.memory)
    evening.wait(5)
    assert "ended before the cards were dealt" in ann.text


def test_finished_game_with_a_friend_can_be_shared(evening):
    ann, ben = evening.table(game="dice")
    played = finish(evening, ann, ben)
    ann.click(id="share")
    ann.click(data_action="copy")
    visitor = evening.open(ann.host.copied[-1].partition("#")[2])
    assert visitor.host.page_data["moves"] == str(len(played.history))


def test_name_that_was_typed_on_an_invitation_outlasts_the_tutorial(evening):
    _ann, invitation = evening.invite()
    ben = evening.open(invitation)
    ben.host.forms["guest"] = {"name": "Ben"}
    ben.click(id="learn")
    assert evening.reload(ben, invitation).find(id="own-name", value="Ben")


def test_letters_merge_in_any_order_and_keep_the_latest_invitations():
    letters = [
        Letter(invitations={f"{n % 12:012x}": Invitation(n, "x")}, answers={"0" * 12: Reply(n, True)})
        for n in range(30)
    ]
    forwards, backwards = Letter().merged(*letters), Letter().merged(*reversed(letters))
    assert forwards == backwards == Letter.parse(json.loads(json.dumps(forwards.to_json())))
    assert sorted(each.at for each in forwards.invitations.values()) == list(range(30 - MAX_INVITATIONS, 30))


@pytest.mark.parametrize(
    "junk", [None, 7, "x", [], [[]], {"x": []}, {"0" * 12: [True, 3]}, [1e999, ["a", "b"]]]
)
def test_junk_in_a_letter_is_left_out(junk):
    assert Letter.parse(dict.fromkeys(["profile", "invitations", "answers", "identity"], junk)) == Letter()
