"""All that a game's drawing is given: one seat's view, the moves to offer, and what has been picked."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple

from app.platform.i18n import _
from app.platform.settings import Settings
from app.play.game.series import Series
from app.ui.widgets import signed
from keltis_core.game import leaders
from keltis_core.position import Open
from keltis_core.rules.events import Event
from keltis_core.view import Preview, View


class Ending(NamedTuple):
    seat: int
    scores: list[int]
    winners: list[int]

    @property
    def is_win(self) -> bool:
        return self.seat in self.winners


@dataclass
class Scene(Generic[Open]):
    view: View[Open]  # its hand is empty while the curtain is down
    names: list[str]
    settings: Settings
    legal: list[str] = field(default_factory=list)  # empty unless the player at the screen may move now
    picked: list[str] = field(default_factory=list)  # tokens, as given to `picker`
    events: tuple[Event, ...] = ()  # of the latest move
    hint: str = ""  # a suggested move
    drawn: list[str] = field(default_factory=list)  # the cards that are new in the hand
    colours: tuple[int, ...] = (0, 1, 2, 3)  # by seat: which figures are that player's
    you: int | None = None  # the seat of the only person at this screen
    news: tuple[Event, ...] = ()  # what the rivals did since the viewer's last turn
    pointed: tuple[str, ...] = ()  # what a tutorial or a line of the log speaks of, by id or `data-tip`
    chances: tuple[tuple[str, str], ...] = ()  # the best moves, each with its chance, such as "54%"
    series: Series | None = None
    gestures: Any = None  # the game's own `Gestures`
    previews: dict[tuple[str, str], Preview] = field(default_factory=dict)  # those worked out so far

    @property
    def tableau(self) -> Open:
        return self.view.tableau

    @cached_property
    def scores(self) -> list[int]:
        return self.tableau.scores()

    @cached_property
    def picks(self) -> list[str]:
        """What has been picked, without the places that tell twins apart."""
        return [token.partition(":")[2] for token in self.picked]

    def moves(self, verb: str) -> list[str]:
        return [move for move in self.legal if move.partition(" ")[0] == verb]

    def chance(self, move: str) -> str:
        return dict(self.chances).get(move, "")

    def preview(self, move: str, then: str = "") -> Preview:
        """What a move does; or what a second does after it, if the first reveals nothing."""
        if (move, then) not in self.previews:
            view = self._after(move) if then else self.view
            self.previews[move, then] = view.preview(then or move)
        return self.previews[move, then]

    def _after(self, move: str) -> View[Any]:
        first, hand = self.preview(move), list(self.view.hand)
        for event in first.events:
            if event.kind in ("play", "discard"):
                hand.remove(event.what)
        return replace(self.view, tableau=first.scored, hand=tuple(hand))  # type: ignore[arg-type]

    def gain(self, move: str, then: str = "") -> str:
        """How a move changes the mover's score, such as +3."""
        seat = self.view.seat
        lines = self.preview(move, then).scored.score_lines(seat)
        change = sum(line.points for line in lines) - self.scores[seat]
        return signed(change) if change else "±0"

    def why_not(self, move: str) -> str:
        error = self.view.why_not(move)
        return error.describe(_) if error else ""

    def ending(self, move: str, then: str = "") -> Ending | None:
        """The aid: how a move comes out that ends the game. In a series' last game the series counts."""
        if not (self.settings.is_on("ending") and (preview := self.preview(move, then)).ends_game):
            return None
        series, seat = self.series, self.view.seat
        if series and not series.goes_on:
            totals = series.totals(preview.scores)
            return Ending(seat, totals, leaders(totals))
        return Ending(seat, preview.scores, preview.winners)

    def picker(self, what: str, place: int | str, key: str | None = None) -> dict[str, Any]:
        return picker(what, place, f"{place}:{what}" in self.picked, key)


def picker(what: str, place: int | str, is_picked: bool, key: str | None = None) -> dict[str, Any]:
    """The attributes of a control that picks something. With `data_drag` beside them, it can be dragged."""
    return {
        "type": "button",
        "data_pick": what,
        "data_action": "pick",
        "data_value": f"{place}:{what}",
        "aria_pressed": is_picked,
        "aria_keyshortcuts": key,
    }
