"""Chance for the card games: a locked deck, of which this device knows some places.

The engine plays on a deck with the true cards at those places, and the leftover cards as stand-ins elsewhere.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from app.play.online.dealing import DealCheck, Dealing, Place, Wait
from app.play.online.deck import LockedDeck, is_wrong
from app.play.online.messages import OPEN, DealPart, GivenKey, Header, Message, Proof
from app.play.online.seating import Seating
from app.play.online.shuffle import Roles, Seeds, Shuffler, key_for
from keltis_core import Game
from keltis_core.game import Played


class Cards(Dealing):
    def __init__(self, place: Place, header: Header, seating: Seating, known: dict[str, Any]) -> None:
        super().__init__(place, header, seating, known)
        tableau = Game.from_record(header | {"seed": self._board_seed()}).view(0).tableau
        self._tiles: dict[str, str] = getattr(tableau, "tiles", {})
        self._faces: list[str] = tableau.unseen(0, ())  # by card: all that the box holds
        self._first_seats = [seat for seat, size in enumerate(tableau.hand_sizes) for _card in range(size)]
        self._in_play = len(self._first_seats) + tableau.deck_size
        self._shuffler = Shuffler(place.network, place.work_done)
        self._deck = LockedDeck(self._shuffler, self._roles(), len(self._faces), ())
        self._cards = {int(at): range(len(self._faces))[card] for at, card in known.items()}  # by place
        self._seeds: Seeds = {}  # all but this person's own
        self._given: dict[tuple[int, int], str] = {}  # by place and player
        self._own_given: set[GivenKey] = set()
        self._own_proofs: dict[int, Proof] = {}
        self._tried: set[Proof] = set()

    def to_json(self) -> dict[str, Any]:
        return {str(place): card for place, card in self._cards.items()}

    def _board_seed(self) -> int:
        """The tiles on the board lie open, so they may follow from what everybody knows."""
        seating = self.first_seating
        return int(
            self.place.table.derive(f"board {seating.number} {' '.join(map(str, seating.keys))}")[:32], 16
        )

    def _roles(self) -> Roles:
        seating, people = self.first_seating, self.first_seating.people
        dealer = next((person for person in people if seating.keys[person] == self.place.host), people[0])
        cutter = max(person for person in people if person != dealer)
        hands = {place: seating.mover(seat) for place, seat in enumerate(self._first_seats)}
        return Roles(seating.keys, seating.number, tuple(people), dealer, cutter, hands)

    # What comes in

    def learn(self, parts: Sequence[DealPart], messages: Sequence[Message]) -> None:
        if list(parts) != self.parts:
            self._deck = LockedDeck(self._shuffler, self._deck.roles, len(self._faces), parts)
        super().learn(parts, messages)
        self.has_seen_fault |= bool(self.two_faced())
        if not self._deck.lock:
            return
        self._seeds = self._seeds or self._own_seeds()
        given_keys = [*(part.given for part in self._deck.parts), *(message.given for message in messages)]
        for given in (given for keys in given_keys for given in keys):
            self._given.setdefault((given.place, given.player), given.key)
        for proof in sorted({proof for message in messages for proof in message.proofs} - self._tried):
            self._tried.add(proof)
            if proof.place not in self._cards and self._deck.is_proven(proof):
                self._note_card(proof.place, proof.card)

    def _own_seeds(self) -> Seeds:
        people = self._deck.roles.people
        if self.me is None or self.me not in people:
            return {}
        made = self._deck.seeds_made_with(self.me, self.secret)
        seeds = self._deck.promised([*made, *self._deck.seeds_sealed_for(self.me, self.place.private_key)])
        if not set(people) - {self.me} <= seeds.keys():
            self.has_seen_fault = True
            return {}
        return {player: seed for player, seed in seeds.items() if player != self.me}

    def _note_card(self, place: int, card: int | None) -> None:
        if card is None or card in self._cards.values():
            self.has_seen_fault = True
        else:
            self._cards[place] = card

    def due_part(self) -> DealPart | None:
        signer, what = self._deck.missing or (None, "")
        if self.me is None or signer != self.me or (what != "offer" and OPEN in self.first_seating.keys):
            return None
        part = self._deck.make(what, self.secret)
        if "" in part.points:  # the part before it holds something that is no point
            self.has_seen_fault = True
            return None
        return part

    # Along the line

    def begin(self) -> Game:
        self._held = dict(enumerate(self._first_seats))  # by place: the seat that holds it unplayed
        self._fresh: set[int] = set()  # the places drawn in a turn that has not ended
        self._played: set[int] = set()
        self._drawn = len(self._first_seats)
        self._open_cards: Counter[tuple[int, str]] = Counter()  # by seat and face: taken from a pile
        self._dealt: dict[int, int] | None = None  # the cards that the game's setup was made from
        return Game.from_record(self.header | {"setup": self._setup()})

    def _unopened(self, seating: Seating) -> Iterator[tuple[int, int]]:
        """The held places whose key is due and not given, each with the person to whom it opens."""
        movers = [seating.mover(seat) for seat in range(len(seating.keys))]
        for place, seat in self._held.items():
            if place not in self._fresh and (place, movers[seat]) not in self._given:
                yield place, movers[seat]

    def wait(self, game: Game, seating: Seating) -> Wait | None:
        if missing := self._deck.missing:
            return Wait(*missing)
        for place, player in self._unopened(seating):
            if self._held[place] == game.to_move:
                return Wait(_giver(player, seating), "turn")
        return None

    def has_paid(self, player: int, seating: Seating) -> bool:
        return all(_giver(owner, seating) != player for _place, owner in self._unopened(seating))

    def bring_up_to_date(self, game: Game, seating: Seating) -> None:
        if self._seeds and not (game.is_over or seating.has_stopped):
            self._give_keys(seating)
            self._open_own_places(seating)
        if self._dealt != self._cards:
            self._dealt = dict(self._cards)
            game.amend(self._setup())

    def _give_keys(self, seating: Seating) -> None:
        for place, player in list(self._unopened(seating)):
            if _giver(player, seating) == self.me:
                given = GivenKey(place, player, key_for(self._seeds[player], place))
                self._own_given.add(given)
                self._given[place, player] = given.key

    def _open_own_places(self, seating: Seating) -> None:
        for place, seat in self._held.items():
            if place not in self._cards and seating.mover(seat) == self.me and (keys := self._keys_of(place)):
                self._note_card(place, self._deck.card_at(place, keys))

    def _keys_of(self, place: int) -> list[str]:
        """All keys of a place, once a friend has given this person theirs."""
        given = None if self.me is None else self._given.get((place, self.me))
        return (
            [given, *(key_for(seed, place) for seed in self._seeds.values())] if given and self._seeds else []
        )

    def accepts(self, played: Played, game: Game, seating: Seating) -> bool:
        """A card that leaves a hand was taken from a pile before, or lies at a known place of that hand."""
        held, open_cards = dict(self._held), self._open_cards.copy()
        for event in played.events:
            if event.kind not in ("play", "discard"):
                continue
            if open_cards[event.seat, event.what]:
                open_cards[event.seat, event.what] -= 1
            elif (place := self._place_of(event.what, event.seat, held)) is not None:
                del held[place]
            else:
                return False
        self._played |= self._held.keys() - held.keys()
        self._held, self._open_cards = held, open_cards
        self._follow_draws(played)
        if game.to_move != played.seat:
            self._fresh = set()
        return True

    def _place_of(self, face: str, seat: int, held: dict[int, int]) -> int | None:
        known = (place for place in held if held[place] == seat and place in self._cards)
        return next((place for place in known if self._faces[self._cards[place]] == face), None)

    def _follow_draws(self, played: Played) -> None:
        for event in played.events:
            if event.kind == "draw":
                self._open_cards[event.seat, event.what] += 1
            elif event.kind == "draw_deck":
                self._held[self._drawn] = event.seat
                self._fresh.add(self._drawn)
                self._drawn += 1

    def _order(self) -> list[str]:
        known = set(self._cards.values())
        stand_ins = (card for card in range(len(self._faces)) if card not in known)
        cards = (
            self._cards[place] if place in self._cards else next(stand_ins) for place in range(self._in_play)
        )
        return [self._faces[card] for card in cards]

    def _setup(self) -> dict[str, Any]:
        return {"deck": self._order()} | ({"tiles": self._tiles} if self._tiles else {})

    # What this device shows and says

    def face_down(self, game: Game, seat: int) -> list[str]:
        draws = [
            event.seat for played in game.history for event in played.events if event.kind == "draw_deck"
        ]
        places = [place for place, holder in enumerate([*self._first_seats, *draws]) if holder == seat]
        unknown = [place for place in places if place not in (self._dealt or {})]
        order = game.record()["setup"]["deck"] if unknown else []
        return [order[place] for place in unknown]

    def tell(self, message: Message, may_open: bool) -> Message:
        for place in self._played - self._own_proofs.keys():
            if keys := self._keys_of(place):
                self._own_proofs[place] = Proof(place, self._cards[place], self._shuffler.curve.product(keys))
        proofs = message.proofs | {
            proof for place, proof in self._own_proofs.items() if place in self._played
        }
        message = message._replace(given=message.given | self._own_given, proofs=proofs)
        if may_open:
            return message._replace(secret=self.secret, seeds=frozenset(self._seeds.values()))
        return message

    # The end

    def check(self, is_disputed: bool) -> DealCheck:
        deck, keys = self._deck, self.first_seating.keys
        if two_faced := self.two_faced():
            return DealCheck(two_faced, is_opened=False)
        secrets = self._published_secrets()
        others = {keys.index(part.key) for part in deck.parts} - {self.me}
        cheats = {
            each for each in others & secrets.keys() if not deck.has_shuffled_fairly(each, secrets[each])
        }
        made = [seed for player, secret in secrets.items() for seed in deck.seeds_made_with(player, secret)]
        published = [seed for message in self.messages for seed in message.seeds]
        seeds = deck.promised([*made, *published, *self._seeds.values()])
        if is_disputed and not cheats:
            cheats = {
                keys.index(m.key) for m in self.messages if any(is_wrong(key, seeds) for key in m.given)
            }
        order = None if cheats else deck.opened(seeds)
        if order:
            self._cards = dict(enumerate(order))
        return DealCheck(frozenset(cheats), frozenset(others - secrets.keys()), is_opened=bool(order))

    def _published_secrets(self) -> dict[int, str]:
        told = ((self.first_seating.keys.index(m.key), m.secret) for m in self.messages if m.secret)
        return {player: secret for player, secret in told if self._deck.is_secret_of(player, secret)}


def _giver(player: int, seating: Seating) -> int:
    """The next person gives a player's keys, and signs the line that drew the cards as they do."""
    return next(iter(seating.people_after(player)), player)
