"""Which seats and which game a table's messages stand for. It knows no network, clock, storage or screen."""

from collections.abc import Sequence
from typing import NamedTuple

from app.play.channel.secret import Secret
from app.play.online import headers, old_tables
from app.play.online.messages import OPEN, Header, Message
from app.play.online.roster import Keys, Roster


class Succession(NamedTuple):
    secret: Secret
    host: str
    me: str
    has_seed: bool
    messages: Sequence[Message]

    def fits(self, message: Message, keys: Keys) -> bool:
        """Only a message of an earlier release, at a table of its time, may name a seed."""
        header = message.header
        if not header or not headers.fits(header, self.secret, keys, message.number):
            return False
        if header["seed"] == headers.NO_SEED:
            people = len(Roster(keys).people) - len(headers.absent_seats(header))
            is_mine = self.me in keys and not message.number
            return people >= 2 and headers.limit_of(header) > 0 and (not is_mine or self._is_as_asked(header))
        return self.has_seed and old_tables.has_right_seed(header, self.secret, keys, message.number)

    def _is_as_asked(self, header: Header) -> bool:
        """A guest takes a seat only under the rules that they saw when they asked for it."""
        return all(m.request.agrees_to(header) for m in self.messages if m.key == self.me and m.request)

    def seats(self) -> Message | None:
        """The host's word on the seats. Of two, the one that more guests have signed."""

        def weight(offer: Message) -> tuple[bool, int, int, int, str]:
            signers = headers.signers(offer.header, self.messages, offer.keys)
            return OPEN not in offer.keys, offer.number, len(signers), offer.serial, str(offer.keys)

        offers = sorted((m for m in self.messages if m.key == self.host), key=weight, reverse=True)
        return next((offer for offer in offers if self.fits(offer, offer.keys)), None)

    def latest_game(self, keys: Keys, after: int) -> Message | None:
        """A game that this device has not seen coming: the host's first, or one that two have signed."""
        later = (m for m in self.messages if m.number > after and m.key in (*keys, self.host))
        for message in sorted(later, key=lambda m: (m.number, m.serial), reverse=True):
            is_first = not message.number and (message.key, message.keys) == (self.host, keys)
            is_shared = len(headers.signers(message.header, self.messages, keys)) >= 2
            if (is_first or is_shared) and self.fits(message, keys):
                return message
        return None

    def proposals(self, keys: Keys, number: int) -> list[Header]:
        return [m.header for m in self.messages if m.number == number and m.key in keys and m.header]

    def seeded_proposal(self, keys: Keys, number: int) -> Header | None:
        """The next game, if an earlier release has begun it."""
        older = (m for m in self.messages if m.older and m.number == number and m.key in keys)
        return next((message.header for message in older if self.fits(message, keys)), None)
