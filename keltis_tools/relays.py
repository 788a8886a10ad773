"""Try whether relays can carry a game with distant friends.

It writes a turn with a new key, reads it back on another connection, and says what failed.
The exit status is 1 if no relay carries the turn.
"""

import argparse
import base64
import json
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from keltis_tools.errors import CommandError
from keltis_tools.site.relays import KINDS, checked_relays, named_relays

PATIENCE = 10.0  # seconds for any answer, as in the page
TURN_BYTES, SIGNAL_BYTES = 30_000, 200  # the first is as large as the page's largest entries


class RelayError(Exception):
    """Its argument says what the relay did."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "relays", metavar="URL", nargs="*", help="default: $KELTIS_RELAYS, else the public ones of a build"
    )


def _signed(kind: int, tags: list[list[str]], size: int) -> dict[str, Any]:
    try:
        import nostr_sdk as sdk
    except ImportError as error:
        raise CommandError("Trying relays needs nostr-sdk, which has no build for this machine.") from error
    builder = sdk.EventBuilder(sdk.Kind(kind), base64.b64encode(os.urandom(size)).decode())
    return dict(
        json.loads(builder.tags(list(map(sdk.Tag.parse, tags))).finalize(sdk.Keys.generate()).as_json())
    )


def _until(socket: ClientConnection, is_last: Callable[[list[Any]], bool], silence: str) -> list[list[Any]]:
    """The relay's messages, up to the one that is waited for."""
    deadline, found = time.monotonic() + PATIENCE, list[list[Any]]()
    while not (found and is_last(found[-1])):
        try:
            message = json.loads(socket.recv(max(0.0, deadline - time.monotonic())))
        except TimeoutError:
            raise RelayError(silence) from None
        except ValueError:
            raise RelayError("it answers with something that is not JSON") from None
        found += [[*message, None, None, None, None]] if isinstance(message, list) else []
        if found and found[-1][0] == "CLOSED":
            raise RelayError(f"it refuses to be read: {found[-1][2]!r}")
    return found


def _publish(socket: ClientConnection, event: dict[str, Any], what: str) -> None:
    socket.send(json.dumps(["EVENT", event]))
    answer = _until(socket, lambda m: m[:2] == ["OK", event["id"]], f"it does not answer to {what}")[-1]
    if answer[2] is not True:
        raise RelayError(f"it refuses {what}: {answer[3]!r}")


def _holds(message: list[Any], event: dict[str, Any]) -> bool:
    return message[0] == "EVENT" and isinstance(message[2], dict) and message[2].get("id") == event["id"]


def try_relay(address: str) -> tuple[bool, str]:
    """Whether it carries a turn, and a line on how it went."""
    topic, is_carried = ["t", os.urandom(16).hex()], False
    turn = _signed(KINDS[0], [["d", os.urandom(8).hex()], topic], TURN_BYTES)
    signal = _signed(KINDS[1], [topic], SIGNAL_BYTES)
    options: dict[str, Any] = {"open_timeout": PATIENCE, "close_timeout": 1}
    options |= {"proxy": None} if address.startswith("ws:") else {}
    try:
        with connect(address, **options) as writer:
            _publish(writer, turn, "a turn")
            time.sleep(0.3)  # some say OK before they have written
            with connect(address, **options) as reader:
                reader.send(json.dumps(["REQ", "try", {"kinds": KINDS, "#t": topic[1:]}]))
                stored = _until(reader, lambda m: m[0] == "EOSE", "it does not answer when it is read")
                if not (is_carried := any(_holds(message, turn) for message in stored)):
                    raise RelayError("it says OK to a turn, but does not serve it to others")
                writer.send(json.dumps(["EVENT", signal]))
                _until(reader, lambda m: _holds(m, signal), "it does not pass on who is present")
    except RelayError as error:
        cause = str(error)
    except (OSError, WebSocketException) as error:
        cause = f"the connection failed: {error}"
    else:
        return True, "carries a turn"
    return is_carried, f"carries a turn, but {cause}" if is_carried else f"FAILED: {cause}"


def run(args: argparse.Namespace) -> int:
    addresses = [checked_relays([address])[0] for address in dict.fromkeys(named_relays(args.relays))]
    with ThreadPoolExecutor(8) as threads:
        outcomes = list(threads.map(try_relay, addresses))
    for address, (_is_carried, line) in zip(addresses, outcomes, strict=True):
        print(f"{address}  {line}")
    return 0 if any(is_carried for is_carried, _line in outcomes) else 1
