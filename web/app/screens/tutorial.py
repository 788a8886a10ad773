"""A tutorial: the real table, on which only the lesson's next move is offered."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.games import lesson_of
from app.games.kit.lesson import Step
from app.games.kit.scene import Scene
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play import launch
from app.play.seating import Seating, seated
from app.play.sitting import Sitting
from app.play.sources import Script, Source
from app.tableview.results import Result
from app.tableview.stage import Stage
from app.ui.screen import Shell
from app.ui.widgets import button, icon
from keltis_core.boards import current

SEATS = (None, "easy")
PLAYERS = ("", launch.BOT_NAMES[0])


class TutorialScreen(Stage):
    def __init__(self, app: Shell, game: str) -> None:
        lesson = lesson_of(game)
        record = launch.new_record(game, PLAYERS, seed=lesson.seed, board=current(game), setup=lesson.setup)
        self._steps, self._done = lesson.steps, 0
        super().__init__(app, Sitting(app.store, seated(record, Seating(SEATS, kind="tutorial"))))

    @property
    def step(self) -> Step:
        return self._steps[self._done]

    def sources(self, sitting: Sitting) -> Sequence[Source]:
        return [Script(lambda: self.step.move, is_here=not level) for level in SEATS]

    def address(self) -> str:
        return f"/learn/{self.sitting.game.name}"

    def scene(self) -> Scene[Any]:
        return replace(super().scene(), pointed=self.log or self.step.points_at)

    def marks(self) -> dict[str, str]:
        return super().marks() | {"lesson": str(self._done)}

    def focus_targets(self) -> list[str]:
        return [
            "#next",
            *(f"button#{name}[aria-pressed=false]" for name in self.step.points_at if " " not in name),
            "[data-move]",
            *super().focus_targets(),
        ]

    def status(self) -> Child:
        if self.refusal:
            return h("p.lesson", self.refusal, " ", h("b", self._task()))
        if self.moments.is_veiled and self.step.move:
            return None  # the lesson's words would give the roll away
        return self._guidance() if self.flow.may_move else super().status()

    def buttons(self) -> Child:
        if self.step.move:
            return None
        label = _("Leap ahead") if self.step.skips else _("Next")
        return (
            button(_("Play on"), "play_on", id="play-on") if self.step.skips else None,
            button(label, "next", style="primary", id="next", data_pick="next", data_focus=True),
        )

    def result(self) -> Result:
        buttons = (
            button(_("Play against the easy bot"), "rematch", style="primary", id="rematch"),
            button((icon("i-rules"), _("Rules")), "table_dialog", "rules", id="read-rules"),
            button((icon("i-home"), _("Start screen")), "go"),
        )
        return super().result()._replace(note=self._guidance(), buttons=buttons)

    def _guidance(self) -> Child:
        return h(
            "p.lesson",
            _(self.step.text) + " " if self.step.text else None,
            h("b", self._task()) if self.step.move else None,
            style=f"--done:{(self._done + 1) / len(self._steps):.0%}",
        )

    def _task(self) -> str:
        return self.view.task(self.scene(), self.step.move)

    # The flow of the lesson

    def opened(self) -> None:
        super().opened()
        self.app.host.announce(_(self.step.text))  # a status is read out only when it changes

    def play(self, move: str) -> None:
        self._done += 1
        super().play(move)

    def on_pick(self, token: str) -> None:
        if not self.view.picks_several(self.flow.view.tableau, token):
            super().on_pick(token)
        elif token in self.view.picks_for(self.scene(), self.step.move):
            super().on_pick(token)
            self.app.focus(*self.focus_targets())
        else:
            self.app.toast(f"{_('This die stays.')} {self._task()}")

    def on_throw(self, _value: str) -> None:
        super().on_throw("")
        self.app.focus(*self.focus_targets())

    def on_next(self, _value: str) -> None:
        for move in self.step.skips:
            self.sitting.play(move)
        self._done += 1
        self.flow.show(None)
        self.changed()

    def on_play_on(self, _value: str) -> None:
        game = self.sitting.game
        self.app.go(launch.play_on(self.app.store, game, len(game.history), SEATS))

    def on_rematch(self, _value: str) -> None:
        game = self.sitting.game.name
        record = launch.new_record(game, PLAYERS, board=current(game))
        self.app.go(launch.start(self.app.store, record, Seating(SEATS)))
