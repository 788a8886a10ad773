"""Paired devices: what travels, what stays, and coming back after a wipe."""

import json
import os
import random

import pytest

from app.play.channel.events import MAX_CONTENT
from app.play.coach import puzzles
from app.play.devices import gathering, parts, seats
from app.play.game.saves import Save
from app.play.person import friends
from keltis_core import Game, to_link
from keltis_core.link import record_of
from tests.fake_page import Memory
from tests.online.evening import may_move, moves, news, record, with_alerts
from tests.page.library import carry, copy_of, counted_in, delete, saves_in, summary_in, upload
from tests.page.tables import play, resign, started

DAY = 24 * 3600
SEEDS = range(*map(int, os.environ.get("KELTIS_DEVICES", "3").split(":")))


def lose(evening, page, game="tiles"):
    """A rated result."""
    evening.go("", page)
    play(started(page, game=game), 2)
    resign(page)
    evening.go("", page)


def rating(page):
    return summary_in(page.memory).ratings["tiles"]


def names(page):
    return sorted(friend.heard.profile.name for friend in friends.listed(page.app.store))


def paired(evening, first=None):
    first = first or evening.open()
    return first, evening.pair(evening.pairing_link(first))


def test_nothing_is_sent_before_a_player_pairs_or_plays_somebody(evening):
    page = evening.open()
    lose(evening, page)
    with_alerts(evening, page)
    evening.go("/devices", page)
    evening.sync()
    assert not page.host.network().sockets and not page.host.network().loads


def test_results_rating_and_streak_come_along_and_then_follow(evening):
    laptop = evening.open("/daily/dice")
    play(laptop)
    lose(evening, laptop)
    laptop, phone = paired(evening, laptop)
    assert rating(phone) == rating(laptop) and "1 day in a row" in phone.text
    lose(evening, phone)
    evening.sync()
    assert rating(phone) == rating(laptop) and len(counted_in(laptop.memory)) == 3


def test_running_game_goes_on_on_the_other_device(evening):
    laptop, phone = paired(evening)
    play(started(laptop, game="tiles"), 4)
    laptop.host.attention().closing()
    evening.sync()
    evening.click(phone, id="resume")
    assert moves(phone) == moves(laptop) > 0
    play(phone, 4)
    evening.sync()
    assert moves(laptop) == moves(phone) and len(saves_in(laptop.memory)) == 1


def test_move_that_was_undone_leaves_no_second_game_on_the_other_device(evening):
    laptop, phone = paired(evening)
    started(laptop, game="base", practice="on")
    for choice in (0, -1):
        evening.wait(1)
        laptop.move(
            [move for move in laptop.app.screen.table.flow.offered if move.startswith("discard")][choice]
        )
        evening.sync()
        shown = laptop.host.fragment
        laptop.click(id="undo")
    assert [save.link for save in saves_in(phone.memory)] == [shown]


def test_both_versions_of_a_game_can_be_played_on(evening):
    def discard(page, game_id, choice):
        page.open(f"/game/{game_id}")
        page.take_device()
        flow = page.app.screen.table.flow
        page.move([move for move in flow.offered if move.startswith("discard")][choice])
        play(page, 1)
        evening.go("", page)

    def versions(page):
        return sorted(record_of(save.link)["moves"] for save in saves_in(page.memory))

    laptop, phone = paired(evening)
    started(laptop, game="base", seat1="person")
    evening.sync()
    [game] = saves_in(phone.memory)
    laptop.host.network().go_offline()
    discard(laptop, game.id, 0), discard(phone, game.id, -1)
    laptop = evening.reload(laptop, "")
    evening.sync()
    for game_id in (f"{game.id}-copy2", game.id):
        laptop.open(f"/game/{game_id}")
        play(laptop, 2)
        evening.go("", laptop)
    played = versions(laptop)
    evening.sync()
    assert versions(laptop) == versions(phone) == played and len(played) == 2


def test_deleted_game_goes_from_both_and_undo_brings_it_back_to_both(evening):
    laptop, phone = paired(evening)
    lose(evening, laptop)
    evening.sync()
    delete(phone, saves_in(phone.memory)[0].id)
    evening.sync()
    assert not saves_in(laptop.memory) and not saves_in(phone.memory) and len(counted_in(laptop.memory)) == 1
    phone.click(data_action="restore")
    evening.sync()
    assert len(saves_in(laptop.memory)) == len(saves_in(phone.memory)) == 1


