"""What the coach adds to a result: the player's accuracy, and on a daily deal the expert's score."""

from app.games import has_extra
from app.platform.html import Child, h
from app.platform.i18n import _, ngettext
from app.play.coach import expert_game, progress
from app.play.game import saves
from app.play.game.active import ActiveGame
from app.play.game.opponents import OPPONENTS
from app.play.game.saves import Save
from app.play.library.summary import Summary
from app.play.start import daily
from app.table.coaching import loss_text
from app.ui.screen import Screen
from app.ui.widgets import icon, number
from keltis_core import Game

EXPERT = OPPONENTS["expert"].name
DELAY = 2.5  # seconds; whoever leaves the result at once costs the device no work


class CoachSummary:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._store = screen, screen.app.store
        self._id = self._game = self._day = ""  # of the finished game; the day only of an own daily deal
        self._is_rated = self._is_lost = self._has_failed = False
        self._save: Save | None = None

    def follow(self, active: ActiveGame) -> None:
        """Call it whenever the game has been saved. The work begins once the game is over."""
        app, info = self._screen.app, active.info
        if self._id or not active.is_over or app.screen is not self._screen:
            return
        self._id, self._game = info.id, active.game.name
        if save := saves.load(self._store, info.id):
            self._save = save
            self._is_rated = progress.is_in_trend(save, active.standing()) and has_extra(save.game, "coach")
            self._is_lost = progress.is_lost(save) and has_extra(save.game, "coach")  # it leaves a puzzle
            if info.kind == "daily" and daily.is_date(info.day):
                self._day = info.day
        if self._is_rated or self._is_lost or self._day:
            app.spawn(self.work(active.game))
            app.refresh()

    async def work(self, game: Game) -> None:
        app, screen = self._screen.app, self._screen
        await self._fetch()
        await app.host.pause(DELAY)
        try:
            if (self._is_rated or self._is_lost) and app.screen is screen and not self._loss():
                await progress.go_through(app.host, self._store, game, lambda: app.screen is screen)
                app.refresh()
            deal = self._store, self._game, self._day
            while self._day and app.screen is screen and not expert_game.scores(*deal):
                await expert_game.go_on(app.host, *deal)
        except Exception:  # a fault in the coach must not stop the page
            self._has_failed = True

    async def _fetch(self) -> None:
        if self._save:
            await self._store.fetch(
                progress.PREFIX + self._save.outcome, expert_game.key_of(self._game, self._day)
            )
            self._screen.app.refresh()

    def _loss(self) -> progress.Loss | None:
        return self._save and progress.loss_in(self._store, self._save.outcome)

    def note(self) -> Child:
        """Each line has its place from the start, so that no button moves when it is filled."""
        lines = []
        if self._is_rated:
            loss = self._loss()
            waiting = "" if self._has_failed else _("The coach is going through the game…")
            lines.append(("i-chart", "own-level", loss_text(self._game, loss) if loss else waiting))
        if self._day:
            expert = expert_game.scores(self._store, self._game, self._day)
            waiting = "" if self._has_failed else _("{name} is playing the same game…", name=EXPERT)
            said = expert_text(expert) if expert else waiting
            streak = streak_text(Summary.of(self._store).days.streak)
            lines.append(("i-day", "expert-result", f"{said} {streak}".strip()))
        shown = [h("p", icon(name), h("span", text), id=line) for name, line, text in lines if text]
        return h("div.coach-note", shown, role="status") if shown else None


def expert_text(scores: tuple[int, int]) -> str:
    return _(
        "The strongest computer, {name}, in your place: {own} to {other}.",
        name=EXPERT,
        own=number(scores[0]),
        other=number(scores[1]),
    )


def streak_text(streak: int) -> str:
    return ngettext("{n} day in a row", "{n} days in a row", streak) + "." if streak else ""
