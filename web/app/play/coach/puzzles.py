"""The player's puzzles: their own mistakes, and how they did at any. A puzzle is its position's link."""

from datetime import date, timedelta
from typing import Any, NamedTuple, Self

from app.platform.storage import Store, parse_object
from app.play.coach.positions import bare_link, digest
from app.play.start import daily
from keltis_core import Game
from keltis_core.coach.puzzles import shipped
from keltis_core.rules import GAMES

PREFIX = "coach:puzzle:"
MAX_WAIT = 7  # days; a puzzle waits one more for each time that it was failed


class PuzzleState(NamedTuple):
    """The player's stored progress on one puzzle."""

    link: str
    game: str
    played: str = ""  # if it is the player's own mistake: their move in the game
    due: str = ""  # the day from which it waits to be tried; "" once it is solved
    failures: int = 0

    @classmethod
    def parse(cls, stored: dict[str, Any]) -> Self | None:
        state = cls(**{key: stored.get(key) for key in cls._fields})  # type: ignore[arg-type]
        if list(map(type, state)) != [str, str, str, str, int] or state.game not in GAMES:
            return None
        return state if state.failures >= 0 and (not state.due or daily.is_date(state.due)) else None

    @property
    def is_due(self) -> bool:
        return bool(self.due) and self.due <= daily.today()

    @property
    def is_resting(self) -> bool:
        """It was failed, and its day has not come. Solving it now would only show a good memory."""
        return self.due > daily.today()


def state_of(store: Store, link: str) -> PuzzleState | None:
    return PuzzleState.parse(store.get_object(PREFIX + digest(link)))


def cards(store: Store) -> list[PuzzleState]:
    """All stored puzzle states, the longest due first."""
    parsed = {key: PuzzleState.parse(parse_object(text)) for key, text in store.items(PREFIX).items()}
    whole = (state for key, state in parsed.items() if state and key == PREFIX + digest(state.link))
    return sorted(whole, key=lambda state: (state.due, state.link))


def add_own(store: Store, position: Game, played: str) -> PuzzleState:
    if not (state := state_of(store, link := bare_link(position))):
        _save(store, state := PuzzleState(link, position.name, played, daily.today()))
    return state


def note_answer(store: Store, link: str, game: str, is_solved: bool) -> None:
    state = state_of(store, link) or PuzzleState(link, game)
    if state.is_resting:
        return
    if is_solved:
        _save(store, state._replace(due=""))
    else:
        due = date.fromisoformat(daily.today()) + timedelta(min(state.failures + 1, MAX_WAIT))
        _save(store, state._replace(due=due.isoformat(), failures=state.failures + 1))


def next_link(store: Store, game: str, after: str = "") -> str:
    """Within the shipped set its next untried puzzle; else first what is due. "" if nothing is left."""
    stored, links = cards(store), [puzzle.link for puzzle in shipped(game)]
    place, tried = links.index(after) if after in links else 0, {state.link for state in stored}
    untried = [link for link in links[place:] + links[:place] if link not in tried]
    due = [state.link for state in stored if state.game == game and state.is_due]
    return next((link for link in (untried + due if after in links else due + untried) if link != after), "")


def _save(store: Store, state: PuzzleState) -> None:
    store.set_object(PREFIX + digest(state.link), state._asdict())
