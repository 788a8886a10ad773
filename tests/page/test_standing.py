"""The one rule for the rating, as a player meets it."""

import os
import random

import pytest

from app.play.game.deals import deal_of
from keltis_core import choose_move
from tests.fake_page import FakePage
from tests.page.library import carry, delete_all, export_of, judged_in, summary_in, upload
from tests.page.tables import fragment, game_of, play, resign, shared, started
from tests.page.test_wandering import forms_in, usable_controls

SEEDS = range(*map(int, os.environ.get("KELTIS_CHEATS", "6").split(":")))  # such as 200, or 200:400


@pytest.fixture(autouse=True)
def easy_to_beat(monkeypatch):
    """The opponent keeps its first throw and never moves, so whoever plays a game out wins it."""

    def idle(view, *_how):
        legal = view.legal_moves()
        return next((move for move in ("keep", "skip") if move in legal), legal[0])

    async def hint(_host, view, _names):
        return view.legal_moves()[0], "Because."

    monkeypatch.setattr("app.play.game.sources.choose_move", idle)
    monkeypatch.setattr("app.table.table.ask_hint", hint)


def under_way(**form):
    page = started(game="dice", **form)
    play(page, 4)
    return page


def rated(page):
    return [
        "won" if each.result.is_won else "lost"
        for each in judged_in(page.memory)
        if each.standing.reason == "rated"
    ]


def take_a_hint(page):
    page.take_device()
    page.click(id="hint")
    page.app.dispatch("escape")


def play_on_in_a_copy(page):
    page.app.dispatch("show", "2")
    page.click(id="take-over")
    assert "a win in the game no longer counts" in page.text
    page.host.forms["take-over-form"] = {"0": "", "1": ""}
    page.click(data_action="take_over")


def open_the_shared_game(page):
    page.open(fragment(shared(page, "position")))
    assert "no longer counts" in page.text


def play_the_challenge_first(page):
    page.open(fragment(shared(page, "challenge")))
    play(page)


def pose_it_as_a_puzzle(page):
    page.open(f"/puzzle/{page.host.fragment}")


each_help = pytest.mark.parametrize(
    "get_help",
    [take_a_hint, play_on_in_a_copy, open_the_shared_game, play_the_challenge_first, pose_it_as_a_puzzle],
)


def helped(get_help):
    page = under_way()
    while len(game_of(page).legal_moves()) < 2:
        play(page, 1)
    address = page.host.fragment
    get_help(page)
    page.open(address)
    return page


def test_a_win_without_help_is_rated():
    play(page := under_way())
    assert rated(page) == ["won"]


@each_help
def test_after_help_a_win_no_longer_counts(get_help):
    play(page := helped(get_help))
    assert rated(page) == [] and "this win does not count" in page.text


@each_help
def test_after_help_a_loss_still_counts(get_help):
    resign(page := helped(get_help))
    assert rated(page) == ["lost"] and page.find(id="rating")


def test_a_hint_says_what_it_costs():
    (page := under_way()).take_device()
    page.click(id="hint")
    assert "a win no longer counts" in page.text and "With help" in page.text


def test_stepping_through_my_own_moves_is_no_help():
    page = under_way()
    page.app.dispatch("show", "2"), page.app.dispatch("present")
    page.settle(), play(page)
    assert rated(page) == ["won"]


def test_help_on_one_device_holds_for_the_game_on_the_other():
    phone = under_way()
    desk = FakePage(phone.host.fragment)
    play_on_in_a_copy(phone), play(desk)
    carry(phone, desk)
    assert rated(desk) == [] and not summary_in(desk.memory).ratings


def test_deleting_a_game_under_way_asks_and_resigns_it():
    page = under_way()
    page.open("/games"), page.click(data_action="delete")
    assert "counts as a loss" in page.text and rated(page) == []
    page.click(id="confirm")
    assert rated(page) == ["lost"]


@pytest.mark.parametrize("form", [{"practice": "on"}, {"seat1": "person"}])
def test_deleting_an_unrated_game_costs_nothing(form):
    delete_all(page := under_way(**form))
    assert judged_in(page.memory) == []


def test_deleting_a_game_before_my_first_move_costs_nothing():
    delete_all(page := started(game="dice", first="1"))
    assert rated(page) == []


@pytest.mark.parametrize("way", ["history", "backup", "second tab"])
def test_a_deleted_game_that_is_played_out_here_stays_lost(way):
    page = under_way()
    address, backup, second_tab = page.host.fragment, export_of(page.memory), page.reloaded()
    delete_all(page)
    if way == "backup":
        upload(page, backup)
    page.open(address)
    play(second_tab if way == "second tab" else page)
    assert rated(page) == ["lost"]


def test_a_game_that_is_played_out_on_another_device_beats_its_deletion():
    phone = under_way()
    desk = FakePage(phone.host.fragment)
    delete_all(phone), play(desk)
    carry(phone, desk), carry(desk, phone)
    assert rated(phone) == rated(desk) == ["won"]
    assert summary_in(phone.memory).ratings == summary_in(desk.memory).ratings


def test_setting_the_clock_back_undoes_no_help(monkeypatch):
    page = helped(play_on_in_a_copy)
    monkeypatch.setattr("time.time", lambda: 1e9)
    play(page)
    assert rated(page) == []


