"""The lines that lead to a table with distant friends, as the start screen and other lists show them."""

from app.games import game_name
from app.platform.html import Html
from app.platform.i18n import _
from app.play.online.lines import TableLine
from app.ui.durations import time_left
from app.ui.widgets import line_button


def render(table: TableLine) -> Html:
    sign, state = {
        "mine": ("i-play", _("Your turn")),
        "result": ("i-crown", _("The game is over: see the result")),
        "begun": ("i-play", _("Your turn") if table.state == "mine" else _("The next game has begun.")),
        "closed": ("i-info", _("The game was called off.")),
        "replaced": ("i-info", _("The computer has taken your seat")),
        "no_seat": ("i-info", _("You did not get the seat")),
        "said": ("i-chat", _("A message for you")),
        "invited": ("i-invite", _("You are invited")),
        "declined": ("i-info", _("Your invitation was declined")),
        "waiting": ("i-invite", _("Waiting for players")),
        "pending": ("i-upload", _("Your move is not sent yet")),
    }.get(table.news or ("pending" if table.is_pending else table.state), ("i-check", _("Their turn")))
    if table.time_left is not None:
        state = f"{state} · {time_left(table.time_left)}"
    about = " · ".join(filter(None, [table.game and game_name(table.game), ", ".join(table.others)]))
    return line_button(
        sign, state, about, "go", table.address, "mine" * bool(table.news), data_news=table.news or None
    )
