"""Chance for tiles and dice, which nobody can steer: it follows from two people's hash chains.

A *stretch* is all that one device moves before another does. It takes the next link of its mover's chain. Its
flips and rolls follow from that link, the link of the stretch before, and a counter.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from app.play.channel.secret import digest
from app.play.online.dealing import Dealing, Place, Wait
from app.play.online.messages import MAX_LINKS, DealPart, Header, Link, Message
from app.play.online.seating import Seating
from keltis_core import Game
from keltis_core.chance import Generator
from keltis_core.game import Played
from keltis_core.notation import FACES


class Stretch(NamedTuple):
    player: int
    link: int  # its number in that player's chain


def chain_down_from(link: Link) -> list[str]:
    """All links up to this one, by number. Each is the hash of the next."""
    values = [link.value]
    for _number in range(link.number):
        values.append(digest(values[-1]))
    return values[::-1]


class Luck(Dealing):
    def __init__(self, place: Place, header: Header, seating: Seating, known: dict[str, Any]) -> None:
        super().__init__(place, header, seating, known)
        self._chains = {int(player): chain_down_from(Link(*link)) for player, link in known.items()}
        tableau = Game.from_record(header).view(0).tableau
        self._tiles: list[str] = tableau.unseen(0, ())  # none in a game with dice
        self._first_roll = 0 if self._tiles else len(tableau.dice)
        self._start(seating)

    def to_json(self) -> dict[str, Any]:
        return {str(player): [len(chain) - 1, chain[-1]] for player, chain in self._chains.items()}

    # The chains

    @cached_property
    def _own_chain(self) -> list[str]:
        return chain_down_from(Link(MAX_LINKS - 1, self.secret))

    def due_part(self) -> DealPart | None:
        if self.me not in self.first_seating.people or any(part.key == self.place.me for part in self.parts):
            return None
        return DealPart(self.place.me, self.first_seating.number, "commit", promises=(self._own_chain[0],))

    def learn(self, parts: Sequence[DealPart], messages: Sequence[Message]) -> None:
        super().learn([part for part in parts if part.what == "commit" and part.promises], messages)
        keys = self.first_seating.keys
        for part in self.parts:
            self._chains.setdefault(keys.index(part.key), [part.promises[0]])
        for message in messages:
            self._extend_chain(keys.index(message.key), message.link)
        self.has_seen_fault = bool(self.two_faced())

    def _extend_chain(self, player: int, link: Link) -> None:
        """A link counts if its hashes lead to the last one that is known."""
        chain = self._chains.get(player)
        if chain and link.number >= len(chain):
            last_known, *new = chain_down_from(Link(link.number - len(chain) + 1, link.value))
            if last_known == chain[-1]:
                chain += new

    def _is_out(self, stretch: Stretch) -> bool:
        return stretch.link < len(self._chains.get(stretch.player, ()))

    def _give_own_link(self, stretch: Stretch) -> None:
        if stretch.player == self.me and not self._is_out(stretch):
            self._chains[stretch.player] = self._own_chain[: stretch.link + 1]

    def tell(self, message: Message, may_open: bool) -> Message:
        """With tiles, nobody needs a stretch's link before its first move, which spares a message."""
        if self.me is None or self.me not in self._chains:
            return message
        chain = self._chains[self.me]
        if self._tiles and self._present.player == self.me and not self._has_moved:
            chain = chain[: self._present.link]
        return message._replace(link=Link(len(chain) - 1, chain[-1])) if len(chain) > 1 else message

    # Along the line

    def begin(self) -> Game:
        self._start(self.first_seating)
        return Game.from_record(self.header | {"setup": self._setup()})

    def _start(self, seating: Seating) -> None:
        """The person before the starter gives a link that belongs to no move."""
        starter = seating.mover(0)
        opener = [starter, *seating.people_after(starter)][-1]
        self._before, self._present = Stretch(opener, 1), Stretch(starter, 1)
        self._links_used = Counter([opener, starter])
        self._outcomes: list[str] = []  # the tiles that were flipped, or each roll's faces
        self._asked = self._first_roll  # how many tiles or faces the last move asks for, and has not got
        self._counter, self._has_moved = 0, False  # in the present stretch

    def wait(self, game: Game, seating: Seating) -> Wait | None:
        for player in seating.people:
            if player not in self._chains:
                return Wait(player, "commit")
        if not self._is_out(self._before):
            return Wait(self._before.player, "link")
        return None if self._is_out(self._present) else Wait(self._present.player, "turn")

    def bring_up_to_date(self, game: Game, seating: Seating) -> None:
        """No link is given before all have committed, so nobody can choose a chain to suit it."""
        if all(player in self._chains for player in seating.people):
            self._give_own_link(self._before)
            if self._is_out(self._before) and not (game.is_over or seating.has_stopped):
                self._give_own_link(self._present)
        if self._asked and self._is_out(self._before) and self._is_out(self._present):
            self._outcomes.append(self._draw(self._asked))
            self._asked = 0
        game.amend(self._setup())

    def accepts(self, played: Played, game: Game, seating: Seating) -> bool:
        self._has_moved = True
        for event in played.events:
            if event.reveals:
                self._asked = 1 if self._tiles else len(event.what)
        self._hand_over(game, seating)
        return True

    def follow_ruling(self, game: Game, seating: Seating) -> None:
        if seating.has_stopped:
            return
        if game.history:
            self._hand_over(game, seating)
        else:
            self._start(seating)

    def _hand_over(self, game: Game, seating: Seating) -> None:
        """A stretch without a move is dropped, with its roll, as not every device may have its link."""
        if game.to_move is None or (mover := seating.mover(game.to_move)) == self._present.player:
            return
        if self._has_moved:
            self._before = self._present
        elif self._counter:
            self._asked = len(self._outcomes.pop())
        self._links_used[mover] += 1
        self._present = Stretch(mover, self._links_used[mover])
        self._counter, self._has_moved = 0, False

    def _draw(self, count: int) -> str:
        links = [self._chains[stretch.player][stretch.link] for stretch in (self._before, self._present)]
        self._counter += 1
        generator = Generator(int(digest(f"keltis luck {' '.join(links)} {self._counter}")[:32], 16))
        choices = self._face_down_tiles() or FACES
        return "".join(choices[generator.randrange(len(choices))] for _one in range(count))

    def _face_down_tiles(self) -> list[str]:
        flipped = set(self._outcomes)
        return [tile for tile in self._tiles if tile not in flipped]

    def _setup(self) -> dict[str, Any]:
        if self._tiles:
            return {"stock": [*self._outcomes, *self._face_down_tiles()]}
        return {"rolls": "".join(self._outcomes)}

    @property
    def awaits_roll(self) -> bool:
        return bool(self._asked)
