"""The screen of personal statistics."""

from contextlib import suppress

from app.games import ENTRIES, game_name
from app.games.ladder import portrait, rating_text
from app.games.tabs import game_tabs
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, isolated, ngettext
from app.platform.storage import FILED
from app.play.coach import progress
from app.play.game import facts
from app.play.game.facts import Facts
from app.play.game.opponents import OPPONENTS
from app.play.game.shelves import Choice
from app.play.library.listing import Listing
from app.play.library.statistics import FRIENDS, LATEST, PersonalResult, Rivalry, Statistics, Totals, own_name
from app.play.library.summary import Summary
from app.screens.library import trend
from app.ui.question import QuestionDialog
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, icon_button, number, page
from keltis_core import from_link
from keltis_core.bots.ladder import RATINGS

GRID_STEP = 10  # the chart's scale ends on multiples of this


class StatsScreen(Screen):
    fragment = "/stats"

    def __init__(self, app: Shell) -> None:
        super().__init__(app)
        self._summary = Summary.of(app.store)
        self.game = self._summary.played[-1] if self._summary.played else next(iter(ENTRIES))
        self._links: dict[str, str] = {}  # of the chosen game's latest games, by outcome
        self._analysing = ""  # the outcome of the game that the coach is going through
        self._unreadable: set[str] = set()

    @property
    def _statistics(self) -> Statistics:
        return self._summary.statistics.get(self.game, Statistics())

    async def read(self) -> None:
        store = self.app.store
        self._summary = Summary.of(store)
        await store.fetch(facts.AFRESH, *(progress.PREFIX + outcome for outcome in self._statistics.trend))
        if self._statistics.trend:
            latest = await Listing.read(store, Choice(self.game), LATEST)
            games = (*latest.finished, *latest.running)
            self._links = {save.outcome: save.link for save in games if save.is_over}

    def title(self) -> str:
        return _("Statistics")

    def storage_changed(self, key: str) -> None:
        if key == FILED:
            self.app.spawn(self.read())

    def on_afresh(self, _value: str) -> None:
        def start_afresh() -> None:
            now = Facts.of(self.app.store.items(facts.AFRESH)).now()
            self.app.store.file(*facts.afresh(self.game, max(now, self._summary.latest + 0.001)))

        text = _(
            "Your statistics and your rating in {game} begin again, as if you had never played it. "
            "Your games and your days in a row stay. This cannot be undone.",
            game=game_name(self.game),
        )
        self.app.open_dialog(
            QuestionDialog(self.app, _("Start afresh"), text, _("Start afresh"), start_afresh)
        )

    async def on_game(self, game: str) -> None:
        self.game = game
        await self.read()

    def _unanalysed(self) -> list[str]:
        """Outcomes, the latest first."""
        readable = self._links.keys() - self._unreadable
        latest = (outcome for outcome in reversed(self._statistics.trend) if outcome in readable)
        return [outcome for outcome in latest if not progress.loss_in(self.app.store, outcome)]

    async def on_analyse(self, _value: str) -> None:
        app = self.app
        while not self._analysing and app.screen is self and (left := self._unanalysed()):
            self._analysing = left[0]
            app.refresh()
            with suppress(Exception):  # a damaged game, or a fault in the coach
                game = from_link(self._links[self._analysing])
                await progress.go_through(app.host, app.store, game, lambda: app.screen is self)
            if not progress.loss_in(app.store, left[0]):
                self._unreadable.add(self._analysing)
            self._analysing = ""

    def _rating(self) -> Html | None:
        if not (rating := self._summary.rating(self.game)):
            return None
        rung = rating.even_opponent
        even = _(
            "{name} ({rating}) would give you an even game.",
            name=OPPONENTS[rung].name,
            rating=RATINGS[self.game][rung],
        )
        words = h("p", h("b", rating_text(rating)), " ", even if rating.games else None)
        return h("section.panel.own-rating", portrait(rung), words, id="rating")

    def _trend(self) -> Child:
        found = [progress.loss_in(self.app.store, outcome) for outcome in reversed(self._statistics.trend)]
        losses, left = [loss for loss in found if loss and loss.is_telling], len(self._unanalysed())
        label = ngettext("Analyse {n} game", "Analyse {n} games", left)
        if self._analysing:
            label = f"{_('The coach is going through the game…')} ({left})"
        more = button(label, "analyse", id="analyse-games") if left else None
        are_the_latest = found[: trend.RECENT] == losses[: trend.RECENT]
        return trend.panel(self.game, losses, are_the_latest, more) if losses or left else None

    def render(self) -> Html:
        statistics, own = self._statistics, own_name(self._summary.statistics.values())
        rivalries = statistics.by_friend(own)
        note = _(
            "The first game on the same cards or dice counts, also once it is deleted. After help, a win "
            "no longer counts and a loss still does. Practice never counts. Only games against the "
            "computer change your rating."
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
                _totals(Totals.of(statistics.totals.values())),
                self._trend(),
                _chart(statistics.latest),
                _table(statistics.by_opponent),
            )
            if statistics.totals
            else None
            if rivalries
            else empty,
            _friends(own, rivalries) if rivalries else None,
            h("p.muted", note),
            button(_("Start afresh"), "afresh", style="danger", id="afresh")
            if statistics.totals or rivalries
            else None,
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


def _table(by_opponent: dict[str, Totals]) -> Html:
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
        for opponent, tally in by_opponent.items()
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
