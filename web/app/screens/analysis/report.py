"""One seat's ledger: what its decisions, its luck and the others' turns did to its chance to win."""

from app.platform.html import Child, Html, h
from app.platform.i18n import N_, _, ngettext
from app.play.coach.analysis import Analysis
from app.screens.analysis import causes
from app.screens.analysis.graph import Seats
from app.table.coaching import change, percent
from app.ui.widgets import button, icon
from keltis_core.coach.ledger import Account, Cause, Ledger, total_of

PRAISED = 3
ACCOUNTS: dict[Account, str] = {
    "decisions": N_("Own decisions"),
    "luck": N_("Own luck"),
    "others": N_("Opponents’ turns"),
}


def lists(analysis: Analysis, seats: Seats, puzzle: str) -> Child:
    """Its figures add up as they are shown. `puzzle` is the link of one from this game."""
    if not (ledger := analysis.ledger(seats.chosen)):
        return None
    practise = icon("i-learn"), _("Practise with puzzles")
    return (
        h("h2", seats.chance_name(seats.chosen)),
        h(
            "div.ledger",
            _sum(_("At first"), percent(ledger.first)),
            (_account(analysis, seats, ledger, account) for account in ACCOUNTS),
            _sum(_("Resigned"), change(ledger.total("resigned"))) if analysis.is_resigned else None,
            _sum(_("At the end"), percent(ledger.last)),
            id="ledger",
        ),
        _finest(analysis, seats),
        button(practise, "go", f"/puzzle/{puzzle}", id="practise") if puzzle else None,
    )


def _sum(title: Child, figure: str) -> Html:
    return h("h3", h("span", title), h("b.amount", figure))


def _account(analysis: Analysis, seats: Seats, ledger: Ledger, account: Account) -> Child:
    listed = sorted(ledger.listed(account), key=lambda entry: entry.cause.number)
    rest = [entry for entry in ledger.under(account) if entry not in listed]
    lines = [_moment(analysis, seats, entry.cause, entry.change) for entry in listed]
    smaller = ngettext("{n} smaller change", "{n} smaller changes together", len(rest))
    return (
        _sum((h(f"i.dot.{account}"), _(ACCOUNTS[account])), change(ledger.total(account))),
        h("ol.moments", lines, id=account) if lines else None,
        h("p.rest", smaller, h("b.amount", change(total_of(rest))), id=f"{account}-rest")
        if lines and rest
        else None,
    )


def _finest(analysis: Analysis, seats: Seats) -> Child:
    finest = analysis.review.finest(seats.chosen)[:PRAISED]
    lines = [_moment(analysis, seats, each, each.gain) for each in finest]
    note = _("With how much better each is than the tempting move.")
    return (
        (h("h2", _("Good finds")), h("p.muted", note), h("ol.moments", lines, id="finest")) if lines else None
    )


def _moment(analysis: Analysis, seats: Seats, cause: Cause, figure: float) -> Html:
    turn = h("b", _("Turn {n}", n=analysis.turn_at(cause)))
    parts = turn, h("span", causes.caption(analysis, cause, seats.names)), h("b.amount", change(figure))
    place = str(analysis.stop_for(cause))
    return h("li", h("button", parts, type="button", data_action="visit", data_value=place))
