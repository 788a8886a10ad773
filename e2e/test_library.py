"""My games and the statistics in a browser."""

import json
from pathlib import Path

from playwright.sync_api import expect

from e2e.driver import enter, final_scores, play, start_game
from e2e.harness import archived, axe_violations, reload, visit

EXPORT = Path(__file__).parent.parent / "tests/formats/samples/export.json"
RELEASED = json.loads(EXPORT.with_name("library-3.json").read_bytes())


def import_and_check(page, file):
    visit(page, "#/games").set_input_files("[type=file]", file)
    expect(page.locator("#toast")).to_contain_text("2 games imported. 1 board imported.")
    expect(page.locator(".saved")).to_have_count(3)
    assert axe_violations(page) == []
    page.click("#toast [data-action=toast]")
    page.click("#go-stats")
    expect(page.locator(".score-chart li")).to_have_count(1)
    assert axe_violations(page) == []
    page.click("#go-games")
    expect(page.locator(".saved")).to_have_count(3)


def test_games_travel_between_browsers_and_a_deletion_can_be_undone(phone, new_profile):
    import_and_check(phone, EXPORT)
    for _ in ("delete", "undo"):
        phone.focus("#delete-done, #restore-done:focus")
        enter(phone)
    expect(phone.locator("#delete-done")).to_be_focused()
    with reload(phone).expect_download() as download:
        phone.click("#export-all")

    desktop = new_profile("desktop", color_scheme="dark")
    import_and_check(desktop, download.value.path())
    listed = desktop.locator("#saved-done .saved-seats b").all_text_contents()
    desktop.click("[data-value='/game/done']")
    assert final_scores(desktop) == [int(score.replace("−", "-")) for score in listed]


def test_released_storage_moves_to_the_archive_and_another_tab_follows_a_new_loss(phone):
    visit(phone).evaluate(
        "entries => { for (const key in entries) localStorage['keltis:/:' + key] = entries[key] }",
        RELEASED["storage"],
    )
    reload(phone).check("#game-dice")
    before = round(RELEASED["rating"][0])
    expect(phone.locator("[data-rating]")).to_have_attribute("data-rating", str(before))
    expect(phone.locator("[data-rating]")).to_be_in_viewport()
    assert archived(phone, "game:") and not phone.evaluate("Object.keys(localStorage).join()").count(
        "result:"
    )

    other = visit(phone.context.new_page())
    game = start_game(other, "dice")
    play(other, 2)
    other.click("#menu"), other.click("[data-value=resign]"), other.click("[data-action=resign]")
    other.wait_for_selector("#rating")
    expect(phone.locator("[data-rating]")).not_to_have_attribute("data-rating", str(before))
    assert f"game:{game.record()['table']['id']}" in archived(phone, "game:")
