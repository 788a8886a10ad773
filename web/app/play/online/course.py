"""A game as far as a line has taken it. It knows which steps can come next, but not who has signed them."""

from app.play.online.dealing import Dealing, Wait
from app.play.online.steps import UNDEALT, Line, Ruling


class Course:
    def __init__(self, dealing: Dealing) -> None:
        """A source of chance serves one course at a time: the latest."""
        self.dealing, self.seating = dealing, dealing.first_seating
        self.game = dealing.begin()
        self.line: Line = ()
        self.last_witness: int | None = None  # who decides if the last step has a rival
        self.turn = 0  # it rises when another device is to move, and with each ruling
        self.refresh()

    @property
    def has_ended(self) -> bool:
        return self.game.is_over or self.seating.has_stopped

    @property
    def mover(self) -> int:
        """The person whose device moves next."""
        return self.seating.mover(self.game.to_move or 0)

    @property
    def witness(self) -> int | None:
        """The person after the mover, who decides at a fork."""
        return next(iter(self.seating.people_after(self.mover)), None)

    @property
    def wait(self) -> Wait:
        return self.dealing.wait(self.game, self.seating) or Wait(self.mover, "turn")

    @property
    def may_move(self) -> bool:
        """Whether all is there that the next move needs."""
        return not self.has_ended and not self.dealing.wait(self.game, self.seating)

    def refresh(self) -> None:
        self.dealing.bring_up_to_date(self.game, self.seating)

    def take(self, step: str) -> bool:
        """Go on by one step, if the rules and the deal allow it."""
        ruling, witness = Ruling.of(step), self.witness
        if not (self._take_ruling(ruling) if ruling else self._take_move(step)):
            return False
        self.line, self.last_witness = (*self.line, step), witness
        self.refresh()
        return True

    def _take_ruling(self, ruling: Ruling) -> bool:
        if self.game.is_over or not self.seating.allows(ruling):
            return False
        if ruling.what == UNDEALT and self.game.history:
            return False
        self.seating, self.turn = self.seating.after(ruling), self.turn + 1
        self.dealing.follow_ruling(self.game, self.seating)
        return True

    def _take_move(self, move: str) -> bool:
        if not self.may_move or move not in self.game.legal_moves():
            return False
        mover = self.mover
        self.game.play(move)
        if not self.dealing.accepts(self.game.history[-1], self.game, self.seating):
            self.game.take_back()
            return False
        self.turn += self.mover != mover
        return True
