"""A locked deck as the parts of its deal make it: what opens a place, and the check at the end."""

from collections.abc import Iterable, Mapping, Sequence

from app.platform.network import Relock
from app.play.online import shuffle
from app.play.online.messages import DealPart, GivenKey, Proof
from app.play.online.shuffle import Roles, Seeds, Shuffler, key_for


class LockedDeck:
    def __init__(self, shuffler: Shuffler, roles: Roles, size: int, parts: Sequence[DealPart]) -> None:
        """Of several parts that fit, the first counts."""
        self._shuffler, self.roles, self.size, self._parts = shuffler, roles, size, parts
        self.offer = self._find("offer", roles.dealer, shuffle.name_of_box(size), promises=0)
        self.cut = self.offer and self._find(
            "cut", roles.cutter, shuffle.name_of(self.offer, roles), promises=1
        )
        self.lock = self.cut and self._find(
            "lock", roles.dealer, shuffle.name_of(self.cut, roles), promises=len(roles.guests)
        )
        self.parts = [part for part in (self.offer, self.cut, self.lock) if part]

    def _find(self, what: str, signer: int, follows: str, promises: int) -> DealPart | None:
        for part in self._parts:
            is_it = (part.what, part.key, part.follows) == (what, self.roles.key_of(signer), follows)
            if is_it and len(part.points) == self.size and len(part.promises) == promises:
                return part
        return None

    @property
    def missing(self) -> tuple[int, str] | None:
        """Who is to make the next part, and which."""
        order = (self.roles.dealer, "offer"), (self.roles.cutter, "cut"), (self.roles.dealer, "lock")
        return None if self.lock else order[len(self.parts)]

    def make(self, what: str, secret: str) -> DealPart:
        if what == "cut" and self.offer:
            return self._shuffler.cut(secret, self.roles, self.offer)
        if what == "lock" and self.cut:
            return self._shuffler.lock(secret, self.roles, self.cut)
        return self._shuffler.offer(secret, self.roles, self.size)

    # Seeds

    def promised(self, texts: Iterable[str]) -> Seeds:
        """Those of the texts that are seeds of this deck."""
        if not (self.cut and self.lock):
            return {}
        owners = [self.roles.dealer, *self.roles.guests]
        promises = dict(zip(owners, (*self.cut.promises, *self.lock.promises), strict=True))
        found = {shuffle.promise_of(text): text for text in texts}
        return {player: found[promise] for player, promise in promises.items() if promise in found}

    def seeds_made_with(self, player: int, secret: str) -> list[str]:
        if player == self.roles.dealer and self.lock:
            return list(shuffle.guests_seeds(secret, self.lock.follows, self.roles).values())
        if player == self.roles.cutter and self.cut:
            return [shuffle.dealers_seed(secret, self.cut.follows)]
        return []

    def seeds_sealed_for(self, player: int, private_key: str) -> list[str]:
        sealed = ((part.sealed[player], part.sealer) for part in self.parts if player < len(part.sealed))
        texts = (self._shuffler.curve.decrypt(text, private_key, sealer) for text, sealer in sealed if text)
        return " ".join(texts).split()

    # One place

    def card_at(self, place: int, keys: Sequence[str]) -> int | None:
        """The card that all keys of a place open; None if one of them is wrong."""
        point = self._shuffler.curve.relock(Relock(self._points[place], off=tuple(keys)))
        cards = self._shuffler.cards(self.size)
        return cards.index(point) if point in cards else None

    def is_proven(self, proof: Proof) -> bool:
        if not (proof.place < self.size and proof.card < self.size):
            return False
        card = self._shuffler.cards(self.size)[proof.card]
        return self._shuffler.curve.multiply(card, proof.product) == self._points[proof.place]

    @property
    def _points(self) -> Sequence[str]:
        return self.lock.points if self.lock else [""] * self.size

    # The end

    def is_secret_of(self, player: int, secret: str) -> bool:
        """A secret that does not fit its signer's first part counts as not published."""
        own = [part for part in self.parts if part.key == self.roles.key_of(player)]
        return bool(own) and own[0].sealer == self._shuffler.sealer(secret)

    def has_shuffled_fairly(self, player: int, secret: str) -> bool:
        """Each of their parts, in every copy, must be what their secret gives."""
        for part in self.parts:
            if part.key == self.roles.key_of(player):
                right = self.make(part.what, secret)
                copies = [
                    copy for copy in self._parts if copy._replace(sealed=()) == part._replace(sealed=())
                ]
                if not all(self._is_same(copy, right, secret) for copy in copies):
                    return False
        return True

    def _is_same(self, part: DealPart, right: DealPart, secret: str) -> bool:
        """Two encryptions of one text differ, so the texts are compared."""
        texts, right_texts = (self._shuffler.unsealed(each, secret, self.roles) for each in (part, right))
        return part._replace(sealed=()) == right._replace(sealed=()) and texts == right_texts

    def opened(self, seeds: Seeds) -> list[int] | None:
        """The card at each place; None unless all seeds are there, and every card is there once."""
        if not self.lock or len(seeds) < len(self.roles.people):
            return None
        points = self._shuffler.relock(
            [
                Relock(point, off=tuple(key_for(seed, place) for _player, seed in sorted(seeds.items())))
                for place, point in enumerate(self._points)
            ]
        )
        cards = self._shuffler.cards(self.size)
        return [cards.index(point) for point in points] if sorted(points) == sorted(cards) else None


def is_wrong(given: GivenKey, seeds: Mapping[int, str]) -> bool:
    return given.player in seeds and given.key != key_for(seeds[given.player], given.place)
