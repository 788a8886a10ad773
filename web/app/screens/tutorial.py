"""A tutorial: the real table, on which only the script's next move is offered."""

from dataclasses import replace

from app.games import tutorial_of
from app.games.kit.tutorial import TutorialStep
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.game.active import ActiveGame
from app.play.game.opponents import OPPONENTS
from app.play.game.sources import Script
from app.play.game.table_info import TableInfo, with_info
from app.play.start import launch, tutorials
from app.table.dialogs import MenuItem
from app.table.frame import Frame
from app.table.policy import Policy
from app.table.screen import TableScreen
from app.table.table import Table
from app.ui.screen import Shell
from app.ui.widgets import button, icon
from keltis_core.boards import current

SEATS = (None, "easy")
PLAYERS = ("", OPPONENTS["easy"].name)


class TutorialScreen(TableScreen):
    def __init__(self, app: Shell, game: str, back: str = "", again: bool = False) -> None:
        """`back` is the address of a table with friends that waits for the learner.

        A finished tutorial begins anew, unless the player is here `again`, by Back or a reload.
        """
        tutorial = tutorial_of(game)
        record = launch.new_record(
            game, PLAYERS, seed=tutorial.seed, board=current(game), setup=tutorial.setup
        )
        self._steps, self._back, last = tutorial.steps, back, len(tutorial.steps) - 1
        done = tutorials.steps_done(app.store, game)
        keeps_end = done == tutorials.FINISHED and (again or app.is_starting)
        self._done = last if keeps_end else done if 0 < done < last else 0
        record["moves"] = [
            move for step in self._steps[: self._done] for move in (step.move, *step.skips) if move
        ]
        super().__init__(app)
        policy = Policy(
            address=lambda: self.fragment,
            sources=lambda _active: [Script(lambda: self.step.move, is_here=not level) for level in SEATS],
            accept=self._accept,
            allows_pick=self._allows_pick,
            scene=lambda scene: replace(scene, pointed=scene.pointed or self.step.points_at),
            frame=self._frame,
            saved=self._saved,
            menu=self._menu,
        )
        self.fragment = f"/learn/{game}{back}"
        self.table = Table(
            self, ActiveGame(app.store, with_info(record, TableInfo(SEATS, kind="tutorial"))), policy
        )

    @property
    def step(self) -> TutorialStep:
        return self._steps[self._done]

    def _saved(self) -> None:
        is_over = self._done == len(self._steps) - 1
        if self.app.screen is self:
            tutorials.note(
                self.app.store, self.table.active.game.name, tutorials.FINISHED if is_over else self._done
            )

    def _menu(self, usual: list[MenuItem]) -> list[MenuItem]:
        back = [MenuItem("i-invite", _("Back to your friends"), "go", self._back)] * bool(self._back)
        return [*back, MenuItem("i-first", _("Start the tutorial again"), "restart", ""), *usual]

    def page_data(self) -> dict[str, str]:
        return super().page_data() | {"lesson": str(self._done)}

    def focus_targets(self) -> list[str]:
        return [
            "#next",
            *(f"button#{name}[aria-pressed=false]" for name in self.step.points_at if " " not in name),
            "[data-move]",
            *super().focus_targets(),
        ]

    def _frame(self, frame: Frame) -> Frame:
        if frame.result:
            onward = (
                button(_("Back to your friends"), "go", self._back, "primary", id="back-to-table")
                if self._back
                else button(
                    _("Play against {name}", name=PLAYERS[1]), "rematch", style="primary", id="rematch"
                ),
                button((icon("i-rules"), _("Rules")), "table_dialog", "rules", id="read-rules"),
                button((icon("i-home"), _("Start screen")), "go"),
            )
            return frame._replace(result=frame.result._replace(note=self._guidance(), buttons=onward))
        label = _("Skip ahead") if self.step.skips else _("Next")
        buttons = (
            button(_("Play on"), "play_on", id="play-on") if self.step.skips else None,
            button(label, "next", style="primary", id="next", data_pick="next", data_focus=True),
        )
        return frame._replace(
            gains=(), status=self._status(frame), buttons=None if self.step.move else buttons
        )

    def _status(self, frame: Frame) -> Child:
        if frame.refusal:
            return h("p.lesson", frame.refusal, " ", h("b", self._task()))
        if self.table.gestures.holds_back and self.step.move:
            return None  # the tutorial's words would give the roll away
        return self._guidance() if self.table.flow.may_move else frame.status

    def _guidance(self) -> Child:
        return h(
            "p.lesson",
            _(self.step.text) + " " if self.step.text else None,
            h("b", self._task()) if self.step.move else None,
            style=f"--done:{(self._done + 1) / len(self._steps):.0%}",
        )

    def _task(self) -> str:
        return self.table.drawing.task(self.table.scene(), self.step.move)

    def opened(self) -> None:
        super().opened()
        self.app.host.announce(_(self.step.text))  # a status is read out only when it changes

    def _accept(self, _move: str, _then: str) -> bool:
        self._done += 1
        return True

    def _allows_pick(self, token: str) -> bool:
        table = self.table
        if not table.drawing.picks_several(table.flow.view.tableau, token):
            return True
        if is_wanted := token in table.drawing.picks_for(table.scene(), self.step.move):
            self.app.focus(*self.focus_targets())
        else:
            self.app.toast(f"{_('This die stays.')} {self._task()}")
        return is_wanted

    def on_next(self, _value: str) -> None:
        for move in self.step.skips:
            self.table.active.play(move)
        self._done += 1
        self.table.flow.show(None)
        self.table.changed()

    def on_restart(self, _value: str) -> None:
        tutorials.note(self.app.store, self.table.active.game.name, 0)
        self.app.go(self.fragment, push=False)

    def on_play_on(self, _value: str) -> None:
        game = self.table.active.game
        tutorials.note(self.app.store, game.name, tutorials.FINISHED)
        self.app.go(launch.play_on(self.app.store, game, len(game.history), SEATS))

    def on_rematch(self, _value: str) -> None:
        game = self.table.active.game.name
        record = launch.new_record(game, PLAYERS, board=current(game))
        self.app.go(launch.start(self.app.store, record, TableInfo(SEATS)))
