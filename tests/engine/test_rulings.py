"""Our rulings, one by one. `tests/cases` holds whole games and the rulebooks' examples."""

from dataclasses import replace

import pytest

from keltis_core import Game
from keltis_core.boards import built_in
from keltis_core.notation import CARDS
from tests.playing import deck, every_game, record, refused


def position(name, hand="", options=None, setup=None, board=None, **pieces):
    """A two-player game with some pieces already in place. No tiles lie on the board unless given."""
    if name in ("base", "new-ways"):
        setup, pieces = {"deck": deck(hand)}, {"tiles": {}} | pieces
    game = Game.from_record(record(name, setup=setup, options=options, board=board))
    game._position.tableau = replace(game._position.tableau, **pieces)
    return game


def after(game, *moves):
    for move in moves:
        game.play(move)
    return game


def table(game):
    return game.view(0).tableau


NOWHERE = (0, 0, 0, 0, 0)
AT_START = ("start",) * 5

# The base game


def test_a_clovers_step_is_compulsory_and_never_moves_a_figure_on_its_end_stone():
    game = position("base", "g1", steps=((9, 2, 0, 1, 0), NOWHERE), tiles={"g2": "clover"})
    assert after(game, "play g1").legal_moves() == ["step y", "step g"]


def test_a_clovers_step_lapses_when_no_figure_can_take_it():
    game = position("base", "g1", steps=((0, 0, 0, 8, 0), NOWHERE), tiles={"g9": "clover"})
    assert after(game, "play g1").legal_moves() == ["draw deck"]


def test_a_card_for_a_finished_path_moves_another_figure_but_enters_none():
    game = position("base", "g1", steps=((0, 3, 0, 9, 0), NOWHERE))
    assert after(game, "play g1").legal_moves() == ["step y"]
    alone = position("base", "g1", steps=((0, 0, 0, 9, 0), NOWHERE))
    assert after(alone, "play g1").legal_moves() == ["draw deck"]


def test_the_card_just_discarded_cannot_be_drawn_but_the_next_player_may_take_it():
    game = after(position("base", "g1"), "discard g1")
    with refused("illegal_move", "discarded in this turn"):
        game.play("draw g")
    assert "draw g" in after(game, "draw deck", "discard r4").legal_moves()


def test_option_redraw_opens_the_pile():
    game = after(position("base", "g1", options={"redraw": True}), "discard g1", "draw g")
    assert "g1" in game.view(0).hand


def test_the_wishing_stone_table_is_the_tile_games():
    scores = [position("base", stones=(count, 0)).scores()[0] for count in range(7)]
    assert scores == [-4, -3, 2, 3, 6, 10, 10]


def test_fifth_figure_in_goal_does_not_trigger_its_tile():
    steps = ((7, 7, 0, 6, 0), (7, 7, 0, 0, 0))
    game = after(position("base", "g1", steps=steps, in_goal=4, tiles={"g7": "+3"}), "play g1")
    assert (game.is_over, game.scores()) == (True, [6 + 6 + 6 - 4, 6 + 6 - 4])


def test_a_refused_card_names_the_rows_direction():
    game = position("base", "g3", rows=(((), (), (), (2, 7), ()), ((),) * 5))
    with refused("illegal_move", "Move 1 (play g3) by Ann", "green row runs upward and ends in 7"):
        game.play("play g3")


# Neue Wege


def test_a_card_may_be_played_only_if_it_can_move_a_figure():
    game = position("new-ways", "b1 g1")
    assert "play g1" in game.legal_moves()
    with refused("illegal_move", "No figure has a blue space"):
        game.play("play b1")


def test_a_rival_sees_each_stone_taken():
    game = after(position("new-ways", "g1", tiles={"d1": "stone p"}), "play g1", "move small start d1")
    assert game.view(1).tableau.stone_colours[0] == (0, 0, 1, 0, 0)


def test_a_clover_may_bring_a_figure_in_from_the_start():
    game = after(position("new-ways", "g1", tiles={"d1": "clover"}), "play g1", "move small start d1")
    assert {"move large start a1", "move small d1 d2", "skip"} <= set(game.legal_moves())


def test_unlay_frees_a_rows_direction_and_leaves_the_figures():
    rows = (((), (), (), (5,), ()), ((),) * 5)
    game = position("new-ways", "g7 g2", rows=rows, tiles={"d1": "discard"})
    after(game, "play g7", "move large start d1", "unlay g", "draw deck", "discard r3", "draw deck")
    assert table(game).figures[0][0] == "d1"
    assert "play g2" in game.legal_moves()


