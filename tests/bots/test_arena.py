import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version

import pytest

from keltis_core import Game
from keltis_core.boards import built_in
from keltis_core.bots.ladder import RATINGS
from keltis_tools import own_bots
from keltis_tools.arena import matches
from keltis_tools.arena.matches import GameResult, Match, MatchResult, Performance, play
from keltis_tools.arena.placing import Placing
from keltis_tools.arena.reports import match_text
from keltis_tools.cli import main


def result_of(shares, rival="easy"):
    side = Performance(0, 0, 0, 0)
    return MatchResult(
        Match("tiles", "easy", rival), [[GameResult(s, False, side, side) for s in deal] for deal in shares]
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
    monkeypatch.setattr(matches, "decide", lambda _, view, *rest: view.legal_moves()[-1])
    result = play(Match("dice", "easy", "easy", games=2))
    assert result.share == 0
    assert "2 games hit the move limit" in match_text(result)


def test_the_command_plays_on_a_board_file_and_names_a_bad_one(tmp_path, capsys):
    path = tmp_path / "board.json"
    path.write_text(json.dumps(built_in("dice-branches")))
    assert main(["arena", "--board", str(path), "--games", "2", "--jobs", "1"]) == 0
    assert (
        "dice on dice-branches, 2 players, 2 games: medium against easy\nwin share" in capsys.readouterr().out
    )
    path.write_text(json.dumps(built_in("dice") | {"rows": []}))
    assert main(["arena", "--board", str(path)]) == 1
    assert "board.rows" in capsys.readouterr().err
    assert main(["arena", "tiles", "--board", "dice"]) == 1
    assert "for the game 'dice'" in capsys.readouterr().err


def test_options_may_stand_between_the_arguments(capsys):
    assert main(["arena", "tiles", "--games", "2", "random", "--jobs", "1", "easy"]) == 0
    assert "tiles on tiles, 2 players, 2 games: random against easy" in capsys.readouterr().out


THINKS_FOR_EVER = """
import os
def choose(view):
    os.write(1, b"thinking\\n")
    while True:
        pass
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("ending", ["ctrl-c", "ctrl-c twice", "SIGTERM", "SIGKILL"])
def test_the_workers_end_with_the_command(tmp_path, ending):
    (tmp_path / "slow.py").write_text(THINKS_FOR_EVER)
    command = [
        sys.executable,
        "-m",
        "keltis_tools",
        "arena",
        "base",
        f"{tmp_path}/slow.py:choose",
        "--jobs=2",
    ]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as running:
        try:
            assert [running.stdout.readline() for _ in range(2)] == [b"thinking\n"] * 2
            if ending.startswith("SIG"):
                running.send_signal(getattr(signal, ending))
            else:
                for _ in ending.split():
                    os.killpg(running.pid, signal.SIGINT)
            _, errors = running.communicate(timeout=60)  # The pipes stay open while any worker lives.
        finally:
            with suppress(ProcessLookupError):
                os.killpg(running.pid, signal.SIGKILL)
    if ending == "ctrl-c":
        assert (running.returncode, errors) == (130, b"")


def test_the_arena_deals_on_the_board_in_the_box_and_names_it(capsys):
    assert main(["arena", "base", "random", "random", "--games", "2", "--jobs", "1"]) == 0
    assert capsys.readouterr().out.startswith("base on base-box, 2 players")


def as_json(capsys, *arguments):
    assert main(["arena", *arguments, "--json", "--jobs", "1"]) == 0
    return json.loads(capsys.readouterr().out)


def test_an_opponent_plays_as_its_rung_whatever_the_capitals_of_its_name(capsys):
    named, rungs = (
        as_json(capsys, "tiles", "finn", "Hazel", "--games", "4"),
        Match("tiles", "medium", "novice", 2, 4),
    )
    assert (named["bot"]["name"], named["rival"]["name"], named["games"]) == ("Finn", "Hazel", 4)
    assert named["rival"]["mean_score"] == sum(game.rival.score for game in play(rungs).games) / 4


def test_every_game_is_kept_as_a_record(tmp_path, capsys):
    result = as_json(capsys, "dice", "Finn", "random", "--games", "4", "--keep", str(tmp_path / "games"))
    games = [Game.from_record(json.loads(path.read_text())) for path in (tmp_path / "games").iterdir()]
    assert len(games) == 4 and all(game.is_over for game in games)
    assert sum(game.scores()[game.players.index("Finn")] for game in games) / 4 == result["bot"]["mean_score"]


def test_what_a_bot_prints_stays_out_of_the_json(tmp_path, capsys):
    (tmp_path / "chatty.py").write_text(
        "print('hello')\ndef choose(v):\n    print(1)\n    return v.legal_moves()[0]"
    )
    assert as_json(capsys, "tiles", f"{tmp_path}/chatty.py:choose", "--games", "2")["games"] == 2


def test_a_move_is_timed_by_the_clock_also_while_the_bot_waits(tmp_path, capsys, monkeypatch):
    now = [0.0]

    def waits(view):
        now[0] += 0.02
        return view.legal_moves()[0]

    monkeypatch.setattr(own_bots, "perf_counter", lambda: now[0])
    monkeypatch.setattr(own_bots, "load", lambda player: waits)
    assert as_json(capsys, "tiles", "waits.py:choose", "--games", "2")["bot"]["ms_a_move"] == pytest.approx(
        20
    )


def test_a_bot_that_wins_three_games_in_four_stands_191_points_above_its_rival():
    placing = Placing([result_of([(1, 1), (1, 0)] * 500, "Finn")])
    assert placing.rating == RATINGS["tiles"]["medium"] + 191
    assert placing.interval == (placing.rating - 18, placing.rating + 18)
    assert (placing.neighbours, placing.nearest) == (("Rowan", "Maeve"), "Rowan")


def test_a_bot_that_always_loses_is_sent_down_the_ladder_and_placed_below_it(capsys):
    found = as_json(capsys, "tiles", "random", "--ladder", "--games", "16")
    assert [match["rival"]["name"] for match in found["matches"]] == ["Finn", "Pip", "Pip", "Pip"]
    assert (found["next_below"], found["next_above"]) == (None, "Pip") and found["rating"] < 1000
    assert main(["arena", "tiles", "random", "--ladder", "--games", "16", "--jobs", "1"]) == 0
    assert capsys.readouterr().out.endswith(": below Pip (1000)\n")


@pytest.mark.parametrize("extra", [["Finn"], ["--players", "3"], ["--board", "dice-branches"]])
def test_the_ladder_takes_no_rival_no_third_player_and_no_other_board(extra, capsys):
    assert main(["arena", "dice", "easy", *extra, "--ladder"]) == 1
    assert "Leave out" in capsys.readouterr().err


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["--version"])
    assert (stopped.value.code, capsys.readouterr().out) == (0, f"keltis {version('keltis')}\n")
