"""My games, export and import, and the statistics."""

import json
import random
import re
from pathlib import Path

import pytest

from app.play.boards.own_boards import save_board, saved_boards
from app.play.game import people, saves
from app.play.game.table_info import TableInfo, with_info
from app.play.library import merge
from app.play.library.statistics import Totals, own_name
from app.play.person.profile import PlayerProfile
from keltis_core import Game, from_link, to_link
from keltis_core.boards import built_in
from tests.fake_page import FakePage, Memory, new_store
from tests.formats.test_junk import spoiled
from tests.page.library import counted_in, download, library_in, saves_in, summary_in, upload
from tests.page.tables import play, started
from tests.playing import finished, play_on

SAMPLES = Path(__file__).parent.parent / "formats" / "samples"


def keep(memory, game_id, moves=None, seed=0, bots=(None, "easy"), seat=None, summary=(), **table):
    """Save a tile game, cut after `moves` moves. `summary` overrides what is said of it."""
    record, info = finished("tiles", len(bots), seed=seed), TableInfo(bots, game_id, **table)
    game = with_info(record | {"moves": record["moves"][:moves]}, info)
    new_store(memory).set_object(
        saves.PREFIX + game_id, saves.Save.of(game, info, seat, "here").to_json() | dict(summary)
    )
    return game


def games_in(memory):
    return {entry.id: from_link(entry.link).record() for entry in saves_in(memory)}


def listed(page):
    return [row["id"].removeprefix("saved-") for row in page.find(tag="li", id=True)]


@pytest.fixture
def memory():
    return Memory()


def test_running_games_come_first_and_say_whose_turn_it_is(memory):
    keep(memory, "done", summary={"updated": 9, "winners": [1], "players": ["Ann", "<b>Zoë</b>"]})
    keep(memory, "mine", moves=1, summary={"updated": 1})
    keep(memory, "theirs", moves=1, bots=(None, None), kind="remote", seat=1, summary={"updated": 2})
    page = FakePage("/games", memory)
    assert listed(page) == ["theirs", "mine", "done"]
    places = [page.text.index(words) for words in ("Ann’s turn", "Your turn", "Won by <b>Zoë</b>")]
    assert places == sorted(places)


@pytest.mark.parametrize(("route", "moves"), [("/game/one", "5"), ("/replay/one", "0")])
def test_a_game_is_resumed_or_replayed(memory, route, moves):
    keep(memory, "one", moves=5, bots=(None, None))
    page = FakePage("/games", memory)
    page.click(data_value=route)
    assert str(page.host.page_data["moves"]) == moves


def test_each_deleted_game_has_its_own_undo(memory):
    keep(memory, "one"), keep(memory, "two", moves=3, bots=(None, None))
    page = FakePage("/games", memory)
    stored = games_in(memory)
    page.click(id="delete-one"), page.click(id="delete-two")
    assert not memory.everything("game:") and listed(page) == ["two", "one"]
    page.click(id="restore-one"), page.click(id="restore-two")
    assert games_in(memory) == stored and not page.find(data_action="restore")


def test_undo_does_not_roll_back_what_another_tab_saved(memory):
    keep(memory, "one", moves=3, practice=True)
    page = FakePage("/games", memory)
    page.click(id="delete-one")
    further = keep(memory, "one", moves=9, practice=True)
    page.click(id="restore-one")
    assert games_in(memory) == {"one": further.record()}
    assert "9 moves" in page.text


def test_damaged_entries_hide_no_other_and_can_be_exported(memory):
    (
        keep(memory, "sound"),
        keep(memory, "newer", summary={"v": 2}),
        keep(memory, "cut", summary={"link": "klt1-0"}),
    )
    memory["game:junk"] = '{"link": "kl'
    page = FakePage("/games", memory)
    assert sorted(listed(page)) == ["cut", "junk", "newer", "sound"]
    assert page.text.count("This game is damaged") == 3
    for game_id in ("junk", "cut"):
        saved = json.loads(download(page, data_action="export", data_value=game_id))
        assert saved["damaged"] == {game_id: memory.everything()[f"game:{game_id}"]}


