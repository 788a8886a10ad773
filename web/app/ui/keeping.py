"""The one offer to keep the link that brings a player's games back."""

from app.platform.i18n import _
from app.ui.screen import Shell

OFFERED = "offered-link"  # in the store


def offer(app: Shell) -> None:
    """For a screen that has just seen that there is something to lose."""
    if app.store.get(OFFERED) is None and not app.store.problem:
        note_offered(app)
        text = _(
            "Your games and friends are only in this browser, which may clear them. "
            "A link can bring them back."
        )
        app.toast(text, _("Get my link"), lambda: app.go("/devices"))


def note_offered(app: Shell) -> None:
    app.store.set(OFFERED, "yes")
