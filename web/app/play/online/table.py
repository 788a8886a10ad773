"""One table on this device. It owns the channels and the stored entry; screens read it and call it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from app.platform.i18n import _
from app.platform.storage import Store, as_text
from app.play.channel.addresses import MAX_RELAYS, MAX_TABLE_RELAYS, RefusedError, is_usable
from app.play.channel.channel import VERSION, Channel
from app.play.channel.pool import RelayPool
from app.play.game import deletions
from app.play.game.saves import moment_after
from app.play.online import headers, news, saving, stored, talk
from app.play.online.company import Company
from app.play.online.dealing import Place
from app.play.online.game import OnlineGame
from app.play.online.giving_way import take_back_unsent
from app.play.online.messages import DEAL_PARTS, MESSAGES, Header
from app.play.online.roster import Roster
from app.play.online.steps import LATE, Ruling
from app.play.online.stored import StoredTable
from app.play.online.table_state import TableState
from app.play.online.talk import Remark
from app.play.online.ticket import OLDEST_VERSION, Ticket
from app.play.online.voice import Voice
from app.play.online.waiting_room import WaitingRoom
from app.play.person.alerts import Outbox

SETTLE_DELAY = 0.04  # seconds; a turn that has come is drawn before it is answered and stored
MAX_DUTIES = 8  # messages that a device signs unasked at one go


class OnlineTable:
    def __init__(
        self,
        pool: RelayPool,
        store: Store,
        entry: StoredTable,
        changed: Callable[["OnlineTable"], None],
        looked: Callable[[], float],
        outbox: Outbox,
        met: Callable[[], None],
    ) -> None:
        """`looked` tells when this browser last had the news of all its tables. For `met` see `Company`."""
        self._store, self.entry, self._changed, self._looked = store, entry, changed, looked
        self.network, (self.secret, deals_secret) = pool.network, entry.secrets
        self.is_closed = False  # this object: it neither listens nor writes any more
        self.crossings = 0  # how often a move has overtaken this player's claim
        self._claim = ""  # the name of the wait to claim, once the relays are read
        self._is_settling = False
        self.channel = Channel(pool, store, self.secret, entry.key, MESSAGES, self._received)
        self.deals = Channel(pool, store, deals_secret, entry.key, DEAL_PARTS, self._received)
        self.id, self.me, self.host = self.secret.id, self.channel.me, entry.host
        self._place = Place(
            self.network, self.secret, self.host, entry.key, self.me, self.refresh, self._flooders
        )
        self._voice = Voice(self._place, store, self.channel, self.deals)
        self.company = Company(store, self.channel, outbox, met)
        self._voice.is_reachable = not self.company.has_removed_friend(entry)
        self._state = TableState(self._place, entry)
        self.room = WaitingRoom(self._place, store, self._state, self._say_in_room)
        self._written = store.get(stored.PREFIX + self.id)
        self.channel.presence.heard = self._call_off
        self._add_up()
        self._connect()
        self.refresh()

    # How things stand

    @property
    def roster(self) -> Roster:
        return self._state.roster

    @property
    def header(self) -> Header:
        return self._state.header

    @property
    def game(self) -> OnlineGame | None:
        return self._state.game

    @property
    def games(self) -> dict[int, OnlineGame]:
        """By number: the present one, and the one before it."""
        return {game.number: game for game in self._state.games}

    @property
    def player(self) -> int | None:
        return self.roster.players.get(self.me)

    @property
    def state(self) -> str:
        return news.state_of(self._state, self.me, self.host)

    @property
    def is_joined(self) -> bool:
        """Merely opening an invitation leaves nothing behind."""
        entry = self.entry
        return entry.watches or entry.is_from_other_device or self.player is not None or bool(self._voice.own)

    @property
    def is_pending(self) -> bool:
        return bool(self.channel.pending or self.deals.pending)

    @property
    def is_published(self) -> bool:
        """Whether a guest can find all that this device has to give."""
        return self.deals.is_read and not (self.is_pending or self._is_settling or self._voice.is_working)

    @property
    def may_claim(self) -> bool:
        game = self.game
        if self.state != "theirs" or not game or not game.outlook.wait or game.outlook.wait.player == game.me:
            return False
        deadline = news.deadline_of(game)
        return deadline is not None and deadline <= self.network.clock() and self.channel.is_connected

    @property
    def may_go_on(self) -> bool:
        """Whether this player can begin the next game."""
        game, has_left = self.game, self.roster.left.intersection(self.roster.keys)
        if not game or self.player is None or not game.is_over or game.may_be_overtaken or self.entry.club:
            return False
        is_missed = any(self.roster.players[key] in game.seating.people for key in has_left)
        return len(self.roster.people) > 1 and (not has_left or (news.series_goes_on(game) and not is_missed))

    def invitation(self) -> Ticket:
        entry, header, host = self.entry, self.header, self.roster.players.get(self.host)
        seat = host if host is None or not self.game else self.game.seating.seat(host)
        failing = {relay.address for relay, each in self.channel.pool.of(self.channel) if each.trouble}
        relays = entry.relays
        if len(relays) > MAX_RELAYS:
            relays = sorted(relays, key=lambda address: address in failing)[:MAX_RELAYS]
        return Ticket(
            secret=entry.secret,
            host=self.host,
            relays=tuple(relays),
            game=header.get("game", ""),
            inviter="" if seat is None else header["players"][seat],
            limit=headers.limit_of(header),
            version=OLDEST_VERSION if entry.has_seed else VERSION,
        )

    # What the player does

    def take_uninvited(self) -> list[str]:
        """The caller sends them their invitations."""
        uninvited, self.entry.uninvited = self.entry.uninvited, []
        if uninvited:
            self._write()
        return uninvited

    def play(self, moves: Sequence[str]) -> None:
        """Send the moves that follow the agreed ones. They cannot be taken back."""
        if (game := self.game) and game.is_my_turn and self.state == "mine":
            game.play(moves)
            self.entry.acted = self.network.clock()
            game.look(self._earliest, is_sent=False)
            self._voice.say(self._state, game)
            self._has_acted()

    def keep_draft(self, moves: Sequence[str]) -> None:
        if (game := self.game) and game.draft != tuple(moves):
            game.stored.draft, game.stored.draft_after = list(moves), len(game.course.line)
            self._settle_soon()

    def note(self, note: str) -> None:
        """Resign, or own up to a hint."""
        if (game := self.game) and self.state in ("mine", "theirs"):
            self._voice.say(self._state, game, note)
            self._has_acted()

    def say(self, text: str, is_phrase: bool = False) -> None:
        if self.game and self.player is not None and self.state != "left" and (text := talk.cleaned(text)):
            last = max((remark.at for message in self._voice.own for remark in message.remarks), default=0.0)
            self._voice.say(self._state, self.game, remarks=(Remark(moment_after(last), text, is_phrase),))
            self._received(True)

    def mark_read(self) -> None:
        if self.entry.unread:
            self.entry.mark_read(range(len(self.roster.keys)))
            self._write()
            self._changed(self)

    def claim(self) -> None:
        """The relays are read first, as the awaited message may be there by now."""
        if self.game and self.may_claim:
            self._claim = self.game.outlook.wait_name
            self.channel.pool.read_again(self.channel)
            self.channel.pool.read_again(self.deals)

    def leave(self) -> None:
        """For good: it resigns a running game, frees a seat in the waiting room, or closes the host's."""
        if self.game and self.player is not None:
            self._voice.say(self._state, self.game, "left", *([] if self.game.has_ended else ["resigned"]))
        elif not self.game and self._voice.own:
            self._voice.say_in_lobby(self._state, notes=frozenset(["left", "resigned"]), request=None)
        else:
            self.close(removes=True)
            return
        self._has_acted()

    def begin_next(self, number: int) -> None:
        """Begin the game after that one, unless somebody has."""
        game = self.game
        if game and game.number == number and self.may_go_on and (header := self._state.next_header(game)):
            self._state.begin(number + 1, header)
            self._state.look(self._earliest, is_sent=False)
            self._voice.say(self._state, self._state.games[-1], "agreed")
            here = {self.roster.players.get(key) for key in self.channel.presence.keys}
            self.entry.uninvited = [
                person for player, person in enumerate(self.entry.people) if player not in here
            ]
            self._has_acted()

    def announce(self, relays: Iterable[str] = ()) -> None:
        """Tell the others of further relays, and of this player's address for alerts."""
        self._connect(relays)
        if self.game and self.player is not None and self.state != "left":
            self._voice.say(self._state, self.game)
        elif self.state == "waiting" and self._voice.own:
            self._voice.say_in_lobby(self._state)
        self._received(True)

    def watch(self) -> None:
        self.entry.watches = True
        self._settle()

    def mark_seen(self, progress: int) -> None:
        notices = news.notices_of(self._state, self.me, self.host)
        if progress > self.entry.seen or notices != self.entry.told:
            self.entry.seen, self.entry.told = max(progress, self.entry.seen), notices
            self._write()

    def close(self, removes: bool = False) -> None:
        self.channel.close()
        self.deals.close()
        self.is_closed = True
        if removes:
            stored.remove(self._store, self.entry)
        self._changed(self)

    # After every change

    def refresh(self) -> None:
        """Time has passed, or some work is done."""
        self._received(False)

    def _flooders(self) -> set[str]:
        return self.channel.flooders | self.deals.flooders

    def _say_in_room(self, changes: dict[str, Any], to_invite: Iterable[str]) -> None:
        if "request" in changes:  # an old invitation gets a fair deal too
            self.entry.has_seed = self._state.has_seed = False
        self._check_storage()
        self.entry.uninvited += to_invite
        self._voice.say_in_lobby(self._state, **changes)
        self.entry.acted = self.network.clock()
        self._has_acted()

    def _has_acted(self) -> None:
        self.entry.alerts = True
        self.entry.joined = self.entry.joined or moment_after(0)
        self._received(True)
        if self._written is None:
            self._write()

    @property
    def _earliest(self) -> float:
        return max(self.entry.acted, self._looked())

    def _received(self, has_news: bool) -> None:
        if self.is_closed:
            return
        claims, moves = (self.game.outlook.accused, self.game.moves) if self.game else ([], ())
        if has_news:
            self._give_way()
            self._add_up()
        else:
            self._look()
        if self.game and claims and self.game.moves != moves and claims[0] not in self.game.seating.out:
            self.crossings += 1
            self.entry.seen = min(self.entry.seen, news.progress_of(self._state))
        self._settle_soon()
        self._changed(self)

    def _add_up(self) -> None:
        self._state.add_up(self.deals.contents, self.channel.contents)
        self.company.meet(self.entry, self._state)
        self.company.listen(self.entry, self._state)
        self._look()

    def _look(self) -> None:
        self._state.look(self._earliest, is_sent=not self._holds_back)
        for game in self._state.games:
            if not self.channel.pending:
                game.stored.sent = len(game.course.line)

    @property
    def _holds_back(self) -> bool:
        """Whether something of this device's cannot leave just now."""
        return self.is_pending and not self.channel.is_connected

    def _give_way(self) -> None:
        """What went with a move that is taken back is said again."""
        if withdrawn := take_back_unsent(self._state, self.channel, self._looked()):
            self.entry.acted = 0.0  # nothing can have waited for those moves
            notes = {note for message in withdrawn for note in message.notes}
            remarks = tuple(remark for message in withdrawn for remark in message.remarks)
            self._voice.say(self._state, self._state.games[-1], *notes, remarks=remarks)

    def _settle_soon(self) -> None:
        if not self._is_settling:
            self._is_settling = True
            self.network.later(SETTLE_DELAY, self._settle)

    def _settle(self) -> None:
        """Answer what has come, and store it."""
        self._is_settling = False
        self.follow_other_tab()
        if self.is_closed:
            return
        before = self._summary()
        self._connect(
            name for m in self.channel.contents if m.key in self.channel.writers for name in m.relays
        )
        for game in self._state.games:
            game.settle(is_up_to_date=self._voice.is_caught_up and not self.channel.pending)
        self._make_claim()
        for _round in range(MAX_DUTIES):
            awaited = news.awaited(self._state, self.me, self.host)
            if not self._voice.do_one_duty(self._state):
                break
            self._add_up()
            self.entry.alerts |= awaited != news.awaited(self._state, self.me, self.host)
        self._tidy_channels()
        self._call_off()
        if self.entry.alerts and not self.is_pending and not self._voice.is_working:
            self.entry.alerts = False
            self.company.call(self.entry, self._state)
        if self.state == "left" and not self.is_pending and self.channel.is_read:
            deletions.note_seat(self._store, self.entry.key, self.entry.joined)
            if self.game:
                has_seen = self.entry.seen >= 2 * self.game.number
                saving.leave(self._store, self.game, self.entry.people, has_seen)
            self.close(removes=True)
            return
        self._write()
        self.leave_removed_friend()
        if self._summary() != before or not self.game:
            self._changed(self)

    def leave_removed_friend(self) -> None:
        """Once the player has the result and has gone, so that no rematch reaches them."""
        if self._voice.is_reachable or self.channel.presence.is_attending or self.state == "left":
            return
        entry, games = self.entry, self._state.games
        is_done = entry.is_settled and entry.seen >= news.progress_of(self._state) and not self.is_pending
        is_rematch = entry.news == "begun" and not news.series_goes_on(games[0])
        if is_done or is_rematch:
            self.leave()

    def _summary(self) -> tuple[Any, ...]:
        return self._written, self.is_pending, self._claim

    def _make_claim(self) -> None:
        pool, game = self.channel.pool, self.game
        if not self._claim or pool.is_reading(self.channel) or pool.is_reading(self.deals):
            return
        wanted, self._claim = self._claim, ""
        if game and game.outlook.wait and game.outlook.wait_name == wanted and self.may_claim:
            self._voice.say(self._state, game, claim=Ruling(LATE, game.outlook.wait.player))
            self.entry.alerts = True
            self._add_up()

    def _connect(self, relays: Iterable[str] = ()) -> None:
        usable = (name for name in relays if is_usable(name, self.network.is_loopback))
        self.entry.relays = list(dict.fromkeys([*self.entry.relays, *usable]))[:MAX_TABLE_RELAYS]
        self._voice.relays = tuple(self.entry.relays)
        for channel in (self.channel, self.deals):
            is_open = not self.game or self.player is None or self.entry.has_seed
            guests = [self.entry.guest] if self.entry.guest else self.roster.players
            channel.admit({self.host, *guests}, is_open and not self.entry.guest)
            channel.connect(self.entry.relays)

    def _tidy_channels(self) -> None:
        """A host who does not play gives out the seats only once, so that message stays."""
        oldest = self.game.number - 1 if self.game and not self.entry.has_seed else 0
        channels: tuple[Channel[Any], ...] = self.channel, self.deals
        for channel in channels:
            old = (entry for entry in channel.entries if entry.content and entry.content.number < oldest)
            channel.drop(entry for entry in old if entry.key in self.roster.players)
            channel.restore_overwritten()

    def _call_off(self) -> None:
        self.company.call_off(self.entry, self._state)

    # Storage

    def _check_storage(self) -> None:
        """A seat whose key is not stored would be lost with the tab, and the others would wait for ever."""
        stored.write(self._store, self.entry)
        has_failed = self._store.is_unsaved(stored.PREFIX + self.id)
        if has_failed and self._written is None:
            stored.remove(self._store, self.entry)
        self._written = self._store.get(stored.PREFIX + self.id)
        if has_failed:
            raise RefusedError(
                _("To join, this browser must be able to save, but its storage is full or turned off.")
            )

    def follow_other_tab(self) -> None:
        """Both tabs add up the same entries, so only what the player has seen or chosen is taken over."""
        if self.is_closed:
            return
        has_news = self.channel.follow_storage() | self.deals.follow_storage()
        if (text := self._store.get(stored.PREFIX + self.id)) != self._written:
            theirs = stored.load(self._store, self.id)
            if not theirs or theirs.key != self.entry.key:
                self.close()
                return
            self._written, self.entry = text, theirs
            if (game := self.game) and theirs.games and theirs.number == game.number:
                game.follow(theirs.games[-1])
            has_news = True
        if has_news:
            self._add_up()
            self._changed(self)

    def _write(self) -> None:
        if not self.is_joined or self.is_closed:
            return
        entry, game = self.entry, self.game
        if game and self.state != "left" and (entry.watches or self.player is not None):
            entry.saved = game.header["table"]["id"]
            for each in self._state.games if not self.channel.pending else ():
                saving.keep(self._store, each, entry.people)
        news.sum_up(entry, self._state, self.me, self.network.clock())
        entry.is_pending = self.is_pending
        is_working = self._voice.is_working or any(each.is_working for each in self._state.games)
        entry.is_busy = (
            is_working or bool(entry.uninvited) or not (self.channel.is_read and self.deals.is_read)
        )
        self.channel.save()
        self.deals.save()
        if as_text(entry.to_json()) != self._written:
            stored.write(self._store, entry, self.header)
            self._written = self._store.get(stored.PREFIX + self.id)
