"""The card game's tutorial."""

from app.games.kit.card_tutorial import DRAG_OR_TAP
from app.games.kit.tutorial import Tutorial, deck, do, leap, rival, say
from app.platform.i18n import N_
from keltis_core.rules.card_game import PACK

SEED = 862
TOP = """
    g3 g4 g6 n4 r5 b5 y9 y8  p10 p9 p7 p6 y7 b1 b2 r0
    g1 r3 g7 b4 y6 p4 r2 b3 y5 r6 p2 g8 ge ye r4 pe y4 be y3 re
"""
MIDDLE = """
    play y9, draw deck, pair r3 b3, draw g, draw deck, play y8, draw deck, pair p4 b4, draw deck, draw deck,
    play ge, draw deck, pair g1 b1, draw deck, draw deck, pair y6 g6, draw deck, draw deck, play r0, draw r,
    pair y7 g7, draw deck, draw deck, play r3, draw deck, pair r2 p2, draw y, draw deck, play r4, draw deck,
    play y7, draw y, play re, draw deck, play y6, draw deck, pair r8 g8, draw deck, draw deck, play y5,
    draw deck, discard r6, draw deck, play y3, draw deck, play p3, draw p, play n0, draw deck, play p2,
    draw deck, play n1, draw deck, play y10, draw deck, discard g10, draw deck, play y4, draw deck,
    discard g5, draw deck, play y4, draw deck, play p0, draw deck, play ye, draw deck, play p8, draw deck,
    play n5, draw deck, play n8 p, draw deck, discard p4, draw deck, play pe, draw deck, discard p7,
    draw deck
"""

STEPS = (
    say(
        N_("Lay your cards in rows, one for each colour. Up to three cards cost points, but nine earn 10."),
        *(f"row 0 {colour}" for colour in "rypgb"),
    ),
    DRAG_OR_TAP,
    do("play g3", N_("Begin only rows that you can make long. You hold plenty of green.")),
    do(
        "draw deck",
        N_("Under each row stands what it is worth: one card is −4. Each turn ends with a new card."),
        "row 0 g",
    ),
    *rival("play p10, draw deck"),
    do(
        "play g4",
        N_("A row must go up or go down: 4 after 3 means up, for good. Equal numbers and gaps are fine."),
        "row 0 g",
    ),
    do("draw deck"),
    *rival("play p9, draw deck"),
    do(
        "play n4 g",
        N_("A grey card fits any row that ends in its number, and makes it one card longer."),
        "row 0 g",
    ),
    do("draw deck"),
    *rival("discard y7, draw deck"),
    do(
        "pair r5 b5",
        N_("Two cards of one number are a pair. Discard them, and you win that number’s wishing stone."),
        "stone 5",
    ),
    do(
        "draw y",
        N_("Draw until you hold eight again. A discard pile will do too, if you have not just added to it."),
    ),
    do(
        "draw deck",
        N_("Collect more wishing stones: with none you lose 4 points, but three earn 4, and five 10."),
        "stones 0",
    ),
    *rival("play p7, draw deck"),
    do(
        "discard g1",
        N_("Your green goes up, so green 1 no longer fits. Instead of playing, you may discard any card."),
        "row 0 g",
    ),
    do("draw deck"),
    *rival("play p6, draw deck"),
    say(
        N_(
            "A card with a gate is an end card. It counts in its row, and closes it. "
            "Five closed rows, anyone’s, begin the last round. So does an empty deck."
        ),
        "goal",
        "deck",
    ),
    leap(MIDDLE),
    do("play ye", N_("Four rows are closed and you are ahead. Close the fifth!"), "goal", "score 0"),
    *rival("skip"),
    do(
        "play n3",
        N_("In the last round, each player may play two more cards. Your grey row takes any grey card."),
        "row 0 n",
    ),
    do("play n7", N_("Each card in the grey row scores 1."), "row 0 n"),
    say(N_("Rows and wishing stones add up to the score. In a game, tap anything to have it explained.")),
)

TUTORIAL = Tutorial(SEED, {"deck": deck(PACK, TOP, SEED)}, STEPS)
