"""The table of actions: each name that a control can call, with its one handler."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, cast

PREFIX = "on_"


def actions_of(owners: Iterable[object]) -> dict[str, Callable[[Any], object]]:
    """Every `on_` method of the owners. A second one of a name is refused, also an override."""
    table: dict[str, Callable[[Any], object]] = {}
    for owner in owners:
        for name in _names(cast(Any, type(owner))):
            if name in table:
                raise TypeError(f"{type(owner).__name__} defines the action {name!r} a second time")
            table[name] = getattr(owner, PREFIX + name)
    return table


@cache
def _names(kind: Any) -> list[str]:
    return [name[len(PREFIX) :] for base in kind.__mro__ for name in vars(base) if name.startswith(PREFIX)]
