"""Bring the translations in step with the code: `python -m keltis_tools.catalogues [NEW_LANGUAGE ...]`."""

import ast
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from keltis_tools.site.sources import CORE, WEB

LOCALES = WEB / "locales"
PACKAGES = (WEB / "app", CORE)
KEYWORDS: dict[str, Any] = {"_": None, "N_": None, "ngettext": (1, 2), "Counted": (1, 2)}


def _calls(file: Any, keywords: Any, comment_tags: object, options: object) -> Iterator[Any]:
    """An extraction method for Babel, whose own misses calls inside f-strings before Python 3.12."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in keywords:
            texts = tuple(str(arg.value) if isinstance(arg, ast.Constant) else None for arg in call.args)
            yield call.lineno, call.func.id, texts, []


def extract() -> Catalog:
    """Every message of the page and the engine, with the files that use it."""
    template = Catalog()
    for package in PACKAGES:
        for path in sorted(package.rglob("*.py")):
            place = path.relative_to(package.parent).as_posix()
            for line, message, _comments, _context in extract_from_file(_calls, path, KEYWORDS):
                template.add(message, locations=[(place, line)])
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def unfinished(catalogue: Catalog) -> list[str]:
    """The messages whose translation is missing or still marked fuzzy."""
    return [
        forms(message.id)[0]
        for message in catalogue
        if message.id and (message.fuzzy or not all(forms(message.string or "")))
    ]


def forms(text: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    """A text, or its singular and plural."""
    return (text,) if isinstance(text, str) else tuple(text)


def update(path: Path, template: Catalog) -> Catalog:
    catalogue = read(path) if path.exists() else _blank(path.stem)
    # Babel takes new messages over as they are, so without a copy all languages would share one translation.
    catalogue.update(deepcopy(template), update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    return catalogue


def _blank(language: str) -> Catalog:
    comment = "# Keltis. See docs/translating.md."
    unnamed = {"last_translator": "none", "language_team": "none", "msgid_bugs_address": "none"}
    catalogue = Catalog(
        language, header_comment=comment, project="Keltis", version="1", fuzzy=False, **unnamed
    )
    catalogue.revision_date = catalogue.creation_date
    return catalogue


def main(new_languages: list[str]) -> None:
    template = extract()
    for path in sorted({*LOCALES.glob("*.po"), *(LOCALES / f"{code}.po" for code in new_languages)}):
        catalogue = update(path, template)
        print(f"{path.name}: {len(catalogue)} messages, {len(unfinished(catalogue))} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
