"""What a member writes in the members' channel. A card has all that its writer says. Any two merge."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple, Self, TypeGuard

from app.play.channel.channel import Data, EntryRules
from app.play.channel.events import is_hex
from app.play.game.saves import is_time
from app.play.game.series import is_score
from app.play.online import talk
from app.play.online.talk import Remark
from app.play.person.identity import SHORT, Credential
from app.play.person.profile import PlayerProfile

MAX_SEASONS = 10_000
MAX_DAILY, MAX_BEFRIENDED, MAX_WANTS = 6, 48, 6
_MAX_DAILY_NAME = 32


def is_season(value: object) -> TypeGuard[int]:
    return type(value) is int and 0 <= value < MAX_SEASONS


class Moment(NamedTuple):
    season: int  # for somebody who came or went: the one that was running, or else the next
    at: float

    @classmethod
    def of(cls, data: object) -> Self | None:
        match data:
            case [season, at] if is_season(season) and is_time(at):
                return cls(season, at)
        return None


class MemberCard(NamedTuple):
    joined: Moment
    left: Moment | None = None
    profile: PlayerProfile = PlayerProfile()
    person: tuple[float, Credential] | None = None  # who the writer is, and since when
    season: int = 0  # the latest that the writer's device has followed
    remarks: tuple[Remark, ...] = ()
    daily: Mapping[str, int] = {}  # by day and game: the score
    befriended: frozenset[str] = frozenset()  # how the keys start of those whom the writer has invited
    wants: tuple[Moment, ...] = ()  # the seasons of which the writer lacks entries or moves, and since when

    @classmethod
    def parse(cls, data: Data) -> Self | None:
        """What is malformed is left out."""
        if not (joined := Moment.of(data.get("joined"))):
            return None
        card = cls(
            joined=joined,
            left=Moment.of(data.get("left")),
            profile=PlayerProfile.parse(data.get("profile")),
            person=_person(data.get("person")),
            season=season if is_season(season := data.get("season")) else 0,
            remarks=talk.remarks_of(data.get("remarks")),
            daily=_daily(data.get("daily")),
            befriended=frozenset(key for key in listed(data, "befriended") if is_hex(key, SHORT)),
            wants=tuple(filter(None, map(Moment.of, listed(data, "wants")))),
        )
        return card.merged(card)

    def to_json(self) -> Data:
        return self._asdict() | {
            "profile": self.profile.to_json(),
            "remarks": list(self.remarks),
            "daily": dict(self.daily),
            "befriended": sorted(self.befriended),
        }

    def merged(self, other: Self) -> Self:
        scores = sorted([*self.daily.items(), *other.daily.items()])
        return type(self)(
            joined=min(self.joined, other.joined),
            left=min(filter(None, (self.left, other.left)), default=None),
            profile=self.profile.merged(other.profile),
            person=max(filter(None, (self.person, other.person)), default=None),
            season=max(self.season, other.season),
            remarks=talk.latest([*self.remarks, *other.remarks]),
            daily=dict(list(dict(scores).items())[-MAX_DAILY:]),
            befriended=frozenset(sorted(self.befriended | other.befriended)[:MAX_BEFRIENDED]),
            wants=tuple(sorted({*self.wants, *other.wants}, key=lambda want: (want.at, want))[-MAX_WANTS:]),
        )


def listed(data: Data, name: str) -> list[object]:
    items = data.get(name)
    return list(items) if isinstance(items, list | tuple) else []


def _person(data: object) -> tuple[float, Credential] | None:
    match data:
        case [at, signed] if is_time(at) and (credential := Credential.of(signed)):
            return at, credential
    return None


def _daily(data: object) -> dict[str, int]:
    scores = data.items() if isinstance(data, dict) else ()
    return {
        name: score
        for name, score in scores
        if name.isascii() and len(name) <= _MAX_DAILY_NAME and is_score(score)
    }


def whole(cards: list[MemberCard]) -> MemberCard:
    return reduce(MemberCard.merged, cards)


CARDS = EntryRules(
    parse=lambda _key, data: MemberCard.parse(data),
    replaces=lambda later, earlier: later.merged(earlier) == later,
    most=8,
    longest=18_000,
)
