"""Seats, moves, bots and rematches at a table whose relays work."""

import json

import pytest

from app.play.game import saves
from app.play.online import stored
from tests.fake_relays import World
from tests.online.devices import Device, invite, join, seat_all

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


def play(device, *moves):
    game = device.game
    for move in moves:
        game.play(move)
    device.table.play(game)
    device.world.run()


def test_game_starts_with_the_names_when_all_seats_are_taken(world):
    host, ben = invite(world, THREE), join(world, "Ben")
    assert host.table.state == "waiting" and ben.table.player == 1
    host.table.take_seat("Ann")
    cas = join(world, "Cas")
    for seat, device in enumerate((host, ben, cas)):
        assert (device.table.seat(0), device.record["players"]) == (seat, ["Ann", "Ben", "Cas"])


@pytest.mark.parametrize(("seats", "players"), [(("host", "friend"), [1, None]), (THREE, [1, 2])])
def test_two_who_ask_for_one_seat_at_once_get_what_there_is(world, seats, players):
    _host, guests = invite(world, seats), [Device(world), Device(world)]
    world.run()
    for guest in guests:
        guest.table.take_seat("Me")
    world.run()
    assert [guest.table.player for guest in guests] == players


def test_deal_depends_on_every_key_and_the_host_cannot_choose_it():
    seeds = {seat_all(World(seed=seed))[0].record["seed"] for seed in range(2)}
    assert len(seeds) == 2
    host = invite(world := World())
    host.stop()
    guest = join(world)
    world.relay.store(host.message([], keys=(host.me, guest.me)))
    world.run()
    assert guest.table.state == "waiting" and not guest.memory.items("game:")
    host.start()
    world.run()
    assert guest.table.state == "theirs"


def test_guest_who_leaves_frees_the_seat_also_while_the_host_is_away(world):
    host, ben = invite(world, THREE), join(world, "Ben")
    host.stop()
    ben.table.leave()
    world.run()
    assert not stored.load_all(ben.store)
    guests = [join(world, "Cas"), join(world, "Dee")]
    host.start()
    world.run()
    assert host.record["players"] == ["", "Cas", "Dee"] and all(g.table.state == "theirs" for g in guests)


def test_reveal_is_sent_at_once_and_a_move_that_can_be_undone_is_not(world):
    ann, ben = seat_all(world)
    play(ann, "flip")
    assert ben.moves == ["flip"]
    ann, ben = seat_all(World(), game="base")
    play(ann, f"discard {ann.game.view(0).hand[0]}")
    assert ben.moves == [] and len(ann.table.record(0)["moves"]) == 1


def test_moves_for_a_seat_from_any_other_key_are_ignored(world):
    ann, ben, cas = seat_all(world, THREE)
    watcher = Device(world)
    world.run()
    for forger in (ben, watcher):
        world.relay.store(forger.message(played_on(ann.game, 2)))
    world.run()
    assert ann.moves == cas.moves == []
    world.relay.store(ann.message(moves := played_on(ann.game, 3)))  # her own turn counts, and no more
    world.run()
    assert cas.moves == moves[: len(played_on(cas.game.cut(0), 2))]  # Ben had signed his


def test_turn_that_overtakes_the_one_before_waits_for_it(world):
    ann, ben, cas = seat_all(world, THREE)
    cas.network.go_offline()
    ann.turn()
    world.run()
    moves = ben.turn()
    cas.table.take([event for event in ben.channel.events() if event["pubkey"] == ben.me])
    assert cas.moves == []
    cas.table.take(ann.channel.events())
    assert cas.moves == moves


@pytest.mark.parametrize(("first", "second"), [("keep", "leave"), ("leave", "keep")])
def test_player_cannot_take_back_a_turn_that_the_next_has_seen(world, first, second):
    ann, ben = seat_all(world)
    play(ann, "flip", first)
    world.relay.store(ann.message(["flip", second]))
    world.run()
    watcher = Device(world)
    world.run()
    assert ann.moves == ben.moves == watcher.moves == ["flip", first]


