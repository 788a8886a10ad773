"""Alerts through ntfy, for a player whose page is closed. They name no player, no table and no move."""

import os
from collections.abc import Callable
from urllib.parse import urlencode

from app.platform.network import Network
from app.play.channel.channel import Channel
from app.play.channel.presence import GONE_AFTER
from app.play.online.messages import Message


def new_topic() -> str:
    return f"keltis-{os.urandom(12).hex()}"


def address_of(network: Network, topic: str) -> str:
    return f"{network.ntfy}/{topic}"


def post(
    network: Network, topic: str, text: str, done: Callable[[bool], None] = lambda _is_taken: None
) -> None:
    query = {"title": "Keltis"} | ({"click": network.own_address} if network.own_address else {})
    network.post(f"{address_of(network, topic)}?{urlencode(query)}", text, done)


def alert(channel: Channel[Message], keys: set[str], text: str, is_still_due: Callable[[], bool]) -> None:
    """Tell the player with these keys unless they are here. One who only seemed to be is told later."""
    presence, serial = channel.presence, channel.presence.serial

    def send() -> None:
        latest = max((m for m in channel.contents if m.key in keys), key=lambda m: m.serial, default=None)
        if latest and latest.alert and channel.network.ntfy:
            post(channel.network, latest.alert, text)

    def send_if_silent() -> None:
        if is_still_due() and all(presence.last.get(key, 0) <= serial for key in keys):
            send()

    if keys & presence.keys:
        channel.network.later(GONE_AFTER, send_if_silent)
    else:
        send()
