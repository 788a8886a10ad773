"""What paired devices write in their channel: each entry is the latest state of one part of the library."""

import binascii
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from app.platform.storage import as_text, parse_object
from app.play.channel.channel import Data, EntryRules

MAX_PACKED = 24_000  # characters, so that every relay takes the entry
MAX_UNPACKED = 2_000_000

Items = dict[str, str]  # texts by key, the most important first
Versions = Mapping[str, int]  # by device: the last of its entries for this part that has been merged


class Part(NamedTuple):
    name: str
    versions: Versions
    packed: str

    @property
    def items(self) -> Items:
        """None of them if it is damaged."""
        try:
            data = zlib.decompressobj().decompress(binascii.a2b_base64(self.packed), MAX_UNPACKED)
            return {key: text for key, text in parse_object(data.decode()).items() if isinstance(text, str)}
        except (ValueError, zlib.error):
            return {}

    def to_json(self) -> Data:
        return {"part": self.name, "versions": dict(self.versions), "packed": self.packed}


def pack(items: Items) -> str:
    """The last ones are left out until the rest fits."""
    kept = list(items.items())
    while True:
        packed = binascii.b2a_base64(zlib.compress(as_text(dict(kept)).encode()), newline=False).decode()
        if len(packed) <= MAX_PACKED:
            return packed
        del kept[len(kept) * 7 // 8 :]


def covers(later: Versions, earlier: Versions) -> bool:
    return all(later.get(device, 0) >= version for device, version in earlier.items())


def united(some: Versions, others: Versions) -> dict[str, int]:
    return {device: max(some.get(device, 0), others.get(device, 0)) for device in {*some, *others}}


def _part_of(_key: str, data: Data) -> Part | None:
    match data:
        case {"part": str(name), "versions": dict(versions), "packed": str(packed)}:
            if all(type(version) is int for version in versions.values()):
                return Part(name, versions, packed)
    return None


PARTS = EntryRules(
    parse=_part_of,
    replaces=lambda later, earlier: later.name == earlier.name and covers(later.versions, earlier.versions),
    most=100,
)
