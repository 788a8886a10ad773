"""The card game's twin is the same game, and its model the same network, as the engine's."""

from random import Random

import numpy as np
import pytest

from keltis_core.bots.card_game.counts import END_CARD
from keltis_core.bots.card_game.network import Network
from keltis_core.rules.card_game import PACK, ROW_INDEX
from keltis_tools.training import recipe_of
from keltis_tools.training.card_game import model, rules
from keltis_tools.training.course import packed_boards
from keltis_tools.training.shipping import layers_in
from tests.training.twins import as_tensors, new_game, some_move

RECIPE = recipe_of("card-game")


def blank(kind):
    """The rules' twin is plain Python too, so it needs no compiling here."""
    return np.zeros(1, kind).view(np.recarray)


def notation(kind, number, colour, other):
    face = "e" if number == END_CARD else number
    card, other_colour = f"{PACK.colours[colour]}{face}", PACK.colours[other]
    if kind == rules.PAIR:
        return f"pair {card} {other_colour}{face}"
    return (
        f"discard {card}"
        if kind == rules.DISCARD
        else f"play {card}" + f" {other_colour}" * (other != colour)
    )


def same_deal(game):
    """The twin's deck: the hands from the top, and below them what `finish_turn` will be made to draw."""
    deck, hands = (
        blank(rules.DECK)[0],
        [card for seat in range(len(game.players)) for card in game.view(seat).hand],
    )
    deck.order[-len(hands) :] = [PACK.cards.index(card) for card in hands[::-1]]
    return deck


def planned_turns(seed):
    """Follows a game. Gives the boards, and the view and the twin before each turn's draws from the deck."""
    (game, source), chance, turns = new_game("card-game", seed), Random(seed), []
    boards, positions, moves = packed_boards(RECIPE, [source]), blank(rules.POSITION), blank(rules.MOVES)[0]
    board, p, deck = boards.view(np.recarray)[0], positions[0], same_deal(game)
    rules.begin(board, p, len(game.players), deck)
    while not game.view(0).tableau.stop:
        seat, move = game.to_move, some_move(game, chance)
        rules.list_moves(p, moves)
        listed = [notation(*map(int, item)) for item in moves.items[: moves.count]]
        assert (p.to_move, sorted(listed)) == (seat, sorted(game.legal_moves()))
        rules.apply(board, p, moves, listed.index(move))
        game.play(move)
        while game.view(0).tableau.phase == "draw":
            piles = [f"draw {colour}" for colour, index in ROW_INDEX.items() if rules.can_draw(p, index)]
            assert ["draw deck", *piles] == game.legal_moves()
            if (move := some_move(game, chance)) == "draw deck":
                break
            rules.draw_from_pile(p, ROW_INDEX[move[-1]])
            game.play(move)
        turns += [(game.view(each), positions.copy()) for each in range(p.seats)]
        drawn = []
        while game.view(0).tableau.phase == "draw":
            drawn.append(PACK.cards.index(game._position.secrets.deck[-1]))
            game.play("draw deck")
        deck.order[: len(drawn)], p.from_bottom = drawn, 0
        deck.order[p.deck_size - len(drawn) : p.deck_size] = drawn
        rules.finish_turn(p, deck)
        assert list(p.scores[: p.seats]) == game.scores()
        assert rules.has_stopped(p) == bool(game.view(0).tableau.stop)
    return boards, turns


@pytest.mark.parametrize("seed", [0, 4, 5])
def test_twin_model_and_engine_agree_on_every_turn(seed):
    boards, turns = planned_turns(seed)
    positions = np.concatenate([np.asarray(position) for _, position in turns]).astype(rules.POSITION)
    layers = as_tensors(layers_in(RECIPE.weights, RECIPE.weights.path()))
    logits, margins = model.forecasts(layers, positions, np.array([view.seat for view, _ in turns]), boards)
    found = [
        Network(view.tableau, view.seat, view.hand).forecast(view.tableau, view.hand) for view, _ in turns
    ]
    assert [forecast.logit for forecast in found] == pytest.approx(logits.tolist(), abs=0.1)
    assert [forecast.margin for forecast in found] == pytest.approx(margins.tolist(), abs=0.3)
