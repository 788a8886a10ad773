"""Seats, moves, forks and endings, among honest devices and those that sign what they like."""

import json

import pytest

from app.play.channel import events
from app.play.online import headers
from app.play.online.manager import TableManager
from app.play.online.messages import OPEN, Message
from app.play.online.steps import Ruling
from keltis_core import Game, from_link
from tests.fake_relays import FakeNetwork, World
from tests.online import cheats
from tests.online.devices import HOST_KEY, Device, invite, join, play_out, seat_all

THREE = ("host", "friend", "friend")


@pytest.fixture
def world():
    return World()


@pytest.mark.parametrize(("seats", "players"), [(("host", "friend"), {1, None}), (THREE, {1, 2})])
def test_two_who_ask_for_one_seat_at_once_get_what_there_is(world, seats, players):
    ann, guests = invite(world, seats, "base"), [Device(world), Device(world)]
    world.run()
    for guest in guests:
        guest.table.room.take_seat("")
    world.run(2)
    assert {guest.table.player for guest in guests} == players and ann.game.is_my_turn


def test_guest_who_leaves_frees_the_seat_also_while_the_host_is_away(world):
    ann = invite(world, THREE)
    ben = join(world)
    ann.stop()
    ben.table.leave()
    world.run()
    ann.start()
    world.run(1)
    assert ann.table.roster.keys == (ann.me, OPEN, OPEN) and ben.table.is_closed


@pytest.mark.parametrize("game", ["base", "tiles", "dice"])
def test_deal_costs_no_visit_of_its_own(world, game):
    ann = invite(world, game=game)
    ann.stop()
    join(world).stop()
    ann.start()
    world.run(2)
    assert ann.game.is_my_turn


def test_each_device_knows_its_own_hand_and_its_bots_and_no_other(world):
    devices = seat_all(world, ("host", "easy", "friend", "friend"), "base")
    play_out(world, *devices, turns=4)
    known = [[len(device.hand(seat)) == 8 for seat in range(4)] for device in devices]
    assert known == [[True, False, False, False], [False, True, True, False], [False, False, False, True]]


def test_drawn_card_is_unknown_until_the_next_person_has_answered(world):
    ann, ben = seat_all(world, game="base")
    ben.stop()
    ann.table.play([f"discard {ann.hand(0)[0]}", "draw deck"])
    world.run(5)
    assert len(ann.hand(0)) == 7
    ben.start()
    world.run()
    assert len(ann.hand(0)) == 8


@pytest.mark.parametrize("game", ["new-ways", "tiles", "dice"])
def test_finished_game_is_checked_and_saved_as_one_ordinary_record(world, game):
    ann, ben = seat_all(world, game=game)
    play_out(world, ann, ben)
    assert ann.game.is_checked and ben.game.is_checked and ann.save.link == ben.save.link
    assert from_link(ann.save.link).is_over and ann.stored.is_settled


def test_flip_is_not_shown_before_a_relay_has_served_it(world):
    ann, _ben = seat_all(world)
    ann.network.go_offline()
    ann.table.play(["flip"])
    ann.start(online=False)
    assert ann.game.shown_moves == ()
    ann.network.is_online = True
    world.run(5)
    assert ann.game.shown_moves == ("flip",)


def test_moves_for_a_seat_from_any_other_key_are_ignored(world):
    ann, ben = seat_all(world)
    ben.say(line=("flip", "leave"))
    world.run()
    assert ann.moves == ben.moves == []


def test_bot_is_moved_by_the_next_persons_device_alone(world):
    ann, ben = seat_all(world, ("host", "easy", "friend"))
    moves = ann.turn()
    ann.say(line=(*moves, "flip", "leave"))
    world.run()
    assert ben.moves == moves and ben.game.is_my_turn and not ann.game.is_my_turn


def test_second_history_is_refused_once_the_next_person_has_signed_the_first(world):
    ann, ben, cas = seat_all(world, THREE, "base")
    cas.stop()
    first, second = dict.fromkeys(ann.hand(0)[:1] + ann.hand(0)[-1:])
    twin = Device(world, HOST_KEY)
    world.run()
    twin.network.go_offline()
    ann.table.play([f"discard {first}", "draw deck"])
    twin.table.play([f"discard {second}", "draw deck"])
    world.run()
    for event in twin.channel.events():
        world.relay.store(event)
    cas.start()
    world.run(3)
    assert ann.moves == ben.moves == cas.moves == [f"discard {first}", "draw deck"]


