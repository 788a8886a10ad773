"""What may be taken back. It follows from the record, so a reload never allows more, or half of a gesture."""

from collections.abc import Sequence

from app.play.game.active import ActiveGame
from keltis_core.game import Played

# One tap or drag can make both moves of such a pair: a card or the kept dice, and the figure that they move.
PAIRS = (("play", "move"), ("keep", "move"))


def undo_point(active: ActiveGame, roll_waits: bool = False) -> int | None:
    """The number of moves before the last real decision, if the person at the screen may take it back.

    With `roll_waits`, the last move ended with the next turn's roll, and nobody has seen that yet.
    """
    info, history = active.info, active.game.history
    if not info.mode.has_undo or info.forfeited:
        return None
    if info.practice and not info.mode.is_contest:
        decision = _last_decision(history, active.local)
    elif roll_waits:
        last = history[-1]
        decision = _open_decision([*history[:-1], last._replace(events=last.events[:-1])], last.seat)
    else:
        decision = _open_decision(history, _seat_at_the_screen(active))
    if decision is None:
        return None
    return decision - 1 if _is_second_of_pair(history, decision) else decision


def ends_with_next_roll(played: Played) -> bool:
    """Whether a move began a turn of the dice game. A reroll is told apart by the dice that it gave up."""
    return any(event.kind == "roll" and not event.origin for event in played.events[-1:])


def _seat_at_the_screen(active: ActiveGame) -> int | None:
    """Once the turn has passed, the move is sent or the device is in other hands; only a bot can wait."""
    seat = active.to_move if active.to_move in active.local or active.info.mode.is_apart else active.you
    return seat if seat in active.local and not active.is_over else None


def _last_decision(history: Sequence[Played], seats: Sequence[int]) -> int | None:
    decisions = (n for n in reversed(range(len(history))) if not history[n].forced)
    return next((n for n in decisions if history[n].seat in seats), None)


def _open_decision(history: Sequence[Played], seat: int | None) -> int | None:
    """A seat's last decision, if since then nobody else has moved and nothing has come to light."""
    for count in reversed(range(len(history))):
        played = history[count]
        if played.seat != seat or any(event.reveals for event in played.events):
            break
        if not played.forced:
            return count
    return None


def _is_second_of_pair(history: Sequence[Played], index: int) -> bool:
    verbs = tuple(played.move.split()[0] for played in history[: index + 1][-2:])
    return verbs in PAIRS