def test_no_junk_in_an_entry_breaks_the_list_the_statistics_or_an_import(memory):
    keep(memory, "sound")
    chance, sound = random.Random(1), json.loads(memory["game:sound"])
    for number in range(150):
        try:
            memory[f"game:{number}"] = json.dumps(spoiled(sound, chance), default=str)
        except ValueError:  # a number too long to write
            continue
    entries = dict(memory)
    page = FakePage("/games", memory)
    while page.find(data_action="more"):
        page.click(data_action="more")
    assert len(listed(page)) == len(entries)
    assert FakePage("/stats", memory).find(tag="table")
    junk = {"keltis_export": 1, "games": {key: json.loads(text) for key, text in entries.items()}}
    assert "could not be read" in upload(FakePage("/games"), json.dumps(junk).encode())


def test_two_thousand_games_are_listed_by_the_page_and_none_is_replayed(memory, monkeypatch):
    keep(memory, "0")
    save = saves.load(new_store(memory), "0")
    for number in range(2000):
        saves.keep(new_store(memory), save._replace(id=str(number), deal=f"{number:08x}"))
    monkeypatch.delattr(Game, "play")
    page = FakePage("/games", memory)
    memory.archive.rows_read = 0
    page = FakePage("/games", memory)
    assert "Finished 2000" in page.text and memory.archive.rows_read < 30
    assert len(listed(page)) == 12
    page.click(id="more-finished")
    assert len(listed(page)) == 36
    assert "Games2000" in FakePage("/stats", memory).text


def test_everything_moves_to_another_browser_and_a_second_import_adds_nothing(memory):
    keep(memory, "done"), keep(memory, "far", moves=4, bots=(None, None), kind="remote", seat=1)
    save_board(new_store(memory), built_in("dice") | {"name": "Mine"})
    memory["game:junk"] = "{oops"
    data, other = download(FakePage("/games", memory), id="export-all"), FakePage("/games")
    assert upload(other, data) == "2 games imported. 1 board imported. 1 damaged game was kept."
    for prefix in ("game:", "board:", "fact:"):
        assert sorted(other.memory.everything(prefix).values()) == sorted(memory.everything(prefix).values())
    before = other.memory.everything()
    assert "2 games were already here" in upload(other, data)
    assert other.memory.everything() == before


def test_one_game_is_exported_as_its_record_and_imported_as_a_record_or_a_link(memory):
    game = keep(memory, "one", moves=7)
    data = download(FakePage("/games", memory), data_action="export")
    assert json.loads(data) == game.record()
    for file in (data, f"Look: https://example.org/#{to_link(game)}\r\n".encode("utf-16")):
        other = FakePage("/games")
        upload(other, file)
        assert games_in(other.memory) == {"one": game.record()}


@pytest.mark.parametrize(("incoming", "expected"), [(3, 6), (6, 6), (9, 9)])
def test_an_import_never_rolls_a_game_back_and_keeps_the_seat(memory, incoming, expected):
    remote = {"bots": (None, None), "kind": "remote"}
    keep(memory, "one", moves=6, seat=1, **remote)
    upload(
        FakePage("/games", memory), json.dumps(keep(Memory(), "one", incoming, **remote).record()).encode()
    )
    assert [(entry.moves, entry.seat) for entry in saves_in(memory)] == [(expected, 1)]


@pytest.mark.parametrize("here", ["another deal", "another history", "damaged"])
def test_an_import_never_overwrites_a_different_game(memory, here):
    incoming = keep(memory, "one", moves=1)
    if here == "another deal":
        keep(memory, "one", moves=1, seed=1)
    elif here == "another history":
        ours = incoming.cut(1)
        ours.play("keep")
        saves.keep(new_store(memory), saves.Save.of(ours, TableInfo.of(ours.record()), None, "here"))
    else:
        memory["game:one"] = "{oops"
    incoming.play("leave")
    before, page = memory["game:one"], FakePage("/games", memory)
    for _ in range(2):
        upload(page, json.dumps(incoming.record()).encode())
    ((copy_id, copy),) = [(key, record) for key, record in games_in(memory).items() if key != "one"]
    assert memory["game:one"] == before
    assert copy == incoming.record() | {"table": {"id": copy_id, "bots": [None, "easy"]}}


