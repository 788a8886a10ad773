"""A game in this browser: its table info, the seats that are played here, and its save."""

from typing import Any, Self

from app.platform.storage import Store
from app.play.game import facts, saves
from app.play.game.deals import deal_of
from app.play.game.facts import Facts
from app.play.game.people import names_of
from app.play.game.saves import Save
from app.play.game.standing import Standing, is_open_to_help, leading, standing_in
from app.play.game.table_info import Note, TableInfo, with_note
from keltis_core import Game, KeltisError, from_link, to_link
from keltis_core.view import View


class ActiveGame:
    """Changes stay in memory until `flush`, so that the page can be painted first."""

    def __init__(self, store: Store, game: Game, seat: int | None = None) -> None:
        self.store = store
        self.game = game
        self.info = TableInfo.of(game.record())
        self.seat = (
            seat if seat in self.info.people else None
        )  # ours, in a game with distant friends or a study
        self._link = ""
        self._is_changed = False
        self._stored = self._read()

    @classmethod
    def saved(cls, store: Store, game_id: str) -> Self | None:
        """The game that is saved under an id, unless it is missing or damaged."""
        save = saves.load(store, game_id)
        try:
            return cls(store, from_link(save.link), save.seat) if save else None
        except KeltisError:
            return None

    @property
    def link(self) -> str:
        self._link = self._link or to_link(self.game)
        return self._link

    @property
    def local(self) -> list[int]:
        """The seats of the people at this screen."""
        if self.info.mode.is_apart:
            return [] if self.seat is None else [self.seat]
        return self.info.people

    @property
    def you(self) -> int | None:
        """The seat of the only person at this screen."""
        local = self.local
        return local[0] if len(local) == 1 else self.seat

    @property
    def names(self) -> list[str]:
        return names_of(self.game.players, self.info.figures, self.you)

    @property
    def needs_seat(self) -> bool:
        return self.info.mode.is_apart and self.seat is None and bool(self.info.people)

    @property
    def to_move(self) -> int | None:
        return self.game.to_move

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def winners(self) -> list[int]:
        return self.game.winners()

    @property
    def allows_copies(self) -> bool:
        """A running challenge or daily deal allows none, as a copy would show what is to come."""
        return (self.is_over or not self.info.mode.is_contest) and not self.info.unopened

    @property
    def awaits_roll(self) -> bool:
        """Whether the latest roll is not known here yet."""
        return False

    def view(self, game: Game, seat: int) -> View[Any]:
        """A seat's view of this game, or of an earlier point of it."""
        return game.view(seat)

    def as_save(self) -> Save:
        return Save.of(self.game, self.info, self.seat, saves.this_device(self.store))

    def standing(self) -> Standing:
        saved, device = saves.load(self.store, self.info.id), saves.device_so_far(self.store)
        return standing_in(self.store, saved or Save.of(self.game, self.info, self.seat, device))

    def note_shown(self) -> bool:
        """Any table but a deal's own first game shows what is to come there, which is help.

        Returns whether that is news for a game that is being played here.
        """
        if self.info.kind == "tutorial":
            return False
        deal = deal_of(self.game.record())
        first = leading(saves.on_deal(self.store, deal))
        may_be_first = (
            self.info.is_solo and self.info.mode.is_saved and not (self.info.attempt or self.is_over)
        )
        is_first = first.id == self.info.id if first else may_be_first
        if is_first or not is_open_to_help(Facts.on(self.store, deal), deal):
            return False
        facts.note_help(self.store, deal)
        return first is not None

    def play(self, move: str) -> None:
        self.game.play(move)
        self._link, self._is_changed = "", True

    def become(self, game: Game) -> None:
        """Go on from another state of the same game: an earlier one, or one that came from elsewhere."""
        self.game, self.info = game, TableInfo.of(game.record())
        self._link, self._is_changed = "", True

    def note(self, note: Note, seat: int) -> None:
        record = self.game.record()
        if (noted := with_note(record, note, seat)) != record:
            self.become(Game.from_record(noted))
            if note == "hinted":  # it holds for the game's copies on other devices too
                facts.note_help(self.store, deal_of(record))

    def flush(self) -> None:
        """Save what has changed, unless another tab has got there first."""
        if self._is_changed and not self.newer():
            self.save()

    def save(self) -> None:
        """Save the game, as the one played last."""
        self._is_changed, info = False, self.info
        if not info.mode.is_saved:
            return
        save = self.as_save()
        if save.is_over:
            save = save._replace(updated=Facts.on(self.store, save.deal).now())
        saves.keep(self.store, save)
        self._link, self._stored = save.link, self._read()
        if self.store.get(saves.LAST) != info.id:
            self.store.set(saves.LAST, info.id)

    def newer(self) -> Self | None:
        """This game as another tab has saved it since, if one has."""
        if (stored := self._read()) == self._stored:
            return None
        other = self.saved(self.store, self.info.id)
        if other and (other.game.record(), other.seat) == (self.game.record(), self.seat):
            self._stored = stored
            return None
        return other

    def _read(self) -> str | None:
        return self.store.get(saves.PREFIX + self.info.id)
