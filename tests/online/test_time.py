"""The time for a turn, and claims."""

import pytest

from app.play.online.clock import DAY, HOUR
from app.play.online.steps import Ruling
from tests.fake_relays import World
from tests.online import cheats
from tests.online.devices import Device, play_out, seat_all, wait

THREE = ("host", "friend", "friend")


@pytest.fixture
def world():
    return World()


def claim(world, device):
    assert device.table.may_claim
    device.table.claim()
    world.run(2)


def test_only_who_waits_may_claim_only_when_the_time_is_up_and_nothing_happens_by_itself(world):
    ann, ben = seat_all(world)
    wait(world, DAY - HOUR)
    assert not ben.table.may_claim
    wait(world, 30 * DAY)
    assert ben.table.may_claim and not ann.table.may_claim and not ben.notes
    ann.turn()
    world.run()
    assert not ben.table.may_claim and not ann.table.may_claim


def test_time_runs_from_when_the_waiting_device_first_saw_the_turn(world):
    ann, ben, cas = seat_all(world, THREE)
    cas.stop()
    ann.turn()
    world.run()
    ben.stop()
    wait(world, 2 * DAY)
    cas.start()
    world.run()
    assert ann.table.may_claim and not cas.table.may_claim


def test_no_time_runs_while_my_own_turn_is_not_sent(world):
    ann, _ben = seat_all(world)
    ann.network.go_offline()
    world.run()
    ann.turn()
    wait(world, 2 * DAY)
    ann.start()
    world.run(2)
    assert ann.table.state == "theirs" and not ann.table.may_claim


def test_claim_wins_at_once_and_the_deal_is_opened_when_the_loser_comes_back(world):
    ann, ben = seat_all(world, game="base")
    ben.stop()
    ann.turn()
    wait(world, 1), wait(world, DAY)
    claim(world, ann)
    assert ann.save.is_won and ann.save.timed_out and not any(m.secret for m in ann.game.messages)
    ben.start()
    world.run(3)
    assert ann.record == ben.record and ben.notes == {"timed_out": [1]} and ann.game.is_checked


@pytest.mark.parametrize("backdates", [False, True])
def test_setting_a_clock_forward_wins_nothing(world, backdates):
    ann, ben = seat_all(world, game="base")
    ben.stop()
    ann.network.clock_error = -2 * DAY * backdates
    ann.turn()
    world.run(2)
    ann.network.clock_error += 2 * DAY
    world.run(20)
    claim(world, ann)
    fact = ann.stored.games[0].fact
    ben.start()
    world.run(2)
    assert not ben.notes
    ben.turn()
    world.run(2)
    assert (
        ann.game.is_my_turn and ann.table.crossings == 1 and not ann.save.is_over and ann.memory[fact] == ""
    )


@pytest.mark.parametrize("is_loaded_again", [True, False])
def test_turn_made_offline_is_not_sent_after_a_claim_that_is_due(world, is_loaded_again):
    ann, ben = seat_all(world, game="base")
    ann.network.go_offline()
    ann.turn()
    wait(world, DAY)
    claim(world, ben)
    if is_loaded_again:
        ann.start()
    ann.network.is_online = True
    world.run(40)
    assert ann.moves == ben.moves == [] and ann.notes == ben.notes == {"timed_out": [0]}


def test_relays_are_read_before_a_claim(world):
    ann, ben = seat_all(world, game="base")
    wait(world, DAY)
    ben.network.sockets[-1].subscriptions.clear()
    ann.turn()
    world.run()
    claim(world, ben)
    assert ben.game.is_my_turn and not ben.table.crossings


@pytest.mark.parametrize("seats", [("host", "friend"), THREE])
def test_move_that_crosses_a_claim_stands(world, seats):
    ann, ben, *others = seat_all(world, seats, "base")
    wait(world, DAY)
    ben.table.claim()
    while not ben.channel.pending:
        world.run(0.001)
    moves = ann.turn()
    world.run(3)
    assert all(device.moves == moves and not device.notes for device in (ann, ben, *others))
    assert ben.table.crossings == 1


def test_claim_is_final_once_it_has_stood_for_a_whole_limit(world):
    ann, ben = seat_all(world, game="base")
    ann.stop()
    wait(world, DAY)
    claim(world, ben)
    wait(world, DAY)
    assert any(message.secret for message in ben.game.messages)
    ann.start(online=False)
    ann.turn()
    for event in ann.channel.events():
        world.relay.store(event)
    world.run(2)
    assert ben.notes == {"timed_out": [0]}


@pytest.mark.parametrize("game", ["base", "dice"])
def test_with_three_people_a_bot_takes_the_seat_and_plays_on(world, game):
    ann, ben, cas = seat_all(world, THREE, game)
    ann.stop()
    wait(world, DAY)
    claim(world, cas)
    play_out(world, ben, cas, turns=4)
    ann.start()
    world.run(2)
    assert ann.notes == ben.notes == cas.notes == {"replaced": [0]} and ann.stored.news == "replaced"
    assert ann.moves == cas.moves and {played.seat for played in ben.game.course.game.history} >= {0, 1}


