"""From one document's text, in a known format, to a Document with trees and tags. A reader is imported when needed."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import NamedTuple

from hybrid_is.core import limits
from hybrid_is.core.document import Document
from hybrid_is.formats.opening import check_text
from hybrid_is.formats.splitting import Format

_READERS = {
    "conllu": "conllu.reader",
    "conllua": "conllu.anaphora",
    "conll2012": "penn.conll2012",
    "penn": "penn.reader",
    "webanno": "standoff.webanno",
}


class ReadOptions(NamedTuple):
    """The keywords of `read`."""

    parser: str | None = None
    lang: str = "auto"
    line_breaks: str = "auto"
    split: str | None = None


def parse(kind: Format, text: str, name: str, first_line: int, options: ReadOptions) -> Document:
    check_text(text, first_line)
    if kind == "text":
        return _prose(text, name, first_line, options)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    document: Document = import_module(f"hybrid_is.formats.{_READERS[kind]}").parse(text, name, first_line)
    if len(document.words) > limits.DOCUMENT_WORDS:
        limits.check_document(sum(any(map(str.isalnum, word.form)) for word in document.words), first_line)
    if document.lacks_trees:
        return _with_trees(document, options)
    return _checked(document, text, first_line, options) if kind in ("conllu", "conllua") else document


def brat(annotation: str, source: str, name: str, options: ReadOptions) -> Document:
    from hybrid_is.formats.standoff.brat import parse as parse_brat

    check_text(annotation + source, 1)
    return _mended(parse_brat(annotation.replace("\r\n", "\n"), source, partial(_prose, source, name, 1, options)))


def mmax_project(name: str, contents: Mapping[str, tuple[str, bytes]], options: ReadOptions) -> Document:
    from hybrid_is.formats.mmax import projects

    return _with_trees(projects.parse(name, contents), options)


def _prose(source: str, name: str, first_line: int, options: ReadOptions, cuts: Collection[int] = ()) -> Document:
    from hybrid_is.formats import text

    return text.parse(
        source, name, first_line, parser=options.parser, lang=options.lang, line_breaks=options.line_breaks, cuts=cuts
    )


def _with_trees(document: Document, options: ReadOptions) -> Document:
    from hybrid_is.formats.text import reparse

    return _mended(reparse(document, parser=options.parser, lang=options.lang)) if document.words else document


def _mended(document: Document) -> Document:
    """A person's mentions are surer than a parser's tree."""
    from hybrid_is.linguistics.mending import mended

    return mended(document, document.annotations)


def _checked(document: Document, text: str, first_line: int, options: ReadOptions) -> Document:
    """CoNLL-U with its tags completed, and with a caution if it seems to be no text."""
    from hybrid_is.formats.conllu import cohesion, reader, tags
    from hybrid_is.linguistics.languages import language_of, sample_of

    if not any(map(reader.NEWDOC.match, document.conllu)) and cohesion.looks_shuffled(document):
        document = replace(document, cautions=(cohesion.SHUFFLED,))
    if not tags.needs_completing(document):
        return document
    language = language_of(sample_of(document), f"document {document.id}") if options.lang == "auto" else options.lang

    def line_of(position: int) -> int:
        return next(
            line for line, span in reader.scan(text, first_line).extents.items() if span == (position, position + 1)
        )

    return tags.completed(document, language, line_of)
