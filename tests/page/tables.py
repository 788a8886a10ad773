"""Tables for the page's tests, reached as a player reaches them."""

import re

from app.play.game.table_info import TableInfo
from app.play.start import launch
from app.play.start.setup import DEFAULTS
from keltis_core import Game, choose_move, from_link, to_link
from tests.fake_page import FakePage
from tests.playing import finished, record


def started(page=None, **form):
    """Press Play, with the start screen's fields changed as given; by default against Finn."""
    page = page or FakePage()
    if "game" in form:
        page.host.forms["setup"] = page.app.screen.form | {"game": form["game"]}
        page.app.dispatch("setup")
    page.host.forms["setup"] = (
        DEFAULTS | {"seat1": "medium"} | {name.replace("_", "-"): value for name, value in form.items()}
    )
    page.click(id="start")
    page.host.forms.clear()
    return page


def by_links(bots=(None, None), names=("", ""), **table):
    """A turn-by-turn game as earlier releases began it, in the first seat's browser."""
    page = FakePage()
    info = TableInfo(tuple(bots), kind="remote", **table)
    page.open(launch.start(page.app.store, launch.new_record("base", names), info, seat=0))
    return page


def opened(game, **options):
    return FakePage(to_link(game), **options)


def dealt(name="base", seats=2, **table):
    return Game.from_record(record(name, seats, table=table or None))


def game_of(page):
    """The page's game, from its address bar."""
    return from_link(page.host.fragment)


def first_position(name, wanted, seats=2, **table):
    """The first position of some random games for which `wanted(game)` holds."""
    for seed in range(40):
        whole = finished(name, seats, seed=seed)
        game = Game.from_record(whole | {"moves": [], "table": table or None})
        for move in whole["moves"]:
            if wanted(game):
                return game
            game.play(move)
    raise AssertionError("no such position")


def phase(game):
    return game.view(0).tableau.phase


def play(page, moves=5000):
    """Make sound moves until the game ends or waits for someone elsewhere."""
    for _ in range(moves):
        page.take_device()
        if "data-move=" not in page.host.html and "data-pick=" not in page.host.html:
            break
        game = page.app.screen.table.flow.game
        page.move(choose_move(game.view(game.to_move), "medium", None))
    return game_of(page)


def standings(page):
    """The result's columns for a series: by heading, each seat's points."""
    heads = re.findall(r'<th class="running"[^>]*>([^<]*)', page.host.html)
    cells = re.findall(r'<td class="running">.*?<b>([^<]*)', page.host.html.replace("−", "-"))
    return {head: list(map(int, cells[place :: len(heads)])) for place, head in enumerate(heads)}


def open_dialog(page, name):
    page.click(id="menu")
    if not page.find(data_value=name):
        page.click(data_action="more")
    page.click(data_value=name)


def shared(page, kind=None):
    """The text that the share dialog copies."""
    open_dialog(page, "share")
    if kind:
        page.click(id=f"kind-{kind}")
    page.click(data_action="copy")
    page.click(id="dialog-close")
    return page.host.copied[-1]


def fragment(text):
    return text.partition("#")[2]


def resign(page):
    open_dialog(page, "resign")
    page.click(data_action="resign")
