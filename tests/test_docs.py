"""The examples in the manual are true."""

import doctest
import json
import re
from pathlib import Path

import pytest

import keltis_core
from keltis_core import Game
from keltis_tools.cli import COMMANDS, main
from keltis_tools.replay import report

DOCS = Path(__file__).parent.parent / "docs"


def test_the_python_examples_run_as_shown():
    failed, attempted = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_the_readmes_example_plays_a_game_and_prints_its_scores(capsys):
    [code] = re.findall(r"```python\n(.*?)```", (DOCS.parent / "README.md").read_text("utf-8"), re.DOTALL)
    exec(code, names := {})
    assert names["game"].is_over
    assert capsys.readouterr().out == f"{names['game'].scores()}\n"


def test_the_example_record_and_board_are_accepted_and_replay_prints_what_is_shown():
    blocks = re.findall(r"```json\n(.*?)```", (DOCS / "formats.md").read_text(encoding="utf-8"), re.DOTALL)
    record, board = map(json.loads, blocks)
    assert Game.new(board["game"], ["Ann", "Bo"], board=board).record()["board"] == board
    assert report(Game.from_record(record)) in (DOCS / "api.md").read_text(encoding="utf-8")


def test_the_manual_lists_every_public_name_of_the_engine():
    [row] = re.findall(r"^\| \[Python\].*", (DOCS / "api.md").read_text(encoding="utf-8"), re.MULTILINE)
    assert set(re.findall(r"`(\w+)`", row)) == {"keltis_core", *keltis_core.__all__}


@pytest.mark.parametrize("command", COMMANDS)
def test_the_manual_lists_every_command_with_its_options(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]
    manual = (DOCS / "api.md").read_text(encoding="utf-8")
    [row] = re.findall(rf"^\| `keltis {command}.*?`", manual, re.MULTILINE)
    assert set(re.findall(r"--[\w-]+", row)) == set(re.findall(r"--[\w-]+", usage))
