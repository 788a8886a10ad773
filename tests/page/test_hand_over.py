"""At a shared screen, nothing that goes on with one player's turn can show the next player's hand."""

from random import Random

import pytest

from app.games import drawing_of
from keltis_core import Game
from keltis_core.rules import GAMES
from tests.fake_page import FakePage
from tests.page.tables import opened
from tests.playing import finished

with_hands = pytest.mark.parametrize("name", [name for name in GAMES if drawing_of(name).has_hands])
PEOPLE, WITH_A_BOT = [None, None, None], [None, "easy", None]


def way_to_end(turn):
    """How a turn's cards were drawn, such as ("deck", "pile"). In a last round none are."""
    sources = [played.move.split()[1] for played in turn if played.move.startswith("draw")]
    return tuple("deck" if source == "deck" else "pile" for source in sources)


def turn_ends(name, bots):
    """For each way to end a turn and each person: the game before the last card is drawn, and that move."""
    found = {}
    for seed in range(4):
        whole = Game.from_record(finished(name, len(bots), seed=seed) | {"table": {"bots": bots}})
        history, start = whole.history, 0
        for end in range(1, len(history)):
            seat = history[start].seat
            if history[end].seat == seat:
                continue
            if not bots[seat] and any(not bots[later.seat] for later in history[end:]):
                found.setdefault((way_to_end(history[start:end]), seat), (whole, start, end))
            start = end
    return found


def page_after_turn(whole, start, end):
    page = opened(whole.cut(start))
    while (made := len(page.app.screen.table.flow.game.history)) < end:
        page.move(whole.history[made].move)
        assert made == end - 1 or not page.find(id="pass-on")
    return page


def cards_shown(page):
    return sorted(card["id"].split("-")[1] for card in page.find(id=True) if card["id"].startswith("card-"))


def controls_but_hide(page):
    """All that can be touched at the table, but for what ends the turn or leaves it."""
    controls = page.find(data_action=True) + page.find(data_move=True)
    left_out = ("pass_on", "table_dialog")
    return [one for one in controls if "disabled" not in one and one.get("data-action") not in left_out]


@with_hands
@pytest.mark.parametrize("bots", [PEOPLE, WITH_A_BOT])
def test_however_a_turn_ends_no_other_hand_can_be_shown_until_the_player_hides_theirs(name, bots):
    ends, chance = turn_ends(name, bots), Random(name)
    assert {way[-1] for way, _seat in ends if way} == {"deck", "pile"}
    for (way, seat), turn in ends.items():
        page = page_after_turn(*turn)
        own = sorted(page.app.screen.table.flow.game.view(seat).hand)
        assert cards_shown(page) == own, way
        for _ in range(6):
            assert not page.find(data_pick="curtain"), way
            assert cards_shown(page) in (own, []), way  # the list of moves may lie in its place
            page.click(id=chance.choice(controls_but_hide(page))["id"])
        page.click(id="pass-on")
        assert page.find(data_pick="curtain")
        assert not cards_shown(page)


def test_a_tap_on_the_hand_after_a_tap_on_a_pile_meets_only_ones_own_cards():
    page = FakePage("klt1-000k0Ezp6maIoxjZcytplzVO6mqsGPFPm89c2tDppFxChRs2ZC1LYtm8")
    page.move("draw r")
    assert "r4" in cards_shown(page)
    assert [control["id"] for control in page.find(data_pick=True)] == ["pass-on"]
