"""A player who presses anything, reloads and goes Back at any moment, also while bots are moving.

Faults between features show here: the page must never raise, and never damage a saved game.
"""

import os
import random
import re

import pytest

from app.play.start.setup import DEFAULTS
from keltis_core import Game, from_link, to_link
from keltis_core.rules import GAMES
from tests.fake_page import FakeHost, FakePage
from tests.page.library import library_in
from tests.playing import finished

SEEDS = range(*map(int, os.environ.get("KELTIS_WANDERS", "3").split(":")))  # such as 40, or 40:80
STEPS = 150


class Wanderer(FakePage):
    def settle(self):
        """Background work gets only a moment."""
        for _ in range(3):
            self.step()

    def close(self):
        self.app.run_deferred()
        for task in self.host.tasks:
            task.close()


def any_form(chance):
    kinds = ["person", "person", "easy", "medium"]
    return DEFAULTS | {
        "game": chance.choice(list(GAMES)),
        "first": chance.choice("0123"),
        "seat1": chance.choice(kinds),
        "seat2": chance.choice(["none", "none", *kinds]),
        "name0": chance.choice(["", "Ann", "<b>"]),
        "then1": chance.choice(["", "", "tiles"]),
        "hints": chance.choice(["auto", "yes"]),
        **chance.choice([{}, {"practice": "on"}]),
    }


def any_address(chance):
    name, seats = chance.choice(list(GAMES)), chance.choice([2, 3])
    whole = finished(name, seats)
    bots = [None, *(chance.choice([None, "easy"]) for _ in range(seats - 1))]
    table = {"id": name + str(seats), "bots": bots, "kind": chance.choice(["", "", "remote", "challenge"])}
    late = Game.from_record(whole | {"moves": whole["moves"][: -chance.randint(1, 6)], "table": table})
    return chance.choice([to_link(late)] * 4 + ["", f"/learn/{name}", f"/daily/{name}", "/games"])


def usable_controls(page):
    elements = page.find()
    ids = [element["id"] for element in elements if "id" in element]
    assert len(ids) == len(set(ids)), {name for name in ids if ids.count(name) > 1}
    if page.app.dialog:
        elements = elements[next(n for n, e in enumerate(elements) if e.get("id") == "overlay") :]
    return [e for e in elements if e.keys() & {"data-action", "data-move"} and "disabled" not in e]


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")  # a tab that closes
@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_that_a_player_does_breaks_the_page_or_a_save(seed, monkeypatch):
    async def think_briefly(_host, function, *args, brief=None):
        return function(*(brief or args))

    monkeypatch.setattr(FakeHost, "think", think_briefly)
    chance = random.Random(seed)
    page, visited = Wanderer(any_address(chance), reduced_motion=seed % 2), []
    for _ in range(STEPS):
        visited.append(page.host.fragment)
        page.host.forms = {"setup": any_form(chance)}
        controls, whim = usable_controls(page), chance.random()
        if whim < 0.04:
            page.close()
            page = Wanderer(page.host.fragment, page.memory, reduced_motion=seed % 2)
        elif whim < 0.08:
            page.app.arrive(chance.choice(visited[-30:]), again=True)
        elif whim < 0.13:
            page.open(any_address(chance))
        else:
            playing = [control for control in controls if control.keys() & {"data-move", "data-pick"}]
            control = chance.choice(playing if playing and whim < 0.6 else controls)
            page.host.forms |= forms_in(page)
            move = control.get("data-move")
            page.app.dispatch(
                *(("move", move) if move else (control["data-action"], control.get("data-value", "")))
            )
        for _ in range(chance.choice([0, 1, 3, 12])):
            page.step()
        assert not re.search(r"\{\w+\}|None|You (is|wins)|You’s", page.text)
    page.close()
    library = library_in(page.memory)
    assert not library.damaged
    assert all(
        len(from_link(save.link).history) == save.moves for save in (*library.running, *library.finished)
    )


def forms_in(page):
    """A dialog's form, with the first choice of each field."""
    forms, fields = {}, {}
    for element in page.find():
        if element["tag"] == "form" and element.get("id") != "setup":
            fields = forms.setdefault(element.get("id"), {})
        elif "name" in element and element.get("type") != "checkbox":
            fields[element["name"]] = element.get("value", "")
    return forms
