"""One table on this device: its room and its courier, stored after every change."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from app.platform.network import Network
from app.platform.storage import Store
from app.play.game.active import ActiveGame
from app.play.online import ROOM
from app.play.online import stored as storage
from app.play.online.addresses import is_usable
from app.play.online.messages import OWN_NOTES
from app.play.online.places import Places
from app.play.online.room import Room
from app.play.online.secret import Secret
from app.play.online.signed_game import SignedGame
from app.play.online.stored import StoredTable
from app.play.online.ticket import Ticket
from app.play.online.transport import Transport
from app.play.start.launch import sequel_of
from keltis_core import Game, KeltisError
from keltis_core.link import record_of
from keltis_core.record import parse_record


class OnlineTable:
    def __init__(
        self, network: Network, store: Store, kept: StoredTable, changed: Callable[["OnlineTable"], None]
    ) -> None:
        self._network, self._store, self.kept, self._changed = network, store, kept, changed
        self.id = kept.id
        self.room = room = Room(Secret(kept.secret), kept.host, network.public_key(kept.key), kept.device)
        self.transport = Transport(network, room, kept.key, self._transport_changed)
        self._is_reading = False
        self._stored: object = None
        with suppress(KeltisError):  # the events may still tell it
            record = record_of(kept.game)
            if len(kept.keys) == len(record["players"]) and Places(kept.keys).is_sound:
                room.deal = SignedGame(Places(kept.keys), room.inbox, kept.number, record)
                room.deal.notes = {
                    (note, place)
                    for note in OWN_NOTES
                    for place in room.places.holders
                    if place in kept.notes.get(note, ())
                }
        self._read(kept)

    @property
    def state(self) -> str:
        room = self.room
        if not room.deal or not room.places.is_full:
            return "waiting"
        if room.deal.is_over:
            return "over"
        return "watching" if room.place is None else "mine" if room.deal.awaited == room.place else "theirs"

    @property
    def is_joined(self) -> bool:
        """Merely opening an invitation leaves nothing behind."""
        room = self.room
        return self.kept.watches or room.place is not None or bool(room.inbox.by([room.me]))

    def watch(self) -> None:
        self.kept = replace(self.kept, watches=True)
        self.save()
        self._changed(self)

    def connect(self) -> None:
        self.transport.connect(
            name for name in self.kept.relays if is_usable(name, self._network.is_loopback)
        )

    def change(self, act: Callable[[Room], None]) -> None:
        """Do something in the room, and send what comes of it."""
        self.follow_other_tab()
        act(self.room)
        self.transport.dispatch()

    def lacks(self, active: ActiveGame) -> bool:
        """Whether whole turns of the table's present game were played here, and are not yet in the room."""
        is_present = active.info.id == self.room.secret.game_id(self.room.number)
        return is_present and _whole_turns(active.game) > len(self.room.moves)

    def send(self, active: ActiveGame) -> None:
        """Pass on what has happened here: whole turns, a hint, a resignation."""
        room = self.room
        if self.lacks(active):
            self.commit(active.game)
        for note in OWN_NOTES:
            is_new = (
                active.seat in getattr(active.info, note)
                and room.deal
                and (note, room.place) not in room.deal.notes
            )
            if is_new and active.info.id == room.secret.game_id(room.number):
                self.change(partial(Room.note, note=note))

    def commit(self, game: Game) -> None:
        moves = [played.move for played in game.history[: _whole_turns(game)]]
        self.change(lambda room: room.commit(moves))

    def rematch(self, game: Game) -> None:
        """Begin the game that follows this finished one, unless somebody has."""
        secret, number = self.room.secret, self.room.number + 1
        header = sequel_of(game).record()
        if header["table"]["id"] == secret.game_id(number):
            header = parse_record(
                header | {"seed": secret.seed(number), "table": header["table"] | {ROOM: self.id}}
            )
            del header["moves"]
            self.change(lambda room: room.propose(header))

    def invitation(self) -> Ticket:
        room, kept = self.room, self.kept
        place = room.places.of(room.host)
        name = "" if place is None else room.header["players"][room.places.seat(place, room.number)]
        return Ticket(
            kept.secret, kept.host, tuple(kept.relays), game=room.header.get("game", ""), inviter=name
        )

    def by_hand(self) -> Ticket:
        """The invitation with every player's latest message: it does without a relay."""
        self.transport.handed_over()
        return self.invitation()._replace(events=tuple(self.transport.kept_events()))

    def seat_ticket(self) -> Ticket:
        ticket = self.invitation() if self.transport.is_connected else self.by_hand()
        return ticket._replace(seat_key=self.kept.key)

    def follow_other_tab(self) -> None:
        kept = storage.load(self._store, self.id)
        if kept and kept.key == self.kept.key and kept != self.kept:
            self._read(kept)

    def _read(self, kept: StoredTable) -> None:
        """Nothing is written back unless this device has had to speak, or two tabs would never rest."""
        transport, room = self.transport, self.room
        self.kept, self._is_reading = kept, True
        room.device, transport.stamps = kept.device, list(kept.stamps)
        room.sent[kept.number] = max(room.sent.get(kept.number, 0), kept.sent)
        stored_ids = {str(event.get("id")) for event in kept.events}
        transport.unsent = (transport.unsent - stored_ids) | set(kept.unsent)
        transport.take(kept.events)
        self._is_reading = False
        if transport.unsent <= stored_ids:
            self._stored = self._fingerprint()
        self._transport_changed()

    def _fingerprint(self) -> object:
        room, transport = self.room, self.transport
        return [event["id"] for event in transport.kept_events()], set(transport.unsent), dict(room.sent)

    def _transport_changed(self) -> None:
        if self._is_reading:
            return
        if self._stored != (fingerprint := self._fingerprint()):
            self._stored = fingerprint
            self.save()
        self._changed(self)

    def save(self) -> None:
        room, transport = self.room, self.transport
        notes = room.deal.notes if room.deal else set()
        self.kept = replace(
            self.kept,
            device=room.device,
            stamps=list(transport.stamps),
            events=transport.kept_events(),
            unsent=sorted(transport.unsent),
            game=room.deal.link if room.deal else "",
            number=room.number,
            keys=list(room.places.keys),
            notes={note: sorted(place for said, place in notes if said == note) for note in OWN_NOTES},
            sent=room.sent.get(room.number, 0),
            state=self.state,
            seat=None if room.place is None else room.places.seat(room.place, room.number),
            updated=round(self._network.clock(), 3),
        )
        if self.is_joined:
            storage.keep(self._store, self.kept)


def _whole_turns(game: Game) -> int:
    history = game.history
    end = len(history)
    while end and history[end - 1].seat == game.to_move:
        end -= 1
    return end
