"""A decision has what it needs in sight, and a slip can be taken back."""

import re
from pathlib import Path

import pytest

from app.play.game.sources import PAUSES
from app.table.table import UNDO_PAUSES
from app.ui.widgets import number, signed
from keltis_core import Game
from keltis_core.notation import COLOURS
from keltis_core.rules.rows import accepts
from tests.page.tables import dealt, first_position, game_of, opened, phase
from tests.playing import every_game, finished

BOT = [None, "easy"]
WEB = Path(__file__).parents[2] / "web"


def text_of(page, region):
    return re.sub("<[^>]*>", "", page.host.regions[region])


def test_only_the_start_screen_has_rules_with_has():
    """At a table they make every tap restyle the page. The start screen needs them before Python is up."""
    assert {path.name for path in WEB.rglob("*.css") if ":has(" in path.read_text("utf-8")} <= {"home.css"}


@every_game
def test_the_rivals_turn_is_told_with_its_points_until_i_move(name):
    def after_gain(game):
        own = [n for n, played in enumerate(game.history) if played.seat == 0]
        is_new_turn = own and game.to_move == 0 and game.history[-1].seat == 1
        return is_new_turn and game.scores()[1] > game.cut(own[-1] + 1).scores()[1]

    game = first_position(name, after_gain, bots=BOT)
    last_own = max(n for n, played in enumerate(game.history) if played.seat == 0)
    gain = game.scores()[1] - game.cut(last_own + 1).scores()[1]
    page = opened(game)
    page.take_device()
    if page.find(data_action="pick"):
        page.click(data_action="pick")
    assert re.fullmatch(rf"Bernd: \w.* {re.escape(signed(gain))} ", text_of(page, "news"))
    page.app.dispatch("escape")
    page.move(game.legal_moves()[-1], settle=False)
    assert text_of(page, "news") == ""


def test_the_unseen_cards_stand_beside_the_hand_and_those_that_fit_are_counted():
    game = first_position("base", lambda game: len(game.history) > 60 and game.to_move == 0, bots=BOT)
    page, view = opened(game), game.view(0)
    page.click(id="eye")
    fitting = [
        sum(card[0] == colour and accepts(row, int(card[1:])) for card in view.unseen())
        for colour, row in zip(COLOURS, view.tableau.rows[0], strict=True)
    ]
    assert text_of(page, "unseen").endswith("Still fit" + "".join(map(str, fitting)))
    assert page.host.regions["unseen"].count(" out") == len(view.unseen()) - sum(fitting) > 0
    assert page.app.dialog is None and page.find(id=f"card-{view.hand[0]}-0")


def test_unplayable_cards_keep_their_hatching_during_a_clovers_step():
    def stuck(game):
        view = game.view(0)
        return set(view.hand) - set(view.tableau.playable(view.hand))

    def is_wanted(game):
        return game.to_move == 0 and phase(game) == "step" and len(game.legal_moves()) > 1 and stuck(game)

    game = first_position("base", is_wanted, bots=BOT)
    cards = [card for card in opened(game).find(id=True, class_=True) if "stuck" in card["class"]]
    assert {card["id"].split("-")[1] for card in cards} == stuck(game)


def test_the_field_that_asks_stays_lit_and_one_undo_takes_the_whole_drag_back():
    page = opened(dealt("new-ways", bots=BOT))
    card = next(move[5:] for move in game_of(page).legal_moves() if move.startswith("play"))
    for has_answered in (False, True):
        page.click(data_pick=card)
        page.click(data_action="place")
        assert len([light for light in page.find(class_=True) if "chosen" in light["class"]]) == 1
        if has_answered:
            page.click(data_move=True)
        page.click(id="undo")
        assert game_of(page).history == ()


