"""The Python that the browser gets: nothing that we use is trimmed away, and it agrees with CPython."""

import ast

import pytest

from e2e import driver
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


IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) {}"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) {}"
ANDROID = "Mozilla/5.0 (Linux; Android 14; wv) AppleWebKit/537.36 Version/4.0 Chrome/130.0 Mobile"
# What a browser calls itself, how many fingers it can follow, and whether it needs the guard.
DEVICES = {
    "iPhone 18": (IPHONE.format("18_3", "Version/18.3 Mobile/15E148 Safari/604.1"), 5, True),
    "iPhone 26": (IPHONE.format("18_6", "Version/26.0 Mobile/15E148 Safari/604.1"), 5, False),
    "Chrome on iPhone 18": (IPHONE.format("18_5", "CriOS/140.0 Mobile/15E148 Safari/604.1"), 5, True),
    "Chrome on iPhone 26": (IPHONE.format("26_0", "CriOS/140.0 Mobile/15E148 Safari/604.1"), 5, False),
    "iPad 18": (MAC.format("Version/18.3 Safari/605.1.15"), 5, True),
    "iPad 26": (MAC.format("Version/26.0 Safari/605.1.15"), 5, False),
    "iPad that names no version": (MAC.format("Mobile/15E148"), 5, True),
    "Mac": (MAC.format("Version/18.3 Safari/605.1.15"), 0, False),
    "Android": (ANDROID, 5, False),
}
# Whether JavaScript stands in for each of the two modules: Python has no trampoline, and errors are a symbol.
PROBE = """
const trampoline = it.HEAP32[(it.__PyRuntime + it.HEAP32[it.__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4]) / 4];
return [trampoline === 0, typeof it.error === "symbol"];
"""
STAND_INS = f"list(__import__('js').Function('it', {PROBE!r})(__import__('pyodide_js')._module))"
IN_PAGE_AND_WORKER = f"""
from app.browser.worker_client import WorkerClient
result = [{STAND_INS}, await WorkerClient().run(eval, {STAND_INS!r}, {{}}, brief=("'no worker'",))]
"""


def test_only_iphones_and_ipads_below_26_get_the_guard(running):
    script = (WEB / "scripts/ios.js").read_text(encoding="utf-8")
    ask = f"([userAgent, maxTouchPoints]) => {{ {script}; return isOldIos({{ userAgent, maxTouchPoints }}) }}"
    phone = running("phone")
    guarded = {name: phone.evaluate(ask, [agent, fingers]) for name, (agent, fingers, _) in DEVICES.items()}
    assert guarded == {name: is_old for name, (*_, is_old) in DEVICES.items()}


def test_other_browsers_keep_pyodides_own_modules(running):
    assert run_python(running("phone"), f"result = {STAND_INS}") == [False, False]


@pytest.mark.parametrize("build", ["site_url", "single_file"])
def test_an_old_ipad_plays_without_webassemblys_garbage_collection(new_profile, request, build):
    url = request.getfixturevalue(build)
    page = visit(new_profile("tablet", url=url, user_agent=DEVICES["iPad 18"][0]), url)
    assert run_python(page, IN_PAGE_AND_WORKER) == [[True, True], [True, True]]
    driver.start_game(page, "dice", seats=("person", "person"))
    assert driver.play(page, moves=1).history
