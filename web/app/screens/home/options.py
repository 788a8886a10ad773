"""The start screen's players and options, which are folded away."""

from collections.abc import Mapping, Sequence

from app.games import ENTRIES
from app.games.kit import pieces
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.game.opponents import OPPONENTS
from app.play.start.setup import EVEN, FOLLOWING, MATCH, OWN, SEATS, Form, colours_of
from app.screens.home.summary import seat_names
from app.ui.widgets import button, field, select, switch
from keltis_core.boards import current
from keltis_core.rules import GAMES


def only(*games: str) -> str:
    """The classes of something that is shown only while one of these games is chosen."""
    return "only." + ".".join(f"for-{game}" for game in games)


def players(form: Form, people: Sequence[str]) -> Html:
    return h(
        "fieldset.seats",
        h("legend", _("Players")),
        (_seat(form, seat) for seat in SEATS),
        h("p.muted", _("Tap a figure to change its colour.")),
        h("datalist", (h("option", value=name) for name in people), id="people"),
    )


def _seat(form: Form, seat: int) -> Html:
    kinds = {"none": _("Add a player…")} if seat >= 2 else {}
    if kinds and form[f"seat{seat}"] != "none":
        kinds["none"] = _("Remove this player")
    kinds |= {
        "person": _("A person"),
        EVEN: _("Computer: suggested for me"),
    }
    kinds |= {rung: _("Computer: {name}", name=each.name) for rung, each in OPPONENTS.items()}
    kind, name = f"seat{seat}", f"name{seat}"
    return h(
        "div.seat",
        button(
            pieces.figure(colours_of(form)[seat]),
            "colour",
            str(seat),
            "round",
            id=f"colour{seat}",
            aria_label=_("Another colour for player {n}", n=seat + 1),
        ),
        select(kinds, form[kind], name=kind, id=kind, aria_label=_("Player {n}", n=seat + 1)),
        h(
            "input",
            name=name,
            id=name,
            value=form[name],
            maxlength=40,
            placeholder=_("Name"),
            autocomplete="off",
            list="people",
            aria_label=_("Name of player {n}", n=seat + 1),
        ),
    )


def options(form: Form, own_boards: Mapping[str, Sequence[str]]) -> Html:
    starters = {str(seat): name for seat, name in enumerate(seat_names(form))} | {"lot": _("Pick at random")}
    hints = {"auto": _("Yes, except with invited friends"), "yes": _("Yes, always"), "no": _("No")}

    def choice(name: str, label: str, choices: Mapping[str, str]) -> Html:
        return field(label, select(choices, form[name], name=name, id=name))

    def option(name: str, label: str) -> Html:
        games = [game for game, rules in GAMES.items() if name in rules.OPTIONS]
        return switch(label, name in form, only(*games) if games else "", name=name, id=name)

    return h(
        "fieldset.options",
        h("legend", _("Options")),
        field(_("Who starts?"), select(starters, form["first"], name="first", id="first", translate="no")),
        (_board_choice(game, form, own_boards.get(game, ())) for game in ENTRIES),
        map(_following, FOLLOWING, (form[name] for name in FOLLOWING)),
        choice("hints", _("May players ask the computer for a hint?"), hints),
        choice(
            "no-counting",
            _("May players look up which cards or tiles have not turned up yet?"),
            {"": _("Yes"), "on": _("No")},
        ),
        option("tiebreak", _("If the points are equal, whoever collected more wishing stones wins")),
        option("redraw", _("Allow passing a turn: throw a card away, then take it back")),
        option("practice", _("Just practise: take back any move, and leave my rating as it is")),
    )


def _board_choice(game: str, form: Form, own_boards: Sequence[str]) -> Child:
    boards = {name: _(label) for name, label in ENTRIES[game].boards.items()}
    if len(boards) > 1:
        boards[MATCH] = _("Both sides of the board")
    boards |= {OWN + name: name for name in own_boards}
    name = f"board-{game}"
    return len(boards) > 1 and field(
        _("Which board?"), select(boards, form[name], name=name, id=name), only(game)
    )


def _following(name: str, chosen: str) -> Html:
    """A further game of a series. Each choice shows the next."""
    titles = {
        board: _(title.name) if board == current(game) else f"{_(title.name)}: {_(label)}"
        for game, title in ENTRIES.items()
        for board, label in title.boards.items()
    }
    games = {"": _("No further game")} | {
        board: _("Then {game}", game=title) for board, title in titles.items()
    }
    label = _("Series") if name == FOLLOWING[0] else _("And after that?")
    return field(label, select(games, chosen, name=name, id=name), "then")
