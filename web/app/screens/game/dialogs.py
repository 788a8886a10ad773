"""The dialogs of a table that is played on: a link that differs, and another seat."""

from collections.abc import Callable

from app.games.kit import pieces
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.game.active import ActiveGame
from app.play.game.standing import Standing
from app.play.start.opening import Conflict
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button


class ConflictDialog(Dialog):
    """A link whose history is not the one that this browser saw."""

    def __init__(
        self, app: Shell, conflict: Conflict, saved: ActiveGame, decide: Callable[[Conflict, bool], None]
    ) -> None:
        super().__init__(app)
        self._conflict, self._saved, self._decide = conflict, saved, decide

    def title(self) -> str:
        return _("This link differs from your game")

    def body(self) -> Child:
        comparison = self._conflict.comparison
        goes_on = comparison.relation == "moves_for_us"
        if comparison.shared < 0:
            cause = _("It looks like your game, but has other players, other cards or other options.")
        elif goes_on:
            cause = _("It holds moves for your seat that are not in the game saved here.")
        else:
            cause = _("From move {n} on, its moves are not the ones you saw.", n=comparison.shared + 1)
        # Everybody's daily deal has the same id, so there the moves may well be a friend's.
        may_adopt = goes_on and not self._saved.info.mode.counts_attempts
        costs_a_win = not self._saved.is_over and self._saved.standing() == Standing("rated")
        warning = _("The link shows what is to come. If you open it, a win in your game no longer counts.")
        return h(
            "div.stack",
            h("p", cause, " ", _("Your game is unchanged."), role="alert"),
            button(_("Keep my game"), "close", style="primary"),
            button(_("They are my moves: go on"), "adopt") if may_adopt else None,
            button(_("Open the link as a separate game"), "open_anyway"),
            h("p.muted", warning) if costs_a_win else None,
        )

    def on_adopt(self, _value: str) -> None:
        self._decide(self._conflict, True)

    def on_open_anyway(self, _value: str) -> None:
        self._decide(self._conflict, False)


class SeatDialog(Dialog):
    def __init__(self, app: Shell, active: ActiveGame) -> None:
        super().__init__(app)
        self._active = active

    def title(self) -> str:
        return _("Change my seat")

    def body(self) -> Child:
        active = self._active
        warning = _(
            "Do this only if you took the wrong seat. You will see that player’s hand, "
            "and the game will be marked for everyone."
        )
        seats = (
            button((pieces.figure(active.info.figures[seat]), active.names[seat]), "take_seat", str(seat))
            for seat in active.info.people
            if seat != active.seat
        )
        return h("div.stack", h("p", warning), button(_("Keep my seat"), "close", style="primary"), seats)
