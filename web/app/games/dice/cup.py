"""The dice cup: a turn's first roll stays in it until its player throws.

A bot's roll stays there only while the person before it can still take their move back.
"""

from app.games.kit.gestures import Gestures
from keltis_core.rules.events import Event


class Cup(Gestures):
    _thrown = -1  # the number of moves played when the dice were last thrown

    @property
    def holds_back(self) -> bool:
        return self.table.flow.roll_waits or self.may_throw or self._is_unknown

    @property
    def _is_unknown(self) -> bool:
        return not self.table.flow.past and self.table.flow.active.awaits_roll

    @property
    def may_throw(self) -> bool:
        """Whether the dice wait for a person at this screen."""
        flow = self.table.flow
        tableau = flow.view.tableau
        is_due = flow.roll_waits or (tableau.phase == "roll" and self._thrown != tableau.moves_played)
        return is_due and flow.may_move and not (flow.active.info.mode.is_study or self._is_unknown)

    def release(self) -> None:
        if self.holds_back:
            tableau = self.table.flow.view.tableau
            self._thrown = tableau.moves_played
            self.table.flow.show_roll()
            self.table.report([Event("roll", tableau.to_move, tableau.dice)])

    def on_throw(self, _value: str) -> None:
        if self.may_throw:
            self.release()
