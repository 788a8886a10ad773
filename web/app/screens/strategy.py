"""A game's strategy page: its lessons, what ignoring each costs a bot, and a position to try it in."""

from app.games import games_with, strategy_of
from app.games.kit.strategy import Lesson
from app.games.tabs import game_tabs
from app.platform.html import Html, h
from app.platform.i18n import _, ngettext
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, page


class StrategyScreen(Screen):
    def __init__(self, app: Shell, game: str) -> None:
        super().__init__(app)
        self.game, self.fragment = game, f"/strategy/{game}"

    def title(self) -> str:
        return _("Strategy")

    def on_game(self, game: str) -> None:
        self.game, self.fragment = game, f"/strategy/{game}"
        self.app.host.set_fragment(self.fragment, push=False)

    def render(self) -> Html:
        lessons = (_lesson(self.game, *numbered) for numbered in enumerate(strategy_of(self.game), 1))
        method = _(
            "For each lesson, two equally strong computers played 400 games or more, and one of them ignored "
            "the lesson. Otherwise each would win half of the games."
        )
        return page(
            self.title(),
            game_tabs(games_with("strategy"), self.game),
            h("div.maxims", lessons),
            h("p.muted", method),
            style="library.strategy",
        )


def _lesson(game: str, number: int, lesson: Lesson) -> Html:
    evidence = ngettext(
        "{bot} wins only {n} game in 100.", "{bot} wins only {n} games in 100.", lesson.wins, bot=lesson.habit
    )
    return h(
        "section.panel.maxim",
        h("div.emblem", lesson.picture, aria_hidden=True),
        h("h2", lesson.title, id=f"maxim-{number}"),
        h("p", lesson.text),
        h("p.evidence", h("span.share", style=f"--share: {lesson.wins}%", aria_hidden=True), evidence),
        button(
            (icon("i-play"), _("Try it")),
            "go",
            f"/strategy/{game}/{number}",
            id=f"lesson-{number}",
            aria_describedby=f"maxim-{number}",
        ),
    )
