"""The bots of Neue Wege."""

from keltis_core.bots.cards.levels import CardBots
from keltis_core.bots.cards.profile import GameProfile
from keltis_core.bots.cards.style import BEGINNER, Style
from keltis_core.bots.new_ways.heuristic import NewWaysJudge
from keltis_core.bots.new_ways.network import NewWaysNetwork
from keltis_core.bots.new_ways.tables import NewWaysWeights

MEDIUM = Style(
    turns_a_step=1.76,
    spare_turns=1.19,
    crowd=0.63,
    luck=0.88,
    held=1.31,
    care=2.04,
    last_turns=10.98,
    tempo=0.31,
    fitting=0.13,
    keep=0.13,
    patience=4.3,
    gift=3.37,
    deck=0.51,
    now=1.04,
    later=0.92,
    stone=2.48,
    clover=4.86,
    toll=5.97,
    hurry=3.98,
    in_hand=4.6,
    fade=0.84,
    spent=0.6,
    pair=0.45,
    discard_tile=2.9,
    unlay=2.27,
    skip=0.66,
)

PROFILE = GameProfile(
    judge=NewWaysJudge,
    easy=BEGINNER._replace(now=0.8, fade=0.5, pair=0.0),
    medium=MEDIUM,
    network=NewWaysNetwork,
    weights=NewWaysWeights,
    blur={2: 0.3, 3: 0.3, 4: 0.3},
    work=550,
)

BOTS = CardBots(PROFILE)
