"""What the organiser has decided. The charter has the club's first channel to itself."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Self

from app.platform.network import Network
from app.play.channel.channel import Data, EntryRules
from app.play.channel.events import is_hex
from app.play.channel.secret import SECRET_BYTES, Secret
from app.play.club.cards import is_season, listed
from app.play.club.members import MAX_FORMER, MAX_MEMBERS, Member, clean_name
from app.play.game.saves import is_time
from app.play.person.identity import SHORT

MAX_TERMS = 30  # organisers, one after the other
_MAX_SEALED = 200  # characters


class Door(NamedTuple):
    """It names the secret of the present link, and holds it for those who came in by an earlier one."""

    name: str
    at: float
    sealer: str = ""  # a public key
    sealed: Mapping[str, str] = {}  # by the start of a member's key

    @classmethod
    def to(cls, secret: str, at: float, network: Network, private_key: str, members: Iterable[str]) -> Self:
        sealed = {key[:SHORT]: network.curve().encrypt(secret, private_key, key) for key in members}
        return cls(Secret(secret).derive("door"), at, network.public_key(private_key), sealed)

    @classmethod
    def of(cls, data: object) -> Self | None:
        match data:
            case [name, at, sealer, dict(sealed)] if is_hex(name, 64) and is_time(at) and is_hex(sealer, 64):
                texts = sealed.values()
                if all(
                    isinstance(text, str) and text.isascii() and len(text) <= _MAX_SEALED for text in texts
                ):
                    return cls(name, at, sealer, sealed)
        return None

    def opens_with(self, secret: str) -> bool:
        return is_hex(secret, 2 * SECRET_BYTES) and Secret(secret).derive("door") == self.name

    def unsealed(self, network: Network, private_key: str) -> str:
        """The secret, if it is there for this key."""
        text = self.sealed.get(network.public_key(private_key)[:SHORT])
        secret = network.curve().decrypt(text, private_key, self.sealer) if text else ""
        return secret if self.opens_with(secret) else ""


class Charter(NamedTuple):
    key: str  # its signer
    term: int  # how many organisers there were before
    at: float
    door: Door
    name: str = ""
    roll: tuple[Member, ...] = ()
    season: int = 0  # the latest
    closed: int = 0  # a season that the organiser has ended early
    successor: str = ""

    @property
    def organiser(self) -> str:
        return self.successor or self.key

    @classmethod
    def parse(cls, key: str, data: Data) -> Self | None:
        match data:
            case {"term": int(term), "at": at} if 0 <= term < MAX_TERMS and is_time(at):
                roll = filter(None, map(Member.of, listed(data, "roll")[: MAX_MEMBERS + MAX_FORMER]))
                closed, successor = data.get("closed"), data.get("successor")
                if door := Door.of(data.get("door")):
                    return cls(
                        key=key,
                        term=term,
                        at=at,
                        door=door,
                        name=clean_name(data.get("name")),
                        roll=tuple(roll),
                        season=season if is_season(season := data.get("season")) else 0,
                        closed=closed if is_season(closed) else 0,
                        successor=successor if is_hex(successor, 64) else "",
                    )
        return None

    def to_json(self) -> Data:
        return {name: value for name, value in self._asdict().items() if name != "key"}

    def replaces(self, earlier: Self) -> bool:
        """The role cannot be taken back once it is handed on."""
        return (
            self.term == earlier.term and self.at >= earlier.at and earlier.successor in ("", self.successor)
        )


def line_of(charters: Sequence[Charter], founder: str) -> list[Charter]:
    """Each organiser's last word, from the founder on. The last of them is in force."""
    line: list[Charter] = []
    organiser = founder
    while own := [each for each in charters if (each.key, each.term) == (organiser, len(line))]:
        own.sort(key=lambda each: (each.at, repr(each)))
        line.append(next((each for each in own if each.successor), own[-1]))
        if not (organiser := line[-1].successor):
            break
    return line


CHARTERS = EntryRules(Charter.parse, Charter.replaces, most=MAX_TERMS)
