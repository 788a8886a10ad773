"""Finds text and controls that are clipped, covered or overlapping, and type under 8 px.

Some things are meant to be so. A player's name (in `<bdi>`) may end in an ellipsis while a few letters
are left, except on the score sheet, and so may what a rival did while a few words are left. Pieces inside
an element with `data-stacked` may lie on each other.
"""

from pathlib import Path

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def faults(page, may_scroll=False):
    """One line for each fault. With `may_scroll`, what scrolling brings into view is not clipped."""
    return page.evaluate(_SCRIPT, may_scroll)


def set_font_size(page, pixels):
    """As in the browser's settings, where 16 is usual."""
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