def test_game_with_a_friend_that_was_deleted_before_pairing_stays_away(evening):
    ann, _ben = evening.friends()
    delete(ann, saves_in(ann.memory)[0].id)
    ann, phone = paired(evening, ann)
    evening.sync()
    assert not saves_in(ann.memory) and not saves_in(phone.memory)


def test_running_game_with_a_friend_that_is_deleted_is_lost_and_gone_on_both(evening):
    ann, _ben = evening.table(game="tiles")
    ann, phone = paired(evening, ann)
    delete(ann, saves_in(ann.memory)[0].id)
    evening.sync()
    for page in (ann, phone):
        assert not saves_in(page.memory) and [result.is_won for result in counted_in(page.memory)] == [False]


def test_deleted_game_with_a_friend_is_not_brought_back_by_a_device_that_missed_its_end(evening):
    ann, ben = evening.table(game="tiles")
    ann, phone = paired(evening, ann)
    evening.close(phone)
    evening.resign(ben)
    delete(ann, saves_in(ann.memory)[0].id)
    evening.sync()
    phone = evening.open("", phone.memory)
    evening.sync()
    assert not saves_in(ann.memory) and not saves_in(phone.memory) and len(counted_in(phone.memory)) == 1


def test_puzzle_that_was_failed_on_one_device_waits_on_the_other(evening):
    laptop, phone = paired(evening)
    puzzles.note_answer(laptop.app.store, puzzles.shipped("dice")[0].link, "dice", is_solved=False)
    evening.sync()
    evening.skip(2 * DAY)
    assert "1 is waiting for you" in evening.reload(phone, "").text


def test_seat_and_friend_come_along_and_a_turn_is_made_on_either(evening):
    ann, ben = evening.table(game="base")
    ann, phone = paired(evening, ann)
    assert names(phone) == ["Ben"] and news(phone) == ["mine"]
    evening.click(phone, data_news="mine")
    evening.turn(phone)
    assert may_move(ben) and not news(ann)


def test_device_that_has_watched_my_game_gets_its_seat_by_pairing(evening):
    ann, ben = evening.table(game="base")
    phone = evening.open(evening.invitation)
    evening.click(phone, id="watch")
    evening.pair(evening.pairing_link(ann), phone)
    evening.click(phone, data_news="mine")
    evening.turn(phone)
    assert may_move(ben)


def test_rematch_comes_to_a_device_that_has_the_table_in_its_archive(evening):
    ann, ben = evening.friends()
    ann, phone = paired(evening, ann)
    evening.skip(30 * DAY)
    ann, phone = evening.reload(ann, evening.invitation), evening.reload(phone, "")
    assert not phone.memory.items("table:")
    evening.click(ann, id="rematch")
    evening.go(evening.invitation, ben)
    evening.turn(ben)
    evening.sync()
    assert news(phone) == ["mine"]


def test_invitation_that_is_accepted_on_both_devices_takes_one_seat(evening):
    ann, ben = evening.friends()
    ben, phone = paired(evening, ben)
    evening.click(ann, data_friend=True)
    for page in (ben, phone):
        evening.click(page, data_news="invited")
    for page in (ben, phone):
        page.click(data_join=True)
    evening.sync()
    evening.turn(ann)
    assert may_move(ben) and may_move(phone)


def test_room_that_was_called_off_stays_away_and_the_devices_come_to_rest(evening):
    laptop, phone = paired(evening)
    evening.go("/invite/dice", laptop)
    evening.click(laptop, id="named")
    evening.sync()
    evening.close(phone)
    evening.click(laptop, id="leave")
    evening.click(laptop, id="confirm")
    evening.sync()
    evening.world.relay.events.clear()
    laptop, phone = evening.reload(laptop, ""), evening.open("/invite/base", phone.memory)
    evening.go("", phone)
    evening.sync(), evening.sync()
    written = len(evening.world.relay.offered)
    evening.sync(), evening.sync()
    assert len(evening.world.relay.offered) == written
    assert len(laptop.memory.items("table:")) == len(phone.memory.items("table:")) == 1


def test_result_that_was_seen_on_one_device_is_no_news_on_the_other(evening):
    ann, ben = evening.table()
    ann, phone = paired(evening, ann)
    evening.resign(ben)
    assert news(ann) == news(phone) == ["result"]
    evening.click(phone, data_news="result")
    evening.sync()
    assert not news(ann) and len(counted_in(ann.memory)) == 1


