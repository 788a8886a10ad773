"""What may be taken back. It follows from the record alone, so a reload changes nothing."""

from app.play.game.active import ActiveGame


def undo_point(active: ActiveGame) -> int | None:
    """The number of moves before the last real decision, if the person at the screen may take it back."""
    info, local, history = active.info, active.local, active.game.history
    if not info.mode.has_undo or info.resigned:
        return None
    if info.practice and not info.mode.is_contest:
        decisions = (n for n in reversed(range(len(history))) if not history[n].forced)
        return next((n for n in decisions if history[n].seat in local), None)
    # Once the turn has passed, the move is sent or the device is in other hands; only a bot can wait.
    own = active.to_move if active.to_move in local or info.mode.is_apart else active.you
    if active.is_over or own not in local:
        return None
    for count in reversed(range(len(history))):
        played = history[count]
        if played.seat != own or any(event.reveals for event in played.events):
            break
        if not played.forced:
            return count
    return None
