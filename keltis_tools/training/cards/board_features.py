"""The twin of `keltis_core.bots.cards.board_features` and of each card game's `features`."""

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.bots.base.features import LARGE, SMALL, UNDECIDED
from keltis_core.bots.base.tables import PathTables
from keltis_core.bots.cards import board_features
from keltis_core.bots.cards.board_features import STONE
from keltis_core.bots.cards.network import LARGEST_LEAD
from keltis_core.bots.cards.tables import ClockTables, LeadTables, RivalTables, StandingTables
from keltis_core.bots.cards.terrain import FAR, SIGHT
from keltis_core.bots.new_ways.tables import FigureTables, WayTables
from keltis_core.rules.cards import GOAL_LIMIT
from keltis_core.rules.hands import HAND_SIZE
from keltis_core.rules.new_ways import SET_SIZE
from keltis_tools.training.cards.records import CARD, FIGURES, NONE, START, TALLY_BITS
from keltis_tools.training.cards.rules import seat_after
from keltis_tools.training.twin import Record, part
from keltis_tools.training.twin.features import Place, note, places, put

CLOCK, STANDING, RIVAL, LEAD = map(places, (ClockTables, StandingTables, RivalTables, LeadTables))
PATH, WAY, FIGURE = map(places, (PathTables, WayTables, FigureTables))
POINT = 1 / 8

race = part(board_features.race)


@part
def points(features: Record, table: Place, index: int, amount: int) -> None:
    put(features, table[0] + index, POINT * amount)


@part
def _steps_to_end(p: Record, tally: int) -> int:
    missing, steps, distance = GOAL_LIMIT - p.in_goal, 0, 1
    while missing and tally:
        taken = min(missing, tally & (1 << TALLY_BITS) - 1)
        missing, steps, distance, tally = (
            missing - taken,
            steps + taken * distance,
            distance + 1,
            tally >> TALLY_BITS,
        )
    return steps


@part
def clock(features: Record, p: Record, seat: int) -> None:
    features.count = 0
    deck = max(0, p.deck_size - HAND_SIZE + p.hand_size[p.to_move])
    wait = seat_after(p, seat, p.seats - seat_after(p, p.to_move, int(p.phase != CARD)))
    note(features, CLOCK.turns, min(int((deck - wait + p.seats - 0.5) / p.seats), 32))
    note(features, CLOCK.last_cards, p.seats - 2, min(deck, 12))
    note(features, CLOCK.wait, p.seats - 2, wait)
    note(features, CLOCK.in_goal, p.in_goal)
    note(features, CLOCK.haste, min(_steps_to_end(p, p.tally[0] + p.tally[1] + p.tally[2] + p.tally[3]), 24))
    note(features, CLOCK.owed, HAND_SIZE - p.hand_size[seat])


@part
def standing(features: Record, board: Record, p: Record, seat: int) -> None:
    features.count, stones = 0, p.stone_count[seat]
    note(features, STANDING.bias, p.seats - 2)
    note(features, STANDING.stones, min(stones, 5))
    for more in range(3):
        points(features, STANDING.stone_gains, more, board.stones[stones + more + 1] - board.stones[stones])
    note(features, STANDING.alone, min(_steps_to_end(p, p.tally[seat]), 15))
    note(features, STANDING.out, p.out[seat] + 0)


