"""Just enough of clingo's syntax to take a statement apart. Whether it is well formed is for clingo to say."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

STRING = r'"(?:[^"\\\n]|\\["\\n])*"'
NAME = r"_*[a-z][\w']*"
VARIABLE = r"_*[A-Z][\w']*"
COMPARISON = r"[<>!=]=|[<>=]"

Signature = tuple[str, int]

_ATOM = re.compile(rf"(-?{NAME})\s*(?:\((.*)\))?", re.DOTALL)
_NEGATION = re.compile(r"(?:not\s+)*")
_VARIABLES = re.compile(rf"{STRING}|{NAME}|\d\w*|({VARIABLE})")
_PIECES = re.compile(rf'{STRING}|[^(),"]*\(|[^(),"]+|\)')


class Atom(NamedTuple):
    name: str
    arguments: tuple[str, ...]
    text: str

    @property
    def signature(self) -> Signature:
        return self.name, len(self.arguments)


def split(text: str, separator: str) -> tuple[str, ...]:
    """The parts of a text between matches of a pattern that lie outside strings and brackets."""
    parts, start, depth = [], 0, 0
    for match in re.finditer(rf"{STRING}|([(\[{{])|([)\]}}])|({separator})", text):
        depth += (match.lastindex == 1) - (match.lastindex == 2)
        if match.lastindex == 3 and depth == 0:
            parts.append(text[start : match.start()].strip())
            start = match.end()
    return (*parts, text[start:].strip())


def literals(body: str) -> tuple[str, ...]:
    """The conditions of a body. One with a colon reaches to the next semicolon."""
    found: list[str] = []
    for part in split(body, ";"):
        pieces = split(part, ",")
        first = next((place for place, piece in enumerate(pieces) if len(split(piece, ":")) > 1), len(pieces))
        found += [*pieces[:first], ", ".join(pieces[first:])]
    return tuple(filter(None, found))


def positive(literal: str) -> Atom | None:
    """The atom that a literal is, unless it is negated, a comparison, an aggregate or conditional."""
    match = _ATOM.fullmatch(literal)
    if match is None or len(split(literal, rf"{COMPARISON}|[:;,|]")) > 1:
        return None
    return Atom(match[1], split(match[2], ",") if match[2] else (), literal)


def plain(literal: str) -> Atom | None:
    """The atom of a literal, negated or not."""
    return positive(_NEGATION.sub("", literal, count=1))


def elements(text: str) -> tuple[str, ...]:
    """What stands between an aggregate's braces."""
    return tuple(filter(None, split(text[text.index("{") + 1 : text.rindex("}")], ";")))


def is_aggregate(text: str) -> bool:
    return "{" in text and "{" in re.sub(STRING, "", text)


def atoms(literal: str, *, head: bool = False) -> Iterator[tuple[Atom, bool]]:
    """Every atom of a head or a body literal, each with whether the statement derives it."""
    has_terms = is_aggregate(literal) and re.search(r"#(count|sum\+?|min|max)\s*\{", literal) is not None
    for element in elements(literal) if is_aggregate(literal) else split(literal, "[;|]"):
        for place, part in enumerate(split(element, ":")[has_terms:]):
            for piece in split(part, ","):
                if atom := plain(piece):
                    for pooled in split(", ".join(atom.arguments), ";"):
                        yield atom._replace(arguments=split(pooled, ",") if pooled else ()), head and place == 0


def variables(text: str) -> list[str]:
    """The named variables of a text, in order of appearance."""
    return list(dict.fromkeys(filter(None, _VARIABLES.findall(text))))


def outer_variables(literal: str) -> list[str]:
    """A literal's variables, less those that only its braces or its condition hold."""
    if is_aggregate(literal):
        return variables(literal[: literal.index("{")] + " " + literal[literal.rindex("}") :])
    return [] if len(split(literal, ":")) > 1 else variables(literal)


def bound_variables(body: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(variable for literal in body for variable in outer_variables(literal)))


def as_tuple(terms: list[str] | tuple[str, ...]) -> str:
    return f"({', '.join(terms)},)" if terms else "()"


def quoted(text: str) -> str:
    """Any text as a clingo string. A null character would end the program there."""
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\0", "\ufffd")
    return f'"{escaped}"'


def value(text: str) -> Any:
    """A term that clingo printed. Numbers become numbers, strings and symbols text, and f(a, b) ("f", "a", "b")."""
    stack: list[list[Any]] = [[]]
    for piece in _PIECES.findall(text):
        if piece[0] == '"':
            stack[-1].append(re.sub(r"\\(.)", lambda match: "\n" if match[1] == "n" else match[1], piece[1:-1]))
        elif piece[-1] == "(":
            stack.append([piece[:-1]] if len(piece) > 1 else [])
        elif piece == ")":
            finished = tuple(stack.pop())
            stack[-1].append(finished)
        else:
            stack[-1].append(int(piece) if piece[-1].isdigit() and piece.lstrip("-").isdigit() else piece)
    return stack[0][0]
