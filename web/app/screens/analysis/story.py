"""A game told from one seat: how it came out, where it turned and why, and what to do differently."""

from collections.abc import Iterable, Iterator
from functools import reduce

from app.platform.html import Html, h
from app.platform.i18n import _
from app.play.coach.analysis import Analysis
from app.screens.analysis import blame, causes, moments
from app.screens.analysis.graph import Seats
from app.table import scoring
from app.table.coaching import percent
from app.table.phrases import line_steps, move_text, reason_text
from app.ui.widgets import number
from keltis_core.coach.advice import Advice
from keltis_core.coach.ledger import RIVALLING, Cause, Entry, Ledger
from keltis_core.coach.reasons import CLOSE
from keltis_core.coach.review import MISTAKE, Swing, Verdict


def mistakes(analysis: Analysis, seat: int) -> list[Verdict]:
    """Those that are worth trying again, the worst first: the small ones only if there are no others."""
    return analysis.review.costliest(seat, MISTAKE) or analysis.review.costliest(seat)


def lesson(analysis: Analysis, seat: int) -> Verdict | None:
    """The mistake that the summary shows, or else the worst."""
    if not (ledger := analysis.ledger(seat)):
        return None
    cause = shown.cause if (shown := moments.example(analysis, ledger)) else None
    if isinstance(cause, Verdict) and cause.cost >= CLOSE:
        return cause
    return next(iter(mistakes(analysis, seat)), None)


def story(analysis: Analysis, seats: Seats, advice: Advice | None) -> Html:
    ledger, learnt = analysis.ledger(seats.chosen), lesson(analysis, seats.chosen)
    shown = moments.example(analysis, ledger) if ledger else None
    why = blame.text(analysis, seats, ledger, shown) if ledger and shown else ""
    parts = [h("div", h("span", h("strong", _result(analysis, seats)), " ", why))]
    if ledger and shown:
        parts += _moments(analysis, seats, ledger, shown)
    if learnt:
        title = _("What to do instead, in turn {n}:", n=analysis.turn_at(learnt))
        words = _lesson(analysis, seats, learnt, advice, is_shown=bool(shown and shown.cause == learnt))
        parts.append(_part(analysis, title, words, learnt, "lesson"))
    elif ledger:
        parts.append(h("div", _("No move was a clear mistake. Well played!")))
    return h("ol.moments.story", (h("li", part) for part in parts), id="story")


def swings_at(analysis: Analysis, seats: Seats, moves: int) -> list[Html]:
    """What moved the chosen seat's chance far at that stop, other than a decision of its own."""
    ledger = analysis.ledger(seats.chosen)
    found = [each for each in ledger.notable() if analysis.stop_for(each.cause) == moves] if ledger else []
    return [
        h("p.stroke", h(f"i.dot.{each.account}"), " ", _swing_text(analysis, seats, each)) for each in found
    ]


def _swing_text(analysis: Analysis, seats: Seats, entry: Entry) -> str:
    movement = moments.movement(seats, entry)
    if isinstance(entry.cause, Swing):
        return f"{causes.caption(analysis, entry.cause, seats.names)}. {movement}"
    return f"{_('This turn mattered.')} {movement}"


def _moments(analysis: Analysis, seats: Seats, ledger: Ledger, shown: Entry) -> Iterator[Html]:
    """The moment of the main cause, and an opponent's deciding play if that is another."""
    play = moments.deciding_play(ledger, shown)
    title, words = moments.title(analysis, ledger, shown), moments.sentences(analysis, seats, shown)
    yield _part(analysis, title, words, shown.cause, "example" if play else "turning-point")
    if play:
        title = moments.title_of_play(analysis, play)
        told = list(moments.sentences(analysis, seats, play))
        if play.change <= RIVALLING * ledger.total(shown.account):
            told.append(_("Over the whole game, though, the main cause cost more."))
        yield _part(analysis, title, told, play.cause, "turning-point")


def _part(analysis: Analysis, title: str, sentences: Iterable[str], cause: Cause, name: str) -> Html:
    said = h("span", h("strong", title), " ", " ".join(filter(None, sentences)))
    place = str(analysis.stop_for(cause))
    return h("button", said, type="button", id=name, data_action="visit", data_value=place)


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


def _lesson(
    analysis: Analysis, seats: Seats, verdict: Verdict, advice: Advice | None, is_shown: bool
) -> Iterator[str]:
    """A mistake that `is_shown` above is not told again."""
    view = analysis.views[verdict.number]
    move = move_text(view, verdict.move)
    if not advice:
        yield _("“{move}” was a mistake.", move=move)
        return
    quoted = (_("“{move}”", move=step) for step in line_steps(view, advice.best))
    better = reduce(lambda first, then: _("{first}, then {then}", first=first, then=then), quoted)
    if is_shown:
        yield f"{better}."
    else:
        yield _(
            "{better}, not “{move}”. The chance to win is then {best} instead of {own}.",
            better=better,
            move=move,
            best=percent(verdict.chance),
            own=percent(verdict.chance - verdict.cost),
        )
    yield reason_text(view, advice.reason, seats.names)
