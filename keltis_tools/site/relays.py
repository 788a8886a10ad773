"""The relays that a site names for games with distant friends, and the one that `keltis serve` runs."""

import argparse
import asyncio
import os
import re
import socket

from keltis_tools.site.sources import SiteError

PUBLIC_RELAYS = (
    "wss://relay.primal.net",
    "wss://nostr.oxtr.dev",
    "wss://nostr.mom",
    "wss://relay.nostr.net",
    "wss://nostr.data.haus",
)
PUBLIC_NTFY = "https://ntfy.sh"
KINDS = (36429, 26429)  # of an entry and of a signal, as in web/app/play/channel/events.py
MAX_RELAYS = 5
# The page's own rule is in web/app/play/channel/addresses.py; a test holds the two together.
_ADDRESS = re.compile(
    r"(wss://[a-z0-9]([a-z0-9.-]{0,78}[a-z0-9])?|ws://(localhost|127\.0\.0\.1))(:\d{1,5})?(/[\w./~-]{0,60})?",
    re.ASCII | re.IGNORECASE,
)


def checked_relays(addresses: list[str]) -> list[str]:
    """The addresses without repeats, if a page could use them all."""
    relays = list(dict.fromkeys(addresses))
    for address in relays:
        match = _ADDRESS.fullmatch(address)
        if not match or int((match[4] or ":1")[1:]) not in range(1, 65536):
            raise SiteError(
                f"{address!r} is not a relay's address like wss://relay.example.org "
                "(ws:// is only for localhost and 127.0.0.1)."
            )
    if len(relays) > MAX_RELAYS:
        raise SiteError(f"A site can name at most {MAX_RELAYS} relays, not {len(relays)}.")
    return relays


def named_relays(given: list[str] | None) -> list[str]:
    """Those that were given, else the environment's, else the public ones."""
    return given or os.environ.get("KELTIS_RELAYS", "").replace(",", " ").split() or list(PUBLIC_RELAYS)


def ntfy_server(text: str) -> str:
    """An option's value as the address of a server for alerts. An empty one turns them off."""
    as_socket = re.sub("^http", "ws", text)
    if text and not (text.startswith("http") and _ADDRESS.fullmatch(as_socket)):
        raise argparse.ArgumentTypeError(
            f"{text!r} is not an address like {PUBLIC_NTFY} (http:// is only for localhost and 127.0.0.1)"
        )
    return text.rstrip("/")


def add_ntfy_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ntfy",
        metavar="URL",
        type=ntfy_server,
        default=os.environ.get("KELTIS_NTFY") or PUBLIC_NTFY,
        help=f'the server for alerts; "" for none (default: $KELTIS_NTFY, else {PUBLIC_NTFY})',
    )


class LoopbackRelay:
    """nostr-sdk's relay on 127.0.0.1. It holds its events in memory, and runs while this object lives.

    Raises `ImportError` without nostr-sdk, and `OSError` if the port is taken; port 0 takes a free one.
    """

    def __init__(self, port: int = 0, events_a_minute: int = 6000) -> None:
        import nostr_sdk

        with socket.create_server(("127.0.0.1", port)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self.port}"
        limit = nostr_sdk.RateLimit(max_reqs=20, notes_per_minute=events_a_minute)
        builder = nostr_sdk.LocalRelayBuilder().addr("127.0.0.1").port(self.port).rate_limit(limit)
        self._relay = builder.build()
        asyncio.run(self._relay.run())
