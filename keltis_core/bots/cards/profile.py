"""All in which the bots of the two card games differ."""

from typing import Any, NamedTuple

from keltis_core.bots.cards.heuristic import Judge
from keltis_core.bots.cards.network import CardNetwork
from keltis_core.bots.cards.style import Style
from keltis_core.bots.cards.tables import CardWeights


class GameProfile(NamedTuple):
    judge: type[Judge[Any]]
    easy: Style
    medium: Style
    network: type[CardNetwork[Any, Any]]
    weights: type[CardWeights]
    blur: dict[int, float]  # by players, in logits: `hard` may mix up turns that are this close
    work: int  # `expert` begins no further world after so many evaluations
