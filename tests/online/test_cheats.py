"""Each cheat is refused or loses the game, and never puts the blame on an honest player."""

import pytest

from app.play.online.clock import DAY
from app.play.online.messages import OPEN, Link, Message, Proof
from keltis_core import from_link
from tests.fake_relays import World
from tests.online import cheats
from tests.online.devices import invite, join, play_out, seat_all, wait


@pytest.fixture
def world():
    return World()


def table_with(world, cheat, player, people=2):
    """The host deals, and the last guest cuts."""
    ways = [cheat if each == player else None for each in range(people)]
    host = invite(world, ("host", *["friend"] * (people - 1)), "base", prepare=ways[0])
    devices = [host, *(join(world, prepare=way) for way in ways[1:])]
    world.run(2)
    return devices[player], [device for device in devices if device is not devices[player]]


def has_lost(player, honest):
    losers = [{seat for seats in device.notes.values() for seat in seats} for device in honest]
    return losers == [{player}] * len(honest) and all(player not in each.save.winners for each in honest)


def claim_if_waiting(world, honest):
    wait(world, DAY)
    honest[0].table.claim()
    world.run(3)


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize(
    "cheat", [cheats.changes_a_card, cheats.doubles_a_card, cheats.swaps_two_places, cheats.sends_no_points]
)
def test_rigged_shuffle_loses_the_game(world, cheat, player):
    _cheater, honest = table_with(world, cheat, player)
    honest[0].table.note("resigned")
    world.run(3)
    assert honest[0].notes["cheated"] == [player] and not honest[0].game.is_checked


def test_planted_cards_turn_a_win_into_a_loss_and_leave_one_result_in_the_library(world):
    cheater, (ben,) = table_with(world, cheats.plants_cards, 0)
    cheater.stop()
    ben.table.note("resigned")
    world.run(2)
    first = ben.stored.games[0].fact
    cheater.start()
    world.run(3)
    assert ben.notes["cheated"] == [0] and ben.memory[first] == "" and ben.stored.games[0].fact != first


@pytest.mark.parametrize(
    ("cheat", "player", "people"),
    [
        (cheats.gives_wrong_first_keys, 0, 2),
        (cheats.gives_wrong_first_keys, 1, 2),
        (cheats.gives_wrong_keys, 1, 2),
        (cheats.gives_wrong_keys, 1, 3),
        (cheats.seals_a_wrong_seed, 0, 3),
        (cheats.seals_a_wrong_seed, 2, 3),
    ],
)
def test_wrong_key_or_seed_is_found_at_once_and_loses_the_game(world, cheat, player, people):
    _cheater, honest = table_with(world, cheat, player, people)
    if honest[0].game.is_my_turn:
        honest[0].table.play([f"discard {honest[0].hand(0)[0]}", "draw deck"])
    world.run(3)
    assert honest[0].notes == {"cheated": [player]} and has_lost(player, honest)


@pytest.mark.parametrize(("player", "people"), [(0, 2), (1, 2), (1, 3)])
def test_false_complaint_loses_the_game(world, player, people):
    cheater, honest = table_with(world, None, player, people)
    cheats.complains(cheater)
    world.run(3)
    assert honest[0].notes == {"cheated": [player]} and has_lost(player, honest)


def test_secret_that_is_withheld_after_a_complaint_loses_once_the_time_is_up(world):
    cheater, honest = table_with(world, cheats.withholds_its_secret, 1)
    cheats.complains(cheater)
    world.run(3)
    assert honest[0].game.has_ended and not honest[0].game.is_over and not honest[0].table.may_claim
    claim_if_waiting(world, honest)
    assert honest[0].notes == {"timed_out": [1]} and has_lost(1, honest)


def test_win_does_not_count_without_the_winners_secret_but_a_loss_does():
    world = World(seed=1)
    ann = invite(world, game="base", prepare=cheats.withholds_its_secret)
    ben = join(world, prepare=cheats.withholds_its_secret)
    play_out(world, ann, ben)
    scores = ann.game.course.game.scores()
    assert scores[0] != scores[1], "a tie needs both secrets: choose another seed"
    winner, loser = (ann, ben) if scores[0] > scores[1] else (ben, ann)
    assert winner.save.is_won and from_link(winner.save.link).record()["table"]["unopened"]
    assert loser.game.is_over and not loser.save.is_over and not winner.game.is_checked


def test_turn_without_the_key_that_it_owes_is_not_complete(world):
    cheater, (ann,) = table_with(world, cheats.withholds_keys, 1)
    ann.table.play([f"discard {ann.hand(0)[0]}", "draw deck"])
    world.run()
    cheater.turn()
    claim_if_waiting(world, [ann])
    assert len(ann.moves) == 2 and ann.notes == {"timed_out": [1]}


@pytest.mark.parametrize("proof", ["none", "made up", "of a rival's card"])
def test_card_that_is_not_proven_cannot_be_played(world, proof):
    ann, ben = seat_all(world, game="base")
    place, card = next((place, card) for place, card in ben.game.dealing._cards.items())
    product = ben.network.curve().product(ben.game.dealing._keys_of(place))
    proofs = {
        "none": [],
        "made up": [Proof(0, card, "1" * 64)],
        "of a rival's card": [Proof(place, card, product)],
    }
    ann.say(line=(f"discard {ben.game.dealing._faces[card]}", "draw deck"), proofs=frozenset(proofs[proof]))
    world.run()
    assert ben.moves == [] and not ben.game.has_ended


