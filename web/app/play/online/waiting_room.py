"""A table before its first game: the host offers the seats, and guests ask for them."""

from collections.abc import Callable, Iterable
from typing import Any

from app.platform.storage import Store
from app.play.online import headers, news, seats
from app.play.online.dealing import Place
from app.play.online.messages import Header, SeatRequest, terms_of
from app.play.online.roster import named
from app.play.online.seats import Seat
from app.play.online.table_state import TableState
from app.play.person import friends


class WaitingRoom:
    def __init__(
        self,
        place: Place,
        store: Store,
        state: TableState,
        say: Callable[[dict[str, Any], Iterable[str]], None],
    ) -> None:
        """`say` signs these changes to the player's message, and has these friends invited."""
        self._place, self._store, self._state, self._say = place, store, state, say

    @property
    def seats(self) -> list[Seat]:
        """With those who have asked for one."""
        keys, header = self._state.roster.admit(self._state.header)
        return seats.seats_of(header, keys, self._state.kept)

    @property
    def free_seat(self) -> int | None:
        """The one that this player would get."""
        roster = self._state.roster
        keys, _header = roster.admit(self._state.header)
        own_ids = friends.own_ids(self._store, self._place.network) if roster.kept else ()
        return roster.free_seat(keys, own_ids)

    @property
    def _is_hosting(self) -> bool:
        return self._place.me == self._place.host and not self._state.roster.is_full

    def propose(self, header: Header, keys: Iterable[str | None] | None = None) -> None:
        """The host opens the table, or changes its header. Friends' invitations name the time for a turn."""
        if self._is_hosting:
            roster = self._state.roster
            is_same_limit = headers.limit_of(header) == headers.limit_of(self._state.header)
            changes = {"header": header, "keys": tuple(keys or roster.keys)}
            self._say(changes, () if is_same_limit else roster.kept.values())

    def reseat(self, wanted: list[Seat]) -> None:
        """The host gives seats to friends or bots, adds some, or drops them."""
        if self._is_hosting:
            header = seats.header_with(self._place.table, self._state.header, wanted)
            keys, kept = tuple(seat.key for seat in wanted), tuple(seat.kept_for for seat in wanted)
            newly_kept = set(filter(None, kept)).difference(self._state.roster.kept.values())
            self._say({"header": header, "keys": keys, "kept": kept}, newly_kept)

    def take_seat(self, name: str, colour: int | None = None) -> None:
        """Ask for a free seat. The host renames its own."""
        roster, header, me = self._state.roster, self._state.header, self._place.me
        if me in roster.players:
            self.propose(named(header, roster.keys, SeatRequest(roster.players[me], name, colour)))
            return
        is_open = header and news.state_of(self._state, me, self._place.host) == "waiting"
        if is_open and me not in roster.requests and (seat := self.free_seat) is not None:
            self._say({"request": SeatRequest(seat, name, colour, terms_of(header))}, ())
