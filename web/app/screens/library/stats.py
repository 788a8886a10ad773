"""The screen of personal statistics."""

from contextlib import suppress

from app.games import ENTRIES
from app.games.ladder import portrait, rating_text
from app.games.tabs import game_tabs
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, isolated, ngettext
from app.play.coach import progress
from app.play.game import saves
from app.play.game.opponents import OPPONENTS
from app.play.game.results import PREFIX as RESULTS
from app.play.game.saves import Save
from app.play.library.listing import counted, switch_counting
from app.play.library.rating import PlayerRating
from app.play.library.statistics import (
    FRIENDS,
    PersonalResult,
    Rivalry,
    Totals,
    by_friend,
    by_opponent,
    own_name,
    results_of,
)
from app.screens.library import trend
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, icon_button, number, page
from keltis_core import from_link
from keltis_core.bots.ladder import RATINGS

CHART_GAMES = 24
GRID_STEP = 10  # the chart's scale ends on multiples of this


class StatsScreen(Screen):
    fragment = "/stats"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._read()
        self._analysing = ""  # the id of the game that the coach is going through
        self._unreadable: set[str] = set()
        self.game = next((save.game for save in self.entries), next(iter(ENTRIES)))

    def _read(self) -> None:
        self.entries = counted(self.app.store)[::-1]  # the latest first
        self.deleted = [save for save in self.entries if not save.link]

    def title(self) -> str:
        return _("Statistics")

    def storage_changed(self, key: str) -> None:
        if key.startswith((saves.PREFIX, RESULTS)):
            self._read()

    def on_forget(self, _value: str) -> None:
        dropped = switch_counting(self.app.store, self.deleted)
        self._read()

        def undo() -> None:
            switch_counting(self.app.store, dropped)
            self._read()

        text = _("Deleted games are left out of the statistics and ratings. Your days in a row stay.")
        self.app.toast(text, _("Undo"), undo)

    def on_game(self, game: str) -> None:
        self.game = game

    def _rated(self) -> list[Save]:
        return [save for save in self.entries if save.game == self.game and progress.counts(save)][
            :CHART_GAMES
        ]

    def _unanalysed(self) -> list[Save]:
        readable = (save for save in self._rated() if save.link and save.id not in self._unreadable)
        return [save for save in readable if not progress.loss_in(self.app.store, save.id)]

    async def on_analyse(self, _value: str) -> None:
        app = self.app
        while not self._analysing and app.screen is self and (left := self._unanalysed()):
            self._analysing = left[0].id
            app.refresh()
            with suppress(Exception):  # a damaged game, or a fault in the coach
                await progress.go_through(
                    app.host, app.store, from_link(left[0].link), lambda: app.screen is self
                )
            if not progress.loss_in(app.store, self._analysing):
                self._unreadable.add(self._analysing)
            self._analysing = ""

    def _rating(self) -> Html | None:
        if self.game not in RATINGS:
            return None
        rating = PlayerRating.of(self.game, self.entries[::-1])
        rung = rating.even_opponent
        even = _(
            "{name} ({rating}) would give you an even game.",
            name=OPPONENTS[rung].name,
            rating=RATINGS[self.game][rung],
        )
        words = h("p", h("b", rating_text(rating)), " ", even if rating.games else None)
        return h("section.panel.own-rating", portrait(rung), words, id="rating")

    def _trend(self) -> Child:
        found = (progress.loss_in(self.app.store, save.id) for save in self._rated())
        losses, left = [loss for loss in found if loss and loss.is_telling], len(self._unanalysed())
        label = ngettext("Analyse {n} game", "Analyse {n} games", left)
        if self._analysing:
            label = f"{_('The coach is going through the game…')} ({left})"
        more = button(label, "analyse", id="analyse-games") if left else None
        return trend.panel(self.game, losses, more) if losses or left else None

    def render(self) -> Html:
        entries = self.entries
        played = [save for save in entries if save.game == self.game]
        results, rivalries = results_of(played), by_friend(played, own_name(entries))
        note = _(
            "Your finished games count, deleted ones too, under their strongest opponent. Practice "
            "and second attempts do not. A shared win is a win. Only games against the computer "
            "without hints change your rating."
        )
        empty = h(
            "div.nothing-yet",
            icon("knot", "art"),
            h("p", _("Finish a game against the computer or a friend, and your results appear here.")),
            button(_("Start a game"), "go", style="primary"),
        )
        return page(
            self.title(),
            game_tabs(ENTRIES, self.game),
            (
                self._rating(),
                _totals(Totals.of(results)),
                self._trend(),
                _chart(results[:CHART_GAMES][::-1]),
                _table(results),
            )
            if results
            else None
            if rivalries
            else empty,
            _friends(own_name(entries), rivalries) if rivalries else None,
            h("p.muted", note),
            button(_("Stop counting deleted games"), "forget", id="forget") if self.deleted else None,
            tools=icon_button("i-games", _("My games"), "go", "/games", id="go-games"),
            style="library",
        )


