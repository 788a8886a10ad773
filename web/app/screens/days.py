"""The home of the game of the day: today's game, the streak, and a calendar of the other days."""

from datetime import date, timedelta

from app.games import ENTRIES, game_name, has_extra
from app.games.tabs import game_tabs
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _
from app.platform.storage import FILED
from app.play.coach import expert_game
from app.play.game import saves
from app.play.game.opponents import OPPONENTS
from app.play.game.saves import Save
from app.play.library import streaks
from app.play.library.calendar import DayEntry, read_days
from app.play.library.summary import Summary
from app.play.start import daily
from app.table import club_lines
from app.ui.durations import day_name, month_name
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, icon_button, number, page, spoken

FIRST_YEAR = 2000


class DaysScreen(Screen):
    def __init__(self, app: Shell, game: str, day: str = "") -> None:
        super().__init__(app)
        self._is_working = self._has_failed = False
        self._entries: dict[tuple[str, str], DayEntry] = {}  # by game and day
        self._choose(game, day)

    def _choose(self, game: str, day: str) -> None:
        """Without a day, or with today's, the page follows the date while it is open."""
        self.game, self._earlier_day = (
            game,
            max(day, f"{FIRST_YEAR}-01-01") if "" < day < daily.today() else "",
        )
        self.fragment = f"/days/{game}/{self._earlier_day}".removesuffix("/")
        self.month = date.fromisoformat(self.day).replace(day=1)

    @property
    def day(self) -> str:
        return self._earlier_day or daily.today()

    async def read(self) -> None:
        month, day = self.month, self.day
        days = {(month + timedelta(n)).isoformat() for n in range(31)}
        entries = await read_days(self.app.store, ENTRIES, {day, *days})
        await self.app.store.fetch(expert_game.key_of(self.game, day))
        if (month, day) == (self.month, self.day):
            self._entries = entries

    def _save_of(self, game: str, day: str) -> Save | None:
        entry = self._entries.get((game, day))
        return entry.first if entry else None

    def title(self) -> str:
        return _("Game of the day")

    def opened(self) -> None:
        self.app.host.set_fragment(self.fragment, push=False)
        if self._awaits_expert and not self._is_working:
            self._is_working = True
            self.app.spawn(self._work())

    def storage_changed(self, key: str) -> None:
        if key == FILED or key.startswith(saves.PREFIX):
            self.app.spawn(self.read())

    async def on_game(self, game: str) -> None:
        await self._turn_to(game, self.day)

    async def on_day(self, day: str) -> None:
        await self._turn_to(self.game, day)
        self.app.focus("#chosen-day")

    async def on_month(self, first_day: str) -> None:
        self.month = date.fromisoformat(first_day)
        await self.read()

    async def _turn_to(self, game: str, day: str) -> None:
        self._choose(game, day)
        await self.read()
        if self.app.screen is self:
            self.opened()

    def on_watch(self, _value: str) -> None:
        self.app.go(f"/analysis/{expert_game.link(self.app.store, self.game, self.day)}")

    @property
    def _awaits_expert(self) -> bool:
        """Its score would give something away before the player's own game is over."""
        save = self._save_of(self.game, self.day)
        is_over = bool(save and save.to_move is None)
        return (
            is_over and not self._has_failed and not expert_game.scores(self.app.store, self.game, self.day)
        )

    async def _work(self) -> None:
        try:
            while self.app.screen is self and self._awaits_expert:
                await expert_game.go_on(self.app.host, self.app.store, self.game, self.day)
        except Exception:  # a fault in the coach must not stop the page
            self._has_failed = True
        self._is_working = False

    def render(self) -> Html:
        return page(
            self.title(),
            game_tabs(ENTRIES, self.game),
            self._chosen_day(),
            self._streak(),
            self._calendar(),
            style="library.days",
        )

    def _streak(self) -> Html:
        days = Summary.of(self.app.store).days
        figures = {
            _("Days in a row"): days.streak,
            _("Most in a row"): days.longest,
            _("Played"): days.played,
            _("Won"): days.won,
        }
        lines = (h("div", h("dt", name), h("dd", value)) for name, value in figures.items())
        note = _("A day counts when you play at least one of its games to the end on that same day.")
        return h("section.streak", h("dl.career", lines, id="streaks"), h("p.muted", note))

    def _chosen_day(self) -> Html:
        entry, is_today = self._entries.get((self.game, self.day), DayEntry()), self.day == daily.today()
        save = entry.first
        when = (
            f"{_('Today')} · {game_name(self.game)}" if is_today else day_name(date.fromisoformat(self.day))
        )
        heading = h("h2", when, id="chosen-day", tabindex=-1)
        today = None if is_today else button(_("Back to today"), "day", daily.today(), "quiet", id="today")
        about = _(
            "Everybody gets the same game against {name}. Only your first attempt counts.",
            name=OPPONENTS[daily.LEVEL].name,
        )
        if save and save.is_over:
            content = self._result(save, entry)
        else:
            content = h("div.buttons", self._play(_("Continue") if save else _("Play"), "primary"))
        helped = h(
            "p", h("b", _("You have had help with this game, so a win does not count.")), id="had-help"
        )
        head = h("div.day-head", heading, today)
        return h(
            "section.panel.stack.chosen-day", head, h("p", about), helped if entry.had_help else None, content
        )

    def _play(self, label: str, style: str = "", name: str = "play-deal") -> Html:
        address = f"/daily/{self.game}/{self._earlier_day}".removesuffix("/")
        return button((icon("i-play"), label), "go", address, style, id=name)

    def _play_again(self, entry: DayEntry) -> Html:
        label = _("Continue, just for fun") if entry.has_repeat else _("Play just for fun")
        return self._play(label, name="play-again")

    def _result(self, save: Save, entry: DayEntry) -> Child:
        expert, name = expert_game.scores(self.app.store, self.game, self.day), OPPONENTS["expert"].name
        waiting = _("The coach has no advice here.") if self._has_failed else _("Thinking…")
        verdict = _("You resigned") if save.resigned else _("You won") if 0 in save.winners else _("You lost")
        scores = {
            verdict: _pair(*save.scores[:2]),
            _("The strongest computer, {name}, in your place", name=name): _pair(*expert)
            if expert
            else waiting,
        }
        own = button(_("My game"), "go", f"/game/{save.id}", "primary", id="own-result")
        can_watch = has_extra(self.game, "coach")  # its game opens in the analysis
        watch = button(_("{name}’s game", name=name), "watch", id="watch", disabled=not expert)
        return (
            h("dl.duel", (h("div", h("dt", who), h("dd", text)) for who, text in scores.items()), id="duel"),
            h("div.buttons", own if save.link else self._play_again(entry), watch if can_watch else None),
            club_lines.daily_scores(
                self.app.store, self.game, self.day, None if save.resigned else save.scores[0]
            ),
        )

    def _calendar(self) -> Html:
        first = self.month
        before, after = (first - timedelta(1)).replace(day=1), (first + timedelta(31)).replace(day=1)
        is_first, is_last = before.year < FIRST_YEAR, after.isoformat() > daily.today()
        head = h(
            "div.month-head",
            icon_button(
                "i-back", _("The month before"), "month", str(before), id="month-back", disabled=is_first
            ),
            h("h2", f"{month_name(first)} {first.year}", aria_live="polite"),
            icon_button("i-next", _("The month after"), "month", str(after), id="month-on", disabled=is_last),
        )
        names = (h("th", name, scope="col") for name in _("Mo Tu We Th Fr Sa Su").split())
        mondays = (first + timedelta(n) for n in range(-first.weekday(), (after - first).days, 7))
        weeks = (
            h("tr", (h("td", self._cell(monday + timedelta(n))) for n in range(7))) for monday in mondays
        )
        symbols = {_("won"): h("i.won"), _("lost"): h("i"), _("played on the day"): icon("i-check")}
        key = h("p.chart-key", (h("span", mark, text) for text, mark in symbols.items()), aria_hidden=True)
        return h(
            "section.panel.calendar",
            head,
            h("table.month", h("thead", h("tr", names)), h("tbody", weeks)),
            key,
        )

    def _cell(self, when: date) -> Child:
        day = when.isoformat()
        if when.month != self.month.month:
            return None
        if day > daily.today():
            return h("span.muted", when.day)
        save = self._save_of(self.game, day)
        is_over = save is not None and save.to_move is None
        of_any_game = (self._save_of(game, day) for game in ENTRIES)
        is_in_streak = any(each and streaks.is_in_time(each) for each in of_any_game)
        score = (number(save.scores[0]) if is_over else "…") if save else ""
        return h(
            f"button{classes(begun=score, over=is_over, won=save and is_over and 0 in save.winners)}",
            h("small", when.day, icon("i-check") if is_in_streak else None),
            h("b", score, aria_hidden=True) if score else None,
            spoken(_outcome(save)) if save else None,
            spoken(_("played on the day")) if is_in_streak else None,
            type="button",
            id=f"day-{day}",
            data_action="day",
            data_value=day,
            aria_pressed=day == self.day,
            aria_current="date" if day == daily.today() else None,
        )


def _pair(own: int, other: int) -> str:
    return f"{number(own)} : {number(other)}"


def _outcome(save: Save) -> str:
    if save.to_move is not None:
        return _("not finished")
    return f"{_('won') if 0 in save.winners else _('lost')}, {_pair(*save.scores[:2])}"
