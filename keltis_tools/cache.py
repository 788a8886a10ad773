"""Slow build steps are cached under the hash of their inputs. Entries appear whole or not at all."""

import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

_UNUSED_SECONDS = 30 * 24 * 3600


def digest(*parts: bytes | str) -> str:
    """A short name for some content."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:16]


def root() -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    folder = Path(home).absolute() / "keltis"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def cached(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder for a key. If it is new, `fill` writes it first; builds may race to do so."""
    entry = root() / f"{kind}-{key}"
    if not entry.is_dir():
        _forget_unused(kind)
        with tempfile.TemporaryDirectory(dir=root()) as scratch:
            draft = Path(scratch) / kind
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(entry)
            except OSError:
                if not entry.is_dir():
                    raise
    os.utime(entry)
    return entry


def _forget_unused(kind: str) -> None:
    for entry in root().glob(f"{kind}-{'[0-9a-f]' * 16}"):
        if entry.stat().st_mtime < time.time() - _UNUSED_SECONDS:
            shutil.rmtree(entry, ignore_errors=True)
