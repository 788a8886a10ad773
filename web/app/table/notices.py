"""What the table says and offers while nobody here can move: the curtain, waiting, and looking back."""

from typing import Any

from app.games.kit.drawing import Drawing
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.game.flow import Flow
from app.play.game.table_info import TableInfo
from app.table import narration
from app.ui.widgets import button, icon, icon_button, number
from keltis_core.coach.review import turn_numbers


def tag(info: TableInfo) -> str:
    label = "" if info.day and info.attempt else info.mode.label  # a phone has room for two of the three
    return " · ".join(filter(None, [label and _(label), *tags(info)]))


def tags(info: TableInfo) -> list[str]:
    """What sets a game apart from others of its kind."""
    series = info.series
    place = {"n": series.number, "total": len(series.boards)} if series else {}
    found = [
        info.day,
        _("Practice") if info.practice else "",
        _("Attempt {n}", n=info.attempt) if info.attempt else "",
        _("Beat {score}", score=number(info.beat.score)) if info.beat else "",
        _("Game {n} of {total}", **place) if series else "",
        _("With help") if info.hinted else "",
        _("Seat changed") if info.peeked else "",
    ]
    return list(filter(None, found))


def status(flow: Flow, drawing: Drawing[Any]) -> Child:
    names, game = flow.active.names, flow.game
    if flow.past:
        turns = turn_numbers(flow.active.game.history) or [0]
        count = {"n": turns[min(len(game.history), len(turns) - 1)], "total": turns[-1]}
        lead = _("Since your last turn") if flow.catching_up else _("Turn {n} of {total}", **count)
        latest = narration.spoken(narration.events_of(game.history[-1:]), names, drawing)
        return h("p", h("b", lead)), h("p.note", latest)
    if flow.may_move or (seat := flow.to_move) is None:
        return None
    if flow.hand == "leaving":
        return h("p", h("b", _("This is your hand now.")), " ", _("Hide it before you pass the device."))
    if flow.curtain_is_down:
        return h("p", h("b", _("Pass the device to {name}.", name=names[seat])))
    if flow.active.info.bots[seat]:
        return h("p", h("b.thinking", _("{name} is playing", name=names[seat])))
    return h("p", h("b", _("It is {name}’s turn.", name=names[seat])))


def buttons(flow: Flow) -> Child:
    if flow.catching_up:
        return button(_("Skip ahead"), "present", data_focus=True)
    if flow.past:
        return _stepper(flow)
    if flow.hand == "leaving":
        return button(_("Hide my hand"), "pass_on", style="primary", data_pick="next", id="pass-on")
    return None


def curtain(flow: Flow) -> Child:
    """It lies over the hand, where no tap of the last turn was, and it waits beside the focus, not under it.

    So no tap or key that is repeated can lift it.
    """
    if not flow.curtain_is_down:
        return None
    label = icon("i-eye"), h("span", _("I am {name}: show my hand", name=flow.active.names[flow.viewer]))
    lift = button(label, "lift", style="primary", data_pick="curtain", aria_pressed=False, id="curtain")
    return h("div.curtain", lift, tabindex=-1, data_focus=True)


def _stepper(flow: Flow) -> Html:
    shown, total = len(flow.game.history), len(flow.active.game.history)

    def step(name: str, label: str, to: int, key: str, **more: Any) -> Html:
        return icon_button(
            f"i-{name}", label, "show", str(to), id=f"step-{name}", aria_keyshortcuts=key, **more
        )

    slider = h(
        "input",
        id="step-slider",
        data_change="show",
        type="range",
        min=0,
        max=total,
        value=shown,
        aria_label=_("Move number"),
    )
    label, is_off = _("Play on from here"), not flow.active.allows_copies or flow.game.is_over
    return h(
        "div.stepper",
        step("back", _("One move back"), max(shown - 1, 0), "ArrowLeft"),
        slider,
        step("next", _("One move on"), min(shown + 1, total), "ArrowRight", data_focus=True),
        icon_button("i-play", label, "table_dialog", "take_over", id="take-over", disabled=is_off),
        icon_button("i-close", _("Back to the latest move"), "present", id="to-present"),
    )
