"""The link that pairs a device, and what pairing and forgetting do to this browser's storage."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from app.platform import settings
from app.platform.i18n import _
from app.platform.storage import DELETED, Row, StorageError, Store, as_text, parse_object
from app.play.channel.addresses import MAX_RELAYS, RefusedError, checked_relays
from app.play.channel.secret import SECRET_BYTES, Secret
from app.play.game import deletions, saves
from app.play.library import filing, summary
from app.play.library.summary import Summary
from app.play.online import lines
from app.play.online.preferences import prefer
from app.play.person import friendships
from app.play.person.identity import Identity
from keltis_core.link import envelope

KEY = "pairing"
ROUTE = "/devices/"
MARK, VERSION = 0xD0, 1  # the link's first two bytes; no game's or invitation's begins so
BEFORE = "before:"  # in the archive, with an identity's id: all that this browser held before it took that on


class PairingLink(NamedTuple):
    identity: Identity
    relays: tuple[str, ...]

    @property
    def fragment(self) -> str:
        relays = " ".join(address.removeprefix("wss://") for address in self.relays[:MAX_RELAYS])
        body = bytes.fromhex(self.identity.secret.text) + relays.encode()
        return ROUTE + envelope.seal(bytes([MARK, VERSION]) + body)

    @classmethod
    def read(cls, text: str, is_loopback: bool) -> Self:
        """A cut or changed one raises `KeltisError`."""
        data = envelope.unseal(text)
        if len(data) < 2 + SECRET_BYTES or data[0] != MARK:
            raise RefusedError(_("This link does not pair a device."))
        if data[1] > VERSION:
            raise RefusedError(_("This link was made by a newer version. Update to open it."))
        secret, named = data[2 : 2 + SECRET_BYTES].hex(), data[2 + SECRET_BYTES :].decode(errors="replace")
        relays = (name if "://" in name else f"wss://{name}" for name in named.split())
        return cls(Identity(Secret(secret)), checked_relays(relays, is_loopback))


@dataclass
class Pairing:
    """It is stored from the moment at which the player pairs this device. Without it, nothing is sent."""

    relays: list[str] = field(default_factory=list)
    has_before: bool = False  # what this browser held before is in the archive
    is_clearing: bool = False  # it is borrowed, and the archive may still hold the owner's entries
    is_merging: bool = False  # the channel may hold parts that are not merged yet
    merged: dict[str, dict[str, int]] = field(default_factory=dict)  # by part: its versions
    # Digests of what this device held when it last looked:
    sent: dict[str, str] = field(default_factory=dict)  # by part
    sources: dict[str, str] = field(default_factory=dict)  # by source of parts

    @classmethod
    def of(cls, store: Store) -> Self | None:
        stored = store.get_object(KEY)
        known = {name: stored[name] for name in vars(cls()) if name in stored}
        return cls(**known) if known and Identity.find(store) else None

    def keep(self, store: Store) -> None:
        if (text := as_text(vars(self))) != store.get(KEY):
            store.set(KEY, text)


def has_something_to_lose(store: Store) -> bool:
    held = (store.local_items(prefix) for prefix in (saves.PREFIX, lines.PREFIX, friendships.PREFIX))
    return any(held) or Summary.of(store).revision > 0


def begin(store: Store, relays: list[str], has_before: bool = False) -> None:
    Identity.of(store)
    prefer(store)
    Pairing(relays, has_before).keep(store)
    store.set_object(deletions.KEY, deletions.load(store))
    if store.problem:
        store.remove(KEY, deletions.KEY)
        raise _no_storage()


async def accept(store: Store, link: PairingLink, is_borrowed: bool) -> None:
    """What this browser holds joins the player's library. On a borrowed device it is put away instead."""
    await filing.file_all(store)
    has_before = has_something_to_lose(store)
    if store.problem:
        raise _no_storage()
    archived = await _archived(store) if has_before else {}
    if has_before:
        before = as_text({"local": store.local_items(""), "archive": archived})
        await _write(store, [Row(BEFORE + link.identity.secret.id, before)])
    local = store.local_items("")
    if is_borrowed:
        _replace_local(store, {})
    link.identity.keep(store)
    try:
        begin(store, list(link.relays), has_before)
    except RefusedError:
        _replace_local(store, local)
        raise
    for friendship in friendships.load_all(store):  # they are told who the player now is
        friendships.keep(store, friendship._replace(is_due=not friendship.choices.is_removed))
    if is_borrowed and has_before:
        replace(Pairing.of(store) or Pairing(), is_clearing=True).keep(store)
        await clear_borrowed(store)


async def clear_borrowed(store: Store) -> None:
    """Take the owner's entries out of the archive. Nothing is sent before, also if the tab was closed."""
    if (pairing := Pairing.of(store)) and pairing.is_clearing:
        key = BEFORE + Identity.of(store).secret.id
        owners = parse_object((await _archived(store)).get(key, "")).get("archive", {})
        await _write(store, [Row(name, DELETED) for name in {*owners, summary.KEY} - {key}])
        store.forget_all()
        replace(pairing, is_clearing=False).keep(store)


async def forget(store: Store) -> None:
    """This browser goes back to what it held before it was paired. It can be cut off, and done again."""
    pairing, key = Pairing.of(store), BEFORE + Identity.of(store).secret.id
    archived = await _archived(store)
    before = parse_object(archived.get(key, "")) if pairing and pairing.has_before else {}
    rows = dict.fromkeys(archived.keys() - {key}, DELETED) | before.get("archive", {})
    await _write(store, list(map(filing.row_of, rows.items())))
    _replace_local(store, before.get("local", {}))
    await _write(store, [Row(key, DELETED)])


def _replace_local(store: Store, entries: dict[str, str]) -> None:
    store.remove(*(store.local_items("").keys() - {settings.KEY}))
    for key, text in entries.items():
        store.set(key, text)
    store.forget_all()


async def _archived(store: Store) -> dict[str, str]:
    try:
        return await store.archive.find([*filing.ARCHIVED, summary.KEY, BEFORE])
    except StorageError as error:
        raise _no_storage() from error


async def _write(store: Store, rows: list[Row]) -> None:
    try:
        await store.archive.write(rows, {})
    except StorageError as error:
        raise _no_storage() from error


def _no_storage() -> RefusedError:
    return RefusedError(
        _("For this, the browser must be able to save, but its storage is full or turned off.")
    )
