"""A game told from one seat: how it came out, where it turned and why, and what to do differently."""

from collections import Counter
from collections.abc import Iterable, Iterator

from app.games.kit.words import sentence
from app.platform.html import Html, h
from app.platform.i18n import _
from app.play.coach.analysis import Analysis
from app.screens.analysis import blame, causes
from app.screens.analysis.graph import Seats
from app.table import scoring
from app.table.coaching import change, percent
from app.table.phrases import line_text, move_text, reason_text
from app.ui.widgets import number
from keltis_core.coach.advice import Advice
from keltis_core.coach.ledger import SWING, Cause, Entry, Ledger, Turning
from keltis_core.coach.reasons import CLOSE
from keltis_core.coach.review import MISTAKE, Swing, TurnPlayed, Verdict


def mistakes(analysis: Analysis, seat: int) -> list[Verdict]:
    """Those that are worth trying again, the worst first: the small ones only if there are no others."""
    return analysis.review.costliest(seat, MISTAKE) or analysis.review.costliest(seat)


def lesson(analysis: Analysis, seat: int) -> Verdict | None:
    """The mistake on which the game turned, or else the worst."""
    if not (ledger := analysis.ledger(seat)):
        return None
    cause = turning.example.cause if (turning := ledger.turning()) else None
    if isinstance(cause, Verdict) and cause.cost >= CLOSE:
        return cause
    return next(iter(mistakes(analysis, seat)), None)


def story(analysis: Analysis, seats: Seats, advice: Advice | None) -> Html:
    ledger, learnt = analysis.ledger(seats.chosen), lesson(analysis, seats.chosen)
    turning = ledger.turning() if ledger else None
    parts = [
        h(
            "div",
            h("span", h("strong", _result(analysis, seats)), " ", _joined(_why(analysis, seats, ledger))),
        )
    ]
    if turning:
        parts.append(_turning(analysis, seats, turning))
    if learnt:
        title = _("To do differently, in turn {n}:", n=analysis.turn_at(learnt))
        parts.append(_part(analysis, title, _lesson(analysis, seats, learnt, advice), learnt, "lesson"))
    elif ledger:
        parts.append(h("div", _("No mistakes. Well played!")))
    return h("ol.moments.story", (h("li", part) for part in parts), id="story")


def swings_at(analysis: Analysis, seats: Seats, moves: int) -> list[Html]:
    """What moved the chosen seat's chance far at that stop, other than a decision of its own."""
    ledger = analysis.ledger(seats.chosen)
    found = [each for each in ledger.notable() if analysis.stop_for(each.cause) == moves] if ledger else []
    return [
        h("p.stroke", h(f"i.dot.{each.account}"), " ", _swing_text(analysis, seats, each)) for each in found
    ]


def _swing_text(analysis: Analysis, seats: Seats, entry: Entry) -> str:
    movement = _movement(seats, entry.before, entry.after)
    if isinstance(entry.cause, Swing):
        return f"{causes.caption(analysis, entry.cause, seats.names)}. {movement}"
    return f"{_('This turn mattered.')} {movement}"


def _turning(analysis: Analysis, seats: Seats, turning: Turning) -> Html:
    opening, entry, closing = turning.entries[0], turning.example, turning.entries[-1]
    first, shown, last = (analysis.turn_at(each.cause) for each in (opening, entry, closing))
    said = [_movement(seats, opening.before, closing.after)]
    if first == last:
        title = _("The game turned in turn {n}.", n=first)
    else:
        title = _("The game turned over turns {first} to {last}.", first=first, last=last)
        said.append(_("Turn {n} added to that ({change}).", n=shown, change=change(entry.change)))
    words = _joined([*said, *_explanation(analysis, seats, entry)])
    return _part(analysis, title, words, entry.cause, "turning-point")


def _part(analysis: Analysis, title: str, words: str, cause: Cause, name: str) -> Html:
    said = h("span", h("strong", title), " ", words)
    place = str(analysis.stop_for(cause))
    return h("button", said, type="button", id=name, data_action="visit", data_value=place)


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def _best_other(analysis: Analysis, seat: int) -> int:
    scores = analysis.game.scores()
    return max((other for other in range(len(scores)) if other != seat), key=scores.__getitem__)


