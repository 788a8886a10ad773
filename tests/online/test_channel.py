"""The channel by itself, with entries that have nothing to do with games."""

import pytest

from app.play.channel.channel import MAX_OF_STRANGERS, Channel, EntryRules
from app.play.channel.kept import SleepingChannel
from app.play.channel.pool import RelayPool
from app.play.channel.secret import Secret
from tests.fake_page import Memory, new_store
from tests.fake_relays import MAX_ANSWER, FakeNetwork, World

SECRET = Secret("c1" * 16)
NOTES = EntryRules(
    lambda _key, data: data.get("text"), lambda later, earlier: later.startswith(earlier), most=400
)


@pytest.fixture
def world():
    return World()


def member(world, key, memory=None, pool=None, secret=SECRET):
    pool = pool or RelayPool(FakeNetwork(world))
    channel = Channel(pool, new_store(memory), secret, key * 32, NOTES, lambda _has_news: channel.save())
    channel.connect(world.relays)
    return channel


def test_entries_merge_in_any_order_and_one_that_says_more_replaces_its_signers_earlier(world):
    ann, ben = member(world, "a1"), member(world, "b1")
    for writer, text in ((ann, "milk"), (ben, "milk and"), (ann, "tea"), (ann, "milk and eggs")):
        writer.write({"text": text})
    world.run(3)
    assert sorted(ann.contents) == sorted(ben.contents) == ["milk and", "milk and eggs", "tea"]


def test_more_entries_than_a_relay_gives_at_once_are_fetched_page_by_page(world):
    ann = member(world, "a1")
    for number in range(2 * MAX_ANSWER + 10):
        ann.write({"text": f"{number}."})
        world.run(0.2)
    ann.close()
    ben = member(world, "b1")
    world.run(2)
    assert sorted(ben.contents) == sorted(ann.contents) and len(ben.contents) > 2 * MAX_ANSWER


@pytest.mark.parametrize(("is_open", "held"), [(True, MAX_OF_STRANGERS), (False, 0)])
def test_strangers_cannot_crowd_out_a_writer(world, is_open, held):
    ann, stranger = member(world, "a1"), member(world, "ee")
    ann.write({"text": "hello"})
    world.run(2)
    ann.close()
    for number in range(MAX_ANSWER + 5):
        stranger.write({"text": f"{number}."})
        world.run(0.2)
    ben = member(world, "b1")
    ben.admit([ann.me], is_open)
    world.run(2)
    assert "hello" in ben.contents and len(ben.contents) == 1 + held


def test_stored_entries_outlive_the_page_and_the_relay(world):
    ann, ben = member(world, "a1"), member(world, "b1", memory := Memory())
    ann.write({"text": "hello"})
    world.run(1)
    ann.close(), ben.close()
    world.relay.events = {}
    member(world, "b1", memory)
    world.run(3)
    cas = member(world, "c1")
    world.run(1)
    assert cas.contents == ["hello"]


def test_hundreds_of_channels_fit_a_relays_limits_and_are_not_read_again_and_again(world):
    pool, woken = RelayPool(FakeNetwork(world)), []
    secrets = [SECRET.beside(str(number)) for number in range(405)]
    for secret in secrets:
        pool.subscribe(
            SleepingChannel(new_store(), secret, set(), True, lambda: woken.append(1)), world.relays
        )
    world.run(5)
    member(world, "a1", secret=secrets[-1]).write({"text": "hello"})
    world.run(5)
    world.relay.bytes_served = 0
    world.run(1800)
    assert pool.is_up_to_date and woken == [1] and not world.relay.bytes_served


def test_entry_gets_out_although_an_outdated_one_in_its_slot_has_a_later_stamp(world):
    ann = member(world, "a1", memory := Memory())
    for text in ("a", "ab"):
        ann.write({"text": text})
        world.run(0.2)
    ann.close()
    network = FakeNetwork(world)
    network.clock_error = -60
    ann, ben = member(world, "a1", memory, RelayPool(network)), member(world, "b1")
    ann.write({"text": "abc"})
    world.run(1)
    ann.restore_overwritten()
    world.run(5)
    assert ben.contents == ["abc"]


def test_nothing_is_missed_while_a_device_begins_to_listen_to_another_channel(world):
    ann, ben = member(world, "a1"), member(world, "b1")
    world.run(1)
    ann.write({"text": "on its way"})
    member(world, "b1", pool=ben.pool, secret=Secret("c2" * 16))
    world.run(1)
    assert ben.contents == ["on its way"]
