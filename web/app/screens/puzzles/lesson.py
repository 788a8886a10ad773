"""A lesson of a strategy page: a puzzle that says what to look for, and leads on to the next lesson."""

from functools import partial

from app.games import strategy_of
from app.platform.i18n import _
from app.screens.puzzles.kinds import BestMove
from app.screens.puzzles.solving import PuzzleScreen, PuzzleWords
from app.ui.screen import Screen, Shell
from keltis_core import from_link


def lesson(app: Shell, game: str, number: str) -> Screen | None:
    links = {str(place): each.link for place, each in enumerate(strategy_of(game), 1)}
    if number not in links:
        return None
    position = from_link(links[number])
    kind = BestMove(position.view(position.to_move or 0))
    return PuzzleScreen(app, position, kind, partial(_words, game, int(number)))


def _words(game: str, number: int) -> PuzzleWords:
    lessons, page = strategy_of(game), f"/strategy/{game}"
    own, way_out = lessons[number - 1], (_("Strategy"), page)
    task = (
        _("Lesson {n} of {total}", n=number, total=len(lessons)),
        f"{own.title}. {_('Find the best move.')}",
    )
    onward = (_("Next lesson"), f"{page}/{number + 1}") if number < len(lessons) else way_out
    return PuzzleWords(f"{page}/{number}", task, own.text, way_out, onward)
