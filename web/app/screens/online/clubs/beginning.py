"""The form that begins a season."""

import time
from datetime import date, timedelta

from app.games import ENTRIES, game_name
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.channel.addresses import RefusedError
from app.play.club.club import Club
from app.play.club.sheets import DEFAULT_LENGTH, DEFAULT_LIMIT
from app.play.online.clock import LIMITS
from app.play.start import daily, setup
from app.screens.online import words
from app.screens.online.clubs import league
from app.ui.durations import DAY, HOUR, MINUTE, duration
from app.ui.screen import Shell
from app.ui.widgets import button, field, more, select

LONGEST = 365  # days


class SeasonForm:
    def __init__(self, app: Shell) -> None:
        self._app = app
        self._game = setup.stored_form(app.store)["game"]
        self._changes: dict[str, str] = {}

    @property
    def _defaults(self) -> dict[str, str]:
        """They follow the date, as a page may stay open for days."""
        ends = _today() + timedelta(seconds=DEFAULT_LENGTH)
        return {"game": self._game, "limit": str(DEFAULT_LIMIT), "rounds": "1", "ends": str(ends)}

    @property
    def _chosen(self) -> dict[str, str]:
        return self._defaults | self._changes

    def read(self) -> None:
        typed, defaults = self._app.host.form("season"), self._defaults
        self._changes = {
            name: typed[name] for name in defaults if typed.get(name, "") not in ("", defaults[name])
        }

    @property
    def _ends(self) -> float | None:
        """The end of the chosen day, by the clock here."""
        try:
            days = (date.fromisoformat(self._chosen["ends"]) - _today()).days
        except ValueError:
            return None
        now = time.time()
        clock = time.localtime(now)
        midnight = int(now) - (clock.tm_hour * HOUR + clock.tm_min * MINUTE + clock.tm_sec)
        return midnight + (days + 1) * DAY if 0 <= days <= LONGEST else None

    def begin(self, club: Club) -> None:
        chosen = self._chosen
        if not (ends := self._ends):
            raise RefusedError(_("A season must end in the future, and within a year."))
        club.begin_season(chosen["game"], int(chosen["limit"]), int(chosen["rounds"]), ends)
        self._changes.pop("ends", None)

    def render(self, number: int) -> Child:
        chosen, ends = self._chosen, self._ends
        rounds = {"1": _("Everybody plays everybody once"), "2": _("Everybody plays everybody twice")}
        last_day = h(
            "input",
            type="date",
            name="ends",
            id="ends",
            value=chosen["ends"],
            min=str(_today()),
            max=str(_today() + timedelta(LONGEST)),
        )
        limits = {str(limit): duration(limit) for limit in LIMITS}
        summary = [rounds[chosen["rounds"]]]
        summary += [_("until {date}", date=league.last_day(ends))] if ends else []
        choices = more(
            field(
                _("Game"),
                select(
                    {game: game_name(game) for game in ENTRIES}, chosen["game"], name="game", id="season-game"
                ),
            ),
            field(_("How often"), select(rounds, chosen["rounds"], name="rounds", id="rounds")),
            field(_("Time for each turn"), select(limits, chosen["limit"], name="limit", id="limit")),
            field(_("Last day"), last_day),
            label=_("Change the game or the times"),
        )
        begin = button(
            _("Begin season {n}", n=number), "season", style="primary", data_season=True, id="begin-season"
        )
        return h(
            "form.stack",
            h(
                "p",
                h("b", game_name(chosen["game"])),
                h("br"),
                ", ".join(summary),
                h("br"),
                words.limit_text(int(chosen["limit"])),
            ),
            begin,
            choices,
            id="season",
            data_change="season_form",
        )


def _today() -> date:
    return date.fromisoformat(daily.today())
