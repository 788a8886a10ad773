"""Who is in a club. It knows no network, storage or screen."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple, Self

from app.platform.i18n import without_controls
from app.play.channel.events import is_hex
from app.play.club.cards import MemberCard, Moment
from app.play.online.clock import HOUR
from app.play.person.profile import sound_text
from keltis_core.checks import MAX_NAME

MAX_MEMBERS = 24
MAX_FORMER = 72  # of those who have gone, the latest are remembered
_MAX_WRITTEN_NAME = 80  # characters as JSON writes them, so that the whole roll fits into an entry


class Member(NamedTuple):
    key: str
    name: str
    joined: Moment
    gone: Moment | None = None
    is_removed: bool = False

    @classmethod
    def of(cls, data: object) -> Self | None:
        match data:
            case [key, name, since, until, bool(is_removed)] if is_hex(key, 64):
                joined, gone = Moment.of(since), Moment.of(until)
                return joined and cls(key, clean_name(name), joined, gone, is_removed and bool(gone))
        return None

    def for_roll(self) -> Self:
        name = self.name
        while len(json.dumps(name)) > _MAX_WRITTEN_NAME:
            name = name[:-1]
        return self._replace(name=name)


def clean_name(text: object) -> str:
    return without_controls(sound_text(text, MAX_NAME)).strip()


def members_of(
    roll: Iterable[Member], cards: Mapping[str, MemberCard], known: Collection[str], now: float
) -> dict[str, Member]:
    """By key, in the order in which they joined: the members, and those who have gone.

    The organiser's `roll` keeps its places. So do those `known` to this device for more than an hour,
    whatever a newcomer says about when they came. The other places go to the earliest.
    """
    listed = {member.key: member for member in roll}
    everybody = listed | {key: _with_card(key, listed.get(key), card) for key, card in cards.items()}

    def precedence(member: Member) -> tuple[bool, bool, float, str]:
        is_settled = member.key in known and member.joined.at < now - HOUR
        return member.key not in listed, not is_settled, member.joined.at, member.key

    present = sorted((member for member in everybody.values() if not member.gone), key=precedence)
    former = sorted((member.gone.at, member.key) for member in everybody.values() if member.gone)
    kept = [*present[:MAX_MEMBERS], *(everybody[key] for _at, key in former[-MAX_FORMER:])]
    return {member.key: member for member in sorted(kept, key=lambda member: (member.joined.at, member.key))}


def _with_card(key: str, listed: Member | None, card: MemberCard) -> Member:
    if listed and listed.gone:
        return listed
    return Member(key, clean_name(card.profile.name), listed.joined if listed else card.joined, card.left)