def test_move_that_its_signer_erases_from_the_relay_is_published_again(world):
    ann, ben, cas = seat_all(world, THREE, "base")
    cas.stop()
    moves = ann.turn()
    world.run(2)
    ann.stop()
    (erased,) = (entry for entry in ann.channel.entries if entry.key == ann.me)
    text = json.dumps(
        erased.data | ann.game.message(False)._replace(line=(), keys=ann.table.roster.keys).to_json()
    )
    draft = events.draft(ann.channel.secret.topic, int(world.now), text, events.slot_of(erased.event))
    world.relay.store(ann.network.seal(draft, ann.channel.secret.key, ann.key))
    world.run(5)
    cas.start()
    world.run()
    assert cas.moves == ben.moves == moves


def test_replayed_message_changes_nothing(world):
    ann, ben = seat_all(world, game="base")
    play_out(world, ann, ben, turns=4)
    moves = ann.moves
    for event in list(world.relay.offered):
        world.relay.broadcast(event)
    world.run(3)
    assert ann.moves == ben.moves == moves and ann.game.is_my_turn


def test_pending_turn_gives_way_to_the_one_that_the_seats_other_device_has_sent(world):
    ann, ben = seat_all(world, game="base")
    tablet = Device(world, HOST_KEY)
    world.run()
    ben.stop(), tablet.network.go_offline()
    tablet.table.play([f"discard {tablet.hand(0)[0]}", "draw deck"])
    ann.table.play([f"discard {ann.hand(0)[-1]}", "draw deck"])
    tablet.network.is_online = True
    world.run(5)
    ben.start()
    world.run()
    assert tablet.moves == ben.moves == ann.moves and ann.moves[0] != f"discard {ann.hand(0)[0]}"


def test_stale_device_that_resigns_after_the_end_changes_nothing(world):
    ann, ben = seat_all(world)
    phones = [Device(world, device.key) for device in (ann, ben)]
    world.run()
    for phone in phones:
        phone.network.go_offline()
    play_out(world, ann, ben)
    result = ann.save
    for phone in phones:
        phone.table.leave()
        phone.start()
        world.run(5)
    watcher = Device(world)
    world.run()
    assert ann.save == result and ann.record == ben.record == watcher.record and not ann.notes


def test_winner_by_resignation_stays_the_winner_when_their_stale_device_resigns(world):
    ann, ben = seat_all(world)
    phone = Device(world, HOST_KEY)
    world.run()
    phone.network.go_offline()
    ben.table.note("resigned")
    world.run(2)
    phone.table.note("resigned")
    phone.start()
    world.run(5)
    assert ann.notes == ben.notes == phone.notes == {"resigned": [1]}


def test_resigning_while_a_turn_is_on_its_way_gives_one_result(world):
    ann, ben = seat_all(world, game="base")
    ann.turn()
    ben.table.note("resigned")
    world.run(3)
    assert ann.record == ben.record and ann.notes == {"resigned": [1]} and ann.game.is_checked


def test_nobody_can_enter_a_resignation_for_another(world):
    ann, ben = seat_all(world)
    ben.say(line=(Ruling("resigned", 0).step,))
    world.run()
    assert ann.game.is_my_turn and not ben.notes


def test_bot_takes_a_resigned_seat_for_the_series_and_the_rematch_gives_it_back(world):
    ann, ben, cas = devices = seat_all(world, THREE, "tiles", boards=("tiles", "dice"))
    ben.table.note("resigned")
    world.run(2)
    for replaced in ({"replaced": [1]}, {"replaced": [0]}):
        assert ann.notes == cas.notes == replaced and ben.table.state == "watching"
        play_out(world, *devices)
        assert ben.game.seat not in Game.from_record(ann.record).winners()
        cas.table.begin_next(cas.game.number)
        world.run(2)
    assert ben.game.number == 2 and not ben.notes and ben.table.state == "theirs"


