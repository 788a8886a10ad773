"""The picture of a season: how it stands, its standings, and its games."""

import time
from collections.abc import Mapping, Sequence
from datetime import date
from math import ceil

from app.games import game_name
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, ngettext
from app.play.club import news
from app.play.club.fixtures import ClubMatch, has_withdrawn
from app.play.club.season import Season
from app.play.club.sheets import FixtureEnding
from app.play.club.standings import LEFT, League, StandingsRow
from app.play.online.lines import TableLine
from app.screens.online import words
from app.screens.online.clubs.frame import section
from app.table.club_lines import champions_text
from app.ui.durations import DAY, HOUR, ago, day_name, time_left
from app.ui.widgets import icon, line_button, more, number, signed, spoken

Names = Mapping[str, str]


def title_of(league: League) -> str:
    return f"{_('Season {n}', n=league.number)} · {game_name(league.terms.game)}"


def last_day(ends: float) -> str:
    """A season ends at midnight where it was begun, which may be in another time zone."""
    return day_name(date(*time.localtime(ends - 12 * HOUR)[:3]))


def state_of(league: League, names: Names, now: float) -> Child:
    running = len(league.running)
    still = ngettext("{n} game is still being played.", "{n} games are still being played.", running)
    if champions := league.champions:
        crowned = champions_text([names[member.key] for member in champions])
        return h("p.champion", icon("i-crown"), h("b", crowned), id="champion"), running > 0 and h("p", still)
    if league.is_over:
        return h("p", _("The season has ended."), " ", still if running else _("No game was played."))
    days = ceil((league.terms.ends - now) / DAY) - 1
    until = _("Games can begin until {date}.", date=last_day(league.terms.ends))
    left = ngettext("{n} day left", "{n} days left", days) if days else _("Last day")
    return h("p", until, " ", h("b.days-left", left)), h("p.muted", words.limit_text(league.terms.limit))


def standings(league: League, names: Names, me: str) -> Html:
    def row(placing: StandingsRow) -> Html:
        member = placing.member
        total = placing.played + placing.running + placing.not_begun
        about = [
            _("{n} of {total} played", n=placing.played, total=total),
            _("difference {points}", points=signed(placing.difference)) if placing.played else "",
            _("has left") if has_withdrawn(member, league.number) else "",
        ]
        return h(
            f"tr{classes(own=member.key == me)}",
            h("td", placing.rank if has_results else "–"),
            h("th", names[member.key], h("small", " · ".join(filter(None, about))), scope="row"),
            h("td.points", placing.points),
            data_standing=placing.points,
            id=f"standing-{member.key[:8]}",
        )

    has_results, heads = bool(league.results), (spoken(_("Place")), _("Name"), _("Points"))
    head = h("thead", h("tr", (h("th", text, scope="col") for text in heads)))
    rules = more(
        h(
            "p",
            _(
                "A win gives 2 points, and a shared win 1. Resigning or running out of time is a loss. A "
                "game that was never begun counts for nobody."
            ),
        ),
        h(
            "p",
            _(
                "Between players with the same points, their games against each other decide, and then the "
                "difference in score."
            ),
        ),
        label=_("How points are counted"),
    )
    return section(
        _("Standings"),
        h("table.standings", head, h("tbody", map(row, league.standings))),
        rules,
        id="standings",
    )


def own_games(
    league: League, season: Season, names: Names, me: str, tables: Mapping[str, TableLine]
) -> list[Html]:
    """Those that wait for the player come first."""

    def line(match: ClubMatch) -> tuple[int, Html]:
        fixture, table = match.fixture, tables.get(season.table_id(match))
        order, sign, about = _own_state(match, me, names[fixture.opponent(me)], table)
        what = _("Against {name}", name=names[fixture.opponent(me)])
        style = "mine" if order == 0 else ""
        return order, line_button(
            sign,
            what,
            about,
            "fixture",
            fixture.id,
            style,
            data_fixture=fixture.id,
            id=f"fixture-{fixture.id}",
        )

    running = [match for match in league.running if me in match.fixture.players]
    own = [*running, *news.to_play(league, me)]
    lines = map(line, sorted(own, key=lambda match: names[match.fixture.opponent(me)].casefold()))
    return [html for _order, html in sorted(lines, key=lambda each: each[0])]


def _own_state(match: ClubMatch, me: str, name: str, table: TableLine | None) -> tuple[int, str, str]:
    if table and table.state == "over":
        return 3, "i-check", _("The result is being checked")
    if match.is_begun or (table and table.state in ("mine", "theirs")):
        left = f" · {time_left(table.time_left)}" if table and table.time_left is not None else ""
        if table and table.state == "mine":
            return 0, "i-play", _("Your turn") + left
        return 2, "i-check", _("Waiting for {name}", name=name) + left
    if me in match.opened_by:
        return 2, "i-check", _("You are ready, and are waiting for {name}", name=name)
    if match.opened_by:
        return 0, "i-invite", _("{name} is ready. Tap to begin", name=name)
    if me == match.fixture.host:
        return 1, "i-play", _("Tap to begin. You start")
    return 1, "i-play", _("Tap to begin. {name} starts", name=name)


def result(match: ClubMatch, ending: FixtureEnding, names: Names, own_address: str = "") -> Html:
    first = ending.winners[0] if ending.winners else 0
    one, other = (names[match.fixture.players[seat]] for seat in (first, 1 - first))
    if len(ending.winners) == 1:
        what = _("{winner} beat {loser}", winner=one, loser=other)
    else:
        what = (
            _("{one} and {other} share the win", one=one, other=other)
            if ending.winners
            else f"{one} – {other}"
        )
    how = {
        "points": f"{number(ending.scores[first])} : {number(ending.scores[1 - first])}",
        "resigned": _("{name} resigned", name=other),
        "timed_out": _("{name} ran out of time", name=other),
        "cheated": _("The shuffle was not fair"),
        LEFT: _("{name} has left the club", name=other),
    }[ending.how]
    about = f"{how} · {ago(match.at)}"
    if address := f"/analysis/{match.link}" if match.link else own_address:
        return line_button("i-chart", what, f"{_('Analysis')} · {about}", "go", address, "result")
    return plain_line("i-flag", what, about)


def plain_line(sign: str, what: str, about: str) -> Html:
    return h("div.plain-line", icon(sign), h("span", h("b", what), h("small", about)))


def results(matches: Sequence[ClubMatch], season: Season, names: Names, me: str) -> Html:
    def line(match: ClubMatch, ending: FixtureEnding) -> Html:
        is_own = me in match.fixture.players and ending.how != LEFT
        return result(match, ending, names, f"/game/{season.table_id(match)}" if is_own else "")

    return h("div.lines", (line(match, match.ending) for match in matches if match.ending))


def undecided(league: League, match: ClubMatch, names: Names) -> Html:
    if match.is_begun:
        about = _("The result is being checked") if match.basis else _("Running")
    else:
        about = _("Still to play") if league.may_begin(match) else _("Not played")
    pair = " – ".join(names[key] for key in match.fixture.players)
    return plain_line("i-play" if match.is_begun else "i-day", pair, about)
