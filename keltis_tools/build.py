"""Write the whole static site, ready for any host."""

import argparse
from pathlib import Path
from urllib.parse import urlsplit

from keltis_tools.site.build import build_single_file, build_site
from keltis_tools.site.folder import check_folder, write_single_file, write_site
from keltis_tools.site.relays import add_ntfy_option, checked_relays, named_relays


def public_url(text: str) -> str:
    try:
        parts = urlsplit(text)
        usable = parts.scheme in ("http", "https") and parts.hostname and "#" not in text and " " not in text
    except ValueError:
        usable = False
    if not usable:
        raise argparse.ArgumentTypeError(f"{text!r} is not an address like https://example.org/keltis/")
    return text


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "target", metavar="DIR", type=Path, nargs="?", default=Path("site"), help="where to (default: site)"
    )
    parser.add_argument(
        "--single-file",
        action="store_true",
        help="write one page that plays from disk: DIR/keltis.html, or DIR itself if it ends in .html",
    )
    parser.add_argument(
        "--public-url",
        metavar="URL",
        type=public_url,
        help="the site's address: for link previews, and for links shared from localhost or from a file",
    )
    parser.add_argument(
        "--relay",
        metavar="URL",
        action="append",
        help="a relay for games with distant friends; up to five (default: $KELTIS_RELAYS, else public ones)",
    )
    add_ntfy_option(parser)


def run(args: argparse.Namespace) -> int:
    address = args.public_url or ""
    relays = checked_relays(named_relays(args.relay))
    if args.single_file:
        page = build_single_file(address, relays=relays, ntfy=args.ntfy)
        print(f"Wrote {write_single_file(page, args.target)}")
    else:
        check_folder(args.target)
        write_site(build_site(address, relays=relays, ntfy=args.ntfy), args.target)
        print(f"Wrote the site to {args.target}")
    return 0
