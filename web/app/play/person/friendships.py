"""A friendship as this browser stores it: one entry for each channel of two. It needs no cryptography."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from app.platform.storage import Store, as_text, parse_object
from app.play.channel.addresses import MAX_TABLE_RELAYS
from app.play.channel.events import is_hex
from app.play.channel.secret import SECRET_BYTES, Secret
from app.play.game.saves import is_time
from app.play.person.letters import Letter
from app.play.person.profile import PlayerProfile, sound_text
from keltis_core.checks import MAX_NAME

PREFIX = "friend:"
MAX_FRIENDSHIPS = 200  # so many can travel to the player's other devices


class Choices(NamedTuple):
    """What the player has decided about a friend."""

    at: float = 0.0  # of two, the later one holds
    nickname: str = ""
    is_muted: bool = False
    is_removed: bool = False

    @classmethod
    def parse(cls, data: object) -> Self:
        match data:
            case [at, nickname, bool(is_muted), bool(is_removed)] if is_time(at):
                return cls(at, sound_text(nickname, MAX_NAME), is_muted, is_removed)
        return cls()


class Friendship(NamedTuple):
    secret: str
    mine: str  # the two people's public keys when they met
    theirs: str
    writers: Sequence[str]  # the public keys of the two in this channel, the player's own first
    relays: Sequence[str]
    played: float  # when the two last began a game
    choices: Choices = Choices()
    heard: Letter = Letter()
    said: Letter = Letter()
    is_due: bool = True  # no relay has served all of `said`
    to_alert: Sequence[str] = ()  # the tables whose invitation calls for an alert, once a relay has it

    @property
    def id(self) -> str:
        return Secret(self.secret).id

    @property
    def person(self) -> str:
        """Who the friend is now."""
        return self.heard.new_identity.credential.person if self.heard.new_identity else self.theirs

    @property
    def is_with_oneself(self) -> bool:
        """Two devices have played each other, and were paired afterwards."""
        return self.person == (
            self.said.new_identity.credential.person if self.said.new_identity else self.mine
        )

    def key_of(self, person: str) -> str:
        return writing_key(Secret(self.secret), person)

    @classmethod
    def parse(cls, data: object) -> Self | None:
        match data:
            case {"secret": secret, "mine": mine, "theirs": theirs, "writers": [own, other], **rest}:
                if not (
                    is_hex(secret, 2 * SECRET_BYTES)
                    and all(is_hex(key, 64) for key in (mine, theirs, own, other))
                ):
                    return None
                return cls(
                    secret=secret,
                    mine=mine,
                    theirs=theirs,
                    writers=(own, other),
                    relays=_texts(rest.get("relays"))[:MAX_TABLE_RELAYS],
                    played=played if is_time(played := rest.get("played")) else 0.0,
                    choices=Choices.parse(rest.get("choices")),
                    heard=Letter.parse(rest.get("heard")),
                    said=Letter.parse(rest.get("said")),
                    is_due=rest.get("is_due") is True,
                    to_alert=_texts(rest.get("to_alert")),
                )
        return None

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"heard": self.heard.to_json(), "said": self.said.to_json()}

    def for_other_devices(self) -> dict[str, Any]:
        """They read the letters from the channel, so only who the friend is goes along."""
        who = Letter(PlayerProfile(self.heard.profile.name), new_identity=self.heard.new_identity)
        return self._replace(heard=who, said=Letter(), is_due=False, to_alert=()).to_json()


def writing_key(secret: Secret, person: str) -> str:
    """Both can work out either key. Nobody else can, and nobody else has to be convinced who wrote what."""
    return secret.derive(f"writer {person}")


def _texts(data: object) -> tuple[str, ...]:
    return (
        tuple(item for item in data if isinstance(item, str) and item.isascii())
        if isinstance(data, list)
        else ()
    )


@lru_cache(maxsize=2 * MAX_FRIENDSHIPS)
def _parsed(text: str) -> Friendship | None:
    return Friendship.parse(parse_object(text))


def load(store: Store, friendship_id: str) -> Friendship | None:
    return _parsed(store.get(PREFIX + friendship_id) or "")


def load_all(store: Store) -> list[Friendship]:
    """The one with the latest game first."""
    found = filter(None, map(_parsed, store.local_items(PREFIX).values()))
    return sorted(found, key=lambda friendship: (-friendship.played, friendship.secret))


def keep(store: Store, friendship: Friendship) -> None:
    text = as_text(friendship.to_json())
    if text != store.get(PREFIX + friendship.id):
        store.set(PREFIX + friendship.id, text)


def say(store: Store, friendship: Friendship, letter: Letter) -> None:
    keep(store, friendship._replace(said=friendship.said.merged(letter), is_due=True))


def exported(store: Store) -> dict[str, Any]:
    return {friendship.id: friendship.for_other_devices() for friendship in load_all(store)}


def add(store: Store, data: object) -> None:
    """From another of the player's devices, or from an export."""
    if not (other := Friendship.parse(data)):
        return
    if here := load(store, other.id):
        other = here._replace(
            relays=tuple(dict.fromkeys([*here.relays, *other.relays]))[:MAX_TABLE_RELAYS],
            played=max(here.played, other.played),
            choices=max(here.choices, other.choices),
        )
    keep(store, other)