def test_a_card_that_moves_its_only_figure_is_taken_back_by_one_undo():
    def lone_way(game):
        view = game.view(0)
        ways = [
            (card, way) for card in view.tableau.playable(view.hand) for way in view.tableau.ways(card[0])
        ]
        ends = [(card, way[2]) for card, way in ways]
        return next((end for end in ends if ends.count(end) == 1 and end[1] not in view.tableau.tiles), None)

    game = first_position(
        "new-ways", lambda g: g.to_move == 0 and phase(g) == "card" and lone_way(g), bots=BOT
    )
    page, (card, field) = opened(game), lone_way(game)
    page.click(data_pick=card)
    page.click(id=f"to-field-{field}")
    assert len(game_of(page).history) == len(game.history) + 2
    page.click(id="undo")
    assert game_of(page).history == game.history


def test_a_bot_waits_for_an_undo_after_leave_it(monkeypatch):
    page, waits = opened(dealt("tiles", bots=BOT), reduced_motion=False), []
    pause = page.host.pause
    monkeypatch.setattr(page.host, "pause", lambda seconds: waits.append(seconds) or pause(seconds))
    monkeypatch.setattr("app.table.table.time.monotonic", lambda: 0)
    page.move("flip")
    page.move("leave")
    assert waits[0] == UNDO_PAUSES * PAUSES["normal"] > 4


def test_the_log_is_always_open_on_a_desktop_and_elsewhere_hides_no_card_that_is_asked_for():
    page = opened(dealt(bots=BOT))
    page.click(id="open-log")
    assert not page.find(data_pick=True) and "Drag a card" not in page.text
    page.click(id="close-log")
    page.host.wide = True
    page.move(game_of(page).legal_moves()[-1])
    assert "Ann: discarded" in text_of(page, "log-0") and page.find(data_move="draw deck")
    assert not page.find(id="open-log")


@pytest.mark.parametrize(("lead", "style", "words"), [(500, "wins", "you win"), (-500, "ends", "you lose")])
def test_a_move_that_ends_a_series_is_shown_by_the_series_result(lead, style, words):
    whole = finished("base")
    game = Game.from_record(whole)
    seat, last = game.history[-1].seat, game.history[-1].move
    series = {"boards": ["dice", "base"], "scores": [[lead * (each == seat) for each in (0, 1)]]}
    page = opened(Game.from_record(whole | {"moves": whole["moves"][:-1], "table": {"series": series}}))
    page.take_device()
    if last.startswith("play"):
        page.click(data_pick=last[5:])
    assert style in page.find(data_move=last)[0]["class"].split()
    assert f"ends the series: {words}, {number(game.scores()[seat] + lead)} to" in page.text


def test_the_score_sheet_counts_the_stones_and_shows_one_minus_sign():
    page = opened(dealt("dice", id="a", resigned=[0]))
    shown = re.sub(r'<(\w+) class="sr-only".*?</\1>|<[^>]*>', "", page.host.regions["result"])
    assert page.host.regions["result"].count('<small aria-hidden="true">0<span class="gem') == 2
    assert shown.count("−10") == 4 and "-" not in shown
    assert re.findall(r'data-final-score="\d">([^<]*)', page.host.html) == ["-10", "-10"]


@every_game
def test_a_result_has_no_tool_that_does_nothing(name):
    page = opened(dealt(name, id="a", bots=BOT, resigned=[0]))
    assert re.findall(r'<button[^>]* id="([^"]*)"', page.host.regions["tools"]) == ["rules"]


@every_game
def test_the_counts_headline_names_nothing_that_could_be_the_winner(name):
    whole = Game.from_record(finished(name))
    page = opened(whole.cut(len(whole.history) - 1), reduced_motion=False)
    page.move(whole.history[-1].move, settle=False)
    headlines = []
    while page.find(id="skip-count"):
        headlines += re.findall(r'class="meanwhile"><h2>([^<]*)', page.host.html)
        page.step()
    assert len(headlines) > 2 and set(headlines) == {"The final count"}


def test_field_numbers_show_only_while_words_refer_to_fields():
    page = opened(dealt(bots=BOT))
    assert "names-fields" not in page.host.html
    page.click(id="hint")
    assert "names-fields" in page.host.html
