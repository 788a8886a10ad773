"""The flow of a game: whose turn it is, what they are offered, who may see which hand, what comes next.

It knows no screen. A screen asks it what to show, tells it what the player did, and awaits `next_move`
while `is_due`.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from app.play.game.active import ActiveGame
from app.play.game.sources import Source
from app.play.game.undo import ends_with_next_roll, undo_point
from keltis_core import Game
from keltis_core.game import Played
from keltis_core.view import View

# Where several people with hands share the screen, it goes round: "hidden" behind the curtain, "open" in
# a turn, and "leaving" from the end of every turn until its player hides it. The curtain's button exists
# only after that, so no touch that goes on with a turn can meet it.
Hand = Literal["open", "leaving", "hidden"]


class ShownMove(NamedTuple):
    """One move that the table should show."""

    played: Played
    is_here: bool  # a person at this screen made it just now
    drew: str = ""  # the card that it took from the deck, if the screen shows that hand


class Flow:
    def __init__(self, active: ActiveGame, sources: Sequence[Source], shown: int | None = None) -> None:
        """`shown` starts it at an earlier position."""
        self.active = active
        self.sources = sources
        self.local = [seat for seat, source in enumerate(sources) if source.is_here]
        self.viewer = next(iter(self.local), 0)
        has_secrets = not active.info.mode.is_study and bool(active.game.view(0).hand)
        self.hands_over = len(self.local) > 1 and has_secrets
        self.hand: Hand = "open" if self.local and not self.hands_over else "hidden"
        self.past: Game | None = None if shown is None else active.game.cut(shown)
        self.catching_up = False  # `past` then moves on by itself
        self.epoch = 0  # it rises with every change, and work begun in an earlier one is stale
        self.roll_waits = False  # the next turn's roll is not shown yet, so the last move can be taken back
        self._drawn: dict[int, list[str]] = {}  # by seat: the cards that came in its last turn
        self._changed()

    # What there is to see

    @property
    def game(self) -> Game:
        """The position that is shown."""
        return self.past or self.active.game

    @property
    def to_move(self) -> int | None:
        return self.past.to_move if self.past else self.active.to_move

    @property
    def is_over(self) -> bool:
        """Whether the end is shown."""
        return not self.past and self.active.is_over

    @property
    def curtain_is_down(self) -> bool:
        return self.hand == "hidden" and not self.past and self.to_move in self.local

    @property
    def may_move(self) -> bool:
        return self.hand == "open" and not self.past and self.to_move in self.local

    @property
    def drawn(self) -> list[str]:
        """The cards that are new in the hand."""
        return self._drawn.get(self.viewer, []) if self.view.hand and not self.past else []

    @property
    def unseen_moves(self) -> tuple[Played, ...]:
        """What the others did since the viewer's last turn. It stays until the viewer moves."""
        history = self.game.history
        return history[_after_last_move(history, [self.viewer]) :]

    @property
    def gains(self) -> tuple[int, ...]:
        """By seat: the points that those moves have won; () if there are none to tell of."""
        if self.past or not (unseen := len(self.unseen_moves)):
            return ()
        before = self.game.scores_before(len(self.game.history) - unseen)
        return tuple(now - then for now, then in zip(self.game.scores(), before, strict=True))

    @property
    def may_undo(self) -> bool:
        return not self.past and undo_point(self.active, self.roll_waits) is not None

    @property
    def is_due(self) -> bool:
        """Whether a move comes by itself."""
        if self.past or (seat := self.to_move) is None:
            return self.catching_up
        return bool(self.forced) or self.sources[seat].is_automatic

    async def next_move(self) -> str:
        """The move that is due."""
        if self.past:
            return self.active.game.history[len(self.past.history)].move
        seat = self.to_move or 0
        return await self.sources[seat].choose(self.active.view(self.game, seat))

    # What can happen

    def play(self, move: str) -> ShownMove:
        """Make a move for whoever's turn it is; in a catch-up, show the next one."""
        if self.past:
            self.past.play(move)
            played = self.past.history[-1]
            self._end_catch_up()
            self._changed()
            return ShownMove(played, is_here=False)
        seat, held = self.to_move, Counter(self.view.hand)
        self.active.play(move)
        played, new = self.game.history[-1], []
        if is_here := seat == self.viewer and seat in self.local:
            new = list(Counter(self.active.view(self.game, self.viewer).hand) - held)
            self._drawn[self.viewer] = [*self.drawn, *new] if new else []
        is_secret = bool(new) and any(event.reveals for event in played.events)
        if is_here and self.hands_over and self.to_move not in (seat, None):
            self.hand = "leaving"
        self._changed()
        if is_here and ends_with_next_roll(played) and not self.active.info.mode.is_apart:
            self.roll_waits = undo_point(self.active, roll_waits=True) is not None
        return ShownMove(played, is_here, new[0] if is_secret and self.view.hand else "")

    def show_roll(self) -> None:
        """The next turn's dice are thrown, so the last move stands."""
        self.roll_waits = False

    def pass_on(self) -> None:
        """The player has seen their new card."""
        if self.hand == "leaving":
            self.hand = "hidden"
            self._changed()

    def lift_curtain(self) -> None:
        if self.curtain_is_down:
            self.hand = "open"
            self._changed()

    def undo(self) -> None:
        if not self.past and (count := undo_point(self.active, self.roll_waits)) is not None:
            self.active.become(self.game.cut(count))
            self._drawn.clear()
            if self.hand == "leaving":
                self.hand = "open"
            self._changed()

    def resign(self, seat: int) -> None:
        self.active.note("resigned", seat)
        self.show(None)

    def show(self, moves: int | None) -> None:
        """Step to the position after that many moves, or with None to the present."""
        game = self.active.game
        self.past = None if moves is None else game.cut(max(0, min(moves, len(game.history))))
        self.catching_up = False
        self._changed()

    def catch_up(self, since: int | None = None) -> None:
        """Replay move by move: by default, what happened since the last turn that was played here."""
        game = self.active.game
        self.past = game.cut(_after_last_move(game.history, self.local) if since is None else since)
        self.catching_up = True
        self._end_catch_up()
        self._changed()

    def take(self, game: Game) -> None:
        """The game has gone on elsewhere. The new moves are caught up with, unless the player looks back."""
        shown, looks_back = len(self.game.history), self.past and not self.catching_up
        self.active.become(game)
        if not looks_back:
            self.catch_up(min(shown, len(game.history)))

    def look_again(self) -> list[str]:
        """More of the deal is known, or a seat may do more or less. Gives the cards that are new."""
        held = Counter(self.view.hand)
        self._changed()
        if new := list((Counter(self.view.hand) - held).elements()) if held else []:
            self._drawn[self.viewer] = [*self.drawn, *new]
        return new

    def _end_catch_up(self) -> None:
        if self.catching_up and len(self.game.history) == len(self.active.game.history):
            self.past, self.catching_up = None, False

    def _changed(self) -> None:
        """See who looks at the position, and what they are offered."""
        self.epoch += 1
        self.roll_waits = False
        seat = self.active.to_move
        if self.hand != "leaving":
            if self.hands_over and seat != self.viewer:
                self.hand = "hidden"
            if seat is not None and seat in self.local:
                self.viewer = seat
        self.view: View[Any] = self._view()  # its hand is empty unless the screen may show it
        source = self.sources[self.viewer]
        self.forced: str = source.forced(self.view) if self.may_move else ""  # it is about to play itself
        self.offered: list[str] = source.offers(self.view) if self.may_move and not self.forced else []

    def hold_after_reveal(self) -> bool:
        """Leave a forced move to the player, if making it at once would hide what has just come to light."""
        if holds := any(event.reveals for played in self.game.history[-1:] for event in played.events):
            self.forced, self.offered = "", [self.forced]
        return holds

    def _view(self) -> View[Any]:
        view = self.active.view(self.game, self.viewer)
        return replace(view, hand=()) if self.hand == "hidden" else view


def _after_last_move(history: Sequence[Played], seats: Sequence[int]) -> int:
    return next((n + 1 for n in reversed(range(len(history))) if history[n].seat in seats), 0)
