"""Around a game with distant friends: who is here, and what they say and ask."""

from collections.abc import Callable

from app.games.kit import pieces
from app.platform.host import Host
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.game.flow import Flow
from app.play.online.game import OnlineGame
from app.play.online.presence import REACTIONS, Signal
from app.screens.online import words
from app.ui.widgets import button


class Participants:
    def __init__(self, online: OnlineGame, number: int, flow: Callable[[], Flow]) -> None:
        self._online, self._number, self._flow = online, number, flow
        self._presence = online.channel.presence
        self._announced: dict[int, Signal] = {}

    def badges(self) -> tuple[Child, ...]:
        active = self._flow().active
        friends = set(active.info.people) - {active.seat, *active.info.replaced}
        return tuple(words.dot(self.is_here(n)) if n in friends else None for n in range(len(active.names)))

    def seat_of(self, key: str) -> int | None:
        roster = self._online.roster
        return roster.seat(roster.players[key], self._number) if key in roster.players else None

    def is_here(self, seat: int) -> bool:
        return seat in map(self.seat_of, self._presence.keys)

    @property
    def awaited(self) -> int | None:
        """The seat of the friend whom the game waits for."""
        flow, online = self._flow(), self._online
        if flow.to_move is None or flow.past or (mover := online.agreed.mover(flow.to_move)) == online.player:
            return None
        return online.roster.seat(mover, self._number)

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

    def banner(self) -> Html | None:
        """A request for a taken seat or for a bot, or that this player's seat has gone."""
        online, active, buttons = self._online, self._flow().active, []
        if requests := online.seat_requests:
            key, claim = next(iter(requests.items()))
            name = active.names[online.roster.seat(claim.player, self._number)]
            if claim.player == online.player:
                text = _("A new device asks for your seat.")
            else:
                text = _(
                    "A new device asks for the seat of {name}. Agree only if you know that it is theirs.",
                    name=name,
                )
                buttons.append(button(_("Agree"), "agree", key, id="agree"))
            buttons.append(button(_("Refuse"), "refuse", key, id="refuse"))
        elif (absent := online.replaceable) is not None and online.voters(absent):
            name = active.names[online.roster.seat(absent, self._number)]
            text = _("A friend proposes that the computer takes the seat of {name}.", name=name)
            buttons.append(button(_("Decide…"), "table_dialog", "replace", id="decide"))
        elif online.is_displaced:
            text = _("The others have given your seat to another device.")
        elif active.seat in active.info.replaced and not active.is_over:
            text = _("The computer plays on in your seat. You may watch.")
        else:
            return None
        return h(
            "aside.banner.request", h("p", text, role="status"), buttons, id="request", aria_label=_("Notice")
        )
