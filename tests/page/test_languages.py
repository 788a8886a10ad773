"""The catalogues are complete, and everything that the page shows goes through them."""

import re
from functools import cache
from itertools import combinations
from string import Formatter

import pytest
from babel.messages import Catalog

from app.games import has_extra
from app.platform import i18n
from app.play.game.opponents import OPPONENTS
from keltis_core import Game, to_link
from keltis_core.errors import MESSAGES
from keltis_core.rules import GAMES
from keltis_tools.catalogues import LOCALES, extract, forms, read, unfinished, update
from keltis_tools.site.prerender import catalogues
from tests.fake_page import FakePage
from tests.page.tables import play
from tests.playing import finished, record

TRANSLATED = [language for language in i18n.LANGUAGES if language != "en"]
each_language = pytest.mark.parametrize("language", TRANSLATED)
PLAYERS = {"players": ["Ash", "Alder"]}
MEND = "run `python -m keltis_tools.catalogues`, then see docs/translating.md"

AVOIDED = {
    "en": r"\b(fields?|pieces?|lanes?|goal|shuts?|bots?|relays?|deals?|slips?|blunders?|rivals?|match)\b"
    r"|(?<!wishing )\bstones?\b",
    "de": r"\b(Bots?|Relays?|Tisch\w*|Tagespartie\w*|Steine?n?|Match)\b",
    "nl": r"\b(bots?|relays?|tafels?|dagpartij\w*|doelgebied|stenen|steen|wegen|match|series?|hints?)\b",
}
# Common words that are words in none of the other languages.
TELLTALES = {
    "en": r"\b(the|and|you|your|with|this|not|from|are)\b",
    "de": r"\b(und|oder|nicht|eine?[mnrs]?|dein\w*|diese[mnrs]?|du|das|der|ist|mit|auf|für|zu|von)\b|[ß„]",
    "nl": r"\b(het|een|niet|van|voor|naar|jouw|zijn|wordt|deze|geen|met|op)\b",
}
# Words that would be wrong after a 1, and the placeholders that hold words rather than a number.
PLURALS = {
    "en": r"\w+[^\Wsu]s|dice|are|fit|lie",
    "de": r"Punkten?|Karten|Partien|Zügen?|Aktionen|Figuren|Felder|Schritte|Tage|Spieler|sind|passen|liegen",
    "nl": r"punten|kaarten|tegels|partijen|beurten|zetten|pionnen|velden|stappen|dagen|spelers|zijn|passen",
}
NOT_NUMBERS = "name|this|that|card|tile|field|colour|bot|game|move|faces|where|value|address|server|numbers"

template = cache(extract)


@cache
def catalogue(language):
    return read(LOCALES / f"{language}.po")


def messages(of):
    return {forms(message.id) for message in of if message.id}


def translations(language):
    return {form for message in catalogue(language) if message.id for form in forms(message.string)}


def placeholders(text):
    return {name for _text, name, _format, _conversion in Formatter().parse(text) if name is not None}


def test_every_catalogue_is_a_language_on_offer():
    assert {path.stem for path in LOCALES.glob("*.po")} == set(TRANSLATED)


@each_language
def test_no_entry_is_missing_fuzzy_or_obsolete(language):
    assert messages(catalogue(language)) == messages(template()), MEND
    assert not unfinished(catalogue(language)), MEND
    assert not catalogue(language).obsolete, MEND


@each_language
def test_translations_have_the_placeholders_of_their_messages(language):
    for message in list(catalogue(language))[1:]:
        count = {"n"} if message.pluralizable else set()  # a singular may do without it
        wanted = placeholders(forms(message.id)[-1]) | count
        *singulars, last = forms(message.string)
        assert placeholders(last) == wanted, message.id
        assert all(placeholders(form) | count == wanted for form in singulars), message.id


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_one_word_is_used_for_one_thing(language):
    """docs/translating.md has the words. Programmers' errors, and the one note on relays, may use others."""
    texts = [
        re.sub(r"\{\w+\}|\u00ad", "", form)
        for message in (template() if language == "en" else catalogue(language))
        if message.id
        and not re.search(r"^A bot needs|^Tile \{card\} must|wss://|Nostr", forms(message.id)[0])
        for form in forms(message.id if language == "en" else message.string)
    ]
    assert [text for text in texts if re.search(AVOIDED[language], text, re.IGNORECASE)] == []


@each_language
def test_no_entry_has_the_words_of_another_language(language):
    foreign = "|".join(words for other, words in TELLTALES.items() if other != language)
    texts = [re.sub(r"\{\w+\}", "", text) for text in translations(language)]
    assert [text for text in texts if re.search(foreign, text, re.IGNORECASE)] == []


@pytest.mark.parametrize("language", i18n.LANGUAGES)
def test_every_text_with_a_count_has_plural_forms(language):
    """The engine's errors count only its limits and what exceeds them, none of which is 1."""
    counts = rf"\{{(?!({NOT_NUMBERS})\}})\w+\}}( \w+){{0,3}} ({PLURALS[language]})\b"
    texts = [
        message.id if language == "en" else message.string
        for message in (template() if language == "en" else catalogue(language))
        if message.id and not message.pluralizable and message.id not in MESSAGES.values()
    ]
    assert [text for text in texts if re.search(counts, text)] == []


