"""Shows a playout on a table, step by step. The table's own game stays as it is."""

from dataclasses import replace
from typing import Any

from app.games.kit.scene import Scene
from app.platform.html import Child, h
from app.platform.i18n import _
from app.table import narration
from app.table.frame import Frame
from app.table.table import Table
from keltis_core.coach.playout import Playout


class Playback:
    def __init__(self) -> None:
        self.playout: Playout | None = None  # while one is on the table
        self._shown = Playout(())  # its steps so far

    async def run(self, table: Table, playout: Playout, made: int = 0) -> bool:
        """The first `made` steps have been seen already. Returns whether it is still on at its end."""
        app, pause = table.app, table.pause
        self.playout = playout = Playout(*playout)  # a run knows its own by identity
        total = len(playout.steps)
        # Without pauses between moves, there is only the last picture.
        for count in range(min(made + 1, total) if pause else total, total + 1):
            if self.playout is not playout or app.screen is not table.screen:
                return False
            self._shown, view = playout._replace(steps=playout.steps[:count]), playout.steps[count - 1].view
            events, made = Playout(playout.steps[made:count]).events, count
            effects = (table.drawing.effect(each, view.tableau, each.seat == view.seat) for each in events)
            table.report(events)
            app.host.animate([effect for effect in effects if effect])
            app.refresh()
            if count < total:
                await app.host.pause(pause)
        return True

    def stop(self) -> None:
        self.playout, self._shown = None, Playout(())

    def scene(self, scene: Scene[Any]) -> Scene[Any]:
        if not self._shown.steps:
            return scene
        last, news = self._shown.steps[-1], tuple(self._shown.events)
        return replace(scene, view=last.view, events=last.events, news=news, legal=[], picked=[], chances=())

    def frame(self, frame: Frame, table: Table, way_back: Child) -> Frame:
        if not self._shown.steps:
            return frame
        tableau, told = self._shown.steps[-1].view.tableau, self._shown.events
        lead = h("b", _("For example:"), " ") if self._shown.is_example else None
        said = narration.spoken(told, table.active.names, table.drawing)
        status = h("p", lead, said, id="played-out")
        to_move = None if tableau.ending else tableau.to_move
        return frame._replace(status=status, buttons=way_back, gains=(), refusal="", to_move=to_move)
