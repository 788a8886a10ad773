"""The last two cards, which can be worked out exactly: what one seat lays makes no difference to another."""

from collections.abc import Sequence
from random import Random

from keltis_core.position import Position
from keltis_core.rules.card_game import CardGameTableau
from keltis_core.rules.hands import HiddenCards
from keltis_core.view import View

WORLDS = 24  # in which the rivals' last cards are tried

Line = tuple[int, tuple[str, ...]]  # a final score, and the moves that lead to it


def own_position(view: View[CardGameTableau]) -> Position[CardGameTableau]:
    """Holds the seat's hand and no other hidden card: enough for any move but a draw from the deck."""
    hands = [list(view.hand) if seat == view.seat else [] for seat in range(view.tableau.seats)]
    return Position(view.tableau, HiddenCards(hands, []))


def merit(line: Line) -> tuple[int, bool]:
    """The highest score is best, and a card that gains nothing is not laid."""
    score, moves = line
    return score, moves[0] == "skip"


def best_line(position: Position[CardGameTableau], moves: Sequence[str] = ()) -> Line:
    """The mover's best way to finish. It begins with one of `moves`, if any are given."""
    seat = position.tableau.to_move
    lines: list[tuple[int, tuple[str, ...]]] = []
    for move in moves or position.legal_moves():
        after = position.copy()
        after.apply(move)
        if after.tableau.ending or after.tableau.to_move != seat:
            lines.append((after.tableau.score(seat), (move,)))
        else:
            score, rest = best_line(after)
            lines.append((score, (move, *rest)))
    return max(lines, key=merit)


def play_out(position: Position[CardGameTableau]) -> None:
    """Every seat that is still to lay its last cards lays the best."""
    while not position.tableau.ending:
        for move in best_line(position)[1]:
            position.apply(move)


def final_scores(view: View[CardGameTableau]) -> list[list[int]]:
    """Every seat's final score in each of some worlds. The same view always gives the same worlds."""
    chance, found = Random(view.tableau.moves_played), []
    for _ in range(WORLDS):
        world = view.imagine(chance)
        play_out(world)
        found.append(world.tableau.scores())
    return found


def chance_with(score: int, seat: int, worlds: Sequence[Sequence[int]]) -> float:
    """The seat's mean share of the win, if it ends with that score."""
    total = 0.0
    for scores in worlds:
        rivals = [*scores[:seat], *scores[seat + 1 :]]
        total += (score >= max(rivals)) / (1 + rivals.count(score))
    return total / len(worlds)
