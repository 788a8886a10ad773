"""The one offer to keep the link that brings a player's games back."""

from app.platform.html import Html
from app.platform.i18n import _
from app.platform.storage import Store
from app.ui.widgets import line_button

OFFERED = "offered-link"  # in the store


def offer(store: Store) -> Html | None:
    """For a screen that has seen that there is something to lose. Only the first to ask gets it."""
    if store.get(OFFERED) is not None or store.problem:
        return None
    note_offered(store)
    about = _("One link brings them back, on any device")
    return line_button("i-device", _("Keep your games safe"), about, "go", "/devices", "mine", id="keep-link")


def note_offered(store: Store) -> None:
    store.set(OFFERED, "yes")
