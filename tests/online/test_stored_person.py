"""A sample of all that is stored of a player with a friend and a paired device. It has to stay readable."""

import json
from pathlib import Path

import pytest

from app.play.channel.secret import Secret
from app.play.devices import intake
from app.play.devices.pairing import Pairing, PairingLink
from app.play.devices.parts import PARTS
from app.play.online import stored, talk
from app.play.person import friends
from app.play.person.identity import Identity
from app.play.person.profile import PlayerProfile
from tests.fake_page import FakePage, Memory, new_store, run
from tests.online.evening import news
from tests.page.library import counted_in, upload

SAMPLE = json.loads((Path(__file__).parents[1] / "formats/samples/person-3.json").read_text(encoding="utf-8"))


def from_storage():
    return Memory(SAMPLE["local"])


def from_export():
    upload(page := FakePage(), SAMPLE["export"])
    return page.memory


def from_other_device():
    store = new_store(memory := Memory())
    for part in (PARTS.parse("", data) for data in SAMPLE["parts"]):
        run(intake.take_in(store, part.name, part.items))
    return memory


@pytest.mark.parametrize("source", [from_storage, from_export, from_other_device])
def test_name_alerts_friend_and_seat_are_read(source):
    store = new_store(source())
    [friend], [table], own = friends.listed(store), stored.load_all(store), PlayerProfile.of(store)
    assert (own.name, own.alert.turn, friend.heard.profile.name) == ("Ann", "Your turn", "Ben")
    assert table.key == PairingLink.read(SAMPLE["link"], False).identity.key_in(Secret(table.secret))


@pytest.mark.parametrize("source", [from_export, from_other_device])
def test_results_are_read_with_the_friend_whom_they_are_against(source):
    memory = source()
    against_ben, against_the_computer = counted_in(memory)
    assert friends.listed(new_store(memory))[0].id in against_ben.friends and against_the_computer.resigned


def test_stored_pairing_invitation_and_remark_are_read():
    page = FakePage("", from_storage())
    [table] = stored.load_all(page.app.store)
    assert Pairing.of(page.app.store).merged and news(page) == ["invited"]
    assert [said.remark.text for said in talk.conversation(table.talk)] == ["Good game"]


def test_link_leads_to_the_same_person_and_channel():
    identity = PairingLink.read(SAMPLE["link"], False).identity
    assert identity.secret.text == Identity.find(new_store(from_storage())).secret.text
    assert identity.secret.beside("devices").topic == SAMPLE["topic"]
