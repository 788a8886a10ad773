"""Small helpers for crossing between Python and JavaScript."""

import json
import traceback
from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import create_proxy


def plain(value: object) -> Any:
    """Lists and dicts as JavaScript arrays and objects."""
    return js.JSON.parse(json.dumps(value))


def guarded(handler: Callable[..., object]) -> Any:
    """A function that JavaScript may call for as long as the page lives."""

    def call(*arguments: Any) -> object:
        try:
            return handler(*arguments)
        except Exception as error:
            crash(error)
            return None

    return create_proxy(call)


def listen(target: Any, event: str, handler: Callable[[Any], None], capture: bool = False) -> None:
    target.addEventListener(event, guarded(handler), capture)


def crash(error: BaseException) -> None:
    """A fault of our own: say so, instead of leaving the page stuck."""
    detail = "".join(traceback.format_exception(error))
    js.console.error(detail)
    js.keltis.fail(detail)


def closest(event: Any, selector: str) -> Any:
    """The event's target or its nearest ancestor that matches; None if there is none."""
    target = event.target
    return (target.closest(selector) or None) if hasattr(target, "closest") else None


def attribute(element: Any, name: str) -> str:
    return str(element.getAttribute(name) or "")
