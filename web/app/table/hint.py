"""Asking the coach for a hint."""

from collections.abc import Sequence
from typing import Any

from app.platform.host import Host
from app.platform.i18n import _
from app.table.phrases import advice_text
from keltis_core.coach.advice import advise
from keltis_core.view import View

SECONDS = 1.0
SECONDS_WITHOUT_WORKER = 0.15


async def ask_hint(host: Host, view: View[Any], names: Sequence[str]) -> tuple[str, str]:
    """The suggested move, and that move with its reason in words."""
    try:
        advice = await host.think(advise, view, None, SECONDS, brief=(view, None, SECONDS_WITHOUT_WORKER))
        return advice.best.move, advice_text(view, advice, names)
    except Exception:  # a fault in the coach must not stop the game
        return "", _("The coach has no advice here.")
