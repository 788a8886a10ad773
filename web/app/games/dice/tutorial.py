"""The dice game's tutorial."""

from app.games.kit.tutorial import Tutorial, do, leap, rival, say
from app.platform.i18n import N_

SEED = 807
ROLLS = "ryggb gss  ppppy  yyypb  rpgbs  rrrrb"
MIDDLE = """
    reroll y, move b, reroll rp, move y, step y, reroll yb, move p, reroll pg, move b, reroll yg, move p,
    step r, reroll rp, move y, reroll rg, move p, reroll ryypp, move p, keep, move g, step r, reroll ypp,
    move g, reroll yg, move b, step y, reroll ry, move b, reroll bs, move p, reroll yyy, move g, keep,
    move b, step g, reroll rg, move g, reroll rp, move b, reroll ggss, move p, reroll ryys, move g,
    reroll ryy, skip
"""

STEPS = (
    say(
        N_(
            "Move your figures up the paths. In the end each scores the value shown on the left: "
            "minus at first, 10 at the top."
        ),
        "value 1",
        "value 2",
        "value 3",
        "value 9",
    ),
    do(
        "reroll ryb",
        N_("Five dice are rolled for you, and you may reroll any of them once. Go for more green."),
        "die-0",
        "die-1",
        "die-4",
    ),
    say(
        N_(
            "Two dice with a wishing stone win you one. Collect more: "
            "with none you lose 10 points, and plus points begin at four."
        ),
        "die-3",
        "die-4",
        "stones 0",
    ),
    do("move g", N_("Now pick one colour, and move exactly as many spaces as dice show it: three on green.")),
    do(
        "step g",
        N_(
            "You stopped on a clover: any one of your figures may take a free step. That gets green "
            "out of the minus points."
        ),
    ),
    *rival("keep, move p"),
    do("keep", N_("Three yellow dice lead to a leprechaun. There is no need to reroll."), "field y3"),
    do(
        "move y",
        N_(
            "A path barely begun costs points, and your four figures cannot take all five paths. You "
            "may always skip."
        ),
        "value 3",
    ),
    do("keep", N_("The leprechaun gives you another whole turn. One green die is just right."), "field g5"),
    do(
        "move g", N_("Only the space you stop on counts, not those you pass. This one gives a wishing stone.")
    ),
    *rival("keep, move r"),
    leap(MIDDLE),
    say(
        N_(
            "With two players, the game ends when five figures are in the end zone at the top, or all"
            " four of one player’s."
        ),
        "goal",
    ),
    do(
        "keep",
        N_("Four figures are in the end zone and you are ahead. Bring in the fifth!"),
        "goal",
        "score 0",
    ),
    do("move b"),
    say(N_("Figures and wishing stones add up to the score. In a game, tap anything to have it explained.")),
)

TUTORIAL = Tutorial(SEED, {"rolls": ROLLS.replace(" ", "")}, STEPS)
