"""Reading a game's signed moves, when its two players have not signed one ending."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from app.platform.network import Event
from app.play.channel.channel import Channel
from app.play.channel.secret import Secret
from app.play.club import tables
from app.play.club.fixtures import Finding, Fixture
from app.play.club.grounds import Grounds
from app.play.club.sheets import SeasonTerms
from app.play.online import headers
from app.play.online.clock import Sighting
from app.play.online.dealing import Place
from app.play.online.game import OnlineGame
from app.play.online.messages import DEAL_PARTS, MESSAGES, Header, Message, of_pair
from app.play.online.stored import StoredGame
from keltis_core.link import link_of


class Audit:
    """It judges with a table's own code, as one who watches. Nothing of it is in local storage."""

    def __init__(
        self,
        grounds: Grounds,
        secret: Secret,
        fixture: Fixture,
        terms: SeasonTerms,
        members: Collection[str],
        changed: Callable[[], None],
    ) -> None:
        """Any of the `members` may quote what a player has overwritten."""
        self._secret, self._fixture, self._terms, self._changed = secret, fixture, terms, changed
        self._messages = grounds.channel(secret, MESSAGES, self._received, members)
        self._parts = grounds.channel(secret.beside("deals"), DEAL_PARTS, self._received, members)
        self._channels: tuple[Channel[Any], ...] = self._messages, self._parts
        self._place = Place(grounds.network, secret, fixture.host, "", "", changed, self._flooders)
        self._game: OnlineGame | None = None
        self._has_news = True

    def _received(self, has_news: bool) -> None:
        self._has_news |= has_news
        self._changed()

    def _flooders(self) -> set[str]:
        return self._messages.flooders | self._parts.flooders

    @property
    def events(self) -> list[Event]:
        return [event for channel in self._channels for event in channel.events()]

    @property
    def is_given_back(self) -> bool:
        return all(channel.is_given_back for channel in self._channels)

    @property
    def is_caught_up(self) -> bool:
        return all(channel.is_caught_up for channel in self._channels)

    def take(self, kept: list[Event]) -> None:
        for channel in self._channels:
            channel.receive(kept, is_stored=False)
            channel.send()

    def close(self) -> None:
        """A table that was opened meanwhile has taken over the subscriptions, and keeps them."""
        for channel in self._channels:
            if all(each.channel is channel for _relay, each in channel.pool.of(channel)):
                channel.close()

    def look(self, before: Finding | None) -> Finding | None:
        """None until a relay has been read, and while the deal is being checked."""
        if not all(channel.is_listening for channel in self._channels):
            return None
        for channel in self._channels:
            channel.restore_overwritten()
        if self._has_news:
            self._has_news = False
            self._add_up(of_pair(self._messages.contents, *self._fixture.players))
        if not self._game:
            return Finding()
        game = self._game
        game.look(earliest=self._terms.began, is_sent=True)
        if before and before.accused and before.steps == len(game.course.line):  # seen on an earlier visit
            game.clock.sightings = dict.fromkeys(
                game.clock.sightings, Sighting(self._terms.began, before.since)
            )
            game.look(earliest=self._terms.began, is_sent=True)
        return None if game.is_working else tables.finding_of(game)

    def _add_up(self, messages: Sequence[Message]) -> None:
        if not (header := self._header(messages)):
            self._game = None
            return
        if not self._game or self._game.header != header:
            stored = StoredGame(game=link_of(header | {"moves": []}))
            self._game = OnlineGame(self._place, self._fixture.players, stored)
        self._game.add_up(self._parts.contents, messages)

    def _header(self, messages: Sequence[Message]) -> Header | None:
        """The one that both have signed. For a guest who has only asked for the seat, the season's."""
        players, guests = self._fixture.players, [m for m in messages if m.key == self._fixture.guest]
        offers = [m.header for m in messages if m.header and (m.key, m.keys) == (self._fixture.host, players)]
        sound = [
            header
            for header in offers
            if header["seed"] == headers.NO_SEED and headers.fits(header, self._secret, players, 0)
            if tables.has_rules(header, self._secret, self._terms)
        ]
        signed = [header for header in sound if any(message.header == header for message in guests)]
        has_asked = any(message.request for message in guests)
        return min(signed or (sound if has_asked else []), key=repr, default=None)
