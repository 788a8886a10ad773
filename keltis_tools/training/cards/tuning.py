"""Tunes the rules of thumb by self-play: `python -m keltis_tools.training.cards.tuning GAME PAIRS`."""

import random
import sys
from collections.abc import Sequence

from keltis_core.bots.cards.heuristic import best_move
from keltis_core.bots.cards.styles import MEDIUM, Style
from keltis_core.game import Game

FIXED = {
    "base": ("toll", "hurry", "in_hand", "fade", "spent", "pair", "discard_tile", "unlay", "skip"),
    "new-ways": ("reach", "free_steps", "focus", "large", "choosy"),
}
NUDGE = 0.2  # each number is tried this share of its size up and down
FIRST_RATE = 0.003  # nudges moved for each point of margin
REPORT_EVERY = 250


def play(name: str, styles: Sequence[Style], seed: int) -> list[int]:
    game = Game.new(name, [str(seat) for seat in range(len(styles))], seed)
    while (seat := game.to_move) is not None:
        moves = game.legal_moves()
        game.play(best_move(game.view(seat), styles[seat]) if len(moves) > 1 else moves[0])
    return game.scores()


def margin(name: str, one: Style, other: Style, seats: int, seed: int) -> float:
    """By how many points a seat one style beats the other, on one deal played from both sides."""
    total = 0
    for first in (0, 1):
        signs = [1 if seat % 2 == first else -1 for seat in range(seats)]
        scores = play(name, [one if sign > 0 else other for sign in signs], seed)
        total += sum(sign * score for sign, score in zip(signs, scores, strict=True))
    return total / seats


def shifted(style: Style, nudges: dict[str, float], amount: float) -> Style:
    return style._replace(**{key: getattr(style, key) + amount * nudge for key, nudge in nudges.items()})


def tune(name: str, pairs: int) -> Style:
    """Simultaneous perturbation: nudge all numbers at once, and move towards the side that won."""
    chance, style = random.Random(pairs), MEDIUM[name]
    keys = [key for key in Style._fields if key not in (*FIXED[name], "foresight")]
    for pair in range(pairs):
        nudges = {key: chance.choice((-NUDGE, NUDGE)) * max(0.5, abs(getattr(style, key))) for key in keys}
        rivals = shifted(style, nudges, 1), shifted(style, nudges, -1)
        won_by = margin(name, *rivals, chance.choice((2, 2, 4)), chance.getrandbits(64))
        style = shifted(style, nudges, won_by * FIRST_RATE * (1 - pair / pairs))
        if (pair + 1) % REPORT_EVERY == 0:
            print(pair + 1, ", ".join(f"{key}={getattr(style, key):.2f}" for key in keys), flush=True)
    return style


if __name__ == "__main__":
    tune(sys.argv[1], int(sys.argv[2]))
