"""Around a game with distant friends: who is here, and what they say."""

from collections.abc import Callable

from app.games.kit import pieces
from app.platform.host import Host
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.channel.presence import REACTIONS, Signal
from app.play.game.flow import Flow
from app.play.online.seating import ABSENT, Seating
from app.play.online.steps import LATE
from app.play.online.table import OnlineTable
from app.screens.online import words
from app.ui.widgets import icon_button


class Participants:
    def __init__(self, online: OnlineTable, number: int, flow: Callable[[], Flow]) -> None:
        self._online, self._number, self._flow = online, number, flow
        self._presence = online.channel.presence
        self.told: set[int] = set()  # the players whose leaving has been noted
        self._announced: dict[int, Signal] = {}

    def badges(self) -> tuple[Child, ...]:
        active = self._flow().active
        friends = set(active.info.people) - {active.seat, *active.info.replaced}
        return tuple(words.dot(self.is_here(n)) if n in friends else None for n in range(len(active.names)))

    def seat_of(self, key: str) -> int | None:
        player = self._online.roster.players.get(key)
        return None if player is None else (player - self._number) % len(self._online.roster.keys)

    def is_here(self, seat: int) -> bool:
        return seat in map(self.seat_of, self._presence.keys)

    def _reactions(self) -> list[tuple[int, Signal]]:
        seated = ((self.seat_of(key), signal) for key, signal in self._presence.reactions.items())
        return [(seat, signal) for seat, signal in seated if seat is not None]

    def reactions(self) -> Html:
        figures, names = self._flow().active.info.figures, self._flow().active.names
        bubbles = (
            h("p", pieces.figure(figures[n]), h("b", names[n]), _(REACTIONS[signal.word]), id=f"said-{n}")
            for n, signal in self._reactions()
        )
        return h("div.reactions", bubbles, id="reactions", aria_hidden=True)

    def announce_reactions(self, host: Host) -> None:
        for seat, signal in self._reactions():
            if self._announced.get(seat) != signal:
                self._announced[seat] = signal
                host.announce(f"{self._flow().active.names[seat]}: {_(REACTIONS[signal.word])}")

    def banner(self, seating: Seating) -> Html | None:
        """Whose seat a bot has taken, and why. It stays until the player closes it."""
        active = self._flow().active
        untold = [player for player, why in seating.out.items() if why != ABSENT and player not in self.told]
        if active.is_over or not untold:
            return None
        seat, is_late = seating.seat(untold[0]), seating.out[untold[0]] == LATE
        if seat == active.seat:
            text = _("The computer plays on in your seat. You may watch.")
            text = f"{_('Your time ran out.')} {text}" if is_late else text
        elif is_late:
            text = _("{name} ran out of time. The computer plays on in that seat.", name=active.names[seat])
        else:
            text = _("{name} resigned. The computer plays on in that seat.", name=active.names[seat])
        close = icon_button("i-close", _("Close"), "noted", str(untold[0]), id="noted")
        return h("aside.banner", h("p", text, role="status"), close, id="replaced", aria_label=_("Notice"))
