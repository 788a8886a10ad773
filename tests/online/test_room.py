"""Seats, moves, bots and rematches at a table whose relays work."""

import json

import pytest

from tests.fake_relays import World
from tests.online.devices import SECRET, Device, header_of, invite, join, seat_all

THREE = ("host", "friend", "friend")


@pytest.fixture
def world():
    return World()


def played_on(game, turns=1):
    """The moves after more turns, for any seat."""
    for _ in range(turns):
        seat = game.to_move
        while game.to_move == seat:
            game.play(game.legal_moves()[-1])
    return game.record()["moves"]


def test_game_starts_with_the_names_when_all_seats_are_taken(world):
    host, ben = invite(world, THREE), join(world, "Ben")
    assert host.room.standing() is None and ben.room.place == 1
    host.do("take_place", "Ann")
    cas = join(world, "Cas")
    for seat, device in enumerate((host, ben, cas)):
        standing = device.room.standing()
        assert (standing.seat, standing.record["players"]) == (seat, ["Ann", "Ben", "Cas"])


def test_of_two_who_take_the_last_seat_at_once_one_is_left_to_watch(world):
    host, guests = invite(world), [Device(world), Device(world)]
    world.run()
    for guest in guests:
        guest.do("take_place", "Me")
    world.run()
    assert [guest.room.place for guest in guests] == [1, None]
    assert guests[1].room.claim and guests[1].table.state == "watching"
    moves = host.turn()
    world.run()
    assert guests[1].room.moves == moves


def test_two_who_ask_for_the_same_of_two_seats_both_sit_down(world):
    _host, guests = invite(world, THREE), [Device(world), Device(world)]
    world.run()
    for guest in guests:
        guest.do("take_place", "Me")
    world.run()
    assert [guest.room.place for guest in guests] == [1, 2]


def test_guest_sees_the_table_while_the_host_is_away_but_moves_only_once_seated(world):
    host = invite(world, ("friend", "host"))
    host.stop()
    guest = join(world, "Ben")
    assert guest.room.standing().seat == 0 and not guest.room.moves_for(0)
    host.start()
    world.run()
    assert guest.room.moves_for(0)


def test_turn_is_sent_only_when_it_is_whole(world):
    ann, ben = seat_all(world)
    game = ann.game
    game.play("flip")
    ann.table.commit(game)
    world.run()
    assert ben.room.moves == []
    game.play("keep")
    ann.table.commit(game)
    world.run()
    assert ben.room.moves == ["flip", "keep"]


def test_moves_for_a_seat_from_any_other_key_are_ignored(world):
    ann, ben, cas = seat_all(world, THREE)
    watcher = Device(world)
    world.run()
    for forger in (ben, watcher):
        world.relay.store(forger.message(played_on(ann.game, 2)))
    world.run()
    assert ann.room.moves == cas.room.moves == []
    world.relay.store(ann.message(moves := played_on(ann.game, 3)))  # her own turn counts, and no more
    world.run()
    assert cas.room.moves == moves[: len(played_on(cas.game.cut(0), 2))]  # Ben had signed his


def test_turn_that_overtakes_the_one_before_waits_for_it(world):
    ann, ben, cas = seat_all(world, THREE)
    cas.network.go_offline()
    ann.turn()
    world.run()
    moves = ben.turn()
    cas.transport.take([ben.transport.kept_events()[0]])
    assert cas.room.moves == []
    cas.transport.take([e for e in ann.transport.kept_events() if e["pubkey"] == ann.room.me])
    assert cas.room.moves == moves


def test_player_cannot_take_back_a_turn_that_the_next_has_seen(world):
    ann, ben = seat_all(world)
    ann.table.commit(game := ann.game)
    game.play("flip"), game.play("keep")
    ann.table.commit(game)
    world.run()
    ann.stop()
    ann.room.device = "0badc0de"
    world.relay.store(ann.message(["flip", "leave"]))
    world.run()
    assert ben.room.moves == ["flip", "keep"]


def test_bot_is_moved_by_the_next_persons_device_alone(world):
    ann, ben = seat_all(world, ("host", "easy", "friend", "hard"))
    assert [ann.room.moves_for(seat) for seat in range(4)] == [True, False, False, True]
    ann.turn()
    world.run()
    ann.stop()
    ben.turn()
    moves = ben.turn()
    world.run()
    ben.stop()
    ann.start()
    world.run()
    assert ann.room.moves == moves and ann.game.to_move == 3 and ann.table.state == "mine"


