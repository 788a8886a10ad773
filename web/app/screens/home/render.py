"""The start screen's markup. It is a plain form that works by CSS alone, before Python has loaded."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.games import ENTRIES, game_name
from app.games.kit import pieces
from app.platform.html import Child, Html, h, join
from app.platform.i18n import _, ngettext
from app.play.game.opponents import OPPONENTS
from app.play.game.saves import Save
from app.play.online import Summary
from app.play.start.launch import address_of
from app.play.start.setup import DEFAULTS, FOLLOWING, INVITED, MATCH, OWN, SEATS, colours_of
from app.ui.widgets import button, field, icon, icon_button, select, spoken, switch
from keltis_core.boards import current
from keltis_core.rules import GAMES


class Extras(NamedTuple):
    """What only the running app knows."""

    own_boards: Mapping[str, Sequence[str]] = {}
    resume: Save | None = None
    people: Sequence[str] = ()  # who has played here before
    offline: str = "unavailable"
    licences: str = "licences.txt"
    tables: Sequence[Summary] = ()  # with distant friends
    due: int = 0  # puzzles
    streak: int = 0  # of daily deals


def prerender() -> str:
    """The page as the build writes it, in the present language."""
    return h("div", render(DEFAULTS, Extras()), id="screen")


def render(form: Mapping[str, str], extras: Extras) -> Html:
    return h(
        "div.home",
        h(
            "header.hero",
            icon("knot", "emblem"),
            h("h1", "Keltis", tabindex=-1),
            h("p", _("Reiner Knizia’s four games of stones and luck")),
            icon_button("i-settings", _("Settings"), "dialog", "settings", id="open-settings"),
        ),
        h("main", _tables(extras.tables), _resume(extras), _form(form, extras), _more(extras)),
        _footer(extras),
        id="home",
    )


def _tables(tables: Sequence[Summary]) -> Html | None:
    """All that wait for the player, and a few of the others."""
    shown = [table for index, table in enumerate(tables) if table.news or table.is_pending or index < 3]
    label = _("Games with distant friends")
    return h("nav.tables", map(_table, shown), id="tables", aria_label=label) if shown else None


def _table(table: Summary) -> Html:
    sign, state = {
        "mine": ("i-play", _("Your turn")),
        "result": ("i-crown", _("The game is over: see the result")),
        "begun": ("i-play", _("Your turn") if table.state == "mine" else _("The next game has begun.")),
        "request": ("i-invite", _("A friend asks for your answer")),
        "closed": ("i-info", _("The table is closed.")),
        "displaced": ("i-warning", _("Your seat was given to another device")),
        "replaced": ("i-info", _("A bot has taken your seat")),
        "no_seat": ("i-info", _("You did not get the seat")),
        "waiting": ("i-invite", _("Waiting for players")),
        "pending": ("i-upload", _("Your move is not sent yet")),
    }.get(table.news or ("pending" if table.is_pending else table.state), ("i-check", _("Their turn")))
    about = " · ".join(filter(None, [game_name(table.game), ", ".join(table.others)]))
    label = icon(sign), h("span", h("b", state), h("small", about))
    return button(
        label, "go", table.address, "resume.mine" if table.news else "resume", data_news=table.news or None
    )


def _resume(extras: Extras) -> Html | None:
    if not (save := extras.resume):
        return None
    parts = [game_name(save.game), ", ".join(save.names)]
    if series := save.series:
        parts.append(_("Game {n} of {total}", n=series.number, total=len(series.boards)))
    label = icon("i-play"), h("span", h("b", _("Continue your game")), h("small", " · ".join(parts)))
    return button(label, "go", address_of(save.id), "resume", id="resume")


def _form(form: Mapping[str, str], extras: Extras) -> Html:
    cards = (
        h(
            "label.game-card",
            h(
                "input",
                type="radio",
                name="game",
                value=game,
                id=f"game-{game}",
                checked=form["game"] == game,
            ),
            h(f"span.picture.of-{game}", title.picture, aria_hidden=True),
            h("b", _(title.name)),
            h("span.blurb", _(title.blurb)),
            h("small", _("about {n} minutes", n=title.minutes)),
        )
        for game, title in ENTRIES.items()
    )
    has = ENTRIES[form["game"]].extras
    invited = _(
        "You send one link, and everyone plays on their own device. "
        "With no seat set to Person, this device is the shared board."
    )
    return h(
        "form.setup",
        h("fieldset.games", h("legend.sr-only", _("Game")), cards),
        h(
            "div.go",
            button(_("Play"), "start", style="primary", type="submit", id="start"),
            button((icon("i-invite"), _("Invite a friend")), "invite", id="invite"),
            button((icon("i-learn"), _("Tutorial")), "learn", id="learn", disabled="tutorial" not in has),
            button((icon("i-rules"), _("Rules")), "rules", id="read-rules", disabled="rules" not in has),
            button((icon("i-day"), _("Daily deal")), "daily", id="daily", disabled="coach" not in has),
        ),
        h(
            "fieldset.panel.seats",
            h("legend", _("Players")),
            (_seat(form, seat) for seat in SEATS),
            h("p.muted.by-invitation", invited),
            h("datalist", (h("option", value=name) for name in extras.people), id="people"),
        ),
        h("fieldset.panel.options", h("legend", _("Options")), _options(form, extras)),
        id="setup",
        data_change="setup",
    )


def _seat(form: Mapping[str, str], seat: int) -> Html:
    kinds = {"none": _("Nobody")} if seat >= 2 else {}
    kinds |= {"person": _("Person"), INVITED: _("Friend")}
    kinds |= {level: _("Computer: {name}", name=each.name) for level, each in OPPONENTS.items()}
    kind, name = f"seat{seat}", f"name{seat}"
    return h(
        "div.seat",
        button(
            pieces.figure(colours_of(form)[seat]),
            "colour",
            str(seat),
            "round",
            id=f"colour{seat}",
            aria_label=_("Another colour for seat {n}", n=seat + 1),
        ),
        select(kinds, form[kind], name=kind, id=kind, aria_label=_("Seat {n}", n=seat + 1)),
        h(
            "input",
            name=name,
            id=name,
            value=form[name],
            maxlength=40,
            placeholder=_("Name"),
            autocomplete="off",
            list="people",
            aria_label=_("Name for seat {n}", n=seat + 1),
        ),
    )


def _options(form: Mapping[str, str], extras: Extras) -> Child:
    starters = {str(seat): _("Seat {n}", n=seat + 1) for seat in SEATS} | {"lot": _("Drawn by lot")}

    hints = {"auto": _("Only at one screen"), "yes": _("Allowed"), "no": _("Not allowed")}

    def option(name: str, label: str) -> Html:
        games = [game for game, rules in GAMES.items() if name in rules.OPTIONS]
        return switch(label, name in form, _only(*games) if games else "", name=name, id=name)

    return (
        field(_("Who starts"), select(starters, form["first"], name="first", id="first"), "inline"),
        (_board_choice(game, form, extras) for game, title in ENTRIES.items() if title.boards),
        (_following(name, form) for name in FOLLOWING),
        field(_("Hints"), select(hints, form["hints"], name="hints", id="hints"), "inline"),
        option("no-counting", _("No list of cards not yet seen")),
        option("tiebreak", _("Most wishing stones wins a tie")),
        option("redraw", _("A card just discarded may be drawn again")),
        option("practice", _("Practice: unlimited undo, not counted")),
    )


def _only(*games: str) -> str:
    return "only." + ".".join(f"for-{game}" for game in games)


def _board_choice(game: str, form: Mapping[str, str], extras: Extras) -> Html:
    boards = {name: _(label) for name, label in ENTRIES[game].boards.items()}
    if len(boards) > 1:
        boards[MATCH] = _("Match: both sides")
    boards |= {OWN + name: name for name in extras.own_boards.get(game, ())}
    name = f"board-{game}"
    return field(_("Board"), select(boards, form[name], name=name, id=name), f"inline.{_only(game)}")


def _following(name: str, form: Mapping[str, str]) -> Html:
    """A further game of a series. Each choice shows the next."""
    games = {"": _("No further game")} | {
        board: _(title.name) if board == current(game) else f"{_(title.name)}: {_(label)}"
        for game, title in ENTRIES.items()
        for board, label in title.boards.items()
    }
    return field(_("Then, as a series"), select(games, form[name], name=name, id=name), "inline.then")


def _count(count: int, meaning: str) -> Html | None:
    return (
        h("span.tally", h("span", count, aria_hidden=True), spoken(meaning), title=meaning) if count else None
    )


def _more(extras: Extras) -> Html:
    due = ngettext("{n} puzzle is waiting for you.", "{n} puzzles are waiting for you.", extras.due)
    streak = ngettext("Streak: {n} day.", "Streak: {n} days.", extras.streak)
    return h(
        "nav.more",
        button((icon("i-hint"), _("Puzzles"), _count(extras.due, due)), "puzzles", id="puzzles"),
        button((icon("i-day"), _("Calendar"), _count(extras.streak, streak)), "days", id="days"),
        button((icon("i-games"), _("My games")), "go", "/games"),
        button((icon("i-link"), _("Open a link")), "dialog", "open", id="open-link-button"),
        button((icon("i-chart"), _("Statistics")), "go", "/stats"),
        button((icon("i-edit"), _("Board editor")), "go", "/editor"),
        aria_label=_("More"),
    )


def _footer(extras: Extras) -> Html:
    offline = {
        "ready": join(icon("i-check"), _("Ready to play offline")),
        "preparing": _("Getting ready to play offline…"),
        "failed": _("The game could not be stored for offline play. It will try again at your next visit."),
        "outdated": _("A new version could not be downloaded. You can play on with this one."),
    }
    notice = _("An unofficial, non-commercial implementation of Reiner Knizia’s games, published by Kosmos.")
    licences = h("a", _("Licences"), href=extras.licences, target="_blank")
    return h(
        "footer",
        h("p.offline", offline.get(extras.offline), id="offline", role="status"),
        h("p", notice, " ", licences),
    )
