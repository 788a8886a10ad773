"""The layers of the base game's network."""

from keltis_core.bots.cards.layers import NARROW, WIDE
from keltis_core.bots.cards.tables import CardWeights, ColourTables
from keltis_core.bots.weights import Grid, Rows, lookup, table


class PathTables(ColourTables):
    step: Grid = table(3, 10)
    tile: Grid = table(9, 7)
    gain: Rows = table(9)
    race: Grid = table(5, 4)
    next_step: Grid = table(3, 10)


class BaseWeights(CardWeights):
    colour: PathTables = lookup(PathTables, WIDE)
    rival_colour: PathTables = lookup(PathTables, NARROW)
