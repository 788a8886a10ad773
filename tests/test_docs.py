"""The examples in the manual are true."""

import doctest
import json
import re
from pathlib import Path

from keltis_core import Game
from keltis_tools.replay import report

DOCS = Path(__file__).parent.parent / "docs"


def test_the_python_examples_run_as_shown():
    failed, attempted = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_the_example_record_and_board_are_accepted_and_replay_prints_what_is_shown():
    blocks = re.findall(r"```json\n(.*?)```", (DOCS / "formats.md").read_text(encoding="utf-8"), re.DOTALL)
    record, board, _export = map(json.loads, blocks)
    assert Game.new(board["game"], ["Ann", "Bo"], board=board).record()["board"] == board
    assert report(Game.from_record(record)) in (DOCS / "api.md").read_text(encoding="utf-8")
