"""One of a table's games on this device: what its messages add up to, and what this device has to say."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.play.game.table_info import Note, TableInfo, with_note
from app.play.online import headers, steps
from app.play.online.agreement import SignedLine, agree, signers_of
from app.play.online.cards import Cards
from app.play.online.clock import TurnClock
from app.play.online.course import Course
from app.play.online.dealing import DealCheck, Dealing, Place, StillWorkingError
from app.play.online.luck import Luck
from app.play.online.messages import DealPart, Header, Message
from app.play.online.outlook import Evidence, Outlook, clerk, outlook_of
from app.play.online.roster import Keys
from app.play.online.seating import ABSENT, Seating
from app.play.online.steps import LATE, RESIGNED, UNDEALT, Line, Ruling, starts_with
from app.play.online.stored import StoredGame
from keltis_core.link import link_of, record_of
from keltis_core.rules import GAMES


def dealing_of(place: Place, header: Header, seating: Seating, known: dict[str, Any]) -> Dealing:
    if header["seed"] != headers.NO_SEED:
        return Dealing(place, header, seating, known)
    return (Cards if "deck" in GAMES[header["game"]].SETUP else Luck)(place, header, seating, known)


class OnlineGame:
    def __init__(self, place: Place, keys: Keys, stored: StoredGame) -> None:
        self.stored, self.number, self._now = stored, stored.number, place.network.clock
        self.header = record_of(stored.game)
        self._stored_line = steps.line_of(self.header.pop("moves"), stored.rulings)
        self._linked = self._stored_line  # what `stored.game` was made from
        fewest = 2 if self.header["seed"] == headers.NO_SEED else 1
        seating = Seating(keys, self.number, dict.fromkeys(stored.absent, ABSENT), fewest)
        self.dealing = dealing_of(place, self.header, seating, stored.known)
        self.me, self._key = self.dealing.me, place.me
        self.course = Course(self.dealing)
        self.clock = TurnClock(headers.limit_of(self.header), stored.sightings)
        self.outlook = Outlook((), seating)
        self.check = (
            DealCheck(frozenset(stored.cheats), is_opened=stored.is_opened) if stored.is_checked else None
        )
        self.is_working = False  # on the check
        self.messages: list[Message] = []
        self._lines: list[SignedLine] = []

    # Adding up

    def add_up(self, parts: Sequence[DealPart], messages: Sequence[Message]) -> None:
        keys = self.course.seating.keys
        self.messages = [m for m in messages if m.number == self.number and m.key in keys]
        self._lines = [
            SignedLine(keys.index(m.key), m.line) for m in self.messages if m.header == self.header
        ]
        self.dealing.learn([p for p in parts if p.number == self.number and p.key in keys], self.messages)
        if not self.stored.is_final and (final := self._final_elsewhere()):
            self.stored.is_final, self._stored_line = True, final
        lines = [SignedLine(None, self._stored_line), *([] if self.stored.is_final else self._lines)]
        self.course = agree(self.course, lines, self.notes)
        if not (self.stored.is_final or starts_with(self._stored_line, self.course.line)):
            self._stored_line = self.course.line

    def _final_elsewhere(self) -> Line:
        """The line that is final on another device of this person's. Nobody else's word counts for that."""
        return next((m.line for m in self.messages if m.key == self._key and "final" in m.notes), ())

    @property
    def notes(self) -> dict[int, set[str]]:
        notes: dict[int, set[str]] = {}
        for message in self.messages:
            notes.setdefault(self.course.seating.keys.index(message.key), set()).update(message.notes)
        return notes

    def look(self, earliest: float, is_sent: bool) -> None:
        """See how things stand now. `earliest` is when this device was last up to date.

        No time runs against anybody before this device's own moves are sent.
        """

        def is_due(wait: str) -> bool:
            if is_sent and self._is_agreed:
                self.clock.see(wait, earliest, self._now())
            due = self.due_at(wait)
            return due is not None and due <= self._now()

        def outlook() -> Outlook:
            notes, lines = ({}, []) if self.stored.is_final else (self.notes, self._lines)
            unchecked = self.check.unchecked if self.check and not self.check.cheats else frozenset()
            withholders = sorted(unchecked, key=lambda player: (player in self.course.seating.out, player))
            return outlook_of(self.course, Evidence(lines, notes, withholders, is_due))

        self.outlook = outlook()
        if not self.has_ended:
            self.check = None
        elif not self.stored.is_checked:
            self._check_deal()
            self.outlook = outlook()
        if self.outlook.wait:
            is_due(self.outlook.wait_name)

    @property
    def _is_agreed(self) -> bool:
        """Anybody can begin a rematch. So no time runs in one until each person has asked for it or moved."""
        series = TableInfo.of(self.header).series if self.number else None
        if not self.number or (series and series.scores):
            return True
        seating, moved = self.course.seating, {played.seat for played in self.course.game.history}
        agreed = {player for player, notes in self.notes.items() if "agreed" in notes}
        return all(person in agreed or seating.seat(person) in moved for person in seating.people)

    def due_at(self, wait: str) -> float | None:
        return self.clock.due_at(wait, self._reported(wait))

    def _reported(self, wait: str) -> list[float]:
        return [m.since[wait] for m in self.messages if wait in m.since and m.key != self._key]

    def _check_deal(self) -> None:
        self.check, self.is_working = None, True
        with suppress(StillWorkingError):
            self.check = self.dealing.check(is_disputed=self.outlook.seating.complainer is not None)
            self.is_working = False
            self.course.refresh()

    def settle(self, is_up_to_date: bool) -> None:
        """An ending is final once its witness and one more have signed it, or after a whole time limit."""
        stored, now = self.stored, self._now()
        if not self.is_over:
            stored.ended = 0.0
        elif is_up_to_date and not stored.is_final:
            stored.ended = stored.ended or now
            has_stood = 0 < self.clock.limit <= now - stored.ended
            signers = self.signers(self.course.line)
            is_witnessed = self.course.last_witness in signers and len(signers) >= 2
            if has_stood or (is_witnessed and not self.outlook.rulings):
                stored.is_final, self._stored_line = True, self.outlook.line
                self.course = agree(self.course, [SignedLine(None, self._stored_line)], {})
                self.outlook = Outlook(self.course.line, self.course.seating)
        if stored.is_final and self.check and (self.check.cheats or self.is_checked):
            stored.is_checked, stored.is_opened = True, self.check.is_opened
            stored.cheats = sorted(self.check.cheats)

    def signers(self, line: Line) -> set[int]:
        return signers_of(line, self._lines)

    # How things stand

    @property
    def seating(self) -> Seating:
        return self.outlook.seating

    @property
    def seat(self) -> int | None:
        return None if self.me is None else self.seating.seat(self.me)

    @property
    def moves(self) -> Line:
        return steps.moves_of(self.course.line)

    @property
    def has_moved(self) -> bool:
        return any(played.seat == self.seat for played in self.course.game.history)

    @property
    def draft(self) -> Line:
        """The moves of a turn in the making here."""
        is_current = self.is_my_turn and self.stored.draft_after == len(self.course.line)
        return tuple(self.stored.draft) if is_current else ()

    @property
    def shown_moves(self) -> Line:
        """A flip or a roll is held back until a relay has served the move that asked for it."""
        sent, mover = len(steps.moves_of(self.course.line[: self.stored.sent])), self.course.seating.mover
        for index, played in enumerate(self.course.game.history[sent:], sent):
            own = (event for event in played.events if mover(event.seat) == mover(played.seat) == self.me)
            if any(event.kind in ("flip", "roll") for event in own):
                return self.moves[:index]
        return self.moves + self.draft

    @property
    def has_ended(self) -> bool:
        """No more moves can come. After a complaint, the result may yet be open."""
        return self.course.game.is_over or self.seating.has_stopped

    @property
    def is_over(self) -> bool:
        return self.course.game.is_over or self.seating.is_forfeited or bool(self.cheats)

    @property
    def cheats(self) -> frozenset[int]:
        """A complaint for which the whole check finds no cause was false."""
        check, complainer = self.check, self.seating.complainer
        if (
            check
            and complainer is not None
            and not (check.cheats or check.unchecked or self.seating.is_halted)
        ):
            return frozenset([complainer])
        return check.cheats if check else frozenset()

    @property
    def may_be_overtaken(self) -> bool:
        """It has ended by a claim that a move may still cross, or for want of a part that may come."""
        is_doubtful = any(ruling.what in (LATE, UNDEALT) for ruling in self.outlook.rulings)
        return self.seating.is_forfeited and is_doubtful and self.seating.complainer is None

    @property
    def unchecked_winners(self) -> list[int]:
        """A win on points counts only once the winner's part in the deal is checked."""
        if not self.course.game.is_over or self.cheats:
            return []
        scores, seating = self.course.game.scores(), self.seating
        best = max(scores[seating.seat(player)] for player in range(len(scores)) if player not in seating.out)
        leaders = [player for player in seating.people if scores[seating.seat(player)] == best]
        return [
            player
            for player in leaders
            if player != self.me and (not self.check or player in self.check.unchecked)
        ]

    @property
    def is_checked(self) -> bool:
        """The deal is open, and nothing in it is wrong."""
        if not (self.is_over and self.check and self.check.is_opened) or self.check.cheats:
            return False
        return not self.unchecked_winners and not self.check.unchecked.intersection(self.seating.people)

    @property
    def is_my_turn(self) -> bool:
        return (
            not (self.has_ended or self.outlook.rulings)
            and self.course.may_move
            and self.course.mover == self.me
        )

    def record(self) -> dict[str, Any]:
        """Until the deal is opened, its `setup` holds stand-ins. So a running game's must stay in memory."""
        record, seating = self.course.game.record(), self.seating
        noted: list[tuple[Note, int]] = [("hinted", player) for player in self.stored.hinted]
        noted += [("cheated", player) for player in self.cheats]
        out = seating.out if seating.is_forfeited else self.course.seating.out
        forfeits: dict[str, Note] = {RESIGNED: "resigned", LATE: "timed_out"} if seating.is_forfeited else {}
        noted += [(forfeits.get(why, "replaced"), player) for player, why in out.items()]
        for note, player in sorted(noted):
            record = with_note(record, note, seating.seat(player))
        if self.is_over and isinstance(self.dealing, Cards) and not (self.check and self.check.is_opened):
            record["table"]["unopened"] = True
        return record

    def note_hints(self) -> None:
        if not self.stored.is_final:
            hinted = {player for player, notes in self.notes.items() if "hinted" in notes}
            self.stored.hinted = sorted(hinted.union(self.stored.hinted))

    # What this device says

    def play(self, moves: Sequence[str]) -> None:
        """Take this device's own moves, as far as they are its to make."""
        for move in moves:
            if self.course.mover != self.me or not self.course.take(move):
                break
        self._stored_line = self.course.line

    def message(self, may_open: bool, claim: Ruling | None = None, may_judge: bool = True) -> Message:
        """The whole game, with all that this key has said about it before."""
        own = [message for message in self.messages if message.key == self._key]
        notes = {note for message in own for note in message.notes}
        if self.dealing.has_seen_fault and not self.has_ended and self.me in self.seating.people:
            notes.add("complained")
        if self.stored.is_final and self.clock.limit:
            notes.add("final")
        message = Message(
            key=self._key,
            number=self.number,
            header=self.header,
            line=(*self.outlook.line, claim.step) if claim else self._line_to_sign(may_judge),
            notes=frozenset(notes),
            given=frozenset(given for message in own for given in message.given),
            proofs=frozenset(proof for message in own for proof in message.proofs),
            since=self._since(),
        )
        is_open = may_open and self._can_be_opened
        return self.dealing.tell(message, is_open or any(message.secret for message in own))

    @property
    def _can_be_opened(self) -> bool:
        """Whether the game cannot go on after all, with the deck known.

        Among three or four, the last mover could still show the witness another move.
        """
        if self.course.game.is_over and not self.stored.is_final:
            return len(self.seating.people) <= 2 and self.stored.sent == len(self.course.line)
        return self.has_ended and not self.may_be_overtaken

    def _line_to_sign(self, may_judge: bool) -> Line:
        """Open rulings are signed by their clerk. A claim is signed by all for whom it is due."""
        outlook = self.outlook
        if outlook.accused and not may_judge:
            return self.course.line
        if outlook.accused or outlook.seating.is_halted or clerk(self.course, outlook) == self.me:
            return outlook.line if starts_with(outlook.line, self.course.line) else self.course.line
        return self.course.line

    def _since(self) -> dict[str, float]:
        sightings = list(self.clock.sightings.items())[-3:]
        latest = {wait: sighting.began(self._reported(wait)) for wait, sighting in sightings}
        return {self.outlook.wait_name: self._now()} | latest if self.outlook.wait else latest

    def has_said(self, message: Message) -> bool:
        """Whether the others need nothing of the message. They need its line at a ruling or the end."""
        own = [each for each in self.messages if each.key == self._key]
        needs_line = self.has_ended or message.line != self.course.line
        if needs_line and self.me not in self.signers(message.line):
            return False
        if self._is_accused_early and not any(self.outlook.wait_name in each.since for each in own):
            return False
        return any(each.tells_all_of(message) for each in [Message(self._key, self.number), *own])

    @property
    def _is_accused_early(self) -> bool:
        """Then the jurors need to hear when the wait began for this device."""
        wait = self.outlook.wait
        if not wait or wait.player != self.me:
            return False
        return bool(self.signers((*self.outlook.line, Ruling(LATE, wait.player).step)))

    def follow(self, other_tabs: StoredGame) -> None:
        stored = self.stored
        stored.draft, stored.draft_after = other_tabs.draft, other_tabs.draft_after
        stored.ended, stored.saved, stored.fact = other_tabs.ended, other_tabs.saved, other_tabs.fact
        self.clock.sightings |= TurnClock(self.clock.limit, other_tabs.sightings).sightings

    def to_store(self) -> StoredGame:
        stored, line = self.stored, self._stored_line
        if line != self._linked:
            stored.game = link_of(self.header | {"moves": list(steps.moves_of(line))})
            stored.rulings, self._linked = [list(each) for each in steps.rulings_of(line)], line
        stored.known = self.dealing.to_json()
        stored.sightings = {wait: list(times) for wait, times in self.clock.sightings.items()}
        return replace(stored)
