"""Telling a file's format from its first lines, and cutting it into documents without parsing them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from hybrid_is.core import limits
from hybrid_is.errors import InputError, LimitError
from hybrid_is.formats.conllu.reader import DECLARATION, NEWDOC
from hybrid_is.formats.validation import NO_TREES

Format = Literal["conllu", "conll2012", "penn", "text"]
SUFFIXES: dict[str, Format] = {  # in order of preference, where a folder has a document in several formats
    ".conllu": "conllu",
    **dict.fromkeys((".conll", ".gold_conll", ".v4_gold_conll", ".auto_conll", ".v4_auto_conll"), "conll2012"),
    **dict.fromkeys((".ptb", ".mrg", ".parse", ".tree", ".trees"), "penn"),
    ".txt": "text",
}
BEGIN = re.compile(r"#\s*begin document")
_CONLLU_COMMENT = re.compile(r"#\s*(sent_id|text|newdoc[ _]id|global\.\w+)\s*=")
_CONLLU_WORD = re.compile(r"\d+([-.]\d+)?((\t[^\t]*){6}|(\s+\S+){5}\s+(\d+|_)(\s+\S+){3}$)")
_CONLL2012_WORD = re.compile(r"\S+\s+\d+\s+[01]\s+\S+\s+\S+\s+(\S*\*\S*|-)(\s|$)")
_PENN_TREE = re.compile(r"\(\s*([A-Z][^\s()]*\s*)?(\(\s*[^\s()a-z]+\s*)*\(\s*[^\s()a-z]+\s+[^\s()]+\s*\)")
_MARKUP = re.compile(r"<[?!]|<html|\{\s*\"|\[\s*\{|\{\\rtf|%PDF", re.IGNORECASE)


class Piece(NamedTuple):
    """The text of one document, or why it was not kept."""

    line: int
    text: str
    fault: LimitError | None = None


def format_of(opening: Sequence[str], suffix: str) -> Format:
    """The format that a file's first lines show. The suffix only says which message a damaged file gets."""
    lines = [line.strip()[:2000] for line in opening if line.strip()]
    body = [line for line in lines if not line.startswith(("#", "*x*"))]
    first = body[0] if body else ""
    if _CONLL2012_WORD.match(first) and not (_CONLLU_WORD.match(first) and first.count("\t") == 9):
        return "conll2012"
    if any(map(_CONLLU_WORD.match, body[:3])) or any(map(_CONLLU_COMMENT.match, lines)):
        return "conllu"
    if any(map(BEGIN.match, lines)):
        return "conll2012"
    if _PENN_TREE.match(" ".join(body[:20])):
        return "penn"
    if _MARKUP.match(first):
        raise InputError("the format is unknown; give CoNLL-U, CoNLL-2012, Penn trees, MMAX or plain text")
    columns = bool(body) and all("\t" in line and " " not in line for line in body)
    if columns or SUFFIXES.get(suffix) == "conll2012":
        raise InputError(NO_TREES)
    return SUFFIXES.get(suffix, "text")


def pieces(lines: Iterable[str], kind: Format) -> Iterator[Piece]:
    """Each document of a file. One past the limit on size is refused at once, and its other lines are dropped."""
    held: list[str] = []
    first, size, has_words, declaration = 1, 0, False, ""
    opens = {"conllu": NEWDOC, "conll2012": BEGIN}.get(kind)
    for number, line in enumerate(lines, 1):
        start = line.lstrip(" \t\ufeff")[:1]
        if start == "#" and opens:
            line = line.lstrip(" \t\ufeff")  # files joined with `cat` keep their byte order marks
            if has_words and opens.match(line):
                moved = _trailing_comments(held) if kind == "conllu" else []
                if size <= limits.DOCUMENT_CHARACTERS:
                    yield _piece(first, held, declaration)
                declaration = next(filter(DECLARATION.match, held), declaration)
                held, first, size, has_words = moved, number - len(moved), 0, False
        elif not has_words:
            has_words = not line.isspace()
        if size <= limits.DOCUMENT_CHARACTERS:
            held.append(line)
            size += len(line)
            if size > limits.DOCUMENT_CHARACTERS:
                cause = f"the document has more than the limit of {limits.DOCUMENT_CHARACTERS:,} characters"
                yield Piece(first, "", LimitError(cause, line=first))
    if size <= limits.DOCUMENT_CHARACTERS:
        yield _piece(first, held, declaration)


def _trailing_comments(held: list[str]) -> list[str]:
    """Take off the comments that stand before `# newdoc`, since they belong to the new document."""
    moved = []
    while held and held[-1].startswith("#"):
        moved.append(held.pop())
    return moved[::-1]


def _piece(first: int, held: list[str], declaration: str) -> Piece:
    """A global.Entity line holds for the later documents of its file too."""
    if declaration and not any(map(DECLARATION.match, held)):
        return Piece(first - 1, "".join([declaration, *held]))
    return Piece(first, "".join(held))
