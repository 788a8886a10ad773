"""The numbers behind the rules of thumb: a beginner's, and those that self-play tuned."""

from typing import NamedTuple


class Style(NamedTuple):
    """Worths are in points, unless they are factors."""

    # Cards
    turns_a_step: float = 1.2  # turns expected for each step that would fill the goal area,
    spare_turns: float = 2.0  # plus these,
    crowd: float = 0.2  # and fewer by this share for each player after the second
    luck: float = 1.0  # factor on the chance of drawing an unseen card
    held: float = 0.9  # how surely a held card that fits will be played
    care: float = 2.5  # the cost of shutting out one card
    last_turns: float = 6.0  # care fades over so many last turns
    tempo: float = 0.0  # for playing rather than discarding
    fitting: float = 0.5  # the least cost of discarding a card that fits
    keep: float = 0.4  # factor on what a discarded card would have gained
    patience: float = 3.0  # what a card gains by waiting for its time
    gift: float = 1.0  # the cost of discarding the very card that the next player needs
    deck: float = 1.2  # an unknown card
    # The board
    now: float = 0.3  # factor on the next step's gain
    later: float = 0.7  # factor on the gains after it
    stone: float = 1.2  # factor on a wishing stone's points
    clover: float = 2.0
    foresight: float = 1.0  # 1 to check who wins before ending the game, 0 not to
    # The base game
    reach: float = 1.0  # steps for each card hoped for
    free_steps: float = 1.5  # steps expected from clovers
    onward: float = 0.0  # factor on all that the figure can hope to gain
    focus: float = 0.6  # the share of the turns left that one path may get
    for_large: float = 0.0  # more care for the large figure's colour,
    for_far: float = 0.0  # and for that of a figure near its path's end
    large: float = 3.0  # the cards to hope for on the large figure's path,
    choosy: float = 0.7  # and so many more for each small figure that could go instead
    # Neue Wege
    toll: float = 1.5  # the cost of a step,
    hurry: float = 6.0  # which rises by this much towards the end,
    in_hand: float = 0.7  # and falls by this much if its card is held
    fade: float = 0.9  # factor on each further step
    spent: float = 0.9  # factor on the prospects that a figure leaves behind
    pair: float = 0.35  # the share of a set's points that its second stone earns
    discard_tile: float = 0.7
    unlay: float = 1.5  # for each card that a row can take again
    skip: float = 0.3  # the cost of passing up a tile


# A beginner jumps ahead in rows, sends the large figure first, looks only at the next few fields,
# overlooks the discard piles and the other players, and ends the game without counting.
BEGINNER = Style(care=1.0, tempo=2.0, gift=0.0, deck=1e4, foresight=0.0, large=0.0, choosy=0.0, unlay=0.0)

EASY = {"base": BEGINNER, "new-ways": BEGINNER._replace(now=0.8, fade=0.5, pair=0.0)}
MEDIUM = {
    "base": Style(
        turns_a_step=1.34,
        spare_turns=2.0,
        crowd=0.14,
        luck=1.09,
        held=2.34,
        care=4.34,
        last_turns=5.42,
        tempo=0.43,
        fitting=6.45,
        keep=0.32,
        patience=21.32,
        gift=3.16,
        deck=0.88,
        now=-0.11,
        later=1.41,
        stone=2.17,
        clover=3.32,
        reach=0.54,
        free_steps=0.78,
        onward=0.16,
        focus=0.82,
        for_large=0.85,
        for_far=0.56,
        large=4.96,
        choosy=0.44,
    ),
    "new-ways": Style(
        turns_a_step=1.76,
        spare_turns=1.19,
        crowd=0.63,
        luck=0.88,
        held=1.31,
        care=2.04,
        last_turns=10.98,
        tempo=0.31,
        fitting=0.13,
        keep=0.13,
        patience=4.3,
        gift=3.37,
        deck=0.51,
        now=1.04,
        later=0.92,
        stone=2.48,
        clover=4.86,
        toll=5.97,
        hurry=3.98,
        in_hand=4.6,
        fade=0.84,
        spent=0.6,
        pair=0.45,
        discard_tile=2.9,
        unlay=2.27,
        skip=0.66,
    ),
}
