"""CoNLL-2012, the column format of OntoNotes: parse bits, speakers, named entities and coreference."""

import re
import unicodedata
from collections.abc import Iterator

from hybrid_is.core import limits
from hybrid_is.core.document import Annotation, Document, Sentence, Span, Word, mentions_at, unparsed
from hybrid_is.core.wording import counted
from hybrid_is.errors import InputError
from hybrid_is.formats.brackets import stretches
from hybrid_is.formats.penn import reader as penn

_HEADER = re.compile(r"#\s*begin document\s*\(?(.*?)\)?(?:;\s*part\s+([0-9]{1,6}))?\s*$", re.MULTILINE)
_FORM, _TAG, _PARSE, _SPEAKER, _NAME = 3, 4, 5, 9, 10
_COLUMNS = 12  # and one more for each predicate of the sentence

Rows = dict[int, list[str]]  # line -> its cells


def parse(text: str, name: str, first_line: int = 1) -> Document:
    """One part of a document. Chains do not cross parts, so each part is a document of its own."""
    blocks = list(_blocks(unicodedata.normalize("NFC", text), first_line))
    limits.check_tokens(sum(map(len, blocks)), first_line)
    positions = {line: position for position, line in enumerate(line for rows in blocks for line in rows)}
    words: list[Word] = []
    sentences: list[Sentence] = []
    has_trees = any(map(_has_tree, blocks))
    for number, rows in enumerate(blocks):
        if has_trees:
            names = [(positions[first], positions[last] + 1) for first, last in _names(rows)]
            sentence = penn.add_sentence(words, number, _tree(rows, len(words)), names)
        else:
            limits.check_sentence(len(rows), min(rows))
            words += penn.spaced([unparsed(penn.unescaped(cells[_FORM]), number) for cells in rows.values()])
            sentence = Sentence(len(words) - len(rows), len(words))
        cells = rows[min(rows)]
        speaker = cells[_SPEAKER] if len(cells) >= _COLUMNS else "-"
        sentences.append(sentence._replace(speaker="" if speaker in ("-", "_") else speaker))
    chains = [
        (line, cells[-1])
        for rows in blocks
        for line, cells in rows.items()
        if len(cells) > _PARSE + 1 or (not has_trees and len(cells) > _FORM + 1)
    ]
    annotations: dict[Span, Annotation] = {}
    for entity, _, first, last in stretches(cell for cell in chains if cell[1] not in ("-", "_", "*")):
        limits.check_mention(positions[last] - positions[first] + 1, first)
        annotations.setdefault((positions[first], positions[last] + 1), Annotation(entity))
    flat = sum(all(cells[_TAG] == "XX" for cells in rows.values()) for rows in blocks) if has_trees else 0
    caution = (
        f"{counted(flat, 'sentence')} came without a parse, so only the mentions that the file marks there are labelled"
    )
    mentions = mentions_at(words, annotations)
    return Document(
        identifier(text) or name,
        tuple(words),
        tuple(sentences),
        mentions,
        annotations,
        cautions=(caution,) if flat else (),
    )


def identifier(text: str) -> str | None:
    """The name in the header with its part, or else in the first column."""
    if header := _HEADER.search(text[:2000]):
        return f"{header[1]}_part{int(header[2]):03}" if int(header[2] or 0) else header[1]
    return next(
        (line.split()[0] for line in text[:2000].split("\n") if line.strip() and not line.startswith("#")), None
    )


def _blocks(text: str, first_line: int) -> Iterator[Rows]:
    rows: Rows = {}
    for number, line in enumerate([*text.split("\n"), ""], first_line):
        cells = line.split()
        if cells and not cells[0].startswith("#"):
            width = len(next(iter(rows.values()), cells))
            if len(cells) != width and _has_tree(rows):  # without trees, as in LitBank, the last column may be empty
                raise InputError(f"this line has {len(cells)} columns, but its sentence has {width}", line=number)
            if len(cells) <= _FORM:
                raise InputError("a line needs at least a document, a part, a number and a word", line=number)
            rows[number] = cells
        elif rows:
            yield rows
            rows = {}


def _has_tree(rows: Rows) -> bool:
    return any("(" in cells[_PARSE] and "*" in cells[_PARSE] for cells in rows.values() if len(cells) > _PARSE)


def _tree(rows: Rows, start: int) -> penn.Tree:
    """The parse bits, each with its word in place of the star."""
    line = min(rows)
    if not _has_tree(rows):
        raise InputError("some sentences of this document have trees and some have none; parse all or none", line=line)
    for number, cells in rows.items():
        if not re.fullmatch(r"(\([^()*]*)*\*\)*", cells[_PARSE]):
            raise InputError(f"the parse bit {cells[_PARSE]!r} must look like '(S(NP*' or '*))'", line=number)
    source = "\n".join(
        cells[_PARSE].replace("*", f"({penn.escape(cells[_TAG])} {penn.escape(cells[_FORM])})")
        for cells in rows.values()
    )
    found = penn.tree(source, start, line)
    if found is None or len(found.forms) != len(rows):
        raise InputError("the sentence has a line for a trace, where each line must be a word", line=line)
    return found


def _names(rows: Rows) -> list[tuple[int, int]]:
    """The first and last line of each named entity. Its type is dropped, since no scorer may see it."""
    shapes = {line: re.sub(r"[^()]+", "name", cells[_NAME]) for line, cells in rows.items() if len(cells) >= _COLUMNS}
    found = stretches(((line, shape) for line, shape in shapes.items() if shape != "name"), what="named entity")
    return [(first, last) for _, _, first, last in found]
