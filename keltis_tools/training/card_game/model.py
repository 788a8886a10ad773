"""The card game's network in PyTorch, and its loss."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from keltis_core.bots.card_game import features
from keltis_core.bots.card_game.tables import RIVAL, CardGameWeights
from keltis_core.bots.cards.network import POINTS_A_LOGIT, POINTS_AN_OUTPUT
from keltis_tools.training.card_game import network as net
from keltis_tools.training.card_game import rules, self_play
from keltis_tools.training.card_game.network import CHANCE, MARGIN
from keltis_tools.training.course import TrainingCourse, network_type
from keltis_tools.training.model import Layers, sums
from keltis_tools.training.recipe import Stage
from keltis_tools.training.twin import COLOURS, Record, Records, as_bytes, entry, local, part
from keltis_tools.training.twin.features import FEATURES

MARGIN_SCALE = 10.0  # an error of so many points weighs 1 in the loss


@part
def _fill(listed: Record, starts: tuple[int, ...], found: tuple[int, ...]) -> None:
    listed.count = len(found)
    for index in range(len(found)):
        listed.rows[index], listed.factors[index] = starts[index] + found[index], 1.0


@entry
def _describe(
    positions: Records,
    seats: Any,
    boards: Records,
    own: Records,
    rivals: Records,
    hands: Records,
    clocks: Records,
    leads: Any,
) -> None:
    sight, filled = local(net.SIGHT), 0
    for index in range(len(positions)):
        p, seat = positions[index], seats[index]
        board = boards[p.board]
        net.look(p, seat, sight)
        for colour in range(COLOURS):
            found = features.colour_features(net.own_colour(p, sight, colour), board.scaled_rows)
            _fill(own[index * COLOURS + colour], net.COLOUR_STARTS, found)
        for place in range((p.seats - 1) * COLOURS):
            _fill(rivals[filled], net.COLOUR_STARTS, net.rival_features(board, p, sight, place))
            filled += 1
        _fill(hands[index], net.HAND_STARTS, net.hand_features(board, p, sight))
        _fill(clocks[index], net.CLOCK_STARTS, net.clock_features(p, seat))
        leads[index] = net.mean_lead(board, p, seat)


def forecasts(layers: Layers, positions: Records, seats: Any, boards: Records) -> tuple[Tensor, Tensor]:
    """For each position and its seat: the logit of winning, and the margin."""
    size, rival_count = len(positions), torch.tensor(positions["seats"].astype(np.int64)) - 1
    owner = torch.repeat_interleave(rival_count)
    own, rivals = np.empty(size * COLOURS, FEATURES), np.empty(len(owner) * COLOURS, FEATURES)
    hands, clocks, leads = np.empty(size, FEATURES), np.empty(size, FEATURES), np.empty(size, np.float32)
    _describe(positions, seats, boards, own, rivals, hands, clocks, leads)
    colours = sums(own.reshape(-1, COLOURS), layers["own"]) + sums(clocks, layers["own_clock"])[:, None]
    rival_clocks = sums(clocks, layers["rival_clock"]).index_select(0, owner)
    each_rival = layers.relu(sums(rivals.reshape(-1, COLOURS), layers["rival"]) + rival_clocks[:, None]).sum(
        1
    )
    pooled = torch.zeros(size, RIVAL.width).index_add(0, owner, each_rival) / rival_count[:, None]
    first = layers.relu(
        layers.relu(colours).sum(1) @ layers["first_from_own"]
        + pooled @ layers["first_from_rivals"]
        + sums(hands, layers["first_hand"])
        + sums(clocks, layers["first_clock"])
    )
    second = layers.relu(first @ layers["second_from_first"])
    win, gain, sharpness, _ = (first @ layers["out_from_first"] + second @ layers["out_from_second"]).unbind(
        1
    )
    margin = torch.from_numpy(leads) + POINTS_AN_OUTPUT * gain
    return win + margin * (1 + sharpness) / POINTS_A_LOGIT, margin


def loss(layers: Layers, samples: Records, boards: Records, stage: Stage) -> Tensor:
    size, paired = len(samples), np.flatnonzero(samples["has_other"])
    both = np.concatenate([as_bytes(samples["position"]), as_bytes(samples["other"])[paired]])
    seats = np.concatenate([samples["seat"], samples["seat"][paired]])
    logit, margin = forecasts(layers, both.view(rules.POSITION), seats, boards)
    target = torch.tensor(samples["target"][:, 0].copy())
    found = binary_cross_entropy_with_logits(logit[:size], target[:, CHANCE])
    found += mse_loss(margin[:size], target[:, MARGIN]) / MARGIN_SCALE**2
    if not len(paired):
        return found
    gap, chance, played = (
        torch.tensor(samples["gap"][:, 0][paired]),
        logit.sigmoid(),
        torch.from_numpy(paired),
    )
    gaps = 2 * mse_loss(chance[played] - chance[size:], gap[:, CHANCE])
    gaps += mse_loss(margin[played] - margin[size:], gap[:, MARGIN]) / MARGIN_SCALE**2
    return found + stage.contrast * gaps


COURSE = TrainingCourse(
    network=network_type(CardGameWeights),
    memo=net.MEMO,
    board=rules.BOARD,
    position=rules.POSITION,
    sample=self_play.SAMPLE,
    pack_board=rules.pack_board,
    play=self_play.play,
    loss=loss,
)
