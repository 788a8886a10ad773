"""How a game came out, in words and figures: for itself, for its series, and against a challenge."""

from typing import NamedTuple

from app.games import game_name
from app.platform.html import Child, Html, h
from app.platform.i18n import _, isolated
from app.play.game.active import ActiveGame
from app.play.game.people import typed_name
from app.play.game.series import GAME_OF_BOARD, Series
from app.table import narration, scoring
from app.ui.widgets import number
from keltis_core.game import leaders


class SeriesScores(NamedTuple):
    label: str
    scores: tuple[int, ...]  # by seat


class Result(NamedTuple):
    headline: str
    cause: str  # why the game ended
    winners: tuple[int, ...]  # of this game
    standings: tuple[SeriesScores, ...] = ()  # a series' earlier games, and last its totals
    champions: tuple[int, ...] = ()  # of a series that has ended: then they get the crown
    note: Child = None
    buttons: Child = None

    @property
    def crowned(self) -> tuple[int, ...]:
        return self.champions or self.winners


def result_of(active: ActiveGame) -> Result:
    names, info, scores = active.names, active.info, active.game.scores()
    verdict = scoring.verdict(names, active.winners, active.you)
    result = Result(verdict, _cause(active), tuple(active.winners), note=_challenge(active))
    if not (series := info.series):
        return result
    result = result._replace(standings=_standings(series, scores))
    if series.goes_on and not info.forfeited:
        place = _("Game {n} of {total}", n=series.number, total=len(series.boards))
        return result._replace(headline=f"{place}: {verdict}")
    champions = leaders(series.totals(scores), without=info.forfeited + info.replaced)
    headline = _("The series: {verdict}", verdict=scoring.verdict(names, champions, active.you))
    return result._replace(headline=headline, champions=tuple(champions))


def _cause(active: ActiveGame) -> str:
    if active.info.forfeited:
        return " ".join(_forfeits(active))
    scores, why = active.game.scores(), narration.ending(active.game.view(0).tableau.ending)
    is_broken = scores.count(max(scores)) > len(active.game.winners())
    why = f"{why} {_('The wishing stones break the tie.')}" if is_broken else why
    names = ", ".join(active.names[seat] for seat in active.info.replaced)
    return f"{why} {_('The computer played on for {name}.', name=names)}" if names else why


def _forfeits(active: ActiveGame) -> list[str]:
    info = active.info
    causes = (
        (info.resigned, _("You resigned."), _("{name} resigned.")),
        (info.timed_out, _("Your time ran out."), _("{name} ran out of time.")),
        (
            info.cheated,
            _("Your device broke the rules of the shuffle."),
            _("The device of {name} broke the rules of the shuffle."),
        ),
    )
    return [
        own if seats == (active.you,) else other.format(name=", ".join(active.names[seat] for seat in seats))
        for seats, own, other in causes
        if seats
    ]


def _standings(series: Series, scores: list[int]) -> tuple[SeriesScores, ...]:
    if not series.scores:
        return ()
    earlier = (
        SeriesScores(_("Game {n}", n=n) if series.is_match else game_name(GAME_OF_BOARD[board]), played)
        for n, (board, played) in enumerate(zip(series.boards, series.scores, strict=False), 1)
    )
    total = SeriesScores(_("Series"), tuple(series.totals(scores)))
    return *earlier, total


def _challenge(active: ActiveGame) -> Html | None:
    beat, you = active.info.beat, active.you
    if not beat or you is None:
        return None
    score, name = active.game.scores()[you], typed_name(beat.name)
    values = {
        "name": isolated(name) if name else _("Your friend"),
        "theirs": number(beat.score),
        "own": number(score),
    }
    if score > beat.score and not active.info.forfeited:
        text = _("Challenge won! {name} scored {theirs}, you {own}.", **values)
    else:
        text = _("Not beaten this time. {name} scored {theirs}, you {own}.", **values)
    if beat.other_bots or active.info.has_other_bots:
        text += " " + _("That score was made against another version of the computer.")
    return h("p.result", text)
