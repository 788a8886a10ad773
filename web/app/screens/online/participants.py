"""Around a game with distant friends: who is here, what they say and ask, and whether a move is sent."""

from collections.abc import Callable

from app.games.kit import pieces
from app.platform.host import Host
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.game.active import ActiveGame
from app.play.game.flow import Flow
from app.play.online.presence import REACTIONS
from app.play.online.table import OnlineTable
from app.screens.online import words
from app.ui.widgets import button, icon, icon_button


class Participants:
    def __init__(self, table: OnlineTable, number: int, flow: Callable[[], Flow]) -> None:
        self.table, self._number, self._flow = table, number, flow
        self.turned_down: set[str] = set()  # keys that asked for a taken seat
        self._said: dict[str, object] = {}  # by key: the reaction that was announced last

    @property
    def flow(self) -> Flow:
        return self._flow()

    @property
    def active(self) -> ActiveGame:
        return self.flow.active

    def badges(self) -> tuple[Child, ...]:
        return tuple(
            None if level or seat == self.active.seat else words.dot(self.is_here(seat))
            for seat, level in enumerate(self.active.info.bots)
        )

    def seat_of(self, key: str) -> int | None:
        places = self.table.room.places
        return None if (place := places.of(key)) is None else places.seat(place, self._number)

    def is_here(self, seat: int) -> bool:
        return seat in map(self.seat_of, self.table.transport.presence.keys)

    @property
    def awaited(self) -> int | None:
        """The seat of the friend whom the game waits for."""
        room, seat = self.table.room, self.flow.to_move
        if seat is None or self.flow.past or not room.places.is_full or room.moves_for(seat):
            return None
        return room.places.seat(room.places.mover(room.places.at(seat, self._number)), self._number)

    def connection(self) -> Html:
        transport, own = self.table.transport, self.table.room.own
        is_unsent = bool(transport.unsent) or self.table.lacks(self.active)
        if not transport.relays:
            state, text = "by-link", _("By link")
        elif transport.trouble:
            is_due = is_unsent and self.table.state != "mine"
            state, text = "waiting", _("Not sent yet") if is_due else _("No connection")
        elif is_unsent:
            state, text = "sending", _("Sending…")
        elif own and own.moves and self.table.state != "mine":
            state, text = "sent", _("Sent")
        else:
            state, text = (
                ("connected", _("Connected")) if transport.is_connected else ("sending", _("Connecting…"))
            )
        sign = icon(
            {"waiting": "i-warning", "sending": "i-upload", "by-link": "i-link"}.get(state, "i-check")
        )
        return h(f"span.connection.{state}", sign, text, id="connection", data_connection=state)

    def reactions(self) -> Html:
        figures, names = self.active.info.figures, self.active.names
        bubbles = (
            h(
                "p",
                pieces.figure(figures[seat]),
                h("b", names[seat]),
                _(REACTIONS[signal.word]),
                id=f"said-{seat}",
            )
            for key, signal in self.table.transport.presence.reactions.items()
            if (seat := self.seat_of(key)) is not None
        )
        return h("div.reactions", bubbles, id="reactions", aria_hidden=True)

    def request(self) -> Html | None:
        """Somebody asks for a taken seat, as a player does whose device has lost it."""
        room = self.table.room
        for key, claim in room.places.claims(room.inbox, again=True).items():
            is_answered = key in self.turned_down or (claim.place, key) in room.agreements
            if room.place not in (None, claim.place) and not is_answered:
                name = self.active.names[room.places.seat(claim.place, self._number)]
                text = _(
                    "A new device asks for the seat of {name}. Agree only if you know that it is theirs.",
                    name=name,
                )
                return h(
                    "aside.banner",
                    h("p", text, role="status"),
                    button(_("Agree"), "agree", key, id="agree"),
                    icon_button("i-close", _("Close"), "turn_down", key),
                    id="request",
                    aria_label=_("Notice"),
                )
        return None

    def announce_reactions(self, host: Host) -> None:
        for key, signal in self.table.transport.presence.reactions.items():
            if self._said.get(key) is not signal and (seat := self.seat_of(key)) is not None:
                self._said[key] = signal
                host.announce(f"{self.active.names[seat]}: {_(REACTIONS[signal.word])}")
