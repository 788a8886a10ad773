"""Where a seat's moves come from. A source sees its own seat's view, and nothing else."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from app.platform.host import Host
from app.platform.settings import Settings
from app.play.game.active import ActiveGame
from keltis_core import choose_move
from keltis_core.bots.ladder import level_for, levels_of
from keltis_core.view import View

PAUSES = {"slow": 1.5, "normal": 0.85, "fast": 0.4, "instant": 0.0}  # seconds
THINKING_LEVELS = ("hard", "expert")  # the others answer at once, and need no worker
BUDGET, BRIEF_BUDGET = 2.0, 0.15


class Source:
    """By itself, a friend elsewhere: their moves arrive with the whole game, through `Flow.take`."""

    is_here = False  # a person at this screen
    is_automatic = False  # it answers `choose`

    def prepare(self) -> None:
        """Its moves will be needed."""

    def offers(self, view: View[Any]) -> list[str]:
        """The moves that the screen lets this seat make."""
        return []

    def forced(self, view: View[Any]) -> str:
        """A move that is made without asking, or ""."""
        return ""

    async def choose(self, view: View[Any]) -> str:
        return self.forced(view)


class Person(Source):
    is_here = True

    def offers(self, view: View[Any]) -> list[str]:
        return view.legal_moves()

    def forced(self, view: View[Any]) -> str:
        """The only legal move, unless it reveals something or ends the game."""
        legal = view.legal_moves()
        if len(legal) != 1 or view.tableau.hides_choices():
            return ""
        preview = view.preview(legal[0])
        return "" if preview.reveals or preview.ends_game else legal[0]


@dataclass
class Bot(Source):
    host: Host
    rung: str
    fixed_work: bool  # no clock cuts the thinking short, so every device meets the same opponent

    is_automatic = True

    def prepare(self) -> None:
        if levels_of(self.rung)[-1] in THINKING_LEVELS:
            self.host.warm_up()

    async def choose(self, view: View[Any]) -> str:
        level = level_for(view, self.rung)
        if level not in THINKING_LEVELS or len(view.legal_moves()) == 1:
            return choose_move(view, level, None)
        budget, brief = (None, None) if self.fixed_work else (BUDGET, BRIEF_BUDGET)
        return await self.host.think(choose_move, view, level, budget, brief=(view, level, brief))


@dataclass
class Script(Source):
    """A tutorial's next move. The learner makes even the forced ones, so that there is time to read."""

    next_move: Callable[[], str]
    is_here: bool

    def __post_init__(self) -> None:
        self.is_automatic = not self.is_here

    def offers(self, view: View[Any]) -> list[str]:
        return [move] if (move := self.next_move()) else []

    async def choose(self, view: View[Any]) -> str:
        return self.next_move()


def sources_of(active: ActiveGame, host: Host) -> list[Source]:
    """The usual source for each seat. Bots wait until this browser knows which seat is its own."""

    def source(seat: int, level: str | None) -> Source:
        if level and not active.needs_seat:
            return Bot(host, level, active.info.mode.is_contest)
        return Person() if seat in active.local else Source()

    return [source(seat, level) for seat, level in enumerate(active.info.bots)]


def pause_of(host: Host, settings: Settings) -> float:
    """The seconds between moves that play themselves."""
    speed = settings.choice("speed")
    if speed == "auto":
        speed = "instant" if host.prefers_reduced_motion() else "normal"
    return PAUSES[speed]
