"""What the start screen says of its form: whom I will play, and what differs from the usual game."""

from app.games import ENTRIES
from app.platform.i18n import _, isolated, language, ngettext
from app.play.game import people
from app.play.game.opponents import OPPONENTS
from app.play.start import setup
from app.play.start.setup import DEFAULTS, MATCH, OWN, SEATS, Form


def texts(form: Form) -> dict[str, str]:
    """For each game, by the name of the `output` that shows it.

    They are stored with the form, so that the boot script can fill them in as it does any other field,
    if the page is still in their language.
    """
    forms = {game: setup.in_game(form, game) for game in ENTRIES}
    whom = {f"whom-{game}": _whom(each) for game, each in forms.items()}
    changes = {f"changes-{game}": " · ".join(_changes(each)) for game, each in forms.items()}
    return whom | changes | {"summary-language": language()}


def seat_names(form: Form) -> list[str]:
    kinds, colours = setup.kinds_of(form), setup.colours_of(form)
    typed = ["" if kind == "none" else name for kind, name in zip(kinds, setup.names_of(form), strict=True)]
    return people.names_of(typed, colours, kinds.index("person") if kinds.count("person") == 1 else None)


def only_opponent(form: Form) -> str:
    """The rung, if one person plays one opponent."""
    others = [kind for kind in setup.kinds_of(form) if kind not in ("none", "person")]
    is_alone = setup.kinds_of(form).count("person") == len(others) == 1
    return others[0] if is_alone and others[0] in OPPONENTS else ""


def _whom(form: Form) -> str:
    kinds, names = setup.kinds_of(form), seat_names(form)
    if rung := only_opponent(form):
        return _("against {name} (computer)", name=OPPONENTS[rung].name)
    own = kinds.index("person") if "person" in kinds else None
    others = ", ".join(names[seat] for seat in SEATS if seat != own and kinds[seat] != "none")
    return _("you watch {names}", names=others) if own is None else _("against {names}", names=others)


def _changes(form: Form) -> list[str]:
    game, first = form["game"], form["first"]
    board, seats = form.get(f"board-{game}", ""), sum(kind != "none" for kind in setup.kinds_of(form))
    series, options = setup.series_of(form), setup.options_of(form) or {}
    starter = next((seat for seat in SEATS[1:] if str(seat) == first and form[f"seat{seat}"] != "none"), 0)
    is_other_board = board in ENTRIES[game].boards and board != DEFAULTS.get(f"board-{game}")
    games = len(series.boards) if series else 1
    changes = {
        ngettext("{n} player", "{n} players", seats): seats > 2,
        _("First to play: {name}", name=seat_names(form)[starter]): starter,
        _("Anyone may start"): first == "lot",
        isolated(board.removeprefix(OWN)): board.startswith(OWN),
        _(ENTRIES[game].boards[board]) if is_other_board else "": is_other_board,
        _("Both sides of the board"): board == MATCH,
        ngettext("A series of {n} game", "A series of {n} games", games): series and not series.is_match,
        _("Hints are allowed"): form["hints"] == "yes",
        _("No hints"): form["hints"] == "no",
        _("Cards cannot be looked up"): form.get("no-counting"),
        _("Wishing stones break a tie"): options.get("tiebreak"),
        _("Discards can be drawn back"): options.get("redraw"),
        _("Practice"): "practice" in form,
    }
    return [text for text, is_changed in changes.items() if is_changed]