def test_one_clock_alone_gives_no_seat_to_a_bot(world):
    ann, ben, cas = seat_all(world, THREE)
    ben.say(line=(Ruling("late", 0).step,))
    world.run(2)
    assert not (ann.notes or ben.notes or cas.notes) and ann.game.is_my_turn


def test_last_person_left_wins_when_both_others_stay_away(world):
    ann, ben, cas = seat_all(world, THREE)
    ann.stop(), ben.stop()
    for _absent in range(2):
        wait(world, DAY)
        claim(world, cas)
    assert cas.notes == {"timed_out": [0, 1]} and cas.save.winners == [2]


def test_beginning_the_next_game_offline_gives_no_more_time_for_it(world):
    ann, ben = seat_all(world, boards=("tiles", "dice"))
    play_out(world, ann, ben)
    ben.network.go_offline()
    ann.table.begin_next(0)
    wait(world, 1), wait(world, DAY)
    claim(world, ann)
    ben.table.begin_next(0)
    world.run(1)
    ben.start()
    world.run(3)
    assert ann.notes == ben.notes == {"timed_out": [0]}


def test_move_on_a_stale_device_gives_no_more_time_for_a_later_turn(world):
    ann, ben = seat_all(world, game="base")
    phone = Device(world, ann.key)
    world.run()
    phone.network.go_offline()
    play_out(world, ann, ben, turns=2)
    ann.stop()
    wait(world, DAY)
    claim(world, ben)
    phone.turn()
    world.run(1)
    phone.start()
    world.run(3)
    assert phone.notes == ben.notes == {"timed_out": [0]}


def hide_from(relay, device):
    relay.events = {slot: event for slot, event in relay.events.items() if event["pubkey"] != device.me}


def test_fast_relay_that_hides_a_move_makes_nobody_late():
    world = World(relays=2)
    fast, slow = world.relays.values()
    ann, ben, cas = seat_all(world, THREE, "base")
    ben.stop(), cas.stop()
    moves = ann.turn()
    world.run(3)
    ann.stop()
    wait(world, DAY)
    cheats.publishes(ben.channel, ben.game.message(False, Ruling("late", 0)).to_json())
    hide_from(fast, ann)
    slow.delay = 3
    cas.start()
    world.run(20)
    assert cas.moves == moves and not cas.notes


def test_silent_relay_holds_up_a_claim_for_seconds_only():
    world = World(relays=2)
    ann, ben, cas = seat_all(world, THREE)
    ann.stop(), cas.stop()
    wait(world, DAY)
    claim(world, ben)
    world.relay.mode = "silent"
    cas.start()
    world.run(12)
    assert ben.notes == {"replaced": [0]}


def test_claim_does_not_become_final_on_a_socket_that_died_while_the_device_slept(world):
    ann, ben = seat_all(world, game="base")
    ann.stop()
    wait(world, DAY)
    claim(world, ben)
    ben.network.sockets[-1].is_dead = True
    ann.start(online=False)
    moves = ann.turn()
    ann.stop()
    for event in ann.channel.events():
        world.relay.store(event)
    wait(world, DAY), world.run(30)
    assert ben.moves == moves and ben.game.is_my_turn


def test_claim_that_is_final_on_one_device_is_final_on_its_owners_other_one(world):
    ann, ben = seat_all(world, game="base")
    ann.stop()
    wait(world, DAY)
    claim(world, ben)
    wait(world, DAY)
    ann.start(online=False)
    ann.turn()
    ann.stop(), ben.stop()
    for event in ann.channel.events():
        world.relay.store(event)
    phone = Device(world, ben.key)
    world.run(3)
    assert phone.notes == ben.notes == {"timed_out": [0]} and phone.game.stored.is_final


def test_no_time_runs_in_a_rematch_until_the_friend_has_moved(world):
    ann, ben = seat_all(world, game="base")
    ann.table.note("resigned")
    world.run(3)
    ann.table.begin_next(0)
    world.run(3)
    cheats.publishes(ann.channel, ann.game.message(False, Ruling("late", 1)).to_json())
    wait(world, 2 * DAY)
    assert ben.game.is_my_turn and not ann.table.may_claim
    ben.turn()
    wait(world, 1), wait(world, DAY)
    claim(world, ben)
    assert ann.notes == ben.notes == {"timed_out": [1]}


def test_backdated_turn_does_not_fool_a_juror_against_a_person_whose_page_is_open(world):
    ann, ben, cas = seat_all(world, THREE)
    cas.stop()
    wait(world, 2 * DAY)
    ann.network.clock_error = -DAY
    ann.turn()
    world.run(2)
    ann.network.clock_error = 0
    world.run(20)
    claim(world, ann)
    cas.start()
    world.run(3)
    assert ben.game.is_my_turn and not cas.notes


def test_juror_who_was_away_honours_a_claim_at_once(world):
    ann, ben, cas = seat_all(world, THREE)
    ben.stop(), cas.stop()
    ann.turn()
    wait(world, 1), wait(world, DAY)
    claim(world, ann)
    cas.start()
    world.run(3)
    assert ann.notes == cas.notes == {"replaced": [1]}
