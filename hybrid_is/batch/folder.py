"""A folder of results, one file a document, with receipts that let an interrupted run resume."""

import json
import os
import pickle
import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path

from hybrid_is.batch.jobs import Account, Solved
from hybrid_is.core.files import output
from hybrid_is.errors import UsageError
from hybrid_is.formats.sources import Source
from hybrid_is.formats.splitting import SUFFIXES
from hybrid_is.pipeline.engine import Engine

RECEIPTS = ".hybrid-is"


class Folder:
    """A result is reused only if its input, the engine, the other `settings` and the file itself are unchanged."""

    def __init__(self, path: str, suffix: str, *, engine: Engine, settings: str, inputs: Sequence[str]) -> None:
        self._path, self._suffix, self._engine, self._settings = Path(path), suffix, engine, settings
        self._taken: set[str] = set()
        for given in inputs if suffix in SUFFIXES else ():
            if Path(given).is_dir() and self._path.resolve().is_relative_to(Path(given).resolve()):
                raise UsageError(f"results here would mix with the input {given}; choose a folder outside it", path)
        if self._path.exists() and not self._path.is_dir():
            raise UsageError("this is a file, so it cannot hold a file for each document", path)
        self._inputs = {_identity(given) for given in inputs} - {None}

    def recall(self, source: Source) -> Solved[str] | None:
        """The result that an earlier run left for this source."""
        try:
            receipt = json.loads(self._receipt(source).read_bytes())
            account = Account(**receipt["account"])
            content = (self._path / Path(receipt["file"]).name).read_bytes()
            if receipt["digest"] != sha256(content).hexdigest():
                return None
        except (OSError, ValueError, TypeError, KeyError):
            return None
        if account.fingerprint != self._engine.fingerprint(account.language):
            return None
        return Solved(content.decode(), account, is_reused=True)

    def store(self, source: Source, solved: Solved[str]) -> None:
        """Write a result and then its receipt, each whole or not at all."""
        target, content = self._path / self._name(solved.account.document), solved.product.encode(errors="replace")
        if _identity(target) in self._inputs:
            raise UsageError("writing here would overwrite an input; choose another folder", str(target))
        if solved.is_reused and target.is_file() and target.read_bytes() == content:
            return
        (self._path / RECEIPTS).mkdir(parents=True, exist_ok=True)
        with output(target) as stream:
            stream.write(solved.product)
        receipt = {"file": target.name, "digest": sha256(content).hexdigest(), "account": solved.account._asdict()}
        with output(self._receipt(source)) as stream:
            json.dump(receipt, stream)

    def _receipt(self, source: Source) -> Path:
        return self._path / RECEIPTS / sha256(pickle.dumps((self._settings, source.parse))).hexdigest()[:32]

    def _name(self, document: str) -> str:
        """The document's id as a file name that no other document of this run has, even where case is ignored."""
        stem = re.sub(r"[^\w.-]+", "_", document).encode()[:200].decode(errors="ignore").strip(".") or "document"
        names = (f"{stem}{f'-{number}' * (number > 1)}{self._suffix}" for number in count(1))
        name = next(name for name in names if name.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name


def _identity(path: str | Path) -> tuple[int, int] | None:
    """What stays the same under every name of a file."""
    try:
        status = os.fstat(0) if path == "-" else Path(path).stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino
