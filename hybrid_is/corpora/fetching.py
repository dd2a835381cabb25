"""Source files from a folder or a web address, checked against their digests."""

import hashlib
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

from hybrid_is.errors import InputError

TIMEOUT = 30  # seconds of silence from a server
LARGEST = 10_000_000  # bytes; the largest source file has a fiftieth of this


class Pinned(NamedTuple):
    """A file under a folder or address, and the SHA-256 of its text with Unix line ends."""

    base: str
    name: str
    digest: str

    @property
    def place(self) -> str:
        return f"{self.base.rstrip('/')}/{self.name}"


def fetch(file: Pinned, downloads: Path, *, verify: bool = True) -> str:
    """A file's text. What is downloaded and right stays in `downloads`, so that a failed run can go on later."""
    remote = file.base.startswith(("http://", "https://"))
    kept = downloads / file.digest
    if remote and kept.is_file() and hashlib.sha256(data := kept.read_bytes()).hexdigest() == file.digest:
        return data.decode()
    try:
        data = _download(file.place) if remote else Path(file.place).read_bytes()
        text = data.decode("utf-8-sig").replace("\r\n", "\n")  # git on Windows changes the line ends
    except (OSError, HTTPException, ValueError) as error:
        advice = "run the command again to go on, or give a clone's folder" if remote else "expected a clone's folder"
        raise InputError(
            f"cannot be read ({getattr(error, 'strerror', None) or error}): {advice}", file.place
        ) from None
    if (digest := hashlib.sha256(text.encode()).hexdigest()) != file.digest and verify:
        raise InputError(
            f"this is not the pinned file: its SHA-256 is {digest}, and {file.digest} was expected. Use the commit "
            "that `hybrid-is corpus gum-is --help` names, or --no-verify to build a corpus whose figures may differ",
            file.place,
        )
    if remote and digest == file.digest:
        downloads.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(text.encode())
    return text


def _download(address: str) -> bytes:
    with urlopen(address, timeout=TIMEOUT) as response:
        data: bytes = response.read(LARGEST)
        if response.length and len(data) < LARGEST:
            raise ConnectionError("the server stopped before the end of the file")
    return data
