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
        card = cls(**{key: stored.get(key) for key in cls._fields})  # type: ignore[arg-type]
        if list(map(type, card)) != [str, str, str, str, int] or card.game not in GAMES:
            return None
        return card if card.failures >= 0 and (not card.due or daily.is_date(card.due)) else None

    @property
    def is_due(self) -> bool:
        return bool(self.due) and self.due <= daily.today()

    @property
    def is_resting(self) -> bool:
        """It was failed, and its day has not come. Solving it now would only show a good memory."""
        return self.due > daily.today()


def card_at(store: Store, link: str) -> PuzzleState | None:
    return PuzzleState.parse(store.get_object(PREFIX + digest(link)))


def cards(store: Store) -> list[PuzzleState]:
    """Those that have waited longest first."""
    parsed = {key: PuzzleState.parse(parse_object(text)) for key, text in store.items(PREFIX).items()}
    whole = (card for key, card in parsed.items() if card and key == PREFIX + digest(card.link))
    return sorted(whole, key=lambda card: (card.due, card.link))


def add_own(store: Store, position: Game, played: str) -> PuzzleState:
    if not (card := card_at(store, link := bare_link(position))):
        _keep(store, card := PuzzleState(link, position.name, played, daily.today()))
    return card


def note_answer(store: Store, link: str, game: str, is_solved: bool) -> None:
    card = card_at(store, link) or PuzzleState(link, game)
    if card.is_resting:
        return
    if is_solved:
        _keep(store, card._replace(due=""))
    else:
        due = date.fromisoformat(daily.today()) + timedelta(min(card.failures + 1, MAX_WAIT))
        _keep(store, card._replace(due=due.isoformat(), failures=card.failures + 1))


def next_link(store: Store, game: str, after: str = "") -> str:
    """Within the shipped set its next untried puzzle; else first what is due. "" if nothing is left."""
    stored, links = cards(store), [puzzle.link for puzzle in shipped(game)]
    place, tried = links.index(after) if after in links else 0, {card.link for card in stored}
    untried = [link for link in links[place:] + links[:place] if link not in tried]
    due = [card.link for card in stored if card.game == game and card.is_due]
    return next((link for link in (untried + due if after in links else due + untried) if link != after), "")


def _keep(store: Store, card: PuzzleState) -> None:
    store.set_object(PREFIX + digest(card.link), card._asdict())
