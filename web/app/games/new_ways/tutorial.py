"""Neue Wege's tutorial."""

from app.games.kit.card_tutorial import DRAG_OR_TAP, THE_END, THE_SUM, fifth_figure
from app.games.kit.tutorial import Tutorial, deck, do, leap, rival, say, tiles_on
from app.platform.i18n import N_
from keltis_core.boards import built_in
from keltis_core.boards.new_ways import NewWaysBoard
from keltis_core.rules.new_ways import NewWaysTableau

SEED = 13
TOP = "y2 y4 g9 g7 b4 b5 b7 r3  p9 y8 r1 g2 y7 y9 r8 r9  b1 p8 p2 r7 y5 p6 g6 b9 r4"
TILES = {"f2": "clover", "i3": "discard", "c2": "+2"}
MIDDLE = """
    play p2, move large g4 e5, draw deck, play b9, move large d4 c5, draw deck, play y2, move large e5 e6,
    move small f2 e3, unlay p, draw deck, play p8, move small start f1, draw deck, play p1,
    move small e3 d4, draw p, play r9, move small f1 f2, move large c5 c6, draw deck, play y4,
    move large e6 e7, draw deck, play g2, move small f2 g3, draw deck, play y5, move large e7 d8, draw deck,
    play y5, move large c6 e7, draw deck, play r3, move small start a1, draw deck, play r8,
    move large e7 f8, draw deck, play r4, move small a1 a2, draw deck, play b8, move large f8 g9, draw deck,
    play p2, move small start f1, draw deck, play b7, move large g9 g10, draw deck, play y7,
    move small f1 f2, move small a2 a3, unlay b, draw deck, play b5, move small start i1, draw deck,
    play g7, move small a3 b4, draw b, play b4, move small i1 i2, draw deck, play g6, move small f2 g3,
    draw deck, play b1, move small i2 i3, discard r10, draw deck, draw deck, play g5, move small b4 a5,
    draw r, play g4, move small g3 g4, draw deck, play b7, move small start i1, draw deck, play g10,
    move small g4 h5, draw deck, play b10, move small i1 i2, draw deck, play r7, move small h5 g6,
    move small i3 g4, draw deck, play g1, move large d8 e9, draw deck, play p6, move small g4 e5, draw deck,
    play g0, move large e9 e10, draw deck, play y3, move small e5 e6, move small e6 e7, draw deck, play p5,
    move small d4 e5, draw deck, play r3, move small g6 g7, draw deck, play r8, move small e5 g6,
    move small a5 a6, draw deck, play r2, move small g7 f8, draw deck, play r10, move small g6 g7,
    draw deck, play r0, move small e7 f8, draw deck, discard r1, draw deck, play r0, move small start f1,
    draw deck
"""

STEPS = (
    say(
        N_(
            "Walk your figures up the branching paths. In the end each scores the value shown on the "
            "left: minus at first, 10 at the top."
        ),
        "value 1",
        "value 2",
        "value 10",
    ),
    DRAG_OR_TAP,
    do(
        "play b4",
        N_("A card moves any one of your figures one space along a path, onto a space of the card’s colour."),
    ),
    do(
        "move large start i1",
        N_("You have four small figures and one large, which counts double. Send it first."),
    ),
    do(
        "draw deck",
        N_(
            "A figure barely started costs points: here −4, doubled. "
            "Figures at the start cost nothing. Each turn ends with a new card."
        ),
        "value 1",
        "score 0",
    ),
    *rival("play y9, move large start c1, draw deck"),
    do(
        "play g9",
        N_("No green space lies ahead of your figures, but a joker does. It takes any colour."),
        "field f1",
    ),
    do("move small start f1"),
    do("draw deck"),
    *rival("discard r1, draw deck"),
    do(
        "play b5",
        N_("Blue leads on to a pile of wishing stones. Drop the card on that space, and the figure follows."),
        "field i2",
    ),
    do("move large i1 i2"),
    do(
        "draw deck",
        N_(
            "Collect wishing stones in different colours: fewer than two colours cost points. Three "
            "of one colour give 10 more."
        ),
        "stones 0",
        "scale",
    ),
    *rival("play y8, move large c1 c2, draw deck"),
    do(
        "play b7",
        N_("Your cards of a colour must go up or go down: 5 after 4 means up. Equal numbers fit too."),
        "row 0 b",
    ),
    do("move large i2 i3"),
    do(
        "discard b1",
        N_("A discard tile: drop a hand card, or the last card you laid in a colour. Blue 1 no longer fits."),
        "field i3",
    ),
    do(
        "draw r",
        N_(
            "Fill your hand to eight, from the deck or the discard piles. "
            "A pile you added to in this turn is closed."
        ),
    ),
    do("draw deck"),
    *rival("play y7, move large c2 c3, draw deck"),
    do(
        "play r1",
        N_(
            "Tap one of your figures to see its paths: they fork and join. Here, any card leads to a "
            "clover. (You could always discard instead.)"
        ),
        "field f2",
    ),
    do("move small f1 f2"),
    do(
        "move large i3 g4",
        N_("A clover gives any one of your figures a free step, onto a space of any colour."),
    ),
    do(
        "draw deck",
        N_("A number tile scores at once. Tiles stay for everyone; only wishing stones are taken."),
        "field c2",
    ),
    *rival("play p9, move large c3 d4, draw deck"),
    leap(MIDDLE),
    THE_END,
    fifth_figure("play p10"),
    do("move small g7 h8"),
    THE_SUM,
)

SPOTS = NewWaysBoard.parse(built_in("new-ways-box")).spots
TUTORIAL = Tutorial(
    SEED,
    {
        "deck": deck(NewWaysTableau.PACK, TOP, SEED),
        "tiles": tiles_on(SPOTS, NewWaysTableau.TILES, TILES, SEED),
    },
    STEPS,
)