@pytest.mark.parametrize("relay_forgets", [False, True])
def test_turn_that_storage_lost_does_not_fork_the_game(world, relay_forgets):
    ann, ben = seat_all(world)
    world.run(5)
    ann.memory.failure = "full"
    sent = ann.turn()
    world.run(5)
    ann.stop()
    moves = ben.turn()
    world.run(5)
    ben.stop()
    world.relay.events = {} if relay_forgets else world.relay.events
    ann.memory.failure = ""
    ann.start(online=False)
    ann.turn(avoid=sent)
    ann.network.is_online = True
    world.run(10)
    ben.start()
    world.run(10)
    assert ann.moves == ben.moves == moves and ann.table.state == "mine"


def test_bot_is_moved_by_the_next_persons_device_alone(world):
    ann, ben = seat_all(world, ("host", "easy", "friend", "hard"))
    assert [ann.table.agreed.mover(seat) for seat in range(4)] == [0, 2, 2, 0]
    ann.turn()
    world.run()
    ann.stop()
    ben.turn()
    moves = ben.turn()
    world.run()
    ben.stop()
    ann.start()
    world.run()
    assert ann.moves == moves and ann.game.to_move == 3 and ann.table.state == "mine"


def test_pending_turn_gives_way_to_the_one_that_the_seats_other_device_has_sent(world):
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
    assert tablet.moves == ann.moves == ben.moves == sent


@pytest.mark.parametrize("version", [1, 2])
def test_resigning_while_a_turn_is_on_its_way_gives_one_result(version):
    ann, ben = seat_all(world := World(version=version))
    moves = ann.turn()
    ben.table.note("resigned")
    ben.next_game()
    world.run(3)
    ours, theirs = (saves.load(device.store, device.secret.id) for device in (ann, ben))
    assert ours.link == theirs.link and (ours.moves, ours.winners) == (len(moves), [0])


def test_bot_takes_a_resigned_seat_for_the_series_and_the_rematch_gives_it_back(world):
    devices = ann, ben, cas = seat_all(world, THREE, series={"boards": ["tiles"] * 2, "scores": []})
    ben.table.note("resigned")
    world.run()
    for replaced in ([1], [0]):
        while mover := next((device for device in (ann, cas) if device.table.state == "mine"), None):
            mover.turn()
            world.run(1)
        assert ben.game.is_over and ben.record == ann.record and ann.record["table"]["replaced"] == replaced
        assert replaced[0] not in saves.load(ben.store, ben.record["table"]["id"]).winners
        ann.next_game(), cas.next_game()
        world.run()
    assert all(device.table.agreed.number == 2 and not device.table.agreed.notes for device in devices)


def test_absent_player_is_replaced_only_if_all_the_others_agree(world):
    ann, ben, cas = seat_all(world, THREE)
    ann.stop()
    ben.table.replace_absent(0)
    world.run()
    assert ben.table.state == "theirs" and cas.table.news == "request"
    cas.table.replace_absent(0)
    world.run()
    moves = ben.turn()
    ann.start(online=False)
    ann.turn(avoid=moves)
    ann.network.is_online = True
    world.run(10)
    assert ann.moves == ben.moves == cas.moves == moves and ann.table.news == "replaced"
    cas.table.note("resigned")
    world.run()
    assert ben.table.state == "over" and ben.record["table"]["resigned"] == [0, 2]


def test_one_of_two_cannot_replace_the_other(world):
    ann, ben = seat_all(world)
    assert ben.table.replaceable is None
    world.relay.store(ben.message([], replaces={0}))
    world.run()
    assert ann.table.state == "mine"


