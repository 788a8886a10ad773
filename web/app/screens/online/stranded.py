"""A running game whose table this browser does not have, as after an import. It shows no hand."""

from app.platform.html import h
from app.platform.i18n import _
from app.play.game.active import ActiveGame
from app.play.game.sources import Source
from app.table.frame import Frame
from app.table.policy import Policy
from app.table.screen import TableScreen
from app.table.table import Table
from app.ui.screen import Shell
from app.ui.widgets import button, icon


class StrandedScreen(TableScreen):
    def __init__(self, app: Shell, active: ActiveGame) -> None:
        super().__init__(app)
        self.fragment = f"/game/{active.info.id}"
        sources = [Source() for _seat in active.info.bots]
        self.table = Table(self, active, Policy(lambda: self.fragment, lambda _active: sources, frame=_frame))


def _frame(frame: Frame) -> Frame:
    advice = _("To play here, choose “Play on another device” where you have the seat.")
    return frame._replace(
        status=(h("p", h("b", _("This is only a copy of the game."))), h("p.note", advice)),
        buttons=frame.buttons or button((icon("i-link"), _("Open a link")), "dialog", "open"),
        tools=frame.without_tools("hint", "undo"),
    )
