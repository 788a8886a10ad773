"""How a game that arrives stands to the one that is saved. Links, imports, tabs and relays all ask here."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from app.play.game.table_info import NOTES, with_note
from keltis_core.record import seats_under

Record = dict[str, Any]
Relation = Literal["same", "older", "ahead", "moves_for_us", "forked"]


class Comparison(NamedTuple):
    relation: Relation  # of the incoming game to the saved one
    shared: int  # the moves in common; -1 if they are not even the same deal and table
    record: (
        Record  # all that either knows: the longer history, and both sides' notes. If forked, the saved one
    )


def reconcile(
    saved: Record,
    incoming: Record,
    ours: Collection[int] = (),
    movers: Sequence[int] = (),
    ended: Collection[Record] = (),
) -> Comparison:
    """`ours` are the seats played here, and `movers` the seat behind each of the incoming moves.

    `ended` are those of the two that ended at one screen. Such a result takes in no move and no note.
    """
    if _fixed_part(saved) != _fixed_part(incoming):
        return Comparison("forked", -1, saved)
    both = min(len(saved["moves"]), len(incoming["moves"]))
    shared = next((n for n in range(both) if saved["moves"][n] != incoming["moves"][n]), both)
    if shared < both:
        return Comparison("forked", shared, saved)
    record = saved | {"moves": max(saved["moves"], incoming["moves"], key=len)}
    for note in NOTES:
        record = with_note(record, note, *seats_under(incoming, note))
    if any(_progress(each) != _progress(record) for each in ended):
        return Comparison("forked", shared, saved)
    resigners = set(seats_under(incoming, "resigned")) - set(seats_under(saved, "resigned"))
    if any(seat in ours for seat in (*movers[shared:], *resigners)):
        return Comparison("moves_for_us", shared, record)
    if record != saved:
        return Comparison("ahead", shared, record)
    return Comparison("older" if shared < len(saved["moves"]) else "same", shared, saved)


def _progress(record: Record) -> tuple[object, ...]:
    return len(record["moves"]), *(seats_under(record, note) for note in NOTES)


def _fixed_part(record: Record) -> Record:
    table = {key: value for key, value in record.get("table", {}).items() if key not in NOTES}
    return record | {"moves": [], "table": table}