def test_next_game_cannot_be_forced_or_stacked(world):
    ann, ben = seat_all(world)
    ben.stop()
    table = ben.record["table"] | {"id": ben.secret.game_id(1)}
    header = ben.table.agreed.header | {"table": table}
    fair = header | {"seed": str(ben.secret.seed(1, ben.table.roster.keys))}
    world.relay.store(ben.message([], number=1, header=header | {"seed": 7}))
    ann.table.note("resigned")
    world.run(2)
    assert ann.table.agreed.number == 0
    world.relay.store(ben.message([], number=1, header=fair))
    world.run()
    assert ann.table.agreed.number == 1
    other, ben = seat_all(world := World())
    world.relay.store(ben.message([], number=1, header=fair))
    world.run()
    assert other.table.agreed.number == 0


def test_watcher_who_comes_games_later_finds_the_present_one(world):
    _board, *players = seat_all(world, ("friend", "friend"))
    for _ in range(4):
        players[0].table.note("resigned")
        world.run()
        players[1].next_game()
        world.run()
    moves = players[0].turn()
    world.relay.events = {}
    world.run(140)
    watcher = Device(world)
    world.run()
    assert (watcher.table.agreed.number, watcher.moves) == (4, moves)


def test_lost_seat_is_taken_again_once_all_the_others_agree_and_that_is_marked(world):
    ann, ben, cas = seat_all(world, THREE)
    ann.turn()
    new = Device(world)
    world.run()
    new.table.take_seat("Ben", again=1)
    world.run()
    ann.table.answer(new.me, agrees=True)
    world.run()
    assert new.table.player is None and list(cas.table.seat_requests) == [new.me]
    cas.table.answer(new.me, agrees=True)
    world.run()
    moves = new.turn()
    world.run()
    cas.start()
    assert ann.moves == ben.moves == cas.moves == moves and cas.record["table"]["peeked"] == [1]
    assert ben.table.news == "displaced" and ben.table.state == "watching"


def spoiled(ann):
    """Events that must change nothing, though most are signed by the player whose turn it is."""
    good = ann.message(["flip", "keep"])
    body = json.loads(ann.network.unseal(good, ann.secret.key))
    stranger = Device(ann.world)
    yield from ({}, {"id": 1}, good | {"tags": [["d"], []]}, good | {"tags": [1, 2]})
    yield good | {"sig": "0" * 128}
    yield good | {"created_at": good["created_at"] + 1}
    yield good | {"content": "A" * 100_000}
    yield stranger.sealed(json.dumps(body))
    yield stranger.message(["flip", "keep"], header=ann.table.agreed.header, keys=(stranger.me, None))
    yield ann.message(["play g7"])
    yield ann.message(["flip", "keep"], header=ann.table.agreed.header | {"seed": 1})
    for text in (" ", "[]", "{", "[" * 9000):
        yield ann.sealed(text)
    for name in (*body, "claim", "agrees", "refuses", "replaces", "relays", "quotes", "notes"):
        for value in (None, -1, 1e99, True, "klt1-x", {"place": 9}):
            yield ann.sealed(json.dumps(body | {name: value}))


def test_junk_forged_and_illegal_events_change_nothing_and_the_game_goes_on(world):
    ann, ben = seat_all(world)
    [connection], before = ben.channel.pool.connections.values(), ben.record
    for event in spoiled(ann):
        connection.event("any", event)
        assert ben.record == before, event
    moves = ann.turn()
    world.run()
    assert ben.moves == moves


def test_stamp_in_the_far_future_does_not_shut_out_later_turns(world):
    ann, ben = seat_all(world)
    ann.network.clock_error = 10**9
    for device in (ann, ben, ann, ben, ann):
        moves = device.turn()
        world.run()
        ann.network.clock_error = 0
    assert ben.moves == moves and not ann.channel.pending


def test_players_message_in_a_later_version_is_reported_and_a_strangers_is_not(world):
    ann, ben = seat_all(world)
    for sender, is_outdated in ((Device(world), False), (ann, True)):
        world.relay.store(sender.sealed(json.dumps({"keltis": 3, "from": sender.me[:16]})))
        world.run()
        assert ben.channel.is_outdated == is_outdated
