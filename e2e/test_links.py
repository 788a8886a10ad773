"""Links, reloads and tabs in a real browser."""

import json
from io import BytesIO

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from e2e.driver import current_game, final_scores, moves_shown, near_end, play, show, start_game
from e2e.harness import go, quick_press, reload, visit
from keltis_core import Game, from_link, to_link
from tests.playing import finished


def by_links(page, name, bots):
    """Take the first seat of a turn-by-turn game, as earlier releases began one."""
    table = {"id": "links", "kind": "remote", "bots": list(bots.values())}
    show(page, Game.from_record(Game.new(name, list(bots), seed=1).record() | {"table": table}))
    page.click("[data-action=take_seat][data-value='0']")


def send(sender, receiver):
    """Take the code from the share dialog, and follow it in the other browser."""
    sender.click("[data-value=share]")
    code = sender.input_value("#share-text")
    sender.click("#dialog-close")
    receiver.goto(f"./#{code}")
    expect(receiver.locator("html")).to_have_attribute("data-moves", str(moves_shown(sender)))


def test_two_browsers_begin_a_game_and_end_one_by_links_alone(running):
    ann, bob = running("phone"), running("desktop")
    by_links(ann, "base", {"Ann": None, "Bob": None, "Rowan": "medium", "Hazel": "medium"})
    play(ann)
    send(ann, bob)
    bob.click("[data-action=take_seat]:has-text('Bob')")
    begun = play(bob)
    send(bob, ann)
    assert {played.seat for played in begun.history} == {0, 1, 2, 3}

    late = near_end(begun, turns=2, **begun.record()["table"] | {"id": "late"})
    for page, name in ((ann, "Ann"), (bob, "Bob")):
        show(page, late)
        page.click(f"[data-action=take_seat]:has-text('{name}')")
    mover, other = ann, bob
    while not (game := play(mover, press=quick_press(mover))).is_over:
        assert len(game.history) > moves_shown(other)
        send(mover, other)
        mover, other = other, mover
    send(mover, other)
    assert final_scores(ann) == final_scores(bob) == game.scores()
    for page in (ann, bob):
        go(page, "/games")
        expect(page.locator(".saved")).to_have_count(2)


def test_an_open_tab_follows_a_new_link_and_refuses_a_cut_one(running):
    desktop = running("desktop")
    whole = Game.from_record(finished("tiles", 3))
    start_game(desktop)
    begun = play(desktop, 2)
    desktop.goto(f"./#{to_link(whole)}")
    assert final_scores(desktop) == whole.scores()
    desktop.goto(f"./#{to_link(whole)[:-9]}")
    expect(desktop.locator("#toast")).to_contain_text("cut")
    desktop.goto("./#")
    desktop.click("#resume")
    assert current_game(desktop).record() == begun.record()


def test_a_second_tab_follows_the_first_and_a_reload_resumes(desktop):
    start_game(visit(desktop), "dice")
    first_address = desktop.url
    other = visit(desktop.context.new_page(), first_address)
    latest = play(desktop, 2)
    expect(other.locator("html")).to_have_attribute("data-moves", str(len(latest.history)))
    other.close()
    desktop.evaluate("(address) => history.replaceState(null, '', address)", first_address)
    assert current_game(reload(desktop)).record() == latest.record()


@pytest.mark.stock_chromium
def test_the_clipboard_and_the_qr_code(new_profile):
    page = visit(new_profile("phone", permissions=["clipboard-read", "clipboard-write"]))
    start_game(page, "tiles")
    page.click("#menu")
    page.click("[data-value=share]")
    page.click("[data-action=copy]")
    expect(page.locator(".outcome")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.input_value("#share-text")
    page.click("[data-action=qr]")
    [code] = zxingcpp.read_barcodes(Image.open(BytesIO(page.locator(".qr").screenshot())))
    assert code.text == page.input_value("#share-text")


def test_the_share_sheet_gets_the_link_and_closing_it_is_no_failure(phone):
    phone.add_init_script(
        """window.shared = [];
        navigator.share = async ({ text }) => {
            if (shared.push(text) > 1) throw new DOMException("Share canceled", "AbortError") }"""
    )
    by_links(visit(phone), "tiles", {"Ann": None, "Bob": None})
    phone.click("#menu")
    phone.click("[data-value=share]")
    for count in (1, 2):
        phone.click("[data-action=send]")
        phone.wait_for_function("count => shared.length === count", arg=count)
    assert from_link(phone.evaluate("shared[0]")).record() == current_game(phone).record()
    expect(phone.locator(".outcome")).to_have_text("")


def test_a_move_is_kept_when_the_tab_leaves_before_a_frame_is_painted(desktop):
    start_game(visit(desktop), "tiles")
    desktop.evaluate(
        """() => {
            window.requestAnimationFrame = window.setTimeout = () => 0;
            document.querySelector("[data-move=flip]").click();
            location.href = "?left";
        }"""
    )
    desktop.wait_for_url("**/?left")
    saved = desktop.evaluate("Object.entries(localStorage).find(([key]) => key.includes(':game:'))[1]")
    assert from_link(json.loads(saved)["link"]).record()["moves"] == ["flip"]


def test_storage_turned_off_is_said_and_a_reload_loses_nothing(phone):
    phone.add_init_script(
        """Object.defineProperty(window, 'localStorage', {
            get() { throw new DOMException('Access is denied', 'SecurityError') } })"""
    )
    start_game(visit(phone))
    game = play(phone, 2)
    expect(phone.locator("#banner")).to_contain_text("turned off")
    assert current_game(reload(phone)).record() == game.record()


def test_full_storage_is_said(phone):
    visit(phone).evaluate(
        """() => { for (let size = 1 << 22, n = 0; size; n++) {
            try { localStorage.setItem(`filler${n}`, 'x'.repeat(size)) } catch { size >>= 1 } } }"""
    )
    start_game(phone)
    expect(phone.locator("#banner")).to_contain_text("is full")


def test_back_closes_a_dialog_and_the_start_screen_is_as_it_was_left(phone):
    start_game(visit(phone), "dice", seats=["person", "easy", "easy"], switches=["practice"])
    phone.evaluate(
        """() => {
            const push = history.pushState.bind(history);
            window.pushedIn = [];
            history.pushState = (...what) => { pushedIn.push(window.event?.type); push(...what) };
        }"""
    )
    phone.click("#menu")
    phone.go_back()
    expect(phone.locator(".dialog")).to_have_count(0)
    expect(phone.locator("#table")).to_be_visible()
    phone.click("#menu")
    phone.click("#dialog-close")
    phone.go_back()
    expect(phone.locator("#home")).to_be_visible()
    assert phone.evaluate("pushedIn") == ["click", "click"]  # else Chromium lets Back skip our entries
    phone.goto("about:blank")
    phone.route("**/*.wasm*", lambda route: None)  # Python never arrives
    phone.goto("./", wait_until="domcontentloaded")
    expect(phone.locator("#game-dice")).to_be_checked()
    expect(phone.locator("#practice")).to_be_checked()
    expect(phone.locator("#seat2")).to_have_value("easy")
    expect(phone.locator("html")).to_have_attribute("data-state", "loading")
