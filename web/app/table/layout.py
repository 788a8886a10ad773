"""The table as regions: the top bar, the players, the game's own board and tray, and the console."""

from collections.abc import Sequence
from typing import Any

from app.games import game_name
from app.games.kit import offers as offering
from app.games.kit.drawing import Drawing
from app.games.kit.offers import Offer
from app.games.kit.scene import Scene
from app.platform.html import Child, Html, classes, h, join
from app.platform.i18n import _
from app.table import final, log, narration, players, scoring, unseen
from app.table.frame import Frame, Tool
from app.ui.regions import Region, slot
from app.ui.widgets import button, icon, icon_button, signed
from keltis_core.rules.events import Event


def render(game: str, is_over: bool) -> Html:
    return slot(f"main.table.game-{game}{classes(over=is_over)}", "table")


def regions(drawing: Drawing[Any], scene: Scene[Any], frame: Frame) -> list[Region]:
    offers = drawing.offers(scene) if scene.legal else []
    lights = offering.lights(scene, offers)
    is_asking = any(offer.detail for offer in offers) and drawing.shares_ways  # its buttons name fields
    is_planning = drawing.shares_ways and any(" " in pick for pick in scene.picks)
    names_fields = frame.names_fields or is_asking or is_planning
    look = classes(docked=frame.log == "docked", names_fields=names_fields, advises=bool(frame.advice))
    shows_unseen = frame.shows_unseen and not frame.result
    parts = [
        Region("table", _table, (scene.tableau.seats, look, bool(frame.result), frame.log, shows_unseen)),
        Region("top-bar", _top_bar, (scene.view.game, frame.tag)),
        Region("tools", _tools, (_usable_tools(frame),)),
        Region("pointer", _pointer, (scene.pointed,)),
        *players.regions(drawing, scene, frame, lights),
        *drawing.board(scene, lights),
        *(log.regions(drawing, scene, frame) if frame.log else ()),
    ]
    if frame.result:
        return [*parts, _drawn("result", final.render(drawing, scene, frame.result, frame.counted))]
    if shows_unseen:
        parts.append(_drawn("unseen", unseen.panel(drawing, scene)))
    if frame.log != "unfolded":
        parts += [_drawn("tray", frame.tray)] if frame.tray else drawing.tray(scene, lights)
    buttons = frame.buttons or offering.buttons(scene, offers)
    has_opener = not (buttons or frame.log or frame.curtain)
    return [
        *parts,
        _drawn("curtain-place", frame.curtain),
        _drawn("status", frame.status or _prompt(drawing, scene, frame, offers)),
        Region("news", _news, (drawing, scene.news, scene.names, frame.gains, frame.to_move)),
        Region("bar", _log_opener) if has_opener else _drawn("bar", buttons),
    ]


def _usable_tools(frame: Frame) -> tuple[Tool, ...]:
    """During a game a tool that is off keeps its place. On a result it would stay off, so it goes."""
    if not frame.result:
        return frame.tools
    return tuple(tool for tool in frame.without_tools("eye") if tool.is_enabled)


def _drawn(region: str, content: Child) -> Region:
    return Region(region, join, (join(content),))


def _table(seats: int, look: str, is_over: bool, log: str, shows_unseen: bool) -> Html:
    status = slot("div.status", "status", role="status", data_rewinds=True)
    words = h("div.words", status, slot("div.news", "news"), tabindex=0)
    console = h("div.console", words, slot("div.bar", "bar"), id="console")
    tray = None if log == "unfolded" else slot("div.tray", "tray")
    return h(
        f"div.cloth.for-{seats}{look}",
        slot("div.top-bar", "top-bar"),
        slot("div.players", "players", role="list", aria_label=_("Players")),
        slot("section.board", "board", aria_label=_("Board"), tabindex=0, inert=shows_unseen),
        slot("section.unseen-panel", "unseen", aria_label=_("Not yet seen"), tabindex=0)
        if shows_unseen
        else None,
        slot("div.outcome-place", "result")
        if is_over
        else (tray, slot("div.curtain-place", "curtain-place"), console),
        slot("section.log-panel", "log", aria_label=_("All moves, latest first"), tabindex=-1)
        if log
        else None,
        slot("div", "pointer", hidden=True),
        style=f"--rivals:{seats - 1}",
    )


def _news(
    drawing: Drawing[Any], events: Sequence[Event], names: Sequence[str], gains: Sequence[int], to_move: int
) -> Child:
    """What each rival did since the viewer's last move, with its points."""
    return [
        _rivals_turn(names[seat], narration.summary(own, drawing), gains[seat])
        for seat, own in (narration.turns(events) if gains else ())
        if seat != to_move
    ]


def _rivals_turn(name: str, deeds: str, gain: int) -> Html:
    points = h("b.gain", signed(gain) if gain else "±0")
    return h("p", h("b.rival", name), h("span.deeds", f": {deeds}"), " ", points, " ")


def _top_bar(game: str, tag: Child) -> Child:
    speech = (
        ("board", _("Read the board aloud"), "b"),
        ("hand", _("Read the hand aloud"), "c"),
        ("scores", _("Read the scores aloud"), "t"),
    )
    return (
        _tool(Tool("menu", _("Menu"), "table_dialog", "menu", "m")),
        h("h1.game-name", game_name(game), h("small", tag), tabindex=-1, data_park=True),
        [
            button(label, "say", part, "until-focused", id=f"say-{part}", aria_keyshortcuts=key)
            for part, label, key in speech
        ],
        slot("div.tools", "tools"),
    )


def _tools(tools: tuple[Tool, ...]) -> Child:
    return map(_tool, tools)


def _tool(tool: Tool) -> Html:
    name, label, action, value, key, is_enabled, is_pressed, has_news = tool
    state = {"aria_keyshortcuts": key, "disabled": not is_enabled, "aria_pressed": is_pressed}
    return icon_button(f"i-{name}", label, action, value, id=name, data_unread=has_news, **state)


def _pointer(names: tuple[str, ...]) -> Html | None:
    """One style rule highlights them all, so that no other region needs to know."""
    escaped = (name.replace(" ", "\\ ") for name in names)
    selectors = ",".join(f"#{name},[data-tip={name}]" for name in escaped)
    rule = f"{selectors}{{outline:var(--pointer);outline-offset:-2px;border-radius:8px}}"
    return h("style", rule, data_pointed=",".join(names)) if names else None


def _prompt(drawing: Drawing[Any], scene: Scene[Any], frame: Frame, offers: list[Offer]) -> Child:
    name = scene.names[scene.view.seat]
    lead = _("It is {name}’s turn.", name=name) if scene.you is None else _("Your turn.")
    if frame.log == "unfolded":
        return h("p", h("b", lead), " ", _("Close the list of moves to play on."))
    note: Child = h("p.note", drawing.note(scene))
    if frame.refusal:
        note = h("p.note.refusal", frame.refusal)
    elif text := scoring.ending_note(scene, offers):
        style = offering.ending_style(scene, offers)
        note = h(f"p.note.{style}", icon(offering.ENDING_ICONS[style]), text)
    elif frame.advice:
        note = None
    if frame.advice:
        return h("p.note.advice", icon("i-hint"), frame.advice), note
    return h("p", h("b", lead), " ", drawing.prompt(scene)), note


def _log_opener() -> Html:
    return icon_button("i-log", _("All moves"), "log", id="open-log")
