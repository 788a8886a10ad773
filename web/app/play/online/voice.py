"""All that a device signs at a table: what its player does, and what the others need from it unasked."""

from typing import Any

from app.platform.storage import Store
from app.play.channel.channel import Channel
from app.play.online import talk
from app.play.online.dealing import Dealing, Place, StillWorkingError
from app.play.online.game import OnlineGame, dealing_of
from app.play.online.messages import OPEN, DealPart, Message
from app.play.online.seating import Seating
from app.play.online.steps import Ruling
from app.play.online.table_state import TableState
from app.play.online.talk import Remark
from app.play.person.identity import Identity
from app.play.person.profile import PlayerProfile


class Voice:
    def __init__(
        self, place: Place, store: Store, channel: Channel[Message], deals: Channel[DealPart]
    ) -> None:
        self._place, self._store, self._channel, self._deals = place, store, channel, deals
        self._lobby_dealing: Dealing | None = None
        self.relays: tuple[str, ...] = ()
        self.is_reachable = True  # the others may know the player's address for alerts
        self.is_working = False  # on a part of the deal

    @property
    def own(self) -> list[Message]:
        return sorted((m for m in self._channel.contents if m.key == self._place.me), key=lambda m: m.serial)

    def say_in_lobby(self, state: TableState, **changes: Any) -> None:
        last = self.own[-1] if self.own else Message(self._place.me, 0)
        if self._place.me == self._place.host:
            last = last._replace(header=state.lobby, keys=state.roster.keys, kept=state.kept)
        self._write(last._replace(**changes))

    def say(
        self,
        state: TableState,
        game: OnlineGame,
        *notes: str,
        claim: Ruling | None = None,
        remarks: tuple[Remark, ...] = (),
    ) -> None:
        message = game.message(self._is_heard, claim, may_judge=self.is_caught_up)
        keys = state.roster.keys if self._place.me == self._place.host else ()
        self._write(message._replace(keys=keys, notes=message.notes.union(notes), remarks=remarks))

    def _write(self, message: Message) -> None:
        own, me = self.own, self._place.me
        remarks = talk.latest(remark for each in (*own, message) for remark in each.remarks)
        message = message._replace(relays=self.relays, remarks=remarks)
        is_board = me == self._place.host and me not in message.keys
        if not is_board:
            credential = next((each.credential for each in own if each.credential), None)
            message = message._replace(
                credential=credential or Identity.of(self._store).credential(self._place.network, me),
                alert=PlayerProfile.of(self._store).alert if self.is_reachable else None,
            )
        self._channel.write(message.to_json())

    @property
    def _is_heard(self) -> bool:
        """A secret is opened only after an ending that a relay has, so that no other line can overtake it."""
        return self._channel.is_read and not self._channel.pending

    @property
    def is_caught_up(self) -> bool:
        """Only then can this device say that a message has not come."""
        return self._channel.is_caught_up and self._deals.is_caught_up

    def do_one_duty(self, state: TableState) -> bool:
        """Says whether there was any. None is done before the relays are read, which may know more."""
        self.is_working = False
        if not (self._channel.is_connected and self._deals.is_connected):
            return False
        if not state.games:
            return self._do_in_lobby(state)
        return any(self._do_in_game(state, game) for game in state.games if game.me is not None)

    def _do_in_game(self, state: TableState, game: OnlineGame) -> bool:
        is_dealt = not game.has_ended and self._deal(game.dealing)
        if is_dealt or not game.has_said(game.message(self._is_heard, may_judge=self.is_caught_up)):
            self.say(state, game)  # the other channel is not listened to while a table sleeps
            return True
        return False

    def _do_in_lobby(self, state: TableState) -> bool:
        roster, me = state.roster, self._place.me
        if not state.lobby or roster.is_full or {me, self._place.host} & roster.left:
            return False
        keys, header = roster.admit(state.lobby)
        if me == self._place.host and keys != roster.keys:
            self.say_in_lobby(state, header=header, keys=keys)
            return True
        return me in keys and self._prepare_deal(state, Seating(keys, 0))

    def _prepare_deal(self, state: TableState, seating: Seating) -> bool:
        """The deal begins in the waiting room, for the people who have asked, so that it costs no visit.

        A person makes only one part there. Each further cut would show the dealer one more first hand.
        """
        if not self._lobby_dealing or self._lobby_dealing.first_seating != seating:
            self._lobby_dealing = dealing_of(self._place, state.lobby, seating, {})
        dealing = self._lobby_dealing
        dealing.learn(
            [part for part in self._deals.contents if part.key in seating.keys and not part.number], []
        )
        has_dealt = any(part.key == self._place.me for part in self._deals.contents)
        if not has_dealt and self._deal(dealing):
            self.say_in_lobby(state)
            return True
        host_starts = seating.keys[seating.mover(0)] == self._place.host
        if OPEN in seating.keys or len(seating.people) > 2 or not host_starts or self.own[-1].link.number:
            return False
        dealing.bring_up_to_date(dealing.begin(), seating)
        if (link := dealing.tell(self.own[-1], may_open=False).link).number:
            self.say_in_lobby(state, link=link)
        return bool(link.number)

    def _deal(self, dealing: Dealing) -> bool:
        try:
            part = dealing.due_part()
        except StillWorkingError:
            self.is_working = True
            return False
        if part:
            self._deals.write(part.to_json())
        return bool(part)
