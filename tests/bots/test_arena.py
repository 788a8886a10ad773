import json

import pytest

from keltis_core.boards import built_in
from keltis_tools import arena
from keltis_tools.arena import Match, Outcome, Result, Side, play
from keltis_tools.cli import main


def result_of(shares):
    side = Side(0, 0, 0, 0)
    return Result(
        Match("tiles", "easy", "easy"), [[Outcome(s, False, side, side) for s in deal] for deal in shares]
    )


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_equal_bots_reach_exactly_par_because_seats_rotate_on_each_deal(seats):
    assert play(Match("dice", "easy", "easy", seats, games=12)).share == pytest.approx(1 / seats)


def test_the_games_do_not_depend_on_the_number_of_jobs():
    match = Match("dice", "easy", "random", games=8)
    alone, together = ([(g.share, g.bot.score) for g in play(match, jobs).games] for jobs in (1, 2))
    assert alone == together


def test_the_interval_counts_deals_that_went_one_way_as_one_game():
    low, high = result_of([(1, 1), (0, 0)] * 50).interval
    assert (low, high) == pytest.approx((0.403, 0.597), abs=0.002)
    assert result_of([(1, 1)] * 50).interval == pytest.approx((0.963, 1), abs=0.001)


def test_a_game_that_hits_the_move_limit_is_lost(monkeypatch):
    monkeypatch.setattr(arena, "decide", lambda _, view, *rest: view.legal_moves()[-1])
    result = play(Match("dice", "easy", "easy", games=2))
    assert result.share == 0
    assert "2 games hit the move limit" in str(result)


def test_the_command_plays_on_a_board_file_and_names_a_bad_one(tmp_path, capsys):
    path = tmp_path / "board.json"
    path.write_text(json.dumps(built_in("dice-branches")))
    assert main(["arena", "--board", str(path), "--games", "2", "--jobs", "1"]) == 0
    assert "dice, 2 players, 2 games: medium against easy\nwin share" in capsys.readouterr().out
    path.write_text(json.dumps(built_in("dice") | {"rows": []}))
    assert main(["arena", "--board", str(path)]) == 1
    assert "board.rows" in capsys.readouterr().err
    assert main(["arena", "tiles", "--board", "dice"]) == 1
    assert "for the game 'dice'" in capsys.readouterr().err
