"""One line of "My games"."""

from functools import lru_cache

from app.games import game_name
from app.games.kit import pieces
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, ngettext
from app.play.game.opponents import label_of
from app.play.game.saves import Save
from app.play.game.series import Series
from app.play.game.standing import Standing
from app.ui.durations import ago
from app.ui.widgets import button, icon, icon_button, number
from keltis_core import KeltisError
from keltis_core.game import leaders
from keltis_core.link import envelope


def game_row(entry: Save, is_running: bool, standing: Standing) -> Html:
    if _is_damaged(entry.link):
        return damaged_row(entry.id, game_name(entry.game))
    about = {"aria_describedby": f"about-{entry.id}"}
    if entry.to_move is None:
        is_mine, label, style = entry.own_seat in _winners(entry), (icon("i-crown"), _("Result")), ""
        if is_running:
            label, style = (icon("i-play"), _("Continue")), "primary"
    else:
        is_mine, label, style = entry.own_seat == entry.to_move, (icon("i-play"), _("Continue")), "primary"
    state = h(f"p.saved-state{classes(mine=is_mine)}", _state(entry))
    head = h("div.saved-head", h("h3", game_name(entry.game)), state)
    looking_back = (
        ("i-chart", _("Analysis")) if entry.to_move is None else ("i-replay", _("Step through the moves"))
    )
    ways_in = [
        button(label, "go", f"/game/{entry.id}", style, **about),
        icon_button(*looking_back, "go", f"/replay/{entry.id}", **about),
    ]
    return _row(
        entry.id, (head, _seats(entry), h("p.saved-facts", " · ".join(_facts(entry, standing)))), ways_in
    )


def damaged_row(game_id: str, name: str = "") -> Html:
    heading = h("h3", icon("i-warning"), name or _("Unknown game"))
    text = _("This game is damaged, or was saved by a newer version. It can still be exported.")
    return _row(game_id, (h("div.saved-head", heading), h("p.saved-facts", text)), None)


def deleted_row(game_id: str) -> Html:
    undo = button((icon("i-undo"), _("Undo")), "restore", game_id, id=f"restore-{game_id}")
    return h("li.saved.deleted", h("p", _("Game deleted.")), undo, id=f"saved-{game_id}")


def _row(game_id: str, about: Child, ways_in: Child) -> Html:
    described = f"about-{game_id}"
    actions = h(
        "div.saved-actions",
        ways_in,
        icon_button("i-download", _("Export to a file"), "export", game_id, aria_describedby=described),
        icon_button(
            "i-trash", _("Delete"), "delete", game_id, id=f"delete-{game_id}", aria_describedby=described
        ),
    )
    return h("li.saved", h("div.saved-about", about, id=described), actions, id=f"saved-{game_id}")


@lru_cache(maxsize=256)
def _is_damaged(link: str) -> bool:
    try:
        envelope.unseal(link)
    except KeltisError:
        return True
    return False


def _state(entry: Save) -> str:
    names, own = entry.names, entry.own_seat
    if entry.to_move is not None:
        return _("Your turn") if entry.to_move == own else _("{name}’s turn", name=names[entry.to_move])
    winners = _winners(entry)
    if own in winners:
        state = _("You won") if len(winners) == 1 else _("You shared the win")
    else:
        state = _("Won by {names}", names=", ".join(names[seat] for seat in winners))
    return _("The series: {verdict}", verdict=state) if _ended_series(entry) else state


def _ended_series(entry: Save) -> Series | None:
    return entry.series if entry.to_move is None and not entry.has_sequel else None


def _winners(entry: Save) -> list[int]:
    """The last game of a series stands for all of it."""
    series = _ended_series(entry)
    return (
        leaders(series.totals(entry.scores), entry.replaced)
        if series and not entry.resigned
        else entry.winners
    )


def _seats(entry: Save) -> Html:
    seats = zip(entry.names, entry.bots, entry.scores, strict=True)
    return h(
        "ul.saved-seats",
        (
            h(
                "li",
                pieces.figure(entry.figures[seat]),
                h("span.name", name),
                h("small", label_of(name, level)) if level else None,
                h("b", number(score)),
            )
            for seat, (name, level, score) in enumerate(seats)
        ),
    )


def _facts(entry: Save, standing: Standing) -> list[str]:
    facts, series = [_(entry.mode.label) if entry.mode.label else "", entry.day], entry.series
    if series:
        totals = " : ".join(map(number, series.totals(entry.scores)))
        facts += [
            _("Game {n} of {total}", n=series.number, total=len(series.boards)),
            _("Series total {scores}", scores=totals) if series.scores else "",
        ]
    facts += [
        _("Practice") if entry.practice else "",
        _("Attempt {n}, not counted", n=entry.attempt or 2) if standing.reason == "repeat" else "",
        _("With help, not counted") if standing.reason == "helped" else "",
        _("With help") if (standing.had_help or entry.hinted) and standing.reason != "helped" else "",
        _("Out of time") if entry.timed_out else _("Resigned") if entry.resigned else "",
        _("The computer took over") if entry.replaced else "",
        ngettext("{n} move", "{n} moves", entry.moves),
        ago(entry.updated),
    ]
    return list(filter(None, facts))
