"""The coach in a real browser, with its worker: hint, analysis board and puzzles."""

import re
from itertools import pairwise

from playwright.sync_api import expect

from e2e.driver import current_game, make_move, moves_shown
from e2e.geometry import faults
from e2e.harness import axe_violations, go, reload, visit
from keltis_core import Game, analyse, from_link, to_link
from keltis_core.rules import GAMES
from tests.page.studies import own_game, played_record, stored

ANALYSED = "html[data-analysed=yes]"
MOVES = {"base": 45, "new-ways": 30, "tiles": 16, "dice": 16, "card-game": 40}  # enough to hold a mistake


def wait_for(page, selector):
    page.wait_for_selector(selector, state="attached")


def fail_and_solve(page):
    wait_for(page, "html[data-puzzle=asked]")
    position = from_link(page.url.rpartition("/")[2])
    rated = analyse(position.view(position.to_move))
    for (move, _chance), verdict in ((rated[-1], "wrong"), (rated[0], "solved")):
        expect(page.locator(".best-moves, .marked")).to_have_count(0)
        make_move(page, move)
        wait_for(page, f"html[data-puzzle={verdict}][data-moves='{len(position.history)}']")
    expect(page.locator("#played-out")).to_be_visible()


def check_chances_on_cards(page):
    """The widest chance, on every card at once, leaves each card's own readable."""
    go(page, f"/analysis/{to_link(own_game('base', moves=MOVES['base']))}/0")
    wait_for(page, ".hand .badge")
    boxes = page.evaluate("""() => {
      const badge = document.querySelector(".hand .badge").cloneNode(true);
      badge.lastChild.textContent = "99%";
      return [...document.querySelectorAll(".hand .card")].map((card) => {
        card.querySelectorAll(".badge").forEach((old) => old.remove());
        const { left, right } = card.appendChild(badge.cloneNode(true)).getBoundingClientRect();
        return [left, right];
      });
    }""")
    assert len(boxes) == 8 and all(one[1] + 2 < other[0] for one, other in pairwise(boxes))


def test_a_game_of_each_kind_is_analysed_and_gives_a_puzzle_and_all_outlasts_a_restart(phone):
    visit(phone)
    saved = dict(stored(*(own_game(name, moves=MOVES[name], game_id=name) for name in GAMES)))
    phone.evaluate(
        "saved => { for (const key in saved) localStorage['keltis:/:' + key] = saved[key] }", saved
    )
    found = {}
    for name in GAMES:
        go(phone, f"/replay/{name}")
        wait_for(phone, f"{ANALYSED} .game-{name}")
        expect(phone.locator("#lesson")).to_be_in_viewport(ratio=1)
        expect(phone.locator("#close")).to_be_in_viewport()
        mistakes = phone.text_content("#decisions")
        phone.click("#lesson")
        expect(phone.locator("#played")).to_contain_text(re.compile("Mistake|Big mistake"))
        expect(phone.locator("#why")).to_contain_text("Better: ")
        expect(phone.locator("#why")).to_be_in_viewport(ratio=1)
        phone.click("#to-summary")
        phone.wait_for_function("keltis.isSettled() && !/\\/\\d+$/.test(location.hash)")
        found[name] = phone.url, moves_shown(phone), mistakes
        phone.click("#practise")
        fail_and_solve(phone)
        phone.go_back()
        expect(phone).to_have_url(found[name][0])
    assert axe_violations(phone) == []
    check_chances_on_cards(phone)

    again = phone.context.new_page()
    phone.close()
    visit(again)
    for name, (address, moves, mistakes) in found.items():
        go(again, address.partition("#")[2])
        wait_for(again, f".game-{name}")
        assert again.get_attribute("html", "data-analysed") == "yes"  # at once, so from storage
        assert (moves_shown(again), again.text_content("#decisions")) == (moves, mistakes)
        go(again, f"/puzzles/{name}")
        expect(again.locator("#waiting")).to_contain_text("1 puzzle comes back on another day")
    for address, part in (("/stats", "#level"), ("/days/dice", ".month"), ("/puzzles/dice", "#puzzle-1")):
        go(again, address)
        again.click("#tab-dice")
        wait_for(again, part)
        assert axe_violations(again) + faults(again, True) == []


def test_a_card_game_s_hint_is_the_board_s_best_move_and_the_board_works_by_keys_and_taps(desktop):
    record = played_record("base")
    visit(desktop, f"#{to_link(Game.from_record(record | {'moves': []}))}")
    current_game(desktop)
    desktop.click("#hint")
    expect(desktop.locator(".advice")).to_contain_text(re.compile(r"\. \w"))
    hint = desktop.text_content(".advice")

    go(desktop, f"/analysis/{to_link(own_game('base', moves=30))}")
    wait_for(desktop, ANALYSED)
    assert axe_violations(desktop) == []
    desktop.click("#begin")
    expect(desktop.locator("#best-0 span")).to_contain_text(hint.partition(". ")[0])
    expect(desktop.locator(".hand .marked").first).to_contain_text("%")
    desktop.keyboard.press("ArrowRight")
    expect(desktop.locator("html")).not_to_have_attribute("data-moves", "0")
    desktop.press("#turn-slider", "End")
    expect(desktop.locator("#comment")).to_contain_text("resigned here")
    desktop.click("#step-back")
    expect(desktop.locator(".move-list [aria-current]")).to_be_in_viewport()
    desktop.click(".curves rect >> nth=4")
    expect(desktop.locator("#status")).to_contain_text("Turn 5 of")
    fork = moves_shown(desktop)
    desktop.click(".best-moves li:not(.own) button >> nth=0")
    desktop.wait_for_function("keltis.isSettled()")
    reload(desktop)
    desktop.click("#leave-line")
    assert moves_shown(desktop) == fork
