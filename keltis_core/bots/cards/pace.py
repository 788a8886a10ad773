"""How long a game still has to run, and the rule that keeps a bot from drawing it out."""

from keltis_core.rules.hands import HAND_SIZE, HandTableau

SPARE_MOVES = 60
MOVES_A_DECK_CARD = 5


def is_dragging(tableau: HandTableau) -> bool:
    """Whether the game has taken too many moves for the cards drawn. Bots then draw only from the deck."""
    drawn = tableau.PACK.in_play(tableau.seats) - tableau.seats * HAND_SIZE - tableau.deck_size
    return tableau.moves_played > SPARE_MOVES + MOVES_A_DECK_CARD * drawn
