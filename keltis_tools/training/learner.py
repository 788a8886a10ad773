"""Learns a game's network from random weights, by self-play.

While the model learns from one round of games, the next round is played by the running mean of its weights.
Each round has its own seed, so neither the number of cores nor an interruption changes the outcome.
"""

import math
import operator
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
import torch
from tqdm import tqdm

from keltis_tools.training.boards import random_board
from keltis_tools.training.course import Deal, course_of, networks, packed_boards, played
from keltis_tools.training.model import Model
from keltis_tools.training.recipe import Recipe, Stage
from keltis_tools.training.twin import Records, as_bytes

BOARDS = 1500
GAMES_A_ROUND, GAMES_A_TASK = 128, 8
WARM_UP = 10  # rounds
DECAY = 0.02
DIMNESS = 0.01  # its weight in the loss
SAVE_SECONDS = 30


class Diverged(Exception):
    """The loss is no longer a number."""


class Learner:
    def __init__(self, recipe: Recipe, share: float) -> None:
        torch.manual_seed(0)
        torch.set_num_threads(1)  # the other cores play
        self.recipe, self.course = recipe, course_of(recipe)
        self.model = Model(recipe.weights)
        self.mean = deepcopy(self.model).requires_grad_(False)
        self.optimisers = _optimisers(self.model, recipe.uses_muon)
        self.rounds = [each for stage in recipe.stages for each in _rounds(stage, share)]
        self.done = 0  # rounds learnt from
        self.loss = 0.0
        chance = Random(f"boards {recipe.game}")
        others = [random_board(recipe, chance) for _ in range(math.ceil(BOARDS * min(1, share)))]
        self.boards = packed_boards(recipe, [*recipe.built_in, *others])
        self._lessons: list[Records] = []  # the next round's samples

    def layers(self) -> dict[str, Any]:
        """The playing weights."""
        return {name: layer.numpy().copy() for name, layer in self.mean.layers().items()}

    def run(self, checkpoint: Path) -> None:
        """Go on from the checkpoint, if it is of this same work, and keep it up to date."""
        self._resume(checkpoint)
        saved = time.monotonic()
        rounds = len(self.rounds)
        # The moments of rare features decay into denormal numbers, which are slow.
        pool = ThreadPoolExecutor(os.cpu_count(), initializer=torch.set_flush_denormal, initargs=(True,))
        progress = tqdm(None, self.recipe.game, rounds, initial=self.done, unit="round", disable=None)
        with pool, progress:
            self._lessons = self._lessons or list(pool.map(operator.call, self._tasks(0)))
            while self.done < rounds:
                following = self._tasks(self.done + 1) if self.done + 1 < rounds else []
                learning = pool.submit(self._learn, self.done, self._lessons)
                self._lessons = list(pool.map(operator.call, following))
                learning.result()
                self.done += 1
                progress.set_postfix(loss=f"{self.loss:.4f}", refresh=False)
                progress.update()
                if self._lessons and time.monotonic() > saved + SAVE_SECONDS:
                    self._save(checkpoint)
                    saved = time.monotonic()

    def _tasks(self, number: int) -> list[Callable[[], Records]]:
        """Each plays some of a round's games by the present weights, and gives their samples."""
        chance, recipe = Random(f"round {self.recipe.game} {number}"), self.recipe

        def deal() -> Deal:
            among = recipe.built_in if chance.random() < recipe.built_in_share else self.boards
            return Deal(chance.randrange(len(among)), chance.choice(recipe.seats), chance.getrandbits(31))

        def play(deals: list[Deal]) -> Records:
            return as_bytes(played(self.course, players, self.boards, self.rounds[number], deals)[0])

        players, tasks = networks(self.course, self.layers()), GAMES_A_ROUND // GAMES_A_TASK
        return [partial(play, [deal() for _ in range(GAMES_A_TASK)]) for _ in range(tasks)]

    def _learn(self, number: int, lessons: list[Records]) -> None:
        stage, samples, chance = self.rounds[number], np.concatenate(lessons), np.random.default_rng(number)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = stage.rate * min(1, (number + 1) / WARM_UP)
        follow = torch.optim.swa_utils.get_ema_multi_avg_fn(1 - stage.averaging)
        learnt, mean = [*self.model.parameters()], [*self.mean.parameters()]
        for _ in range(stage.passes):
            for batch in np.array_split(
                chance.permutation(len(samples)), max(1, len(samples) // stage.batch)
            ):
                chosen = samples.take(batch).view(self.course.sample)
                layers = self.model.layers()
                loss = self.course.loss(layers, chosen, self.boards, stage) + DIMNESS * layers.dimness
                if not loss.isfinite():
                    raise Diverged
                self.model.zero_grad()
                loss.backward()
                for optimiser in self.optimisers:
                    optimiser.step()
                follow(mean, learnt, None)
                self.loss += 0.01 * (loss.item() - self.loss)

    def _work(self) -> str:
        recipe = self.recipe
        plan = recipe.stages, recipe.seats, recipe.built_in, recipe.uses_muon, len(self.rounds)
        return repr((recipe.weights.header(), plan, self.course.sample))

    def _parts(self) -> list[Any]:
        return [self.model, self.mean, *self.optimisers]

    def _save(self, checkpoint: Path) -> None:
        state = {"parts": [part.state_dict() for part in self._parts()]}
        lessons = torch.from_numpy(np.concatenate(self._lessons).view(np.uint8))
        draft = checkpoint.with_suffix(".draft")
        torch.save(state | {"work": self._work(), "done": self.done, "lessons": lessons}, draft)
        draft.replace(checkpoint)

    def _resume(self, checkpoint: Path) -> None:
        if checkpoint.is_file() and (state := torch.load(checkpoint))["work"] == self._work():
            for part, saved in zip(self._parts(), state["parts"], strict=True):
                part.load_state_dict(saved)
            self.done = state["done"]
            self._lessons = [as_bytes(state["lessons"].numpy().view(self.course.sample))]


def _optimisers(model: Model, uses_muon: bool) -> list[torch.optim.Optimizer]:
    """Muon is for hidden matrices: biases and the outputs' layer stay with AdamW."""
    hidden: list[torch.Tensor] = []
    others: list[torch.Tensor] = []
    for name, layer in model.learnt.items():
        (hidden if uses_muon and len(layer) > 1 and not name.startswith("out") else others).append(layer)
    adam = torch.optim.AdamW(others, eps=1e-5, weight_decay=DECAY, fused=True)
    if not hidden:
        return [adam]
    return [adam, torch.optim.Muon(hidden, weight_decay=DECAY, adjust_lr_fn="match_rms_adamw")]


def _rounds(stage: Stage, share: float) -> list[Stage]:
    count = math.ceil(stage.games * share / GAMES_A_ROUND)
    return [stage._replace(rate=stage.rate * (1 - number / count)) for number in range(count)]
