"""Writing results so that a file is either whole or untouched, and never one of the inputs."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from hybrid_is.errors import UsageError

Place = str | os.PathLike[str]


@contextmanager
def output(path: Place | None, *, inputs: Iterable[Place] = ()) -> Iterator[TextIO]:
    """Standard output for None or `-`, or else a draft that becomes the file when the block ends without error."""
    if path is None or path == "-":
        yield sys.stdout
        return
    if Path(path).is_dir():
        raise UsageError("this is a folder; give the name of a file to write", str(path))
    if Path(path).exists() and not Path(path).is_file():  # a pipe or a device must not be replaced
        with Path(path).open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    protect(path, inputs)
    target = Path(path).resolve()
    draft = target.with_name(f".hybrid-is-{os.getpid()}.part")
    try:
        stream = draft.open("w", encoding="utf-8", errors="replace", newline="")
    except OSError as error:
        cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else error.strerror
        raise UsageError(f"cannot be written: {cause}", str(path)) from error
    try:
        with stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def protect(path: Place, inputs: Iterable[Place]) -> None:
    """Refuse a place to write that is an input under any name, or an existing file in an input folder."""
    target = Path(path).resolve()
    if not target.exists():
        return
    for given in inputs:
        source = Path("/dev/stdin" if given == "-" else given)
        if source.exists() and (target.samefile(source) or target.is_relative_to(source.resolve())):
            raise UsageError(f"writing here would overwrite the input {given}; choose another place", str(path))
