"""From the files and folders that a user names to documents, one at a time."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import NoReturn

from hybrid_is.core import limits
from hybrid_is.core.document import Document
from hybrid_is.errors import HybridError, InputError
from hybrid_is.formats.mmax import reader as mmax
from hybrid_is.formats.splitting import SUFFIXES, Format, format_of, pieces

Input = str | os.PathLike[str]
STANDARD_INPUT = "standard input"
_ABOUT_THE_FOLDER = re.compile(r"(readme|licen[cs]e|copying|notice|changelog|contributing|authors)\b", re.IGNORECASE)
_READERS = {"conllu": "conllu.reader", "conll2012": "penn.conll2012", "penn": "penn.reader", "text": "text"}
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")


@dataclass(frozen=True)
class Source:
    """One document that is not parsed yet. It is cheap to make, and can be sent to another process."""

    path: str
    parse: Callable[[], Document]
    line: int = 1

    def read(self) -> Document:
        """The document, or an error that concerns it alone."""
        try:
            document = self.parse()
        except HybridError as error:
            raise type(error)(error.cause, error.path or self.path, error.line) from None
        if not document.words:
            raise InputError("the document has no words", self.path, self.line)
        return replace(document, path=self.path)


def read(*inputs: Input, parser: str | None = None, lang: str = "auto") -> Iterator[Document]:
    """The documents of files, folders and `-`, in order. `parser` and `lang` concern plain text only."""
    return (source.read() for source in sources(inputs, parser=parser, lang=lang))


def sources(inputs: Iterable[Input], *, parser: str | None = None, lang: str = "auto") -> Iterator[Source]:
    """One source a document. A file that cannot be read gives a source that raises the error when it is read."""
    latest_mmax = None
    for given in inputs:
        try:
            paths = [None] if given == "-" else files(Path(given))
        except InputError as error:
            yield Source(str(given), partial(_refuse, error))
            continue
        for path in paths:
            try:
                if path is None or not mmax.is_mmax(path):
                    yield from _sources_in(path, parser, lang)
                elif (stem := path.with_suffix("").with_suffix("")) != latest_mmax:  # `doc.*.xml` is one document
                    latest_mmax = stem
                    yield Source(str(path), partial(mmax.parse, path, mmax.contents(path)))
            except InputError as error:
                yield Source(str(path or STANDARD_INPUT), partial(_refuse, error))


def files(path: Path) -> list[Path]:
    """The file itself, or the files with documents in a folder and below it, by name."""
    with _system_errors():
        found = list(_files_under(path)) if path.is_dir() else [path]
    if not found:
        raise InputError("the folder has no CoNLL-U, CoNLL-2012, Penn, MMAX or .txt files", str(path))
    return found


def _files_under(top: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(top, onerror=_refuse):
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__")))
        paths = [Path(folder, name) for name in sorted(names) if not name.startswith((".", "~", "#"))]
        words = [path for path in paths if path.name.endswith(".words.xml")]
        best = dict.fromkeys((path.name.split(".")[0] for path in words), -1)
        ranks = {path: rank for path in paths if (rank := _rank(path)) is not None}
        for path, rank in ranks.items():
            best[_name(path)[0]] = min(rank, best.get(_name(path)[0], rank))
        yield from sorted(words + [path for path, rank in ranks.items() if rank == best[_name(path)[0]]])


def _rank(path: Path) -> int | None:
    """How much a file in a folder is preferred to others with its stem, from 0. None if it holds no document."""
    stem, suffix = _name(path)
    if suffix.endswith(("~", ".bak", ".xml")) or not path.is_file():
        return None
    if suffix in SUFFIXES:
        return None if suffix == ".txt" and _ABOUT_THE_FOLDER.match(stem) else list(SUFFIXES).index(suffix)
    try:
        with _lines(path) as lines:
            is_parsed = not _ABOUT_THE_FOLDER.match(stem) and format_of(_opening(lines), suffix) != "text"
    except InputError:
        return None
    return len(SUFFIXES) if is_parsed else None


def _name(path: Path) -> tuple[str, str]:
    plain = path.with_suffix("") if path.suffix.lower() == ".gz" else path
    return os.fsencode(plain.stem).decode(errors="replace"), plain.suffix.lower()


def _sources_in(path: Path | None, parser: str | None, lang: str) -> Iterator[Source]:
    stem, suffix = _name(path) if path else ("stdin", "")
    with _lines(path) as lines:
        opening = _opening(lines)
        if not opening:
            raise InputError("the file is empty")
        _check_text("".join(opening), 1)
        kind = format_of(opening, suffix)
        options = {"parser": parser, "lang": lang} if kind == "text" else {}
        for count, (line, text, fault) in enumerate(pieces(chain(opening, lines), kind), 1):
            name = stem if count == 1 else f"{stem}-{count}"
            parse = partial(_refuse, fault) if fault else partial(_parse, kind, text, name, line, **options)
            yield Source(str(path or STANDARD_INPUT), parse, line)


def _opening(lines: Iterator[str]) -> list[str]:
    """Enough lines to tell the format by: up to the twentieth that is neither blank nor a comment."""
    opening, content = [], 0
    for line in islice(lines, 10_000):
        opening.append(line)
        content += not line.isspace() and not line.startswith("#")
        if content == 20 or len(line) > limits.DOCUMENT_CHARACTERS:
            return opening
    return opening if any(map(str.strip, opening)) else []


@contextmanager
def _lines(path: Path | None) -> Iterator[Iterator[str]]:
    """A file's lines, unpacked if it is gzip. Bytes that are not UTF-8 are kept, to be reported with their line."""
    with _system_errors(), ExitStack() as stack:
        raw = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
        buffered = io.BufferedReader(raw)  # type: ignore[type-var]
        stack.callback(buffered.detach)
        stream = gzip.GzipFile(fileobj=buffered) if buffered.peek(2).startswith(b"\x1f\x8b") else buffered
        text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
        stack.callback(text.detach)
        yield iter(partial(text.readline, limits.DOCUMENT_CHARACTERS + 1), "")


@contextmanager
def _system_errors() -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"the gzip file is damaged: {error}") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", error.filename and str(error.filename)) from None


def _check_text(text: str, first_line: int) -> None:
    if match := _NOT_TEXT.search(text):
        line = first_line + text.count("\n", 0, match.start())
        raise InputError("this is not UTF-8 text; save the file with the encoding UTF-8", line=line)


def _parse(kind: Format, text: str, name: str, first_line: int, **options: str | None) -> Document:
    _check_text(text, first_line)
    document: Document = import_module(f"hybrid_is.formats.{_READERS[kind]}").parse(text, name, first_line, **options)
    return document


def _refuse(error: Exception) -> NoReturn:
    raise error