def _opponent_name(opponent: str) -> str:
    return _("Friends") if opponent == FRIENDS else OPPONENTS[opponent].name


def _totals(tally: Totals) -> Html:
    figures = {
        _("Games"): str(tally.games),
        _("Won"): f"{tally.percent}%",
        _("Average"): number(tally.mean),
        _("Best"): number(tally.best),
    }
    return h("dl.career", (h("div", h("dt", name), h("dd", value)) for name, value in figures.items()))


def _chart(results: list[PersonalResult]) -> Html:
    """A bar for each game's score, the latest on the right."""
    scores = [result.score for result in results]
    low = min(0, *scores) // GRID_STEP * GRID_STEP
    high = -(-max(1, *scores) // GRID_STEP) * GRID_STEP

    def share(points: int) -> str:
        return f"{100 * points / (high - low):.1f}%"

    scale = (h("span", number(mark), style=f"bottom:{share(mark - low)}") for mark in sorted({low, 0, high}))
    bars = (
        h(
            f"li{classes(won=result.won)}",
            h("i", style=f"bottom:{share(min(result.score, 0) - low)};height:{share(abs(result.score))}"),
            h("span.sr-only", _story(result)),
            data_tip=_story(result),
        )
        for result in results
    )
    key = h("p.chart-key", h("i.won"), _("won"), h("i"), _("lost"), aria_hidden=True)
    heading = ngettext("Your last score", "Your last {n} scores", len(results))
    plot = h("div.score-chart", h("div.chart-scale", scale, aria_hidden=True), h("ol", bars))
    return h("section.panel", h("h2", heading), plot, key)


def _story(result: PersonalResult) -> str:
    story = _("Won with {score} ({opponent})") if result.won else _("Lost with {score} ({opponent})")
    return story.format(score=number(result.score), opponent=_opponent_name(result.opponent))


def _table(results: list[PersonalResult]) -> Html:
    heads = (_("Against"), _("Games"), _("Won"), _("Average"), _("Best"))
    lines: list[Child] = [
        h(
            "tr",
            h("th", opponent in OPPONENTS and portrait(opponent), _opponent_name(opponent), scope="row"),
            h("td", tally.games),
            h("td", f"{tally.percent}%", h("span.win-share", style=f"--share:{tally.percent}%")),
            h("td", number(tally.mean)),
            h("td", number(tally.best)),
        )
        for opponent, tally in by_opponent(results).items()
    ]
    head = h("thead", h("tr", (h("th", text, scope="col") for text in heads)))
    return h("section.panel", h("h2", _("By opponent")), h("table.by-level", head, h("tbody", lines)))


def _friends(own: str, rivalries: dict[str, Rivalry]) -> Html:
    heading = _("{name} against each friend", name=isolated(own)) if own else _("Against each friend")
    heads = (_("Against"), _("Games"), _("Ahead"), _("Level"), _("Behind"))
    lines = (
        h("tr", h("th", isolated(name), scope="row"), (h("td", count) for count in (sum(rivalry), *rivalry)))
        for name, rivalry in rivalries.items()
    )
    head = h("thead", h("tr", (h("th", text, scope="col") for text in heads)))
    return h("section.panel", h("h2", heading), h("table.by-level", head, h("tbody", lines)), id="friends")
