"""The table: what it offers, what it hides, and what it does by itself."""

import re
from itertools import combinations

import pytest

from app.platform.html import h
from keltis_core import Game
from tests.fake_page import FakePage
from tests.page.tables import (
    dealt,
    first_position,
    game_of,
    open_dialog,
    opened,
    phase,
    play,
    standings,
    started,
)
from tests.playing import every_game, finished, positions, record

BOT = [None, "medium"]


def offered(page):
    return [control["data-move"] for control in page.find(data_move=True)]


def reachable_moves(page):
    """Every move that has a control now, or after picks."""
    table = page.app.screen.table
    tokens = [control["data-value"] for control in page.find(data_action="pick")]
    choices = [[token] for token in tokens]
    several = [token for token in tokens if table.drawing.picks_several(table.flow.view.tableau, token)]
    choices += [[t for n, t in enumerate(several) if bits >> n & 1] for bits in range(1, 1 << len(several))]
    tableau = table.flow.view.tableau
    choices += [
        list(two) for two in combinations(tokens, 2) if table.drawing.stays_picked(tableau, two[:1], two[1])
    ]
    moves = set()
    for table.picked in [[], *choices]:
        page.app.refresh()
        shown = re.findall(r'data-move="([^"]*)"', page.host.html)
        assert len(shown) == len(set(shown))
        moves.update(shown)
    return moves


def test_text_is_escaped_in_content_and_attributes():
    assert h("p.a", "<b>&", h("i", 3), None, title='"><') == (
        '<p class="a" title="&quot;&gt;&lt;">&lt;b&gt;&amp;<i>3</i></p>'
    )


@every_game
@pytest.mark.parametrize("altered", [False, True])
def test_exactly_the_legal_moves_are_offered_and_everything_explains_itself(name, altered):
    for game in positions(name, 3, altered, seeds=[0], every=13):
        page = opened(game)
        page.take_device()
        table = page.app.screen.table
        if not table.flow.curtain_is_down:
            assert reachable_moves(page) == set(table.flow.game.legal_moves())
        elements = page.find()
        ids = [element["id"] for element in elements if "id" in element]
        assert len(ids) == len(set(ids))
        assert all(
            page.app.screen.explain(element["data-tip"]) for element in elements if "data-tip" in element
        )


@every_game
def test_a_game_against_a_bot_runs_from_one_tap_to_the_final_sum(name):
    page = started(game=name)
    game = play(page)
    totals = re.findall(r'data-final-score="(\d)">(-?\d+)<', page.host.html)
    assert totals == [(str(seat), str(score)) for seat, score in enumerate(game.scores())]
    assert page.host.page_data["moves"] == str(len(game.history))
    assert len([line for line in page.host.spoken if line.startswith(("You: ", "Finn: "))]) >= sum(
        bool(played.events) for played in game.history
    )
    page.click(id="rematch")
    assert game_of(page).players == ["Finn", ""]
    assert game_of(page).record()["seed"] != game.record()["seed"]


@pytest.mark.parametrize("name", ["base", "new-ways"])
def test_the_page_does_not_depend_on_cards_that_its_player_cannot_see(name):
    deck = [f"{colour}{number}" for number in range(11) for colour in "rypgb" for _ in range(2)][:80]
    other = deck[:8] + deck[:7:-1]
    pages = [
        opened(Game.from_record(record(name, setup={"deck": cards}, table={"id": "a", "bots": BOT})))
        for cards in (deck, other)
    ]
    for page in pages:
        page.click(data_pick="r0")
        page.click(id="eye")
    assert pages[0].host.html == pages[1].host.html


def test_the_curtain_falls_first_between_turns_and_after_a_reload():
    page = opened(dealt())
    assert not page.find(data_move=True)
    assert [control["data-pick"] for control in page.find(data_pick=True)] == ["curtain"]
    page.click(data_pick="curtain")
    assert 'id="card-' in page.host.html
    assert 'id="card-' not in page.reloaded().host.html
    page.move(f"discard {game_of(page).view(0).hand[0]}")
    page.move("draw deck")
    shown = [
        element["id"].split("-")[1] for element in page.find(id=True) if element["id"].startswith("card-")
    ]
    assert tuple(shown) == game_of(page).view(0).hand
    assert [control["data-pick"] for control in page.find(data_pick=True)] == ["next"]
    assert 'id="card-' not in page.reloaded().host.html
    page.click(data_pick="next")
    assert 'id="card-' not in page.host.html
    assert "Pass the device to Bernd" in page.text
    assert not any("You drew" in line for line in page.host.spoken)