def test_game_ends_if_a_shuffler_leaves_before_the_deal_is_made(world):
    ann, ben = invite(world, THREE, "base"), join(world)
    ann.table._voice._deal = lambda dealing: False
    cas = join(world)
    ann.table.note("resigned")
    world.run(3)
    assert ben.notes == cas.notes == {"resigned": [0]} and ben.game.stored.is_final


def test_next_game_cannot_be_forced_or_chosen(world):
    ann, ben = seat_all(world)
    ben.say(number=1)
    ben.table.note("resigned")
    world.run(2)
    header = ben.table._state.next_header(ben.game)
    ben.say(number=1, header=header | {"seed": 7}, line=())
    world.run(2)
    assert ann.game.number == 0


def test_host_cannot_name_a_seed(world):
    ann = invite(world, game="base")
    ann.table.room.propose(ann.table.header | {"seed": 7})
    ben = join(world)
    assert not ben.table.header and not ben.game


def test_watcher_who_comes_games_later_finds_the_present_one(world):
    ann, ben = seat_all(world)
    for number in range(3):
        ben.table.note("resigned")
        world.run(2)
        ann.table.begin_next(number)
        world.run(2)
    moves = ben.turn()
    watcher = Device(world)
    world.run(1)
    assert (watcher.game.number, watcher.moves) == (3, moves)


JUNK = (None, -1, 10**40, 1.5, "", "x", [], [None], [[0]], [[0, "!late 9"]], [[1, 1, "0" * 64]], {"a": []})


def test_junk_in_any_part_of_a_message_changes_nothing_and_the_game_goes_on(world):
    ann, ben = seat_all(world, game="base")
    sound = ben.game.message(may_open=False).to_json()
    for name in (
        "number",
        "game",
        "rulings",
        "keys",
        "claim",
        "given",
        "proofs",
        "link",
        "seeds",
        "since",
        "count",
    ):
        for junk in JUNK:
            text = json.dumps(
                {"keltis": 3, "from": ben.me[:16], "device": "0" * 8, "count": 9} | sound | {name: junk}
            )
            draft = events.draft(ben.channel.secret.topic, int(world.now), text, "0" * 16)
            world.relay.broadcast(ben.network.seal(draft, ben.channel.secret.key, ben.key))
    world.run()
    play_out(world, ann, ben, turns=2)
    assert ann.moves == ben.moves and ann.game.is_my_turn and ann.game.has_moved


def test_players_message_in_a_later_version_is_reported_and_a_strangers_is_not(world):
    ann, ben = seat_all(world)
    for writer, is_outdated in ((Device(world), False), (ben, True)):
        writer.channel.write({"keltis": 4, "number": 0})
        event = writer.channel.events()[-1]
        world.relay.broadcast(event)
        world.run()
        assert ann.channel.is_outdated == is_outdated


def test_signer_cannot_erase_a_move_by_calling_it_a_message_of_the_waiting_room(world):
    ann, ben, cas = seat_all(world, THREE, "base")
    cas.stop()
    cheats.says_a_seat_is_free(ann)
    moves = ann.turn()
    world.run(2)
    ann.channel.write(ann.game.message(may_open=False)._replace(line=()).to_json())
    world.run(5)
    cas.start()
    world.run(2)
    assert cas.moves == ben.moves == moves


def before_the_last_turn(seats):
    """The same game is played twice: first to count its turns."""

    def played(turns):
        devices, count = seat_all(World(), seats, "base"), 0
        while count != turns and not devices[0].game.is_over:
            play_out(devices[0].world, *devices, turns=1)
            count += 1
        return devices, count

    devices, _count = played(played(None)[1] - 1)
    mover = next(seat for seat, device in enumerate(devices) if device.game.is_my_turn)
    return devices[0].world, *devices[mover:], *devices[:mover]


def test_secret_does_not_travel_with_the_last_move():
    world, mover, _other = before_the_last_turn(("host", "friend"))
    mover.network.go_offline()
    mover.turn()
    world.run(1)
    assert mover.game.is_over and not any(message.secret for message in mover.game.messages)


