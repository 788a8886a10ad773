"""What has happened on each deal, as small entries that are only ever added.

| Fact | Key | Text |
|---|---|---|
| A game ended | `fact:DEAL:ended:CRC` | its save, without the link |
| Help was taken | `fact:DEAL:helped:CRC` | `at`, the time |
| A game's statistics were started afresh | `fact:afresh:GAME:CRC` | `at` |

`CRC` is that of the text. So two devices never disagree about a key, and their facts merge in any order.
"""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from app.platform.storage import Store, as_text, parse_object
from app.play.game import saves
from app.play.game.saves import Save

PREFIX = "fact:"
AFRESH = f"{PREFIX}afresh:"

Entry = tuple[str, str]  # a key and its text


def ended(save: Save) -> Entry:
    return _entry(f"{prefix_of(save.deal)}ended:", as_text(save._replace(link="").to_json()))


def helped(deal: str, at: float) -> Entry:
    return _entry(f"{prefix_of(deal)}helped:", as_text({"at": at}))


def afresh(game: str, at: float) -> Entry:
    return _entry(f"{AFRESH}{game}:", as_text({"at": at}))


def prefix_of(deal: str) -> str:
    return f"{PREFIX}{deal}:"


def _entry(prefix: str, text: str) -> Entry:
    return f"{prefix}{zlib.crc32(text.encode()):08x}", text


def is_in_earnest(save: Save) -> bool:
    """Whether its end is a result: it is not watched, practice, a tutorial or begun as a later attempt."""
    is_watched = save.mode.is_apart and save.seat is None
    return save.mode.is_saved and not (is_watched or save.practice or save.attempt)


def is_result(save: Save) -> bool:
    return save.is_over and is_in_earnest(save)


@dataclass
class Facts:
    results: dict[str, list[Save]] = field(default_factory=dict)  # by deal
    helped: dict[str, float] = field(default_factory=dict)  # by deal: when help was first taken
    afresh: dict[str, float] = field(default_factory=dict)  # by game: when it was last started afresh

    @classmethod
    def of(cls, entries: Mapping[str, str]) -> Self:
        """Damaged entries are left out."""
        facts = cls()
        for key, text in entries.items():
            stored = parse_object(text)
            match key.split(":"), stored:
                case [_, _, "ended", _], _ if result := Save.parse("", stored):
                    facts.add_result(result)
                case [_, "afresh", game, _], {"at": at} if saves.is_time(at):
                    facts.afresh[game] = max(at, facts.afresh.get(game, at))
                case [_, deal, "helped", _], {"at": at} if saves.is_time(at):
                    facts.helped[deal] = min(at, facts.helped.get(deal, at))
        return facts

    @classmethod
    def on(cls, store: Store, deal: str) -> Self:
        """One deal's. They must have been fetched, which `routes` does before it shows a game."""
        facts = cls.of(store.items(prefix_of(deal)) | store.items(AFRESH))
        for save in saves.on_deal(store, deal):  # filing turns a finished game into a fact a moment later
            facts.add_result(save._replace(id="", link=""))
        return facts

    def add_result(self, save: Save) -> None:
        if is_result(save):
            self.results.setdefault(save.deal, []).append(save)

    def now(self) -> float:
        """The time for a new fact. It is after all of these, even if the clock has been set back."""
        endings = [result.updated for results in self.results.values() for result in results]
        return saves.moment_after(max([0.0, *endings, *self.helped.values(), *self.afresh.values()]))


def note_help(store: Store, deal: str) -> None:
    if deal not in (known := Facts.on(store, deal)).helped:
        store.file(*helped(deal, known.now()))
