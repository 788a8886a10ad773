"""Serves a site from memory on localhost, under the headers of netlify.toml."""

import re
import sys
import tomllib
from fnmatch import fnmatchcase
from functools import cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from keltis_tools.site.build import Site, media_type
from keltis_tools.site.relays import PUBLIC_NTFY
from keltis_tools.site.sources import ROOT


@cache
def _header_rules() -> list[dict[str, Any]]:
    return list(tomllib.loads((ROOT / "netlify.toml").read_text(encoding="utf-8"))["headers"])


def netlify_headers(path: str) -> dict[str, str]:
    """The headers that netlify.toml sets for a path such as `/index.html`."""
    rules = [rule["values"] for rule in _header_rules() if fnmatchcase(path, rule["for"])]
    return {name: value for rule in rules for name, value in rule.items()}


class SiteServer(ThreadingHTTPServer):
    """Listens from the moment it is made; port 0 takes any free one."""

    request_queue_size = 64

    def __init__(self, site: Site, port: int) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.site = site

    @property
    def url(self) -> str:
        return f"http://localhost:{self.server_port}/"

    def answer(self, path: str) -> tuple[int, dict[str, str], bytes]:
        """The status, headers and body for a path."""
        name = f"{path}index.html" if path.endswith("/") else path
        content = self.site.get(name.removeprefix("/"))
        if content is None:
            return HTTPStatus.NOT_FOUND, {"Content-Type": "text/plain"}, b"Not found"
        headers = {"Content-Type": media_type(name), **netlify_headers(path)}
        # Only a site on loopback may use a relay there, which has no certificate.
        policy = headers["Content-Security-Policy"].replace(
            " wss:", " wss: ws://127.0.0.1:* ws://localhost:*"
        )
        ntfy = re.search(rb'"ntfy": "(https?://[^/"]+)', self.site.get("index.html", b""))
        policy = policy.replace(f" {PUBLIC_NTFY}", f" {ntfy[1].decode()}" if ntfy else "")
        return HTTPStatus.OK, headers | {"Content-Security-Policy": policy}, content

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser may hang up at any time.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        status, headers, body = self.server.answer(self.path.partition("?")[0])
        self.send_response(status)
        for name, value in ({"Content-Length": str(len(body))} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        """Stay quiet."""
