"""How a game came out, in words and figures: for itself, for its series, and against a challenge."""

from typing import NamedTuple

from app.games import game_name
from app.platform.html import Child, Html, h
from app.platform.i18n import _, isolated
from app.play.people import typed_name
from app.play.series import GAME_OF_BOARD, Series, leaders
from app.play.sitting import Sitting
from app.tableview import narration, scoring
from app.ui.widgets import number
from keltis_core.bots import plays_as


class Standing(NamedTuple):
    label: str
    scores: tuple[int, ...]  # by seat


class Result(NamedTuple):
    headline: str
    cause: str  # why the game ended
    winners: tuple[int, ...]  # of this game
    standings: tuple[Standing, ...] = ()  # a series' earlier games, and last its totals
    champions: tuple[int, ...] = ()  # of a series that has ended: then they get the crown
    note: Child = None
    buttons: Child = None

    @property
    def crowned(self) -> tuple[int, ...]:
        return self.champions or self.winners


def result_of(sitting: Sitting) -> Result:
    names, seating, scores = sitting.names, sitting.seating, sitting.game.scores()
    verdict = scoring.verdict(names, sitting.winners, sitting.you)
    result = Result(verdict, _cause(sitting), tuple(sitting.winners), note=_challenge(sitting))
    if not (series := seating.series):
        return result
    result = result._replace(standings=_standings(series, scores))
    if series.goes_on and not seating.resigned:
        place = _("Game {n} of {total}", n=series.number, total=len(series.boards))
        return result._replace(headline=f"{place}: {verdict}")
    champions = leaders(series.totals(scores), without=seating.resigned)
    whole = _("The match: {verdict}") if series.is_match else _("The series: {verdict}")
    return result._replace(
        headline=whole.format(verdict=scoring.verdict(names, champions, sitting.you)),
        champions=tuple(champions),
    )


def _cause(sitting: Sitting) -> str:
    if resigned := sitting.seating.resigned:
        if resigned == (sitting.you,):
            return _("You resigned.")
        return _("{name} resigned.", name=", ".join(sitting.names[seat] for seat in resigned))
    scores, why = sitting.game.scores(), narration.ending(sitting.game.view(0).tableau.ending)
    is_broken = scores.count(max(scores)) > len(sitting.winners)
    return f"{why} {_('The wishing stones break the tie.')}" if is_broken else why


def _standings(series: Series, scores: list[int]) -> tuple[Standing, ...]:
    if not series.scores:
        return ()
    earlier = (
        Standing(_("Game {n}", n=n) if series.is_match else game_name(GAME_OF_BOARD[board]), played)
        for n, (board, played) in enumerate(zip(series.boards, series.scores, strict=False), 1)
    )
    return (*earlier, Standing(_("Match") if series.is_match else _("Series"), tuple(series.totals(scores))))


def _challenge(sitting: Sitting) -> Html | None:
    beat, you = sitting.seating.beat, sitting.you
    if not beat or you is None:
        return None
    score, name = sitting.game.scores()[you], typed_name(beat.name)
    values = {
        "name": isolated(name) if name else _("Your friend"),
        "theirs": number(beat.score),
        "own": number(score),
    }
    if score > beat.score and not sitting.seating.resigned:
        text = _("Challenge won! {name} scored {theirs}, you {own}.", **values)
    else:
        text = _("Not beaten this time. {name} scored {theirs}, you {own}.", **values)
    if not plays_as(sitting.game.name, beat.bots_version):
        text += " " + _("That score was made against another version of the bots.")
    return h("p.result", text)
