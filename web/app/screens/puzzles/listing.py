"""One game's puzzles: those that wait for the player, their own, and the shipped set by theme."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from app.games import games_with, has_extra
from app.games.tabs import game_tabs
from app.platform.html import Child, Html, h
from app.platform.i18n import _, ngettext
from app.play.coach import progress, puzzles
from app.play.coach.puzzles import PuzzleState
from app.play.game.saves import Save
from app.play.game.shelves import Choice
from app.play.library.listing import Listing
from app.screens.puzzles.names import GRADE_NAMES, theme_name
from app.ui.screen import Screen, Shell
from app.ui.widgets import button, icon, page, spoken
from keltis_core import from_link
from keltis_core.coach.puzzles import Puzzle, shipped

OWN_IN_SIGHT = 12
LATEST_LOSSES = 5  # games that are looked at for a puzzle that they still owe
LATEST_GAMES = 24  # among which those are looked for


class PuzzleListScreen(Screen):
    def __init__(self, app: Shell, game: str) -> None:
        super().__init__(app)
        self.game, self.fragment = game, f"/puzzles/{game}"
        self._shows_all = self._is_working = False
        self._looked_at: set[str] = set()  # games, by id
        self._lost: list[Save] = []

    async def read(self) -> None:
        store, game = self.app.store, self.game
        await puzzles.fetch_all(store, game)
        latest = await Listing.read(store, Choice(game), LATEST_GAMES)
        self._lost = [save for save in (*latest.running, *latest.finished) if progress.is_lost(save)]

    def title(self) -> str:
        return _("Puzzles")

    def opened(self) -> None:
        self.app.spawn(self._catch_up())

    async def on_game(self, game: str) -> None:
        self.game, self.fragment = game, f"/puzzles/{game}"
        await self.read()
        if self.app.screen is not self:
            return
        self.app.host.set_fragment(self.fragment, push=False)
        self.opened()

    def on_all(self, _value: str) -> None:
        self._shows_all = True

    async def _catch_up(self) -> None:
        """A lost game gives its puzzle here if its result was left before the coach had gone through it."""
        app = self.app
        while not self._is_working and app.screen is self and (save := self._loss_without_puzzle()):
            self._is_working = True
            self._looked_at.add(save.id)
            app.refresh()
            with suppress(Exception):  # a damaged game, or a fault in the coach
                await progress.go_through(
                    app.host, app.store, from_link(save.link), lambda: app.screen is self
                )
            self._is_working = False

    def _loss_without_puzzle(self) -> Save | None:
        done = self._looked_at | {state.source for state in puzzles.cards(self.app.store)}
        return next((save for save in self._lost[:LATEST_LOSSES] if save.id not in done), None)

    def render(self) -> Html:
        states = {state.address: state for state in puzzles.cards(self.app.store) if state.game == self.game}
        by_theme = groupby(enumerate(shipped(self.game), 1), lambda pair: pair[1].theme)
        strategy = (
            button((icon("i-learn"), _("Strategy")), "go", f"/strategy/{self.game}", id="to-strategy")
            if has_extra(self.game, "strategy")
            else None
        )
        return page(
            self.title(),
            game_tabs(games_with("coach"), self.game),
            self._up_next(list(states.values())),
            self._own(states),
            [_theme(theme_name(self.game, theme), list(numbered), states) for theme, numbered in by_theme],
            tools=strategy,
            style="library.shelf",
        )

    def _up_next(self, states: Sequence[PuzzleState]) -> Html:
        due = sum(state.is_due for state in states)
        resting = sum(state.is_resting for state in states)
        solved = sum(state.is_solved for state in states)
        later = ngettext(
            "{n} puzzle comes back on another day.", "{n} puzzles come back on another day.", resting
        )
        facts = [
            (solved, ngettext("You have solved {n} puzzle.", "You have solved {n} puzzles.", solved)),
            (due, ngettext("{n} puzzle is waiting for you.", "{n} puzzles are waiting for you.", due)),
            (resting, later),
        ]
        waiting = " ".join(text for count, text in facts if count)
        how = _("The worst mistakes of your games become puzzles. One that you get wrong comes back later.")
        address = puzzles.next_address(self.app.store, self.game)
        label = icon("i-play"), _("Next puzzle")
        return h(
            "section.panel.stack",
            h("h2", _("Up next")),
            h("p", waiting, id="waiting") if waiting else None,
            button(label, "go", address, "primary", id="next-puzzle") if address else None,
            h("p.muted", _("The coach is going through the game…") if self._is_working else how),
        )

    def _own(self, states: Mapping[str, PuzzleState]) -> Child:
        """From games, from friends, and from the sets of earlier releases. The latest first."""
        known = set(puzzles.shipped_addresses(self.game))
        own = sorted((s for s in states.values() if s.address not in known), key=lambda s: (s.added, s.link))
        tiles = [_tile(f"own-{n}", n, state.address, state) for n, state in enumerate(own, 1)][::-1]
        is_cut = len(tiles) > OWN_IN_SIGHT and not self._shows_all
        more = button(_("Show all"), "all", id="all-own") if is_cut else None
        solved = sum(state.is_solved for state in own)
        listed = tiles[:OWN_IN_SIGHT] if is_cut else tiles
        return _group(_("My puzzles"), solved, len(own), listed, more) if own else None


def _theme(name: str, numbered: Sequence[tuple[int, Puzzle]], states: Mapping[str, PuzzleState]) -> Html:
    tiles, solved = [], 0
    for number, puzzle in numbered:
        state = states.get(address := puzzles.address_of(puzzle.link, puzzle.is_whole_turn))
        solved += bool(state and state.is_solved)
        tiles.append(_tile(f"puzzle-{number}", number, address, state, _(GRADE_NAMES[puzzle.grade])))
    return _group(name, solved, len(tiles), tiles)


def _group(name: str, solved: int, total: int, tiles: Sequence[Html], more: Child = None) -> Html:
    count = h("small", _("{n} of {total} solved", n=solved, total=total))
    return h("section.panel.stack", h("h2", name, " ", count), h("ol.puzzle-grid", tiles), more)


def _tile(name: str, number: int, address: str, state: PuzzleState | None, grade: str = "") -> Html:
    style, mark = "", None
    if state and state.is_solved:
        style, mark = "solved", (icon("i-check"), spoken(_("solved")))
    elif state and state.failures:
        style, mark = "again", (icon("i-replay"), spoken(_("to try again")))
    label = h("span", number, mark), h("small", grade) if grade else None
    return h("li", button(label, "go", address, style, id=name))
