"""Facts about a move in the dice game. Those about a reroll are its exact odds."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from keltis_core.boards.dice import DICE, LEPRECHAUN, STONE
from keltis_core.bots.dice import odds
from keltis_core.bots.dice.turn import after
from keltis_core.coach.facts import Count, Fact, Outcome, goal_race, scoring
from keltis_core.coach.walk import turn_ends
from keltis_core.notation import COLOURS, FACES, INDEX, START
from keltis_core.position import Position
from keltis_core.rules.dice import DICE_FOR_STONE, PIECES, DiceTableau, EmptyCup, without

LONG = 3  # fields
NEVER = -(10**9)


def facts(outcome: Outcome[DiceTableau]) -> Iterator[Fact]:
    return _odds(outcome) if outcome.before.phase == "roll" else _moving(outcome)


def _moving(outcome: Outcome[DiceTableau]) -> Iterator[Fact]:
    before, now, seat = outcome.before, outcome.after, outcome.seat
    yield from scoring(outcome, before.in_goal >= before.goal_limit - 2)
    yield from goal_race(outcome, now.goal_limit)
    if now.in_goal > before.in_goal and not now.ending:
        own, rivals = _to_go(now, seat), min(_to_go(now, rival) for rival in outcome.rivals)
        if own > rivals:
            yield Fact("hurries_unready", -min(2.0, 0.5 + 0.3 * (own - rivals)), (own, rivals))
    if now.phase == "roll" and not now.ending:
        yield from _next_turns(outcome)
    steps = sum(now.steps[seat]) - sum(before.steps[seat])
    yield Fact("steps", 1.3 * steps, (steps,))
    if outcome.told("leprechaun"):
        yield Fact("leprechaun", 4)
    if outcome.told("clover"):
        yield Fact("clover_step", 2)
    for walk in outcome.told("walk"):
        colour, there = walk.to[0], int(walk.to[1:])
        path = now.board.paths[INDEX[colour]]
        if walk.origin == START and not now.ending:
            yield Fact("new_piece", 1.4, (len(COLOURS) - now.steps[seat].count(0),))
        if walk.origin == START and not now.pieces_left(seat):
            yield Fact("last_piece", -0.8)
        if path[there : there + 1] == STONE and not now.ending:
            yield Fact("near_stone", 0.9, what=f"{colour}{there + 1}")
        for field in range(there - steps + 1, there):
            if path[field - 1] in (STONE, LEPRECHAUN):
                yield Fact("passes_by", -1.1, what=f"{colour}{field}")


def _to_go(tableau: DiceTableau, seat: int) -> int:
    """The steps that would bring all of the seat's pieces into the goal area."""
    foremost = sorted(tableau.steps[seat])[-PIECES:]
    return sum(max(0, tableau.board.first_goal_row - field) for field in foremost)


def _next_turns(outcome: Outcome[DiceTableau]) -> Iterator[Fact]:
    """The exact odds of the next turn, and of the seat's own if the others left the board as it is."""
    now, seat, mover = outcome.after, outcome.seat, outcome.after.to_move
    if mover != seat:
        chance = _mean(_ends_by_roll(now, mover), lambda end: bool(end.ending) and end.winners() == [mover])
        yield Fact("rival_win_odds", -15 * chance, (round(100 * chance),), seat=mover)
    ends, turns = _ends_by_roll(now, seat), now.turns[seat]

    def likely(code: Count, worth: float, holds: Callable[[DiceTableau], bool]) -> Fact:
        chance = _mean(ends, holds)
        return Fact(code, worth * chance, (round(100 * chance),))

    yield likely("next_win_odds", 8, lambda end: bool(end.ending) and end.winners() == [seat])
    yield likely("next_leprechaun_odds", 7, lambda end: end.turns[seat] > turns)
    yield likely("next_stone_odds", 4, lambda end: end.stones[seat] > now.stones[seat])
    mean = _mean(ends, lambda end: end.scores()[seat]) - outcome.before.scores()[seat]
    yield Fact("next_mean_points", 0.9 * mean, (round(10 * mean),))


