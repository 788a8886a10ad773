"""Games from one invitation, in separate browser profiles, through a real relay on loopback."""

import json
from urllib.request import urlopen

import pytest

from e2e import driver, friends
from e2e.harness import axe_violations, go, visit
from keltis_core import from_link
from keltis_tools.site.build import build_site
from keltis_tools.site.sources import ROOT
from tests.online import servers


@pytest.fixture
def relay():
    relay = friends.Relay()
    yield relay
    relay.kill()


@pytest.fixture
def device(relay, new_host, new_profile):
    """A new profile's tab, on a site that is built with the relay."""
    url = new_host(build_site(relays=[relay.url])).url
    return lambda screen="phone", **options: new_profile(screen, url=url, **options)


def test_a_whole_game_is_played_live_and_its_series_goes_on(device):
    ann, ben, frames = device(), device(), []
    ann.on("websocket", lambda socket: socket.on("framesent", lambda text: frames.append(text)))
    friends.join(ben, friends.invite(ann, name0="Annabel", game="base", then1="tiles"), "Benedict")
    friends.play(ann, ben)
    first = friends.finished_game(ann, ben)
    assert (first.name, first.players) == ("base", ["Annabel", "Benedict"])
    assert first.record()["seed"] == 0 and len(first.record()["setup"]["deck"]) == 80
    for page in (ann, ben):
        page.wait_for_selector("[data-checked=yes]")
        page.dispatch_event("#rematch", "click")
    ben.wait_for_selector(".game-tiles")
    friends.play(ben, ann, turns=1)
    assert friends.same_moves(ben, ann) >= 4 and "Game 2 of 2" in ben.text_content("#screen")
    assert len(frames) > 10 and not any(word in "".join(frames) for word in ("Annabel", "Benedict", "klt1-"))


def test_players_who_are_never_online_together_get_each_others_turns(device):
    ann, ben = device(), device()
    invitation = friends.invite(ann, game="tiles")
    ann.goto("about:blank")
    friends.join(ben, invitation).wait_for_selector("[data-connection=connected]")
    for away, page in ((ben, ann), (ann, ben)):
        away.goto("about:blank")
        visit(page).click("[data-news]")
        friends.play(page, turns=1)
        page.wait_for_function("document.querySelector('[data-connection=sent]') && keltis.isSettled()")
    assert driver.moves_shown(ben) >= 4


def test_turn_waits_while_the_relay_is_dead_and_goes_out_when_it_restarts_empty(device, relay):
    ann, ben = (device(allowed_errors=["WebSocket connection to"]) for _ in range(2))
    friends.join(ben, friends.invite(ann, game="base"))
    friends.play(ann, turns=1)
    ben.wait_for_selector("[data-move], [data-pick]")
    relay.kill()
    friends.play(ben, turns=1)
    assert ben.text_content("#connection") == "Not sent yet" and "Trying again" in ben.text_content("#status")
    assert ben.locator("#hand .card.back").count() == 1
    relay.start()
    assert friends.same_moves(ann, ben) >= 4
    ben.wait_for_selector("#hand .card.back", state="detached")


def test_three_people_and_a_bot_play_around_a_shared_board(device):
    board, people = device("tablet"), [device() for _ in range(3)]
    seats = {"name0": "Ann", "seat1": "medium", "seat2": "person", "seat3": "person"}
    invitation = friends.invite(board, as_board=True, game="base", **seats)
    for page, name in zip(people, ("Ann", "Ben", "Cas"), strict=True):
        assert axe_violations(board) == [] if name == "Ben" else board.is_visible(".qr svg")
        friends.join(page, invitation, name)
        board.wait_for_selector(f"b:has-text('{name}')")
    friends.play(*people, turns=1)
    assert friends.same_moves(people[0], board, *people[1:]) >= 8
    assert not board.query_selector("[id^=card-]")


