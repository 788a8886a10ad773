"""One library: whatever is played, helped, deleted, imported and killed on two devices, in whatever order."""

import json
import os
import random
import time
from datetime import date

import pytest

from app.play.game import facts, shelves
from app.play.game.active import ActiveGame
from app.play.game.deals import daily_deal
from app.play.game.facts import Facts
from app.play.game.table_info import TableInfo
from app.play.library import calendar, fetching, filing, listing, transfer
from app.play.library.merge import Merge
from app.play.library.summary import Summary
from app.play.start import daily, launch, opening
from keltis_core import from_link
from keltis_core.link import record_of
from tests.fake_page import Memory, run
from tests.page.library import copy_of, export_of, judged_in, killed, opened_store, saves_in, summary_in
from tests.page.tables import dealt

START = time.mktime((2030, 3, 1, 8, 0, 0, 0, 0, -1))
STEPS = 60
SEEDS = range(*map(int, os.environ.get("KELTIS_DEVICES", "10").split(":")))  # such as 200, or 200:400


async def importing(store, text):
    job = transfer.Import(store, await Merge.begin(store))
    list(job.read(text.encode()))
    assert not job.refusals
    await job.merge.commit()


def take_in(memory, text):
    run(importing(opened_store(memory), text))


def results(memory):
    return [(each.result.outcome, each.result.updated, each.standing) for each in judged_in(memory)]


def games(memory):
    """Ids may differ between devices, and so may which copy notes a hint. The facts tell of that help."""
    records = [record_of(save.link) for save in saves_in(memory)]
    alike = [record | {"table": record["table"] | {"id": "", "hinted": []}} for record in records]
    return sorted(json.dumps(record, sort_keys=True) for record in alike)


def seen_by_the_player(memory):
    days = [date.fromtimestamp(START + n * 86_400).isoformat() for n in range(STEPS)]
    entries = run(calendar.read_days(opened_store(memory), ["dice"], days))
    shown = {day: (each.first and each.first.scores, each.had_help) for day, each in entries.items()}
    return results(memory), vars(summary_in(memory)) | {"revision": 0}, shown, games(memory)


