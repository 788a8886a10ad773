"""The player's puzzles: their own mistakes, and how they did at any. A puzzle is its position's link."""

import time
from collections import Counter
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple, Self

from app.platform.storage import Store, as_text, parse_object
from app.play.coach.positions import bare_link, bare_link_of, digest
from app.play.game import shelves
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
    # These may be left out:
    is_whole_turn: bool = False
    source: str = ""  # the id of the game in which that mistake was made
    added: int = 0  # when, in seconds

    @classmethod
    def parse(cls, stored: dict[str, Any]) -> Self | None:
        later = {key: cls._field_defaults[key] for key in ("is_whole_turn", "source", "added")}
        state = cls(**{key: stored.get(key, later.get(key)) for key in cls._fields})  # type: ignore[arg-type]
        if list(map(type, state)) != [str, str, str, str, int, bool, str, int] or state.game not in GAMES:
            return None
        return state if state.failures >= 0 and (not state.due or daily.is_date(state.due)) else None

    @property
    def address(self) -> str:
        return address_of(self.link, self.is_whole_turn)

    @property
    def labels(self) -> list[str]:
        """What the archive finds it by."""
        latest_first = of_game(self.game) + shelves.latest_first(self.added)
        return [latest_first, *([_due_in(self.game) + self.due] if self.due else [])]

    @property
    def progress(self) -> tuple[int, bool, str]:
        """It rises with every answer. So of two devices' states, the higher one is the later."""
        return self.failures, self.is_solved, self.due

    @property
    def is_solved(self) -> bool:
        return not self.due

    @property
    def is_due(self) -> bool:
        return bool(self.due) and self.due <= daily.today()

    @property
    def is_resting(self) -> bool:
        """It was failed, and its day has not come. Solving it now would only show a good memory."""
        return self.due > daily.today()


def address_of(link: str, is_whole_turn: bool = False) -> str:
    return f"/turn/{link}" if is_whole_turn else f"/puzzle/{link}"


def shipped_addresses(game: str) -> list[str]:
    return [address_of(puzzle.link, puzzle.is_whole_turn) for puzzle in shipped(game)]


async def fetch_all(store: Store, game: str) -> None:
    await store.fetch(of_game(game))


async def fetch_one(store: Store, position: dict[str, Any]) -> None:
    link = bare_link_of(position)
    await store.fetch(_key(link, False), _key(link, True))


async def fetch_next(store: Store, game: str) -> None:
    """What `next_address` needs."""
    await store.fetch(*(_key(puzzle.link, puzzle.is_whole_turn) for puzzle in shipped(game)))
    await store.fetch(_due_in(game), limit=2)  # the first may be the one that is shown


async def count_due(store: Store) -> dict[str, int]:
    """By game: how many puzzles wait, where any do."""
    due = Counter({game: await store.count(_due_in(game), _due_in(game) + daily.today()) for game in GAMES})
    if store.archive_problem:
        due.update(state.game for state in _parse_all(store.local_items(PREFIX)) if state.is_due)
    return +due


def state_of(store: Store, link: str, is_whole_turn: bool = False) -> PuzzleState | None:
    return PuzzleState.parse(store.get_object(_key(link, is_whole_turn)))


def cards(store: Store) -> list[PuzzleState]:
    """The puzzle states that are at hand, the longest due first."""
    return _parse_all(store.items(PREFIX))


def _parse_all(entries: Mapping[str, str]) -> list[PuzzleState]:
    parsed = {key: PuzzleState.parse(parse_object(text)) for key, text in entries.items()}
    whole = (state for key, state in parsed.items() if state and key == _key(state.link, state.is_whole_turn))
    return sorted(whole, key=lambda state: (state.due, state.link))


async def add_own(store: Store, position: Game, played: str = "", source: str = "") -> PuzzleState:
    """A new puzzle waits from today on. One that is there keeps its progress."""
    link = bare_link(position)
    await store.fetch(_key(link, False))
    was = state_of(store, link)
    state = was or PuzzleState(link, position.name, due=daily.today(), added=int(time.time()))
    state = state._replace(played=state.played or played, source=state.source or source)
    if state != was:
        _save(store, state)
    return state


def note_answer(store: Store, link: str, game: str, is_solved: bool, is_whole_turn: bool = False) -> None:
    new = PuzzleState(link, game, is_whole_turn=is_whole_turn, added=int(time.time()))
    state = state_of(store, link, is_whole_turn) or new
    if state.is_resting:
        return
    if is_solved:
        _save(store, state._replace(due=""))
    else:
        due = date.fromisoformat(daily.today()) + timedelta(min(state.failures + 1, MAX_WAIT))
        _save(store, state._replace(due=due.isoformat(), failures=state.failures + 1))


def next_address(store: Store, game: str, after: str = "") -> str:
    """Within the shipped set its next untried puzzle; else first what is due. "" if nothing is left."""
    stored, known = cards(store), shipped_addresses(game)
    place, tried = known.index(after) if after in known else 0, {state.address for state in stored}
    untried = [address for address in known[place:] + known[:place] if address not in tried]
    due = [state.address for state in stored if state.game == game and state.is_due]
    return next((each for each in (untried + due if after in known else due + untried) if each != after), "")


def _key(link: str, is_whole_turn: bool) -> str:
    return PREFIX + digest(address_of(link, True) if is_whole_turn else link)


def _save(store: Store, state: PuzzleState) -> None:
    store.file(_key(state.link, state.is_whole_turn), as_text(state._asdict()))


def of_game(game: str) -> str:
    return f"puzzle:{game}:"


def _due_in(game: str) -> str:
    return f"due:{game}:"
