"""Lines of text at a table. Each message repeats its signer's latest, so they wait for one who is away."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from app.platform.i18n import N_, _, without_controls
from app.play.game.saves import is_time
from app.play.person.profile import sound_text

MAX_LENGTH = 200  # characters of a remark
MAX_REMARKS, MAX_WRITTEN = 20, 4000  # in a message: so many, and so many characters as JSON writes them
MAX_KEPT = 100  # at a table
PHRASES = {
    "luck": N_("Good luck!"),
    "well-played": N_("Well played"),
    "ouch": N_("Ouch!"),
    "thinking": N_("Let me think…"),
    "thanks": N_("Thanks for the game"),
}


class Remark(NamedTuple):
    at: float  # by its writer's clock, and later than their last one
    text: str
    is_phrase: bool = False  # then the text is a key of PHRASES, which each reads in their own language

    @property
    def words(self) -> str:
        return _(PHRASES[self.text]) if self.is_phrase else self.text


class Said(NamedTuple):
    player: int
    remark: Remark


def cleaned(text: str) -> str:
    return without_controls(" ".join(sound_text(text, MAX_LENGTH).split()))


def remark_of(data: object) -> Remark | None:
    match data:
        case [at, str(text), bool(is_phrase)] if is_time(at) and len(text) <= MAX_LENGTH:
            if text in PHRASES if is_phrase else cleaned(text):
                return Remark(at, cleaned(text), is_phrase)
    return None


def remarks_of(data: object) -> tuple[Remark, ...]:
    """A malformed one is left out, and the move that it came with still counts."""
    return latest(filter(None, map(remark_of, data[:MAX_REMARKS]))) if isinstance(data, list) else ()


def latest(remarks: Iterable[Remark]) -> tuple[Remark, ...]:
    """As many as fit into a message."""
    fitting = sorted(set(remarks))[-MAX_REMARKS:]
    while len(json.dumps(fitting)) > MAX_WRITTEN:
        del fitting[0]
    return tuple(fitting)


def conversation(stored: list[list[Any]]) -> list[Said]:
    """From a stored table's `talk`."""
    pairs = (each for each in stored if isinstance(each, list) and len(each) == 2 and type(each[0]) is int)
    return [Said(player, remark) for player, data in pairs if (remark := remark_of(data))]


def extended(stored: list[list[Any]], heard: Iterable[Said]) -> list[list[Any]]:
    """New remarks follow the known ones. One that has been dropped for its age is not new."""
    known = conversation(stored)
    oldest = min(said.remark.at for said in known) if len(known) >= MAX_KEPT else 0
    new = sorted(
        {said for said in heard if said.remark.at > oldest}.difference(known), key=lambda said: said.remark
    )
    return [[said.player, list(said.remark)] for said in [*known, *new]][-MAX_KEPT:] if new else stored