class Player:
    """Does one thing at a time on either device, in a tab that may be closed before it has filed that."""

    def __init__(self, seed):
        self.chance, self.now = random.Random(seed), START
        self.devices, self.exports = (Memory(), Memory()), []
        self.endings = {}  # by deal: the device, outcome and kind of each ending of a first attempt, in order

    def step(self):
        self.now += self.chance.choice([1, 60, 600, 3600, 40_000])
        self.here, self.there = self.chance.sample(self.devices, 2)
        begin = [self.day, self.day, self.day, self.challenge, self.ordinary]
        play = [self.go_on] * 3 + [self.by_link, self.look, self.copy]
        carry = [self.export, self.export, self.old_export, self.one_file]
        tidy = [self.delete, self.delete, self.undo_delete, self.open_again]
        store = opened_store(self.here)
        self.chance.choice(begin + play + carry + tidy + [self.afresh] * (self.chance.random() < 0.2))(store)
        killed(filing.file_all(store), self.chance.choice([0, 3, 5, 6, 7, 8, 99]))

    def any_game(self, memory, store=None, is_wanted=bool):
        found = [save for save in saves_in(memory) if is_wanted(save)]
        save = self.chance.choice(found) if found else None
        if save and store:
            run(shelves.fetch_game(store, save.id, save.deal))
        return save

    def play(self, active):
        active.note_shown()
        if active.is_over:
            return
        for _ in range(self.chance.choice([1, 3, 8, 5000])):
            if not active.is_over:
                # mostly the same move, so that one device's game is often the start of the other's
                active.play(active.game.legal_moves()[-(self.chance.random() < 0.05)])
        if not active.is_over and self.chance.random() < 0.4:
            active.note(self.chance.choice(["resigned", "hinted"]), 0)
        active.flush()
        if facts.is_result(save := active.as_save()):
            self.endings.setdefault(save.deal, []).append((save.device, save.outcome, "played"))

    def day(self, store):
        day = self.chance.choice(["", "", date.fromtimestamp(max(START, self.now - 86_400)).isoformat()])
        run(fetching.daily_deal(store, "dice", day))
        self.play(opening.at_daily(store, "dice", day).active)

    def open_link(self, store, game):
        run(fetching.game(store, game.record()))
        found = opening.at_link(store, game)
        self.play((opening.as_copy(store, found.conflict.game) if found.conflict else found).active)

    def challenge(self, store):
        self.open_link(store, dealt("dice", kind="challenge", bots=[None, "easy"]))

    def ordinary(self, store):
        record = launch.new_record("dice", ["", "Pip"], seed=self.chance.getrandbits(64))
        address = launch.start(store, record, TableInfo((None, "easy")))
        self.play(ActiveGame.saved(store, address.removeprefix("/game/")))

    def go_on(self, store):
        if save := self.any_game(self.here, store, lambda save: not save.is_over):
            self.play(ActiveGame.saved(store, save.id))

    def by_link(self, store):
        if save := self.any_game(self.there, None, lambda save: not save.kind and not save.is_over):
            self.open_link(store, from_link(save.link))

    def look(self, store):
        run(fetching.daily_deal(store, "dice", ""))
        facts.note_help(store, daily_deal("dice", daily.today()))

    def copy(self, store):
        if save := self.any_game(self.here, store, lambda save: not save.kind):
            address = launch.play_on(store, from_link(save.link), 0, save.bots)
            self.play(ActiveGame.saved(store, address.removeprefix("/game/")))

    def import_file(self, store, text):
        self.exports.append(text)
        killed(importing(store, text), self.chance.choice([9, 14, 16, 99, 99, 99]))

    def export(self, store):
        self.import_file(store, export_of(self.there))

    def old_export(self, store):
        if self.exports:
            self.import_file(store, self.chance.choice(self.exports))

    def one_file(self, store):
        if save := self.any_game(self.there, other := opened_store(self.there)):
            self.import_file(store, transfer.export_game(other, save.id)[1])

    def delete(self, store):
        if save := self.any_game(self.here, store):
            resigns, before = listing.deleting_resigns(store, save.id), results(self.here)
            listing.delete(store, save.id)
            if resigns:
                result = max(Facts.on(store, save.deal).results[save.deal], key=lambda each: each.updated)
                self.endings.setdefault(save.deal, []).append((result.device, result.outcome, "deleted"))
            else:
                assert results(copy_of(self.here)) == before

    def undo_delete(self, store):
        if save := self.any_game(self.here, store, lambda save: save.is_over):
            before = seen_by_the_player(self.here)
            listing.restore(store, save.id, listing.delete(store, save.id))
            assert seen_by_the_player(copy_of(self.here)) == before

    def open_again(self, store):
        if save := self.any_game(self.here, store, lambda save: save.is_over):
            before = results(self.here)
            ActiveGame.saved(store, save.id).save()
            take_in(self.here, save.link)
            assert results(self.here) == before

    def afresh(self, store):
        store.file(*facts.afresh("dice", self.now))

    def first_ending(self, deal):
        """The rule once more, by hand."""
        by_device = {}
        for device, outcome, kind in self.endings[deal]:
            by_device.setdefault(device, (outcome, kind))
        played = [outcome for outcome, kind in by_device.values() if kind == "played"]
        return played[0] if played else self.endings[deal][0][1]


@pytest.mark.parametrize("seed", SEEDS)
def test_any_order_of_plays_help_deletions_imports_and_kills_gives_one_library(seed, monkeypatch):
    player = Player(seed)
    monkeypatch.setattr(time, "time", lambda: player.now)
    for _ in range(STEPS):
        player.step()
    one, other = player.devices
    last = [export_of(memory) for memory in (other, one)]
    for memory, text in zip(player.devices, last, strict=True):
        take_in(memory, text)
    seen = seen_by_the_player(one)
    assert seen == seen_by_the_player(other)
    assert {outcome for outcome, *_rest in seen[0]} == set(map(player.first_ending, player.endings))

    added_up_anew = Summary()
    added_up_anew.add(judged_in(one))
    assert vars(added_up_anew) == seen[1]

    take_in(one, export_of(other))
    assert seen_by_the_player(one) == seen

    files, fresh = player.exports + last, (Memory(), Memory())
    for memory in fresh:
        for text in player.chance.sample(files, len(files)):
            take_in(memory, text)
    assert seen_by_the_player(fresh[0]) == seen_by_the_player(fresh[1])
    assert seen_by_the_player(fresh[0])[:2] == seen[:2]
