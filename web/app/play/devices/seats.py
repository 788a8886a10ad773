"""A seat as it travels to another device: its key. The game then comes from the table's own channel."""

import time

from app.platform.network import Network
from app.platform.storage import DELETED, Store, as_text, parse_object
from app.play.channel.secret import Secret
from app.play.devices.parts import Items
from app.play.game import deletions, saves
from app.play.online import stored
from app.play.online.lines import SHELVED
from app.play.online.stored import StoredTable
from app.play.online.ticket import read_ticket
from app.play.person.identity import Identity
from app.play.person.letters import Invitation
from keltis_core import KeltisError

_OF_FIXTURE = ("club", "season", "guest")
_TRAVELLING = ("secret", "host", "key", "relays", "has_seed", "joined", "seen", "told", "read", *_OF_FIXTURE)


def exported(store: Store) -> Items:
    """A table that is only watched stays here, as a tablet may be the board at the player's own game."""
    own = (entry for entry in stored.load_all(store) if entry.seat is not None or not entry.watches)
    running_first = sorted(own, key=lambda entry: (entry.is_settled, entry.id))
    return {
        entry.id: as_text({name: getattr(entry, name) for name in _TRAVELLING} | {"number": entry.number})
        for entry in running_first
        if entry.state != "left"
    }


async def add(store: Store, text: str) -> str:
    """Returns the key of what has changed, or ""."""
    data = parse_object(text)
    theirs = StoredTable.of({name: data[name] for name in _TRAVELLING if name in data})
    if not theirs or deletions.covers_seat(deletions.load(store), theirs.key, theirs.joined):
        return ""
    if not stored.load(store, theirs.id) and (found := await store.read_all(key := SHELVED + theirs.id)):
        shelved, number = StoredTable.of(parse_object(found[key])), data.get("number")
        if not (shelved and isinstance(number, int) and number > shelved.number):
            return ""
        await stored.fetch(store, theirs.id)  # a rematch has begun
        if here := stored.load(store, theirs.id):
            _see_as_much(here, theirs)
            stored.write(store, here)
        return stored.PREFIX + theirs.id
    if (here := stored.load(store, theirs.id)) and not _is_only_watched(here):
        if here.key != theirs.key or not _see_as_much(here, theirs):
            return ""
    else:
        here = theirs
        here.is_from_other_device, here.acted = True, time.time()
    here.is_busy = True
    stored.write(store, here)
    return stored.PREFIX + here.id


async def add_own_room(store: Store, network: Network, invitation: Invitation) -> str:
    """A friend has kept the player's invitation to a room that this device does not know. See `add`."""
    try:
        ticket = read_ticket(invitation.ticket, network.is_loopback)
    except KeltisError:
        return ""
    key = Identity.of(store).key_in(Secret(ticket.secret))
    if network.public_key(key) != ticket.host:
        return ""
    seat = {"secret": ticket.secret, "host": ticket.host, "key": key, "relays": ticket.relays}
    return await add(store, as_text(seat | {"joined": invitation.at}))


def remove_left(store: Store) -> list[str]:
    """The tables that the player has left on another device. Returns the keys that have changed."""
    known, keys = deletions.load(store), []
    for entry in stored.load_all(store):
        if deletions.covers_seat(known, entry.key, entry.joined):
            if (save := saves.load(store, entry.saved)) and not save.is_over:
                store.file(saves.PREFIX + save.id, DELETED)
            stored.remove(store, entry)
            keys.append(stored.PREFIX + entry.id)
    return keys


def _is_only_watched(entry: StoredTable) -> bool:
    """Not by the shared board, which has given out the seats."""
    return entry.watches and entry.seat is None and not entry.joined


def _see_as_much(here: StoredTable, theirs: StoredTable) -> bool:
    """What the player has seen there is no news here. Returns whether that changes anything."""
    before = here.seen, set(here.told), here.read
    here.seen, here.told = max(here.seen, theirs.seen), sorted({*here.told, *theirs.told})
    here.read = here.read | {
        player: at for player, at in theirs.read.items() if at > here.read.get(player, 0)
    }
    return before != (here.seen, set(here.told), here.read)
