"""Playing on from an earlier position, in a practice copy."""

from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.game.active import ActiveGame
from app.play.game.opponents import OPPONENTS
from app.play.game.standing import Standing
from app.play.start import launch
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, field, select


class TakeOverDialog(Dialog):
    def __init__(self, app: Shell, active: ActiveGame, moves: int) -> None:
        super().__init__(app)
        self._active, self._moves = active, moves
        self._costs_a_win = not active.is_over and active.standing() == Standing("rated")

    def title(self) -> str:
        return _("Play on from here")

    def body(self) -> Child:
        options = {"": _("Person")} | {
            level: _("Computer: {name}", name=each.name) for level, each in OPPONENTS.items()
        }
        seats = zip(self._active.names, self._active.info.bots, strict=True)
        return h(
            "form.stack",
            h("p", _("This starts a practice copy. The game itself stays as it is.")),
            h(
                "p.problem",
                _("The copy shows what is to come. That is help: a win in the game no longer counts."),
            )
            if self._costs_a_win
            else None,
            (
                field(name, select(options, level or "", name=str(seat)), "inline")
                for seat, (name, level) in enumerate(seats)
            ),
            button(_("Play on"), "take_over", style="primary", type="submit"),
            id="take-over-form",
        )

    def on_take_over(self, _value: str) -> None:
        bots = [level or None for level in self.app.host.form("take-over-form").values()]
        self.app.go(launch.play_on(self.app.store, self._active.game, self._moves, bots))