def test_device_with_games_and_friends_of_its_own_loses_nothing_by_pairing(evening):
    laptop, ben = evening.friends()
    phone, invitation = evening.invite(game="dice")
    cas = evening.join(invitation, "Cas")
    lose(evening, laptop), lose(evening, phone)
    evening.pair(evening.pairing_link(laptop), phone)
    evening.sync()
    assert names(laptop) == names(phone) == ["Ben", "Cas"] and rating(laptop) == rating(phone)
    assert len(counted_in(laptop.memory)) == 3 and news(laptop) == news(phone) == ["mine"]
    for friend in (ben, cas):
        evening.go("", friend)
        evening.click(friend, data_friend=True)
    assert news(laptop).count("invited") == news(phone).count("invited") == 2


def test_friend_of_both_devices_has_one_friend_after_they_are_paired(evening):
    laptop, ben = evening.friends()
    phone, invitation = evening.invite(game="dice")
    evening.go(invitation, ben)
    evening.click(ben, data_join=True)
    evening.resign(ben)
    evening.pair(evening.pairing_link(laptop), phone)
    evening.go("", ben)
    [friend] = friends.listed(ben.app.store)
    evening.go(f"/friend/{friend.id}", ben)
    assert ben.text.count("001Invite") == 2


def test_i_am_no_friend_of_myself_after_pairing_two_devices_that_played_each_other(evening):
    laptop, phone = evening.friends()
    evening.pair(evening.pairing_link(laptop), phone)
    assert names(laptop) == names(phone) == []


def test_link_brings_a_wiped_device_back_from_the_relay_alone(evening):
    ann, ben = evening.table()
    lose(evening, ann)
    link, before = evening.pairing_link(ann), rating(ann)
    evening.close(ann), evening.close(ben)
    wiped = evening.pair(link)
    assert (rating(wiped), names(wiped), news(wiped)) == (before, ["Ben"], ["mine"])


def test_link_and_invitation_bring_a_seat_back_that_only_the_friend_still_holds(evening):
    ann, ben = evening.table()
    topic, link = with_alerts(evening, ann), evening.pairing_link(ann)
    evening.close(ann)
    evening.world.relay.events.clear()
    ben = evening.reload(ben)
    evening.wait(10)
    wiped = evening.pair(link)
    evening.go(evening.invitation, wiped)
    evening.click(wiped, data_join=True)
    evening.turn(wiped)
    assert may_move(ben) and names(wiped) == ["Ben"] and topic in wiped.memory["profile"]


def test_room_of_a_lost_phone_comes_back_from_the_friend_who_was_invited(evening):
    laptop, ben = evening.friends()
    laptop, phone = paired(evening, laptop)
    evening.close(laptop)
    evening.click(phone, data_friend=True)
    evening.close(phone)
    evening.accept(ben)
    evening.world.relay.events.clear()
    evening.reload(ben)
    evening.wait(20)
    laptop = evening.open("", laptop.memory)
    evening.sync()
    assert news(laptop) == ["mine"]


def forget(evening, page):
    evening.go("/devices", page)
    evening.click(page, id="forget")
    evening.click(page, id="confirm")
    return evening.reload(page)


def test_device_that_has_forgotten_me_holds_nothing_of_mine_and_the_link_still_works(evening):
    ann, _ben = evening.friends()
    link = evening.pairing_link(ann)
    borrowed = forget(evening, evening.pair(link))
    assert not borrowed.memory.everything() and not borrowed.host.network().sockets
    assert names(evening.pair(link)) == ["Ben"]


@pytest.mark.parametrize("control", ["borrow", "join"])
def test_owner_of_a_device_has_their_own_games_back_once_it_forgets_me(evening, control):
    ann, owner = evening.friends()
    lose(evening, ann, "dice"), lose(evening, owner)
    evening.go(link := evening.pairing_link(ann), owner)
    before = owner.memory.everything()
    evening.click(owner, id=control)
    guest = evening.reload(owner, link)
    evening.sync()
    assert "dice" in summary_in(guest.memory).ratings
    assert ("tiles" in summary_in(ann.memory).ratings) == (control == "join")
    evening.go("/devices", guest)
    evening.click(guest, id="forget")
    evening.click(guest, id="confirm")
    assert guest.memory.everything() == before


def test_tab_that_is_closed_while_a_device_is_borrowed_sends_nothing_of_its_owners(evening):
    ann, owner = evening.open(), evening.open()
    lose(evening, owner)
    evening.go(evening.pairing_link(ann), owner)
    owner.click(settle=False, id="borrow")
    while "pairing" not in owner.memory:
        owner.step()
    guest = evening.reload(owner, "")
    evening.sync()
    assert not counted_in(ann.memory) and not counted_in(guest.memory)
    assert len(counted_in(forget(evening, guest).memory)) == 1


