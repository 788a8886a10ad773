"""What lost a game, taken as a whole, and how much it cost."""

from app.games import drawing_of
from app.platform.i18n import N_, _, ngettext
from app.play.coach.analysis import Analysis
from app.screens.analysis import causes
from app.screens.analysis.graph import Seats
from app.table.coaching import percent
from keltis_core.coach.ledger import Entry, Ledger
from keltis_core.coach.reasons import whole

BAD_LUCK = {
    "draw_deck": N_("unlucky draws from the deck"),
    "flip": N_("unlucky tiles"),
    "roll": N_("unlucky rolls"),
}


def text(analysis: Analysis, seats: Seats, ledger: Ledger, example: Entry) -> str:
    """The `example` is the entry that the summary shows."""
    if not (account := ledger.to_blame()):
        return ""
    is_you, name = seats.chosen == seats.you, seats.names[seats.chosen]
    moves = _("your own moves") if is_you else _("{name}’s own moves", name=name)
    harm, own = percent(-ledger.total(account)), percent(-ledger.total("decisions"))
    if account == "decisions":
        said = _(
            "The main cause: {moves} ({mistakes}). Together they cost {harm} in chance to win.",
            moves=moves,
            mistakes=_mistakes(analysis, seats.chosen, ledger),
            harm=harm,
        )
        return f"{said} {_to_weigh_it(ledger)}".strip()
    if account == "luck":
        cause = _(BAD_LUCK[analysis.review.luck[0].event.kind])
    else:
        cause = _opponents(analysis, seats, ledger, example)
    return _(
        "The main cause: {cause}. Over the whole game, that cost {harm} in chance to win, "
        "and {moves} cost {own}.",
        cause=cause,
        harm=harm,
        moves=moves,
        own=own,
    )


def _to_weigh_it(ledger: Ledger) -> str:
    """A remark for when the moves cost more than the first chance, or less than all else together."""
    own, luck, others = -ledger.total("decisions"), -ledger.total("luck"), -ledger.total("others")
    if own > ledger.first:
        return _("That counts chances that came back and were lost again.")
    if whole(luck + others) > own:
        text = _("Bad luck cost {luck}, and the other side’s turns {others}.")
        return text.format(luck=percent(luck), others=percent(others))
    return ""


def _mistakes(analysis: Analysis, seat: int, ledger: Ledger) -> str:
    mistakes = analysis.review.costliest(seat)
    if sum(each.cost for each in mistakes) < -ledger.total("decisions") / 2:
        return _("many were not quite the best")
    return ngettext("{n} mistake", "{n} mistakes", len(mistakes))


def _opponents(analysis: Analysis, seats: Seats, ledger: Ledger, example: Entry) -> str:
    """They were lucky if what they drew, flipped or rolled explains half of the harm, or the example."""
    has_one = len(seats.names) == 2
    luck = sum(swing.change for swing in analysis.review.luck if swing.seat != seats.chosen)
    if luck < -ledger.total("others") / 2 and not causes.was_lucky(analysis, example):
        return _("the opponent’s strong turns") if has_one else _("the opponents’ strong turns")
    if drawing_of(analysis.game.name).has_hands:
        return _("the opponent’s good cards") if has_one else _("the opponents’ good cards")
    return _("the opponent’s good luck") if has_one else _("the opponents’ good luck")
