"""The daily deals as a calendar: the streak, each day's result beside the expert's, and past days."""

from datetime import date, timedelta

from app.games import ENTRIES, game_name, games_with
from app.games.tabs import game_tabs
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import N_, _
from app.play.coach import expert_game
from app.play.game import saves
from app.play.game.saves import Save
from app.play.library import streaks
from app.play.start import daily
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, icon_button, number, page, spoken

FIRST_YEAR = 2000
MONTHS = (
    N_("January"),
    N_("February"),
    N_("March"),
    N_("April"),
    N_("May"),
    N_("June"),
    N_("July"),
    N_("August"),
    N_("September"),
    N_("October"),
    N_("November"),
    N_("December"),
)


class DaysScreen(Screen):
    def __init__(self, app: Shell, game: str, day: str = "") -> None:
        super().__init__(app)
        self._attempts = streaks.first_attempts(app.store)
        self._is_working = self._has_failed = False
        self._choose(game, day or daily.today())

    def _choose(self, game: str, day: str) -> None:
        self.game, self.day = game, min(max(day, f"{FIRST_YEAR}-01-01"), daily.today())
        self.fragment = f"/days/{game}" + ("" if self.day == daily.today() else f"/{self.day}")

    def title(self) -> str:
        return _("Daily deals")

    def opened(self) -> None:
        self.app.host.set_fragment(self.fragment, push=False)
        if self._awaits_expert and not self._is_working:
            self._is_working = True
            self.app.spawn(self._work())

    def storage_changed(self, key: str) -> None:
        self._attempts = streaks.first_attempts(self.app.store)

    def on_game(self, game: str) -> None:
        self._choose(game, self.day)
        self.opened()

    def on_day(self, day: str) -> None:
        self._choose(self.game, day)
        self.opened()

    def on_watch(self, _value: str) -> None:
        self.app.go(f"/analysis/{expert_game.link(self.app.store, self.game, self.day)}")

    @property
    def _awaits_expert(self) -> bool:
        """Its score would give something away before the player's own game is over."""
        save = self._attempts.get((self.game, self.day))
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
        note = _(
            "Everyone gets the same deal on a day, and only the first attempt counts. "
            "Finish one of any game on its own day to keep your streak."
        )
        return page(
            self.title(),
            self._totals(),
            game_tabs(games_with("coach"), self.game),
            self._chosen_day(),
            self._month(),
            h("p.muted", note),
            style="library.days",
        )

    def _totals(self) -> Html:
        present, longest = streaks.streaks(self._attempts.values())
        finished = [save for save in self._attempts.values() if save.to_move is None]
        figures = {
            _("Streak"): present,
            _("Longest"): longest,
            _("Games"): len(finished),
            _("Won"): sum(0 in save.winners for save in finished),
        }
        lines = (h("div", h("dt", name), h("dd", value)) for name, value in figures.items())
        return h("dl.career", lines, id="streaks")

    def _chosen_day(self) -> Html:
        save, store = self._attempts.get((self.game, self.day)), self.app.store
        when = _("Today") if self.day == daily.today() else _day_name(date.fromisoformat(self.day))
        address = f"/daily/{self.game}/{self.day}"
        content: Child
        if not save or save.to_move is not None:
            label = icon("i-play"), _("Resume") if save else _("Play this deal")
            content = (
                h("p", _("Afterwards you see what the expert made of it from your seat.")),
                h("div.buttons", button(label, "go", address, "primary", id="play-deal")),
            )
        else:
            expert = expert_game.scores(store, self.game, self.day)
            waiting = _("The coach has no advice here.") if self._has_failed else _("Thinking…")
            scores = {_("You"): _pair(*save.scores[:2]), _("Expert"): _pair(*expert) if expert else waiting}
            is_saved = saves.is_taken(store, save.id)
            content = (
                h(
                    "dl.duel",
                    (h("div", h("dt", name), h("dd", text)) for name, text in scores.items()),
                    id="duel",
                ),
                h(
                    "div.buttons",
                    button(_("Result"), "go", address, "primary", id="own-result") if is_saved else None,
                    button(_("The expert’s game"), "watch", id="watch") if expert else None,
                ),
            )
        return h("section.panel.stack.chosen-day", h("h2", f"{when} · {game_name(self.game)}"), content)

    def _month(self) -> Html:
        first = date.fromisoformat(self.day).replace(day=1)
        before, after = first - timedelta(1), (first + timedelta(31)).replace(day=1)
        is_last = after.isoformat() > daily.today()
        head = h(
            "div.month-head",
            icon_button("i-back", _("The month before"), "day", before.isoformat(), id="month-back"),
            h("h2", f"{_month_name(first)} {first.year}", aria_live="polite"),
            icon_button(
                "i-next", _("The month after"), "day", after.isoformat(), id="month-on", disabled=is_last
            ),
        )
        names = (h("th", name, scope="col") for name in _("Mo Tu We Th Fr Sa Su").split())
        mondays = (first + timedelta(n) for n in range(-first.weekday(), (after - first).days, 7))
        weeks = (
            h("tr", (h("td", self._cell(monday + timedelta(n))) for n in range(7))) for monday in mondays
        )
        symbols = {_("won"): h("i.won"), _("lost"): h("i"), _("counts for the streak"): icon("i-check")}
        key = h("p.chart-key", (h("span", mark, text) for text, mark in symbols.items()), aria_hidden=True)
        return h(
            "section.panel.calendar",
            head,
            h("table.month", h("thead", h("tr", names)), h("tbody", weeks)),
            key,
        )

    def _cell(self, when: date) -> Child:
        day = when.isoformat()
        if day[:7] != self.day[:7]:
            return None
        if day > daily.today():
            return h("span.muted", when.day)
        save = self._attempts.get((self.game, day))
        is_over = save is not None and save.to_move is None
        of_any_game = (self._attempts.get((game, day)) for game in ENTRIES)
        is_in_streak = any(each and streaks.is_in_time(each) for each in of_any_game)
        score = h("b", number(save.scores[0]) if is_over else "…", aria_hidden=True) if save else None
        return h(
            f"button{classes(begun=save, over=is_over, won=save and is_over and 0 in save.winners)}",
            h("small", when.day, icon("i-check") if is_in_streak else None),
            score,
            spoken(_outcome(save)) if save else None,
            spoken(_("counts for the streak")) if is_in_streak else None,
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


def _month_name(day: date) -> str:
    return _(MONTHS[day.month - 1])


def _day_name(day: date) -> str:
    return _("{day} {month}", day=day.day, month=_month_name(day))