def test_a_name_is_shown_as_typed():
    page = started(name0="<b>Zoë</b>")
    play(page, 4)
    assert "<b>Zoë</b>" in page.text
    assert "<b>Zoë" not in page.host.html


def test_a_card_that_cannot_be_played_says_why():
    def stuck(game):
        return [card for card in game.view(0).hand if f"play {card}" not in game.legal_moves()]

    game = first_position("base", lambda g: g.to_move == 0 and phase(g) == "card" and stuck(g), bots=BOT)
    page = opened(game)
    page.click(data_pick=stuck(game)[0])
    assert offered(page) == [f"discard {stuck(game)[0]}"]
    assert re.search(r"row runs (up|down)ward and ends in \d+", page.text)


def test_a_forbidden_field_says_why():
    rolled = record("dice", board="dice-branches", setup={"rolls": "yyggb"}, moves=["keep"])
    page = opened(Game.from_record(rolled))
    assert "Space 2 of the yellow path is forbidden" in page.text
    assert sorted(offered(page)) == ["move b", "move g", "skip"]


def test_a_forced_move_plays_itself_unless_it_reveals_a_card():
    game = first_position("tiles", lambda g: g.legal_moves() == ["leave"])
    page = opened(game, reduced_motion=False)
    assert game_of(page).record()["moves"] == [*game.record()["moves"], "leave"]
    game = first_position("base", lambda g: g.to_move == 0 and g.legal_moves() == ["draw deck"], bots=BOT)
    assert offered(opened(game)) == ["draw deck"]


def test_the_move_that_ends_the_game_warns_with_its_result_and_waits():
    whole = Game.from_record(finished("base"))
    page = opened(whole.cut(len(whole.history) - 1))
    page.click(data_pick="curtain")
    last = whole.history[-1]
    if last.move.startswith("play"):
        page.click(data_pick=last.move.split()[1])
    own, other = (str(whole.scores()[seat]).replace("-", "−") for seat in (last.seat, 1 - last.seat))
    assert "ends the game" in page.text
    assert f"{own} to {other}" in page.text
    page.app.settings.change({"ending": False})
    page.app.refresh()
    assert "ends the game" not in page.text


def test_undo_goes_back_to_the_last_reveal_and_no_further():
    page = opened(dealt(bots=BOT))
    card = game_of(page).view(0).hand[0]
    page.move(f"play {card}")
    page.move("enter large")
    for moves in ("1", "0"):
        page.click(id="undo")
        assert page.host.page_data["moves"] == moves
    page.move(f"discard {card}")
    page.move("draw deck")
    assert page.find(id="undo", disabled=True)


def test_undo_steps_over_forced_moves():
    def forces_a_figure(game):
        view = game.view(0)
        return len(set(view.tableau.waiting(0))) == 1 and [
            move for move in view.legal_moves() if view.preview(move).next_phase == "enter"
        ]

    game = first_position("base", forces_a_figure, bots=BOT)
    page = opened(game)
    page.move(forces_a_figure(game)[0])
    assert len(game_of(page).history) >= len(game.history) + 2
    page.click(id="undo")
    assert game_of(page).history == game.history


def test_undo_does_not_return_to_a_player_who_has_seen_the_next_players_card():
    game = first_position("base", lambda g: phase(g) == "draw" and len(g.legal_moves()) > 1)
    game.play(game.legal_moves()[1])
    page = opened(game)
    page.move(f"discard {game.view(game.to_move).hand[0]}")
    page.click(id="undo")
    assert game_of(page).history == game.history
    assert page.find(id="undo", disabled=True)


def test_practice_has_unlimited_undo_and_says_so():
    page = started(practice="on")
    play(page, 12)
    while not page.find(id="undo", disabled=True):
        page.click(id="undo")
    assert page.host.page_data["moves"] == "0"
    assert "Practice" in page.text


