"""One deal, one result: whatever is played, deleted and imported on two devices, and in whatever order."""

import random
import time
from datetime import date

import pytest

from app.platform.storage import Store
from app.play.game import attempts, saves
from app.play.game.active import ActiveGame
from app.play.game.deals import daily_deal, deal_of
from app.play.game.table_info import TableInfo
from app.play.library import listing, streaks, transfer
from app.play.library.statistics import results_of
from app.play.start import daily, launch, opening
from keltis_core import from_link
from tests.fake_page import Memory
from tests.page.tables import dealt

START = time.mktime((2030, 3, 1, 8, 0, 0, 0, 0, -1))
STEPS = 60


def take_in(store, text):
    job = transfer.Import(store)
    list(job.read(text.encode()))
    assert not job.refusals
    return job


def told(save):
    """What a player sees of a result. Its id may differ between devices."""
    return save.deal, save.updated, save.scores, save.winners, save.resigned, save.hinted


def counted(store):
    return [told(save) for save in listing.counted(store)]


def deleted_results(store):
    return [save for save in listing.counted(store) if not save.link]


def seen_by_the_player(store):
    firsts = streaks.first_attempts(store)
    calendar = {key: told(save) if save.to_move is None else "running" for key, save in firsts.items()}
    days = [date.fromtimestamp(START + n * 86_400).isoformat() for n in range(STEPS)]
    for day in days:
        if attempts.seen(store, daily_deal("dice", day)):
            calendar.setdefault(("dice", day), "no result")
    statistics = results_of(listing.counted(store))
    return calendar, streaks.streaks(firsts.values()), counted(store), statistics


class Player:
    """Does one thing at a time on either device, and writes each deal's first result down by hand."""

    def __init__(self, seed):
        self.chance, self.now = random.Random(seed), START
        self.devices = Store(Memory()), Store(Memory())
        self.exports, self.results, self.dropped = [], {}, set()

    def step(self):
        self.now += self.chance.choice([1, 60, 600, 3600, 40_000])
        here, there = self.chance.sample(self.devices, 2)
        begin = [self.day, self.day, self.day, self.challenge, self.ordinary]
        play = [self.go_on] * 3 + [self.by_link, self.look]
        carry = [self.export, self.export, self.old_export, self.one_file]
        tidy = [self.delete, self.delete, self.undo_delete, self.open_again, self.stop_counting]
        self.chance.choice(begin + play + carry + tidy)(here, there)

    def any_game(self, store, is_wanted=bool):
        games = [save for save in listing.read_library(store).entries if is_wanted(save)]
        return self.chance.choice(games) if games else None

    def play(self, active):
        if active.is_over:
            return
        for _ in range(self.chance.choice([1, 3, 8, 5000])):
            if not active.is_over:
                # mostly the same move, so that one device's game is often the start of the other's
                active.play(active.game.legal_moves()[-(self.chance.random() < 0.05)])
        if not active.is_over and self.chance.random() < 0.4:
            active.note(self.chance.choice(["resigned", "resigned", "hinted"]), 0)
        active.flush()
        if active.is_over and not active.info.attempt:
            deal, info = deal_of(active.game.record()), active.info
            result = (
                deal,
                self.now,
                active.game.scores(),
                active.winners,
                *map(bool, (info.resigned, info.hinted)),
            )
            self.results.setdefault(deal, result)

    def day(self, here, _there):
        yesterday = date.fromtimestamp(max(START, self.now - 86_400)).isoformat()
        self.play(opening.at_daily(here, "dice", self.chance.choice(["", "", yesterday])).active)

    def challenge(self, here, _there):
        self.play(opening.at_link(here, dealt("dice", kind="challenge", bots=[None, "easy"])).active)

    def ordinary(self, here, _there):
        record = launch.new_record("dice", ["", "Pip"], seed=self.chance.getrandbits(64))
        address = launch.start(here, record, TableInfo((None, "easy")))
        self.play(ActiveGame.saved(here, address.removeprefix("/game/")))

    def go_on(self, here, _there):
        if save := self.any_game(here, lambda save: save.to_move is not None):
            self.play(ActiveGame.saved(here, save.id))

    def by_link(self, here, there):
        if save := self.any_game(there, lambda save: not save.kind and save.to_move is not None):
            found = opening.at_link(here, from_link(save.link))
            self.play((opening.as_copy(here, found.conflict.game) if found.conflict else found).active)

    def look(self, here, _there):
        if not streaks.first_attempts(here).get(("dice", daily.today())):
            attempts.note(here, daily_deal("dice", daily.today()))

    def export(self, here, there):
        self.exports.append(transfer.export_all(there))
        take_in(here, self.exports[-1])

    def old_export(self, here, _there):
        if self.exports:
            take_in(here, self.chance.choice(self.exports))

    def one_file(self, here, there):
        if save := self.any_game(there):
            self.exports.append(transfer.export_game(there, save.id)[1])
            take_in(here, self.exports[-1])

    def delete(self, here, _there):
        if save := self.any_game(here):
            before = counted(here), streaks.streak(here)
            listing.delete(here, save.id)
            assert (counted(here), streaks.streak(here)) == before

    def undo_delete(self, here, _there):
        if save := self.any_game(here):
            before = here.items("")
            listing.restore(here, save.id, listing.delete(here, save.id))
            assert here.items("") == before

    def open_again(self, here, _there):
        if save := self.any_game(here, lambda save: save.to_move is None):
            before = counted(here)
            ActiveGame.saved(here, save.id).save()
            take_in(here, save.link)
            assert counted(here) == before

    def stop_counting(self, here, _there):
        before = seen_by_the_player(here)
        dropped = listing.switch_counting(here, deleted_results(here))
        assert seen_by_the_player(here)[:2] == before[:2] and not deleted_results(here)
        if self.chance.random() < 0.5:
            listing.switch_counting(here, dropped)
            assert seen_by_the_player(here) == before
        else:
            self.dropped |= {save.deal for save in dropped}


@pytest.mark.parametrize("seed", range(12))
def test_any_order_of_plays_deletions_and_imports_gives_one_calendar_streak_and_statistics(seed, monkeypatch):
    player = Player(seed)
    monkeypatch.setattr(time, "time", lambda: player.now)
    for _ in range(STEPS):
        player.step()
    one, other = player.devices
    last = [transfer.export_all(store) for store in (other, one)]
    for store, text in zip(player.devices, last, strict=True):
        take_in(store, text)
    assert seen_by_the_player(one) == seen_by_the_player(other)

    found, expected = counted(one), list(player.results.values())
    assert found == [result for result in expected if result[0] not in player.dropped or result in found]
    days = [save for save in streaks.first_attempts(one).values() if save.to_move is None]
    assert all(told(save) == player.results[save.deal] for save in days)

    before = seen_by_the_player(one), len(one.items(saves.PREFIX))
    take_in(one, transfer.export_all(other))
    assert (seen_by_the_player(one), len(one.items(saves.PREFIX))) == before

    files, fresh = player.exports + last, (Store(Memory()), Store(Memory()))
    for store in fresh:
        for text in player.chance.sample(files, len(files)):
            take_in(store, text)
    assert seen_by_the_player(fresh[0]) == seen_by_the_player(fresh[1])
    assert seen_by_the_player(fresh[0])[1] == before[0][1]
