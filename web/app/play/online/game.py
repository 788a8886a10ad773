"""One table on this device. It holds the game, alone writes its save, and tells of one event: changed."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.platform.i18n import _
from app.platform.network import Event
from app.platform.storage import Store
from app.play.game import saves
from app.play.game.saves import Save
from app.play.game.table_info import NOTES, TableInfo
from app.play.online import ROOM, alerts, stored
from app.play.online.addresses import MAX_RELAYS, MAX_TABLE_RELAYS, RefusedError, is_usable
from app.play.online.channel import Channel
from app.play.online.messages import MAX_LISTED, OPEN, Claim, Message, shared
from app.play.online.pool import RelayPool
from app.play.online.preferences import Preferences
from app.play.online.protocol import AgreedGame, Header, Replays, agree
from app.play.online.roster import Roster, named
from app.play.online.secret import Secret, digest
from app.play.online.stored import StoredTable
from app.play.online.ticket import Ticket
from app.play.start.launch import sequel_of
from keltis_core import Game, KeltisError
from keltis_core.link import link_of, record_of
from keltis_core.record import parse_record

MAX_KNOWN = 2000
MAX_DUTIES = 5  # messages that a device signs unasked after one change
SAVE_DELAY = 0.3  # seconds; a screen that shows the game has it replayed by then, and hands it over


class OnlineGame:
    def __init__(
        self, pool: RelayPool, store: Store, entry: StoredTable, changed: Callable[["OnlineGame"], None]
    ) -> None:
        self._store, self.entry, self._changed = store, entry, changed
        self.secret = Secret(entry.secret, entry.v)
        self.channel = Channel(pool, self.secret, entry.key, self._received)
        self.id, self.me, self.host = self.secret.id, self.channel.me, entry.host
        self.agreed = AgreedGame()
        self.games: dict[int, AgreedGame] = {}  # by number: the present one, and those just before it
        self.is_closed = False  # this object: it neither listens nor writes any more
        self._draft: tuple[str, ...] = ()  # all moves, with those that are played here and may yet be undone
        self._replays = Replays()
        self._written: object = store.get(stored.PREFIX + self.id)
        self._linked: object = None  # what the entry's link was made from
        self._saved: dict[int, object] = {}  # by number: what its save was last made from
        self._read(entry)

    # How things stand

    @property
    def roster(self) -> Roster:
        return self.agreed.roster

    @property
    def is_displaced(self) -> bool:
        """The others have given this device's seat to a new one."""
        return self.me in self.roster.keys and self.roster.players[self.me] in self.roster.reseated

    @property
    def player(self) -> int | None:
        return None if self.is_displaced else self.roster.players.get(self.me)

    def seat(self, number: int) -> int | None:
        return None if self.player is None else self.roster.seat(self.player, number)

    @property
    def is_playing(self) -> bool:
        return self.player is not None and self.player not in self.agreed.noted("replaced")

    @property
    def is_joined(self) -> bool:
        """Merely opening an invitation leaves nothing behind."""
        return self.entry.watches or self.player is not None or bool(self._own())

    @property
    def state(self) -> str:
        if self.me in self.roster.left:
            return "left"
        if not self.roster.is_full:
            return "closed" if self.host in self.roster.left else "waiting"
        if self.agreed.is_over or not self.is_playing:
            return "over" if self.agreed.is_over else "watching"
        return "mine" if self.agreed.awaited == self.player else "theirs"

    @property
    def progress(self) -> int:
        """It rises when a game ends, and when the next begins."""
        return 2 * self.agreed.number + self.agreed.is_over

    @property
    def refused(self) -> set[str]:
        return {key for m in self.channel.messages if m.key in self.roster.players for key in m.refuses}

    @property
    def seat_requests(self) -> dict[str, Claim]:
        """The claims to taken seats that this player has yet to answer."""
        answered = self.refused | {key for own in self._own() for _player, key in own.agrees}
        claims = self.roster.claims.items() if self.player is not None else ()
        return {key: claim for key, claim in claims if claim.again and key not in answered}

    def voters(self, player: int) -> set[int]:
        """Who wants a bot to take a player's seat."""
        messages = (m for m in self.channel.messages if m.number == self.agreed.number)
        return {
            self.roster.players[m.key]
            for m in messages
            if player in m.replaces and m.key in self.roster.players
        }

    @property
    def replaceable(self) -> int | None:
        """The awaited friend, if this player may agree to a bot in that seat."""
        awaited, seats = self.agreed.awaited, len(self.roster.keys) - len(self.agreed.noted("replaced"))
        is_possible = self.secret.version > 1 and self.state == "theirs" and seats > 2
        return awaited if is_possible and self.player not in self.voters(awaited or 0) else None

    def _notices(self) -> list[str]:
        claim, replaced = self.roster.claims.get(self.me), self.player in self.agreed.noted("replaced")
        found = {
            "closed": self.state == "closed",
            "displaced": self.is_displaced,
            "no_seat": claim and (self.me in self.refused if claim.again else self.roster.is_full),
            "replaced": replaced and not any("resigned" in own.notes for own in self._own()),
        }
        return [name for name, is_so in found.items() if is_so]

    @property
    def news(self) -> str:
        """What waits for the player, other than a turn."""
        seen, absent = self.entry.seen, self.replaceable
        if self.state == "left":
            return ""
        if self.player is not None and seen < self.progress:
            return "result" if self.progress > seen + seen % 2 else "begun"
        if self.seat_requests or (absent is not None and self.voters(absent)):
            return "request"
        return next((notice for notice in self._notices() if notice not in self.entry.told), "")

    def record(self, number: int) -> dict[str, Any] | None:
        """One of the table's games; the present one with any turn that is in the making here."""
        if number == self.agreed.number:
            return self.agreed.record | {"moves": list(self._draft or self.agreed.moves)}
        with suppress(KeltisError):
            save = saves.load(self._store, self.secret.game_id(number))
            return record_of(save.link) if save and save.to_move is None else None
        return None

    def invitation(self, by_hand: bool = False) -> Ticket:
        """`by_hand`, it holds every player's latest message, and does without a relay."""
        entry, game, host = self.entry, self.agreed, self.roster.players.get(self.host)
        name = "" if host is None else game.header["players"][self.roster.seat(host, game.number)]
        relays = entry.relays
        if len(relays) > MAX_RELAYS:
            failing = {relay.address for relay, each in self.channel.pool.of(self.channel) if each.trouble}
            relays = sorted(relays, key=lambda address: address in failing)[:MAX_RELAYS]
        events = tuple(self.channel.events()) if by_hand else ()
        return Ticket(
            entry.secret, self.host, tuple(relays), "", events, game.header.get("game", ""), name, entry.v
        )

    # What the player does

    def open_table(self, header: Header, keys: Iterable[str | None]) -> None:
        self._check_storage()
        self._act(header=header, keys=tuple(keys))

    def take_seat(self, name: str, colour: int | None = None, again: int | None = None) -> None:
        """Claim the first free seat, or `again` one whose key was lost. The host renames its own."""
        roster, header = self.roster, self.agreed.header
        if self.player is not None:
            if self.me == self.host and not roster.is_full:
                self._act(header=named(header, roster.keys, Claim(self.player, name, colour)))
            return
        keys = roster.admit(header)[0] if self.state == "waiting" and self.me not in roster.claims else ()
        if again is not None or OPEN in keys:
            self._check_storage()
            self._act(
                claim=Claim(keys.index(OPEN) if again is None else again, name, colour, again is not None)
            )

    def watch(self) -> None:
        self._set(watches=True)

    def play(self, game: Game) -> None:
        """Take moves that were made here. Whole turns are sent, and so is all up to a reveal."""
        self.follow_other_tab()
        agreed, history = self.agreed, game.history
        moves, end = tuple(played.move for played in history), len(agreed.moves)
        if (
            self.state != "mine"
            or moves[:end] != agreed.moves
            or game.record()["seed"] != agreed.header["seed"]
        ):
            return
        for index, played in enumerate(history[end:], end):
            if agreed.mover(played.seat) != self.player:
                moves = moves[:index]
                break
            following = history[index + 1].seat if index + 1 < len(history) else game.to_move
            reveals = played.seat == self.seat(agreed.number) and any(e.reveals for e in played.events)
            end = index + 1 if following != played.seat or reveals else end
        self._draft = moves
        if end > len(agreed.moves):
            self._act(moves=moves[:end])

    def note(self, note: str) -> None:
        """Resign, or own up to a hint."""
        if self.state in ("mine", "theirs") and (note, self.player) not in self.agreed.notes:
            self._act(notes={note})

    def leave(self) -> None:
        """For good: it resigns a running game, frees a seat in the lobby, or closes the host's lobby."""
        if (
            self.player is not None
            or self.me in self.roster.claims
            or (self.me == self.host and self.roster.open)
        ):
            self._act(notes={"left"} if self.agreed.is_over else {"left", "resigned"}, claim=None)
        else:
            self.close(removes=True)

    def begin_next(self, number: int) -> None:
        """Begin the game after that one, unless somebody has."""
        self.follow_other_tab()
        if self.player is not None and self.agreed.is_over and self.agreed.number == number:
            record = sequel_of(Game.from_record(self.agreed.record)).record()
            seed, table = self.secret.seed(number + 1, self.roster.keys), record["table"] | {ROOM: self.id}
            self._act(number=number + 1, header=_header(record | {"seed": seed, "table": table}), moves=())

    def answer(self, key: str, agrees: bool) -> None:
        if (claim := self.seat_requests.get(key)) and not (agrees and claim.player == self.player):
            self._act(**{"agrees": {(claim.player, key)}} if agrees else {"refuses": {key}})

    def replace_absent(self, player: int) -> None:
        if player == self.replaceable:
            self._act(replaces={player})

    def announce(self, relays: Iterable[str] = ()) -> None:
        """Tell the others of further relays, and of this player's topic for alerts."""
        self._add_relays(relays)
        is_speaking = self.player is not None or self.me in self.roster.claims or self.me == self.host
        self._act() if is_speaking and self.state != "left" else self._set()

    def mark_seen(self, progress: int) -> None:
        if progress > self.entry.seen or self._notices() != self.entry.told:
            self._set(seen=max(progress, self.entry.seen), told=self._notices())

    def take(self, events: Iterable[Event]) -> None:
        """Events from a link. Those of this seat are pending here too."""
        known = set(self.channel.signed)
        news = self.channel.open(events)[1]
        own = {name for name, signed in self.channel.signed.items() if signed.message.key == self.me}
        self.channel.pending |= own - known
        self._update(news)

    def close(self, removes: bool = False) -> None:
        self.channel.presence.attend(False)
        self.channel.pool.subscribe(self.channel, ())
        self.is_closed = True
        if removes:
            stored.remove(self._store, self.id)
        self._changed(self)

    # Signing

    def _own(self) -> list[Message]:
        return sorted((m for m in self.channel.messages if m.key == self.me), key=lambda m: m.serial)

    def _act(self, **changes: Any) -> None:
        self.follow_other_tab()
        self._sign(**changes)
        self._update([])
        self.channel.send()

    def _sign(self, **changes: Any) -> None:
        """This device's whole game, with all that its key has said before. Sets are added to."""
        game, own, topic = self.agreed, self._own(), Preferences.of(self._store).topic
        last = own[-1] if own else Message(self.me, "", 0, 0)
        has_game = self.me == self.host or (self.player is not None and self.roster.is_full)
        parts: dict[str, Any] = {
            "number": game.number,
            "header": game.header if has_game else None,
            "moves": game.moves if has_game else (),
            "keys": self.roster.keys if self.me == self.host else (),
            "claim": None if has_game else last.claim,
            "relays": tuple(self.entry.relays),
            "alert": last.alert if topic is None else topic,
            "quotes": tuple(self._to_quote()),
        } | changes
        for name in ("notes", "replaces", "agrees", "refuses"):
            lasting = (m for m in own if m.number == parts["number"] or name in ("agrees", "refuses"))
            said = {item for message in lasting for item in getattr(message, name)}
            parts[name] = frozenset(sorted(said | changes.get(name, set()))[-MAX_LISTED:])
        message = Message(self.me, self.entry.device, serial=0, **parts)
        while any(m[1:3] == message[1:3] and not message.supersedes(m) for m in own):
            message = self._as_new_device(message)
        before = self.progress, game.awaited
        self.channel.sign(message)
        self._agree()
        if before != (self.progress, self.agreed.awaited) or changes.get("claim"):
            self.entry = replace(self.entry, alerts=True)

    def _as_new_device(self, message: Message) -> Message:
        """A device never goes back on a move, as others may need its signature. It takes a new id instead."""
        self.entry = replace(self.entry, device=digest(self.entry.device)[:8])
        return message._replace(device=self.entry.device)

    def _to_quote(self) -> list[Event]:
        others = set(self.roster.players) - {self.me} if self.player is not None else set()
        return [each.event for each in self.channel.overwritten() if each.message.key in others][:2]

    def _give_way(self, news: list[Message]) -> None:
        """Pending moves are dropped if this seat turns out to have made others at that point."""
        pending = [each for name, each in self.channel.signed.items() if name in self.channel.pending]
        for message, event in pending:
            others = [m for m in self.channel.messages if m.key != self.me and m.header == message.header]
            answered = max((shared(m.moves, message.moves) for m in others), default=0)
            for rival in (m for m in news if m.key == self.me and m.header == message.header):
                common = shared(message.moves, rival.moves)
                if answered <= common < min(len(message.moves), len(rival.moves)):
                    self.channel.drop([event["id"]], may_return=True)
                    if (
                        self.agreed.header == message.header
                        and self.agreed.moves[: len(message.moves)] == message.moves
                    ):
                        self.agreed = self.agreed._replace(moves=message.moves[:common])
                    self.channel.sign(self._as_new_device(message._replace(moves=message.moves[:common])))
                    break

    def _sign_what_is_due(self) -> bool:
        """One thing that the table needs from this device. Says whether there was any."""
        roster, game, channel = self.roster, self.agreed, self.channel
        is_informed = channel.is_read or channel.trouble  # else a relay may know what this device has lost
        if self.me == self.host and self.state == "waiting" and game.header and is_informed:
            keys, header = roster.admit(game.header)
            if OPEN not in keys and self.secret.version > 1:
                header = _header(header | {"seed": self.secret.seed(0, keys)})
            if keys != roster.keys:
                self._sign(header=header, keys=keys)
                return True
        for message, event in channel.overwritten():
            if message.key == self.me:
                channel.sign(message, is_pending=event["id"] in channel.pending)
                return True
        quoted = [event for message in channel.messages for event in message.quotes]
        if self.player in game.signers or any(event not in quoted for event in self._to_quote()):
            self._sign()
            return True
        return False

    # After every change

    def _received(self, news: list[Message]) -> None:
        if not self.is_closed:
            self.follow_other_tab()
            self._update(news)

    def _update(self, news: list[Message], is_read: bool = False) -> None:
        """Add the messages up, store the outcome, and only then send."""
        if self.is_closed:
            return
        if news or is_read:
            self._give_way(news)
            self._agree()
        for _round in range(MAX_DUTIES):
            if not self._sign_what_is_due():
                break
        channel, entry = self.channel, self.entry
        self._add_relays(name for m in channel.messages if m.key in channel.authors for name in m.relays)
        is_sent = not (channel.pending and entry.relays)
        if is_sent and entry.alerts and entry.relays:
            self._alert()
        self._write(is_sent, is_read)
        channel.device = self.entry.device
        usable = [name for name in self.entry.relays if is_usable(name, channel.network.is_loopback)]
        channel.pool.subscribe(channel, usable)
        if news or channel.pending:
            channel.send()
        self.close(removes=True) if is_sent and self.state == "left" else self._changed(self)

    def _agree(self) -> None:
        before = self.agreed
        games = agree(self.secret, self.host, self.channel.messages, before, self._replays)
        self.agreed, self.games = games[-1], {game.number: game for game in games}
        self.channel.prune(self.agreed.number, {self.host, *self.roster.players})
        moves = self.agreed.moves
        if self.state != "mine" or before.header != self.agreed.header or self._draft[: len(moves)] != moves:
            self._draft = ()

    def _add_relays(self, addresses: Iterable[str]) -> None:
        usable = (name for name in addresses if is_usable(name, self.channel.network.is_loopback))
        relays = list(dict.fromkeys([*self.entry.relays, *usable]))[:MAX_TABLE_RELAYS]
        self.entry = replace(self.entry, relays=relays) if relays != self.entry.relays else self.entry

    def _alert(self) -> None:
        game, roster, self.entry = self.agreed, self.roster, replace(self.entry, alerts=False)
        text = _("The game is over") if game.is_over else _("Your turn")
        players = set(roster.people) - game.noted("replaced") if game.is_over else {game.awaited}
        if self.me in roster.claims and roster.open and OPEN not in roster.admit(game.header)[0]:
            players = {roster.players.get(self.host)}  # the deal waits for the host's device
        for player in players - {self.player, None}:
            keys = {key for key, holder in roster.players.items() if holder == player}
            alerts.alert(self.channel, keys, text, lambda: self.agreed[1:4] == game[1:4])

    # Storage

    def _set(self, **changes: Any) -> None:
        self.follow_other_tab()
        self.entry = replace(self.entry, **changes)
        self._update([])

    def _check_storage(self) -> None:
        """A seat whose key is not stored would be lost with the tab, and the others would wait for ever."""
        stored.write(self._store, self.entry)
        has_failed = self._store.is_unsaved(stored.PREFIX + self.id)
        if has_failed and self._written is None:
            stored.remove(self._store, self.id)
        self._written = self._store.get(stored.PREFIX + self.id)
        if has_failed:
            raise RefusedError(
                _("To join, this browser must be able to save, but its storage is full or turned off.")
            )

    def follow_other_tab(self) -> None:
        text = self._store.get(stored.PREFIX + self.id)
        if text != self._written and not self.is_closed:
            self._written, entry = text, stored.load(self._store, self.id)
            self._read(entry) if entry and entry.key == self.entry.key else self.close()

    def follow_save(self) -> None:
        """Take the turn in the making from the save, as a reload or another tab has left it."""
        save, game = saves.load(self._store, self.secret.game_id(self.agreed.number)), self.agreed
        with suppress(KeltisError):
            if save and self.state == "mine" and save.moves >= len(game.moves):
                moves = tuple(record_of(save.link)["moves"])
                seats = self._replays.seats(game.header, moves)[len(game.moves) :]
                is_own = set(seats) == {game.to_move} and len(seats) == len(moves) - len(game.moves) + 1
                self._draft = moves if is_own and moves[: len(game.moves)] == game.moves else ()

    def _read(self, entry: StoredTable) -> None:
        channel, is_first = self.channel, not self.games
        self.entry, self.agreed = entry, entry.agreed() if entry.game else self.agreed
        self._linked = None
        ids, news = channel.open(entry.events)
        channel.pending = (channel.pending - ids | set(entry.unsent)) & set(channel.signed)
        if is_first:
            self._agree()
            self.follow_save()
        self._update([] if is_first else news, is_read=not is_first)

    def _write(self, is_sent: bool, is_read: bool) -> None:
        """What another tab wrote is written back only with an addition, or the two would never rest."""
        game, old = self.agreed, self.entry
        has_save = self.is_joined and self.roster.is_full and (old.watches or self.me in self.roster.players)
        entry = self.entry = replace(
            old,
            events=self.channel.events(),
            unsent=sorted(self.channel.pending),
            known=sorted({*old.known, *self.channel.known})[:MAX_KNOWN],
            number=game.number,
            keys=list(self.roster.keys),
            notes={note: sorted(game.noted(note)) for note in NOTES if game.noted(note)},
            confirmed=game.number + game.is_over
            if is_sent
            else min(old.confirmed, game.number + game.is_over),
            state=self.state,
            news=self.news,
            seat=self.seat(game.number),
            saved=self.secret.game_id(game.number) if has_save else "",
        )
        if not entry.game or self._linked != (game.header, game.moves):
            self._linked = game.header, game.moves
            entry.game = link_of(game.header | {"moves": list(game.moves)}) if game.header else ""
        is_echo = is_read and set(entry.unsent) <= set(old.unsent)
        if self.is_joined and not is_echo and entry != stored.load(self._store, self.id):
            is_quiet = {e["id"] for e in entry.events} == {e.get("id") for e in old.events} and old.updated
            entry.updated = old.updated if is_quiet else round(self.channel.network.clock(), 3)
            stored.write(self._store, entry)
            self._written = self._store.get(stored.PREFIX + self.id)
        if has_save and not (entry.state == old.state == "left"):
            for number, each in self.games.items():
                is_new = not old.saved or number > old.number or (each is game and number not in self._saved)
                if each is game and not (game.is_over or is_new):
                    self.channel.network.later(SAVE_DELAY, self.save)
                elif (
                    is_new
                    or each is game
                    or old.seen <= 2 * number
                    or saves.is_taken(self._store, self.secret.game_id(number))
                ):
                    self._save(each)

    def save(self, shown: Game | None = None) -> None:
        """`shown` spares a replay, if it is the game as it stands."""
        self.follow_other_tab()
        if self.entry.saved and self.state != "left" and not self.is_closed:
            self._save(self.agreed, shown)

    def _save(self, game: AgreedGame, shown: Game | None = None) -> None:
        record = (game is self.agreed and self.record(game.number)) or game.record
        seat, is_unconfirmed = self.seat(game.number), game.is_over and game.number >= self.entry.confirmed
        if self._saved.get(game.number) == (source := (record, seat, is_unconfirmed)):
            return
        self._saved[game.number], old = source, saves.load(self._store, self.secret.game_id(game.number))
        is_same = old and (old.link, old.seat, old.unconfirmed) == (link_of(record), seat, is_unconfirmed)
        if not is_same and (game is self.agreed or game.is_over):
            played = shown if shown and shown.record() == record else Game.from_record(record)
            save = Save.of(played, TableInfo.of(record), seat, saves.this_device(self._store))
            saves.keep(self._store, save._replace(unconfirmed=is_unconfirmed))


def _header(record: dict[str, Any]) -> Header:
    """As every device reads it from a link."""
    return {name: value for name, value in parse_record(record).items() if name != "moves"}
