"""`/analysis/LINK/MOVES/LINE`: a game, how many of its moves are played, and other moves tried after them.

With `again` in place of a line, the mistake that was made there is to be tried again.
"""

from app.games import has_extra
from app.platform.i18n import N_
from app.play.game.table_info import TableInfo
from app.screens.analysis.screen import AGAIN, AnalysisScreen, address_of, line_from
from app.ui.refusal import Refusal
from app.ui.screen import Screen, Shell
from keltis_core import from_link


def board(app: Shell, link: str, moves: str = "", line: str = "") -> Screen | None:
    game = from_link(link)
    if not has_extra(game.name, "coach"):
        return None
    if not game.is_over:
        cause = N_("Only a finished game can be analysed, as the analysis shows every hand.")
    elif TableInfo.of(game.record()).unopened:
        cause = N_(
            "A player has not opened their part of the shuffle, so some cards of this game are unknown."
        )
    elif not (moves or line):
        return AnalysisScreen(app, game, None, ())
    elif moves.isascii() and moves.isdigit() and len(moves) < 5:
        place, is_retry = min(int(moves), len(game.history)), line == AGAIN
        return AnalysisScreen(app, game, place, () if is_retry else line_from(line), is_retry)
    else:
        return None
    return Refusal(app, address_of(link), N_("Analysis"), cause)
