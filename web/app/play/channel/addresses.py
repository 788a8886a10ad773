"""Which relays a page may speak to."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from app.platform.i18n import _, ngettext
from keltis_core import KeltisError

MAX_RELAYS = 5  # of a new table, and in an invitation
MAX_TABLE_RELAYS = 10  # with those that it gains
_ADDRESS = re.compile(
    r"(wss://[a-z0-9]([a-z0-9.-]{0,78}[a-z0-9])?|ws://(localhost|127\.0\.0\.1))(:\d{1,5})?(/[\w./~-]{0,60})?",
    re.ASCII | re.IGNORECASE,
)


class RefusedError(KeltisError):
    """A link, address or table cannot be used. The text says why, in the player's language."""

    def __init__(self, text: str) -> None:
        super().__init__("table_refused", text=text)

    def describe(self, translate: Callable[[str], str] = str) -> str:
        return str(self.details["text"])


@lru_cache(maxsize=64)
def is_usable(address: str, is_loopback: bool) -> bool:
    match = _ADDRESS.fullmatch(address)
    return bool(match and (is_loopback or not match[3]) and 0 < int((match[4] or ":1")[1:]) < 65536)


def checked_relays(addresses: Iterable[str], is_loopback: bool) -> tuple[str, ...]:
    """The addresses without repeats, if all of them may be used."""
    relays = tuple(dict.fromkeys(addresses))
    if len(relays) > MAX_RELAYS:
        raise RefusedError(
            ngettext(
                "A game can use at most {n} message server, not {found}.",
                "A game can use at most {n} message servers, not {found}.",
                MAX_RELAYS,
                found=len(relays),
            )
        )
    for address in relays:
        if not is_usable(address, is_loopback):
            shown = "".join(letter if letter.isprintable() else "?" for letter in address[:60])
            raise RefusedError(
                _("“{address}” is not a server’s address like wss://relay.example.org.", address=shown)
            )
    return relays
