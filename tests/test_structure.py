"""The rules of shape that docs/code.md states, and that `import-linter` cannot check."""

import ast
from collections import Counter
from pathlib import Path

import pytest

from app.ui.actions import actions_of
from keltis_core.rules import GAMES

ROOT = Path(__file__).parents[1]
OWN_PACKAGES = {name.replace("-", "_") for name in GAMES}


def classes_in(*folders):
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        yield from ((path.relative_to(ROOT), node) for node in nodes if isinstance(node, ast.ClassDef))


def test_no_two_classes_outside_the_games_packages_share_a_name():
    found = classes_in("web/app", "keltis_core", "keltis_tools")
    names = Counter(node.name for path, node in found if not OWN_PACKAGES & set(path.parts))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_class_of_the_page_stands_more_than_two_below_another():
    bases = {
        node.name: [ast.unparse(base).partition("[")[0].rpartition(".")[2] for base in node.bases]
        for _path, node in classes_in("web/app")
    }

    def depth(name):
        return max((1 + depth(base) for base in bases[name] if base in bases), default=0)

    assert max(map(depth, bases)) == 2


def test_an_action_is_refused_a_second_time_also_as_an_override():
    class First:
        def on_turn(self, value):
            return value

    class Second(First):
        def on_turn(self, value):
            return None

    assert actions_of([First()])["turn"]("3") == "3"
    for owners in ([First(), First()], [Second()]):
        with pytest.raises(TypeError, match="'turn' a second time"):
            actions_of(owners)
