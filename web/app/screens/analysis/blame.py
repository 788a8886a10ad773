"""What lost a game, taken as a whole, in one sentence."""

from app.platform.i18n import N_, _, ngettext
from app.play.coach.analysis import Analysis
from keltis_core.coach.ledger import Account, Entry, Ledger, total_of
from keltis_core.coach.review import MISTAKE, Verdict

BAD_LUCK = {
    "draw_deck": N_("unlucky draws from the deck"),
    "flip": N_("unlucky tiles"),
    "roll": N_("unlucky rolls"),
}


def text(analysis: Analysis, seat: int, ledger: Ledger) -> str:
    named = [_cause(analysis, seat, ledger, account) for account in ledger.to_blame()]
    match [cause for cause in named if cause]:
        case [cause]:
            return _("The main cause: {cause}.", cause=cause)
        case [one, other]:
            return _("The main causes: {one} and {other}.", one=one, other=other)
        case [one, other, third]:
            return _(
                "The causes, about equally: {one}, {other} and {third}.", one=one, other=other, third=third
            )
    return ""


def _cause(analysis: Analysis, seat: int, ledger: Ledger, account: Account) -> str:
    if account == "decisions":
        return _mistakes(analysis.review.costliest(seat), -ledger.total(account))
    if account == "luck":
        return _(BAD_LUCK[analysis.review.luck[0].event.kind])
    has_one = len(analysis.game.players) == 2
    if _were_lucky(analysis, ledger.telling("others")):
        return _("the opponent’s good luck") if has_one else _("the opponents’ good luck")
    return _("the opponent’s strong turns") if has_one else _("the opponents’ strong turns")


def _mistakes(mistakes: list[Verdict], cost_of_all_moves: float) -> str:
    if sum(each.cost for each in mistakes) < cost_of_all_moves / 2:
        return _("many moves that were not quite the best")
    count, grave = len(mistakes), sum(each.cost >= MISTAKE for each in mistakes)
    if not grave:
        return ngettext("{n} small mistake", "{n} small mistakes", count)
    counted = ngettext("{n} mistake", "{n} mistakes", count)
    if count == grave:
        return counted
    return f"{counted} ({ngettext('{n} of them small', '{n} of them small', count - grave)})"


def _were_lucky(analysis: Analysis, turns: list[Entry]) -> bool:
    """Whether what was drawn, flipped or rolled in those turns explains half of their harm."""
    numbers = {analysis.turn_at(entry.cause) for entry in turns}
    luck = sum(swing.change for swing in analysis.review.luck if analysis.turn_at(swing) in numbers)
    return luck >= -total_of(turns) / 2
