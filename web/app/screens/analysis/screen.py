"""The analysis board's behaviour: stepping through the game, and trying other moves."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from app.games import game_name
from app.games.kit.scene import Scene
from app.platform.html import Child, Html, h, join
from app.platform.i18n import _
from app.play.coach import puzzles
from app.play.coach.analysis import Analysis
from app.play.game.sources import Person
from app.play.start import spoilers, study
from app.screens.analysis import graph, move_list, opinion, report, retry, story, summary
from app.screens.analysis.coach import Coach, Question
from app.screens.analysis.retry import Retry
from app.table import coaching, layout, narration, scoring
from app.table.dialogs import MenuItem
from app.table.frame import Frame, Tool
from app.table.policy import Policy
from app.table.screen import TableScreen
from app.table.table import Table
from app.ui.regions import Region, slot
from app.ui.screen import Shell
from app.ui.sending import send_address
from app.ui.widgets import button, icon, icon_button, number
from keltis_core import Game, to_link
from keltis_core.coach.advice import Advice
from keltis_core.coach.review import turn_numbers

AGAIN = "again"  # in an address, in place of a line


def address_of(link: str, moves: int | None = None, line: Sequence[str] = ()) -> str:
    """Without `moves`, that of the summary."""
    tried = "-".join(move.replace(" ", "_") for move in line)
    return f"/analysis/{link}" + (f"/{moves}/{tried}" if line else "" if moves is None else f"/{moves}")


def line_from(text: str) -> list[str]:
    return [move.replace("_", " ") for move in text.split("-") if move]


def _strip(can_go_back: bool, can_go_on: bool) -> Child:
    """At either end a step stays a button, so that it keeps the focus."""

    def step(name: str, label: str, key: str, is_possible: bool) -> Html:
        state: dict[str, Any] = {"aria_keyshortcuts": key, "aria_disabled": not is_possible}
        return icon_button(f"i-{name}", label, name, id=f"step-{name}", **state)

    return (
        step("back", _("One move back"), "ArrowLeft", can_go_back),
        slot("div.comment", "comment"),
        step("next", _("One move on"), "ArrowRight", can_go_on),
    )


class AnalysisScreen(TableScreen):
    """The table holds the game's first moves, and after them perhaps a line of other moves."""

    style = ""  # the table is only a part of it

    def __init__(
        self, app: Shell, game: Game, moves: int | None, line: Sequence[str], is_retry: bool = False
    ) -> None:
        """Without `moves` it opens on the summary, with the first decision on the table."""
        self._link, self.analysis = to_link(game), Analysis(app.store, game)
        active = study.analysis_table(app.store, game)
        self._whole, self._way_back = active.game, study.way_back(game)
        position = self._whole.cut((moves or 0) if line else self._stop_from(moves or 0))
        self._moves = tuple(played.move for played in game.history)
        for move in line:
            position.play(move)
        active.become(position)
        self.seat = next(iter(active.local), 0) if active.you is None else active.you
        self._locate(position)
        self.shows_summary = moves is None and bool(self._moves)
        self.shows_hands = False
        self.retry = Retry() if is_retry and self.played else None
        if self.retry:
            self.seat = game.history[self._fork].seat
        super().__init__(app)
        policy = Policy(
            address=lambda: address_of(self._link, self._place, [AGAIN] if self.retry else self.line),
            accept=self._accept,
            sources=lambda _active: [Person() for _name in game.players],
            pause=lambda _seconds: 0.0,  # forced moves are made at once
            changed=self._changed,
            scene=self._scene,
            frame=self._frame,
            menu=self._menu,
        )
        self.table, self.fragment = Table(self, active, policy), policy.address()
        self._coach = Coach(self, self.analysis, self._say_opinion, self._ask)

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
        if self._path != path:
            self.retry = None
        self._ask()
        self._say_opinion()

    def _ask(self) -> None:
        view = self.table.flow.view
        shown = Question(self._path, self.played, lambda: view) if self.table.flow.offered else None
        near = [] if self.line else [self._next_stop, self._last_stop]
        if self.shows_summary and (lesson := story.lesson(self.analysis, self.seat)):
            shown = self._question(lesson.number)
        self._coach.ask(shown, [self._question(n) for n in near if n < len(self._moves)])

    def _question(self, moves: int) -> Question:
        return Question(self._moves[:moves], self._moves[moves], lambda: self.analysis.views[moves])

    def _stop_from(self, moves: int) -> int:
        return next((stop for stop in self.analysis.stops if stop >= moves), self.analysis.stops[-1])

    @property
    def _next_stop(self) -> int:
        return self._stop_from(self._fork + 1)

    @property
    def _last_stop(self) -> int:
        history = self.table.flow.game.history
        in_game = [stop for stop in self.analysis.stops if stop < self._fork]
        in_line = [n for n in range(self._fork, len(history)) if not history[n].forced]
        return max([*in_game, *in_line], default=len(history))

    @property
    def _mistakes(self) -> list[int]:
        """The moves before each of the chosen seat's mistakes, in order."""
        return sorted(verdict.number for verdict in story.mistakes(self.analysis, self.seat))

    @property
    def _is_asking(self) -> bool:
        """Whether a mistake is being tried again, so that nothing may give the answer away."""
        return bool(self.retry and not self.retry.is_over(self.advice))

    def _accept(self, move: str, _then: str) -> bool:
        """An attempt at a mistake is judged, and the board stays as it is."""
        if not self._is_asking:
            return True
        self.retry = Retry(move)
        self.table.changed()
        return False

    def _say_opinion(self) -> None:
        view, names = self.table.flow.view, self.table.active.names
        if self.retry:
            self.app.host.announce(retry.words(self.retry, view, self.played, self.advice, names))
        elif (advice := self.advice) and not self.shows_summary:
            self.app.host.announce(opinion.why(view, advice, names))

    # The picture

    def title(self) -> str:
        return f"{_('Analysis')} · {game_name(self.table.flow.game.name)}"

    def page_data(self) -> dict[str, str]:
        return super().page_data() | {"analysed": "yes" if self.analysis.is_whole else "no"}

    def focus_targets(self) -> list[str]:
        return super().focus_targets() if self.line and self.table.flow.offered else ["#step-next"]

    def _scene(self, scene: Scene[Any]) -> Scene[Any]:
        advice = None if self._is_asking else self.advice
        return replace(scene, chances=coaching.chances(advice, None) if advice else ())

    def _status(self) -> Child:
        flow, names = self.table.flow, self.table.active.names
        if self.table.picked:
            return None
        if flow.to_move is None:
            scores = " : ".join(map(number, flow.game.scores()))
            verdict = scoring.verdict(names, flow.game.winners(), self.table.active.you)
            return h("p", h("b", verdict), " ", scores)
        return h("p", h("b", self._turn_text()), " · ", names[flow.to_move])

    def _turn_text(self) -> str:
        if not self.line:
            return _("Turn {n} of {total}", n=self.turn, total=max(self.turn, self.analysis.turns))
        history = self.table.flow.game.history
        turn = turn_numbers(history)[-1] + (history[-1].seat != self.table.flow.to_move)
        return _("Turn {n}, another line", n=turn)

    def _frame(self, frame: Frame) -> Frame:
        flow, has_mistakes = self.table.flow, bool(self._mistakes)
        tools = (
            *frame.without_tools("rules"),
            Tool("warning", _("Try my mistakes again"), "mistake", "", "x", has_mistakes),
            Tool("play", _("Play on from here"), "table_dialog", "take_over", "", not flow.is_over),
            Tool("close", _("Back to the result"), "go", self._way_back, ""),
        )
        return frame._replace(tools=tools, status=self._status(), result=None, gains=())

    def _menu(self, entries: list[MenuItem]) -> list[MenuItem]:
        own = [MenuItem("i-share", _("Share this position"), "send", "")]
        if len(self.table.flow.offered) > 1:
            own.append(MenuItem("i-learn", _("Make it a puzzle"), "puzzle", ""))
        return [*own, MenuItem("i-rules", _("Rules"), "table_dialog", "rules"), *entries]

    def render(self) -> Html:
        game = self.table.flow.game
        style = f"analysis.study-of-{game.name}.seats-{len(game.players)}"
        return coaching.beside(
            layout.render(game.name, False),
            slot("div.strip", "strip"),
            slot("div.graph", "graph"),
            h(
                "div.reading",
                slot("div.opinion", "opinion"),
                slot("div.summary", "summary"),
                slot("div.report", "report"),
            ),
            slot("section.move-list", "move-list", aria_label=_("All moves")),
            style=f"{style}.at-summary" if self.shows_summary else style,
        )

    def regions(self) -> Iterable[Region]:
        analysis, active = self.analysis, self.table.active
        seats = graph.Seats(active.names, active.info.figures, active.you, self.seat)
        read = None if self.line or self.shows_summary else graph.reading(analysis, self._fork, self.seat)
        can_go = (
            not self.shows_summary and bool(self._moves),
            bool(self.shows_summary or self.played or (self.line and self.advice)),
        )
        return (
            *super().regions(),
            Region("strip", _strip, can_go),
            Region("comment", join, (join(self._comment(seats)),)),
            Region("graph", graph.frame, (analysis, seats, self.turn, self._place, read)),
            Region("curves", graph.curves, (analysis, analysis.review, seats)),
            Region("opinion", join, (join(None if self.shows_summary else self._opinion()),)),
            *self._summary(seats),
            *move_list.regions(analysis, seats, self._place),
        )

    def _summary(self, seats: graph.Seats) -> Iterable[Region]:
        analysis = self.analysis
        if not analysis.is_whole:
            yield Region(
                "summary", summary.progress, (analysis.turns_done, analysis.turns, self._coach.has_failed)
            )
        elif self.shows_summary:
            lesson = story.lesson(analysis, self.seat)
            advice = self._coach.advice.get(self._moves[: lesson.number]) if lesson else None
            yield Region("summary", summary.summary, (analysis, seats, advice))
            yield Region("report", report.lists, (analysis, seats, self._coach.puzzle))

    def _comment(self, seats: graph.Seats) -> Child:
        """What stands in sight with the board."""
        flow, names, advice = self.table.flow, seats.names, self.advice
        if self.shows_summary:
            return None
        if self.retry:
            return retry.comment(
                self.retry, flow.view, self.played, advice, names, self._fork, self._mistakes
            )
        if flow.to_move is None:
            return h("p", narration.ending(flow.view.tableau.ending))
        if not (self.played or self.line):
            return h("p", _("The game was resigned here."))
        swings = [] if self.line else story.swings_at(self.analysis, seats, self._fork)
        played = (
            h("p", opinion.played_text(flow.view, self.played, advice), id="played") if self.played else None
        )
        return swings, played, self._why()

    def _why(self) -> Child:
        """A reason says "you" to whoever moves, so it names an opponent first."""
        flow, active = self.table.flow, self.table.active
        if advice := self.advice:
            is_opponent = active.you not in (None, flow.view.seat)
            to_whom = h("i", _("To {name}:", name=active.names[flow.view.seat]), " ") if is_opponent else None
            return h(
                "p.why", to_whom, opinion.why(flow.view, advice, active.names, bool(self.played)), id="why"
            )
        if self._path in self._coach.advice:
            return h("p.why", _("The coach has no advice here."))
        return h("p.why.muted", _("Thinking…")) if flow.offered else None

    def _opinion(self) -> Child:
        flow, names = self.table.flow, self.table.active.names
        if self._is_asking:
            return self._buttons()
        others = [flow.game.view(seat) for seat in range(len(names)) if seat != flow.view.seat]
        return (
            self._buttons(),
            opinion.hands(others, names) if self.shows_hands else None,
            opinion.on_moves(flow.view, self.played, self.advice, names) if self.advice else None,
        )

    def _buttons(self) -> Html:
        back = icon("i-undo"), _("Back to the game")
        has_hands = bool(self.table.flow.view.hand) and not self._is_asking
        return h(
            "div.buttons",
            button(back, "jump", str(self._fork), id="leave-line", aria_keyshortcuts="u")
            if self.line
            else None,
            button(_("Summary"), "summary", id="to-summary") if self._moves else None,
            button(_("Show all hands"), "hands", id="all-hands", aria_pressed=self.shows_hands)
            if has_hands
            else None,
        )

    # Actions

    def _stand_at(self, position: Game, shows_summary: bool = False, is_retry: bool = False) -> None:
        was_summary = self.shows_summary
        self._locate(position)
        self.shows_summary, self.retry = shows_summary, Retry() if is_retry else None
        if was_summary and not shows_summary:  # so that Back returns to it
            self.app.host.set_fragment(address_of(self._link, self._place), push=True)
        self.table.active.become(position)
        self.table.restart(self.table.active)

    def _go_to(self, moves: int) -> None:
        self._stand_at(self._whole.cut(self._stop_from(moves)))

    def on_jump(self, moves: str) -> None:
        self._go_to(int(moves))

    def on_visit(self, moves: str) -> None:
        """From the summary or the list of moves, which on a phone lie below the table."""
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
            self.retry = None
            for move in self._moves[self._fork : self._next_stop]:
                self.table.show_move(self.table.flow.play(move))
            self.table.changed()
        elif self.line and (advice := self.advice):
            self.table.play(advice.best.move)

    def on_summary(self, _value: str) -> None:
        self._stand_at(self._whole.cut(self._stop_from(0)), shows_summary=True)
        self.app.focus("h1")

    def on_mistake(self, _value: str) -> None:
        """Try the first mistake again, or the next; after the last comes the summary."""
        since = self._fork if self.retry else -1
        if later := [moves for moves in self._mistakes if moves > since]:
            self._stand_at(self._whole.cut(later[0]), is_retry=True)
            self.app.focus("h1")
        else:
            self.on_summary("")

    def on_answer(self, _value: str) -> None:
        if self.retry:
            self.retry = Retry(has_given_up=True)
            self._say_opinion()

    def on_hands(self, _value: str) -> None:
        self.shows_hands = not self.shows_hands

    def on_try(self, move: str) -> None:
        self.table.on_move(move)

    def on_seat(self, seat: str) -> None:
        self.seat = int(seat)
        self._ask()

    async def on_puzzle(self, _value: str) -> None:
        added = await puzzles.add_own(self.app.store, self.table.flow.game)
        self.app.go(added.address)

    async def on_send(self, _value: str) -> None:
        self.app.close_dialog()
        link = study.link_for_others(self.analysis.game)
        shared_as = spoilers.shared_as(self.analysis.game.record())
        await send_address(self.app, address_of(link, self._place, self.line), shared_as)
