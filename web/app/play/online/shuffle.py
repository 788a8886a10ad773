"""The three parts that make a deck which nobody knows. Each follows from a secret and the part before it.

Every place of the deck ends up with one lock for each person. A lock's keys follow from its seed, and each
person holds every seed but their own. The check at the end calls these same functions again.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from app.platform.network import Network, Relock
from app.play.channel.secret import digest
from app.play.online.dealing import StillWorkingError
from app.play.online.messages import DealPart, GivenKey
from app.play.online.roster import Keys

Item = TypeVar("Item")
Seeds = dict[int, str]  # by the player whose lock it is


class Roles(NamedTuple):
    keys: Keys
    number: int
    people: tuple[int, ...]
    dealer: int
    cutter: int
    first_hands: Mapping[int, int]  # by place: the person to whom it opens

    @property
    def guests(self) -> list[int]:
        return [person for person in self.people if person != self.dealer]

    def key_of(self, player: int) -> str:
        return self.keys[player] or ""


def key_for(seed: str, place: int) -> str:
    return digest(f"keltis place {seed} {place}")[:32]


def promise_of(seed: str) -> str:
    return digest(f"keltis promise {seed}")


def sealing_key(secret: str) -> str:
    return digest(f"keltis seal {secret}")


def name_of(part: DealPart, roles: Roles) -> str:
    """What the next part says that it follows. For other seats, it is another name."""
    given = " ".join(each.key for each in sorted(part.given))
    seats = json.dumps([roles.keys, roles.people, roles.dealer, sorted(roles.first_hands.items())])
    return digest(" ".join(["keltis part", *part.points, *part.promises, part.sealer, given, seats]))


def name_of_box(cards: int) -> str:
    """What an offer says that it follows."""
    return digest(f"keltis box {cards}")


def dealers_seed(cutters_secret: str, follows: str) -> str:
    return digest(f"keltis dealer's seed {cutters_secret} {follows}")


def guests_seeds(dealers_secret: str, follows: str, roles: Roles) -> Seeds:
    return {
        guest: digest(f"keltis guest's seed {dealers_secret} {follows} {guest}") for guest in roles.guests
    }


def text_for(reader: int, seeds: Seeds) -> str:
    """All these seeds but the reader's own."""
    return " ".join(seed for player, seed in sorted(seeds.items()) if player != reader)


def _mask(secret: str) -> str:
    return digest(f"keltis mask {secret}")


def _shuffled(items: Sequence[Item], secret: str) -> list[Item]:
    order = sorted(range(len(items)), key=lambda index: digest(f"keltis order {secret} {index}"))
    return [items[index] for index in order]


class Shuffler:
    """The long sums run in the background: a method raises `StillWorkingError` until they are done."""

    def __init__(self, network: Network, work_done: Callable[[], None]) -> None:
        self._network, self._work_done, self.curve = network, work_done, network.curve()
        self._results: dict[tuple[Relock, ...], tuple[str, ...] | None] = {}
        self._cards: list[str] = []

    def cards(self, count: int) -> list[str]:
        """Each card's point. They are hashes, so nobody knows one as a multiple of another."""
        while len(self._cards) < count:
            attempt = 0
            while not self.curve.is_point(point := digest(f"keltis card {len(self._cards)} {attempt}")):
                attempt += 1
            self._cards.append(point)
        return self._cards[:count]

    def offer(self, secret: str, roles: Roles, count: int) -> DealPart:
        """The dealer masks all cards with one number, and shuffles them."""
        points = self.relock(
            [Relock(card, on=(_mask(secret),)) for card in _shuffled(self.cards(count), secret)]
        )
        return DealPart(
            roles.key_of(roles.dealer),
            roles.number,
            "offer",
            name_of_box(count),
            points,
            sealer=self.sealer(secret),
        )

    def cut(self, secret: str, roles: Roles, offer: DealPart) -> DealPart:
        """The cutter shuffles again, and puts on the dealer's lock."""
        follows = name_of(offer, roles)
        seed, deck = dealers_seed(secret, follows), _shuffled(offer.points, f"{secret} {follows}")
        points = self.relock([Relock(point, on=(key_for(seed, place),)) for place, point in enumerate(deck)])
        part = DealPart(roles.key_of(roles.cutter), roles.number, "cut", follows, points)
        return self._with_seeds(part, secret, roles, {roles.dealer: seed})

    def lock(self, secret: str, roles: Roles, cut: DealPart) -> DealPart:
        """The dealer swaps the mask for the guests' locks."""
        follows = name_of(cut, roles)
        seeds = guests_seeds(secret, follows, roles)
        jobs = [
            Relock(point, on=tuple(key_for(seed, place) for seed in seeds.values()), off=(_mask(secret),))
            for place, point in enumerate(cut.points)
        ]
        part = DealPart(roles.key_of(roles.dealer), roles.number, "lock", follows, self.relock(jobs))
        return self._with_seeds(part, secret, roles, seeds)

    def _with_seeds(self, part: DealPart, secret: str, roles: Roles, seeds: Seeds) -> DealPart:
        """It promises its seeds, seals them for the other guests, and gives the keys of the first hands."""
        hands = ((place, player) for place, player in roles.first_hands.items() if player in seeds)
        sealed = [""] * len(roles.keys)
        for guest in roles.guests:
            if roles.key_of(guest) != part.key and (text := text_for(guest, seeds)):
                sealed[guest] = self.curve.encrypt(text, sealing_key(secret), roles.key_of(guest))
        return part._replace(
            promises=tuple(promise_of(seed) for _player, seed in sorted(seeds.items())),
            given=frozenset(
                GivenKey(place, player, key_for(seeds[player], place)) for place, player in hands
            ),
            sealer=self.sealer(secret),
            sealed=tuple(sealed),
        )

    def sealer(self, secret: str) -> str:
        return self._network.public_key(sealing_key(secret))

    def unsealed(self, part: DealPart, secret: str, roles: Roles) -> list[str]:
        """What a part has sealed, as its signer can read it."""
        readers = zip(part.sealed, roles.keys, strict=False)
        return [text and self.curve.decrypt(text, sealing_key(secret), key or "") for text, key in readers]

    def relock(self, wanted: Sequence[Relock]) -> tuple[str, ...]:
        jobs = tuple(wanted)

        def done(points: list[str]) -> None:
            self._results[jobs] = tuple(points)
            self._work_done()

        if jobs not in self._results:
            self._results[jobs] = None
            self.curve.relock_all(jobs, done)
        if (points := self._results[jobs]) is None:
            raise StillWorkingError
        return points
