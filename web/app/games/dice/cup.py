"""The dice cup: a turn's first roll stays in it until its player throws."""

from app.games.kit.gestures import Gestures
from keltis_core.rules.events import Event


class Cup(Gestures):
    _thrown = -1  # the number of moves played when the dice were last thrown

    @property
    def holds_back(self) -> bool:
        flow = self.table.flow
        tableau = flow.view.tableau
        is_due = tableau.phase == "roll" and self._thrown != tableau.moves_played
        return is_due and flow.may_move and not flow.active.info.mode.is_study

    def on_throw(self, _value: str) -> None:
        if self.holds_back:
            tableau = self.table.flow.view.tableau
            self._thrown = tableau.moves_played
            self.table.report([Event("roll", tableau.to_move, tableau.dice)])
