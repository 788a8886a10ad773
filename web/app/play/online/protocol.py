"""Signed messages in, the agreed games out. It knows no network, clock, storage or screen.

Every message holds its device's whole game. A move counts once the key that moves for its seat has
signed a game that holds it, so nobody can move for another, and order, loss and repeats do no harm.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from app.play.game.table_info import NOTES, Note, TableInfo, with_note
from app.play.online import KIND, ROOM
from app.play.online.messages import Message, shared
from app.play.online.roster import Roster
from app.play.online.secret import Secret
from keltis_core import Game, KeltisError

MAX_REPLAYS = 40  # only forks need more than a few
Header = dict[str, Any]
Moves = tuple[str, ...]


class AgreedGame(NamedTuple):
    """One of a table's games, as far as the messages prove it. Until the roster is full it is the lobby."""

    roster: Roster = Roster()
    number: int = 0
    header: Header = {}  # noqa: RUF012
    moves: Moves = ()
    notes: frozenset[tuple[Note, int]] = frozenset()  # each with a player
    to_move: int | None = None  # the seat
    signers: frozenset[int] = frozenset()  # the people whose signature it needs, and lacks

    def noted(self, *notes: Note) -> set[int]:
        return {player for note, player in self.notes if note in notes}

    @property
    def is_over(self) -> bool:
        return self.roster.is_full and self.to_move is None

    def goes_on_without(self, out: set[int], version: int) -> bool:
        """Bots take these people's seats while two others are left, and a person among them."""
        return version > 1 and len(self.roster.keys) - len(out) > 1 and set(self.roster.people) > out

    def mover(self, seat: int) -> int:
        """The person whose device moves for a seat."""
        return self.roster.movers(self.roster.player(seat, self.number), self.noted("replaced"))[-1]

    @property
    def awaited(self) -> int | None:
        return None if self.to_move is None else self.mover(self.to_move)

    @property
    def record(self) -> dict[str, Any]:
        record = self.header | {"moves": list(self.moves)}
        for note, player in sorted(self.notes):
            record = with_note(record, note, self.roster.seat(player, self.number))
        return record


class Replays:
    """The engine's word on lines of moves. It remembers the latest, so that a turn costs only its moves."""

    def __init__(self) -> None:
        self._games: list[tuple[Header, Moves, Game]] = []

    def seats(self, header: Header, moves: Moves) -> list[int | None]:
        """Who is to move before each legal move, and after the last. A bad header raises `KeltisError`."""
        fitting = [
            entry
            for entry in self._games
            if entry[0] == header and shared(entry[1], moves) == min(len(entry[1]), len(moves))
        ]
        longest = max(fitting, key=lambda entry: len(entry[1]), default=None)
        _header, played, game = longest or (header, (), Game.from_record(header))
        with suppress(KeltisError):
            for move in moves[len(played) :]:
                game.play(move)
                played += (move,)
        others = [entry for entry in self._games if entry[2] is not game]
        self._games = [(header, played, game), *others][:MAX_REPLAYS]
        return [*(move.seat for move in game.history), game.to_move][: len(moves) + 1]


def agree(
    secret: Secret, host: str, messages: Sequence[Message], before: AgreedGame, replays: Replays
) -> list[AgreedGame]:
    """The table's games from the one before `before` on; the present one is last.

    `before` is what this device agreed to last. It counts as signed, and stands at an undecided fork.
    """
    return _Tally(secret, host, messages, before, replays).games()


def rank(message: Message) -> tuple[int, int, int, str, Moves]:
    """An order in which every device puts the same messages. No clock has a part in it."""
    return message.number, len(message.moves), message.serial, message.device, message.moves


