"""Servers on loopback: a relay that misbehaves, and others' programs where they are installed."""

import json
import shutil
import socket
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def faulty_relay(fault):
    """It forgets, is private to an event's own connection, refuses, closes, is silent, or babbles."""

    def talk(client):
        own = []
        with suppress(ConnectionClosed):
            for verb, subject, *_filters in map(json.loads, client):
                if fault == "babbles":
                    client.send("<html>")
                elif verb == "EVENT" and fault != "silent":
                    own += [subject] * (fault == "private")
                    reason = "rate-limited: slow down" * (fault == "refuses")
                    client.send(json.dumps(["OK", subject["id"], not reason, reason]))
                elif verb == "REQ" and fault == "closes":
                    client.send(json.dumps(["CLOSED", subject, "auth-required: members only"]))
                elif verb == "REQ" and fault != "silent":
                    for answer in (*(["EVENT", subject, event] for event in own), ["EOSE", subject]):
                        client.send(json.dumps(answer))

    with serve(talk, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}"


@contextmanager
def _running(folder, port, program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed; ./test --relays installs it")
    with subprocess.Popen([program, *arguments], cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            while True:
                assert process.poll() is None, f"{program} has stopped"
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


@contextmanager
def nostr_relay(folder):
    port, validators = free_port(), ["nostr_relay.validators.is_signed", "nostr_relay.validators.is_recent"]
    config = {
        "storage": {"sqlalchemy.url": "sqlite+aiosqlite:///nostr.sqlite3", "validators": validators},
        "gunicorn": {"bind": f"127.0.0.1:{port}", "workers": 1},
        "max_event_size": 65536,
    }
    (folder / "relay.yaml").write_text(json.dumps(config))
    with _running(folder, port, "nostr-relay", "-c", "relay.yaml", "serve"):
        yield f"ws://127.0.0.1:{port}"


@contextmanager
def ntfy(folder):
    port = free_port()
    with _running(folder, port, "ntfy", "serve", "--listen-http", f"127.0.0.1:{port}"):
        yield f"http://127.0.0.1:{port}"