def test_a_bots_move_is_dropped_after_an_undo_or_on_leaving():
    for leave in ({"id": "undo"}, {"id": "menu"}):
        page = opened(dealt("dice", bots=[None, "hard"], practice=True))
        page.move("keep")
        page.move("skip", settle=False)
        page.step()
        page.step()  # the bot is thinking
        active = page.app.screen.table.active
        page.click(settle=False, **leave)
        if page.app.dialog:
            page.click(settle=False, data_action="go")
        page.settle()
        assert all(played.seat == 0 for played in active.game.history)


def test_the_odds_of_a_reroll():
    page = opened(Game.from_record(record("dice", setup={"rolls": "gggrs"})))
    page.take_device()
    page.click(data_pick="r")
    page.click(data_pick="s")
    assert "4×green31%" in page.text  # 1 − (5/6)²
    assert "2×wishing stone3%" in page.text  # (1/6)²


def test_the_numbers_that_a_play_shuts_out():
    stock = [f"{colour}{number}" for colour in "grypb" for number in (2, 0, 6, 1, 3, 4, 5, 7, 8, 9, 10)]
    moves = ["flip", "keep", "flip", "keep", "flip"]
    page = opened(Game.from_record(record("tiles", setup={"stock": stock}, moves=moves)))
    assert "Then 1, 3–5 will no longer fit." in page.text


def test_rivals_stone_colours_have_a_switch():
    game = first_position("new-ways", lambda g: g.to_move == 0 and g.view(0).tableau.stones[1], bots=BOT)
    page = opened(game)
    assert page.find(id="stones-1", class_="stone-sets")
    page.app.settings.change({"rival_stones": False})
    page.app.refresh()
    assert page.find(id="stones-1", class_="stones")
    assert page.find(id="stones-0", class_="stone-sets")


def test_a_dice_match_plays_both_sides_and_adds_the_scores():
    page = started(game="dice", board_dice="match")
    first = play(page)
    page.click(id="rematch")
    second = play(page)
    assert [game.record()["board"] for game in (first, second)] == ["dice", "dice-branches"]
    totals = [one + other for one, other in zip(first.scores()[::-1], second.scores(), strict=True)]
    assert standings(page)["Series"] == totals


def test_who_starts_and_the_options_reach_the_game():
    page = started(seat1="person", seat3="easy", name0="Ann", first="1", tiebreak="on", redraw="on")
    saved = game_of(page).record()
    assert saved["players"] == ["", "Pip", "Ann"]
    assert "Player 2" in page.text
    assert saved["table"]["bots"] == [None, "easy", None]
    assert saved["options"] == {"tiebreak": "stones", "redraw": True}
    assert "options" not in game_of(started(game="tiles", tiebreak="on")).record()


@every_game
def test_a_screen_reader_can_ask_for_board_hand_and_scores(name):
    page = started(game=name)
    play(page, 10)
    page.take_device()
    for part in ("board", "hand", "scores"):
        page.click(id=f"say-{part}")
    board, hand, scores = page.host.spoken[-3:]
    assert "Finn" in board
    assert re.search("red|yellow|pink|green|blue|stone|No rows", hand, re.IGNORECASE)
    assert scores.count("if the game ended now") == 2
    open_dialog(page, "text")
    assert hand.split(". ")[-1] in page.text


def test_sounds_are_off_until_switched_on():
    page = started(game="dice")
    play(page, 3)
    assert page.host.sounds == []
    page.app.settings.change({"sound": True})
    play(page, 3)
    assert "roll" in page.host.sounds


@pytest.mark.parametrize(
    "table",
    [
        {"id": 5, "bots": "x"},
        {"bots": [[], {}]},
        {"kind": [], "beat": {"score": "1"}, "match": {"scores": [1]}},
    ],
)
def test_a_foreign_table_object_is_a_plain_table(table):
    page = opened(Game.from_record(record("tiles", table=table | {"theirs": [1]})))
    page.move("flip")
    assert game_of(page).record()["table"].keys() == {"id", "theirs"}


def test_a_damaged_setting_or_form_falls_back_to_the_default():
    page = FakePage()
    page.memory.update(settings='{"speed": [], "theme": 3}', setup='{"game": "chess"}', last="z")
    page = page.reloaded()
    page.click(id="start")
    assert game_of(page).name == "base"
