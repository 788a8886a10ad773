"""Rules of thumb that rate each move in points: what its step gains, less the cards that it shuts out."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.boards.new_ways import JOKER
from keltis_core.bots.cards.pace import is_dragging
from keltis_core.bots.cards.styles import Style
from keltis_core.notation import COLOUR_OF, COLOURS, INDEX, NUMBER_OF, NUMBERS
from keltis_core.rules import rows
from keltis_core.rules.base import BaseTableau
from keltis_core.rules.cards import GOAL_LIMIT, CardTableau
from keltis_core.rules.new_ways import SET_POINTS, SET_SIZE, NewWaysTableau
from keltis_core.rules.rows import Row
from keltis_core.view import View

NEVER = -1e6
DECISIVE = 50.0  # what ending the game is worth, won or lost
SAFE_LEAD = 40  # so far ahead, there is no hurry to end it

Cards = TypeVar("Cards", bound=CardTableau)


class Judge(ABC, Generic[Cards]):
    """Rates the moves of one decision."""

    def __init__(self, view: View[Cards], style: Style) -> None:
        self.tableau = tableau = view.tableau
        self.seat, self.style = view.seat, style
        self.rows = tableau.rows[view.seat]
        steps_to_goal = sorted(
            steps for seat in range(tableau.seats) for steps in self.to_goal(seat) if steps > 0
        )
        haste = sum(steps_to_goal[: GOAL_LIMIT - tableau.in_goal])
        until_goal = style.spare_turns + haste * style.turns_a_step / (1 + style.crowd * (tableau.seats - 2))
        self.turns = min(tableau.deck_size / tableau.seats, until_goal)
        unseen = view.unseen()
        # By colour and number: how many such cards the seat can hope to play.
        self.hopes = [[0.0] * len(NUMBERS) for _ in COLOURS]
        for cards, hope in ((unseen, style.luck * self.turns / len(unseen)), (view.hand, style.held)):
            for card in cards:
                self.hopes[COLOUR_OF[card]][NUMBER_OF[card]] += hope

    @abstractmethod
    def to_goal(self, seat: int) -> list[int]:
        """How many rows each of the seat's figures stands below the goal area."""

    @abstractmethod
    def rate_step(self, colour: int, more_cards: float) -> float:
        """What a card of the colour does on the board, if so many more of them follow."""

    @abstractmethod
    def rate_own(self, verb: str, target: str) -> float: ...

    def rate(self, move: str) -> float:
        verb, _, target = move.partition(" ")
        if verb == "play":
            return self.rate_play(target, self.style.held) + self.style.tempo
        if verb == "discard":
            return self.rate_discard(target)
        return self.rate_draw(target) if verb == "draw" else self.rate_own(verb, target)

    def supply(self, colour: int, row: Row) -> float:
        """How many more cards the row can hope for, in its better direction."""
        upward = downward = 0.0
        for number, hope in enumerate(self.hopes[colour]):
            upward += hope if not row or number >= row[-1] else 0
            downward += hope if not row or number <= row[-1] else 0
        return (max(upward, downward), upward, downward)[rows.direction(row)]

    def rate_play(self, card: str, own_hope: float) -> float:
        colour = COLOUR_OF[card]
        row = self.rows[colour]
        after = self.supply(colour, (*row, NUMBER_OF[card]))
        shut_out = self.supply(colour, row) - after
        care = self.style.care * min(1.0, self.turns / self.style.last_turns) * self.weight(colour)
        return self.rate_step(colour, after - own_hope) - care * shut_out

    def weight(self, colour: int) -> float:
        """How much more than usual the colour's cards matter."""
        return 1.0

    def rate_discard(self, card: str) -> float:
        style, colour, number = self.style, COLOUR_OF[card], NUMBER_OF[card]
        rival = self.tableau.rows[(self.seat + 1) % self.tableau.seats][colour]
        gift = style.gift / (1 + abs(number - rival[-1])) if rival and rows.accepts(rival, number) else 0.0
        if not rows.accepts(self.rows[colour], number):
            return -gift
        return (
            -gift - style.fitting - style.keep * max(0.0, self.rate_play(card, style.held) + style.patience)
        )

    def rate_draw(self, source: str) -> float:
        if source == "deck":
            return self.style.deck
        card = self.tableau.piles[INDEX[source]][-1]
        if is_dragging(self.tableau) or not rows.accepts(self.rows[INDEX[source]], NUMBER_OF[card]):
            return NEVER
        return self.rate_play(card, 0.0)

    def rate_tile(self, field: str) -> float:
        tile = self.tableau.tiles.get(field, "")
        if tile.startswith("+"):
            return int(tile)
        return {"clover": self.style.clover, "discard": self.style.discard_tile}.get(tile, 0.0)

    def rate_goal_entry(self, points: int) -> float:
        """What it is worth that a figure enters the goal area, gaining these points."""
        if self.tableau.in_goal < GOAL_LIMIT - 1:
            return 0.0
        scores = self.tableau.scores()
        lead = scores.pop(self.seat) + points - max(scores)
        return self.style.foresight * (DECISIVE if 0 < lead < SAFE_LEAD else -DECISIVE if lead <= 0 else 0.0)


