"""What two friends write in their channel. A letter holds all that its writer has to say. Any two merge."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self, TypeVar

from app.play.channel.channel import Data, EntryRules
from app.play.channel.events import is_hex
from app.play.game.saves import is_time
from app.play.person.identity import Credential
from app.play.person.profile import PlayerProfile

MAX_INVITATIONS = 10  # from one friend; the latest are kept
MAX_TICKET = 1500  # characters


class Invitation(NamedTuple):
    at: float
    ticket: str  # "" once it is withdrawn


class Reply(NamedTuple):
    at: float  # the invitation's, so that no two clocks are compared
    is_accepted: bool


class NewIdentity(NamedTuple):
    """The writer's device was paired with another, and has taken on its identity."""

    at: float
    credential: Credential


Dated = TypeVar("Dated", Invitation, Reply)


class Letter(NamedTuple):
    profile: PlayerProfile = PlayerProfile()
    invitations: Mapping[str, Invitation] = {}  # by table
    answers: Mapping[str, Reply] = {}
    new_identity: NewIdentity | None = None

    @classmethod
    def parse(cls, data: object) -> Self:
        """What is malformed is left out."""
        if not isinstance(data, dict):
            return cls()
        invitations = {
            table: Invitation(at, ticket)
            for table, at, ticket in _dated(data.get("invitations"))
            if isinstance(ticket, str) and ticket.isascii() and len(ticket) <= MAX_TICKET
        }
        answers = {table: Reply(at, word is True) for table, at, word in _dated(data.get("answers"))}
        return cls(
            PlayerProfile.parse(data.get("profile")),
            invitations,
            answers,
            _new_identity(data.get("identity")),
        )

    def to_json(self) -> Data:
        return {
            "profile": self.profile.to_json(),
            "invitations": dict(self.invitations),
            "answers": dict(self.answers),
            "identity": self.new_identity,
        }

    def merged(self, *others: "Letter") -> "Letter":
        whole: Letter = self
        for other in others:
            whole = Letter(
                whole.profile.merged(other.profile),
                _latest(whole.invitations, other.invitations),
                _latest(whole.answers, other.answers),
                max(filter(None, (whole.new_identity, other.new_identity)), default=None),
            )
        return whole


def _latest(some: Mapping[str, Dated], others: Mapping[str, Dated]) -> dict[str, Dated]:
    by_table = {**some, **others} | {table: max(some[table], others[table]) for table in some.keys() & others}
    oldest_first = sorted(by_table.items(), key=lambda item: (item[1], item[0]))
    return dict(oldest_first[-MAX_INVITATIONS:])


def _dated(data: object) -> list[tuple[str, float, Any]]:
    items = list(data.items())[:MAX_INVITATIONS] if isinstance(data, dict) else []
    pairs = [(table, pair) for table, pair in items if isinstance(pair, list | tuple) and len(pair) == 2]
    return [(table, at, value) for table, (at, value) in pairs if is_hex(table, 12) and is_time(at)]


def _new_identity(data: object) -> NewIdentity | None:
    match data:
        case [at, signed] if is_time(at) and (credential := Credential.of(signed)):
            return NewIdentity(at, credential)
    return None


LETTERS = EntryRules(
    parse=lambda _key, data: Letter.parse(data) if "profile" in data else None,
    replaces=lambda later, earlier: later.merged(earlier) == later,
    most=16,
)