class _Tally:
    def __init__(
        self, secret: Secret, host: str, messages: Sequence[Message], before: AgreedGame, replays: Replays
    ) -> None:
        self.secret, self.before, self.replays = secret, before, replays
        ranked = sorted(messages, key=rank, reverse=True)
        offers = [m for m in ranked if m.key == host and self._fits(Roster(m.keys), m.number, m.header)]

        def weight(offer: Message) -> tuple[object, ...]:
            signed = {m.key for m in ranked if m.key in offer.keys and m.header == offer.header} - {host}
            return Roster(offer.keys).is_full, offer.number, len(signed), offer.serial, offer.text(0)

        # Only the host gives out seats, so that a race for the last one has one outcome.
        is_settled = len({offer.keys for offer in offers}) == 1 and Roster(offers[0].keys).is_full
        best = offers[0] if is_settled else max(offers, key=weight, default=None)
        if before.header and not (best and Roster(best.keys).is_full >= before.roster.is_full):
            best = None
        self.roster = Roster(best.keys if best else before.roster.keys, messages)
        self.lobby = AgreedGame(self.roster, header=(best and best.header) or before.header)
        if self.roster.keys != before.roster.keys:
            self.before = AgreedGame()
        self.offers = [offer for offer in offers if offer.keys == self.roster.keys]
        self.messages = [(self.roster.players[m.key], m) for m in ranked if m.key in self.roster.players]

    def _fits(self, roster: Roster, number: int, header: Header | None) -> bool:
        """Whether a header can be that of this table's game of that number."""
        if not header or not roster.is_sound or len(header["players"]) != len(roster.keys):
            return False
        secret, table = self.secret, header.get("table", {})
        is_bot = [roster.keys[roster.player(seat, number)] is None for seat in range(len(roster.keys))]
        is_fair = "setup" not in header and int(header["seed"]) == secret.seed(number, roster.keys)
        if (
            [table.get(key) for key in ("id", "kind", ROOM)] == [secret.game_id(number), KIND, secret.id]
            and not table.keys() & {"practice", *NOTES}
            and [bool(level) for level in TableInfo.of(header).bots] == is_bot
            and ((is_fair and roster.is_full) or (not number and (secret.version == 1 or not roster.is_full)))
        ):
            with suppress(KeltisError):
                return bool(self.replays.seats(header, ()))
        return False

    def games(self) -> list[AgreedGame]:
        """A game follows one that is over; or any, once two people have signed it."""
        if not self.roster.is_full:
            return [self.lobby]
        games: list[AgreedGame] = []
        numbers = {0, self.before.number} | {message.number for _player, message in self.messages}
        for number in sorted(number for number in numbers if number >= self.before.number - 1):
            people = {player for player, m in self.messages if m.number >= number and m.header}
            follows = games and games[-1].is_over and games[-1].number == number - 1
            is_due = follows or len(people) >= min(2, len(self.roster.people))
            if (is_due or (not games and number <= self.before.number)) and (game := self._best(number)):
                games.append(game)
        return games or [AgreedGame()]

    def _best(self, number: int) -> AgreedGame | None:
        """Two may propose different games at once. The one that more people have moved in stands."""
        proposals = [message for _player, message in self.messages] if number else self.offers
        headers = [m.header for m in proposals if m.number == number and m.header]
        headers += [self.before.header] if self.before.number == number and self.before.header else []
        rivals = {json.dumps(header, sort_keys=True): header for header in headers}
        weighed = [
            (min(2, len(people)), text, game)
            for text, header in rivals.items()
            if self._fits(self.roster, number, header)
            for game, people in [self._game(number, header)]
        ]
        return max(weighed)[2] if weighed else None

    def _game(self, number: int, header: Header) -> tuple[AgreedGame, set[int]]:
        """The game, and the people who have moved in it or resigned."""
        roster, before = self.roster, self.before if self.before.header == header else AgreedGame()
        about = [(player, message) for player, message in self.messages if message.header == header]
        notes = self._notes(number, header, before)
        out = {player for note, player in notes if note in ("resigned", "replaced")}
        stand_ins = out if self.secret.version > 1 else set()
        movers = [roster.movers(roster.player(seat, number), stand_ins) for seat in range(len(roster.keys))]

        def unsigned(moves: Moves, start: int) -> list[tuple[int, int | None]]:
            """From `start` on, each move that lacks its signature, with its seat. Last, the legal end."""
            *seats, _next = self.replays.seats(header, moves)
            reach = dict.fromkeys(roster.people, start)
            for player, message in about:
                reach[player] = max(reach[player], shared(message.moves, moves))
            limits = [max(reach[player] for player in players) for players in movers]
            lacking = [(at, seat) for at, seat in enumerate(seats) if seat is not None and limits[seat] <= at]
            return [*lacking, (len(seats), None)]

        offered = _longest({before.moves, *(message.moves for _player, message in about)})
        lines = _longest({line[: unsigned(line, shared(line, before.moves))[0][0]] for line in offered})
        signers = set()
        while len(lines) > 1:  # one seat has two moves at one point: the one that the next person has signed
            at = min(shared(lines[0], line) for line in lines)
            choices, seat = {line[: at + 1] for line in lines}, self.replays.seats(header, lines[0])[at]
            witness = roster.movers(movers[seat or 0][0] + 1, stand_ins)[-1]
            signed = [message.moves[: at + 1] for player, message in about if player == witness]
            signers |= set() if choices.intersection(signed) else {witness}
            choice = next(line for line in (*signed, before.moves[: at + 1], min(choices)) if line in choices)
            lines = [line for line in lines if line[: at + 1] == choice]
        *seats, to_move = self.replays.seats(header, moves := lines[0])
        signers |= {movers[seat][-1] for _at, seat in unsigned(moves, 0) if seat is not None}
        to_move = None if any(note == "resigned" for note, _player in notes) else to_move
        people = {movers[seat or 0][0] for seat in set(seats)} | out
        return AgreedGame(roster, number, header, moves, notes, to_move, frozenset(signers)), people

    def _notes(self, number: int, header: Header, before: AgreedGame) -> frozenset[tuple[Note, int]]:
        """Whoever is out stays out for the series, and one who has left the table for good."""
        roster, series, is_first = self.roster, TableInfo.of(header).series, self.secret.version == 1
        since = number - len(series.scores) if series else number
        about = [(player, m) for player, m in self.messages if m.header == header]
        current = about if is_first else [(p, m) for p, m in self.messages if since <= m.number <= number]
        out = {player for player, message in current if "resigned" in message.notes}
        out |= before.noted("resigned", "replaced")
        if not is_first:
            out |= {player for player, m in self.messages if "left" in m.notes and m.number < number}
            votes = {(voter, p) for voter, m in current for p in m.replaces if p != voter}
            while len(roster.keys) > 2 and (
                absent := {
                    player
                    for _voter, player in votes
                    if player in roster.people and player not in out
                    if all((other, player) in votes for other in set(roster.people) - out - {player})
                }
            ):
                out |= absent
        goes_on = AgreedGame(roster).goes_on_without(out, self.secret.version)
        hinted = {player for player, message in about if "hinted" in message.notes} | before.noted("hinted")
        lists: dict[Note, set[int]] = {"hinted": hinted, "peeked": roster.reseated}
        lists["replaced" if goes_on else "resigned"] = out
        return frozenset((note, player) for note, players in lists.items() for player in players)


def _longest(lines: set[Moves]) -> list[Moves]:
    """Those that no other goes on from."""
    return [a for a in lines if not any(len(b) > len(a) and b[: len(a)] == a for b in lines)]
