"""The drag layer itself: what lights up, a wrong drop, and a page that is drawn again under the hand."""

from playwright.sync_api import expect

from e2e import driver
from e2e.hands import Hand
from keltis_core import Game


def dealt(page, name):
    record = {"format": 1, "game": name, "players": ["Ann", "Ben"], "seed": 3}
    driver.show(page, Game.from_record(record | {"table": {"id": "a", "bots": [None, "easy"]}}))
    return driver.current_game(page)


def point_at(page, selector):
    box = page.locator(selector).first.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)


def carry(page, piece, place):
    point_at(page, piece)
    page.mouse.down()
    point_at(page, place)


def drops(page):
    return page.eval_on_selector_all("[data-drop]", "places => places.map(place => place.dataset.drop)")


def test_a_wrong_drop_slides_back_and_a_right_one_moves_card_and_figure(running):
    desktop = running("desktop")
    game = dealt(desktop, "new-ways")
    card = next(move[5:] for move in game.legal_moves() if move.startswith("play"))
    field = game.view(0).tableau.ways(card[0])[0][2]
    carry(desktop, f"[data-pick={card}]", f"#row-1-{card[0]}")
    assert sorted(drops(desktop)) == [f"discard {card}", f"play {card}", f"play {card}"]
    desktop.mouse.up()
    expect(desktop.locator("#status")).to_contain_text("another player’s row")
    expect(desktop.locator(".carried, [data-drop]")).to_have_count(0)
    assert driver.moves_shown(desktop) == 0

    carry(desktop, f"[data-pick={card}]", f"#field-{field}")
    desktop.dispatch_event("#menu", "click")  # the page is drawn again, twice
    desktop.dispatch_event("#dialog-close", "click")
    expect(desktop.locator(".carried")).to_have_count(1)
    assert len(drops(desktop)) == 3
    desktop.mouse.up()
    carry(desktop, "[data-pick='large start']", f"#field-{field}")
    assert drops(desktop) == [f"move large start {field}"]
    desktop.mouse.up()
    moves = driver.current_game(desktop).record()["moves"]
    assert moves == [f"play {card}", f"move large start {field}"]


def test_escape_puts_a_piece_back_and_the_deck_is_dragged_to_the_hand(running):
    desktop = running("desktop")
    card = dealt(desktop, "base").view(0).hand[0]
    carry(desktop, f"[data-pick={card}]", f"#pile-{card[0]}")
    desktop.keyboard.press("Escape")
    desktop.mouse.up()
    expect(desktop.locator(".carried, [data-drop], [data-move]")).to_have_count(0)
    carry(desktop, f"[data-pick={card}]", f"#pile-{card[0]}")
    desktop.mouse.up()
    carry(desktop, "#pile-deck", "#hand")
    assert drops(desktop) == ["draw deck"]
    desktop.mouse.up()
    assert driver.current_game(desktop).record()["moves"][:2] == [f"discard {card}", "draw deck"]


def test_a_tap_right_after_a_flick_counts(running):
    phone = running("phone")
    card, hand = dealt(phone, "base").view(0).hand[0], Hand(phone, "touch")
    hand.flick(f"[data-pick={card}]", "#field-p9")
    hand.tap("#menu")
    expect(phone.locator("#dialog-close")).to_be_visible()
