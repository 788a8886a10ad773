"""The tile game's tutorial."""

from app.games.kit.tutorial import Tutorial, do, leap, rival, say, stacked
from app.platform.i18n import N_
from keltis_core.notation import CARDS

SEED = 220
TOP = "b2 b8 y5 b9 b5 b0 b6 r2 g10"
MIDDLE = """
    flip, leave, flip, keep, flip, keep, flip, keep, flip, keep, flip, leave, flip, keep, flip, keep,
    flip, leave, flip, keep, flip, keep, take y5, flip, keep, flip, keep, flip, leave, take p9, flip,
    keep, flip, keep, flip, leave, flip, keep, flip, leave, flip, leave, flip, leave, flip, keep, flip,
    leave, flip, leave, flip, leave, flip, leave, flip, leave, flip, keep, take y9, flip, keep, flip,
    leave, flip, leave, flip, leave, take b7, flip, keep, take p5, flip, leave, take y8, flip, keep,
    take g2, take p3, flip, keep, take p1, flip, keep, flip, leave, take r9, flip, keep, take r10, flip,
    leave, flip, keep, flip, keep, flip, leave, flip, keep, flip, leave
"""

STEPS = (
    say(
        N_(
            "Collect tiles in five rows, one for each colour. "
            "A row scores by its length: minus for one or two tiles, 10 for six."
        ),
        "player-0",
    ),
    do("flip", N_("There are 55 tiles, 0 to 10 in each colour. All start face down.")),
    do("keep", N_("A row must go up or go down, so a low or a high number is a good start.")),
    *rival("flip, keep"),
    do(
        "flip",
        N_(
            "Your tile shows a wishing stone. Collect more: "
            "with none you lose 4 points and with one 3, but five earn 10."
        ),
        "stones 0",
    ),
    do(
        "leave",
        N_(
            "A middle number is a poor start, and a row that stays short costs points. "
            "You need not keep a tile."
        ),
    ),
    *rival("flip, keep"),
    do("flip"),
    do(
        "keep",
        N_("The second tile sets a row’s direction: 5 after 2 means up, for good. Gaps are fine."),
        "row 0 b",
    ),
    do("flip", N_("That tile shows a clover. Whoever lays one has another turn at once."), "row 0 b"),
    do(
        "leave",
        N_("Your blue goes up, so blue 0 no longer fits. It stays face up, where anyone may take it."),
        "row 0 b",
    ),
    *rival("flip, leave"),
    do(
        "take b6",
        N_(
            "Instead of flipping, you may take a face-up tile that fits. Your opponent had to leave this one."
        ),
    ),
    do("flip", N_("With three tiles, the row is worth plus points. And you laid another clover!"), "row 0 b"),
    do("keep", N_("The bonus points on a tile count in addition to its row.")),
    *rival("flip, keep"),
    leap(MIDDLE),
    do(
        "flip",
        N_("One tile is left. The game ends with the turn that flips it, and you are ahead."),
        "score 0",
    ),
    do("keep"),
    say(
        N_(
            "Rows, bonus points and wishing stones add up to the score. In a game, tap anything to "
            "have it explained."
        )
    ),
)

TUTORIAL = Tutorial(SEED, {"stock": stacked(TOP, CARDS, SEED)}, STEPS)