def test_an_imported_board_never_replaces_a_different_one(memory):
    save_board(new_store(memory), built_in("dice") | {"name": "Mine"})
    upload(FakePage("/games", memory), json.dumps(built_in("dice-branches") | {"name": "Mine"}).encode())
    boards = saved_boards(new_store(memory), "dice")
    assert {name: board["paths"]["y"][0] for name, board in boards.items()} == {"Mine": ".", "Mine (2)": "x"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"name": "another app", "version": 3}', "not from Keltis"),
        (b"[1]", "not from Keltis"),
        (b'{"keltis_export": 2}', "newer version"),
        (b'{"keltis_export": 1, "games": []}', "games must be an object"),
        (json.dumps(finished("tiles") | {"moves": ["keep"]}).encode(), "Move 1 (keep)"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(memory, data, cause):
    assert cause in upload(FakePage("/games", memory), data)
    assert not memory.everything("game:")


def test_an_import_into_full_storage_says_so_and_can_still_be_exported(memory):
    memory.failure = "full"
    page = FakePage("/games", memory)
    upload(page, json.dumps(finished("tiles")).encode())
    assert "storage is full" in page.text
    assert "imported" not in page.text
    assert len(json.loads(download(page, id="export-all"))["games"]) == 1


def test_released_storage_and_exports_stay_readable():
    stored = FakePage("/games", Memory(json.loads((SAMPLES / "storage.json").read_bytes())))
    imported = FakePage("/games")
    upload(imported, (SAMPLES / "export.json").read_bytes())
    for page in (stored, imported):
        games, [damaged] = saves_in(page.memory), library_in(page.memory).damaged
        assert [(save.id, save.own_seat) for save in games] == [("far", 1), ("done", 0)]
        assert [from_link(save.link).scores() for save in games] == [save.scores for save in games]
        assert page.memory.everything()[f"game:{damaged}"] == "{oops"
        assert saved_boards(page.app.store, "dice")["My box"]["paths"]["r"] == "cc.s.k..s"
    stored.open("/editor")
    assert "red path cannot be finished" in stored.text


def test_statistics_count_own_finished_games_by_the_strongest_opponent(memory):
    def result(scores, winners):
        return {"summary": {"scores": scores, "winners": winners}}

    keep(memory, "won", seed=1, **result([30, 1], [0]))
    keep(memory, "lost", seed=2, bots=("easy", None), **result([5, -9], [0]))
    keep(memory, "shared", bots=(None, "expert", "easy"), **result([7, 7, 0], [0, 1]))
    keep(memory, "far", bots=(None, None), kind="remote", seat=1, **result([9, 3], [0]))
    keep(memory, "practice", practice=True), keep(memory, "tutorial", kind="tutorial")
    keep(memory, "running", moves=3), keep(memory, "family", bots=(None, None, "hard"))
    assert summary_in(memory).statistics["tiles"].by_opponent == {
        "easy": Totals(games=2, wins=1, points=21, best=30),
        "expert": Totals(games=1, wins=1, points=7, best=7),
        "friends": Totals(games=1, wins=0, points=3, best=3),
    }
    page = FakePage("/stats", memory)
    assert "Games4Won50%Average8Best30" in page.text
    assert sorted(bar["data-tip"] for bar in page.find(tag="li", data_tip=True)) == [
        "Lost with 3 (Friends)",
        "Lost with −9 (Pip)",
        "Won with 30 (Pip)",
        "Won with 7 (Maeve)",
    ]
    page.click(id="tab-dice")
    assert "your results appear here" in page.text


def test_a_game_by_links_keeps_its_seat_through_its_own_export_and_a_full_import_repairs_it(memory):
    game = keep(memory, "far", bots=(None, None), kind="remote", seat=1)
    page, by_row, by_link = FakePage("/games", memory), FakePage("/games"), FakePage("/games")
    row = download(page, data_action="export")
    assert Game.from_record(json.loads(row)).history == game.history
    upload(by_row, row)
    upload(by_link, to_link(game).encode())
    assert saves_in(by_link.memory)[0].seat is None
    upload(by_link, download(page, id="export-all"))
    for other in (by_row, by_link):
        assert games_in(other.memory) == {"far": game.record()}
        assert "Games1" in FakePage("/stats", other.memory).text


def test_a_deleted_game_counts_until_its_statistics_are_started_afresh_also_in_another_browser(memory):
    keep(memory, "one"), keep(memory, "two", seed=1)
    page, other = FakePage("/games", memory), FakePage("/games")
    page.click(id="delete-one")
    upload(other, download(page, id="export-all"))
    page.open("/stats")
    assert "Games2" in page.text and "Games2" in FakePage("/stats", other.memory).text
    page.click(id="afresh"), page.click(id="confirm")
    page.open("/games")
    upload(other, download(page, id="export-all"))
    for each in (page, other):
        each.open("/stats"), each.click(id="tab-tiles")
        assert "your results appear here" in each.text and len(saves_in(each.memory)) == 1
        assert not FakePage("", each.memory).find(data_rating=True)
    keep(memory, "three", seed=2)
    assert "Games1" in FakePage("/stats", memory).text


def test_the_record_against_each_friend_at_one_screen_and_at_a_distance(memory):
    def played(game_id, players, scores, **table):
        summary = {"players": players, "scores": scores, "winners": [scores.index(max(scores))]}
        keep(memory, game_id, seed=ord(game_id), bots=(None,) * len(players), summary=summary, **table)

    played("a", ["Bob", "Ann", "Cy"], [9, 5, 5])
    played("b", ["Ann", "Bob"], [9, 5])
    played("c", ["Bob", "Ann"], [1, 5], kind="remote", seat=1)
    played("d", ["Ann", "Bob"], [0, 5], practice=True)
    statistics = summary_in(memory).statistics["tiles"]
    assert statistics.by_friend(own_name([statistics])) == {"Bob": (2, 0, 1), "Cy": (0, 1, 0)}
    assert "Ann against each friend" in FakePage("/stats", memory).text


def test_the_browser_is_asked_to_keep_storage_only_when_there_is_something_to_lose():
    page = started(game="tiles")
    play(page, 3)
    assert not page.memory.is_persistent
    play(page, 30)
    assert page.memory.is_persistent


def test_a_file_with_nothing_in_it_is_said_to_be_empty():
    page = FakePage("/games")
    for data in (b"", b"  \r\n", b'{"keltis_export": 1}'):
        assert re.search("empty|holds no games", upload(page, data))


def test_the_sample_of_tables_with_series_scores_to_beat_and_results_stays_readable():
    page = FakePage("/games", Memory(json.loads((SAMPLES / "tables.json").read_bytes())))
    for words in ("Game 2 of 3", "Series total", "With help", "Resigned", "Attempt 2"):
        assert words in page.text
    for save in saves_in(page.memory):
        game = from_link(save.link)
        again = saves.Save.of(game, TableInfo.of(game.record()), save.seat, save.device)
        assert again._replace(link=save.link, updated=save.updated, zone=None) == save
    kept = {save.outcome for save in saves_in(page.memory)}
    assert [save.game for save in counted_in(page.memory) if save.outcome not in kept] == ["tiles"]
    assert people.remembered(page.app.store) == {"Ann": 2}
    page.open("/daily/dice/2026-12-01")
    assert "Attempt 2" in page.text


@pytest.mark.parametrize(("address", "words"), [("/games", "Finished 1"), ("/stats", "Your rating is")])
def test_the_screen_that_is_open_when_an_import_ends_shows_its_games(memory, address, words):
    keep(memory, "one")
    data, page = download(FakePage("/games", memory), id="export-all"), FakePage("/games")
    page.app.dispatch("import", data)
    page.open(address)
    if address == "/stats":
        page.click(id="tab-tiles")
    assert words in page.text


def test_my_games_are_filtered_by_game_and_opponent(memory):
    keep(memory, "pip"), keep(memory, "maeve", seed=1, bots=(None, "easy", "expert"))
    keep(memory, "bo", seed=2, bots=(None, None)), keep(memory, "running", moves=3, bots=(None, "expert"))
    page = FakePage("/games", memory)

    def chosen(action, value):
        page.app.dispatch(action, value)
        page.settle()
        return set(listed(page))

    assert chosen("opponent", "expert") == {"maeve", "running"}
    assert chosen("opponent", "easy") == {"maeve", "pip"}
    assert chosen("opponent", "people") == chosen("opponent", "named Ann") == {"bo"}
    assert chosen("game", "dice") == set() and page.find(id="no-match")
    assert chosen("game", "tiles") == {"bo"}


def test_an_export_carries_what_the_player_has_set_up(memory):
    chosen = {
        "settings": {"theme": "dark"},
        "tutorials": {"dice": -1},
        "people": {"Ann": 2},
        "setup": {"game": "tiles", "name0": "Ann"},
        "online": {"relays": ["wss://relay.example.org"], "limit": 300},
    }
    for key, value in chosen.items():
        new_store(memory).set_object(key, value)
    other = FakePage("/games")
    assert "settings were imported" in upload(other, download(FakePage("/games", memory), id="export-all"))
    assert {key: other.app.store.get_object(key) for key in chosen} == chosen
    assert other.app.settings.choice("theme") == "dark"


def test_a_released_export_brings_its_name_and_topic_for_alerts(memory):
    old = {"name": "Ann", "topic": "keltis-" + "a" * 24}
    upload(FakePage("/games", memory), json.dumps({"keltis_export": 1, "preferences": {"online": old}}))
    own = PlayerProfile.of(FakePage("", memory).app.store)
    assert (own.name, own.alert.topic) == (old["name"], old["topic"])


def test_an_import_leaves_the_settings_that_were_chosen_here(memory):
    new_store(memory).set_object("settings", {"theme": "light"})
    export = {
        "keltis_export": 1,
        "preferences": {"settings": {"theme": "dark", "sound": True}, "last": {"a": 1}},
    }
    upload(FakePage("/games", memory), json.dumps(export))
    assert memory == {"settings": '{"theme":"light","sound":true}'}


def test_an_import_that_overflows_keeps_the_seats(memory):
    table = json.loads((SAMPLES / "online-2.json").read_bytes())["stored"]
    for number in range(40):
        keep(memory, f"running-{number}", moves=9, seed=number % 3)
    export = json.loads(download(FakePage("/games", memory), id="export-all")) | {"tables": [table]}
    other = FakePage("/games")
    other.memory.room = len(json.dumps(table)) + 2000
    assert "could not be saved whole" in upload(other, json.dumps(export))
    assert other.memory.items("table:")


def test_many_games_of_one_id_are_each_compared_with_a_few_only(monkeypatch):
    games = {}
    for number in range(120):
        game = with_info(finished("dice") | {"moves": []}, info := TableInfo((None, "easy"), "one"))
        play_on(game, random.Random(number), until=12)
        games[str(number)] = saves.Save.of(game, info, None, "there").to_json()
    comparisons, compare = [], merge.reconcile
    monkeypatch.setattr(merge, "reconcile", lambda *a, **k: comparisons.append(1) or compare(*a, **k))
    page, export = FakePage("/games"), json.dumps({"keltis_export": 1, "games": games})
    assert upload(page, export) == "120 games imported."
    assert upload(page, export) == "120 games were already here."
    assert len(comparisons) <= 120


def test_damaged_entries_are_imported_into_the_archive_and_only_once():
    page, export = (
        FakePage("/games"),
        json.dumps({"keltis_export": 1, "damaged": {n: f"{{{n}" for n in range(300)}}),
    )
    for _time in range(2):
        upload(page, export)
        assert "Damaged 300" in page.text and not page.memory.items("game:")
