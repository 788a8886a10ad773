"""The table: offers and their places, what is highlighted, and what is drawn again."""

import re
from dataclasses import replace
from itertools import permutations

import pytest

from app.games import drawing_of
from app.games.kit import words
from app.games.kit.rows import draw as draw_rows
from keltis_core import Game
from keltis_core.notation import COLOURS
from keltis_core.rules import rows
from tests.page.tables import dealt, first_position, game_of, opened, phase
from tests.playing import every_game, finished, positions

BOT = [None, "medium"]
card_games = pytest.mark.parametrize("name", ["base", "new-ways"])


def choosing(name, wanted):
    """Seat 0 is to play one of the cards for which `wanted(game, card)` holds. Returns the page and one."""

    def cards(game):
        hand = game.view(0).hand if game.to_move == 0 and phase(game) == "card" else ()
        return [card for card in hand if wanted(game, card)]

    game = first_position(name, cards, bots=BOT)
    page = opened(game)
    page.click(data_pick=cards(game)[0])
    return page, cards(game)[0]


def is_playable(game, card):
    return f"play {card}" in game.legal_moves()


def ends_of(game, card):
    ways = game.view(0).tableau.ways(card[0]) if is_playable(game, card) else []
    return [there for _size, _here, there in ways]


def new_moves(page, before):
    return [played.move for played in page.app.screen.table.flow.game.history[before:]]


@card_games
def test_a_picked_card_lights_its_row_its_pile_and_its_field(name):
    page, card = choosing(name, is_playable)
    takes = {light["id"]: light["data-takes"] for light in page.find(data_takes=True)}
    assert takes.pop(f"to-row-0-{card[0]}") == f"play {card}"
    assert takes.pop(f"to-pile-{card[0]}") == f"discard {card}"
    assert takes
    assert all(place.startswith("to-field-") and move == f"play {card}" for place, move in takes.items())


@pytest.mark.parametrize("ways", [1, 2])  # a single way is a forced move
@pytest.mark.parametrize("speed", ["instant", "slow"])
def test_a_card_put_on_a_field_moves_the_figure_too(ways, speed):
    page, card = choosing(
        "new-ways", lambda g, card: len(ends_of(g, card)) == len(set(ends_of(g, card))) == ways
    )
    page.app.settings.change({"speed": speed})
    game = game_of(page)
    way = game.view(0).tableau.ways(card[0])[-1]
    page.click(settle=False, id=f"to-field-{way[2]}")
    assert new_moves(page, len(game.history))[:2] == [f"play {card}", "move " + " ".join(way)]


def test_a_field_that_two_figures_can_reach_asks_which():
    page, card = choosing("new-ways", lambda g, card: len(ends_of(g, card)) > len(set(ends_of(g, card))) > 1)
    game = game_of(page)
    field = max(ends_of(game, card), key=ends_of(game, card).count)
    page.click(id=f"to-field-{field}")
    assert new_moves(page, len(game.history)) == [f"play {card}"]
    assert "Which figure goes there?" in page.text
    offered = {control["data-move"] for control in page.find(data_move=True)}
    assert offered == {move for move in game_of(page).legal_moves() if move.endswith(field)}


def test_a_field_that_ends_the_game_has_its_rim_however_many_figures_reach_it():
    page = opened(dealt("new-ways", bots=BOT))
    screen = page.app.screen
    before_goal = (("b6", "b6", "start", "start", "start"), ("start",) * 5)
    tableau = replace(screen.table.flow.view.tableau, figures=before_goal, in_goal=4, phase="clover")
    screen.table.flow.view = replace(screen.table.flow.view, tableau=tableau)
    screen.table.flow.offered = screen.table.flow.view.legal_moves()
    page.app.refresh()
    assert "wins" in page.find(id="to-field-b7")[0]["class"].split()
    assert "wins" not in page.find(id="to-field-a1")[0]["class"].split()
    assert "ends the game" in page.text


@card_games
def test_an_unplayable_card_is_not_told_to_be_played(name):
    page, _card = choosing(name, lambda game, card: not is_playable(game, card))
    assert "It can only be discarded." in page.text
    assert "Play it" not in page.text


def test_a_wrong_drop_says_why_and_changes_nothing():
    page, card = choosing("base", lambda game, card: not is_playable(game, card))
    other, moves = COLOURS.replace(card[0], "")[0], page.host.page_data["moves"]
    reasons = {
        f"row 0 {card[0]}": "row runs",
        f"row 1 {card[0]}": "another player’s row",
        f"pile {other}": "its own colour",
        "": "lit place",
    }
    for place, reason in reasons.items():
        page.app.dispatch("misdrop", place)
        assert reason in re.search('class="note refusal">([^<]*)', page.host.html)[1]
    assert page.host.page_data["moves"] == moves
    page.click(data_move=f"discard {card}")
    assert "refusal" not in page.host.html


def test_what_a_rival_did_stays_marked_until_i_move():
    def rival_walked(game):
        kinds = {event.kind for played in game.history[-3:] if played.seat for event in played.events}
        return game.to_move == 0 and phase(game) == "card" and {"play", "walk"} <= kinds

    page = opened(game := first_position("base", rival_walked, bots=BOT))
    colour = next(p.move[5] for p in reversed(game.history) if p.move.startswith("play"))
    card = game.view(0).hand[0]
    page.click(data_pick=card)
    assert [mark["data-tip"] for mark in page.find(class_=f"row c-{colour} news")] == [f"row 1 {colour}"]
    assert page.find(class_="ways trail")
    page.click(data_move=f"discard {card}")
    assert " news" not in page.host.html and not page.find(class_="ways trail")


