"""What is read from a rule file before clingo parses it: comments, headings, includes, and what it must never see.

clingo's parser would open an included file itself, and ends the process at a character outside ASCII.
"""

import re
import unicodedata
from typing import NamedTuple

from hybrid_is.errors import RuleError
from hybrid_is.reasoning.syntax import NAME, STRING, Heading

MAX_INTEGER = 2**31 - 1

_TOKENS = re.compile(
    rf"""(?P<string>{STRING}) | (?P<block>%\*) | (?P<comment>%.*) | \.\. | (?P<fraction>\b\d+\.\d+)
    | (?P<number>\b(?:\d{{10,}}|0x[0-9A-Fa-f]{{8,}})\b) | (?P<include>\#include\s*"(?P<file>[^"\n]+\.lp)"\s*\.)
    | (?P<directive>\#(?:script|include|program|theory)\b) | (?P<call>@\s*{NAME}\s*\()
    | (?P<stray>[^ -~\t\n]|"|\#!|(?<![\w'])')""",
    re.VERBOSE | re.ASCII,
)
_BLOCK_MARKS = re.compile(r"%\*|\*%")
_HEADING = re.compile(rf"%!\s*({NAME})\s*:\s*(\S.*)", re.ASCII)


class Include(NamedTuple):
    file: str
    line: int
    text: str


class Scanned(NamedTuple):
    code: str  # with every line in its place
    headings: list[Heading]
    includes: list[Include]


def scan(text: str, path: str) -> Scanned:
    parts: list[str] = []
    scanned, position, line = Scanned("", [], []), 0, 1
    last, last_line = ".", 0  # the latest character of code, and its line
    while True:
        token = _TOKENS.search(text, position)
        between = text[position : token.start() if token else len(text)]
        if between.strip():
            last, last_line = between.rstrip()[-1], line + between.rstrip().count("\n")
        parts.append(between)
        line += between.count("\n")
        kind = token.lastgroup if token else None
        if last not in ".]" and (not token or kind == "include" or token[0].startswith("%!")):
            shown = "".join(parts).split("\n")[last_line - 1].strip()
            raise RuleError(f"the statement does not end; add its full stop\n    {shown}", path, last_line)
        if not token:
            return scanned._replace(code="".join(parts))
        if cause := _refusal(kind, token[0]):
            raise RuleError(cause, path, line)

        position = _block_end(text, token.start(), path, line) if kind == "block" else token.end()
        breaks = text.count("\n", token.start(), position)
        if kind == "include":
            scanned.includes.append(Include(token["file"], line, token[0]))
        elif token[0].startswith("%!"):
            is_continued = bool(scanned.headings) and scanned.headings[-1].line > last_line
            scanned.headings.append(_heading(token[0], path, line, scanned.headings.pop() if is_continued else None))
        if kind in ("block", "comment", "include"):
            parts.append(" " + "\n" * breaks)
        else:
            parts.append(token[0])
            last, last_line = token[0][0], line
        line += breaks


def _block_end(text: str, start: int, path: str, line: int) -> int:
    """Block comments nest."""
    depth = 0
    for mark in _BLOCK_MARKS.finditer(text, start):
        if not (depth := depth + (1 if mark[0] == "%*" else -1)):
            return mark.end()
    raise RuleError("this comment does not end; close it with *%", path, line)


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


def _refusal(kind: str | None, token: str) -> str | None:
    match kind:
        case "string" if "\0" in token:
            return "a string holds a null character; delete it"
        case "fraction":
            return f"{token} is not a whole number, and rules know no others; a weight of 100 equals a factor of e"
        case "number" if len(token) > 12 or int(token, 16 if "x" in token else 10) > MAX_INTEGER:
            return f"{token[:30]} is past the limit on numbers and weights, which clingo holds in 32 bits"
        case "directive" if token == "#include":
            return '#include takes a rule file, as in #include "words.lp".'
        case "directive":
            return f"{token} is not allowed: a rule file holds rules and facts, and runs no code; delete it"
        case "call":
            return f"{token}...) calls a script, and a rule file runs no code; write its values as facts"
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
