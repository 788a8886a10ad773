"""The rules of each game, in the same five parts."""

from collections.abc import Callable
from typing import NamedTuple

from app.games import pieces, words
from app.html import Child, h
from app.i18n import _
from app.learn import pictures
from app.learn.pictures import item, ruling, steps, token
from keltis_core.boards.board import Board


class Page(NamedTuple):
    aim: Child
    turn: Child
    specials: Child
    end: Child
    score: Child
    origin: str  # which parts of the built-in board are our own


def base(board: Board) -> Page:
    return Page(
        aim=(
            h("p", _("Play cards to walk your figures far up five paths. A path barely begun costs points.")),
            _figures(),
        ),
        turn=(
            _hand(),
            steps(
                _("Play a card to your row of its colour, or discard it face up."),
                _(
                    "If you played, move one stone on that colour’s path. "
                    "A row’s first card brings in a figure of your choice."
                ),
                _("Draw a card from the deck or from the top of a discard pile."),
            ),
            _card_rows(),
            h(
                "p",
                _(
                    "If your figure is already at the end of its path, "
                    "the card moves another of your figures one stone."
                ),
            ),
            ruling(_("That step must be made if it can be, and never brings in a new figure.")),
            ruling(_("You may not draw the card you have just discarded. An option allows it.")),
        ),
        specials=(
            token("stone", _("Wishing stone: the first to arrive takes it.")),
            _number_tile(),
            token(
                "clover",
                _(
                    "Clover: move any one of your figures that is on a path one stone. "
                    "The tile it reaches goes off too."
                ),
            ),
            ruling(_("A clover’s step is compulsory, unless none of your figures can take it.")),
        ),
        end=_card_end(),
        score=(
            _card_score(board),
            pictures.stone_values(board),
            ruling(
                _("Our copy of the rulebook garbles this table, so the built-in board has the tile game’s.")
            ),
            _card_tie(),
        ),
        origin=_(
            "Which stones are dark, and so get a tile, is our own layout. "
            "Some values come from other descriptions of the game."
        ),
    )


def new_ways(board: Board) -> Page:
    return Page(
        aim=(
            h(
                "p",
                _(
                    "Play cards to walk your figures up the branching "
                    "ways, and collect wishing stones in many colours."
                ),
            ),
            _figures(),
        ),
        turn=(
            _hand(),
            steps(
                _("Play a card to your row of its colour, or discard it face up."),
                _(
                    "If you played, move any one of your figures one field up a way, "
                    "onto the card’s colour or a joker. Figures may share a field."
                ),
                _(
                    "Fill your hand to eight from the deck or the discard piles. "
                    "A pile you added to in this turn is closed."
                ),
            ),
            _card_rows(),
            ruling(_("A card may be played only if it can move a figure.")),
        ),
        specials=(
            item(pieces.symbol("*"), _("Joker: a card of any colour leads here.")),
            token(
                "stone p",
                _(
                    "Wishing stones: a single one goes to the first to arrive. "
                    "A pile gives one to each figure, while its five last."
                ),
            ),
            _number_tile(),
            token(
                "clover",
                _(
                    "Clover: you may move any of your figures one field, whatever its colour. "
                    "That field goes off too."
                ),
            ),
            token(
                "discard",
                _("Discard tile: you may discard a hand card or the last card of one of your rows."),
            ),
            ruling(_("A clover may bring in a figure from the start.")),
            ruling(
                _(
                    "When a row loses its last card, its direction is what the other cards show. "
                    "No figure moves back."
                )
            ),
            ruling(
                _(
                    "Everyone saw each wishing stone taken, so the table shows their colours. "
                    "A setting hides them."
                )
            ),
        ),
        end=_card_end(),
        score=(
            _card_score(board),
            pictures.table(_("Points by number of different stone colours"), board.stones),
            pictures.example(
                (h("span.set", [pieces.stone("g")] * 3), h("b", "+10")),
                _("Each colour of which you hold three or more stones gives 10 more, once."),
                _("Three of a colour"),
            ),
            _card_tie(),
        ),
        origin=_(
            "The ways, the fields’ colours, the places of tiles "
            "and piles, and some rows’ values are our own layout."
        ),
    )


