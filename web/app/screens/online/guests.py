"""The waiting room's list of seats, and what the host may do with those that nobody has taken."""

from app.games.kit import pieces
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _
from app.platform.storage import Store
from app.play.game import people
from app.play.game.opponents import OPPONENTS
from app.play.online import seats
from app.play.online.messages import OPEN
from app.play.online.seats import Seat
from app.play.online.table import OnlineTable
from app.play.person import friends
from app.play.person.friends import Friend
from app.screens.online import rooms
from app.screens.online.shown import STAND_IN
from app.ui.widgets import button, select
from keltis_core.record import MAX_PLAYERS

# What a seat can be given to, beside a friend's id or an opponent's rung
ANYBODY, NOBODY = "anybody", "nobody"
# Instead of one seat's number
OPEN_SEATS, NEW_SEAT = "open", "new"


def chosen(store: Store, present: list[Seat], choice: str) -> list[Seat]:
    """The seats after a choice, which is which seat and for whom. One that is taken by now stays."""
    which, _space, whom = choice.partition(" ")
    if which == NEW_SEAT:
        return seats.with_one_more(present)

    def given(seat: Seat) -> Seat:
        if whom in OPPONENTS:
            return seat.for_bot(whom)
        friend = friends.find(store, whom)
        return rooms.kept_for(seat, friend) if friend else seat.for_anybody()

    def is_meant(number: int, seat: Seat) -> bool:
        return not seat.is_taken and (seat.key == OPEN if which == OPEN_SEATS else which == str(number))

    if whom == NOBODY:
        return [seat for number, seat in enumerate(present) if not is_meant(number, seat)]
    return [given(seat) if is_meant(number, seat) else seat for number, seat in enumerate(present)]


def render(store: Store, table: OnlineTable) -> Child:
    shown = table.room.seats
    if game := table.game:
        keys = tuple(table.roster.keys[game.seating.player(seat)] for seat in range(len(shown)))
        shown = seats.seats_of(table.header, keys, ())
    names = people.names_of([seat.name for seat in shown], [seat.colour for seat in shown])
    is_hosting = table.me == table.host and table.state == "waiting"
    known = friends.listed(store) if is_hosting else []

    def row(number: int, seat: Seat) -> Html:
        friend = next((friend for friend in known if seat.kept_for in friend.ids), None)
        name = names[number] if seat.key != OPEN or people.typed_name(seat.name) else _("A friend")
        is_changeable = is_hosting and not seat.is_taken
        return h(
            f"li{classes(free=seat.key == OPEN, changeable=is_changeable)}",
            pieces.figure(seat.colour),
            _choice(shown, number, known, name) if is_changeable else h("b", name),
            h("small", _state(table, seat, friend)) if friend or not is_changeable else None,
            id=f"guest-{number}",
        )

    return h("ul.guests", map(row, range(len(shown)), shown)), _for_host(shown) if is_hosting else None


def _state(table: OnlineTable, seat: Seat, friend: Friend | None) -> str:
    if seat.rung:
        return _("Computer")
    if friend:
        return _("invited") if table.id in friend.invited_to and friend.is_told else _("Sending…")
    if seat.key == OPEN:
        return _("invited") if seat.kept_for else _("not here yet")
    if seat.key == table.me:
        return _("you")
    return _("here") if seat.key in table.channel.presence.keys else _("has joined")


def _choice(present: list[Seat], number: int, known: list[Friend], name: str) -> Html:
    seat, others = present[number], [*present[:number], *present[number + 1 :]]
    elsewhere = {other.kept_for for other in others}
    is_named = seat.key == OPEN and not seat.kept_for and people.typed_name(seat.name)
    whom = {ANYBODY: _("{name}, by the link", name=name) if is_named else _("Whoever opens the link")}
    whom |= {friend.id: friend.name for friend in known if not friend.ids & elsewhere}
    if seats.is_playable(others):
        whom |= {rung: _("Computer: {name}", name=opponent.name) for rung, opponent in OPPONENTS.items()}
        whom[NOBODY] = _("Remove this player")
    return select(
        {f"{number} {value}": label for value, label in whom.items()},
        f"{number} {seat.rung or seat.kept_for or ANYBODY}",
        id=f"seat-{number}",
        data_change="seat",
        aria_label=_("Player {n}", n=number + 1),
    )


def _for_host(present: list[Seat]) -> Child:
    start = None
    if seats.is_playable([seat for seat in present if seat.key != OPEN]):
        start = (
            button(_("Start with those who are here"), "seat", f"{OPEN_SEATS} {NOBODY}", id="start-without"),
            button(
                _("Start, and let the computer fill in"),
                "seat",
                f"{OPEN_SEATS} {STAND_IN}",
                id="start-with-bots",
            ),
        )
    has_room = len(present) < MAX_PLAYERS
    return button(_("Add a player"), "seat", NEW_SEAT, "quiet", id="add-seat") if has_room else None, start