def test_unsent_turn_gives_way_to_the_one_that_the_seats_other_device_has_sent(world):
    ann, ben = seat_all(world)
    tablet = Device(world, ann.key)
    world.run()
    tablet.network.go_offline()
    sent = ann.turn()
    tablet.turn(avoid=sent)
    ben.stop()
    world.run()
    tablet.start()
    world.run()
    ben.start()
    world.run()
    assert tablet.room.moves == ann.room.moves == ben.room.moves == sent


def test_resignation_and_one_rematch_reach_the_whole_table(world):
    devices = ann, ben, cas = seat_all(world, THREE)
    ann.turn()
    cas.do("note", "resigned")
    world.run()
    assert [device.room.standing().record["table"]["resigned"] for device in devices] == [[2]] * 3
    ann.propose("dice"), ben.propose("tiles")
    world.run()
    assert ann.room.header == ben.room.header == cas.room.header
    assert [device.room.standing()[::2] for device in devices] == [(1, 2), (1, 0), (1, 1)]
    assert cas.room.finished[0].record["table"]["resigned"] == [2]


def test_next_game_cannot_be_forced_or_stacked(world):
    ann, ben = seat_all(world)
    ben.stop()
    ben.room.deal.number = 1
    world.relay.store(ben.message([], header=header_of(["friend"] * 2, number=1) | {"seed": 7}))
    world.run()
    assert ann.room.number == 0
    ann.do("note", "resigned")
    assert ann.room.number == 0


def test_watcher_who_comes_games_later_finds_the_present_one(world):
    _board, *players = seat_all(world, ("friend", "friend"))
    for _ in range(4):
        players[0].do("note", "resigned")
        world.run()
        players[1].propose()
        world.run()
    moves = players[0].turn()
    world.relay.events = {}
    world.run(70)
    watcher = Device(world)
    world.run()
    assert (watcher.room.number, watcher.room.moves) == (4, moves)


def test_lost_seat_is_taken_again_once_all_the_others_agree(world):
    ann, ben, cas = seat_all(world, THREE)
    ann.turn()
    new = Device(world)
    world.run()
    new.do("take_place", "Ben", again=1)
    world.run()
    assert list(ann.room.places.claims(ann.room.inbox, again=True)) == [new.room.me]
    ann.do("agree", 1, new.room.me)
    world.run()
    assert new.room.place is None
    cas.do("agree", 1, new.room.me)
    world.run()
    moves = new.turn()
    world.run()
    cas.start()
    assert ann.room.moves == cas.room.moves == moves
    assert ben.room.is_displaced and ben.room.moves != moves


def spoiled(ann):
    """Events that must change nothing, though most are signed by the player whose turn it is."""
    good = ann.message(["flip", "keep"])
    body = json.loads(ann.network.unseal(good, SECRET.key))
    stranger = Device(ann.world)
    yield from (None, 7, [], {}, "EVENT", {"id": 1}, good | {"tags": [["d"], []]}, good | {"tags": [1, 2]})
    yield good | {"sig": "0" * 128}
    yield good | {"created_at": good["created_at"] + 1}
    yield good | {"content": "A" * 100_000}
    yield stranger.sealed(json.dumps(body))
    yield stranger.message(["flip", "keep"], header=ann.room.header, keys=(stranger.room.me, None))
    yield ann.message(["flip", "play g7"])
    yield ann.message(["flip", "keep"], header=ann.room.header | {"seed": 1})
    for text in ("", "[]", "{", "[" * 9000):
        yield ann.sealed(text or " ")
    for name in (*body, "keys", "claim", "agrees"):
        for value in (None, -1, 1e99, True, "klt1-x", [[]], {"place": 9}):
            yield ann.sealed(json.dumps(body | {name: value}))


def test_junk_forged_and_illegal_events_change_nothing_and_the_game_goes_on(world):
    ann, ben = seat_all(world)
    before = ben.room.standing(), dict(ben.memory)
    for event in spoiled(ann):
        ben.transport.relays[0].event(event)
        assert ben.room.standing() == before[0], event
    ann.room.device = "00000001"  # her other voice has been spoiled by her own key
    moves = ann.turn()
    world.run()
    assert ben.room.moves == moves


def test_stamp_in_the_far_future_does_not_shut_out_later_turns(world):
    ann, ben = seat_all(world)
    ann.network.clock_error = 10**9
    for device in (ann, ben, ann, ben, ann):
        moves = device.turn()
        world.run()
        ann.network.clock_error = 0
    assert ben.room.moves == moves and not ann.transport.unsent


def test_players_message_in_a_later_version_is_reported_and_a_strangers_is_not(world):
    ann, ben = seat_all(world)
    for sender, is_outdated in ((Device(world), False), (ann, True)):
        world.relay.store(sender.sealed(json.dumps({"keltis": 2, "from": sender.room.me[:16]})))
        world.run()
        assert ben.transport.is_outdated == is_outdated
