"""One device at a table: what it makes of the messages, and what it says. No network, clock or screen."""

from dataclasses import replace
from typing import Any, NamedTuple

from app.play.game.table_info import Note, with_note
from app.play.online.inbox import Inbox, shared
from app.play.online.messages import MAX_AGREEMENTS, OPEN, OWN_NOTES, Claim, Message, Sender
from app.play.online.places import Places, named
from app.play.online.secret import Secret, digest
from app.play.online.signed_game import SignedGame


class AgreedGame(NamedTuple):
    """One of the table's games, as far as it is agreed."""

    number: int
    record: dict[str, Any]  # with its notes
    seat: int | None  # this device's


class Room:
    def __init__(self, secret: Secret, host: str, me: str, device: str) -> None:
        self.secret, self.host, self.me, self.device = secret, host, me, device
        self.inbox = Inbox()
        self.deal: SignedGame | None = None  # the present game, once the host has been heard
        self.sent: dict[int, int] = {}  # by game: how many moves have left this device
        self.finished: list[AgreedGame] = []  # games that the table has moved on from, for whoever saves them
        self.is_displaced = False  # the others have given this device's place to a new key
        self._has_to_speak = False

    # How things stand

    @property
    def places(self) -> Places:
        return self.deal.places if self.deal else Places()

    @property
    def number(self) -> int:
        return self.deal.number if self.deal else 0

    @property
    def header(self) -> dict[str, Any]:
        return self.deal.header if self.deal else {}

    @property
    def moves(self) -> list[str]:
        return self.deal.moves if self.deal else []

    @property
    def place(self) -> int | None:
        return None if self.is_displaced else self.places.of(self.me)

    @property
    def own(self) -> Message | None:
        return self.inbox.get(Sender(self.me, self.device, self.number))

    @property
    def claim(self) -> Claim | None:
        """This device's claim, while it has no answer."""
        return None if self.place is not None else next((m.claim for m in self.inbox.by([self.me])), None)

    @property
    def has_room(self) -> bool:
        return len(self.places.open) > len(self.places.claims(self.inbox))

    @property
    def agreements(self) -> set[tuple[int, str]]:
        return {pair for message in self.inbox.by([self.me]) for pair in message.agrees}

    def standing(self) -> AgreedGame | None:
        """None until all seats are taken. Undisputed claims count, though only the host can confirm them."""
        places, header = self.places, self.header
        claims = places.claims(self.inbox)
        if places.open and sorted(claim.place for claim in claims.values()) == places.open:
            places, header = places.admit(header, claims)
        if not self.deal or not places.is_full:
            return None
        place = None if self.is_displaced else places.of(self.me)
        record = header | {"moves": list(self.moves)}
        for note, other in sorted(self.deal.notes):
            record = with_note(record, note, places.seat(other, self.number))
        return AgreedGame(self.number, record, None if place is None else places.seat(place, self.number))

    def moves_for(self, seat: int) -> bool:
        """Whether this device makes a seat's moves: its player's, or a bot's."""
        return bool(self.deal and self.places.is_full and self.deal.mover(seat) == self.place)

    # What this device does

    def open_table(self, header: dict[str, Any], keys: list[str | None]) -> None:
        self.deal = SignedGame(Places(keys), self.inbox, 0, header)
        self._say()

    def take_place(self, name: str, colour: int | None = None, again: int | None = None) -> None:
        """Claim the first free place, or `again` one whose key was lost. The host renames its own."""
        if self.place is not None:
            if self.me == self.host and not self.places.is_full:
                keys = list(self.places.keys)
                self.open_table(named(self.header, keys, Claim(self.place, name, colour)), keys)
        elif again is not None:
            self._say(claim=Claim(again, name, colour, again=True))
        elif self.places.open and not self.claim:
            wanted = {claim.place for claim in self.places.claims(self.inbox).values()}
            self._say(claim=Claim(min(self.places.open, key=lambda place: place in wanted), name, colour))
        self._settle()

    def commit(self, moves: list[str]) -> None:
        """Take whole turns that were played here. Those that do not follow on from the table's are left."""
        if self.deal and self.place is not None and shared(self.moves, moves) == len(self.moves):
            for move in moves[len(self.moves) :]:
                if self.deal.awaited != self.place:
                    break
                self.deal.play(move)
            self._settle()

    def note(self, note: Note) -> None:
        """Resign, or own up to a hint."""
        deal, place = self.deal, self.place
        if deal and place is not None and deal.places.is_full and (note, place) not in deal.notes:
            deal.notes.add((note, place))
            self._say()
            self._settle()

    def propose(self, header: dict[str, Any]) -> None:
        """Begin the table's next game."""
        if (
            self.place is not None
            and self.deal
            and self.deal.is_over
            and self._start(self.number + 1, header)
        ):
            self._say()
            self._settle()

    def agree(self, place: int, key: str) -> None:
        if self.place not in (None, place):
            self._say(agrees=(*sorted(self.agreements), (place, key))[-MAX_AGREEMENTS:])
            self._settle()

    def mark_sent(self, message: Message) -> None:
        """One of this device's messages is in other hands."""
        number = message.sender.number
        self.sent = {n: count for n, count in self.sent.items() if n >= self.number}
        self.sent[number] = max(self.sent.get(number, 0), len(message.moves))

    def hear(self, *messages: Message) -> None:
        """Take messages whose signatures hold."""
        before = {message.sender: self.inbox.get(message.sender) for message in messages}
        for message in messages:
            if self.inbox.is_news(message):
                self.inbox[message.sender] = message
        self._settle()
        for sender, earlier in before.items():
            if earlier and sender not in self.inbox and sender.key != self.me:  # the new one was illegal
                self.inbox[sender] = earlier

    # Adding the messages up

    def _settle(self) -> None:
        if not self.places.is_full:
            self._seat_players()
        if self.places.is_full:
            self.is_displaced |= self.places.seat_heirs(self.inbox, self.me)
        while self.deal and self.places.is_full:
            self.deal = deal = self._best_proposal(self.deal)
            deal.follow(self._gives_way)
            self._stand_by(deal)
            if not self._move_on(deal):
                break
        self.inbox.prune(self.number, self.places.members | {self.host, self.me})

    def _seat_players(self) -> None:
        """Only the host gives out places, so that a race for the last one has one outcome."""
        for message in sorted(self.inbox.by([self.host]), key=lambda message: message.keys.count(OPEN)):
            places = Places(message.keys)
            is_behind = self.deal and len(places.open) > len(self.places.open)
            if is_behind or (places.keys, message.header) == (self.places.keys, self.header):
                break
            if deal := SignedGame.offered(
                self.secret, places, self.inbox, message.sender.number, message.header
            ):
                self.deal = deal
                break
        if self.me == self.host and self.places.open and (claims := self.places.claims(self.inbox)):
            places, header = self.places.admit(self.header, claims)
            self.open_table(header, list(places.keys))

    def _offered(self, number: int, header: dict[str, Any] | None) -> SignedGame | None:
        return SignedGame.offered(self.secret, self.places, self.inbox, number, header)

    def _start(self, number: int, header: dict[str, Any] | None) -> bool:
        if (deal := self._offered(number, header)) and (standing := self.standing()):
            self.finished.append(standing)
            self.deal = deal
        return bool(deal)

    def _move_on(self, deal: SignedGame) -> bool:
        """To the next game once this one is over; or further, if every person has left this one long ago."""
        latest = min(
            next((message.sender.number for message in self.inbox.by(keys)), 0)
            for keys in self.places.holders.values()
        )
        wanted = [deal.number + 1] * deal.is_over + [latest] * (latest > deal.number + 1)
        messages = self.inbox.by(self.places.members)
        return any(self._start(n, m.header) for n in wanted for m in messages if m.sender.number == n)

    def _best_proposal(self, deal: SignedGame) -> SignedGame:
        """Two may propose different next games at once. The one that more people have moved in stands."""
        if not deal.number or deal.weight()[0] > 1:
            return deal
        best = deal
        for message in self.inbox.by(self.places.members):
            is_rival = message.sender.number == deal.number and message.header != deal.header
            if is_rival and (rival := self._offered(deal.number, message.header)):
                deal.follow()
                rival.follow()
                best = max(best, rival, key=SignedGame.weight)
        if best is not deal:
            self._take_new_device_id()
            self.sent.pop(deal.number, None)
        return best

    def _gives_way(self, mover: int, at: int, rival: Message) -> bool:
        """One key has signed two moves at one point, as two devices with one seat can.

        The one that the next person saw first stands. Until that is known, only an unsent move gives way.
        """
        deal, witness = self.deal, self.places.witness(mover)
        if not deal or deal.reach(rival.moves, mover) <= at:
            return False
        is_unsent = self.sent.get(deal.number, 0) <= at
        seen = (
            message.moves[at]
            for message in deal.said_by(witness)
            if len(message.moves) > at and shared(message.moves, deal.moves) >= at
            if not (message is self.own and is_unsent)
        )
        verdict = next(seen, None)
        if verdict == rival.moves[at] or (not verdict and mover == self.place and is_unsent):
            if self.own and len(self.own.moves) > at:
                self._take_new_device_id()
                self._has_to_speak = True
            self.sent[deal.number] = at + 1
            return True
        self._has_to_speak |= (
            not verdict and witness == self.place and not (self.own and len(self.own.moves) > at)
        )
        return False

    # Speaking

    def _stand_by(self, deal: SignedGame) -> None:
        """Sign this device's moves, also where another tab's message has replaced the one that held them."""
        place = self.place
        if self._has_to_speak or (place is not None and place in deal.movers(deal.reach(deal.moves, place))):
            self._has_to_speak = False
            self._say()

    def _take_new_device_id(self) -> None:
        """A voice never goes back on a move, because others may need its signature. An unsent one is gone."""
        own = self.own
        if own and len(own.moves) > self.sent.get(self.number, 0):
            del self.inbox[own.sender]
        self.device = digest(self.device)[:8]

    def _say(self, **changes: Any) -> None:
        own, notes = self.own, self.deal.notes if self.deal else set()
        if own and own.moves and (own.header, own.moves) != (self.header, self.moves[: len(own.moves)]):
            self.device = digest(self.device)[:8]
        speaks_of_game = self.me == self.host or self.place is not None
        message = Message(
            Sender(self.me, self.device, self.number),
            max((earlier.count for earlier in self.inbox.by([self.me])), default=0) + 1,
            self.header if speaks_of_game else None,
            list(self.moves) if speaks_of_game else [],
            self.places.keys if self.me == self.host else (),
            notes=tuple(note for note in OWN_NOTES if (note, self.place) in notes),
            agrees=tuple(sorted(self.agreements))[-MAX_AGREEMENTS:],
            link=self.deal.link if self.deal and speaks_of_game else "",
        )
        self.inbox[message.sender] = replace(message, **changes)
