"""Fits the coach's `Correction` to games between equal bots. Run it after training, and copy its numbers."""

import random

import numpy as np

from keltis_core import Game, choose_move
from keltis_core.bots.cards import chances
from keltis_core.bots.cards.turns import Planner
from keltis_core.bots.cards.weights import shipped
from keltis_core.bots.effort import Effort

GAMES = 600
NEWTON_STEPS = 12


def moments(name: str, chance: random.Random) -> list[tuple[float, ...]]:
    """From one game: the terms of some moments, each followed by the seat's share of the win."""
    game = Game.new(name, [""] * chance.choice((2, 2, 3, 4)), chance.getrandbits(128))
    seen: list[tuple[int, tuple[float, ...]]] = []
    while (mover := game.to_move) is not None:
        view = game.view(mover)
        if view.tableau.phase == "card" and chance.random() < 0.1:
            for seat in range(view.tableau.seats):
                planner = Planner(game.view(seat), shipped(name), Effort())
                seen.append((seat, chances.terms(planner, chances.outlook(planner))))
        game.play(choose_move(view, "medium"))
    winners = game.winners()
    return [(*terms, (seat in winners) / len(winners)) for seat, terms in seen]


def fit(name: str) -> chances.Correction:
    """Logistic regression."""
    chance = random.Random(f"correction {name}")
    table = np.array([moment for _ in range(GAMES) for moment in moments(name, chance)])
    terms, shares = table[:, :-1], table[:, -1]
    numbers = np.zeros(terms.shape[1])
    for _ in range(NEWTON_STEPS):
        called = 1 / (1 + np.exp(-terms @ numbers))
        numbers += np.linalg.solve(terms.T * (called * (1 - called)) @ terms, terms.T @ (shares - called))
    return chances.Correction(*(round(float(number), 3) for number in numbers))


if __name__ == "__main__":
    for game_name in chances.CORRECTIONS:
        print(game_name, fit(game_name), flush=True)
