"""Links to a table: an invitation, or one that also holds a seat's key."""

from typing import NamedTuple

from app.platform.i18n import _
from app.play.channel.addresses import RefusedError, checked_relays
from app.play.channel.channel import VERSION
from app.play.channel.secret import SECRET_BYTES
from app.play.online.clock import LIMITS
from keltis_core.checks import MAX_NAME
from keltis_core.link import envelope

ROUTE = "/join/"
OLDEST_VERSION = 2
_TABLE, _RELAY, _SEAT_KEY, _GREETING, _LIMIT = 1, 2, 3, 5, 6


class Ticket(NamedTuple):
    secret: str
    host: str  # the public key of the device that made the table
    relays: tuple[str, ...]
    seat_key: str = ""
    game: str = ""  # these three only welcome a guest who has yet to connect
    inviter: str = ""
    limit: int = 0
    version: int = VERSION

    @property
    def fragment(self) -> str:
        parts = [(_TABLE, bytes.fromhex(self.secret + self.host))]
        parts += [(_RELAY, address.removeprefix("wss://").encode()) for address in self.relays]
        parts += [(_SEAT_KEY, bytes.fromhex(self.seat_key))] if self.seat_key else []
        parts += [(_GREETING, f"{self.game} {self.inviter}".encode())] if self.game else []
        parts += [(_LIMIT, self.limit.to_bytes(4))] if self.limit else []
        body = b"".join(bytes([kind]) + len(data).to_bytes(2) + data for kind, data in parts)
        return ROUTE + envelope.seal(bytes([self.version]) + body)


def read_ticket(text: str, is_loopback: bool) -> Ticket:
    """The ticket in a fragment or in pasted text. A cut or changed one raises `KeltisError`."""
    data = envelope.unseal(text)
    if data[:1] > bytes([VERSION]):
        raise RefusedError(_("This invitation was made by a newer version. Update to open it."))
    parts: dict[int, list[bytes]] = {_TABLE: [], _RELAY: [], _SEAT_KEY: [], _GREETING: [], _LIMIT: []}
    at = 1
    while at < len(data):
        end = at + 3 + int.from_bytes(data[at + 1 : at + 3])
        parts.setdefault(data[at], []).append(data[at + 3 : end])
        at = end
    sizes = [len(part) for part in parts[_TABLE] + parts[_SEAT_KEY]]
    is_whole = at == len(data) and parts[_TABLE] and data[0]
    if not is_whole or sizes not in ([SECRET_BYTES + 32], [SECRET_BYTES + 32, 32]):
        raise RefusedError(_("This link is not an invitation."))
    if data[0] < OLDEST_VERSION:
        raise RefusedError(_("This invitation is too old. Its players find the game under “My games”."))
    secret, host = parts[_TABLE][0][:SECRET_BYTES].hex(), parts[_TABLE][0][SECRET_BYTES:].hex()
    named = (part.decode(errors="replace") for part in parts[_RELAY])
    relays = checked_relays((name if "://" in name else f"wss://{name}" for name in named), is_loopback)
    game, _space, inviter = b"".join(parts[_GREETING]).decode(errors="replace").partition(" ")
    seat_key = b"".join(parts[_SEAT_KEY]).hex()
    limit = int.from_bytes(b"".join(parts[_LIMIT]))
    limit = limit if limit in LIMITS else 0
    return Ticket(secret, host, relays, seat_key, game[:MAX_NAME], inviter[:MAX_NAME], limit, data[0])
