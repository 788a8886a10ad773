"""Direct handling: pieces are carried to their places, with a mouse and with a finger."""

import pytest

from e2e.driver import current_game, each_kind_of_move, show
from e2e.hands import Hand
from keltis_core.rules import GAMES

CARRIED = {
    "base": {"play", "discard", "enter", "step", "draw"},
    "new-ways": {"play", "discard", "move", "draw"},
    "tiles": {"keep", "take"},
    "dice": {"reroll", "move", "step"},
    "card-game": {"play", "discard", "pair", "draw"},
}


@pytest.mark.parametrize(("kind", "screen"), [("mouse", "desktop"), ("touch", "phone")])
def test_each_kind_of_move_in_each_game(running, kind, screen):
    page = running(screen)
    hand = Hand(page, kind)
    for name in GAMES:
        carried = set()
        for position, move in each_kind_of_move(name):
            show(page, position)
            made, drags = len(current_game(page, hand.tap).history), hand.drags
            hand.make(position, move)
            page.wait_for_function("made => document.documentElement.dataset.moves > made", arg=made)
            assert current_game(page, hand.tap).history[made].move == move
            carried |= {move.split()[0]} if hand.drags > drags else set()
        assert carried >= CARRIED[name], name
