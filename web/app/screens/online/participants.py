"""Around a game with distant friends: who is here, and whose seat a bot has taken."""

from collections.abc import Callable

from app.platform.html import Child, Html, h
from app.platform.i18n import _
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

    def badges(self) -> tuple[Child, ...]:
        active = self._flow().active
        friends = set(active.info.people) - {active.seat, *active.info.replaced}
        return tuple(words.dot(self.is_here(n)) if n in friends else None for n in range(len(active.names)))

    def seat_of(self, key: str) -> int | None:
        player = self._online.roster.players.get(key)
        return None if player is None else (player - self._number) % len(self._online.roster.keys)

    def is_here(self, seat: int) -> bool:
        return seat in map(self.seat_of, self._presence.keys)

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
