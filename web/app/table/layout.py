"""The table as regions: the top bar, the players, the game's own board and tray, and the console."""

from typing import Any

from app.games import game_name
from app.games.kit import offers as offering
from app.games.kit.drawing import Drawing
from app.games.kit.offers import Offer
from app.games.kit.scene import Scene
from app.platform.html import Child, Html, classes, h, join
from app.platform.i18n import _
from app.table import final, log, players, scoring
from app.table.frame import Frame, Tool
from app.ui.regions import Region, slot
from app.ui.widgets import button, icon, icon_button


def render(game: str, is_over: bool) -> Html:
    return slot(f"main.table.game-{game}{classes(over=is_over)}", "table")


def regions(drawing: Drawing[Any], scene: Scene[Any], frame: Frame) -> list[Region]:
    offers = drawing.offers(scene) if scene.legal else []
    lights = offering.lights(scene, offers)
    parts = [
        Region("table", _table, (scene.tableau.seats, frame.result is not None, frame.shows_log)),
        Region("top-bar", _top_bar, (scene.view.game, frame.tag)),
        Region("tools", _tools, (frame.tools,)),
        Region("pointer", _pointer, (scene.pointed,)),
        *players.regions(drawing, scene, frame, lights),
        *drawing.board(scene, lights),
    ]
    if frame.shows_log:
        inputs = drawing, frame.history, scene.names, scene.colours, scene.pointed
        parts.append(Region("log", log.panel, inputs))
    if frame.result:
        return [*parts, Region("result", join, (final.render(drawing, scene, frame.result, frame.counted),))]
    if not frame.shows_log:
        parts += [Region("tray", join, (join(frame.tray),))] if frame.tray else drawing.tray(scene, lights)
    status = frame.status or _prompt(drawing, scene, frame, offers)
    buttons = frame.buttons or offering.buttons(scene, offers)
    return [
        *parts,
        Region("status", join, (join(status),)),
        Region("bar", join, (join(buttons),)) if buttons else Region("bar", _log_opener),
    ]


def _table(seats: int, is_over: bool, shows_log: bool) -> Html:
    console = h(
        "div.console", slot("div.status", "status", role="status"), slot("div.bar", "bar"), id="console"
    )
    return h(
        f"div.cloth.for-{seats}",
        slot("div.top-bar", "top-bar"),
        slot("div.players", "players", role="list", aria_label=_("Players")),
        slot("section.board", "board", aria_label=_("Board"), tabindex=0),
        slot("section.log-panel", "log", aria_label=_("All moves, latest first")) if shows_log else None,
        slot("div.outcome-place", "result")
        if is_over
        else (None if shows_log else slot("div.tray", "tray"), console),
        slot("div", "pointer", hidden=True),
        style=f"--rivals:{seats - 1}",
    )


def _top_bar(game: str, tag: Child) -> Child:
    speech = (
        ("board", _("Read the board aloud"), "b"),
        ("hand", _("Read the hand aloud"), "c"),
        ("scores", _("Read the scores aloud"), "t"),
    )
    return (
        _tool(Tool("menu", _("Menu"), "table_dialog", "menu", "m")),
        h("h1", game_name(game), h("small", tag), tabindex=-1, data_park=True),
        [
            button(label, "say", part, "until-focused", id=f"say-{part}", aria_keyshortcuts=key)
            for part, label, key in speech
        ],
        slot("div.tools", "tools"),
    )


def _tools(tools: tuple[Tool, ...]) -> Child:
    return map(_tool, tools)


def _tool(tool: Tool) -> Html:
    name, label, action, value, key, is_enabled = tool
    return icon_button(
        f"i-{name}", label, action, value, id=name, aria_keyshortcuts=key, disabled=not is_enabled
    )


def _pointer(names: tuple[str, ...]) -> Html | None:
    """One style rule highlights them all, so that no other region needs to know."""
    escaped = (name.replace(" ", "\\ ") for name in names)
    selectors = ",".join(f"#{name},[data-tip={name}]" for name in escaped)
    rule = f"{selectors}{{outline:var(--pointer);outline-offset:-2px;border-radius:8px}}"
    return h("style", rule, data_pointed=",".join(names)) if names else None


def _prompt(drawing: Drawing[Any], scene: Scene[Any], frame: Frame, offers: list[Offer]) -> Child:
    name = scene.names[scene.view.seat]
    lead = _("It is {name}’s turn.", name=name) if scene.you is None else _("Your turn.")
    note: Child
    if frame.refusal:
        note = h("p.note.refusal", frame.refusal)
    elif warning := scoring.ending_warning(scene, offers):
        note = h("p.note.warning", icon("i-warning"), warning)
    else:
        note = None if frame.advice else h("p.note", drawing.note(scene))
    advice = h("p.note.advice", icon("i-hint"), frame.advice) if frame.advice else None
    return h("p", h("b", lead), " ", drawing.prompt(scene)), note, advice


def _log_opener() -> Html:
    return icon_button("i-log", _("All moves"), "log", id="open-log")
