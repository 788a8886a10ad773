"""A whole game as a short piece of text. Stored links depend on every constant in this package.

`envelope` wraps bytes in text that survives messengers; `moves` and this module pack a record into bytes.
"""

import json
import zlib
from typing import Any

from keltis_core import checks
from keltis_core.errors import KeltisError
from keltis_core.files import MAX_PUNCTUATION, parse_json, read_text
from keltis_core.game import Game
from keltis_core.link import envelope, moves
from keltis_core.record import parse_record

_RAW_DEFLATE = -15
# What records often hold, the likeliest last. Any inflater reads what any deflater wrote with it.
_DICTIONARY = (
    b'"setup":{"deck":["r1","y2","p3","g4","b5"],"stock":["tiles":{"rolls":"discard","stone r",'
    b'"faces":{"r2":"+3","r4":"stone","r5":"clover","r6":"+1","paths":{"r":".c.s.k..s","y":"..k.c..s.",'
    b'"start":["a1","b1","c1","d1"],"fields":{"a1":{"colour":"r","next":["a2"],"spot":true},'
    b'"b1":{"colour":"*","next":[],"pile":"p"},"spots":{"r":[2,4,6,8,9],"y":[3,5,6,7,9],"p":['
    b'"rows":[-4,-2,0,2,5,8,7,6,10],"stones":[-10,-4,-3,-2,1,2,3,6,7,10],'
    b'"board":{"game":"base","name":"","rows":[-4,-3,-2,1,2,3,6,7,10],"stones":[-4,-3,2,3,6,10],'
    b'"kind":"tutorial","practice":true,"match":{"scores":[]},"kind":"daily","day":"2027-01-'
    b'"kind":"challenge","bots_version":1,"beat":{"name":"","score":'
    b'{"format":1,"game":"tiles","players":["{"format":1,"game":"dice","players":["'
    b'{"format":1,"game":"new-ways","players":["Red","Blue","Green","Yellow"],"board":"dice-branches",'
    b'{"format":1,"game":"base","players":["You","Player 2"],"options":{"tiebreak":"stones","redraw":true},'
    b'"easy","hard","expert","expert"],"table":{"id":"","bots":[null,null,"medium","medium"],"kind":"remote"}}'
)


def to_link(game: Game) -> str:
    """The text that opens this game when it follows the `#` of the page's address."""
    if not isinstance(game, Game):
        raise KeltisError("not_a_game", value=checks.brief(game))
    return link_of(game.record())


def from_link(text: str) -> Game:
    """The game in a link: the bare code, a whole URL, or pasted text that holds either."""
    return Game.from_record(record_of(text))


def read_link_or_json(data: bytes, limit: int = MAX_PUNCTUATION) -> Any:
    """What a file holds: the record of the link in its text, or else its JSON value (see `parse_json`)."""
    text = read_text(data)
    if not text.lstrip().startswith(("{", "[")) and envelope.holds_link(text):
        return record_of(text)
    return parse_json(text, limit)


def link_of(record: dict[str, Any]) -> str:
    """The link for a record that comes from `Game.record` or `record_of`."""
    header = {key: value for key, value in record.items() if key not in ("seed", "moves")}
    seed = int(record["seed"])
    seed_bytes = seed.to_bytes((seed.bit_length() + 7) // 8)
    return envelope.seal(
        bytes([len(seed_bytes)]) + seed_bytes + _deflate(header) + moves.pack(record["moves"])
    )


def record_of(text: str) -> dict[str, Any]:
    """The record in a link. Its board and its moves are checked only when it is replayed."""
    header, rest = _split(text)
    return parse_record(header | {"moves": moves.unpack(rest)})


def header_of(text: str) -> dict[str, Any]:
    """The record in a link without its moves, which take most of the time to read."""
    return parse_record(_split(text)[0] | {"moves": []})


def _split(text: str) -> tuple[dict[str, Any], bytes]:
    """The record with its seed, and the packed moves."""
    if not isinstance(text, str):
        raise KeltisError("not_text", where="link", value=checks.brief(text))
    data = envelope.unseal(text)
    seed_end = 1 + int.from_bytes(data[:1])
    header, rest = _inflate(data[seed_end:])
    return header | {"seed": int.from_bytes(data[1:seed_end])}, rest


def _deflate(header: dict[str, Any]) -> bytes:
    deflater = zlib.compressobj(zlib.Z_BEST_COMPRESSION, wbits=_RAW_DEFLATE, zdict=_DICTIONARY)
    text = json.dumps(header, ensure_ascii=False, separators=(",", ":"))
    return deflater.compress(text.encode()) + deflater.flush()


def _inflate(data: bytes) -> tuple[dict[str, Any], bytes]:
    """The header that `data` starts with, and the bytes after it."""
    inflater = zlib.decompressobj(_RAW_DEFLATE, _DICTIONARY)
    try:
        unpacked = inflater.decompress(data, checks.MAX_BYTES + 1)
    except zlib.error:
        raise KeltisError("link_unreadable") from None
    if len(unpacked) > checks.MAX_BYTES:
        raise KeltisError("link_too_large", limit=checks.MAX_BYTES // 1024)
    try:
        return checks.mapping(parse_json(unpacked.decode()), "record"), inflater.unused_data
    except ValueError:
        raise KeltisError("link_unreadable") from None
