"""What the tests of the twins share."""

from random import Random

import torch

from keltis_core import Game, choose_move
from keltis_tools.training import recipe_of
from keltis_tools.training.boards import random_board
from keltis_tools.training.model import Layers


def new_game(name, seed):
    """For two to four players, from seed 3 on on a random board. Gives the board's source too."""
    source = random_board(recipe_of(name), Random(f"{name} {seed}")) if seed >= 3 else name
    return Game.new(name, [""] * (2 + seed % 3), seed, board=source), source


def some_move(game, chance):
    if chance.random() < 0.2:
        return chance.choice(game.legal_moves())
    return choose_move(game.view(game.to_move), "medium", None)


def as_tensors(layers):
    return Layers({name: torch.tensor(layer, dtype=torch.float32) for name, layer in layers.items()})
