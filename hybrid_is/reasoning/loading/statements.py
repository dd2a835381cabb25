"""Rule files as clauses with their places."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from hybrid_is.core import cache
from hybrid_is.errors import RuleError
from hybrid_is.reasoning import process
from hybrid_is.reasoning.clingo_errors import syntax_error
from hybrid_is.reasoning.loading.clauses import Clause
from hybrid_is.reasoning.loading.comments import Scanned, scan
from hybrid_is.reasoning.syntax import Literal, Statement

MAX_FILE_BYTES = 5_000_000
CACHED_FROM = 200  # characters; a shorter text is parsed sooner than a file is written


def read_clauses(path: Path, seen: set[Path]) -> Iterator[Clause]:
    """A file's clauses, with those of the files that it includes in their places. No file is read twice."""
    if path.resolve() in seen:
        return
    seen.add(path.resolve())
    text = _text(path)
    scanned = scan(text, str(path))
    pending = list(_clauses(text, scanned, str(path)))
    for file, line, _ in scanned.includes:
        while pending and pending[0].statement.line < line:
            yield pending.pop(0)
        if not (included := path.parent / file).is_file():
            raise RuleError(
                f"there is no file {included} to include; its path starts at this file's folder", str(path), line
            )
        yield from read_clauses(included, seen)
    yield from pending


def clauses_in(text: str, place: str) -> list[Clause]:
    """The clauses of a text that is no file, and so can include none."""
    scanned = scan(text, place)
    if scanned.includes:
        raise RuleError("only a rule file can include another", place)
    return list(_clauses(text, scanned, place))


def included_files(paths: Iterable[Path]) -> set[Path]:
    """These files and all that they include, as far as they can be read."""
    found, pending = set[Path](), list(paths)
    while pending:
        if (path := pending.pop().resolve()) not in found:
            found.add(path)
            with suppress(RuleError):
                pending += [path.parent / include.file for include in scan(_text(path), str(path)).includes]
    return found


def _text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RuleError(f"cannot read this rule file: {error.strerror}", str(path)) from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RuleError("this is not UTF-8 text; save the file as UTF-8", str(path), line) from None
    if len(text) > MAX_FILE_BYTES:
        raise RuleError(f"a rule file may hold at most {MAX_FILE_BYTES:,} characters", str(path))
    return text


def _clauses(text: str, scanned: Scanned, path: str) -> Iterator[Clause]:
    lines, headings, parsed = text.split("\n"), scanned.headings, _parsed(scanned.code, path)
    if headings and (not parsed or parsed[-1]["lines"][1] < headings[-1].line):
        raise RuleError(
            f"no statement follows the rule {headings[-1].name}; write it below this line", path, headings[-1].line
        )
    ended, in_paragraph = 0, False
    for plain in parsed:
        first, last = plain["lines"]
        above = bisect_right(headings, first - 1, key=lambda heading: heading.line)
        heading = headings[above - 1] if above else None
        is_first = heading is not None and heading.line >= ended
        in_paragraph = is_first or (
            in_paragraph and all(map(str.strip, lines[ended : ended + 1] if first > ended + 1 else ()))
        )
        statement, ended = Statement(plain["text"], path, first, heading, in_paragraph), last
        if term := plain["overflow"]:
            raise statement.error(
                f"{term} is past the limit on numbers and weights, which clingo holds in 32 bits", term
            )
        if not plain["kind"].startswith("Show"):
            yield Clause(
                statement,
                plain["kind"],
                Literal.of(plain["head"]) if "head" in plain else None,
                tuple(map(Literal.of, plain["body"])),
                tuple(plain.get("cost", ())),
                tuple(plain["declares"]) if "declares" in plain else None,
            )


def _parsed(code: str, path: str) -> list[dict[str, Any]]:
    """Walking clingo's trees from Python is slow, so what comes of it is cached."""
    name = cache.key("rules", code) if len(code) >= CACHED_FROM else None
    if name and (known := cache.load(name)) is not None:
        return known
    parsed, messages = process.parse(code)
    if errors := [message for message in messages if "error: " in message]:
        raise syntax_error(errors[0], code, [plain["lines"][1] for plain in parsed], path)
    if name:
        cache.store(name, parsed)
    return parsed


def self_contained(path: Path, seen: set[Path]) -> str:
    """A rule file's text with each file that it includes written in its place, for keeping a copy elsewhere."""
    if path.resolve() in seen:
        return ""
    seen.add(path.resolve())
    text = _text(path)
    for include in scan(text, str(path)).includes:
        text = text.replace(include.text, f"\n{self_contained(path.parent / include.file, seen)}\n")
    return text
