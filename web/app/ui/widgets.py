"""The page's ordinary controls. Their look is in `styles/1-controls.css`."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from app.platform.html import Child, Html, h
from app.platform.i18n import _


@cache
def icon(name: str, style: str = "icon") -> Html:
    """A sprite from `art/sprites/`, as decoration."""
    return h(f"svg.{style}", h("use", href=f"#{name}"), aria_hidden=True)


def button(label: Child, action: str, value: str = "", style: str = "", **attributes: Any) -> Html:
    """`style` is primary, quiet, danger or nothing."""
    attributes.setdefault("type", "button")
    return h(f"button.button.{style}", label, data_action=action, data_value=value or None, **attributes)


def icon_button(name: str, label: str, action: str, value: str = "", **attributes: Any) -> Html:
    return button(icon(name), action, value, "round", aria_label=label, title=label, **attributes)


def line_button(
    sign: str, what: str, about: str, action: str, value: str = "", style: str = "", **attributes: Any
) -> Html:
    """A line of a list: an icon, a few words, and smaller ones below them."""
    label = icon(sign), h("span", h("b", what), h("small", about))
    return button(label, action, value, f"line.{style}", **attributes)


def file_button(label: Child, change: str) -> Html:
    picker = h("input.sr-only", type="file", accept=".json,.txt,application/json", data_change=change)
    return h("label.button", label, picker)


def select(options: Mapping[str, str], chosen: str, **attributes: Any) -> Html:
    choices = (h("option", text, value=value, selected=value == chosen) for value, text in options.items())
    return h("select", choices, **attributes)


def field(label: str, control: Html, style: str = "") -> Html:
    return h(f"label.field.{style}", h("span", label), control)


def switch(label: str, on: bool, style: str = "", **attributes: Any) -> Html:
    box = h("input", type="checkbox", role="switch", checked=on, **attributes)
    return h(f"label.switch.{style}", h("span", label), box)


def more(*content: Child, label: str = "") -> Html:
    """What few players need, folded away."""
    return h("details.more-about", h("summary", label or _("More")), h("div.stack", content))


def page(title: str, *content: Child, tools: Child = None, style: str = "") -> Html:
    """The frame of a screen that scrolls: a way home, a heading, and the content."""
    home = icon_button("i-home", _("Start screen"), "go", id="go-home")
    head = h("header.page-head", home, h("h1", title, tabindex=-1), tools)
    return h(f"div.page.{style}", head, h("main.page-body", content))


def signed(points: int) -> str:
    """+3, −4 or 0."""
    return f"+{points}" if points > 0 else number(points)


def number(points: int) -> str:
    return str(points).replace("-", "−")


def spoken(text: str) -> Html:
    """Words for a screen reader alone: the name of a control that shows only pictures and figures."""
    return h("span.sr-only", text)
