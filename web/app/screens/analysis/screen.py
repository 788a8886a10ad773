"""The analysis board's behaviour: stepping through the game, and trying other moves."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from app.games import game_name
from app.platform.html import Child, Html, h, join
from app.platform.i18n import _
from app.play.coach import puzzles
from app.play.coach.analysis import Analysis
from app.play.game.sources import Person
from app.play.start import spoilers, study
from app.screens.analysis import graph, opinion, report, summary
from app.screens.analysis.coach import Coach, Question
from app.table import coaching, layout, narration, scoring
from app.table.dialogs import MenuItem
from app.table.frame import Frame, Tool
from app.table.policy import Policy
from app.table.screen import TableScreen
from app.table.table import Table
from app.ui.regions import Region, slot
from app.ui.screen import Shell
from app.ui.sending import send_address
from app.ui.widgets import button, icon, number
from keltis_core import Game, to_link
from keltis_core.coach.advice import Advice
from keltis_core.coach.review import MISTAKE, Swing, turn_numbers
from keltis_core.view import View


def address_of(link: str, moves: int | None = None, line: Sequence[str] = ()) -> str:
    """Without `moves`, that of the summary."""
    tried = "-".join(move.replace(" ", "_") for move in line)
    return f"/analysis/{link}" + (f"/{moves}/{tried}" if line else "" if moves is None else f"/{moves}")


def line_from(text: str) -> list[str]:
    return [move.replace("_", " ") for move in text.split("-") if move]


class AnalysisScreen(TableScreen):
    """The table holds the game's first moves, and after them perhaps a line of other moves."""

    style = ""  # the table is only a part of it

    def __init__(self, app: Shell, game: Game, moves: int | None, line: Sequence[str]) -> None:
        """Without `moves` it opens on the summary, with the first decision on the table."""
        self._link, self.analysis = to_link(game), Analysis(app.store, game)
        active = study.analysis_table(app.store, game)
        self._whole, self._way_back = active.game, study.way_back(game)
        position = self._whole.cut((moves or 0) if line else self._decision_from(moves or 0))
        self._moves = tuple(played.move for played in game.history)
        for move in line:
            position.play(move)
        active.become(position)
        self.seat = next(iter(active.local), 0) if active.you is None else active.you
        self._locate(position)
        self.shows_summary = moves is None and bool(self._moves)
        super().__init__(app)
        policy = Policy(
            address=lambda: address_of(self._link, self._place, self.line),
            sources=lambda _active: [Person() for _name in game.players],
            pause=lambda _seconds: 0.0,  # forced moves are made at once
            changed=self._changed,
            scene=lambda scene: replace(scene, chances=coaching.chances(self.advice) if self.advice else ()),
            frame=self._frame,
            menu=self._menu,
        )
        self.table, self.fragment = Table(self, active, policy), policy.address()
        self._coach = Coach(self, self.analysis, self._say_opinion)

    async def read(self) -> None:
        await self._coach.learn()

    def _locate(self, position: Game) -> None:
        self._path = tuple(played.move for played in position.history)
        forks = (n for n, move in enumerate(self._path) if self._moves[n : n + 1] != (move,))
        self._fork = next(forks, len(self._path))  # how many of the moves are the game's

    @property
    def line(self) -> tuple[str, ...]:
        return self._path[self._fork :]

    @property
    def _place(self) -> int | None:
        return None if self.shows_summary else self._fork

    @property
    def played(self) -> str:
        """The game's move in the position on the board."""
        return "" if self.line or self._fork == len(self._moves) else self._moves[self._fork]

    @property
    def advice(self) -> Advice | None:
        return self._coach.advice.get(self._path)

    @property
    def turn(self) -> int:
        """The game's turn that is shown, or in which the line begins. One more than the last is the end."""
        return [*self.analysis.turn_of, self.analysis.turns + 1][self._fork]

    def _changed(self) -> None:
        path = self._path
        self._locate(self.table.flow.game)
        self.shows_summary &= self._path == path
        view = self.table.flow.view
        shown = Question(self._path, self.played, lambda: view) if self.table.flow.offered else None
        near = [] if self.line else [self._next_stop, self._last_stop]
        self._coach.ask(shown, [self._question(n) for n in near if n < len(self._moves)])
        self._say_opinion()

    def _question(self, moves: int) -> Question:
        return Question(self._moves[:moves], self._moves[moves], partial(self._view_at, moves))

    def _view_at(self, moves: int) -> View[Any]:
        return self._whole.cut(moves).view(self._whole.history[moves].seat)

    def _decision_from(self, moves: int) -> int:
        """The number of moves before the game's next real choice, or else before its end."""
        history = self._whole.history
        return next((n for n in range(moves, len(history)) if not history[n].forced), len(history))

    @property
    def _next_stop(self) -> int:
        return self._decision_from(self._fork + 1)

    @property
    def _last_stop(self) -> int:
        history = self.table.flow.game.history
        return next((n for n in reversed(range(len(history))) if not history[n].forced), len(history))

    def _say_opinion(self) -> None:
        if (advice := self.advice) and not self.shows_summary:
            self.app.host.announce(opinion.why(self.table.flow.view, advice, self.table.active.names))

    # The picture

    def title(self) -> str:
        return f"{_('Analysis')} · {game_name(self.table.flow.game.name)}"

    def page_data(self) -> dict[str, str]:
        return super().page_data() | {"analysed": "yes" if self.analysis.is_whole else "no"}

    def focus_targets(self) -> list[str]:
        return super().focus_targets() if self.line and self.table.flow.offered else ["#step-next"]

    def _status(self) -> Child:
        flow, names = self.table.flow, self.table.active.names
        if self.table.picked:
            return None
        if flow.to_move is None:
            scores = " : ".join(map(number, flow.game.scores()))
            verdict = scoring.verdict(names, flow.game.winners(), self.table.active.you)
            ending = narration.ending(flow.view.tableau.ending)
            return h("p", h("b", verdict), " ", scores), h("p.note", ending)
        lead = h("p", h("b", self._turn_text()), " · ", names[flow.to_move])
        if self.played:
            return lead, h("p", opinion.played_text(flow.view, self.played, self.advice), id="played")
        if self.line:
            return lead, h("p.note", self.table.drawing.prompt(self.table.scene()))
        return lead, h("p.note", _("The game was resigned here."))

    def _turn_text(self) -> str:
        if not self.line:
            return _("Turn {n} of {total}", n=self.turn, total=max(self.turn, self.analysis.turns))
        history = self.table.flow.game.history
        turn = turn_numbers(history)[-1] + (history[-1].seat != self.table.flow.to_move)
        return _("Turn {n}, another line", n=turn)

    def _frame(self, frame: Frame) -> Frame:
        flow, has_mistakes = self.table.flow, bool(self.analysis.review.costliest(self.seat, MISTAKE))
        tools = (
            *frame.without_tools("rules"),
            Tool("warning", _("Next mistake"), "mistake", "", "x", has_mistakes),
            Tool("play", _("Play on from here"), "table_dialog", "take_over", "", not flow.is_over),
            Tool("close", _("Back to the result"), "go", self._way_back, ""),
        )
        return frame._replace(tools=tools, status=self._status(), result=None)

    def _menu(self, entries: list[MenuItem]) -> list[MenuItem]:
        own = [MenuItem("i-share", _("Share this position"), "send", "")]
        if len(self.table.flow.offered) > 1:
            own.append(MenuItem("i-learn", _("Make it a puzzle"), "puzzle", ""))
        return [*own, MenuItem("i-rules", _("Rules"), "table_dialog", "rules"), *entries]

    def render(self) -> Html:
        return coaching.beside(
            layout.render(self.table.flow.game.name, False),
            slot("div.strip", "strip"),
            slot("div.opinion", "opinion"),
            slot("div.summary", "summary"),
            slot("div.report", "report"),
            style="analysis.at-summary" if self.shows_summary else "analysis",
        )

    def regions(self) -> Iterable[Region]:
        analysis, active = self.analysis, self.table.active
        seats = graph.Seats(active.names, active.info.figures, active.you, self.seat)
        read = None if self.line or self.shows_summary else graph.reading(analysis, self._fork, self.seat)
        can_go = (
            not self.shows_summary and bool(self._moves),
            bool(self.shows_summary or self.played or (self.line and self.advice)),
        )
        progress = analysis.turns_done, analysis.turns, self._coach.has_failed
        return (
            *super().regions(),
            Region("strip", graph.strip, (analysis, seats, self.turn, self._place, read, can_go)),
            Region("curves", graph.curves, (analysis, analysis.review, seats)),
            Region("opinion", join, (join(None if self.shows_summary else self._opinion()),)),
            Region("summary", summary.summary, (analysis, seats, self._coach.puzzle, self.shows_summary))
            if analysis.is_whole
            else Region("summary", summary.progress, progress),
            Region("report", report.lists, (analysis, self.seat, active.names))
            if analysis.is_whole
            else Region("report", join, ()),
        )

    def _opinion(self) -> Child:
        flow, names = self.table.flow, self.table.active.names
        back = icon("i-undo"), _("Back to the game")
        leave = button(back, "jump", str(self._fork), id="leave-line", aria_keyshortcuts="u")
        said: Child = None
        if advice := self.advice:
            said = opinion.on_moves(flow.view, self.played, advice, names)
        elif self._path in self._coach.advice:
            said = h("p.why", _("The coach has no advice here."))
        elif flow.offered:
            said = h("p.why.muted", _("Thinking…"))
        return leave if self.line else None, opinion.luck_text(self._latest_luck(), names), said

    def _latest_luck(self) -> list[Swing]:
        """What has struck since the last decision."""
        swings = () if self.line else self.analysis.review.swings
        return [swing for swing in swings if self._last_stop < swing.number <= self._fork]

    # Actions

    def _stand_at(self, position: Game, shows_summary: bool = False) -> None:
        was_summary = self.shows_summary
        self._locate(position)
        self.shows_summary = shows_summary
        if was_summary and not shows_summary:  # so that Back returns to it
            self.app.host.set_fragment(address_of(self._link, self._place), push=True)
        self.table.active.become(position)
        self.table.restart(self.table.active)

    def _go_to(self, moves: int) -> None:
        self._stand_at(self._whole.cut(self._decision_from(moves)))

    def on_jump(self, moves: str) -> None:
        self._go_to(int(moves))

    def on_visit(self, moves: str) -> None:
        """From the report, which on a phone lies below the table."""
        self.on_jump(moves)
        self.app.focus("h1")

    def on_turn(self, turn: str) -> None:
        starts = (n for n, each in enumerate(self.analysis.turn_of) if each >= int(turn))
        self._go_to(next(starts, len(self._moves)))

    def on_back(self, _value: str) -> None:
        """The summary comes before the first decision."""
        is_first = self._last_stop == len(self._path) and bool(self._moves)
        self._stand_at(self.table.flow.game.cut(self._last_stop), is_first)

    def on_next(self, _value: str) -> None:
        """In another line it follows the coach."""
        if self.shows_summary:
            self._go_to(0)
        elif self.played:
            for move in self._moves[self._fork : self._next_stop]:
                self.table.show_move(self.table.flow.play(move))
            self.table.changed()
        elif self.line and (advice := self.advice):
            self.table.play(advice.best.move)

    def on_mistake(self, _value: str) -> None:
        found = sorted(verdict.number for verdict in self.analysis.review.costliest(self.seat, MISTAKE))
        self._go_to(next((n for n in found if n > self._fork or self.shows_summary), found[0]))

    def on_try(self, move: str) -> None:
        self.table.on_move(move)

    def on_seat(self, seat: str) -> None:
        self.seat = int(seat)

    async def on_puzzle(self, _value: str) -> None:
        added = await puzzles.add_own(self.app.store, self.table.flow.game)
        self.app.go(added.address)

    async def on_send(self, _value: str) -> None:
        self.app.close_dialog()
        link = study.link_for_others(self.analysis.game)
        shared_as = spoilers.shared_as(self.analysis.game.record())
        await send_address(self.app, address_of(link, self._place, self.line), shared_as)
