"""Opening a new waiting room."""

from collections.abc import Callable

from app.play.channel.secret import Secret
from app.play.game import people
from app.play.game.people import stored_name, typed_name
from app.play.online import headers, lines, seats
from app.play.online.manager import TableManager, new_key
from app.play.online.messages import OPEN, Header
from app.play.online.preferences import Preferences, prefer
from app.play.online.table import OnlineTable
from app.play.person import profile
from app.play.person.friends import Friend
from app.play.person.identity import Identity
from app.play.person.profile import PlayerProfile
from app.play.start import setup
from app.ui.screen import Shell

Opener = Callable[[TableManager], OnlineTable]


def form_for(app: Shell, game: str, friend: Friend | None) -> dict[str, str]:
    """The start screen's form; or one for two at a game, which for a friend keeps the form's options."""
    stored = setup.stored_form(app.store)
    if friend:
        alone = setup.against(stored, setup.EVEN) | {"game": game, "name1": "", "first": "0"}
        form = setup.with_guest(alone | dict.fromkeys(setup.FOLLOWING, ""))
    else:
        form = setup.with_guest(setup.DEFAULTS | {"game": game} if game else stored)
    own = setup.kinds_of(form).index("person")
    if form[f"name{own}"].strip() and not friend:
        return form
    form[f"name{own}"] = name = PlayerProfile.of(app.store).name or form[f"name{own}"]
    colour = people.remembered(app.store).get(name)
    return form if colour is None else setup.recoloured(form, own, colour)


def for_player(app: Shell, secret: Secret, form: setup.Form, friend: Friend | None) -> Opener:
    record, info, own = setup.describe(app.store, form)
    header = headers.first(secret, record, info, Preferences.of(app.store).limit)
    prefer(app.store)
    profile.change(app.store, name=typed_name(header["players"][own or 0]))
    key = Identity.of(app.store).key_in(secret)

    def create(manager: TableManager) -> OnlineTable:
        me = manager.network.public_key(key)
        keys = [me if seat == own else None if bot else OPEN for seat, bot in enumerate(info.bots)]
        table = manager.create(secret, header, keys, key)
        if friend:
            table.room.reseat(
                [seat if seat.is_taken else kept_for(seat, friend) for seat in table.room.seats]
            )
        return table

    return create


def for_board(secret: Secret, header: Header, wanted: list[seats.Seat]) -> Opener:
    """Its key is nobody's, so that the host can take a seat with a paired phone."""
    free = [seat.for_anybody() if seat.is_taken else seat for seat in wanted]
    new = seats.header_with(secret, header, free)
    return lambda manager: manager.create(secret, new, [seat.key for seat in free], new_key())


def kept_for(seat: seats.Seat, friend: Friend) -> seats.Seat:
    """The others at the table see the name that the friend gave, never the player's own for them."""
    return seat.for_friend(friend.id, stored_name(typed_name(friend.heard.profile.name)))


def waiting_for(app: Shell, game: str, friend: Friend) -> str:
    """The id of a room for two in which this friend is awaited already, or ""."""
    for line in lines.read_all(app.store):
        is_alike = (line.state, line.game, len(line.players)) == ("waiting", game, 2)
        if is_alike and friend.ids.intersection(line.people) and line.id not in friend.declined:
            return line.id
    return ""
