"""One game's puzzles: those that wait for the player, and the shipped set by grade."""

from collections.abc import Mapping, Sequence

from app.games import games_with
from app.games.tabs import game_tabs
from app.platform.html import Html, h
from app.platform.i18n import N_, _, ngettext
from app.play.coach import puzzles
from app.play.coach.puzzles import PuzzleState
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, page, spoken
from keltis_core.coach.puzzles import shipped

GRADE_NAMES = {1: N_("Easy"), 2: N_("Medium"), 3: N_("Hard")}


class PuzzleListScreen(Screen):
    def __init__(self, app: Shell, game: str) -> None:
        super().__init__(app)
        self.game, self.fragment = game, f"/puzzles/{game}"

    def title(self) -> str:
        return _("Puzzles")

    def on_game(self, game: str) -> None:
        self.game, self.fragment = game, f"/puzzles/{game}"
        self.app.host.set_fragment(self.fragment, push=False)

    def render(self) -> Html:
        stored = puzzles.cards(self.app.store)
        states = {state.link: state for state in stored if state.game == self.game}
        numbered = list(enumerate(shipped(self.game), 1))
        grades = (
            _grade(_(name), [(n, each.link) for n, each in numbered if each.grade == grade], states)
            for grade, name in GRADE_NAMES.items()
        )
        strategy = button((icon("i-learn"), _("Strategy")), "go", f"/strategy/{self.game}", id="to-strategy")
        return page(
            self.title(),
            game_tabs(games_with("coach"), self.game),
            self._own(states),
            grades,
            tools=strategy,
            style="library.shelf",
        )

    def _own(self, states: Mapping[str, PuzzleState]) -> Html:
        due = sum(state.is_due for state in states.values())
        resting = sum(state.is_resting for state in states.values())
        solved = sum(bool(state.played) and not state.due for state in states.values())
        facts = [
            (due, ngettext("{n} puzzle is waiting for you.", "{n} puzzles are waiting for you.", due)),
            (resting, ngettext("{n} comes back on another day.", "{n} come back on another day.", resting)),
            (solved, ngettext("You have put {n} mistake right.", "You have put {n} mistakes right.", solved)),
        ]
        waiting = " ".join(text for count, text in facts if count)
        how = _(
            "The costliest decisions of your games become puzzles, and a puzzle that you fail comes back."
        )
        link = puzzles.next_link(self.app.store, self.game)
        label = icon("i-play"), _("Practise my mistakes") if due else _("Next puzzle")
        return h(
            "section.panel.stack",
            h("h2", _("Up next")),
            h("p", waiting, id="waiting") if waiting else None,
            h("p.muted", how),
            button(label, "go", f"/puzzle/{link}", "primary", id="next-puzzle") if link else None,
        )


def _grade(name: str, links: Sequence[tuple[int, str]], states: Mapping[str, PuzzleState]) -> Html:
    solved = sum(link in states and not states[link].due for _number, link in links)
    count = h("small", _("{n} of {total} solved", n=solved, total=len(links)))
    tiles = (h("li", _tile(number, link, states.get(link))) for number, link in links)
    return h("section.panel.stack", h("h2", name, " ", count), h("ol.puzzle-grid", tiles))


def _tile(number: int, link: str, state: PuzzleState | None) -> Html:
    if not state:
        return button(number, "go", f"/puzzle/{link}", id=f"puzzle-{number}")
    style, mark, said = (
        ("again", "i-replay", _("to try again")) if state.due else ("solved", "i-check", _("solved"))
    )
    return button((number, icon(mark), spoken(said)), "go", f"/puzzle/{link}", style, id=f"puzzle-{number}")
