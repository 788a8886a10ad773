"""What a player is asked at a table: before resigning, leaving or claiming."""

from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.game import saves
from app.play.library import listing
from app.play.online import stored
from app.play.online.game import OnlineGame
from app.play.online.steps import RESIGNED, Ruling
from app.play.online.table import OnlineTable
from app.screens.online.service import AtTable, OnlineService
from app.ui.question import QuestionDialog
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button


class ResignOnlineDialog(Dialog):
    def __init__(self, app: Shell, game: OnlineGame) -> None:
        super().__init__(app)
        self._game = game

    def title(self) -> str:
        return _("Resign")

    def body(self) -> Child:
        game = self._game
        if not game.seating.after(Ruling(RESIGNED, game.me or 0)).is_forfeited:
            texts = [_("The computer takes your seat, and the others play on. You can no longer win.")]
        else:
            texts = [_("The game ends now, for everyone. Of the others, the highest score wins.")]
            texts += [_("The series ends with it.")] if "series" in game.header["table"] else []
        resign = button(_("I resign"), "resign", str(game.seat), "danger")
        return h(
            "div.stack",
            (h("p", text) for text in texts),
            button(_("Play on"), "close", style="primary"),
            resign,
        )


class ClaimDialog(Dialog):
    def __init__(self, app: Shell, online: OnlineTable, name: str, ends_game: bool) -> None:
        super().__init__(app)
        self._online, self._name, self._ends_game = online, name, ends_game

    def title(self) -> str:
        return _("Time is up")

    def body(self) -> Child:
        if self._ends_game:
            text = _(
                "{name} has not answered in time. If you claim, the game ends and {name} has lost.",
                name=self._name,
            )
        else:
            text = _(
                "{name} has not answered in time. If you claim, the computer takes that seat for the "
                "rest of this game or series, as soon as another player’s device agrees that the time is up.",
                name=self._name,
            )
        claim = button(claim_label(self._ends_game), "claim", style="danger", id="confirm", data_claim=True)
        return h("div.stack", h("p", text), button(_("Go on waiting"), "close", style="primary"), claim)

    def on_claim(self, _value: str) -> None:
        self.app.close_dialog()
        self._online.claim()


def claim_label(ends_game: bool) -> str:
    return _("Claim the game") if ends_game else _("Let the computer play")


def leave(app: Shell, table_id: str) -> Dialog:
    service, entry = OnlineService.of(app), stored.load(app.store, table_id)
    table = service.manager.tables.get(table_id)

    def loaded(has_come: bool) -> None:
        if not has_come:
            app.report(_("A part of the game could not be downloaded. Check the connection."))
        elif entry := stored.load(app.store, table_id):
            service.manager.open(entry).leave()
            listing.delete(app.store, entry.saved)
            if isinstance(app.screen, AtTable):
                app.go("")
            app.screen.storage_changed(saves.PREFIX + entry.saved)
            app.toast(_("The game was called off.") if is_host else _("You have left the game."))

    is_host = bool(table and table.me == table.host and table.state == "waiting")
    if is_host:
        title, text = _("Call off this game"), _("The invitation stops working, and your guests are told.")
    elif entry and entry.saved:
        title = _("Leave and delete")
        text = _("Your friends are told, and a running game counts as resigned, on all your devices.")
    else:
        title, text = _("Leave this game"), _("Your seat becomes free for somebody else.")
    return QuestionDialog(app, title, text, title, lambda: service.when_loaded(loaded))
