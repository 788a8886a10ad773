"""A player is a person, not a seat's label."""

import re

import pytest

from app.platform import i18n
from app.platform.html import h
from app.play.game import people
from app.play.game.table_info import TableInfo
from app.play.start.setup import DEFAULTS
from keltis_core import Game
from keltis_tools.catalogues import LOCALES
from keltis_tools.site.prerender import catalogues
from tests.fake_page import FakePage
from tests.page.tables import fragment, game_of, opened, play, resign, shared, started
from tests.playing import finished, record


def in_german(page):
    i18n.use("de", catalogues(LOCALES.parent)["locales/de.mo"])
    page.app.refresh()
    return page


def colour_of(page, seat):
    return re.search(rf'id="player-{seat}".*?seat-(\d)', page.host.html)[1]


@pytest.mark.parametrize("stored", ["", "You", "Du", "Jij"])
def test_you_is_whoever_sits_here_in_the_language_of_the_moment(stored):
    whole = finished("tiles") | {"players": [stored, "Rowan"]}
    page = opened(Game.from_record(whole | {"moves": [], "table": {"bots": [None, "easy"]}}))
    assert page.app.screen.table.active.names[0] == "You"
    assert in_german(page).app.screen.table.active.names[0] == "Du"
    taken_over = opened(Game.from_record(whole | {"table": {"bots": ["easy", None]}}))
    assert taken_over.app.screen.table.active.names[0] == "Player 1"
    assert not re.search("You (is|wins)", taken_over.text)


def test_no_record_or_challenge_holds_a_word_for_you():
    page = started(in_german(FakePage()), game="tiles")
    assert game_of(page).players == ["", "Finn"]
    assert game_of(FakePage(fragment(shared(page, "challenge")))).players == ["", "Finn"]


def test_colours_follow_the_person_through_who_starts_and_a_rematch():
    page = started(game="tiles", seat1="person", name0="Ann", name1="Bob", first="1")
    for players, colours in ((["Bob", "Ann"], ["1", "0"]), (["Ann", "Bob"], ["0", "1"])):
        assert game_of(page).players == players
        assert [colour_of(page, seat) for seat in (0, 1)] == colours
        resign(page)
        page.click(id="rematch")


def test_a_name_brings_its_colour_to_a_later_game():
    page = FakePage()
    page.click(id="colour0"), page.click(id="colour0")
    page.host.forms["setup"] = {k: v for k, v in DEFAULTS.items() if k != "colours"} | {"name0": "Ann"}
    page.click(id="start")
    assert people.remembered(page.app.store) == {"Ann": 2}
    del page.memory["setup"]
    page = FakePage("", page.memory)
    assert page.find(tag="option", value="Ann")
    started(page, seat1="person", name0="Bob", name1="Ann")
    assert TableInfo.of(game_of(page).record()).figures == (0, 2)


def test_two_players_of_one_name_are_told_apart():
    page = opened(Game.from_record(record("base") | {"players": ["Anna", "Anna"]}))
    assert "Pass the device to Anna 1." in page.text


def test_a_name_cannot_turn_a_line_and_is_not_translated():
    page = started(game="tiles", name0="Ann\u202e\u2069")
    play(page, 6)
    for address in (page.host.fragment, "", "/games"):
        page.open(address)
        assert "\u202e" not in page.host.html.replace('value="Ann\u202e\u2069"', "")
        tags = '<bdi translate="no">.*?</bdi>|<[^>]*>Ann</option>|<[^>]*>'  # no tag in an option
        outside_tags = re.sub(tags, "", page.host.html)
        assert "Ann" in page.text
        assert "Ann" not in outside_tags


def test_an_isolate_in_other_text_makes_no_markup_of_it():
    assert h("p", "\u2068<i>\u2069 \u2068") == '<p><bdi translate="no">&lt;i&gt;</bdi> \u2068</p>'
    assert h("option", i18n.isolated("Ann")) == "<option>Ann</option>"


def test_somebody_who_is_called_du_keeps_the_name():
    assert started(name0="Du").app.screen.table.active.names[0] == i18n.isolated("Du")
