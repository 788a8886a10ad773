"""Colours, cards and moves as they are written. All three are plain strings: `g`, `g7`, `play g7`."""

COLOURS = "rypgb"
FACES = COLOURS + "s"
NUMBERS = range(11)
CARDS = tuple(f"{colour}{number}" for colour in COLOURS for number in NUMBERS)
START = "start"

# Colours index rows, paths and piles by their place in COLOURS.
INDEX = {colour: index for index, colour in enumerate(COLOURS)}
COLOUR_OF = {card: INDEX[card[0]] for card in CARDS}
NUMBER_OF = {card: int(card[1:]) for card in CARDS}
CARD_ORDER = {card: place for place, card in enumerate(CARDS)}


def normalise(move: str) -> str:
    """A move as the engine writes it, whatever its capitals and spaces."""
    return " ".join(move.lower().split())


def sort_faces(faces: str) -> str:
    return "".join(sorted(faces, key=FACES.index))