def test_a_rivals_last_dice_lie_by_the_name():
    whole, shown = Game.from_record(finished("dice", 2) | {"table": {"bots": BOT}}), 0
    for count in range(4, 40):
        game, before = whole.cut(count), whole.cut(count - 1)
        if (before.to_move, game.to_move) == (1, 0):
            dice = words.faces_name(before.view(0).tableau.dice)
            (rolled,) = opened(game).find(class_="logged-dice rolled")
            assert rolled["aria-label"] == f"Dice: {dice}."
            shown += 1
    assert shown > 4


def test_a_row_says_what_fits_only_once_its_direction_is_fixed():
    assert "data-fits" not in "".join(draw_rows(0, ((4,), (4, 4), (), (), ()), set()))
    assert 'data-fits="7–10"' in "".join(draw_rows(0, ((4, 7), (), (), (), ()), set()))


def test_a_line_of_the_log_points_at_its_row_and_field():
    page = opened(dealt(bots=BOT))
    card = game_of(page).view(0).hand[0]
    for move in (f"play {card}", "enter large", "draw deck"):
        page.move(move)
    assert "moved the large figure" not in page.text
    page.click(id="open-log")
    places = f"row-0-{card[0]},field-{card[0]}1"
    page.click(data_action="point", data_value=places)
    assert "moved the large figure" in page.text
    assert page.find(data_pointed=places)
    page.click(id="close-log")
    assert not page.find(data_pointed=True)
    assert page.find(id="hand")


def test_chances_show_on_the_cards_before_anything_is_picked_and_then_on_their_places(monkeypatch):
    page = opened(dealt(bots=BOT))
    screen, card = page.app.screen.table, game_of(page).view(0).hand[0]
    scene, chances = screen.scene, ((f"play {card}", "54%"), (f"discard {card}", "41%"))
    monkeypatch.setattr(screen, "scene", lambda: replace(scene(), chances=chances))
    page.app.refresh()
    assert page.find(data_pick=card)[0]["aria-label"].endswith("54% / 41% (Play / Discard)")
    page.click(data_pick=card)
    assert re.search(f'data-move="discard {card}"[^>]*><span[^>]*>41%', page.host.html)


def test_the_words_for_a_field_are_carved_on_it():
    for name, field, carved in (("base", "g4", "4"), ("new-ways", "c3", "C3")):
        assert drawing_of(name).field_name(field).endswith(carved)
        cell = opened(dealt(name)).host.html.partition(f'id="field-{field}"')[2]
        assert re.search('data-name="([^"]*)"', cell)[1] == carved


def test_a_chosen_figure_shows_how_far_the_hand_can_take_it():
    for game in positions("new-ways", 2, False, seeds=[1], every=9):
        if game.is_over or phase(game) != "card":
            continue
        view = game.view(game.to_move)
        tableau, hand = view.tableau, view.hand[::2]
        start, fields, found = tableau.figures[view.seat][0], tableau.board.fields, {}
        for order in permutations(hand):
            laid, here = dict(zip(COLOURS, tableau.rows[view.seat], strict=True)), {start}
            for count, card in enumerate(order, 1):
                if not rows.accepts(laid[card[0]], int(card[1:])):
                    break
                laid[card[0]] += (int(card[1:]),)
                here = {to for at in here for to in fields[at].next if fields[to].colour in (card[0], "*")}
                found |= {field: min(count, found.get(field, count)) for field in here}
        assert tableau.reach([start], hand) == found
    page = opened(dealt("new-ways", bots=BOT))
    page.click(id="pick-large-start")
    view = game_of(page).view(0)
    aims = {light["data-tip"][6:] for light in page.find(class_="light aim")}
    assert aims == view.tableau.reach(["start"], view.hand).keys() != set()
    assert page.find(class_="mist")
    assert "Your hand can take this figure as far as" in page.text


@card_games
def test_everything_that_flies_has_somewhere_to_start_and_to_land(name):
    whole = Game.from_record(finished(name, 2))
    page, flights = opened(whole.cut(0)), 0
    page.app.settings.change({"speed": "instant"})
    while (count := len(page.app.screen.table.flow.game.history)) < 70:
        for step in ("next", "curtain"):
            if page.find(data_pick=step):
                page.click(data_pick=step)
        before, page.host.effects = page.host.html, []
        page.move(whole.history[count].move)
        for effect in page.host.effects:
            flights += 1
            assert f'id="{effect.origin}"' in before + page.host.html
            assert not effect.to or f'id="{effect.to}"' in page.host.html
    assert flights > 40


@every_game
def test_colour_is_never_the_only_cue(name):
    whole = Game.from_record(finished(name, 4))
    page = opened(whole.cut(len(whole.history) * 2 // 3))
    for curtain in page.find(data_pick="curtain"):
        page.click(id=curtain["id"])
    html = page.host.html
    coloured = list(re.finditer(r'class="(?:card|tile|die|cell|row|took)\b[^"]*\bc-([rypgb])\b', html))
    assert len(coloured) > 20
    for piece in coloured:
        assert re.search('href="#sym-(.)', html[piece.end() :])[1] == piece[1]
    shapes = set(re.findall(r'class="figure seat-(\d)[^>]*><use href="#figure-(\d)"', html))
    assert shapes == {(seat, seat) for seat in "0123"}


@card_games
def test_a_pick_draws_neither_the_board_nor_the_rows_again(name):
    page = opened(dealt(name, bots=BOT))
    before = {region.id: region for region in page.app.screen.regions()}
    page.click(data_pick=game_of(page).view(0).hand[0])
    changed = {region.id for region in page.app.screen.regions() if region != before[region.id]}
    assert (
        {"hand", "status"}
        <= changed
        <= {"hand", "status", "lights", "figures", "pile-lights", "row-lights-0"}
    )
