"""Results kept between runs in the user's cache folder. An entry that cannot be read or written is worked out anew."""

import gzip
import hashlib
import json
import os
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from hybrid_is.core.machine import cache_folder
from hybrid_is.resources import DATA

MAX_BYTES = 500_000_000
_PACKAGE = Path(__file__).parents[1]


def folder() -> Path:
    return cache_folder("results")


def key(*parts: object) -> str:
    """The name for what these parts determine, under this version of the program."""
    return hashlib.sha256(repr((_program(), parts)).encode(errors="replace")).hexdigest()[:32]


def load(name: str) -> Any:
    """An entry, or None. gzip's checksum shows a damaged one."""
    with suppress(OSError, EOFError, ValueError, zlib.error):
        entry = json.loads(gzip.decompress(_path(name).read_bytes()))
        if isinstance(entry, dict) and entry.get("key") == name:
            return entry.get("value")
    return None


def store(name: str, value: Any) -> None:
    with suppress(OSError):
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        text = json.dumps({"key": name, "value": value}, default=lambda number: number.item())  # numpy's numbers
        _path(name).write_bytes(gzip.compress(text.encode(), 1))


def trim() -> None:
    """Remove the oldest entries past the limit."""
    with suppress(OSError):
        total = 0
        for path in sorted(folder().glob("*.json.gz"), key=os.path.getmtime, reverse=True):
            if (total := total + path.stat().st_size) > MAX_BYTES:
                path.unlink()


def _path(name: str) -> Path:
    return folder() / f"{name}.json.gz"


@cache
def _program() -> str:
    """The code and word lists that results depend on, by their sizes and dates."""
    paths = sorted([*_PACKAGE.rglob("*.py"), *DATA.glob("words/*"), *DATA.glob("lexicons/*")])
    return hashlib.sha256(
        repr([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]).encode()
    ).hexdigest()
