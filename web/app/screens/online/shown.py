"""The screen's copy of an online game, and the seats that this device moves in it."""

from collections import Counter
from dataclasses import replace
from typing import Any

from app.platform.host import Host
from app.platform.storage import Store
from app.play.game.active import ActiveGame
from app.play.game.sources import Bot, Person, Source
from app.play.game.table_info import Note, TableInfo
from app.play.online.game import OnlineGame
from app.play.online.table import OnlineTable
from keltis_core import Game
from keltis_core.view import View

STAND_IN = "medium"  # the bot that takes over a seat


def record_to_show(game: OnlineGame) -> dict[str, Any]:
    return game.record() | {"moves": list(game.shown_moves)}


def levels_of(info: TableInfo) -> tuple[str | None, ...]:
    return tuple(STAND_IN if seat in info.replaced else level for seat, level in enumerate(info.bots))


class ShownGame(ActiveGame):
    """It leaves the saving to its table, and shows no stand-in."""

    def __init__(self, store: Store, table: OnlineTable, online: OnlineGame) -> None:
        self._table, self.online = table, online
        super().__init__(store, Game.from_record(record_to_show(online)), online.seat)

    @property
    def may_move(self) -> bool:
        """Not while a flip or a roll is on its way, or the deal has yet to reach a relay."""
        is_held_back = len(self.online.shown_moves) < len(self.online.moves) or self._table.deals.pending
        return self.online is self._table.game and self.online.is_my_turn and not is_held_back

    @property
    def awaits_roll(self) -> bool:
        return self.online.dealing.awaits_roll and len(self.game.history) == len(self.online.moves)

    def view(self, game: Game, seat: int) -> View[Any]:
        view = game.view(seat)
        if self._table.deals.pending and not game.history:
            return replace(view, hand=())
        hand = Counter(view.hand) - Counter(self.online.dealing.face_down(game, seat))
        return replace(view, hand=tuple(hand.elements()))

    def note(self, note: Note, seat: int) -> None:
        self._table.note(note)

    def note_shown(self) -> bool:
        return False

    def save(self) -> None:
        self._is_changed = False

    def newer(self) -> None:
        return None


class OwnSeat(Person):
    def __init__(self, shown: ShownGame) -> None:
        self._shown = shown

    def offers(self, view: View[Any]) -> list[str]:
        return super().offers(view) if self._shown.may_move else []

    def forced(self, view: View[Any]) -> str:
        return super().forced(view) if self._shown.may_move else ""


class SharedBot(Source):
    """It moves here while this device is its mover."""

    def __init__(self, host: Host, rung: str, shown: ShownGame) -> None:
        self._bot, self._shown = Bot(host, rung, fixed_work=True), shown

    @property
    def is_automatic(self) -> bool:  # type: ignore[override]
        return self._shown.may_move

    async def choose(self, view: View[Any]) -> str:
        return await self._bot.choose(view)


def sources_of(host: Host, shown: ShownGame) -> list[Source]:
    def source(seat: int, level: str | None) -> Source:
        if level:
            return SharedBot(host, level, shown)
        return OwnSeat(shown) if seat == shown.seat else Source()

    return [source(seat, level) for seat, level in enumerate(levels_of(shown.info))]