class BaseJudge(Judge[BaseTableau]):
    def to_goal(self, seat: int) -> list[int]:
        return [self.tableau.board.first_goal_row - stone for stone in self.tableau.steps[seat]]

    def weight(self, colour: int) -> float:
        for_large = self.style.for_large if self.tableau.large[self.seat] == colour else 0.0
        return (1 + for_large) * (
            1 + self.style.for_far * self.tableau.steps[self.seat][colour] / PATH_LENGTH
        )

    def rate_step(self, colour: int, more_cards: float) -> float:
        steps = self.tableau.steps[self.seat]
        if steps[colour] < PATH_LENGTH:
            return self._rate_walk(colour, more_cards, self.tableau.large[self.seat] == colour)
        others = [other for other, stone in enumerate(steps) if 0 < stone < PATH_LENGTH]
        return max((self.rate_own("step", COLOURS[other]) for other in others), default=0.0)

    def rate_own(self, verb: str, target: str) -> float:
        colour = self.tableau.entering if verb == "enter" else INDEX[target]
        supply = self.supply(colour, self.rows[colour])
        if verb == "step":
            return self._rate_walk(colour, supply, self.tableau.large[self.seat] == colour)
        small_figures_left = self.tableau.waiting(self.seat).count("small")
        return supply if target == "large" else self.style.large + self.style.choosy * small_figures_left

    def _rate_walk(self, colour: int, more_cards: float, is_large: bool) -> float:
        """A blend of the next step's gain and the best gain a step over a longer walk."""
        style, board = self.style, self.tableau.board
        here, stones = self.tableau.steps[self.seat][colour], self.tableau.stones[self.seat]
        reach = 1 + min(more_cards * style.reach + style.free_steps, self.turns * style.focus)
        stone_worth = style.stone * (board.stone_value(stones + 3) - board.stone_value(stones)) / 3
        tiles, gains = 0.0, []
        for stone in range(here + 1, min(PATH_LENGTH, here + max(1, int(reach))) + 1):
            field = f"{COLOURS[colour]}{stone}"
            tiles += stone_worth if self.tableau.tiles.get(field) == "stone" else self.rate_tile(field)
            points = (board.row_value(stone) - board.row_value(here)) * (1 + is_large)
            if stone == here + 1 == board.first_goal_row:
                tiles += self.rate_goal_entry(points)
            gains.append((points + tiles) / (stone - here))
        return style.now * gains[0] + style.later * max(gains) + style.onward * (points + tiles)


class NewWaysJudge(Judge[NewWaysTableau]):
    def __init__(self, view: View[NewWaysTableau], style: Style) -> None:
        super().__init__(view, style)
        toll = style.toll + style.hurry / (1 + self.turns)
        self.tolls = {JOKER: toll - style.in_hand} | dict.fromkeys(COLOURS, toll)
        for card in view.hand:
            if rows.accepts(self.rows[COLOUR_OF[card]], NUMBER_OF[card]):
                self.tolls[card[0]] = toll - style.in_hand
        self.prizes: dict[str, float] = {}
        self.prospects: dict[tuple[str, str], float] = {}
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
        if (size, here) not in self.prospects:
            fields, best = self.tableau.board.fields, 0.0
            for there in fields[here].next:
                gain = self._points(size, here, there) + self._prize(there) - self.tolls[fields[there].colour]
                best = max(best, gain + self.style.fade * self._prospect(size, there))
            self.prospects[size, here] = best
        return self.prospects[size, here]


def best_move(view: View[Cards], style: Style) -> str:
    judge = JUDGES[view.game](view, style)
    return max(view.legal_moves(), key=judge.rate)


JUDGES: dict[str, type[Judge[Any]]] = {"base": BaseJudge, "new-ways": NewWaysJudge}