def test_friend_is_invited_with_one_tap_and_answers_from_a_paired_device(device):
    ann, ben, laptop = device(), device(), device("desktop")
    friends.join(ben, friends.invite(ann, name0="Ann", game="tiles"), "Ben").wait_for_selector("#chat")
    go(ben, "/devices"), ben.click("[data-pair]")
    visit(laptop, ben.get_attribute("[data-invitation]", "data-invitation")).click("[data-join]")
    laptop.wait_for_selector("[data-in-step]")
    ben.goto("about:blank")
    go(ann, ""), go(laptop, "")
    ann.click("[data-friend]")
    laptop.click("[data-news=invited]"), laptop.click("[data-join]")
    laptop.click("#chat"), laptop.fill("#remark", "<b>Hello"), laptop.press("#remark", "Enter")
    ann.wait_for_selector("#bubbles :text('<b>Hello')")
    go(ann, "/friends"), ann.click("[id^=friend-]"), ann.wait_for_selector(".record")
    assert axe_violations(ann) == []


def test_nothing_is_loaded_or_connected_before_a_table_is_made(device):
    page, used = device(), []
    page.on("websocket", lambda socket: used.append(socket.url))
    page.on("request", lambda request: "nostr" in request.url and used.append("library"))
    visit(page).click("#start")
    page.wait_for_selector("[data-pick]")
    assert used == []
    page.goto("./#/invite/tiles")
    page.wait_for_selector("[data-invitation]")
    assert [use.partition(":")[0] for use in used] == ["library", "ws"]


def test_table_of_the_last_release_is_finished_with_its_unsent_turn(device, relay):
    sample = json.loads((ROOT / "tests/formats/samples/running-2.json").read_text(encoding="utf-8"))
    ann, ben = (device(allowed_errors=["WebSocket connection to"]) for _ in range(2))
    for page, name in ((ann, "ann"), (ben, "ben")):
        stored = json.dumps(sample[name]).replace(sample["relay"], relay.url)
        page.add_init_script(
            f"""if (location.protocol === "http:" && !localStorage.length) {{
                for (const [key, text] of Object.entries({stored})) localStorage[`keltis:/:${{key}}`] = text;
            }}"""
        )
    visit(ann, f"#{sample['link']}")
    visit(ben).click("[data-news]")
    friends.play(ann, ben)
    begun, ended = from_link(sample["link"]).record(), friends.finished_game(ann, ben).record()
    assert ended["moves"][: len(begun["moves"])] == begun["moves"] and ended["seed"] == begun["seed"]


def test_turns_travel_through_nostr_relay_and_an_alert_through_ntfy(tmp_path, new_host, new_profile):
    with servers.nostr_relay(tmp_path) as relay, servers.ntfy(tmp_path) as ntfy:
        url = new_host(build_site(relays=[relay], ntfy=ntfy)).url
        ann, ben = (new_profile(url=url, ntfy=ntfy) for _ in range(2))
        friends.join(ben, friends.invite(ann, game="tiles")).click("#menu")
        ben.click("[data-value=online]")
        ben.check("#alerts")
        topic = f"{ntfy}/{ben.text_content('#alert-topic')}"
        ben.click("#test-alert")
        ben.wait_for_selector(".outcome:has-text('Sent.')")
        ann.wait_for_function("Object.values(localStorage).some((text) => text.includes('keltis-'))")
        ben.goto("about:blank")
        ann.wait_for_selector(".presence:not(.here)")
        with ann.expect_response(lambda response: response.url.startswith(topic)):
            friends.play(ann, turns=1)
        with urlopen(f"{topic}/json?poll=1") as answer:
            assert [json.loads(line)["message"] for line in answer] == ["Alerts work.", "Your turn"]
        with ben.expect_response(lambda response: response.url.endswith("/clear") and response.ok):
            visit(ben).click("[data-news]")
            friends.play(ben, turns=1)
        friends.play(ann, ben)
        friends.finished_game(ann, ben)
        for page in (ann, ben):
            page.goto("about:blank")
