"""Moves, and the reasons for them, in a player's words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, get_args

from app.games import drawing_of
from app.games.kit.words import card_name, colour_name, faces_name, path_field_name, place_name, sentence
from app.platform.i18n import N_, Counted, _, language
from app.ui.widgets import number, signed
from keltis_core.bots import Rating
from keltis_core.chance import Generator
from keltis_core.coach.advice import Advice
from keltis_core.coach.facts import Count, Flaw
from keltis_core.coach.reasons import Code, Reason, cost_of
from keltis_core.notation import INDEX
from keltis_core.rules.card_game import GREY
from keltis_core.view import View

# {this} is the better move and {that} the other, each as a sentence's subject.
# {a} and {b} are the reason's numbers, and {n} is its last; {name} says which opponent, if there are several.
REASONS: dict[Code, str | Counted] = {
    "only_move": N_("There is no other move."),
    "close": N_("The difference between the two moves is too small to matter."),
    "subtle": N_("{this} pays off more than {that}, but only in the turns that follow."),
    # Counts
    "points": N_("{this} changes your score by {a}, and {that} by {b}."),
    "cards_shut": N_(
        "{this} skips fewer cards than {that}. Cards that then no longer fit your row: {a} against {b}."
    ),
    "tiles_shut": N_(
        "{this} skips fewer tiles than {that}. Tiles that then no longer fit your row: {a} against {b}."
    ),
    "followers": N_("{this} lets more cards in your hand follow in that row than {that}: {a} against {b}."),
    "next_gap": N_(
        "{this} starts the row close to {card}, the next in your hand. {that} leaves a jump of {b}."
    ),
    "spare_card": N_(
        "{this} gives up a poorer card than {that}. Cards that each would skip in your row: {a} against {b}."
    ),
    "gift_points": N_("{this} offers the next player{name} fewer points than {that}: {a} against {b}."),
    "next_points": N_(
        "{this} sets up {card} for your next turn. "
        "The two turns can change your score by {a}; {that} allows only {b}."
    ),
    "clovers_ahead": N_(
        "{this} leaves more clovers right in front of your figures than {that}: {a} against {b}. "
        "Each is a free step to come."
    ),
    "ready_cards": N_(
        "{this} leaves you more cards that can move a figure next turn than {that}: {a} against {b}."
    ),
    "finish_steps": N_(
        "You lead, and {this} leaves you fewer steps to end the game than {that}: {a} against {b}."
    ),
    "hand_points": N_(
        "{this} goes better with your hand than {that}. "
        "Your score once its cards have moved your figures on: {a} against {b}."
    ),
    "turns_to_come": N_(
        "{this} leaves you more turns than {that}, if all draw from the deck from now on: {a} against {b}."
    ),
    "room_made": N_("Taking {card} off its row makes more cards fit again than {that}: {a} against {b}."),
    "figures_served": N_(
        "Taking {card} off its row makes room in a colour that more of your figures will "
        "soon need than {that}: {a} against {b}."
    ),
    "colours_in_reach": N_(
        "{this} keeps more colours of wishing stones within your reach than {that}: {a} against {b}."
    ),
    "tiles_near": N_(
        "{this} leaves more tiles within two steps of your figures than {that}: {a} against {b}."
    ),
    "stone_steps": N_(
        "{this} leaves you nearer than {that} to a wishing stone of a colour that you lack. "
        "Steps to go: {a} against {b}."
    ),
    "steps": N_("{this} takes you more steps forward than {that}: {a} against {b}."),
    "stone_odds": N_("A wishing stone this turn is likelier by {this} ({a}%) than by {that} ({b}%)."),
    "leprechaun_odds": N_(
        "A leprechaun, and so another turn, is likelier by {this} ({a}%) than by {that} ({b}%)."
    ),
    "clover_odds": N_("A clover is likelier by {this} ({a}%) than by {that} ({b}%)."),
    "win_odds": N_("Winning the game this turn is likelier by {this} ({a}%) than by {that} ({b}%)."),
    "long_odds": N_("A move of three spaces or more is likelier by {this} ({a}%) than by {that} ({b}%)."),
    "move_odds": N_("Being able to move at all is likelier by {this} ({a}%) than by {that} ({b}%)."),
    "mean_points": N_("{this} scores more this turn than {that}: on average {a} against {b}."),
    "mean_steps": N_("{this} moves you more spaces this turn than {that}: on average {a} against {b}."),
    "rival_win_odds": N_(
        "{that} makes it likelier than {this} that the next player{name} ends the game "
        "and wins at once: {b}% against {a}%."
    ),
    "next_win_odds": N_(
        "{this} makes it likelier than {that} that you win on your next turn, if nothing "
        "changes until then: {a}% against {b}%."
    ),
    "next_leprechaun_odds": N_(
        "{this} makes it likelier than {that} that your next turn reaches a leprechaun: {a}% against {b}%."
    ),
    "next_stone_odds": N_(
        "{this} makes it likelier than {that} that your next turn brings a wishing stone: {a}% against {b}%."
    ),
    "next_mean_points": N_(
        "{this} scores more than {that} in this turn and your next together: on average {a} against {b}."
    ),
    "row_reach": N_(
        "{this} builds a longer row than {that}. "
        "Its length with the cards of that colour in your hand: {a} against {b}."
    ),
    "row_room": N_(
        "{this} leaves more unseen numbers that can follow in its row than {that}: {a} against {b}."
    ),
    "usable_given": N_("{this} gives up fewer cards that fit your rows than {that}: {a} against {b}."),
    "colour_held": N_(
        "{this} gives up a colour that you need less than {that}. "
        "Other cards of that colour in your hand: {a} against {b}."
    ),
    "hand_score": N_(
        "{this} goes better with your hand than {that}. "
        "Your score once you have laid all that fits your rows: {a} against {b}."
    ),
    "final_score": N_("{this} lets you finish better than {that}. Your final score: {a} against {b}."),
    "score_if_ended": N_(
        "{this} lets you finish better than {that}. Your score if the last round came next: {a} against {b}."
    ),
    # Merits
    "wins": N_("{this} ends the game, and you win."),
    "wins_next": N_("{this} sets up a win: as the score stands, {card} can end the game on your next turn."),
    "stone": N_("{this} wins a wishing stone."),
    "clover_step": N_("{this} reaches a clover, for a free step."),
    "clover_turn": N_("{this} brings a clover, and so another turn."),
    "leprechaun": N_("{this} reaches a leprechaun, and so another turn."),
    "has_time": N_(
        "{card} no longer fits your row, and you can wait. Turns left: about {a}. Cards to play: {b}."
    ),
    "large_free": N_("{this} saves the large figure for a better path. Paths still to choose from: {a}."),
    "hurries": N_(
        "{this} brings the end nearer while you lead by {a}. Figures still missing in the end zone: {b}."
    ),
    "no_gap": N_("{card} makes your row longer, and all that fitted before still fits."),
    "small_gap": N_("{card} follows closely in your row, and skips only {a}."),
    "denies": N_("{this} keeps {card} from your opponent{name}, whose row it fits well."),
    "backed_start": N_("{card} starts a row, and you hold {a} more to follow."),
    "end_start": N_("A row that starts with {card} has nearly the whole colour ahead of it."),
    "dead_card": N_("{card} no longer fits your row, so you can spare that card."),
    "safe_discard": N_("{card} fits no opponent’s row, so you give nothing away."),
    "takes_fit": N_("{card} fits your row well, while a card from the deck may not."),
    "takes_more": N_("{card} fits your row, and goes with {a} more of that colour in your hand."),
    "stalls": N_("{this} spares the deck, and you need time. Turns left: about {a}. Cards to play: {b}."),
    "runs_deck": N_("{this} brings the end nearer while you lead by {a}. Cards then left in the deck: {b}."),
    "runs_stock": N_(
        "{this} brings the end nearer while you lead by {a}. "
        "Face-up tiles that an opponent could still use: {b}."
    ),
    "large_step": N_("{this} has the advantage that the large figure counts double."),
    "large_backed": Counted(
        "{this} doubles a path for which you hold {n} more card.",
        "{this} doubles a path for which you hold {n} more cards.",
    ),
    "large_room": Counted(
        "{this} doubles a path that can still get many cards: {n} fits, in your hand or unseen.",
        "{this} doubles a path that can still get many cards: {n} fit, in your hand or unseen.",
    ),
    "straggler": Counted(
        "{this} helps the figure on {field}, which still scores a minus. "
        "There is time for the others: about {n} turn.",
        "{this} helps the figure on {field}, which still scores a minus. "
        "There is time for the others: about {n} turns.",
    ),
    "stone_race": N_(
        "{this} puts you ahead of your opponent{name} in the race to the wishing stone on {field}. "
        "Steps to go: {a} against {b}."
    ),
    "near_stone": N_("{this} stops one step before a wishing stone on {field}."),
    "stone_in_reach": N_("{this} lets the cards in your hand reach the wishing stone on {field}."),
    "discard_tile": N_("{this} reaches a discard tile, which rids you of a card without costing a turn."),
    "frees_card": N_("{card} in your hand then fits your row again."),
    "keeps_open": N_("No opponent can use {card}, so you can still take that tile later."),
    "new_piece": N_("{this} brings another figure into play, which can then earn points."),
    "early_piece": Counted(
        "{this} brings another figure into play in good time: it has about {n} turn to earn points.",
        "{this} brings another figure into play in good time: it has about {n} turns to earn points.",
    ),
    "fresh_start": N_("Taking {card} off clears its row, which can then start again with any number."),
    "delays_end": N_("{this} puts off the end while you are {a} behind. Cards left in the deck: {b}."),
    "twin_card": N_("You hold {card} twice, so the second can follow without skipping a card."),
    "bonus": N_("{card} brings bonus points: +{a}."),
    "keeps_new": N_("{this} keeps the dice in {colour}, which can bring another figure into play."),
    "grows_row": N_("{this} uses your turn to make your {colour} row longer. Its length is then {a}."),
    "early_row": N_(
        "{card} starts a row while there is time. Turns left: about {a}. Unseen numbers that can follow: {b}."
    ),
    "spares_deck": N_(
        "{this} spares the deck, so the game lasts longer. "
        "Cards in your hand that you can still play: {a}. Cards in the deck: {b}."
    ),
    "grey_in_row": N_("{this} makes your {colour} row longer, and all that fitted before still fits."),
    "grey_point": N_("{card} scores a point in the grey row, and leaves your other rows as they are."),
    "grey_follows": N_("{this} makes a place for {card} in your hand, which can follow in that row."),
    "closes_spent": N_(
        "{this} closes your {colour} row, which had little left to wait for. "
        "Numbers that could still come: {a}."
    ),
    "closes_ahead": N_(
        "{this} closes the fourth row while you lead by {a}. The fifth begins the last round."
    ),
    "stops_ahead": N_("{this} closes the fifth row, so the last round begins while you lead by {a}."),
    "lone_card": N_("You can spare {card}: you have no row and no other card in that colour."),
    "best_finish": N_("{this} leads to the highest final score that your hand allows: {a}."),
    "denies_pair": N_("{this} keeps {card} from your opponent{name}, who holds the other half of a pair."),
    "takes_last": N_("{card} raises what you can score in the last round: +{a}."),
    "takes_partner": N_(
        "{card} makes a pair with a card in your hand, and wishing stone {a} is still there."
    ),
    "takes_grey": N_("{card} can always be played: in the grey row, or on a row that ends in its number."),
    "takes_end": N_("{card} can make your row longer at any time, as its last card."),
    # Flaws
    "loses": N_("{that} ends the game, and you lose."),
    "opens_end": N_("{that} lets your opponent{name} end the game and win with one card in {colour}."),
    "hurries_behind": N_(
        "{that} brings the end nearer while you are {a} behind. Figures still missing in the end zone: {b}."
    ),
    "own_shut": N_("{that} means that {card} in your own hand no longer fits."),
    "row_end": N_(
        "{that} comes too soon: no other number can follow, and you could still play {card} later."
    ),
    "mid_start": Counted(
        "{card} starts a row in the middle. Up or down, at least {n} of that colour then no longer fits.",
        "{card} starts a row in the middle. Up or down, at least {n} of that colour then no longer fit.",
    ),
    "lone_start": N_("{card} starts a row, and you hold no card to follow."),
    "throws_away": N_("{that} throws away a good card: {card} follows closely in your own row."),
    "gift": N_("{that} lets your opponent{name} take {card} and make good use of it."),
    "wastes_turn": N_("{that} uses up a turn that you need. Turns left: about {a}. Cards to play: {b}."),
    "takes_useless": N_("{card} does not fit your row."),
    "takes_poor": Counted(
        "{card} fits your row badly, and would skip {n} card.",
        "{card} fits your row badly, and would skip {n} cards.",
    ),
    "large_bare": N_("{that} doubles a path for which you hold few cards: {a}."),
    "open_shut": N_("{that} means that {card}, which lies face up, no longer fits your row."),
    "can_wait": N_("{that} wastes a turn: nobody else can use that tile, so you could still take it later."),
    "short_row": N_("{card} starts a row that must score a minus: its length can reach only {a}."),
    "last_flip": N_(
        "{that} ends the game, as no other is left. Face-up tiles that still fit your rows: {a}."
    ),
    "last_piece": N_("{that} uses your last figure, which closes the fifth path to you."),
    "hurries_unready": N_(
        "{that} brings the end nearer too soon. Steps that your figures still need to the end zone: {a}. "
        "An opponent’s: {b}."
    ),
    "thin_row": Counted(
        "{card} starts a row that scores −{a}, and only {n} more tile of that colour can still follow.",
        "{card} starts a row that scores −{a}, and only {n} more tiles of that colour can still follow.",
    ),
    "extra_row": N_(
        "{card} starts yet another row with a minus. Rows of yours that are still too short to score: {a}."
    ),
    "takes_unbegun": Counted(
        "{card} would start a new row, while {n} unseen card fits the rows that you have.",
        "{card} would start a new row, while {n} unseen cards fit the rows that you have.",
    ),
    "passes_by": N_("{that} jumps over the prize on {field}."),
    "late_row": Counted(
        "{card} starts a row that scores −{a}, with only about {n} turn left to make up for it.",
        "{card} starts a row that scores −{a}, with only about {n} turns left to make up for it.",
    ),
    "grey_wasted": N_("{card} could make one of your other rows longer, instead of the grey one."),
    "grey_too_soon": N_("{that} comes too soon: the grey card could follow {card}, which you hold."),
    "grey_can_wait": Counted(
        "{card} can wait for a row that ends in its number. There is time: about {n} turn.",
        "{card} can wait for a row that ends in its number. There is time: about {n} turns.",
    ),
    "grey_first": N_("{that} takes away the place for {card}, which could go on that row first."),
    "end_can_wait": N_("{card} can wait: it still fits in the last round, and then costs you no turn."),
    "closes_early": Counted(
        "{that} closes your {colour} row while {n} more card could join it. An end card still fits later.",
        "{that} closes your {colour} row while {n} more cards could join it. An end card still fits later.",
    ),
    "closes_behind": N_(
        "{that} closes the fourth row while you are {a} behind. The fifth begins the last round."
    ),
    "stops_behind": N_("{that} closes the fifth row, so the last round begins while you are {a} behind."),
    "stops_early": N_("{that} closes the fifth row, so the last round begins before you have a clear lead."),
    "throws_grey": N_("{that} throws away a sure point: {card} always fits your grey row."),
    "throws_end": N_("{that} throws away a good card: {card} can make your row longer at any time."),
    "gift_end": N_("{that} offers {card} to your opponent{name}, who has a row in that colour."),
    "gift_pair": N_("{that} offers {card} to your opponent{name}, who holds the other half of a pair."),
    "breaks_pair": N_("{that} breaks up a pair with {card}, which could win a wishing stone."),
    "half_pair": N_("{card} may yet become half of a pair, as wishing stone {a} is still there."),
    "pair_can_wait": Counted(
        "{that} can wait, and gives up a card that fits your rows. There is time: about {n} turn.",
        "{that} can wait, and gives up a card that fits your rows. There is time: about {n} turns.",
    ),
    "deck_offers": N_("{that} costs you a new card from the deck. Unseen cards that fit your rows: {a}%."),
}
# Instead of a comparison, when the better move skips nothing.
ONLY_ONE_SKIPS: dict[Code, Counted] = {
    "cards_shut": Counted(
        "{that} skips {n} card, which then no longer fits your row.",
        "{that} skips {n} cards, which then no longer fit your row.",
    ),
    "tiles_shut": Counted(
        "{that} skips {n} tile, which then no longer fits your row.",
        "{that} skips {n} tiles, which then no longer fit your row.",
    ),
}


def advice_text(view: View[Any], advice: Advice, names: Sequence[str]) -> str:
    """A best move, and what speaks for it."""
    return f"{line_text(view, advice.explained)}. {merits_text(view, advice, names)}".strip()


def merits_text(view: View[Any], advice: Advice, names: Sequence[str]) -> str:
    """The reason for a best move, and another that is as good. A worse one is first called so."""
    said = []
    if advice.other and cost_of(advice.explained, advice.other) and _leaves_worse_move_unclear(advice.reason):
        said.append(sentence(_("{that} would be worse.", that=subject_text(view, advice.other.move))))
    if advice.reason.code != "close":
        said.append(reason_text(view, advice.reason, names))
    if equal := advice.equal:
        said.append(_("Just as good: {move}.", move=move_text(view, equal.move)))
    return " ".join(said)


def _leaves_worse_move_unclear(reason: Reason) -> bool:
    """Odds and averages say by themselves which of two rolls is the worse, and the dice take long to name."""
    if reason.code.endswith("_odds") or "mean_" in reason.code:
        return False
    return reason.code == "subtle" or reason.code in (*get_args(Count), *get_args(Flaw))


def reason_text(view: View[Any], reason: Reason, names: Sequence[str]) -> str:
    """Why the better of two moves is the better."""
    code, what, text = reason.code, reason.what, _template(reason)
    as_text = _tenths if "mean_" in code else signed if code in ("points", "next_points") else number
    words = dict(zip("ab", map(as_text, reason.numbers), strict=False))
    words["n"] = str(reason.numbers[-1]) if reason.numbers else ""
    words |= zip(("this", "that"), (subject_text(view, move) for move in reason.moves), strict=False)
    words["name"] = f" ({names[reason.seat]})" if reason.seat is not None and len(names) > 2 else ""
    for key, name in (
        ("card", card_name),
        ("colour", colour_name),
        ("field", drawing_of(view.game).field_name),
    ):
        if f"{{{key}}}" in text:
            words[key] = name(what)
    sentences = re.split(r"(?<=\. )", text)  # before any name is filled in
    return "".join(sentence(each.format(**words)) for each in sentences)


def _template(reason: Reason) -> str:
    message = REASONS[reason.code]
    if reason.code in ONLY_ONE_SKIPS and not reason.numbers[0]:
        message = ONLY_ONE_SKIPS[reason.code]
    return message.form_for(reason.numbers[-1]) if isinstance(message, Counted) else _(message)


def _tenths(tenths: int) -> str:
    return f"{tenths / 10:.1f}".replace("-", "−").replace(".", "." if language() == "en" else ",")


def line_text(view: View[Any], rating: Rating) -> str:
    """A move, and the rest of the turn as the coach would play it, without the steps that are forced."""
    return line_texts(view, [rating])[0]


def line_texts(view: View[Any], ratings: Sequence[Rating]) -> list[str]:
    return [" → ".join(steps) for steps in _lines(view, ratings)]


def line_steps(view: View[Any], rating: Rating) -> list[str]:
    return _lines(view, [rating])[0]


def _lines(view: View[Any], ratings: Sequence[Rating]) -> list[list[str]]:
    """Making up the hidden cards takes long, so it is done once at most."""
    imagined = cache(lambda: view.imagine(Generator(0)))

    def steps(rating: Rating) -> Iterator[str]:
        yield move_text(view, rating.move)
        if rating.then:
            position = imagined().copy()
            for made, move in pairwise((rating.move, *rating.then)):
                position.apply(made)
                now = View.of(view.game, position, view.seat)
                if len(now.legal_moves()) > 1:
                    yield move_text(now, move)

    return [list(steps(rating)) for rating in ratings]


def move_text(view: View[Any], move: str) -> str:
    """One of the view's legal moves, as an instruction."""
    match move.split():
        case ["play", card] if card[0] != GREY:
            return _("Play {card}", card=card_name(card))
        case ["play", card, *onto]:
            colour = colour_name(onto[0] if onto else GREY)
            return _("Play {card} to the {colour} row", card=card_name(card), colour=colour)
        case ["pair", one, other]:
            return _("Discard {one} and {other} as a pair", one=card_name(one), other=card_name(other))
        case ["discard", card]:
            return _("Discard {card}", card=card_name(card))
        case ["unlay", colour]:
            last = view.tableau.rows[view.seat][INDEX[colour]][-1]
            return _("Discard {card} from its row", card=card_name(f"{colour}{last}"))
        case ["draw", "deck"]:
            return _("Draw from the deck")
        case ["draw", colour]:
            return _("Draw {card}", card=card_name(view.tableau.pile(colour)[-1]))
        case ["enter", size]:
            return _("Send the large figure") if size == "large" else _("Send a small figure")
        case ["move", "large", _here, there]:
            return _("Move the large figure to {field}", field=place_name(there))
        case ["move", "small", here, there]:
            origin, field = place_name(here), place_name(there)
            return _("Move a small figure from {origin} to {field}", origin=origin, field=field)
        case ["move" | "step", _colour]:
            walk = next(event for event in view.preview(move).events if event.kind == "walk")
            return _("Move to {field}", field=path_field_name(walk.to))
        case ["flip"]:
            return _("Flip a tile")
        case ["take", tile]:
            return _("Take {tile}", tile=card_name(tile))
        case ["keep"] if view.tableau.phase == "decide":
            return _("Keep {tile}", tile=card_name(view.tableau.flipped[-1]))
        case ["leave"]:
            return _("Leave {tile}", tile=card_name(view.tableau.flipped[-1]))
        case ["keep"]:
            return _("Keep all")
        case ["reroll", faces] if faces == view.tableau.dice:
            return _("Reroll all")
        case ["reroll", faces]:
            return _("Reroll {faces}", faces=faces_name(faces))
        case ["skip"] if view.tableau.phase == "last":
            return _("Play no more cards")
    return _("Skip")


