"""Opening a user's file as text."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

from hybrid_is.core import limits
from hybrid_is.errors import InputError

_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


def stem_and_suffix(path: Path) -> tuple[str, str]:
    """Without any .gz."""
    plain = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    return os.fsencode(plain.stem).decode(errors="replace"), plain.suffix.lower()


def first_lines(lines: Iterator[str]) -> list[str]:
    """Enough lines to tell the format by: up to the twentieth that is neither blank nor a comment."""
    opening, content = [], 0
    for line in islice(lines, 10_000):
        opening.append(line)
        content += not line.isspace() and not line.startswith("#")
        if content == 20 or len(line) > limits.DOCUMENT_CHARACTERS:
            return opening
    return opening if any(map(str.strip, opening)) else []


@contextmanager
def lines_of(path: Path | None) -> Iterator[Iterator[str]]:
    """A file's lines with their own ends, unpacked if it is gzip. Bytes that are not UTF-8 are kept, to be reported."""
    with system_errors(), ExitStack() as stack:
        raw = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
        buffered = io.BufferedReader(raw)  # type: ignore[type-var]
        stack.callback(buffered.detach)
        stream = gzip.GzipFile(fileobj=buffered) if buffered.peek(2).startswith(b"\x1f\x8b") else buffered
        text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape", newline="")
        stack.callback(text.detach)
        yield iter(partial(text.readline, limits.DOCUMENT_CHARACTERS + 1), "")


@contextmanager
def system_errors() -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip file is damaged: {error}") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", error.filename and str(error.filename)) from None


def check_text(text: str, first_line: int) -> None:
    if match := _NOT_TEXT.search(text):
        line = first_line + text.count("\n", 0, match.start())
        raise InputError("this is not UTF-8 text; save the file with the encoding UTF-8", line=line)
