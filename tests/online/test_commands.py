"""The commands that name and try relays. Nothing here connects beyond loopback."""

import socket
import sys
from urllib.parse import urlsplit

import pytest

from app.play.channel.events import ENTRY_KIND, SIGNAL_KIND
from keltis_tools import build, serve
from keltis_tools import relays as command_relays
from keltis_tools.cli import main
from keltis_tools.site import relays as site_relays
from keltis_tools.site.relays import PUBLIC_RELAYS, LoopbackRelay
from keltis_tools.site.server import SiteServer, netlify_headers
from tests.online import servers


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
    ("options", "environment", "expected"),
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
    named, monkeypatch, tmp_path, options, environment, expected
):
    monkeypatch.setenv("KELTIS_RELAYS", environment)
    assert main(["build", str(tmp_path), *options]) == 0
    assert named == [expected]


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


@pytest.mark.parametrize(
    ("options", "server"),
    [([], "https://ntfy.sh"), (["--ntfy", "http://127.0.0.1:9/"], "http://127.0.0.1:9"), (["--ntfy="], "")],
)
def test_server_for_alerts_is_the_only_one_in_the_policy(monkeypatch, options, server):
    def visit(site):
        policy = site.answer("/")[1]["Content-Security-Policy"].replace(";", " ").split()
        found.extend(source for source in policy if source.startswith("http"))

    found = []
    monkeypatch.delenv("KELTIS_NTFY", raising=False)
    monkeypatch.setitem(sys.modules, "nostr_sdk", None)
    monkeypatch.setattr(
        serve, "build_site", lambda relays, ntfy: {"index.html": f'"ntfy": "{ntfy}"'.encode()}
    )
    monkeypatch.setattr(SiteServer, "serve_forever", visit)
    assert main(["serve", "--port", "0", *options]) == 0 and found == [server] * bool(server)


@pytest.mark.parametrize("address", ["http://ntfy.test", "wss://ntfy.test", "https://a.test; script-src *"])
def test_bad_server_for_alerts_is_refused(capsys, address):
    with pytest.raises(SystemExit):
        main(["build", "--ntfy", address])
    assert "is not an address like" in capsys.readouterr().err


def test_relays_command_tries_the_pages_kinds_and_passes_if_one_relay_carries_a_turn(capsys):
    assert site_relays.KINDS == (ENTRY_KIND, SIGNAL_KIND)
    good = LoopbackRelay()
    assert main(["relays", f"ws://127.0.0.1:{servers.free_port()}", good.url]) == 0
    failed, passed = capsys.readouterr().out.splitlines()
    assert "FAILED: the connection failed" in failed and passed == f"{good.url}  carries a turn"


def test_nostr_relay_carries_a_turn(tmp_path):
    with servers.nostr_relay(tmp_path) as address:
        assert command_relays.try_relay(address) == (True, "carries a turn")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("forgets", "does not serve it to others"),
        ("private", "does not serve it to others"),
        ("refuses", "it refuses a turn: 'rate-limited"),
        ("closes", "it refuses to be read: 'auth-required"),
        ("silent", "it does not answer to a turn"),
        ("babbles", "not JSON"),
    ],
)
def test_relays_command_says_what_failed(monkeypatch, capsys, fault, cause):
    if fault == "silent":
        monkeypatch.setattr(command_relays, "PATIENCE", 1)
    with servers.faulty_relay(fault) as address:
        assert main(["relays", address]) == 1
    assert cause in capsys.readouterr().out
