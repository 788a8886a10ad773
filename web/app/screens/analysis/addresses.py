"""`/analysis/LINK/MOVES/LINE`: a game, how many of its moves are played, and other moves tried after them."""

from app.games import has_extra
from app.platform.i18n import N_
from app.play.start import study
from app.screens.analysis.screen import AnalysisScreen, address_of, line_from
from app.ui.refusal import Refusal
from app.ui.screen import Screen, Shell
from keltis_core import from_link


def board(app: Shell, link: str, moves: str = "", line: str = "") -> Screen | None:
    game = from_link(link)
    if not has_extra(game.name, "coach"):
        return None
    if not game.is_over:
        cause = N_("Only a finished game can be analysed, as the analysis shows every hand.")
    elif study.is_unconfirmed(app.store, game):
        cause = N_("The analysis shows every hand, so it opens once the last move has been sent.")
    elif study.spoils_contest(app.store, game):
        cause = N_("You are still playing this game. Finish it first.")
    elif not (moves or line):
        return AnalysisScreen(app, game, None, ())
    elif moves.isascii() and moves.isdigit() and len(moves) < 5:
        return AnalysisScreen(app, game, min(int(moves), len(game.history)), line_from(line))
    else:
        return None
    return Refusal(app, address_of(link), N_("Analysis"), cause)
