"""What an entry of the ledger was, in words. They follow "Name: " as the log's do, so they suit any name."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.games import drawing_of
from app.games.kit.words import card_name
from app.platform.i18n import Counted, _, ngettext
from app.play.coach.analysis import Analysis
from app.table import narration
from app.table.phrases import move_text
from keltis_core.coach.ledger import Cause
from keltis_core.coach.review import Swing, TurnPlayed, Verdict
from keltis_core.game import Played
from keltis_core.rules.events import Event

UNTOLD = ("draw_deck", "roll", "points", "discard_tile")
COUNTED = {
    "clover": Counted("found {n} clover", "found {n} clovers"),
    "stone": Counted("won {n} wishing stone", "won {n} wishing stones"),
    "leprechaun": Counted("met {n} leprechaun", "met {n} leprechauns"),
}


def caption(analysis: Analysis, cause: Cause, names: Sequence[str]) -> str:
    if isinstance(cause, Verdict):
        return move_text(analysis.views[cause.number], cause.move)
    if isinstance(cause, Swing):
        return f"{names[cause.seat]}: {stroke(analysis, cause)}"
    if isinstance(cause, TurnPlayed):
        return f"{names[cause.seat]}: {deeds(analysis, cause)}"
    return _("Resigned")


def stroke(analysis: Analysis, swing: Swing) -> str:
    event = swing.event
    if event.kind == "draw_deck":
        return _("drew {card} from the deck", card=card_name(event.what))
    return narration.phrase(event, drawing_of(analysis.game.name))


def what_came_of(analysis: Analysis, swing: Swing) -> str:
    """A sentence that shows what a stroke of luck was worth, if there is one to say."""
    later = analysis.game.history[swing.number :]
    if swing.event.kind == "roll":
        return _(
            "It led to this: {deeds}.",
            deeds=deeds(analysis, analysis.review.turns[analysis.turn_at(swing) - 1]),
        )
    if swing.event.kind == "flip":
        return _fate_of_tile(swing, later)
    is_played = any(
        event[:3] == ("play", swing.seat, swing.event.what) for event in narration.events_of(later)
    )
    return "" if is_played else _("That card was never played.")


def _fate_of_tile(swing: Swing, later: Sequence[Played]) -> str:
    said = [_("That tile did not fit.")] if later and later[0].forced else []
    taken = (played for played in later if played.move == f"take {swing.event.what}")
    if any(played.seat != swing.seat for played in taken):
        said.append(_("An opponent then took that tile."))
    return " ".join(said)


def deeds(analysis: Analysis, turn: TurnPlayed) -> str:
    """A turn in one line: a figure's steps are told as one, and what came several times is counted."""
    drawing, events = drawing_of(analysis.game.name), _events(analysis, turn)
    counts, told = Counter(event.kind for event in events), list[str]()
    for place, event in enumerate(events):
        later = events[place + 1 :]
        if event.kind in COUNTED and counts[event.kind] > 1:
            if all(other.kind != event.kind for other in later):
                told.append(COUNTED[event.kind].form_for(counts[event.kind]).format(n=counts[event.kind]))
        elif event.kind not in UNTOLD and not _walks_on(event, later):
            told.append(narration.phrase(event, drawing))
    return ", ".join(told) or _("drew from the deck")


def _events(analysis: Analysis, turn: TurnPlayed) -> list[Event]:
    moves = analysis.game.history[turn.number : turn.end]
    return [event for played in moves for event in played.events if event.seat == turn.seat]


def _walks_on(event: Event, later: Sequence[Event]) -> bool:
    return event.kind == "walk" and any(other.kind == "walk" and other.origin == event.to for other in later)


def gain(analysis: Analysis, turn: TurnPlayed) -> str:
    """What the turn scored, if anything."""
    game, seat = analysis.game, turn.seat
    after = game.scores() if turn.end == len(game.history) else game.scores_before(turn.end)
    points = after[seat] - game.scores_before(turn.number)[seat]
    return ngettext("That scored {n} point.", "That scored {n} points.", points) if points > 0 else ""


def hidden_cards(analysis: Analysis, turn: TurnPlayed) -> Iterator[str]:
    """A sentence for each card played in the turn that only its player knew of."""
    open_cards = _taken_openly(analysis, turn)
    for event in _events(analysis, turn):
        if event.kind != "play" or event.what in open_cards:
            continue
        card, draw = card_name(event.what), analysis.review.drawn_at(turn.seat, event.what, turn.number)
        if draw:
            yield _(
                "{card} had been hidden in that hand since turn {n}.", card=card, n=analysis.turn_at(draw)
            )
        else:
            yield _("{card} had been hidden in that hand from the start.", card=card)


def _taken_openly(analysis: Analysis, turn: TurnPlayed) -> set[str]:
    """The cards that everybody saw go into the hand, and not yet out of it."""
    held = Counter[str]()
    for event in narration.events_of(analysis.game.history[: turn.number]):
        if event.seat == turn.seat and event.kind == "draw":
            held[event.what] += 1
        elif event.seat == turn.seat and event.kind in ("play", "discard"):
            held -= Counter([event.what])
    return set(held)