@part
def _clamp(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


@part
def rival(features: Record, p: Record, seat: int, by: int) -> None:
    features.count, lead = 0, _clamp(p.scores[seat] - p.scores[seat_after(p, seat, by)], LARGEST_LEAD)
    note(features, RIVAL.place, by - 1)
    points(features, RIVAL.lead, 0, lead)
    note(features, RIVAL.lead_band, (_clamp(lead, 40) + 40) // 4)


@part
def lead(features: Record, p: Record, seat: int) -> float:
    """Returns the mean lead."""
    features.count, least, mean = 0, LARGEST_LEAD, 0.0
    for by in range(1, p.seats):
        ahead = p.scores[seat] - p.scores[seat_after(p, seat, by)]
        least, mean = min(least, _clamp(ahead, LARGEST_LEAD)), mean + ahead
    points(features, LEAD.lead, 0, least)
    note(features, LEAD.lead_band, _clamp(least, 20) + 20)
    return float(mean / (p.seats - 1))


@part
def size(p: Record, seat: int, colour: int) -> int:
    if p.large[seat] == NONE and p.figures[seat, colour] == START:
        return UNDECIDED
    return LARGE if p.large[seat] == colour else SMALL


@part
def gift(features: Record, board: Record, p: Record, seat: int, colour: int) -> None:
    note(features, PATH.next_step, size(p, seat, colour), board.row[p.figures[seat, colour]] + 0)


@part
def path(features: Record, board: Record, p: Record, seat: int, colour: int, rivals: int) -> None:
    here, own_size, has_seen_stone = p.figures[seat, colour], size(p, seat, colour), False
    note(features, PATH.step, own_size, board.row[here] + 0)
    for ahead, row in enumerate(range(board.row[here] + 1, PATH_LENGTH + 1)):
        there = PATH_LENGTH * colour + row
        note(features, PATH.tile, ahead, p.tiles[there] + 0)
        points(
            features, PATH.gain, ahead, (board.value[there] - board.value[here]) * (1 + (own_size == LARGE))
        )
        if p.tiles[there] == STONE and not has_seen_stone:
            has_seen_stone, foremost = True, 0
            for by in range(1, 1 + rivals):
                foremost = max(foremost, board.row[p.figures[seat_after(p, seat, by), colour]])
            note(features, PATH.race, min(ahead, 4), race(ahead + 1, row - foremost if foremost else FAR))


@part
def _nearest(board: Record, p: Record, seat: int, field: int) -> int:
    found = FAR
    for figure in range(FIGURES):
        found = min(found, board.distance[p.figures[seat, figure], field])
    return found


@part
def _pile_hunt(features: Record, board: Record, p: Record, seat: int, colour: int, rivals: int) -> None:
    held, pile, nearest, close = p.stones[seat, colour] + 0, board.pile_field[colour], (9, 9, 9), 0
    for figure in range(FIGURES):
        steps = board.distance[p.figures[seat, figure], pile]
        steps, (one, two, three) = 9 if steps == FAR else min(steps, 8), nearest
        nearest = min(one, steps), min(two, max(one, steps)), min(three, max(two, steps))
        for by in range(1, 1 + rivals):
            close += board.distance[p.figures[seat_after(p, seat, by), figure], pile] <= 2
    for place in range(SET_SIZE - held):
        put(
            features,
            WAY.pile_distance[0] + (held * SET_SIZE + place) * WAY.pile_distance[2] + nearest[place] - 1,
            1.0,
        )
    note(features, WAY.pile_race, min(close, 4))


@part
def ways(features: Record, board: Record, p: Record, seat: int, colour: int, rivals: int) -> None:
    for step in range(SIGHT):
        small = 0
        for figure in range(1, FIGURES):
            small += board.ahead[p.figures[seat, figure], step, colour]
        note(features, WAY.demand, step, small)
        if board.ahead[p.figures[seat, 0], step, colour]:
            note(features, WAY.large_demand, step)
    held, tile = min(p.stones[seat, colour], SET_SIZE), p.stone_tiles[colour] + 0
    note(features, WAY.pile, held, p.stone_piles[colour] + 0)
    if held < SET_SIZE and p.stone_piles[colour]:
        _pile_hunt(features, board, p, seat, colour, rivals)
    if held < SET_SIZE and p.tiles[tile] == STONE + colour and _nearest(board, p, seat, tile) < FAR:
        own, other = _nearest(board, p, seat, tile), FAR
        for by in range(1, 1 + rivals):
            other = min(other, _nearest(board, p, seat_after(p, seat, by), tile))
        note(features, WAY.stone_race, min(own, 8) - 1, race(own, other))


@part
def on_board(features: Record, board: Record, p: Record, seat: int, colour: int, rivals: int) -> None:
    """What a colour does on the board, in a race against so many rivals: all, or none."""
    if board.has_paths:
        path(features, board, p, seat, colour, rivals)
    else:
        ways(features, board, p, seat, colour, rivals)


@part
def figure(features: Record, board: Record, p: Record, seat: int, index: int) -> None:
    features.count, here, is_large, company = 0, p.figures[seat, index], int(index == 0), 0
    for other in range(FIGURES):
        company += p.figures[seat, other] == here
    note(features, FIGURE.to_end, is_large, min(board.to_end[here], 9))
    note(features, FIGURE.to_goal, is_large, min(board.to_goal[here], 8))
    points(features, FIGURE.value, is_large, board.value[here] + 0)
    note(features, FIGURE.company, company - 1)
