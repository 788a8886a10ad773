"""The moments that a summary shows: which they are, what to call them, and what happened in them."""

from collections.abc import Iterator

from app.games.kit.words import sentence
from app.platform.i18n import _, ngettext
from app.play.coach.analysis import Analysis
from app.screens.analysis import causes
from app.screens.analysis.graph import Seats
from app.table.coaching import percent
from keltis_core.coach.ledger import TURNING, Entry, Ledger
from keltis_core.coach.reasons import CLOSE
from keltis_core.coach.review import Swing, TurnPlayed, Verdict

OPEN = 0.35  # a game can turn only while the other result has this chance
PLAIN_GAIN = 3  # points, which show by themselves why a turn hurt
FEW_TURNS = 2


def example(analysis: Analysis, ledger: Ledger) -> Entry | None:
    """The moment that stands for the result. Of the opponents' turns, one that scored is the plainest."""
    entries = ledger.examples()
    scoring = [
        each
        for each in entries
        if isinstance(each.cause, TurnPlayed) and causes.points(analysis, each.cause) >= PLAIN_GAIN
    ]
    return next(iter(scoring or entries), None)


def deciding_play(ledger: Ledger, shown: Entry) -> Entry | None:
    """An opponent's turn that did more harm than the moment `shown`, in a game lost for another cause."""
    play = ledger.deciding("others") if ledger.to_blame() in ("decisions", "luck") else None
    return play if play and play.change < shown.change else None


def title(analysis: Analysis, ledger: Ledger, shown: Entry) -> str:
    turn, blamed = analysis.turn_at(shown.cause), ledger.to_blame()
    is_deciding = shown == ledger.deciding(blamed) and not deciding_play(ledger, shown)
    other_result = 1 - shown.before if ledger.last else shown.before
    if is_deciding and other_result >= OPEN:
        return _("The game turned in turn {n}.", n=turn)
    if not blamed:
        return _("A big step towards this result came in turn {n}.", n=turn)
    if is_deciding:
        return _("The setback that was never made up came in turn {n}.", n=turn)
    is_gradual = not ledger.deciding() and shown.change > -TURNING
    if blamed == "decisions":
        costliest = _("The costliest move came in turn {n}.", n=turn)
        return f"{_('The game slipped away bit by bit.')} {costliest}" if is_gradual else costliest
    if is_gradual:
        return _("The game slipped away bit by bit, as in turn {n}.", n=turn)
    return _("Turn {n} is an example.", n=turn)


def title_of_play(analysis: Analysis, play: Entry) -> str:
    turn = analysis.turn_at(play.cause)
    if play.before >= OPEN:
        return _("On top of that came the blow that turned the game, in turn {n}.", n=turn)
    return _("On top of that came a heavy blow, in turn {n}.", n=turn)


def movement(seats: Seats, entry: Entry) -> str:
    text = (
        _("{whose} fell from {before} to {after}.")
        if entry.change < 0
        else _("{whose} rose from {before} to {after}.")
    )
    whose = seats.chance_name(seats.chosen)
    return text.format(whose=whose, before=percent(entry.before), after=percent(entry.after))


def sentences(analysis: Analysis, seats: Seats, entry: Entry) -> Iterator[str]:
    """What happened, and then what it did to the chance."""
    cause = entry.cause
    if isinstance(cause, Verdict):
        text = _("“{move}” was a mistake.") if cause.cost >= CLOSE else _("“{move}” was not the best move.")
        yield text.format(move=causes.caption(analysis, cause, seats.names))
    elif isinstance(cause, Swing) and entry.change > 0:
        yield _("Good luck: {what}.", what=causes.stroke(analysis, cause))
    elif isinstance(cause, Swing):
        yield _("Bad luck: {what}.", what=causes.stroke(analysis, cause))
        yield causes.what_came_of(analysis, cause)
    elif isinstance(cause, TurnPlayed):
        yield f"{seats.names[cause.seat]}: {causes.main_deeds(analysis, cause)}."
        if entry.change < 0:
            yield _worth(analysis, seats, entry, cause)
            yield _unseen(analysis, cause)
        else:
            yield _why_it_helped(analysis, entry, cause)
    yield movement(seats, entry)


def _worth(analysis: Analysis, seats: Seats, entry: Entry, turn: TurnPlayed) -> str:
    said, points = list[str](), causes.points(analysis, turn)
    if points >= PLAIN_GAIN:
        said.append(ngettext("That scored {n} point.", "That scored {n} points.", points))
    if extra := causes.extra_turns(analysis, turn):
        said.append(ngettext("It brought {n} extra turn.", "It brought {n} extra turns.", extra))
    if causes.was_lucky(analysis, entry):
        said.append(_("That was mostly luck."))
    left = sum(each.seat == seats.chosen and each.number >= turn.end for each in analysis.review.turns)
    if 0 < left <= FEW_TURNS and not analysis.is_resigned:
        said.append(
            ngettext("Only {n} turn was left to answer.", "Only {n} turns were left to answer.", left)
        )
    return " ".join(said)


def _unseen(analysis: Analysis, turn: TurnPlayed) -> str:
    if not (cards := causes.hidden_cards(analysis, turn)):
        return ""
    if len(cards) == 1:
        return sentence(_("{card} was a hidden card, so this came without warning.", card=cards[0]))
    text = _("{first} and {card} were hidden cards, so this came without warning.")
    return sentence(text.format(first=", ".join(cards[:-1]), card=cards[-1]))


def _why_it_helped(analysis: Analysis, entry: Entry, turn: TurnPlayed) -> str:
    verdicts, bad_luck = analysis.review.verdicts, -causes.luck_in(analysis, turn)
    cost = sum(verdict.cost for verdict in verdicts if turn.number <= verdict.number < turn.end)
    if max(cost, bad_luck) < entry.change / 2:
        return ""
    if cost > bad_luck:
        return _("That turn held a mistake.")
    return _("That turn was mostly bad luck for the opponent.")