def test_alerts_that_are_switched_on_one_device_are_the_persons(evening):
    ann, ben = evening.friends()
    ann, phone = paired(evening, ann)
    topic = with_alerts(evening, phone)
    evening.sync()
    ann.app.dispatch("dialog", "online")
    evening.click(ben, data_friend=True)
    assert topic in ann.text and topic in evening.world.alerts[0][0]


def test_name_that_was_typed_on_a_new_device_does_not_switch_the_alerts_off(evening):
    phone, ben = evening.friends()
    topic = with_alerts(evening, phone)
    laptop, _invitation = evening.invite(name0="Anna")
    evening.pair(evening.pairing_link(phone), laptop)
    evening.click(ben, data_friend=True)
    assert names(ben) == ["Anna"] and topic in evening.world.alerts[0][0]


def test_page_of_my_devices_says_when_a_slow_relay_has_answered(evening):
    page = evening.open()
    evening.pairing_link(page)
    evening.world.delay = 2
    page = evening.reload(page, "/devices")
    assert not page.find(data_in_step=True)
    evening.sync()
    assert page.find(data_in_step=True)


def test_what_one_device_has_sent_is_not_sent_again_by_the_other(evening):
    laptop, _phone = paired(evening)
    lose(evening, laptop)
    evening.sync()
    ids = [event["id"] for event in evening.world.relay.offered]
    assert len(ids) == len(set(ids))


def test_export_carries_friends_and_a_new_browser_becomes_that_person(evening):
    ann, ben = evening.friends()
    carry(ann, laptop := evening.open())
    evening.close(ann)
    evening.go("", laptop)
    evening.click(ben, data_friend=True)
    assert news(laptop) == ["invited"] and "pairing" not in laptop.memory


def test_somebody_elses_export_changes_neither_my_name_nor_my_alerts(evening):
    ann, _ben = evening.friends()
    cas, _invitation = evening.invite(name0="Cas")
    with_alerts(evening, cas)
    before = ann.memory["profile"]
    carry(cas, ann)
    assert ann.memory["profile"] == before


def test_link_is_offered_once_when_there_is_something_to_lose(evening):
    assert not evening.open().find(id="keep-link")
    ann, _ben = evening.friends()
    assert ann.find(id="keep-link") and not evening.reload(ann, "").find(id="keep-link")


@pytest.mark.parametrize(
    "damage", [lambda link: link[:-5], lambda link: "/devices/" + to_link(Game.new("dice", ["", ""], 1))]
)
def test_wrong_link_is_refused_and_changes_nothing(evening, damage):
    page = evening.open(damage(evening.pairing_link(evening.open())))
    assert page.app.message.is_error and not page.memory


def test_pairing_without_storage_is_refused(evening):
    memory = Memory()
    memory.failure = "full"
    page = evening.open(evening.pairing_link(evening.open()), memory)
    evening.click(page, data_join=True)
    assert "must be able to save" in page.text


def test_pairing_that_finds_no_room_leaves_the_device_as_it_was(evening):
    page, _ben = evening.friends()
    evening.go(evening.pairing_link(evening.open()), page)
    before = dict(page.memory)
    page.memory.room = sum(map(len, before.values()))
    evening.click(page, data_join=True)
    assert "must be able to save" in page.text and page.memory == before


def old_results(count):
    """An export of so many results in the dice game, each on a deal of its own."""
    chance = random.Random(1)

    def result(number):
        scores = [chance.randrange(60), chance.randrange(60)]
        summary = (
            "dice",
            ["", "Finn"],
            [None, "medium"],
            "",
            False,
            chance.randrange(99),
            None,
            scores,
            [int(scores[1] > scores[0])],
        )
        ended = 1e9 + 999 * number + chance.randrange(9999) / 1000
        return Save("", "", None, ended, *summary, deal=f"{chance.getrandbits(32):08x}", device="a").to_json()

    return json.dumps(
        {"keltis_export": 1, "results": {str(number): result(number) for number in range(count)}}
    )


def test_latest_results_travel_and_every_event_is_small_enough_for_a_relay(evening):
    upload(laptop := evening.open(), old_results(gathering.RESULTS + 50))
    laptop, phone = paired(evening, laptop)
    assert counted_in(phone.memory) == counted_in(laptop.memory)[-gathering.RESULTS :]
    assert max(len(event["content"]) for event in evening.world.relay.offered) < MAX_CONTENT


def test_part_that_is_too_large_keeps_its_first_items():
    items = {str(number): os.urandom(200).hex() for number in range(200)}
    kept = parts.Part("", {}, packed := parts.pack(items)).items
    assert len(packed) <= parts.MAX_PACKED and len(kept) > 50 and list(kept) == list(items)[: len(kept)]