def tiles(board: Board) -> Page:
    return Page(
        aim=h(
            "p", _("Collect long rows of tiles, one for each colour. A row that stays short costs points.")
        ),
        turn=(
            h("p", _("There are 55 tiles, 0 to 10 in each colour. All start face down.")),
            item(pieces.tile_back(), _("Either flip a tile, then keep it or leave it face up for anyone.")),
            item(pieces.tile("y9"), _("Or take a tile that lies face up.")),
            h(
                "p",
                _(
                    "You may only have a tile that fits your row of its colour. "
                    "A row goes up or down, and its second tile decides which."
                ),
            ),
            pictures.row("r0 r3 r9", "r1", _("Going up: a 1 no longer fits."), pieces.tile),
            pictures.row("b10 b7 b1", "b4", _("Going down: a 4 no longer fits."), pieces.tile),
        ),
        specials=(
            token("stone", _("Wishing stone: counts for the table below.")),
            token("+3", _("Number: that many bonus points.")),
            token("clover", _("Clover: whoever lays it has another turn at once.")),
        ),
        end=(
            h("p", _("The game ends with the turn that flips the last tile.")),
            ruling(_("A clover on that tile gives no further turn.")),
        ),
        score=(
            h("p", _("Add up your rows, bonus points and wishing stones. A colour with no row scores 0.")),
            pictures.table(_("Points by a row’s length"), board.rows, first=1),
            pictures.stone_values(board),
            _tie(),
        ),
        origin=_("Nothing here is our own layout. What each tile shows was model-labelled from photographs."),
    )


def dice(board: Board) -> Page:
    return Page(
        aim=(
            h(
                "p",
                _(
                    "Roll dice to move your pieces far up the paths, and collect wishing stones. "
                    "A path barely begun costs points."
                ),
            ),
            item(
                [pieces.figure(0)] * 4,
                _("You have four pieces for five paths, and at most one on each path."),
            ),
        ),
        turn=(
            steps(
                _("Roll five dice. You may reroll any of them once."),
                _("If two or more show a wishing stone, take one stone."),
                _(
                    "Move in one colour, exactly as many fields as dice show it, or skip. "
                    "Steps past the last field are lost."
                ),
            ),
            pictures.example(
                map(pieces.die, "yggss"),
                _("One wishing stone, then one field on yellow or two on green."),
                words.faces_name("yggss"),
            ),
        ),
        specials=(
            h("p", _("Only the field that a piece stops on goes off.")),
            token("stone", _("Wishing stone: take one.")),
            token(
                "clover",
                _(
                    "Clover: you may move any piece one field, or bring in a new one. "
                    "That field goes off too."
                ),
            ),
            token("leprechaun", _("Leprechaun: take another whole turn.")),
            token(
                "forbidden",
                _("Forbidden, on the board’s harder side: a piece may pass, but never stop here."),
            ),
            ruling(_("When all 40 wishing stones are taken, nobody gets more.")),
        ),
        end=(
            h(
                "p",
                _(
                    "The game ends at once when 5, 7 or 8 pieces (with 2, 3 or 4 players) are in "
                    "the goal area, or all four of one player’s. The last one’s field does nothing."
                ),
            ),
            h("p", _("In a match you play both sides of the board and add the scores.")),
        ),
        score=(
            h("p", _("Add up your pieces’ values and your wishing stones. A piece at the start scores 0.")),
            pictures.row_values(board),
            pictures.stone_values(board),
            _tie(),
        ),
        origin=_(
            "The special fields are our own layout, but for the clover on pink 7. "
            "Some rows’ values are taken from the base game."
        ),
    )


def _figures() -> Child:
    figures = pieces.figure(0), pieces.figure(0, "large")
    return item(
        figures,
        _("You have four small figures and one large. The large one counts double, minus points too."),
    )


def _hand() -> Child:
    return h(
        "p",
        _(
            "You hold eight cards. Each colour has 0 to 10 twice; "
            "with two players, 30 cards are put away unseen."
        ),
    )


def _card_rows() -> Child:
    return (
        h(
            "p",
            _(
                "A row goes up or down, and its first two different numbers decide which. "
                "Equal numbers and gaps are fine."
            ),
        ),
        pictures.row("g2 g5 g5 g8", "g1", _("Going up: a 1 no longer fits.")),
        pictures.row("p9 p9 p6 p3", "p4", _("Going down: a 4 no longer fits.")),
    )


def _number_tile() -> Child:
    return token("+2", _("Number: everyone who arrives scores it at once. It is never doubled."))


def _card_end() -> Child:
    return (
        h(
            "p",
            _(
                "The game ends at once when a fifth figure, counting all players, enters the goal area: "
                "the top three rows. Its tile does nothing."
            ),
        ),
        h("p", _("It also ends when the deck’s last card is drawn.")),
    )


def _card_score(board: Board) -> Child:
    text = _(
        "Add up your figures’ values (the large one doubled), bonus points and wishing stones. "
        "A figure at the start scores 0."
    )
    return h("p", text), pictures.row_values(board)


def _tie() -> Child:
    return h("p", _("The highest total wins. Tied players share the win."))


def _card_tie() -> Child:
    return h(
        "p",
        _(
            "The highest total wins. "
            "Tied players share the win, unless the option lets wishing stones decide."
        ),
    )


PAGES: dict[str, Callable[[Board], Page]] = {"base": base, "new-ways": new_ways, "tiles": tiles, "dice": dice}
