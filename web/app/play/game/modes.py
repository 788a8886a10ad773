"""What each kind of table allows. A record names its kind in `table.kind`."""

from typing import NamedTuple

from app.platform.i18n import N_


class Mode(NamedTuple):
    label: str = ""
    is_saved: bool = True
    has_undo: bool = True
    has_hints: bool = True  # unless the table has a rule of its own
    is_contest: bool = False  # others rely on fair play: no copies while it runs, and bots do fixed work
    is_apart: bool = False  # each browser plays one seat
    counts_attempts: bool = False  # others play the same deal, so having seen it before is marked
    is_study: bool = False  # a position to think about: the hand or the dice of whoever is to move lie open


MODES = {
    "": Mode(),
    "remote": Mode(N_("Turns by link"), has_hints=False, is_contest=True, is_apart=True),
    "online": Mode(N_("With friends"), has_hints=False, is_contest=True, is_apart=True),
    "challenge": Mode(N_("Challenge"), has_hints=False, is_contest=True, counts_attempts=True),
    "daily": Mode(N_("Game of the day"), has_hints=False, is_contest=True, counts_attempts=True),
    "tutorial": Mode(N_("Tutorial"), is_saved=False, has_undo=False, has_hints=False),
    "analysis": Mode(N_("Analysis"), is_saved=False, has_undo=False, has_hints=False, is_study=True),
    "puzzle": Mode(N_("Puzzle"), is_saved=False, has_undo=False, has_hints=False, is_study=True),
}
