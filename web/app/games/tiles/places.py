"""Where the tiles lie: the places, in the order in which their tiles are flipped.

The rules do not care which face-down tile a player turns, so the choice is no part of the record. It is
stored for the latest few deals, by seed, and any other deal's tiles are turned in a fixed order.
"""

from app.games.kit.gestures import Controls, Gestures
from keltis_core.chance import Generator
from keltis_core.notation import CARDS

KEY = "spreads"
MAX_DEALS = 12
PLACES = list(range(len(CARDS)))


class Spread(Gestures):
    def __init__(self, table: Controls) -> None:
        super().__init__(table)
        self._deal = str(table.flow.active.game.record()["seed"] or table.flow.active.info.id)
        self.order = table.app.store.get_object(KEY).get(self._deal, ())
        is_listed = isinstance(self.order, list) and all(type(place) is int for place in self.order)
        if not is_listed or sorted(self.order) != PLACES:
            self.order = PLACES.copy()
            Generator(0, "spread").shuffle(self.order)

    def on_turn_over(self, value: str) -> None:
        """Make the next flip turn the tile that lies at a place."""
        flow, store, order = self.table.flow, self.table.app.store, self.order
        place, flipped = int(value), len(flow.view.tableau.flipped)
        if "flip" in flow.offered and place in order[flipped:]:
            order[order.index(place)], order[flipped] = order[flipped], place
            others = [entry for entry in store.get_object(KEY).items() if entry[0] != self._deal]
            store.set_object(KEY, dict([*others[1 - MAX_DEALS :], (self._deal, order)]))
            self.table.on_move("flip")
