"""What an entry of the ledger was, in words. They follow "Name: " as the log's do, so they suit any name."""

from collections import Counter
from collections.abc import Sequence

from app.games import drawing_of
from app.games.kit.words import card_name
from app.platform.i18n import Counted, _
from app.play.coach.analysis import Analysis
from app.table import narration
from app.table.phrases import move_text
from keltis_core.coach.ledger import Cause, Entry
from keltis_core.coach.review import Swing, TurnPlayed, Verdict
from keltis_core.game import Played
from keltis_core.rules.events import Event

UNTOLD = ("draw_deck", "roll", "points", "discard_tile")
HOW = ("walk", "draw", "unlay", "discard", "flip", "leave", "skip")  # what a short telling can spare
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
    """A sentence that shows why a stroke of luck was bad, if there is one to say."""
    later = analysis.game.history[swing.number :]
    if swing.event.kind == "roll":
        turn = analysis.review.turns[analysis.turn_at(swing) - 1]
        if any(event.kind in COUNTED for event in _events(analysis, turn)):
            return _("An average roll would have helped more.")
        return _("All that came of the turn: {deeds}.", deeds=main_deeds(analysis, turn))
    if swing.event.kind == "flip":
        return _fate_of_tile(swing, later)
    is_played = any(
        event[:3] == ("play", swing.seat, swing.event.what) for event in narration.events_of(later)
    )
    if is_played:
        return _("An average card would have helped more.")
    return _("That card was of no use for any row, to the end of the game.")


def _fate_of_tile(swing: Swing, later: Sequence[Played]) -> str:
    taken = (played for played in later if played.move == f"take {swing.event.what}")
    if any(played.seat != swing.seat for played in taken):
        return _("That tile helped the other side, who took it.")
    if later and later[0].forced:
        return _("That tile did not fit.")
    return _("An average tile would have helped more.")


def deeds(analysis: Analysis, turn: TurnPlayed) -> str:
    """A turn in one line: a figure's steps are told as one, and what came several times is counted."""
    return _told(analysis, _events(analysis, turn))


def main_deeds(analysis: Analysis, turn: TurnPlayed) -> str:
    """Of a turn that won a prize, only what was laid and won. A draw is never the point."""
    events = _events(analysis, turn)
    if any(event.kind in COUNTED for event in events):
        return _told(analysis, [event for event in map(_as_taken, events) if event.kind not in HOW])
    return _told(analysis, [event for event in events if event.kind != "draw"])


def _as_taken(event: Event) -> Event:
    """A tile that was flipped and kept is told in one phrase."""
    return event._replace(kind="take") if event.kind == "keep" else event


def _told(analysis: Analysis, events: Sequence[Event]) -> str:
    drawing = drawing_of(analysis.game.name)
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


def points(analysis: Analysis, turn: TurnPlayed) -> int:
    game, seat = analysis.game, turn.seat
    after = game.scores() if turn.end == len(game.history) else game.scores_before(turn.end)
    return after[seat] - game.scores_before(turn.number)[seat]


def extra_turns(analysis: Analysis, turn: TurnPlayed) -> int:
    """Each begins with a roll of all dice."""
    return sum(event.kind == "roll" and not event.origin for event in _events(analysis, turn))


def luck_in(analysis: Analysis, cause: Cause) -> float:
    """What the flips or rolls of its turn were worth. A card that is drawn comes too late for that turn."""
    at = analysis.turn_at(cause)
    strokes = (each for each in analysis.review.luck if analysis.turn_at(each) == at)
    return sum(each.change for each in strokes if each.event.kind != "draw_deck")


def was_lucky(analysis: Analysis, entry: Entry) -> bool:
    """Whether luck explains half of the harm that an opponent's turn did."""
    return luck_in(analysis, entry.cause) >= -entry.change / 2


def hidden_cards(analysis: Analysis, turn: TurnPlayed) -> list[str]:
    """The names of the cards that were played or paired in the turn, and that only its player knew of."""
    events, open_cards = _events(analysis, turn), _taken_openly(analysis, turn)
    used = "discard" if any(map(narration.is_won_by_pair, events)) else "play"
    return [card_name(event.what) for event in events if event.kind == used and event.what not in open_cards]


def _taken_openly(analysis: Analysis, turn: TurnPlayed) -> set[str]:
    """The cards that everybody saw go into the hand, and not yet out of it."""
    held = Counter[str]()
    for event in narration.events_of(analysis.game.history[: turn.number]):
        if event.seat == turn.seat and event.kind == "draw":
            held[event.what] += 1
        elif event.seat == turn.seat and event.kind in ("play", "discard"):
            held -= Counter([event.what])
    return set(held)
