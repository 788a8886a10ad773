"""The Python that the browser gets: nothing that we use is trimmed away, and it agrees with CPython."""

import ast

from e2e.harness import chromium_options, run_python, visit
from keltis_tools.site.sources import CORE, WEB, package_files

SOURCES = {
    path: code
    for path, code in (package_files(CORE) | package_files(WEB / "app")).items()
    if path.endswith(".py")
}


def import_statements():
    """Our absolute imports, wherever they stand: from the source, while the build reads bytecode."""
    for code in SOURCES.values():
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level):
                yield ast.unparse(node)


def test_every_module_of_ours_and_every_module_we_import_is_there(running):
    phone = running("phone")
    ours = [
        f"import {path.removesuffix('.py').removesuffix('/__init__').replace('/', '.')}" for path in SOURCES
    ]
    statements = sorted({*ours, *import_statements(), "import unittest"})
    code = f"""
        result = []
        for statement in {statements!r}:
            try:
                exec(statement, {{}})
            except ImportError:
                result.append(statement)
    """
    assert run_python(phone, code) == ["import unittest"]


def test_what_the_library_loads_by_itself_is_there(running):
    phone = running("phone")
    codecs = ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le", "cp1252", "latin-1", "ascii"]
    code = f"""
        import dataclasses, datetime, gettext, io, pickle, sys, traceback, warnings, zlib
        assert all("Zoe".encode(codec).decode(codec) == "Zoe" for codec in {codecs!r})
        assert pickle.loads(zlib.decompress(zlib.compress(pickle.dumps({{1, 2}})))) == {{1, 2}}
        assert divmod(7**90_000, 7**40_000) == (7**50_000, 0)
        assert datetime.date.fromisoformat("2026-02-03").strftime("%d") == "03"
        assert gettext.c2py("n != 1")(2) == 1
        assert repr(dataclasses.make_dataclass("Pair", "ab")(1, 2)) == "Pair(a=1, b=2)"
        try:
            __import__("keltis_core").Game.from_recrod
        except AttributeError:
            assert "Did you mean: 'from_record'" in traceback.format_exc()
        try:
            __import__("keltis_core").from_link("")
        except ValueError:
            result = traceback.format_exc()
    """
    assert "in from_link" in run_python(phone, code)


PLAY = """
from keltis_core import Game, choose_move, to_link
result = []
for name in ("base", "new-ways", "tiles", "dice"):
    for seed in (7, 2**127 + 12345):
        game = Game.new(name, players=["A", "B", "C"], seed=seed)
        choices = []
        while not game.is_over and len(choices) < 120:
            choices.append(sorted(map(str, game.legal_moves())))
            game.play(choose_move(game.view(game.to_move), level="medium", budget=None, seed=1))
        result.append([choices, game.record()["moves"], list(game.scores()), to_link(game)])
"""


def test_same_seed_gives_the_same_deal_and_bot_moves_as_in_cpython(running):
    phone = running("phone")
    here = {}
    exec(PLAY, here)
    assert here["result"][0] != here["result"][1]
    assert run_python(phone, PLAY) == here["result"]


def test_the_page_starts_while_chromium_profiles_its_heap(playwright, site_url):
    """Chromium does so in a small share of its starts; here it does in all, and samples often."""
    chances = "stable-probability/1.0/nonstable-probability/1.0/renderer-prob-pct/100"
    profiler = f"--enable-features=HeapProfilerReporting:{chances}/renderer-sampling-rate-bytes/100000"
    with playwright.chromium.launch(**chromium_options(), args=[profiler]) as browser:
        assert visit(browser.new_page(), site_url).is_visible("#start")
