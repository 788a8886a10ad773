"""A text agrees with the number in it."""

import pytest

from app.table.phrases import reason_text
from keltis_core import Game
from keltis_core.coach.reasons import Reason
from tests.page.tables import opened


@pytest.mark.parametrize(
    ("code", "numbers", "words"),
    [
        ("thin_row", (4, 1), "scores −4, and only 1 more tile of"),
        ("thin_row", (1, 2), "scores −1, and only 2 more tiles of"),
        ("tiles_shut", (0, 1), "skips 1 tile, which then no longer fits"),
        ("tiles_shut", (0, 3), "skips 3 tiles, which then no longer fit your"),
    ],
)
def test_a_reason_agrees_with_its_last_number(code, numbers, words):
    game = Game.new("tiles", players=["Ann", "Ben"], seed=1)
    reason = Reason(code=code, numbers=numbers, what="g7", moves=("flip", "flip"))
    assert words in reason_text(game.view(0), reason, game.players)


def test_the_decks_last_card_is_spoken_of_as_one():
    game = Game.new("base", players=["Ann", "Ben"], seed=1)
    while game.view(0).tableau.deck_size > 1:
        game.play(f"discard {game.view(game.to_move).hand[0]}")
        game.play("draw deck")
    page = opened(game)
    page.take_device()
    page.click(id="eye")
    assert "1 of these 39 cards is in the deck." in page.text