def test_devices_that_are_in_step_write_nothing_and_a_start_opens_no_entry(evening):
    ann, _ben = evening.friends()
    lose(evening, ann)
    ann, phone = paired(evening, ann)
    evening.sync()
    written = len(evening.world.relay.offered)
    ann, phone = evening.reload(ann, ""), evening.reload(phone, "")
    evening.wait(120)
    assert len(evening.world.relay.offered) == written and not phone.host.network().unsealed


@pytest.mark.parametrize("seed", SEEDS)
def test_three_devices_end_with_one_library_whatever_they_do_and_whenever_they_are_away(evening, seed):
    chance, first = random.Random(seed), evening.open()
    link = evening.pairing_link(first)
    pages = [first, evening.pair(link), evening.pair(link)]
    for _step in range(25):
        number = chance.randrange(len(pages))
        page = pages[number] = evening.reload(pages[number], "")
        if chance.random() < 0.4:
            page.host.network().go_offline()
        games = saves_in(copy_of(page.memory))
        match (
            chance.choice(["begin", "go on", "go on", "resign", "delete", "forgetting"]) if games else "begin"
        ):
            case "begin":
                play(started(page, game="dice"), 2)
            case "delete":
                delete(page, chance.choice(games).id)
            case "forgetting":
                evening.world.relay.events.clear()
            case step if running := [save for save in games if not save.is_over]:
                page.open(f"/game/{chance.choice(running).id}")
                play(page, 2) if step == "go on" else resign(page)
        evening.wait(chance.choice([0, 0.2, 3, 15]))
    for _round in range(2):
        pages = [evening.reload(page, "") for page in pages]
        evening.sync()
    libraries = [
        (
            sorted((save.deal, save.moves, save.scores) for save in saves_in(page.memory)),
            summary_in(page.memory).ratings,
        )
        for page in pages
    ]
    assert libraries[0] == libraries[1] == libraries[2]


def test_fortnight_with_a_phone_a_laptop_three_friends_a_wipe_and_a_relay_that_forgets(evening):
    memories, laptop = {}, evening.open()
    link = evening.pairing_link(laptop)
    memories["phone"] = evening.pair(link).memory
    for name in ("Ben", "Cas", "Dee"):
        evening.go("/invite/tiles", laptop)
        evening.resign(friend := evening.join(laptop.host.fragment, name))
        memories[name] = friend.memory
    evening.sync()
    memories["laptop"] = laptop.memory
    for page in list(evening.pages):
        evening.close(page)

    def visit(name, invitations=()):
        page = evening.open("", memories[name])
        evening.sync()
        for game, friend in invitations:
            evening.go(f"/invite/{game}/{friends.listed(page.app.store)[friend].id}", page)
        evening.go("", page)
        for address in [line["data-value"] for line in page.find(data_news=True)]:
            evening.go(address, page)
            if page.find(data_join=True):
                evening.click(page, data_join=True)
            if may_move(page):
                evening.turn(page)
        evening.sync()
        evening.close(page)

    invitations = {0: [("base", 0), ("dice", 1)], 3: [("new-ways", 2)], 9: [("tiles", 0)]}
    for day in range(14):
        if day == 5:
            evening.world.relay.events.clear()
        if day == 7:
            evening.close(wiped := evening.pair(link))
            memories["phone"] = wiped.memory
        visit(("phone", "laptop")[day % 2 == 0], invitations.get(day, ()))
        for name in ("Ben", "Cas", "Dee"):
            visit(name, [("base", 0)] if (day, name) == (6, "Cas") else ())
        evening.skip(DAY)
    phone, laptop = evening.open("", memories["phone"]), evening.open("", memories["laptop"])
    evening.sync()
    assert names(phone) == names(laptop) == ["Ben", "Cas", "Dee"]
    assert len(saves_in(phone.memory)) == len(saves_in(laptop.memory)) == 3 + 5 and len(news(phone)) >= 4
    for line in phone.find(data_news="mine"):
        evening.go(line["data-value"], phone, laptop)
        assert record(phone) == record(laptop) and moves(phone) >= 4


def test_seats_are_not_gathered_again_while_no_table_changes(evening, monkeypatch):
    laptop, phone = paired(evening)
    gathered = []
    monkeypatch.setattr(seats, "exported", lambda store: gathered.append(store) or {})
    lose(evening, laptop)
    evening.sync()
    assert rating(phone) == rating(laptop) and not gathered