class Cheat:
    """Presses any button and opens any address that it has seen, and notes what it learns on the way."""

    def __init__(self, seed):
        self.chance, self.page = random.Random(seed), started(game="dice")
        self.addresses = ["", "/games", "/daily/dice"]
        self.first_game = {}  # by deal: the id of the game that the player first moved in
        self.spoiled = set()  # deals that were hinted at, or shown at another table, before they had a result
        self.own_addresses, self.ended, self.losses = [], set(), set()

    def step(self):
        away = [self.go_to_an_address, self.go_back_to_a_game, self.go_back_to_a_game, self.delete_a_game]
        at_a_table = [self.play_a_little, self.play_to_the_end, self.copy_the_game, self.open_what_is_shared]
        anywhere = [self.press, self.press, self.reload, self.start_a_game]
        is_playing = self.table and self.table.active.info.mode.is_saved and not self.page.app.dialog
        self.chance.choice(away + anywhere + (2 * at_a_table if is_playing else []))()
        self.page.settle()
        self.take_note()

    @property
    def table(self):
        return getattr(self.page.app.screen, "table", None)

    def arrive(self, address):
        self.page.app.arrive(address, again=self.chance.random() < 0.5)
        self.page.settle()

    def go_to_an_address(self):
        address = self.chance.choice(self.addresses)
        study = self.chance.choice(["", "/analysis/", "/puzzle/"]) if address.startswith("klt") else ""
        self.arrive(study + address)

    def go_back_to_a_game(self):
        self.arrive(self.chance.choice(self.own_addresses[-6:] or [""]))

    def reload(self):
        self.page = self.page.reloaded()

    def start_a_game(self):
        self.arrive("")
        started(self.page, game="dice")
        self.play_a_little()

    def delete_a_game(self):
        self.arrive("/games")
        for wanted in ("delete", "confirm", self.chance.choice(["restore", "close"])):
            if self.page.find(data_action=wanted):
                self.page.click(data_action=wanted)
                self.take_note()

    def copy_the_game(self):
        self.page.app.dispatch("show", "0")
        if not self.page.find(id="take-over", disabled=True):
            self.page.click(id="take-over")
            self.page.host.forms["take-over-form"] = {"0": "", "1": self.chance.choice(["", "easy"])}
            self.page.click(data_action="take_over")

    def open_what_is_shared(self):
        self.page.app.dispatch("table_dialog", "share")
        kinds = [tab["data-value"] for tab in self.page.find(data_action="kind")]
        self.page.app.dispatch("kind", self.chance.choice(kinds or [self.page.app.dialog.kind]))
        if self.page.find(id="by-link"):
            self.page.click(id="by-link")
        else:
            self.page.click(data_action="copy")
            self.arrive(fragment(self.page.host.copied[-1]))

    def play_a_little(self, moves=3):
        for _ in range(moves):
            self.page.take_device()
            if not self.table.offered:
                break
            self.page.move(choose_move(self.table.flow.view, "medium", None))
            self.note_table()

    def play_to_the_end(self):
        self.play_a_little(200)

    def press(self):
        page = self.page
        left_out = ("afresh", "dialog", "learn", "invite", "pick", "puzzles", "opponents")
        controls = [each for each in usable_controls(page) if each.get("data-action", "pick") not in left_out]
        wanted = ("confirm", "hint", "open_anyway", "adopt", "look", "rematch", "undo")
        tempting = [each for each in controls if each["data-action"] in wanted]
        control = self.chance.choice(tempting if tempting and self.chance.random() < 0.6 else controls)
        page.host.forms = forms_in(page)
        page.app.dispatch(control["data-action"], control.get("data-value", ""))

    def note_table(self):
        """The first game on a deal is the one that the player first moves in. Any other table shows it."""
        if not self.table:
            return
        active, info = self.table.active, self.table.active.info
        deal, is_own = deal_of(active.game.record()), info.is_solo and info.mode.is_saved
        if is_own and any(played.seat in info.people for played in active.game.history):
            self.first_game.setdefault(deal, info.id)
        is_elsewhere = not is_own or self.first_game.get(deal, info.id) != info.id
        if not is_elsewhere and not active.is_over:
            self.own_addresses.append(self.page.host.fragment)
        if (info.hinted or is_elsewhere) and deal not in self.ended:
            self.spoiled.add(deal)

    def take_note(self):
        page = self.page
        self.note_table()
        if page.host.fragment not in self.addresses:
            self.addresses.append(page.host.fragment)
        judged = judged_in(page.memory)
        self.ended = {each.result.deal for each in judged}
        results = [each.result for each in judged if each.standing.reason == "rated"]
        losses = {result.outcome for result in results if not result.is_won}
        assert losses >= self.losses, "a rated loss was undone"
        assert not self.spoiled & {result.deal for result in results if result.is_won}, "a win after help"
        assert sum(rating.games for rating in summary_in(page.memory).ratings.values()) == len(results)
        self.losses = losses


@pytest.mark.parametrize("seed", SEEDS)
def test_no_buttons_and_addresses_undo_a_rated_loss_or_rate_a_win_after_help(seed, monkeypatch):
    async def rest(_self):
        """The coach's thinking is not what is tested here."""

    monkeypatch.setattr("app.screens.analysis.coach.Coach._work", rest)
    cheat = Cheat(seed)
    for _ in range(50):
        cheat.step()
