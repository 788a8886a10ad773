"""One season with all its games, be it past or running."""

from app.platform.html import Child, h
from app.platform.i18n import _, without_controls
from app.play.club import export
from app.play.club.club import Club
from app.screens.online.clubs import league
from app.screens.online.clubs.frame import ClubFrame, Finder, names_in, section, way_back
from app.ui.screen import Shell
from app.ui.widgets import button, icon

PAGE_SIZE = 30  # games


class SeasonScreen(ClubFrame):
    def __init__(self, app: Shell, fragment: str, find: Finder, number: int) -> None:
        super().__init__(app, fragment, find)
        self._number, self._shown = number, PAGE_SIZE

    def follow(self, club: Club) -> None:
        if club.is_member and 0 < self._number <= club.number:
            season = club.season(self._number)
            is_whole = season.league and all(match.ending for match in season.league.matches)
            if self._number < club.number and season.is_fetched and season.channel.is_read and not is_whole:
                club.wants.ask_for(self._number)

    def content(self, club: Club) -> Child:
        season = club.seasons.get(self._number)
        if not (season and (shown := season.league)):
            is_missing = not season or (season.is_fetched and season.channel.is_caught_up)
            missing = _(
                "This season cannot be found just now. It appears once a member who has it opens Keltis."
            )
            about = h("p", missing if is_missing else _("Opening the club"), role="status")
            return section(_("Season {n}", n=self._number), about, way_back(club))
        names, results = names_in(club), shown.results
        others = sorted(
            (match for match in shown.matches if not match.ending), key=lambda match: not match.is_begun
        )
        undecided = [
            league.undecided(shown, match, names) for match in others[: max(0, self._shown - len(results))]
        ]
        return (
            h(
                "div.club-column",
                section(
                    league.title_of(shown),
                    league.state_of(shown, names, club.network.clock()),
                    way_back(club),
                ),
                league.standings(shown, names, club.me),
                button((icon("i-download"), _("Export the standings (CSV)")), "export", id="export"),
            ),
            section(
                _("Games"),
                league.results(results[: self._shown], season, names, club.me) if results else None,
                h("div.lines", undecided) if undecided else None,
                button(_("Show more"), "more", id="more") if len(shown.matches) > self._shown else None,
            ),
        )

    def on_more(self, _value: str) -> None:
        self._shown += 2 * PAGE_SIZE

    def on_export(self, _value: str) -> None:
        if self.club and (shown := self.club.seasons[self._number].league):
            names = {key: without_controls(name) for key, name in names_in(self.club).items()}
            self.app.host.download(f"keltis-season-{self._number}.csv", export.standings_csv(shown, names))
