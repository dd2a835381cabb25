"""Penn Treebank brackets."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lark import Lark, Token, Transformer, UnexpectedInput

from hybrid_is.core import limits
from hybrid_is.core.document import Constituent, Document, Sentence, Span, Word
from hybrid_is.errors import InputError
from hybrid_is.formats.to_ud import head_rules, universal
from hybrid_is.formats.validation import check_tree
from hybrid_is.resources import GRAMMARS

COMMENT = "constituency"  # the CoNLL-U comment that holds a sentence's tree, as Stanza writes it
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "``": '"', "''": '"'}
_ESCAPES |= {"/.": ".", "/?": "?", "/-": "-", "`": "'"}
_NOT_WORDS = frozenset({"-NONE-", "CODE"})
_NO_BLANK_BEFORE = re.compile(r"[.,;:!?%)\]}]|\.\.\.|n['’]t|['’](s|re|ve|d|ll|m)", re.IGNORECASE)

_Branch = tuple[str, "str | list[_Branch]"]


class Tree(NamedTuple):
    """A sentence's tree without its traces, its words as they are spelt in text, and the line that it starts on."""

    root: Constituent
    forms: list[str]
    line: int


class _Branches(Transformer[Token, _Branch]):
    def phrase(self, parts: list[Token | _Branch]) -> _Branch:
        opening, *rest = parts
        children: list[_Branch] = []
        for part in rest:
            if isinstance(part, Token):
                tag, form = part[1:-1].split()
                part = tag, form
            children.append(part)
        return str(opening)[1:].strip() or "ROOT", children


@cache
def _parser() -> Lark:
    return Lark((GRAMMARS / "penn.lark").read_text(encoding="utf-8"), parser="lalr", transformer=_Branches())


def parse(text: str, name: str, first_line: int = 1) -> Document:
    """A file of trees as one document."""
    limits.check_tokens(len(re.findall(r"\((?!-NONE-)[^\s()]+ +[^\s()]+\)", text)), first_line)
    words: list[Word] = []
    sentences = [add_sentence(words, number, tree) for number, tree in enumerate(trees(text, first_line))]
    return Document(name, tuple(words), tuple(sentences))


def trees(text: str, first_line: int = 1) -> Iterator[Tree]:
    """Each tree that has words. Positions count through the whole text."""
    position = 0
    for source, line in _cut(re.sub(r"(?m)^(\*x\*|#).*", "", unicodedata.normalize("NFC", text)), first_line):
        if found := tree(source, position, line):
            position += len(found.forms)
            yield found


def _cut(text: str, line: int) -> Iterator[tuple[str, int]]:
    """The text of each outermost pair of brackets, and its line."""
    depth = start = 0
    for match in re.finditer(r"[()]|\Z", text):
        depth += {"(": 1, ")": -1, "": 0}[match[0]]
        if depth <= 0 or depth > limits.TREE_DEPTH or not match[0]:
            piece = text[start : match.end()]
            first = line + piece.count("\n", 0, len(piece) - len(piece.lstrip()))
            if piece.strip():
                yield piece.lstrip(), first
            start, line = match.end(), line + piece.count("\n")


def tree(source: str, start: int, line: int) -> Tree | None:
    """One tree, whose first word has the position `start`."""
    limits.check_depth(source.count("(") - source.count(")"), line)
    try:
        branch: _Branch = _parser().parse(source)  # type: ignore[assignment]
    except UnexpectedInput as error:
        if source.count("(") > source.count(")"):
            raise InputError("the tree that starts here has a bracket that is never closed", line=line) from None
        found = source[error.pos_in_stream or 0 :].split()[0][:40]
        cause = f"cannot read the tree at {found!r}: brackets must balance, and each word stand as (TAG word)"
        raise InputError(cause, line=line + error.line - 1) from None
    forms: list[str] = []

    def build(branch: _Branch, depth: int) -> Constituent | None:
        limits.check_depth(depth, line)
        (label, content), first = branch, start + len(forms)
        if label in _NOT_WORDS:
            return None
        if isinstance(content, str):
            forms.append(unescaped(content))
            return Constituent(label, first, first + 1)
        children = tuple(filter(None, [build(child, depth + 1) for child in content]))
        return Constituent(label, first, start + len(forms), children) if children else None

    root = build(branch, 1)
    limits.check_sentence(len(forms), line)
    return root and Tree(root, forms, line)


def unescaped(form: str) -> str:
    """A word as it is spelt in text."""
    return _ESCAPES.get(form) or re.sub(r"\\([/*])|-[LR]RB-", lambda match: match[1] or _ESCAPES[match[0]], form)


def spaced(words: Sequence[Word]) -> list[Word]:
    """A sentence's tokens without the blanks that their punctuation would not have in text."""
    tight = [word.form in "([$" or bool(_NO_BLANK_BEFORE.fullmatch(after.form)) for word, after in pairwise(words)]
    return [word._replace(space_after=not is_tight) for word, is_tight in zip(words, [*tight, False], strict=True)]


def add_sentence(words: list[Word], number: int, found: Tree, names: Sequence[Span] = ()) -> Sentence:
    """Append a tree's words, as a UD-style tree. `names` are spans that belong together."""
    start, nodes = len(words), head_rules.dependencies(found.root, found.forms, names)
    for node, following in pairwise(nodes):
        closes = following.tag in ("''", "POS", "HYPH") or _NO_BLANK_BEFORE.fullmatch(following.form)
        node.space_after = not closes and node.tag not in ("``", "-LRB-", "$", "HYPH")
    words += universal.words(nodes, start, number)
    check_tree(words, start, [found.line] * len(nodes))
    return Sentence(start, len(words), tree=found.root)


def brackets(node: Constituent, words: Sequence[Word]) -> str:
    """A tree on one line."""
    inside = " ".join([brackets(child, words) for child in node.children])
    return f"({escape(node.label)} {inside or escape(words[node.start].form)})"


def escape(text: str) -> str:
    """A word or label as it may stand in a tree."""
    return "_".join(text.split()).replace("(", "-LRB-").replace(")", "-RRB-")


def with_trees(document: Document) -> Document:
    """A CoNLL-U document with the trees of its `# constituency` comments, which reading passes over to save time."""
    sentences, number = list(document.sentences), 0
    for line in document.conllu:
        number += not line
        if line.startswith(f"# {COMMENT} =") and number < len(sentences):
            found = tree(line.split("=", 1)[1], sentences[number].start, 0)
            if found is None or found.root.end != sentences[number].end:
                raise InputError(f"the tree of sentence {number + 1} does not have the sentence's words", document.path)
            sentences[number] = sentences[number]._replace(tree=found.root)
    return replace(document, sentences=tuple(sentences))
