"""What a table's two channels add up to on this device: its seats, and its last two games."""

from collections.abc import Sequence
from dataclasses import replace

from app.play.online import headers, old_tables, steps
from app.play.online.dealing import Place
from app.play.online.game import OnlineGame
from app.play.online.messages import DealPart, Header, Message, of_pair
from app.play.online.roster import Roster
from app.play.online.stored import StoredGame, StoredTable
from app.play.online.succession import Succession
from keltis_core import Game
from keltis_core.link import header_of, link_of, record_of


class TableState:
    def __init__(self, place: Place, entry: StoredTable) -> None:
        self._place, self.has_seed, self._guest = place, entry.has_seed, entry.guest
        self.kept = tuple(entry.kept)
        self.roster = Roster(entry.keys, kept=self.kept)
        self.lobby: Header = _without_moves(header_of(entry.lobby)) if entry.lobby else {}
        self.games = [OnlineGame(place, self.roster.keys, replace(game)) for game in entry.games]
        self._parts: Sequence[DealPart] = ()
        self._messages: Sequence[Message] = ()

    @property
    def game(self) -> OnlineGame | None:
        return self.games[-1] if self.games else None

    @property
    def header(self) -> Header:
        """The present game's; in the waiting room, the host's proposal; empty while that is not known."""
        return self.games[-1].header if self.games else self.lobby

    def add_up(self, parts: Sequence[DealPart], messages: Sequence[Message]) -> None:
        messages = of_pair(messages, self._place.host, self._guest) if self._guest else messages
        self._parts, self._messages = parts, messages
        self._follow_seats()
        for index, game in enumerate(self.games):
            absent = self._absent(game.header, game.number, game.stored.absent)
            if absent != game.stored.absent and not game.stored.is_final:
                self.games[index] = self._open(replace(game.to_store(), absent=absent))
            else:
                game.add_up(parts, messages)
        number = self.games[-1].number if self.games else -1
        if self.roster.is_full and (later := self._succession.latest_game(self.roster.keys, after=number)):
            self.begin(later.number, later.header or {})

    def look(self, earliest: float, is_sent: bool) -> None:
        for game in self.games:
            game.look(earliest, is_sent)
            game.note_hints()
        if self.game and (header := self._proposed_after(self.game)):
            self.begin(self.game.number + 1, header)
            self.look(earliest, is_sent)

    @property
    def _succession(self) -> Succession:
        return Succession(self._place.table, self._place.host, self._place.me, self.has_seed, self._messages)

    def _follow_seats(self) -> None:
        """A guest's seat stands once it is given. For others the seats stand from the first step on."""
        keys, me, game = self.roster.keys, self._place.me, self.game
        is_settled = game and (game.number or game.course.line or (me in keys and me != self._place.host))
        offer = None if is_settled else self._succession.seats()
        if offer and Roster(offer.keys).is_full >= self.roster.is_full:
            self.games = self.games if offer.keys == keys else []
            keys, self.lobby, self.kept = offer.keys, offer.header or {}, offer.kept
        if self.has_seed and (new := old_tables.reseated(keys, self._messages)) != keys:
            self.roster = Roster(new)
            self.games, keys = [self._open(game.to_store()) for game in self.games], new
        current = [m for m in self._messages if not m.request or self.game or m.request.agrees_to(self.lobby)]
        self.roster = Roster(keys, current, self.kept)

    def next_header(self, game: OnlineGame) -> Header | None:
        """None while no game can follow it."""
        if not game.is_over or game.may_be_overtaken or len(self.roster.people) < 2:
            return None
        return headers.following(self._place.table, Game.from_record(game.record()))

    def _proposed_after(self, game: OnlineGame) -> Header | None:
        """Anybody may begin the next game, but only the one that follows from this."""
        proposals = self._succession.proposals(self.roster.keys, game.number + 1)
        if not proposals or not (header := self.next_header(game)):
            return None
        return (
            header
            if header in proposals
            else self._succession.seeded_proposal(self.roster.keys, game.number + 1)
        )

    def begin(self, number: int, header: Header) -> None:
        seats = len(self.roster.keys)
        named = [(seat + number) % seats for seat in headers.absent_seats(header)]
        stored = StoredGame(
            number, link_of(header | {"moves": []}), absent=self._absent(header, number, named)
        )
        self.games = [*self.games[-1:], self._open(stored)]

    def _absent(self, header: Header, number: int, known: list[int]) -> list[int]:
        if not self.has_seed:
            return known
        return old_tables.absent(self.roster.keys, header, number, self._messages, known)

    def _open(self, stored: StoredGame) -> OnlineGame:
        game = OnlineGame(self._place, self.roster.keys, stored)
        game.add_up(self._parts, self._messages)
        return game

    def as_sent(self, game: OnlineGame, messages: Sequence[Message]) -> OnlineGame:
        """The game without the steps that no relay has served, and with only these messages."""
        stored = game.to_store()
        line = steps.line_of(record_of(stored.game)["moves"], stored.rulings)[: stored.sent]
        link = link_of(game.header | {"moves": list(steps.moves_of(line))})
        rulings = [list(ruling) for ruling in steps.rulings_of(line)]
        earlier = OnlineGame(
            self._place, self.roster.keys, replace(stored, game=link, rulings=rulings, draft=[])
        )
        earlier.add_up(self._parts, messages)
        return earlier


def _without_moves(record: Header) -> Header:
    return {name: value for name, value in record.items() if name != "moves"}
