"""How long a game still has to run, and the rule that keeps a bot from drawing it out."""

from keltis_core.notation import CARDS
from keltis_core.rules.cards import COPIES, HAND_SIZE, PUT_AWAY, CardTableau

SPARE_MOVES = 60
MOVES_A_DECK_CARD = 5


def is_dragging(tableau: CardTableau) -> bool:
    """Whether the game has taken too many moves for the cards drawn. Bots then draw only from the deck."""
    dealt = tableau.seats * HAND_SIZE + (PUT_AWAY if tableau.seats == 2 else 0)
    drawn = len(CARDS) * COPIES - dealt - tableau.deck_size
    return tableau.moves_played > SPARE_MOVES + MOVES_A_DECK_CARD * drawn
