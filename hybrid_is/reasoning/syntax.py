"""Rules as plain data, in the parts that clingo's parser finds, and terms to and from text."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from hybrid_is.errors import RuleError

STRING = r'"(?:[^"\\\n]|\\["\\n])*"'
NAME = r"_*[a-z][\w']*"
VARIABLE = r"_*[A-Z][\w']*"

Signature = tuple[str, int]

_PIECES = re.compile(rf'{STRING}|[^(),"]*\(|[^(),"]+|\)')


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


class Atom(NamedTuple):
    name: str
    arguments: tuple[str, ...]
    options: tuple[tuple[str, ...], ...]  # for each argument, the terms of its pool, or itself
    text: str

    @classmethod
    def of(cls, plain: Mapping[str, Any]) -> "Atom":
        return cls(plain["name"], tuple(plain["arguments"]), tuple(map(tuple, plain["options"])), plain["text"])

    @property
    def signature(self) -> Signature:
        return self.name, len(self.arguments)


class Literal(NamedTuple):
    """One condition of a body, or a head."""

    text: str
    atoms: tuple[tuple[Atom, bool], ...]  # each with whether the statement derives it
    atom: Atom | None = None  # if it is one atom, negated or not
    negated: bool = False
    variables: tuple[str, ...] = ()  # in order of appearance
    outer: tuple[str, ...] = ()  # less those that only its braces or its condition hold
    comparison: tuple[str, tuple[str, ...], tuple[str, ...]] | None = None  # such as Equal, and each side's terms
    is_plain: bool = False  # it is an atom, or a pool of them
    is_conditional: bool = False  # it has a colon, and reaches to the next semicolon
    computes: bool = False  # it has arithmetic or an interval

    @classmethod
    def of(cls, plain: Mapping[str, Any]) -> "Literal":
        """From what the worker gives."""
        fields = dict(plain)
        fields["atoms"] = tuple((Atom.of(atom), is_derived) for atom, is_derived in plain["atoms"])
        fields |= {name: tuple(plain[name]) for name in ("variables", "outer") if name in plain}
        if "atom" in plain:
            fields["atom"] = Atom.of(plain["atom"])
        if "comparison" in plain:
            fields["comparison"] = plain["comparison"][0], *map(tuple, plain["comparison"][1:])
        return cls(**fields)

    @property
    def positive(self) -> Atom | None:
        """The atom that it is, unless it is negated."""
        return None if self.negated else self.atom


def conjunction(body: Iterable[Literal]) -> str:
    return "".join(f"{literal.text}{';' if literal.is_conditional else ','} " for literal in body)[:-2]


def rule_text(head: str, body: Iterable[Literal], *first: str) -> str:
    """`first` are further conditions, as text."""
    return f"{head} :- {', '.join(filter(None, [*first, conjunction(body)])) or '#true'}."


def variables(body: Iterable[Literal]) -> list[str]:
    return list(dict.fromkeys(name for literal in body for name in literal.variables))


def bound_variables(body: Iterable[Literal]) -> list[str]:
    return list(dict.fromkeys(name for literal in body for name in literal.outer))


def is_variable(term: str) -> bool:
    return re.fullmatch(VARIABLE, term) is not None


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
