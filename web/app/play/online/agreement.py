"""Which steps count. Each message holds its signer's whole line, so order, loss and repeats do no harm.

This file decides only by signatures. It knows no network, clock, storage or screen.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from app.play.online.course import Course
from app.play.online.seating import ABSENT, Seating
from app.play.online.steps import LATE, UNDEALT, Line, Ruling, starts_with


class SignedLine(NamedTuple):
    signer: int | None  # None for the line that this device has checked and stored before
    line: Line


class Option(NamedTuple):
    """A step that may come next, and the lines that go on with it."""

    step: str
    lines: list[SignedLine]

    @property
    def signers(self) -> set[int]:
        return {each.signer for each in self.lines if each.signer is not None}

    @property
    def is_stored(self) -> bool:
        return any(each.signer is None for each in self.lines)


Notes = Mapping[int, Collection[str]]  # by player: what they have said about themselves


def agree(course: Course, lines: Sequence[SignedLine], notes: Notes) -> Course:
    """The course with all steps that count. It is replayed only if a fork may go another way."""
    if any(_may_overtake(each.line, course.line, lines) for each in lines):
        course = Course(course.dealing)
    course.refresh()
    following = [each for each in lines if starts_with(each.line, course.line)]
    while taken := _take_best(course, _options(following, len(course.line)), notes):
        following = taken.lines
    return course


def _may_overtake(line: Line, agreed: Line, lines: Sequence[SignedLine]) -> bool:
    """A branch cannot, if its signers and more have signed the agreed one."""
    if starts_with(line, agreed) or starts_with(agreed, line):
        return False
    fork = next(index for index, step in enumerate(line) if step != agreed[index])
    return not signers_of(line[: fork + 1], lines) < signers_of(agreed[: fork + 1], lines)


def signers_of(line: Line, lines: Sequence[SignedLine]) -> set[int]:
    return {each.signer for each in lines if each.signer is not None and starts_with(each.line, line)}


def _options(lines: Sequence[SignedLine], index: int) -> list[Option]:
    by_step: dict[str, list[SignedLine]] = {}
    for each in lines:
        if index < len(each.line):
            by_step.setdefault(each.line[index], []).append(each)
    return [Option(step, found) for step, found in by_step.items()]


def _take_best(course: Course, options: list[Option], notes: Notes) -> Option | None:
    if len(options) > 1:
        options.sort(key=lambda option: _weight(course, option), reverse=True)
    for option in options:
        if (option.is_stored or _is_signed(course, option, notes)) and course.take(option.step):
            return option
    return None


def _weight(course: Course, option: Option) -> tuple[bool, int, bool, int, str]:
    """At a fork, the person after the mover is the witness. Until they sign, a device keeps what it had."""
    is_witnessed = course.witness in option.signers
    longest = max(len(each.line) for each in option.lines)
    return is_witnessed, len(option.signers), option.is_stored and not is_witnessed, longest, option.step


def _is_signed(course: Course, option: Option, notes: Notes) -> bool:
    ruling, signers = Ruling.of(option.step), option.signers
    if not ruling:
        return _is_move_signed(course, signers)
    if ruling.what == LATE:
        return _is_claim_upheld(course, option)
    others = signers.intersection(course.seating.people_after(ruling.player))
    if ruling.what == UNDEALT:
        return len(others) >= 2
    return bool(others) and ruling.what in notes.get(ruling.player, ())


def _is_move_signed(course: Course, signers: set[int]) -> bool:
    """A turn without the keys that its mover owes is not complete."""
    if course.mover in signers:
        return course.dealing.has_paid(course.mover, course.seating)
    return bool(signers) and _was_moved_by_anybody(course)


def _was_moved_by_anybody(course: Course) -> bool:
    """At a table with a seed, nobody noted from which move on a bot had a person's seat."""
    seating = course.seating
    is_taken_over = seating.out.get(seating.player(course.game.to_move or 0)) == ABSENT
    return is_taken_over and bool(course.dealing.header["seed"])


def _is_claim_upheld(course: Course, option: Option) -> bool:
    """Both jurors must have signed it, so that no single clock decides."""
    for each in option.lines:
        claims = tuple(takewhile(_is_claim, each.line[len(course.line) :]))
        signers = signers_of(course.line + claims, option.lines)
        accused = [ruling.player for ruling in map(Ruling.of, claims) if ruling]
        pair = jurors(course.seating, accused)
        if len(pair) == 2 and signers.issuperset(pair):
            return True
    return False


def _is_claim(step: str) -> bool:
    ruling = Ruling.of(step)
    return ruling is not None and ruling.what == LATE


def jurors(seating: Seating, accused: Sequence[int]) -> list[int]:
    """The two people after the first accused who are not accused too. With only one, that one and they."""
    others = [person for person in seating.people_after(accused[0]) if person not in accused]
    return [*others, accused[0]][:2]
