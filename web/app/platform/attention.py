"""How a page that nobody is looking at calls its player. `browser/attention.py` provides it."""

from collections.abc import Callable
from typing import Protocol


class Attention(Protocol):
    def is_hidden(self) -> bool: ...
    def follow(self, changed: Callable[[], None], closing: Callable[[], None]) -> None:
        """`changed`: the tab was shown or hidden, or the device is online again."""

    def beckon(self, games: int) -> None:
        """Show in the tab's and the app's icon that so many games are waiting."""

    def permission(self) -> str:
        """To notify: "granted", "denied", "default", or "" in a browser that cannot."""

    async def ask_permission(self) -> None: ...
    def notify(self, title: str, text: str, tag: str) -> None:
        """A notification replaces the one with the same tag, and sounds again."""

    def dismiss(self, tag: str) -> None: ...
    def is_iphone_app(self) -> bool:
        """Whether this is the app on the home screen of an iPhone or iPad."""

    def keep_awake(self, is_wanted: bool) -> None:
        """Keep the screen on, where the browser lets us. Some do so only if asked within a tap."""
