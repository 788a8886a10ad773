from playwright.sync_api import expect

from e2e.driver import current_game
from e2e.harness import axe_violations, visit
from keltis_core import Game, to_link
from tests.playing import finished


def test_a_review_leads_back_to_a_mistake_where_the_hint_gives_the_better_move(phone):
    game = Game.from_record(finished("dice"))
    visit(phone, f"#{to_link(game)}")
    phone.click("[data-action=review]")
    expect(phone.locator(".mistakes li")).to_have_count(3)
    assert axe_violations(phone) == []
    assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")

    worst = phone.locator(".mistakes li").first
    better, moves = (
        worst.locator("dd b").text_content(),
        int(worst.locator("button").get_attribute("data-value")),
    )
    worst.locator("button").click()
    assert current_game(phone).record()["moves"] == game.record()["moves"][:moves]
    phone.click("[data-action=hint]")
    expect(phone.locator(".advice")).to_contain_text(f"{better}. ")
