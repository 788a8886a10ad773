"""Where a game stands on this device: the agreed line, and the rulings that still lack a signature."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from app.play.online.agreement import Notes, SignedLine, jurors, signers_of
from app.play.online.course import Course
from app.play.online.dealing import Wait
from app.play.online.seating import Seating
from app.play.online.steps import COMPLAINED, LATE, RESIGNED, UNDEALT, Line, Ruling


class Outlook(NamedTuple):
    line: Line  # with the open rulings
    seating: Seating  # after them
    rulings: tuple[Ruling, ...] = ()
    wait: Wait | None = None  # None once there is nothing to wait for
    wait_name: str = ""  # the same on every device, and for as long as that wait lasts

    def after(self, ruling: Ruling) -> "Outlook":
        return Outlook((*self.line, ruling.step), self.seating.after(ruling), (*self.rulings, ruling))

    @property
    def accused(self) -> list[int]:
        return [ruling.player for ruling in self.rulings if ruling.what == LATE]


class Evidence(NamedTuple):
    lines: Sequence[SignedLine]
    notes: Notes
    withholders: Sequence[int]  # after a complaint: whose secret the check still needs
    is_due: Callable[[str], bool]  # by this device's clock, for the name of a wait


def outlook_of(course: Course, evidence: Evidence) -> Outlook:
    outlook = Outlook(course.line, course.seating)
    if course.game.is_over:
        return outlook
    for ruling in _own_words(evidence.notes):
        if outlook.seating.allows(ruling):
            outlook = outlook.after(ruling)
    if (dealer := _gone_before_the_deal(course)) is not None and outlook.seating.allows(
        Ruling(UNDEALT, dealer)
    ):
        outlook = outlook.after(Ruling(UNDEALT, dealer))
    while wait := _wait(course, outlook, evidence):
        name = f"{course.turn} {len(outlook.rulings)} {wait.player} {wait.need}"
        claim = Ruling(LATE, wait.player)
        is_upheld_here = signers_of((*outlook.line, claim.step), evidence.lines) and evidence.is_due(name)
        if not (is_upheld_here and outlook.seating.allows(claim)):
            return outlook._replace(wait=wait, wait_name=name)
        outlook = outlook.after(claim)
    return outlook


def _own_words(notes: Notes) -> list[Ruling]:
    """A complaint comes first, so that nobody escapes the check by resigning."""
    return [
        Ruling(what, player)
        for what in (COMPLAINED, RESIGNED)
        for player in sorted(notes)
        if what in notes[player]
    ]


def _gone_before_the_deal(course: Course) -> int | None:
    return course.wait.player if course.wait.player in course.seating.out else None


def _wait(course: Course, outlook: Outlook, evidence: Evidence) -> Wait | None:
    if outlook.seating.is_forfeited:
        return None
    if outlook.accused:
        signed = signers_of(outlook.line, evidence.lines)
        lacking = [juror for juror in jurors(course.seating, outlook.accused) if juror not in signed]
        if lacking:
            return Wait(lacking[0], "ruling")
    if outlook.seating.complainer is not None:
        return Wait(evidence.withholders[0], "secret") if evidence.withholders else None
    return Wait(clerk(course, outlook), "ruling") if outlook.rulings else course.wait


def clerk(course: Course, outlook: Outlook) -> int:
    """Who enters a resignation or complaint into the line: whoever would move next, unless it is theirs."""
    mover = outlook.seating.mover(course.game.to_move or 0)
    if mover != outlook.seating.complainer:
        return mover
    return next(iter(outlook.seating.people_after(mover)), mover)
