"""Moves, and the reasons for them, in a player's words."""

from collections.abc import Sequence
from typing import Any

from app.games import drawing_of
from app.games.kit.words import card_name, faces_name, path_field_name, place_name
from app.platform.i18n import N_, _, language, ngettext
from app.ui.widgets import signed
from keltis_core.bots import Rating
from keltis_core.chance import Generator
from keltis_core.coach.advice import Advice
from keltis_core.coach.reasons import Code, Reason
from keltis_core.coach.review import Swing
from keltis_core.notation import INDEX
from keltis_core.view import View

# "It" is the better move.
# {a} and {b} are the reason's numbers; {name} says which rival, if there are several.
REASONS: dict[Code, str] = {
    "only_move": N_("It is the only move."),
    "close": N_("It is close: nothing plain tells the two apart."),
    "subtle": N_("No single count tells the two apart; the difference shows only later in the game."),
    # Counts
    "points": N_("It changes your score by {a}, the other move by {b}."),
    "cards_shut": N_("It shuts fewer cards out of your row: {a} against {b}."),
    "tiles_shut": N_("It shuts fewer tiles out of your row: {a} against {b}."),
    "followers": N_("You hold more cards that can follow it: {a} against {b}."),
    "spare_card": N_("That card is easier to spare: playing it would shut out more cards, {a} against {b}."),
    "ready_cards": N_(
        "It leaves more cards in your hand that could move a figure next turn: {a} against {b}."
    ),
    "colours_in_reach": N_("It keeps more colours of wishing stones within your reach: {a} against {b}."),
    "tiles_near": N_("It leaves more tiles within two steps of your figures: {a} against {b}."),
    "stone_steps": N_(
        "It brings you nearer to a wishing stone of a colour that you lack. Steps to go: {a} against {b}."
    ),
    "steps": N_("It takes you more steps forward: {a} against {b}."),
    "stone_odds": N_("It is likelier to bring a wishing stone this turn: {a}% against {b}%."),
    "leprechaun_odds": N_("It is likelier to reach a leprechaun, and so another turn: {a}% against {b}%."),
    "clover_odds": N_("It is likelier to reach a clover: {a}% against {b}%."),
    "win_odds": N_("It is likelier to win the game this turn: {a}% against {b}%."),
    "long_odds": N_("It is likelier to give a move of three fields or more: {a}% against {b}%."),
    "move_odds": N_("It is likelier to leave you a piece that can move: {a}% against {b}%."),
    "mean_points": N_("On average it lets you score more this turn: {a} against {b}."),
    "mean_steps": N_("On average it lets you move more fields this turn: {a} against {b}."),
    # Merits
    "wins": N_("It ends the game, and you win."),
    "stone": N_("It wins a wishing stone."),
    "clover_step": N_("It reaches a clover, for a free step."),
    "clover_turn": N_("Its clover gives you another turn."),
    "leprechaun": N_("The leprechaun gives you another turn."),
    "has_time": N_(
        "You can wait, and {card} no longer fits your row. Turns left: about {a}. Cards to play: {b}."
    ),
    "large_free": N_("It saves the large figure for a better path. Paths still to choose from: {a}."),
    "hurries": N_("You lead by {a}, and it brings the end nearer. Figures still to come home: {b}."),
    "no_gap": N_("With {card} your row grows and shuts nothing out."),
    "small_gap": N_("Your row can take {card} at little cost: it shuts out only {a}."),
    "denies": N_("It keeps {card} from a rival{name}, for whose row it is next in line."),
    "backed_start": N_("It starts a row with {card}, and you hold {a} more to follow it."),
    "end_start": N_("A row that starts with {card} has nearly the whole colour ahead of it."),
    "dead_card": N_("It gets rid of {card}, which no longer fits your row."),
    "safe_discard": N_("It gives nothing away: {card} fits no rival’s row."),
    "takes_fit": N_(
        "You are sure to get {card}, which fits your row well. Cards that it would shut out: {a}."
    ),
    "stalls": N_("It spares the deck, and you need time. Turns left: about {a}. Cards to play: {b}."),
    "runs_deck": N_("You lead by {a}, so run the deck down. Cards left after this one: {b}."),
    "large_step": N_("It advances the large figure, which counts double."),
    "large_backed": N_("It doubles a path for which you hold {a} more cards."),
    "large_room": N_("It doubles a path that can still get many cards: {a} fit, in your hand or unseen."),
    "stone_race": N_("It races a rival{name} to the wishing stone on {field}. Steps to go: {a} against {b}."),
    "near_stone": N_("It stops one step before the wishing stone on {field}."),
    "near_clover": N_("It stops one step before the clover on {field}."),
    "discard_tile": N_("It reaches a discard tile, which rids you of a card without costing a turn."),
    "reopens": N_("It takes {card} off your row, which makes room again for {a} more."),
    "keeps_open": N_("No rival can use {card}, so you can still take it later."),
    "new_piece": N_("It brings another piece into play, which can then earn points. Pieces in play: {a}."),
    # Flaws
    "loses": N_("The other move ends the game, and you lose."),
    "opens_end": N_(
        "The other move lets a rival{name} who is not behind you end the game with one more figure."
    ),
    "hurries_behind": N_(
        "The other move brings the end nearer while you are {a} behind. Figures still to come home: {b}."
    ),
    "own_shut": N_("The other move shuts out {card} in your own hand."),
    "row_end": N_("The other move closes your row with {card}, which would still fit later."),
    "mid_start": N_(
        "The other move starts a row in the middle, with {card}: up or down, it shuts out at least {a}."
    ),
    "lone_start": N_("The other move starts a row with {card}, and you hold no card to follow it."),
    "throws_away": N_("The other move throws away {card}, which is next in line for your own row."),
    "gift": N_("The other move hands {card} to a rival{name}, for whose row it is next in line."),
    "wastes_turn": N_(
        "The other move spends a turn on a discard. Turns left: about {a}. Cards to play: {b}."
    ),
    "takes_useless": N_("The other move takes {card}, which does not fit your row."),
    "takes_poor": N_("The other move takes {card}, and playing that would shut out {a} cards."),
    "large_bare": N_(
        "The other move spends the large figure on a path with few cards in hand to follow: {a}."
    ),
    "open_shut": N_("The other move shuts out {card}, which lies face up for you."),
    "can_wait": N_("The other move spends a turn on {card}, which can wait: no rival can use it."),
    "short_row": N_("The other move starts a row that must score a minus: its length can reach only {a}."),
    "last_flip": N_(
        "The other move flips the last tile and so ends the game. Face-up tiles that fit your rows: {a}."
    ),
    "last_piece": N_("The other move uses your last piece, which closes the fifth path to you."),
    "passes_by": N_("The other move jumps over the prize on {field}."),
}


