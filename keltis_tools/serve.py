"""Build the site and serve it on localhost."""

import argparse
import contextlib

from keltis_tools.site.build import build_site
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


def run(args: argparse.Namespace) -> int:
    site = build_site()
    try:
        server = SiteServer(site, args.port)
    except OSError as error:
        raise SiteError(f"Port {args.port} cannot be used: {error.strerror}. Try another --port.") from error
    with server, contextlib.suppress(KeyboardInterrupt):
        print(f"Keltis is at {server.url} (Ctrl+C stops it)", flush=True)
        server.serve_forever()
    return 0
