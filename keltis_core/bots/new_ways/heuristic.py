"""The rules of thumb for the ways and stones of Neue Wege."""

from keltis_core.boards.new_ways import JOKER
from keltis_core.bots.cards.heuristic import Judge
from keltis_core.bots.cards.style import Style
from keltis_core.notation import COLOUR_OF, COLOURS, INDEX, NUMBER_OF
from keltis_core.rules import rows
from keltis_core.rules.new_ways import SET_POINTS, SET_SIZE, NewWaysTableau
from keltis_core.view import View


class NewWaysJudge(Judge[NewWaysTableau]):
    def __init__(self, view: View[NewWaysTableau], style: Style) -> None:
        super().__init__(view, style)
        toll = style.toll + style.hurry / (1 + self.turns)
        self.tolls = {JOKER: toll - style.in_hand} | dict.fromkeys(COLOURS, toll)
        for card in view.hand:
            if rows.accepts(self.rows[COLOUR_OF[card]], NUMBER_OF[card]):
                self.tolls[card[0]] = toll - style.in_hand
        self.prizes: dict[str, float] = {}
        self.prospects: dict[str, dict[str, float]] = {}
        self.steps: dict[int, float] = {}

    def to_goal(self, seat: int) -> list[int]:
        board = self.tableau.board
        return [board.first_goal_row - board.fields[here].row for here in self.tableau.figures[seat]]

    def rate_step(self, colour: int, more_cards: float) -> float:
        if colour not in self.steps:
            ways = self.tableau.ways(COLOURS[colour])
            self.steps[colour] = max((self._rate_way(*way) for way in ways), default=0.0)
        return self.steps[colour]

    def rate_own(self, verb: str, target: str) -> float:
        if verb == "move":
            return self._rate_way(*target.split())
        if verb == "unlay":
            colour = INDEX[target]
            regained = self.supply(colour, self.rows[colour][:-1]) - self.supply(colour, self.rows[colour])
            return self.style.unlay * regained - self.style.fitting
        return -self.style.skip

    def _rate_way(self, size: str, here: str, there: str) -> float:
        board = self.tableau.board
        points = self._points(size, here, there)
        enters_goal = board.fields[here].row < board.first_goal_row <= board.fields[there].row
        return (
            self.style.now * (points + self._prize(there))
            + self.style.later * (self._prospect(size, there) - self.style.spent * self._prospect(size, here))
            + (self.rate_goal_entry(points) if enters_goal else 0.0)
        )

    def _points(self, size: str, here: str, there: str) -> int:
        board = self.tableau.board
        gain = board.row_value(board.fields[there].row) - board.row_value(board.fields[here].row)
        return gain * 2 if size == "large" else gain

    def _prize(self, field: str) -> float:
        """What lies on a field."""
        if field not in self.prizes:
            tableau = self.tableau
            tile, pile = tableau.tiles.get(field, ""), tableau.board.fields[field].pile
            if tile.startswith("stone") or (pile and tableau.stone_piles[INDEX[pile]]):
                self.prizes[field] = self._rate_stone(INDEX[pile or tile[-1]])
            else:
                self.prizes[field] = self.rate_tile(field)
        return self.prizes[field]

    def _rate_stone(self, colour: int) -> float:
        board, held = self.tableau.board, self.tableau.stone_colours[self.seat]
        if held[colour]:
            return {SET_SIZE - 2: self.style.pair, SET_SIZE - 1: 1.0}.get(held[colour], 0.0) * SET_POINTS
        colours = len(held) - held.count(0)
        return self.style.stone * (board.stone_value(colours + 2) - board.stone_value(colours)) / 2

    def _prospect(self, size: str, here: str) -> float:
        """The most that a figure can still gain, when each step costs a toll."""
        if size not in self.prospects:
            self.prospects[size] = self._prospects(size)
        return self.prospects[size][here]

    def _prospects(self, size: str) -> dict[str, float]:
        """Of the fields that the figures of that size stand on or can reach."""
        board, own = self.tableau.board, self.tableau.figures[self.seat]
        factor, reached = (2, {own[0]}) if size == "large" else (1, set(own[1:]))
        ahead = []
        for name, field in board.fields.items():
            if name in reached:
                reached.update(field.next)
                ahead.append((name, field))
        levels, found = [factor * points for points in (0, *board.rows)], {}
        stops: dict[str, tuple[int, float, float, float]] = {}
        for name, field in reversed(ahead):
            level, best = levels[field.row], 0.0
            for value, prize, toll, onward in map(stops.__getitem__, field.next):
                if (gain := value - level + prize - toll + onward) > best:
                    best = gain
            found[name] = best
            prize = self._prize(name) if field.pile or name in self.tableau.tiles else 0.0
            stops[name] = level, prize, self.tolls.get(field.colour, 0.0), self.style.fade * best
        return found
