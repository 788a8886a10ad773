"""The bots of the base game."""

from keltis_core.bots.base.heuristic import BaseJudge
from keltis_core.bots.base.network import BaseNetwork
from keltis_core.bots.base.tables import BaseWeights
from keltis_core.bots.cards.levels import CardBots
from keltis_core.bots.cards.profile import GameProfile
from keltis_core.bots.cards.style import BEGINNER, Style

MEDIUM = Style(
    turns_a_step=1.34,
    spare_turns=2.0,
    crowd=0.14,
    luck=1.09,
    held=2.34,
    care=4.34,
    last_turns=5.42,
    tempo=0.43,
    fitting=6.45,
    keep=0.32,
    patience=21.32,
    gift=3.16,
    deck=0.88,
    now=-0.11,
    later=1.41,
    stone=2.17,
    clover=3.32,
    reach=0.54,
    free_steps=0.78,
    onward=0.16,
    focus=0.82,
    for_large=0.85,
    for_far=0.56,
    large=4.96,
    choosy=0.44,
)

PROFILE = GameProfile(
    judge=BaseJudge,
    easy=BEGINNER,
    medium=MEDIUM,
    network=BaseNetwork,
    weights=BaseWeights,
    blur={2: 0.2, 3: 0.3, 4: 0.38},
    work=1200,
)

BOTS = CardBots(PROFILE)