def _ends_by_roll(tableau: DiceTableau, seat: int) -> list[list[DiceTableau]]:
    """For each of `odds.OUTCOMES`: where it could lead in a turn of the seat, with its clovers' steps."""
    start = tableau.turn_of(seat, "roll")

    def finished(moved: DiceTableau) -> list[DiceTableau]:
        return turn_ends(Position(moved, EmptyCup(0)), halts=("roll",))

    kept = [after(start, "keep", dice=dice) for dice in ("", "s" * DICE_FOR_STONE)]
    return [
        []
        if count and kept[stone].obstacle(INDEX[colour], count)
        else finished(after(kept[stone], "move" if count else "skip", colour, colour * count))
        for stone, colour, count in odds.OUTCOMES
    ]


def _mean(ends: Sequence[Sequence[DiceTableau]], measure: Callable[[DiceTableau], int]) -> float:
    """The most that a turn can bring on average, if the reroll and the move aim at that alone."""
    total = odds.before_rolling([max(map(measure, each), default=NEVER) for each in ends])
    return float(total / odds.WAYS**2)


@cache
def _rolls(count: int) -> list[tuple[str, float]]:
    """Each roll of so many dice, with its chance."""
    rolls = combinations_with_replacement(FACES, count)
    orders = factorial(count) / len(FACES) ** count
    return [("".join(roll), orders / prod(map(factorial, Counter(roll).values()))) for roll in rolls]


def _odds(outcome: Outcome[DiceTableau]) -> Iterator[Fact]:
    tableau, seat = outcome.before, outcome.seat
    held, stones = without(tableau.dice, outcome.move.partition(" ")[2]), tableau.stones[seat]

    @cache
    def moved(stone_faces: int, colour: str, count: int) -> DiceTableau:
        """With no colour, the piece stays where it is."""
        kept = after(tableau, "keep", dice="s" * stone_faces)
        return after(kept, "move", colour, colour * count) if colour else kept

    def choices(dice: str) -> list[DiceTableau]:
        free = [colour for colour in COLOURS if not tableau.obstacle(INDEX[colour], dice.count(colour))]
        return [moved(dice.count("s"), colour, dice.count(colour)) for colour in ("", *free)]

    rolls = [(choices(held + roll), chance) for roll, chance in _rolls(DICE - len(held))]

    def likely(code: Count, worth: float, holds: Callable[[DiceTableau], bool]) -> Fact:
        chance = sum(chance for ends, chance in rolls if any(map(holds, ends)))
        return Fact(code, worth * chance, (round(100 * chance),))

    def walked(end: DiceTableau) -> int:
        return sum(end.steps[seat]) - sum(tableau.steps[seat])

    yield likely("win_odds", 30, lambda end: bool(end.ending) and end.winners() == [seat])
    yield likely("stone_odds", 6, lambda end: end.stones[seat] > stones)
    yield likely("leprechaun_odds", 9, lambda end: end.turns[seat] > tableau.turns[seat])
    yield likely("clover_odds", 3.5, lambda end: end.phase == "step")
    yield likely("long_odds", 4.5, lambda end: walked(end) >= LONG)
    yield likely("move_odds", 3.5, lambda end: walked(end) > 0)
    for colour in sorted(COLOURS, key=lambda colour: -held.count(colour)):
        count = held.count(colour)
        if not tableau.steps[seat][INDEX[colour]] and not tableau.obstacle(INDEX[colour], count):
            yield Fact("keeps_new", 0.3 + 0.35 * count, (count,), colour)
    different = {id(end): end for ends, _ in rolls for end in ends}
    scores = {key: end.scores()[seat] for key, end in different.items()}
    mean = (
        sum(chance * max(scores[id(end)] for end in ends) for ends, chance in rolls) - tableau.scores()[seat]
    )
    yield Fact("mean_points", 0.6 * mean, (round(10 * mean),))
    steps = sum(chance * max(map(walked, ends)) for ends, chance in rolls)
    yield Fact("mean_steps", 1.5 * steps, (round(10 * steps),))
