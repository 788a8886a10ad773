"""Build the site and serve it on localhost, with a relay there for games between its windows."""

import argparse
import contextlib
import sys

from keltis_tools.site.build import build_site
from keltis_tools.site.relays import LoopbackRelay, add_ntfy_option
from keltis_tools.site.server import SiteServer
from keltis_tools.site.sources import SiteError


def port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port: give a number from 0 to 65535")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="N", type=port, default=8000, help="default 8000; 0 takes a free one"
    )
    add_ntfy_option(parser)


def _start_relay(site_port: int) -> LoopbackRelay | None:
    """On a port that follows from the site's if it is free, so that saved tables find it after a restart."""
    try:
        try:
            return LoopbackRelay((site_port + 1000) % 65536)
        except OSError:
            return LoopbackRelay()
    except (ImportError, OSError) as error:
        print(f"No relay runs ({error}), so invitations and turns travel by links alone.", file=sys.stderr)
        return None


def run(args: argparse.Namespace) -> int:
    try:
        server = SiteServer({}, args.port)
    except OSError as error:
        raise SiteError(f"Port {args.port} cannot be used: {error.strerror}. Try another --port.") from error
    with server, contextlib.suppress(KeyboardInterrupt):
        relay = _start_relay(server.server_port)
        server.site = build_site(relays=[relay.url] if relay else [], ntfy=args.ntfy)
        print(f"Keltis is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
    return 0
