"""A club's link."""

from typing import NamedTuple, Self

from app.platform.i18n import _
from app.play.channel.addresses import MAX_RELAYS, RefusedError, checked_relays
from app.play.channel.secret import SECRET_BYTES, Secret
from keltis_core.link import envelope

ROUTE = "/clubs/"
MARK, VERSION = 0xC0, 1  # the link's first two bytes; no other link begins so
_KEY_BYTES = 32


class ClubLink(NamedTuple):
    secret: str  # it never changes
    founder: str  # a public key
    door: str  # the secret of the members' channel; a new link has another
    relays: tuple[str, ...]

    @property
    def id(self) -> str:
        return Secret(self.secret).id

    @property
    def fragment(self) -> str:
        relays = " ".join(address.removeprefix("wss://") for address in self.relays[:MAX_RELAYS])
        body = bytes.fromhex(self.secret + self.door + self.founder) + relays.encode()
        return ROUTE + envelope.seal(bytes([MARK, VERSION]) + body)

    @classmethod
    def read(cls, text: str, is_loopback: bool) -> Self:
        """A cut or changed one raises `KeltisError`."""
        data = envelope.unseal(text)
        door_at, founder_at = 2 + SECRET_BYTES, 2 + 2 * SECRET_BYTES
        relays_at = founder_at + _KEY_BYTES
        if len(data) < relays_at or data[0] != MARK:
            raise RefusedError(_("This is not a club’s link."))
        if data[1] > VERSION:
            raise RefusedError(_("This link was made by a newer version. Update to open it."))
        named = data[relays_at:].decode(errors="replace").split()
        return cls(
            secret=data[2:door_at].hex(),
            founder=data[founder_at:relays_at].hex(),
            door=data[door_at:founder_at].hex(),
            relays=checked_relays(
                (name if "://" in name else f"wss://{name}" for name in named), is_loopback
            ),
        )
