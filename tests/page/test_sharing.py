"""Links and saves: nothing is overwritten, rolled back or lost."""

import json

import pytest

from app.play.start import daily
from keltis_core import Game, from_link, to_link
from tests.fake_page import FakePage, Memory
from tests.page.tables import by_links, dealt, fragment, game_of, open_dialog, opened, play, shared, started
from tests.playing import finished


def saved_games(page):
    return [from_link(json.loads(text)["link"]) for text in page.memory.items("game:").values()]


@pytest.fixture
def friends():
    """Ann has moved and sent the link; Bob has opened it and taken his seat."""
    ann = by_links((None, None, "medium"), ("Ann", "Bob", "Rowan"))
    play(ann)
    bob = FakePage(fragment(shared(ann)))
    assert 'id="card-' not in bob.host.html
    bob.click(data_action="take_seat", data_value="1")
    return ann, bob


def test_a_reload_resumes_at_the_latest_move_whatever_the_address_holds():
    page = started()
    first_address = page.host.fragment
    latest = play(page, 9)
    assert game_of(FakePage(first_address, page.memory)).record() == latest.record()


def test_a_shared_position_is_a_plain_table_and_never_touches_the_original():
    page = started(game="tiles")
    original = play(page, 8)
    page.open(fragment(shared(page, "position")))
    assert page.app.screen.table.active.local == [0, 1]
    copy = play(page, 3)
    assert sorted(len(game.history) for game in saved_games(page)) == [
        len(original.history),
        len(copy.history),
    ]


def test_a_replay_steps_both_ways_and_can_be_taken_over():
    whole = Game.from_record(finished("base")).cut(60)
    page = opened(whole)
    page.click(id="menu")
    page.click(data_action="show")
    page.app.dispatch("show", "40")
    for step in ("back", "back", "next"):
        page.click(id=f"step-{step}")
    assert page.host.page_data["moves"] == "39"
    assert not page.find(data_move=True)
    page.click(id="take-over")
    page.host.forms["take-over-form"] = {"0": "", "1": ""}
    page.click(data_action="take_over")
    assert game_of(page).history == whole.history[:39]
    assert "Practice" in page.text


def test_friends_see_only_their_own_hands_and_keep_one_entry_each(friends):
    for _ in range(3):
        for sender, receiver in (friends[::-1], friends):
            play(sender)
            receiver.open(fragment(shared(sender)))
            for seat, page in enumerate(friends):
                hand = [e["id"].split("-")[1] for e in page.find(id=True) if e["id"].startswith("card-")]
                assert tuple(hand) == game_of(page).view(seat).hand
    assert [len(saved_games(page)) for page in friends] == [1, 1]
    assert not friends[0].find(id="hint")


def test_the_link_says_that_it_can_be_decoded(friends):
    open_dialog(friends[0], "share")
    assert "holds all hidden cards" in friends[0].text


def test_what_happened_since_my_turn_is_replayed(friends):
    ann, bob = friends
    before = len(game_of(ann).history)
    play(bob)
    ann.host.reduced_motion = False
    ann.app.arrive(fragment(shared(bob)))
    shown = []
    while ann.host.tasks:
        if "moves" in ann.host.page_data:
            shown.append(int(ann.host.page_data["moves"]))
        ann.step()
    assert sorted(set(shown))[:-1] == list(range(before, max(shown)))
    assert game_of(ann).history == game_of(bob).history
    assert ann.find(data_pick=True)


def test_an_older_link_does_not_roll_the_game_back(friends):
    ann, bob = friends
    old = fragment(shared(ann))
    latest = play(bob)
    bob.open(old)
    assert game_of(bob).history == latest.history
    assert "older than your game" in bob.text


def test_a_link_with_another_history_is_flagged_and_changes_nothing(friends):
    ann, _bob = friends
    ours = game_of(ann)
    forged = ours.cut(0)
    forged.play(next(move for move in forged.legal_moves() if move != ours.history[0].move))
    ann.open(to_link(forged))
    assert "From move 1 on" in ann.text
    ann.click(data_action="open_anyway")
    play(ann, 1)
    assert ours.record() in [game.record() for game in saved_games(ann)]
    assert len(saved_games(ann)) == 2


def test_a_link_that_moves_for_my_seat_is_flagged(friends):
    ann, bob = friends
    forged = play(bob)
    forged.play(forged.legal_moves()[0])
    ann.open(to_link(forged))
    assert "moves for your seat" in ann.text
    assert len(saved_games(ann)[0].history) < len(forged.history)


def test_a_challenge_is_the_same_deal_against_the_same_bots():
    page = started(game="dice", name0="Ann")
    original = play(page)
    friend = FakePage(fragment(shared(page, "challenge")))
    assert "computer has been updated" not in friend.text
    assert play(friend).history == original.history
    assert "Not beaten this time. Ann scored" in friend.text


