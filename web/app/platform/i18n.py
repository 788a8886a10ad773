"""The one catalogue that all text goes through: gettext, with English as the source language."""

import gettext
import re
from io import BytesIO
from typing import NamedTuple

LANGUAGES = {"en": "English", "de": "Deutsch", "nl": "Nederlands"}
NAME_OPENS, NAME_CLOSES = "\u2068", "\u2069"  # Unicode's isolates; `html.py` writes them as <bdi>
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")

_catalogue = gettext.NullTranslations()
_language = "en"


def use(language: str, compiled: bytes | None = None) -> None:
    """Switch to a language, given its compiled (.mo) catalogue. English needs none."""
    global _catalogue, _language
    _catalogue = gettext.GNUTranslations(BytesIO(compiled)) if compiled else gettext.NullTranslations()
    _language = language


def language() -> str:
    return _language


def _(message: str, /, **values: object) -> str:
    """Translate a message and fill in its `{placeholders}`."""
    text = _catalogue.gettext(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message that counts something; the count is `{n}`."""
    return _catalogue.ngettext(singular, plural, n).format(n=n, **values)


class Counted(NamedTuple):
    """Marks a message that counts for the catalogue, as `N_` does any other."""

    singular: str
    plural: str

    def form_for(self, n: int) -> str:
        """The translation that suits this count, with its placeholders still to be filled in."""
        return _catalogue.ngettext(self.singular, self.plural, n)


def without_controls(text: str) -> str:
    """Text without the characters that break a line or steer its direction."""
    return _CONTROLS.sub("", text)


def isolated(name: str) -> str:
    """A player's text, for use inside any message: it cannot turn the line, and no browser translates it."""
    return f"{NAME_OPENS}{without_controls(name)}{NAME_CLOSES}"


def N_(message: str) -> str:
    """Mark a message for the catalogue where it is defined; `_` translates it where it is shown."""
    return message
