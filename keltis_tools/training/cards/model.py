"""The card games' network in PyTorch."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from keltis_core.bots.cards.network import POINTS_A_LOGIT, POINTS_AN_OUTPUT
from keltis_tools.training.cards import network, records, routes, self_play
from keltis_tools.training.cards.network import Side
from keltis_tools.training.course import TrainingCourse
from keltis_tools.training.model import Layers, sums
from keltis_tools.training.recipe import Stage
from keltis_tools.training.twin import COLOURS, Records, as_bytes
from keltis_tools.training.twin.features import FEATURES

UNITS = torch.tensor([POINTS_AN_OUTPUT, POINTS_AN_OUTPUT, network.MOVES_AN_OUTPUT], dtype=torch.float32)


def _side(count: int) -> Side:
    return Side(*(np.empty(shape, FEATURES) for shape in (count, count, (count, COLOURS), (count, COLOURS))))


def _prospects(w: Layers, colours: Tensor, positions: Records, seats: Records, boards: Records) -> Tensor:
    """By position and figure."""
    steps, stones = colours @ w["step_from_colour"], colours @ w["stone_from_colour"]
    prices = torch.cat([steps, w["route"].expand(len(colours), -1, -1), stones], 1)
    uses = torch.zeros(len(prices), records.FIGURES, *prices.shape[1:])
    price_lists, use_lists = (
        tensor.detach().flatten(1).numpy().view(kind)[:, 0]
        for tensor, kind in ((prices, routes.PRICE_LIST), (uses, routes.USES))
    )
    routes.trace(positions, seats, boards, price_lists, use_lists)
    return (uses * prices[:, None]).sum(2)


def forecasts(w: Layers, positions: Records, seats: Records, boards: Records) -> tuple[Tensor, Tensor]:
    """The logits of winning; and the margins, scores and lengths of the games."""
    owner = torch.from_numpy(np.repeat(np.arange(len(positions)), positions["seats"] - 1))  # of each rival
    clocks, own, rivals = np.empty(len(positions), FEATURES), _side(len(positions)), _side(len(owner))
    so_far = torch.empty(len(positions), len(UNITS))
    network.describe(positions, seats, boards, clocks, own, rivals, so_far.numpy())

    def context(unit: str) -> Tensor:
        return sums(clocks, w[f"{unit}_clock"]) + sums(own.standing, w[f"{unit}_standing"])

    colours = w.relu(sums(own.colours, w["colour"]) + context("colour")[:, None])
    first = context("first") + sums(own.lead, w["first"]) + colours.sum(1) @ w["first_from_colours"]
    theirs = (
        sums(rivals.colours, w["rival_colour"]) + sums(rivals.standing, w["rival_colour_standing"])[:, None]
    )
    rival = w.relu(theirs).sum(1) @ w["rival_from_colours"] + sums(rivals.standing, w["rival_standing"])
    rival = rival + sums(rivals.lead, w["rival"]) + sums(clocks, w["rival_clock"]).index_select(0, owner)
    if "route" in w:
        prospects = _prospects(w, colours, positions, seats, boards)
        ahead = torch.cat(
            [prospects[:, :1] @ w["large_from_route"], prospects[:, 1:] @ w["small_from_route"]], 1
        )
        figures = w.relu(ahead + sums(own.figures, w["figure"]) + context("figure")[:, None])
        first = first + figures.sum(1) @ w["first_from_figures"]
        rival = rival + w.relu(sums(rivals.figures, w["rival_figure"])).sum(1) @ w["rival_from_figures"]
    pooled = torch.zeros(len(first), rival.shape[1]).index_add(0, owner, w.relu(rival))
    second = w["second"] + w.relu(first + pooled @ w["first_from_rivals"]) @ w["second_from_first"]
    out = w["out"] + w.relu(second) @ w["out_from_second"]
    ends = so_far + UNITS * out[:, [network.GAIN, network.OWN_GAIN, network.MOVES_LEFT]]
    sharpness = (1 + out[:, network.SHARPNESS]) / POINTS_A_LOGIT
    return out[:, network.WIN] + ends[:, 0].detach() * sharpness, ends


def loss(w: Layers, samples: Records, boards: Records, stage: Stage) -> Tensor:
    count, paired = len(samples), np.flatnonzero(samples["has_other"])
    positions = np.concatenate([as_bytes(samples["position"]), as_bytes(samples["other"])[paired]])
    seats = np.concatenate([samples["seat"], samples["seat"][paired]])
    logits, ends = forecasts(w, positions.view(records.POSITION), seats, boards)
    targets, gaps = torch.tensor(samples["target"][:, 0].copy()), torch.tensor(samples["gap"][paired, 0])
    total = binary_cross_entropy_with_logits(logits[:count], targets[:, 0], reduction="sum")
    total = total + ((ends[:count] - targets[:, 1:]) / UNITS).square().sum() / 2
    said = torch.stack([logits.sigmoid(), ends[:, 0]], 1)
    # Scaled so that a miss in the gap pulls as hard as the same miss in a turn's own value, in an even game.
    misses = (said[paired] - said[count:] - gaps[:, :2]) * torch.tensor([2, 1 / POINTS_AN_OUTPUT])
    return (total + stage.contrast * misses.square().sum() / 2) / count


COURSE = TrainingCourse(
    network=network.NETWORK,
    memo=network.MEMO,
    board=records.BOARD,
    position=records.POSITION,
    sample=self_play.SAMPLE,
    pack_board=records.pack_board,
    play=self_play.play,
    loss=loss,
)
