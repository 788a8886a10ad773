"""Clubs as their members use them."""

import pytest

from app.games import ENTRIES
from tests.online.clubs import club_for, points, sit_down
from tests.online.evening import finish


@pytest.mark.parametrize("game", ENTRIES)
def test_a_game_played_to_its_end_reaches_the_standings_of_a_third_member(evening, game):
    ann, ben, cas = club_for(evening, 3, game)
    host, guest = sit_down(evening, ben, cas)
    ended = finish(evening, host, guest)
    evening.wait(2)
    worth = [(seat in ended.winners()) * (3 - len(ended.winners())) for seat in (0, 1)]
    assert points(ann) == {"Ann": 0} | dict(zip(ended.players, worth, strict=True))
    assert ann.find(data_value=f"/analysis/{host.host.fragment}")