def subject_text(view: View[Any], move: str) -> str:
    """The same, as the subject of a sentence."""
    match move.split():
        case ["play", card] if card[0] != GREY:
            return _("playing {card}", card=card_name(card))
        case ["play", card, *onto]:
            colour = colour_name(onto[0] if onto else GREY)
            return _("playing {card} to the {colour} row", card=card_name(card), colour=colour)
        case ["pair", one, other]:
            return _("pairing {one} with {other}", one=card_name(one), other=card_name(other))
        case ["discard", card]:
            return _("discarding {card}", card=card_name(card))
        case ["unlay", colour]:
            last = view.tableau.rows[view.seat][INDEX[colour]][-1]
            return _("taking {card} off its row", card=card_name(f"{colour}{last}"))
        case ["draw", "deck"]:
            return _("drawing from the deck")
        case ["draw", colour]:
            return _("taking {card}", card=card_name(view.tableau.pile(colour)[-1]))
        case ["enter", size]:
            return _("sending the large figure") if size == "large" else _("sending a small figure")
        case ["move", "large", _here, there]:
            return _("the large figure’s step to {field}", field=place_name(there))
        case ["move", "small", here, there]:
            return _(
                "a small figure’s step from {origin} to {field}",
                origin=place_name(here),
                field=place_name(there),
            )
        case ["move" | "step", _colour]:
            walk = next(event for event in view.preview(move).events if event.kind == "walk")
            return _("moving to {field}", field=path_field_name(walk.to))
        case ["flip"]:
            return _("flipping a tile")
        case ["take", tile]:
            return _("taking {card}", card=card_name(tile))
        case ["keep"] if view.tableau.phase == "decide":
            return _("keeping {tile}", tile=card_name(view.tableau.flipped[-1]))
        case ["leave"]:
            return _("leaving {tile}", tile=card_name(view.tableau.flipped[-1]))
        case ["keep"]:
            return _("keeping all dice")
        case ["reroll", faces] if faces == view.tableau.dice:
            return _("rerolling all dice")
        case ["reroll", faces]:
            return _("rerolling “{faces}”", faces=faces_name(faces))
        case ["skip"] if view.tableau.phase == "last":
            return _("playing no more cards")
    return _("skipping")