def _result(analysis: Analysis, seats: Seats) -> str:
    seat, scores, winners = seats.chosen, analysis.game.scores(), analysis.game.winners()
    figures = {"own": number(scores[seat]), "other": number(scores[_best_other(analysis, seat)])}
    if analysis.is_resigned:
        return _("The game was resigned at {own} to {other}.", **figures)
    if seat in winners and len(winners) > 1:
        return scoring.verdict(list(seats.names), winners, seats.you)
    if seat == seats.you:
        return (
            _("You won {own} to {other}.") if seat in winners else _("You lost {own} to {other}.")
        ).format(**figures)
    text = _("{name} won {own} to {other}.") if seat in winners else _("{name} lost {own} to {other}.")
    return text.format(name=seats.names[seat], **figures)


def _why(analysis: Analysis, seats: Seats, ledger: Ledger | None) -> Iterator[str]:
    if ledger and not ledger.last:
        yield blame.text(analysis, seats.chosen, ledger)
    yield _widest_gap(analysis, seats.chosen)


def _widest_gap(analysis: Analysis, seat: int) -> str:
    """The part of the score that did most for the result."""
    own, other = (_score_parts(analysis, each) for each in (seat, _best_other(analysis, seat)))
    towards = 1 if analysis.result[seat] else -1
    part = max([*own, *other], key=lambda name: towards * (own[name] - other[name]), default="")
    if towards * (own[part] - other[part]) <= 0:
        return ""
    figures = {"own": number(own[part]), "other": number(other[part])}
    return _("The widest gap in the score was in “{part}”: {own} to {other}.", part=part, **figures)


def _score_parts(analysis: Analysis, seat: int) -> Counter[str]:
    parts = Counter[str]()
    for line in analysis.game.view(seat).tableau.score_lines(seat):
        parts[scoring.heading(line.kind)] += line.points
    return parts


def _movement(seats: Seats, before: float, after: float) -> str:
    text = (
        _("{whose} fell from {before} to {after}.")
        if after < before
        else _("{whose} rose from {before} to {after}.")
    )
    return text.format(whose=seats.chance_name(seats.chosen), before=percent(before), after=percent(after))


def _explanation(analysis: Analysis, seats: Seats, entry: Entry) -> Iterator[str]:
    cause, what = entry.cause, causes.caption(analysis, entry.cause, seats.names)
    if isinstance(cause, Verdict):
        yield _("“{move}” was a mistake.", move=what)
    elif isinstance(cause, Swing):
        text = _("Bad luck: {what}.") if entry.change < 0 else _("Good luck: {what}.")
        yield text.format(what=causes.stroke(analysis, cause))
        yield causes.what_came_of(analysis, cause)
    elif isinstance(cause, TurnPlayed):
        yield f"{what}."
        yield causes.gain(analysis, cause)
        if entry.change < 0:
            yield from map(sentence, causes.hidden_cards(analysis, cause))
        yield _luck_in(analysis, cause, entry.change)


def _luck_in(analysis: Analysis, turn: TurnPlayed, moved: float) -> str:
    """Whether luck or a mistake made the turn. A card that is drawn comes too late for that."""
    review, at = analysis.review, analysis.turn_at(turn)
    strokes = [
        each for each in review.luck if analysis.turn_at(each) == at and each.event.kind != "draw_deck"
    ]
    luck = sum(each.change for each in strokes)
    cost = sum(verdict.cost for verdict in review.verdicts if turn.number <= verdict.number < turn.end)
    if moved < 0 and luck >= max(SWING, -moved / 2):
        return _("That turn was mostly good luck for the opponent.")
    if moved > 0 and max(cost, -luck) >= moved / 2:
        return (
            _("That turn held a mistake.")
            if cost > -luck
            else _("That turn was mostly bad luck for the opponent.")
        )
    return ""


def _lesson(analysis: Analysis, seats: Seats, verdict: Verdict, advice: Advice | None) -> str:
    view = analysis.views[verdict.number]
    figures = {"move": move_text(view, verdict.move), "change": change(-verdict.cost)}
    if not advice:
        return _("“{move}” was a mistake ({change}).", **figures)
    said = _("“{better}” instead of “{move}” ({change}).", better=line_text(view, advice.best), **figures)
    return f"{said} {reason_text(view, advice.reason, seats.names)}"