@pytest.mark.parametrize("game", ["base", "dice"])
def test_second_deal_or_commitment_loses_the_game(world, game):
    ann, ben = seat_all(world, game=game)
    part = next(part for part in ann.table.deals.contents if part.key == ann.me)
    ann.table.deals.write(
        part._replace(points=part.points[::-1], promises=part.promises and ("1" * 64,)).to_json()
    )
    world.run(3)
    assert ben.notes == {"cheated": [0]}


def test_link_from_another_chain_is_refused(world):
    ann, ben = seat_all(world, game="dice")
    moves = ann.turn()
    ann.stop(), ben.stop()
    ben.start(online=False)
    ben.say(line=(*moves, "keep"), link=Link(2, "1" * 64))
    ann.start()
    for event in (*ann.channel.events(), *ben.channel.events()):
        world.relay.store(event)
    world.run(2)
    assert ann.moves == moves and ann.game.dealing.awaits_roll


def test_flood_that_could_hide_a_second_deal_loses_the_game(world):
    ann, ben = seat_all(world, game="base")
    part = next(part for part in ann.table.deals.contents if part.key == ann.me)
    for number in range(32):
        ann.table.deals.write(part._replace(follows=f"{number:064x}", points=()).to_json())
    world.run(3)
    assert ben.notes == {"cheated": [0]}


def test_second_commitment_cannot_hide_behind_another_predecessor(world):
    ann, ben = seat_all(world, game="dice")
    part = next(part for part in ann.table.deals.contents if part.key == ann.me)
    cheats.publishes(ann.table.deals, part._replace(follows="2" * 64, promises=("1" * 64,)).to_json())
    world.run(3)
    assert [each for each in ben.game.dealing.parts if each.key == ann.me] == [part]


def test_flood_that_its_signer_takes_back_still_loses_the_game(world):
    ann, ben = seat_all(world, game="base")
    ann.stop()
    message, junk = ann.game.message(may_open=False), [Proof(place, 0, "1" * 64) for place in range(32)]
    for proof in junk:
        cheats.publishes(ann.channel, message._replace(proofs={proof}).to_json(), f"{proof.place:016x}")
    world.run(1)
    cheats.publishes(ann.channel, message._replace(proofs=set(junk)).to_json() | {"count": 2000})
    world.run(1)
    ben.start(), ann.start()
    world.run(5)
    assert ben.notes == {"cheated": [0]}


def test_host_who_keeps_changing_the_seats_gets_one_cut_in_the_waiting_room(world):
    ann = invite(world, ("host", "friend", "friend", "friend"), "base")
    ann.stop()
    ben = join(world)
    for puppet in range(1, 5):
        keys = (ann.me, f"{puppet:064x}", "f" * 64, OPEN)
        message = Message(ann.me, 0, ann.table.header, keys=keys)
        cheats.publishes(ann.channel, message.to_json() | {"count": 1000 + puppet})
        world.run(2)
    assert [part.what for part in ben.table.deals.contents if part.key == ben.me] == ["cut"]


def test_guest_who_deals_for_a_shared_board_locks_only_once_the_seats_are_given_out(world):
    board = invite(world, ("friend", "friend"), "base")
    board.stop()
    ann, _ben = join(world), join(world)
    assert "lock" not in [part.what for part in ann.table.deals.contents]
    board.start()
    world.run(2)
    assert ann.game.is_my_turn


def without_the_dealer(world, cheat):
    ann, ben, cas = (
        invite(world, ("host", "friend", "friend"), "base"),
        join(world, prepare=cheat),
        join(world),
    )
    ann.table.note("resigned")
    world.run(0.02)
    ann.stop()
    world.run(3)
    return ben, cas


def test_wrong_key_is_found_without_the_secret_of_a_shuffler_who_has_gone(world):
    ben, cas = without_the_dealer(world, cheats.gives_wrong_keys)
    for _turn in range(3):
        mover = ben if ben.game.is_my_turn else cas
        seat = mover.game.course.game.to_move
        mover.table.play([f"discard {mover.hand(seat)[0]}", "draw deck"])
        world.run(2)
    assert cas.notes["cheated"] == [1]


def test_complaint_ends_in_a_claim_when_a_shuffler_has_gone(world):
    ben, cas = without_the_dealer(world, None)
    cheats.complains(ben)
    world.run(3)
    claim_if_waiting(world, [cas])
    assert cas.game.is_over and ben.notes == cas.notes == {"resigned": [0]}


def test_host_who_gives_the_same_seats_two_headers_loses_the_game(world):
    ann, ben, cas = seat_all(world, ("host", "friend", "friend"))
    ann.say(header=ann.table.header | {"players": ["A", "B", "C"]})
    world.run(3)
    assert ben.notes == cas.notes == {"cheated": [0]}
