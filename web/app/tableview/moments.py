"""The moments that change no record: throwing the dice, choosing a face-down tile, and the final count."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from app.games.kit.game_view import GameView
from app.platform.storage import Store
from app.play import spreads
from app.play.flow import Flow
from keltis_core.game import Played
from keltis_core.rules.events import Event


class Moments:
    def __init__(self, view: GameView[Any], flow: Flow, store: Store, has_throws: bool) -> None:
        self._view, self._flow, self._store, self._has_throws = view, flow, store, has_throws
        self._thrown = -1  # the number of moves played when the dice were last thrown
        self.counted: int | None = None  # while the final count runs: how many of its steps are made

    @property
    def is_veiled(self) -> bool:
        """Whether the engine has made a roll that its player has yet to throw."""
        flow, tableau = self._flow, self._flow.view.tableau
        waits = self._view.awaits_throw(tableau) and self._thrown != tableau.moves_played
        return waits and self._has_throws and flow.may_move

    def throw(self) -> Event:
        tableau = self._flow.view.tableau
        self._thrown = tableau.moves_played
        return Event("roll", tableau.to_move, tableau.dice)

    def seen(self, latest: Sequence[Played]) -> tuple[Played, ...]:
        """The moves up to the present, without a roll that is veiled."""
        if not latest or not self.is_veiled:
            return tuple(latest)
        return (*latest[:-1], latest[-1]._replace(events=latest[-1].events[:-1]))

    @property
    def news(self) -> tuple[Event, ...]:
        """What the rivals did since the viewer's last move, which also made the next one's first roll."""
        unseen = self._flow.unseen_moves
        before = self._flow.game.history[: -len(unseen)][-1:]
        handed_on = (event for played in before for event in played.events if event.seat != played.seat)
        return *handed_on, *(event for played in self.seen(unseen) for event in played.events)

    @cached_property
    def spread(self) -> spreads.Spread:
        return spreads.load(self._store, self._deal) if self._view.has_spread else ()

    def choose_place(self, place: int) -> bool:
        """Make the next flip turn the tile that lies there, if it is face down."""
        flipped = len(self._flow.view.tableau.flipped)
        if is_face_down := place in self.spread[flipped:]:
            self.spread = spreads.choose(self._store, self._deal, self.spread, flipped, place)
        return is_face_down

    @cached_property
    def _deal(self) -> str:
        return str(self._flow.sitting.game.record()["seed"])