@pytest.mark.parametrize("version", [1, 999])
def test_a_challenge_of_other_bots_says_so_and_is_played_to_its_end_across_a_reload(version):
    page = opened(dealt("dice", kind="challenge", bots=[None, "expert"], bots_version=version))
    assert "computer has been updated" in page.text
    play(page, 6)
    assert play(page.reloaded()).is_over


def test_the_daily_deal_is_the_same_for_everyone_and_played_once():
    one, other = FakePage("/daily/dice"), FakePage("/daily/dice")
    assert one.host.fragment == other.host.fragment
    game = play(one)
    text = shared(one)
    assert daily.today() in text
    assert f"{game.scores()[0]} to {game.scores()[1]}".replace("-", "−") in text
    one.open(fragment(text))
    assert game_of(one).is_over
    days = [daily.daily_game(name, day) for name in ("base", "dice") for day in ("2026-01-01", "2026-01-02")]
    assert len({game.record()["seed"] for game in days}) == 4


def test_with_no_public_address_the_code_alone_is_shared_and_can_be_pasted():
    page = started()
    page.host.address = ""
    code = shared(page)
    assert code.startswith("klt")
    friend = FakePage()
    friend.click(id="menu"), friend.click(id="open-link-button")
    friend.host.forms["open-link"] = {"text": f"Have a look: {code}!"}
    friend.click(data_action="open_pasted")
    assert game_of(friend).record()["seed"] == game_of(page).record()["seed"]


def test_a_cut_link_names_the_cause_and_leaves_the_running_game():
    page = started()
    running = play(page, 3)
    page.open(to_link(Game.from_record(finished("base")))[:-20])
    assert page.find(id="toast", role="alert")
    assert "cut" in page.text
    assert game_of(page).record() == running.record()


def test_a_stale_tab_follows_the_newer_one_instead_of_overwriting_it():
    one = started(game="dice")
    two = one.reloaded()
    latest = play(one, 4)
    two.move("keep")
    assert "went on in another tab" in two.text
    assert game_of(two).record() == saved_games(two)[0].record() == latest.record()


@pytest.mark.parametrize(("failure", "words"), [("off", "turned off"), ("full", "is full")])
def test_without_storage_play_goes_on_the_page_says_so_and_the_address_keeps_the_game(failure, words):
    memory = Memory()
    memory.failure = failure
    page = started(FakePage(memory=memory))
    game = play(page, 6)
    assert words in page.text
    assert game_of(page.reloaded()).record() == game.record()


def test_a_link_does_not_overwrite_a_damaged_entry():
    page = opened(dealt("tiles", id="abc"))
    link = page.host.fragment
    page.memory["game:abc"] = damaged = '{"link": "klt1-cut'
    page.open(link)
    page.move("flip")
    assert page.memory["game:abc"] == damaged


def test_a_friends_daily_game_does_not_replace_mine():
    mine, theirs = FakePage("/daily/dice"), FakePage("/daily/dice")
    own = play(mine, 1)
    mine.open(to_link(play(theirs, 6)))
    assert "moves for your seat" in mine.text
    assert [game.record() for game in saved_games(mine)] == [own.record()]


def test_back_does_not_redo_an_undone_move():
    page = started()
    page.move(f"discard {game_of(page).view(0).hand[0]}")
    before_undo = page.host.fragment
    page.click(id="undo")
    page.app.arrive(before_undo, again=True)
    page.settle()
    assert page.host.page_data["moves"] == "0"


def test_a_challenge_link_resumes_the_running_attempt_and_then_starts_another():
    link = to_link(dealt("dice", kind="challenge", bots=[None, "easy"]))
    page = FakePage(link)
    running = play(page, 3)
    page.open(link)
    assert game_of(page).record() == running.record()
    play(page)
    page.open(link)
    assert page.host.page_data["moves"] == "0"


def test_a_wrongly_chosen_seat_can_be_changed(friends):
    ann, bob = friends
    bob.click(id="menu"), bob.click(data_action="more"), bob.click(data_value="seat")
    assert "You will see that player’s hand" in bob.text
    bob.click(data_action="take_seat", data_value="0")
    assert bob.reloaded().app.screen.table.active.local == [0]
    ann.open(fragment(shared(bob)))
    assert "Somebody changed to your seat" in ann.text
    assert "Seat changed" in ann.reloaded().text


@pytest.mark.parametrize("route", ["/game/nope", "/daily/base/2026-02-99", "/daily/chess", "/x"])
def test_an_address_that_leads_nowhere_says_so(route):
    page = FakePage(route)
    assert page.find(id="start")
    assert "leads to no page" in page.text
