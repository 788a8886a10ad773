"""Bytes as text that survives messengers: `klt1-`, a length, letters and digits, and a checksum."""

import math
import re
import zlib
from itertools import islice

from keltis_core.checks import MAX_BYTES
from keltis_core.errors import KeltisError

VERSION = 1
MAX_TEXT = 4 * MAX_BYTES

# No underscore or star, which chat apps read as markup.
_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
_BASE = len(_DIGITS)
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_BLOCK_BYTES = 32
_WIDTHS = [math.ceil(size * 8 / math.log2(_BASE)) for size in range(_BLOCK_BYTES + 1)]
_LENGTH_WIDTH, _CHECKSUM_WIDTH = 4, 6
_RUN = 215  # digits between hyphens: some messengers split longer words

_HEAD = re.compile(r"klt([1-9][0-9]{0,3})-")
_MAX_HEADS = 16
_CODE = re.compile(r"[0-9A-Za-z-]*")
_PERCENT = re.compile(r"%(?:25){0,3}([0-9A-Fa-f]{2})")
# What wrapping puts into a link: spaces, line ends, quotation marks of mail, invisible characters.
_NOISE = re.compile(r"(?:[^!-~]|>)+")


def seal(data: bytes) -> str:
    blocks = [data[start : start + _BLOCK_BYTES] for start in range(0, len(data), _BLOCK_BYTES)]
    digits = "".join(_write(int.from_bytes(block), _WIDTHS[len(block)]) for block in blocks)
    body = "-".join(digits[start : start + _RUN] for start in range(0, len(digits), _RUN))
    code = f"klt{VERSION}-{_write(len(body), _LENGTH_WIDTH)}{body}"
    return code + _checksum(code)


def unseal(text: str) -> bytes:
    """The bytes of the first sound link in the text."""
    if len(text) > MAX_TEXT:
        raise KeltisError("link_too_large", limit=MAX_BYTES // 1024)
    spaced = _tidy(text)
    joined = spaced.replace(" ", "")
    refusal = None
    for head in islice(_HEAD.finditer(joined), _MAX_HEADS):
        try:
            return _bytes_of(_body_at(head, spaced))
        except KeltisError as error:
            if refusal is None or joined[head.start() - 1] == "#":
                refusal = error
    raise refusal or KeltisError("no_link")


def holds_link(text: str) -> bool:
    """Whether a link starts somewhere in the text, be it sound or not."""
    return bool(_HEAD.search(_tidy(text[:MAX_TEXT]).replace(" ", "")))


def _tidy(text: str) -> str:
    return _NOISE.sub(" ", _PERCENT.sub(lambda match: chr(int(match[1], 16)), text))


def _body_at(head: re.Match[str], spaced: str) -> str:
    """The checked digits of the link that starts with `head`. `spaced` shows where its words end."""
    if int(head[1]) > VERSION:
        raise KeltisError("link_too_new", value=int(head[1]))
    run = _CODE.match(head.string, head.start())
    code = run[0] if run else ""
    start = len(head[0]) + _LENGTH_WIDTH
    length = code[len(head[0]) : start]
    if "-" in length:
        raise KeltisError("link_changed")
    end = start + _read(length)
    if len(code) < end + _CHECKSUM_WIDTH:
        raise KeltisError("link_cut")
    checksum, after = code[end : end + _CHECKSUM_WIDTH], code[end + _CHECKSUM_WIDTH :][:1]
    if checksum != _checksum(code[:end]) or (after.isalnum() and checksum + after in spaced):
        raise KeltisError("link_changed")
    return code[start:end].replace("-", "")


def _bytes_of(digits: str) -> bytes:
    width = _WIDTHS[_BLOCK_BYTES]
    blocks = [digits[start : start + width] for start in range(0, len(digits), width)]
    try:
        return b"".join(_read(block).to_bytes(_WIDTHS.index(len(block))) for block in blocks)
    except (ValueError, OverflowError):
        raise KeltisError("link_unreadable") from None


def _checksum(code: str) -> str:
    return _write(zlib.crc32(code.encode()), _CHECKSUM_WIDTH)


def _write(number: int, width: int) -> str:
    digits = []
    for _ in range(width):
        number, digit = divmod(number, _BASE)
        digits.append(_DIGITS[digit])
    return "".join(reversed(digits))


def _read(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * _BASE + _VALUES[digit]
    return number