def test_no_two_languages_have_a_sentence_in_common():
    english = {form for message in messages(template()) for form in message}
    for one, other in combinations([english, *map(translations, TRANSLATED)], 2):
        assert [text for text in one & other if len(re.findall(r"(?<![{\w])[^\W\d]+", text)) > 2] == []


def test_translating_a_new_message_leaves_it_open_in_the_next_language(tmp_path):
    new = Catalog()
    new.add("Good luck!")
    update(tmp_path / "de.po", new)["Good luck!"].string = "Viel Glück!"
    assert unfinished(update(tmp_path / "nl.po", new)) == ["Good luck!"]


def test_updating_a_catalogue_adds_new_messages_and_drops_unused_ones(tmp_path):
    path = tmp_path / "de.po"
    text = (LOCALES / "de.po").read_text(encoding="utf-8")
    path.write_text(text.replace('msgid "QR code"', 'msgid "A message that is gone"'), encoding="utf-8")
    update(path, template())
    assert "QR code" in unfinished(read(path))
    assert "A message that is gone" not in path.read_text(encoding="utf-8")
    assert read(path)["Rules"].string == "Regeln"


def shown(page):
    """All that can be read or heard now: text, labels, tooltips and announcements."""
    elements = page.find()
    labels = [
        element.get(name) or "" for element in elements for name in ("aria-label", "title", "placeholder")
    ]
    tips = [page.app.screen.explain(element["data-tip"]) for element in elements if "data-tip" in element]
    text = re.sub(r"<(textarea|style).*?</\1>|<[^>]*>|&\w+;", " ", page.host.html, flags=re.DOTALL)
    spoken, page.host.spoken = page.host.spoken, []
    return " ".join([page.app.screen.title(), text, *labels, *tips, *spoken])


def tour(page):
    """Visit every screen and dialog, and play each game to its end."""
    for route in ("", "/strategy/dice", "/games", "/stats", "klt1-cut"):
        page.open(route)
        yield
    page.open("")
    for control in ("menu", "opponents"):
        page.click(id=control)
        yield
        page.click(id="dialog-close")
    for dialog in ("settings", "open", *(f"rules {game}" for game in GAMES)):
        page.app.dispatch("dialog", dialog)
        yield
    for game in GAMES:
        yield from tour_of_game(page, game)
    yield from tour_of_coach(page)
    for route in ("/games", "/stats"):
        page.open(route)
        yield


def tour_of_coach(page):
    page.open(to_link(Game.from_record(finished("dice") | PLAYERS)))
    for control in ("analyse", "warning", "answer", "best-0", "menu"):
        page.click(id=control)
        yield
    for route in ("/days/dice", "/puzzles/dice"):
        page.open(route)
        yield
    for control in ("next-puzzle", "give-up"):
        page.click(id=control)
        yield


def tour_of_game(page, game):
    if has_extra(game, "editor"):
        page.open("/editor")
        page.app.dispatch("game", game)
        yield
    page.open(f"/learn/{game}")
    yield
    page.open(to_link(Game.from_record(record(game, table={"bots": [None, "easy"]}) | PLAYERS)))
    page.take_device()
    if has_extra(game, "coach"):
        page.click(id="hint")
    yield
    for name in [
        "menu",
        "text",
        "resign",
        "rules",
        "take_over",
        "share",
        "seat",
    ]:
        page.app.dispatch("table_dialog", name)
        yield
    page.app.dispatch("close")
    if game != "dice":
        page.click(id="eye")
        yield
    page.app.dispatch("escape")
    page.app.dispatch("show", "0")
    yield
    page.app.dispatch("present")
    while not play(page, 23).is_over:
        yield
    yield


@each_language
def test_every_screen_and_whole_games_in_each_language(language):
    page = FakePage()
    i18n.use(language, catalogues(LOCALES.parent)[f"locales/{language}.mo"])
    text = " ".join(shown(page) for _stop in tour(page))
    assert catalogue(language)["Total"].string in text
    assert "{" not in text
    english = {form for message in messages(template()) for form in message if form.count(" ") >= 2}
    assert not [form for form in english if form in text]


class Wordless:
    """A catalogue that leaves of each message only its placeholders."""

    def gettext(self, message):
        assert message in template()
        return " ".join(["§", *(f"{{{name}}}" for name in placeholders(message))])

    def ngettext(self, singular, _plural, _n):
        return self.gettext(singular)


def test_no_word_goes_past_the_catalogue(monkeypatch):
    page = FakePage()
    i18n.use("wordless")
    monkeypatch.setattr(i18n, "_catalogue", Wordless())
    words = {word for _stop in tour(page) for word in re.findall(r"[^\W\d]{3,}", shown(page))}
    names = {opponent.name for opponent in OPPONENTS.values()}
    assert words == {"Keltis", "Ash", "Alder", "Esc", *names, *i18n.LANGUAGES.values()}