def advice_text(view: View[Any], advice: Advice, names: Sequence[str]) -> str:
    """A hint: the best move, and what sets it apart from another."""
    reason = reason_text(view, advice.reason, names)
    if advice.other:
        reason = _("Compared with “{move}”: {reason}", move=move_text(view, advice.other.move), reason=reason)
    return f"{line_text(view, advice.best)}. {reason}"


def reason_text(view: View[Any], reason: Reason, names: Sequence[str]) -> str:
    """Why the better of two moves is the better."""
    code, what = reason.code, reason.what
    match code, reason.numbers:
        case "cards_shut", (0, lost):
            return ngettext(
                "The other move shuts {n} card out of your row, and this one none.",
                "The other move shuts {n} cards out of your row, and this one none.",
                lost,
            )
        case "tiles_shut", (0, lost):
            return ngettext(
                "The other move shuts {n} tile out of your row, and this one none.",
                "The other move shuts {n} tiles out of your row, and this one none.",
                lost,
            )
    numbers = map(
        _tenths if code.startswith("mean_") else signed if code == "points" else str, reason.numbers
    )
    return _(
        REASONS[code],
        **dict(zip("ab", numbers, strict=False)),
        card=card_name(what) if "{card}" in REASONS[code] else "",
        field=drawing_of(view.game).field_name(what) if "{field}" in REASONS[code] else "",
        name=f" ({names[reason.seat]})" if reason.seat is not None and len(names) > 2 else "",
    )


def _tenths(number: int) -> str:
    return f"{number / 10:.1f}".replace("-", "−").replace(".", "." if language() == "en" else ",")


def swing_text(swing: Swing, names: Sequence[str]) -> str:
    """A stroke of luck as a caption, which is right for any name, "You" included."""
    name = names[swing.seat]
    match swing.kind:
        case "drew":
            return _("{name}: drew {card}", name=name, card=card_name(swing.what))
        case "flipped":
            return _("{name}: flipped {tile}", name=name, tile=card_name(swing.what))
        case "rolled":
            return _("{name}: rolled {faces}", name=name, faces=faces_name(swing.what))
        case "held":
            return _("{name}: had {card} in hand at the right moment", name=name, card=card_name(swing.what))
        case "lacked":
            return _("{name}: had no strong move in hand", name=name)


def line_text(view: View[Any], rating: Rating) -> str:
    """A move, and the rest of the turn as the coach would play it, without the steps that are forced."""
    position, texts = view.sample(Generator(0)), list[str]()
    for move in (rating.move, *rating.then):
        now = View.of(view.game, position, view.seat)
        if not texts or len(now.legal_moves()) > 1:
            texts.append(move_text(now, move))
        position.apply(move)
    return " → ".join(texts)


def move_text(view: View[Any], move: str) -> str:
    """One of the view's legal moves, as an instruction."""
    match move.split():
        case ["play", card]:
            return _("Play {card}", card=card_name(card))
        case ["discard", card]:
            return _("Discard {card}", card=card_name(card))
        case ["unlay", colour]:
            last = view.tableau.rows[view.seat][INDEX[colour]][-1]
            return _("Discard {card} from its row", card=card_name(f"{colour}{last}"))
        case ["draw", "deck"]:
            return _("Draw from the deck")
        case ["draw", colour]:
            return _("Draw {card}", card=card_name(view.tableau.piles[INDEX[colour]][-1]))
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
    return _("Skip")
