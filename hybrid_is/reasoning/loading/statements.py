"""Rule files as statements with their places, refusing what clingo would misread or should never run."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from hybrid_is.errors import RuleError
from hybrid_is.reasoning.syntax import NAME, STRING

MAX_FILE_BYTES = 5_000_000
MAX_INTEGER = 2**31 - 1

_TOKENS = re.compile(
    rf"""(?P<string>{STRING}) | (?P<comment>%\*[\s\S]*?\*%|%(?!\*).*) | \.\. | (?P<fraction>\b\d+\.\d+)
    | (?P<stop>\.) | (?P<bracket>\]) | (?P<number>\b(?:\d{{10,}}|0x[0-9A-Fa-f]{{8,}})\b)
    | (?P<directive>\#(?:script|include|program|theory)\b) | (?P<call>@\s*{NAME}\s*\()
    | (?P<stray>[^ -~\t\n]|"|%\*|\#!|(?<![\w'])')""",
    re.VERBOSE | re.ASCII,
)
_HEADING = re.compile(rf"%!\s*({NAME})\s*:\s*(\S.*)", re.ASCII)
_TAIL = re.compile(r"(?:\s|%.*\n)*\[")
_INCLUDE = re.compile(r'#include\s*"([^"]+\.lp)"\s*\.')


class Heading(NamedTuple):
    """A `%! name: sentence` line."""

    name: str
    sentence: str
    line: int


@dataclass(frozen=True)
class Statement:
    """Up to a full stop, or the brackets after it, without comments."""

    text: str
    path: str
    line: int
    heading: Heading | None = None  # the last one above it in its file
    in_paragraph: bool = False  # no blank line parts it from the heading's first statement

    def error(self, cause: str, part: str = "") -> RuleError:
        """An error at the line where a part of the statement stands."""
        return RuleError(cause, self.path, self.line + self.text.count("\n", 0, max(self.text.find(part), 0)))


def read_statements(path: Path, seen: set[Path]) -> Iterator[Statement]:
    """A file's statements, with those of the files that it includes. No file is read twice."""
    if path.resolve() in seen:
        return
    seen.add(path.resolve())
    for statement in statements(_text(path), str(path)):
        if not statement.text.startswith("#include"):
            yield statement
        elif (match := _INCLUDE.fullmatch(statement.text)) is None:
            raise statement.error('#include takes a rule file, as in #include "words.lp".')
        elif not (included := path.parent / match[1]).is_file():
            raise statement.error(f"there is no file {included} to include; its path starts at this file's folder")
        else:
            yield from read_statements(included, seen)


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


def statements(text: str, path: str) -> Iterator[Statement]:
    pending, position, line = "", 0, 1
    heading: Heading | None = None
    is_fresh = in_paragraph = False
    for token in _TOKENS.finditer(text):
        kind, between = token.lastgroup, text[position : token.start()]
        line += between.count("\n")
        if not (pending.strip() or is_fresh) and re.match(r"[ \t]*\n[ \t]*\n", between):
            in_paragraph = False
        pending, position = pending + between, token.end()
        if cause := _refusal(kind, token[0], is_first=not pending.strip()):
            raise RuleError(cause, path, line)
        if kind != "comment":
            pending += token[0]
        elif not token[0].startswith("%!"):
            pending += " " + "\n" * token[0].count("\n")
            line += token[0].count("\n")
        elif pending.strip():
            cause = "the statement above this %! line does not end; add its full stop"
            raise RuleError(cause, path, line - pending.count("\n", len(pending.rstrip())))
        else:
            heading = _heading(token[0], path, line, heading if is_fresh else None)
            is_fresh = in_paragraph = True
        if kind == "bracket" or (kind == "stop" and not _TAIL.match(text, position)):
            pending = pending.lstrip()
            if pending.startswith(":~") and kind == "stop":
                raise RuleError("a weak constraint ends with its weight, as in `. [10, Mention]`", path, line)
            yield Statement(pending, path, line - pending.count("\n"), heading, in_paragraph)
            pending, is_fresh = "", False
    if rest := (pending + text[position:]).rstrip():
        last = text.count("\n") + 1 - (pending + text[position:]).count("\n", len(rest))
        raise RuleError(f"the statement does not end; add its full stop\n    {rest.splitlines()[-1]}", path, last)
    if heading and is_fresh:
        raise RuleError(f"no statement follows the rule {heading.name}; write it below this line", path, heading.line)


def _heading(comment: str, path: str, line: int, above: Heading | None) -> Heading:
    """A new heading, or the one above it with a longer sentence."""
    match = _HEADING.match(comment)
    if above and match:
        raise RuleError(f"no statement follows the rule {above.name}; write it below this line", path, above.line)
    if above:
        return above._replace(sentence=f"{above.sentence} {comment[2:].strip()}".strip())
    if not match:
        raise RuleError("write a rule's heading as `%! lower_case_name: One sentence.`", path, line)
    return Heading(match[1], match[2].strip(), line)


def _refusal(kind: str | None, token: str, is_first: bool) -> str | None:
    match kind:
        case "string" if "\0" in token:
            return "a string holds a null character; delete it"
        case "fraction":
            return f"{token} is not a whole number, and rules know no others; a weight of 100 equals a factor of e"
        case "number" if len(token) > 12 or int(token, 16 if "x" in token else 10) > MAX_INTEGER:
            return f"{token[:30]} is past the limit on numbers and weights, which clingo holds in 32 bits"
        case "directive" if token == "#include" and not is_first:
            return "the statement before this #include does not end; add its full stop"
        case "directive" if token != "#include":
            return f"{token} is not allowed: a rule file holds rules and facts, and runs no code; delete it"
        case "call":
            return f"{token}...) calls a script, and a rule file runs no code; write its values as facts"
        case "stray" if token == "%*":
            return "this comment does not end; close it with *%"
        case "stray" if token == '"':
            return 'this string does not end on its line, or has an escape other than \\", \\\\ or \\n'
        case "stray" if token == "'":
            return 'a string takes double quotes, as in "house"'
        case "stray":
            return _stray(token[0])
    return None


def _stray(character: str) -> str:
    described = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
    advice = "delete it, or retype it in plain ASCII"
    if "QUOTATION" in described:
        advice = 'use straight quotes (")'
    elif character.isalpha():
        advice = "names take the letters a to z, digits and _"
    shown = f"{character} " if character.isprintable() else ""
    return f"the character {shown}({described}) may stand only in a string or a comment; {advice}"


def self_contained(path: Path, seen: set[Path]) -> str:
    """A rule file's text with each file that it includes written in its place, for keeping a copy elsewhere."""
    if path.resolve() in seen:
        return ""
    seen.add(path.resolve())
    text = _text(path)
    for statement in statements(text, str(path)):
        if match := _INCLUDE.fullmatch(statement.text):
            text = text.replace(statement.text, f"\n{self_contained(path.parent / match[1], seen)}\n")
    return text
