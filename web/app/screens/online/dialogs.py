"""What a player is asked at a table: before resigning, leaving or calling in a bot; and what to say."""

from collections.abc import Sequence

from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.game import saves
from app.play.library import listing
from app.play.online import stored
from app.play.online.game import OnlineGame
from app.play.online.presence import REACTIONS
from app.screens.online.service import AtTable, OnlineService
from app.ui.question import QuestionDialog
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button


class ResignOnlineDialog(Dialog):
    def __init__(self, app: Shell, online: OnlineGame) -> None:
        super().__init__(app)
        self._online = online

    def title(self) -> str:
        return _("Resign")

    def body(self) -> Child:
        game, seat = self._online.agreed, self._online.seat(self._online.agreed.number)
        out = game.noted("replaced") | {self._online.player or 0}
        if game.goes_on_without(out, self._online.secret.version):
            texts = [_("The computer takes your seat, and the others play on. You can no longer win.")]
        else:
            texts = [_("The game ends now, for everyone. Of the others, the highest score wins.")]
            texts += [_("The series ends with it.")] if "series" in game.header["table"] else []
        resign = button(_("I resign"), "resign", str(seat), "danger")
        return h(
            "div.stack",
            (h("p", text) for text in texts),
            button(_("Play on"), "close", style="primary"),
            resign,
        )


def replace_absent(app: Shell, online: OnlineGame, names: Sequence[str]) -> Dialog:
    player = online.replaceable or 0
    text = _(
        "If all the others agree, the computer takes the seat of {name} for the rest of this game or "
        "series. {name} can then no longer play or win, and the result says so.",
        name=names[online.roster.seat(player, online.agreed.number)],
    )
    return QuestionDialog(
        app, _("Play on with the computer"), text, _("Agree"), lambda: online.replace_absent(player)
    )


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


class ReactionsDialog(Dialog):
    def title(self) -> str:
        return _("Say something")

    def body(self) -> Child:
        choices = (button(_(text), "react", word, id=f"say-{word}") for word, text in REACTIONS.items())
        return h("div.stack", choices, h("p.muted", _("Only those who are here just now will see it.")))
