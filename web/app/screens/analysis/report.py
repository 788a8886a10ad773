"""The whole game from one seat: its mistakes and best moves, the strokes of luck, and their sum."""

from collections.abc import Sequence

from app.platform.html import Child, Html, h
from app.platform.i18n import _, ngettext
from app.play.coach.analysis import Analysis
from app.screens.analysis.summary import played_move
from app.table.coaching import change, percent
from app.table.phrases import swing_text
from keltis_core.coach.reasons import whole
from keltis_core.coach.review import Swing, Verdict

LISTED = 6  # mistakes, and strokes of luck
PRAISED = 3


def lists(analysis: Analysis, seat: int, names: Sequence[str]) -> Child:
    if not analysis.review.line(seat):
        return None
    return _mistakes(analysis, seat), _finest(analysis, seat), _luck(analysis, names), _ledger(analysis, seat)


def _moment(analysis: Analysis, event: Verdict | Swing, what: str, figure: float) -> Html:
    turn = h("b", _("Turn {n}", n=analysis.turn_at(event)))
    parts = turn, h("span", what), h("b.amount", change(figure))
    return h("li", h("button", parts, type="button", data_action="visit", data_value=event.number))


def _section(title: Child, note: str, lines: Sequence[Html], name: str) -> Child:
    return (h("h3", title), h("p.muted", note), h("ol.moments", lines, id=name)) if lines else None


def _mistakes(analysis: Analysis, seat: int) -> Child:
    """The smaller costs make up the rest, so that the list adds up to the ledger's figure."""
    listed = analysis.review.costliest(seat)[:LISTED]
    rest = [each.cost for each in analysis.review.costliest(seat, 0)[len(listed) :] if each.cost]
    lines = [_moment(analysis, each, played_move(analysis, each), -each.cost) for each in listed]
    smaller = ngettext("{n} smaller loss", "{n} smaller losses together", len(rest))
    note = _("With what each took from the chance to win.")
    return (
        _section((h("i.dot.mistake"), _("Mistakes")), note, lines, "mistakes"),
        h("p.rest", smaller, h("b.amount", change(-sum(rest)))) if lines and rest else None,
    )


def _finest(analysis: Analysis, seat: int) -> Child:
    finest = analysis.review.finest(seat)[:PRAISED]
    lines = [_moment(analysis, each, played_move(analysis, each), each.gain) for each in finest]
    note = _(
        "A weaker computer player would have missed these. With how much better each is than that "
        "player’s move."
    )
    return _section(_("Best moves"), note, lines, "finest")


def _luck(analysis: Analysis, names: Sequence[str]) -> Child:
    greatest = sorted(sorted(analysis.review.swings, key=lambda swing: -abs(swing.change))[:LISTED])
    lines = [_moment(analysis, each, swing_text(each, names), each.change) for each in greatest]
    note = _("With what each did to that player’s chance to win.")
    return _section((h("i.dot.luck"), _("Good and bad luck")), note, lines, "luck")


def _ledger(analysis: Analysis, seat: int) -> Child:
    """Its lines add up as they are shown."""
    review, end = analysis.review, whole(analysis.result[seat])
    line, split = review.line(seat), tuple(map(whole, review.split(seat)))
    reached = line[-1].chance if analysis.is_resigned else end
    entries = {
        _("Chance to win at first"): percent(line[0].chance),
        _("Own decisions"): change(split[0]),
        _("Others’ decisions"): change(split[1]),
        _("Luck"): change(split[2]),
        _("Not foreseen by the coach"): change(reached - line[0].chance - sum(split)),
        **({_("Resigned"): change(end - reached)} if analysis.is_resigned else {}),
        _("At the end"): percent(end),
    }
    lines = (h("div", h("dt", name), h("dd.amount", figure)) for name, figure in entries.items())
    note = _(
        "Only cards drawn, tiles flipped and dice thrown count as luck. "
        "A long plan or a hidden card can surprise the coach."
    )
    return h("h3", _("Skill and luck")), h("dl.ledger", lines, id="ledger"), h("p.muted", note)
