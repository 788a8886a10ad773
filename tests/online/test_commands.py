"""Which relays `keltis build` and `keltis serve` name. Nothing here connects beyond loopback."""

import socket
import sys
from urllib.parse import urlsplit

import pytest

from keltis_tools import build, serve
from keltis_tools.cli import main
from keltis_tools.site.relays import PUBLIC_RELAYS
from keltis_tools.site.server import SiteServer, netlify_headers


@pytest.fixture
def named(monkeypatch):
    """The relays of each site that a command builds."""
    sites = []

    def build_site(*_arguments, relays, ntfy):
        sites.append(relays)
        return {"index.html": b""}

    for command in (build, serve):
        monkeypatch.setattr(command, "build_site", build_site)
    monkeypatch.setattr(build, "write_site", lambda site, target: None)
    return sites


@pytest.mark.parametrize(
    ("options", "environment", "relays"),
    [
        ([], "", list(PUBLIC_RELAYS)),
        ([], "wss://a.test, wss://b.test", ["wss://a.test", "wss://b.test"]),
        (
            ["--relay", "wss://c.test", "--relay", "wss://d.test"],
            "wss://a.test",
            ["wss://c.test", "wss://d.test"],
        ),
    ],
)
def test_build_names_the_given_relays_else_the_environments(
    named, monkeypatch, tmp_path, options, environment, relays
):
    monkeypatch.setenv("KELTIS_RELAYS", environment)
    assert main(["build", str(tmp_path), *options]) == 0
    assert named == [relays]


def test_build_refuses_more_than_five_relays(named, tmp_path, capsys):
    assert main(["build", str(tmp_path), *(f"--relay=wss://r{n}.test" for n in range(6))]) == 1
    assert "at most 5 relays" in capsys.readouterr().err and not named


def test_serve_names_only_the_relay_that_it_runs(named, monkeypatch):
    def visit(_server):
        [[address]] = named
        assert address.startswith("ws://127.0.0.1:")
        socket.create_connection(("127.0.0.1", urlsplit(address).port)).close()

    monkeypatch.setattr(SiteServer, "serve_forever", visit)
    assert main(["serve", "--port", "0"]) == 0 and named


def test_serve_does_without_nostr_sdk_and_says_so(named, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "nostr_sdk", None)
    monkeypatch.setattr(SiteServer, "serve_forever", lambda server: None)
    assert main(["serve", "--port", "0"]) == 0
    assert named == [[]] and "No relay runs" in capsys.readouterr().err


def test_published_policy_allows_only_encrypted_sockets():
    policy = netlify_headers("/")["Content-Security-Policy"].replace(";", " ").split()
    assert [source for source in policy if source.startswith("ws")] == ["wss:"]