def test_ending_is_neither_final_nor_opened_before_its_witness_has_signed():
    world, mover, witness, third = before_the_last_turn(THREE)
    witness.stop()
    mover.turn()
    world.run(3)
    assert third.game.is_over and not (third.game.stored.is_final or mover.game.stored.is_final)
    assert not any(message.secret for message in third.game.messages)
    witness.start()
    world.run(3)
    assert all(device.game.stored.is_final and device.game.is_checked for device in (mover, witness, third))


@pytest.mark.parametrize("is_asleep", [False, True])
@pytest.mark.parametrize("junk", [{"content": "AAAA"}, {"tags": [["d", "0" * 16], ["t", "0" * 32]]}])
def test_move_that_its_signer_overwrites_with_junk_is_quoted_at_the_next_visit(world, junk, is_asleep):
    ann, ben, cas = seat_all(world, THREE, "base")
    cas.stop()
    moves = ann.turn()
    world.run(3)
    ann.stop(), ben.stop()
    for entry in ann.channel.entries:
        if entry.key == ann.me:
            world.relay.events[entry.slot] = (
                entry.event | junk | {"id": "0" * 64, "created_at": int(world.now)}
            )
    if is_asleep:
        TableManager(FakeNetwork(world), ben.store, lambda table: None).listen()
    else:
        ben.start()
    world.run(5)
    cas.start()
    world.run(2)
    assert cas.moves == moves


@pytest.mark.parametrize(("padding", "counts"), [(26_000, True), (32_000, False)])
def test_padded_move_is_either_quoted_or_refused(world, padding, counts):
    ann, ben, cas = seat_all(world, THREE, "base")
    cas.stop()
    cheats.pads(ann, padding)
    moves = ann.turn()
    world.run(3)
    ann.stop()
    slot = next(entry.slot[1] for entry in ann.channel.entries if entry.key == ann.me)
    cheats.publishes(ann.channel, {"number": 0}, slot)
    world.run(5)
    cas.start()
    world.run(2)
    assert cas.moves == ben.moves == (moves if counts else [])


def test_signers_own_quote_does_not_stop_the_others_from_quoting(world):
    ann, ben, cas = seat_all(world, THREE, "base")
    cas.stop()
    moves = ann.turn()
    world.run(3)
    ann.stop()
    entry = next(entry for entry in ann.channel.entries if entry.key == ann.me)
    cheats.publishes(ann.channel, {"quotes": [{"id": entry.id}]})
    cheats.publishes(ann.channel, {"number": 0}, entry.slot[1])
    world.run(5)
    cas.start()
    world.run(2)
    assert cas.moves == ben.moves == moves


@pytest.mark.parametrize("change", [{"limit": 300}, {"limit": 0}, {"hints": True}])
def test_guest_takes_no_seat_under_other_rules_than_those_of_the_request(world, change):
    ann = invite(world, game="base")
    ann.stop()
    ben, header = join(world), ann.table.header
    offer = Message(ann.me, 0, header | {"table": header["table"] | change}, keys=(ann.me, ben.me))
    cheats.publishes(ann.channel, offer.to_json())
    world.run(2)
    assert not ben.game


def test_table_without_a_time_limit_is_refused(world):
    invite(world, limit=0)
    assert not join(world).table.header


def test_guest_whose_request_crosses_a_change_of_the_time_is_asked_again(world):
    ann = invite(world, game="base")
    ann.network.go_offline()
    ben = join(world)
    ann.table.room.propose(headers.with_limit(ann.table.header, 300))
    ann.network.is_online = True
    world.run(10)
    assert not ann.game and not ben.table.roster.requests
    ben.table.room.take_seat("")
    world.run(2)
    assert ann.game.is_my_turn and ben.game.clock.limit == 300


def test_roll_that_comes_to_light_after_a_resignation_gets_into_the_save(world):
    ann, ben = seat_all(world, game="dice")
    ben.table.note("resigned")
    world.run(0.015)
    ben.stop()
    ann.turn()
    world.run(2)
    ben.start()
    world.run(3)
    assert ann.save.link == ben.save.link and from_link(ann.save.link).record() == ann.record