def test_a_pile_gives_a_stone_to_a_players_second_figure_too():
    figures = (("a3", "a2", *AT_START[2:]), AT_START)
    held = {"stone_colours": ((0, 0, 1, 0, 0), NOWHERE), "stone_piles": (5, 5, 4, 5, 5), "stones": (1, 0)}
    game = after(position("new-ways", "b1", figures=figures, **held), "play b1", "move small a2 a3")
    assert (table(game).stone_colours[0], table(game).stone_piles) == ((0, 0, 2, 0, 0), (5, 5, 3, 5, 5))


def test_six_stones_of_a_colour_still_give_ten():
    game = position("new-ways", stone_colours=((6, 0, 0, 0, 0), (3, 0, 0, 0, 0)), stones=(6, 3))
    assert game.scores() == [-3 + 10, -3 + 10]


def test_the_tiebreak_counts_stones_not_colours():
    held = {"stone_colours": ((1, 0, 0, 0, 0), (2, 0, 0, 0, 0)), "stones": (1, 2)}
    assert position("new-ways", **held).winners() == [0, 1]
    assert position("new-ways", options={"tiebreak": "stones"}, **held).winners() == [1]


def test_a_way_that_leaps_into_the_goal_area_counts_once():
    board = built_in("new-ways")
    board["fields"]["a5"]["next"].append("a8")
    game = position("new-ways", "y1", board=board, figures=(("a5", *AT_START[1:]), AT_START))
    assert table(after(game, "play y1", "move large a5 a8")).in_goal == 1


def test_the_rulebooks_worked_example_runs_on_the_board_in_the_box():
    tiles, figures = {"a3": "+3", "c5": "stone p", "c6": "discard"}, (("a2", *AT_START[1:]), AT_START)
    game = position("new-ways", "r4 y2 b3 b9", board="new-ways-box", tiles=tiles, figures=figures)

    def turn(*moves):
        after(game, *moves, "draw deck")
        after(game, f"discard {game.view(1).hand[0]}", "draw deck")
        return game.scores()[0]

    assert turn("play r4", "move large a2 a3") == 2 * 0 + 3 - 4
    assert turn("play y2", "move large a3 b4") == 2 * 5 + 3 - 4
    assert turn("play b3", "move large b4 c5") == 2 * 3 + 3 - 3
    assert turn("play b9", "move large c5 c6", "unlay b") == 2 * 6 + 3 - 3
    assert table(game).stone_colours[0] == (0, 0, 1, 0, 0)
    assert table(game).rows[0][4] == (3,) and "b9" in table(game).piles[4]


# The tile game and the dice game


def test_a_clover_on_the_last_flipped_tile_gives_no_further_turn():
    stock = [tile for tile in CARDS if tile != "g3"] + ["g3"]
    game = after(position("tiles", setup={"stock": stock}), *["flip", "leave"] * 54, "flip", "keep")
    assert table(game).board.faces["g3"] == "clover"
    assert game.is_over


def test_when_the_forty_stones_are_gone_nobody_gets_more():
    game = position("dice", setup={"rolls": "ssppy"}, stones=(19, 20))
    assert table(after(game, "keep")).stones == (20, 20)
    assert table(game).board.paths[2][1] == "s"
    assert table(after(game, "move p")).stones == (20, 20)


def test_a_forbidden_stop_says_which_field():
    game = after(position("dice", setup={"rolls": "yyrrb"}, board="dice-branches"), "keep")
    with refused("illegal_move", "Space 2 of the yellow path is forbidden"):
        game.play("move y")


def test_a_reroll_changes_nobodys_later_rolls():
    kept, rerolled = (Game.from_record(record("dice")) for _ in range(2))
    after(kept, "keep", "skip")
    after(rerolled, f"reroll {table(rerolled).dice}", "skip")
    for _ in range(6):
        assert table(kept).dice == table(rerolled).dice
        after(kept, "keep", "skip")
        after(rerolled, "keep", "skip")


# All four


@pytest.mark.parametrize(
    ("name", "options", "round_of_moves"),
    [
        ("base", {"redraw": True}, ["discard r0", "draw r", "discard r4", "draw r"]),
        ("dice", None, ["keep", "skip"] * 2),
    ],
)
def test_players_who_stall_are_scored_after_the_5000th_move(name, options, round_of_moves):
    game = after(position(name, options=options), *(round_of_moves * 1250)[:-1])
    assert not game.is_over
    game.play(round_of_moves[-1])
    assert (game.is_over, table(game).ending, game.legal_moves()) == (True, "limit", [])
    with refused("game_over", "Move 5001"):
        game.play(round_of_moves[0])


@every_game
def test_tied_players_share_the_win(name):
    assert Game.from_record(record(name, 3)).winners() == [0, 1, 2]
