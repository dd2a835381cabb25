"""Plain text, and words that lack trees, parsed with spaCy."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from hybrid_is.core import limits
from hybrid_is.core.document import Document, Span, Word
from hybrid_is.core.spelling import plain, straight
from hybrid_is.errors import UsageError, suggestion
from hybrid_is.formats.prose import pipelines
from hybrid_is.formats.prose.cleaning import Cleaned, cleaned
from hybrid_is.formats.prose.paragraphs import LINE_BREAKS, Paragraph, paragraphs
from hybrid_is.formats.to_ud.spacy_docs import Passage, convert
from hybrid_is.linguistics.languages import ENOUGH_WORDS, LANGUAGES, language_of, sample_of

_PIECE = re.compile(r"(?=\S)(.{1,5000}$|.{1,5000}[.!?][\"'»)]*(?= [^a-z])|.{1,5000}(?= ))")
_PIECE_WORDS = 1000
IN_CAPITALS = "the text is in capitals, so names were guessed and the labels are less reliable"


def parse(
    text: str,
    name: str,
    first_line: int = 1,
    *,
    parser: str | None = None,
    lang: str = "auto",
    line_breaks: str = "auto",
    cuts: Collection[int] = (),
) -> Document:
    """A text as one document. Without a parser's name, its language chooses one. No token spans one of the `cuts`."""
    if line_breaks not in LINE_BREAKS:
        raise UsageError(f"line_breaks is {line_breaks!r}; {suggestion(line_breaks, LINE_BREAKS)}")
    limits.check_document(len(re.findall(r"\S*\w\S*", text[: 50 * limits.DOCUMENT_WORDS])), first_line)
    for number, line in enumerate(text.split("\n"), first_line):
        limits.check_word(max(map(len, line.split()), default=0), number)
    language = _language(text, name, parser, lang)
    pipeline = pipelines.pipeline_for(language, parser)
    pieces = [piece for paragraph in paragraphs(text, line_breaks) for piece in _pieces(text, paragraph, language)]
    places: list[list[Span]] = []

    def passages() -> Iterator[Passage]:
        docs = pipeline.pipe(
            (_cut(pipeline, piece, cuts) if cuts else piece.text for piece, _ in pieces), batch_size=16
        )
        for doc, (piece, paragraph) in zip(docs, pieces, strict=True):
            places.append([(piece.starts[token.idx], piece.ends[token.idx + len(token) - 1]) for token in doc])
            yield Passage(doc, paragraph.number, first_line + paragraph.line)

    document, tokens, origins = convert(passages(), name)
    offsets = tuple(places[passage][token] for passage, token in zip(origins, tokens, strict=True))
    is_shouted = text.isupper() and len(text.split()) > 2
    return _as_typed(replace(document, source=text, offsets=offsets, cautions=(IN_CAPITALS,) if is_shouted else ()))


def _language(text: str, name: str, parser: str | None, lang: str) -> str:
    """What the user says, or for a short text what the pipeline says, or else what the words show."""
    if lang != "auto":
        return lang
    if parser and len(text[:2000].split()) < ENOUGH_WORDS and pipelines.load(parser).lang in LANGUAGES:
        return pipelines.load(parser).lang
    return language_of(text, f"document {name}")


def _pieces(text: str, paragraph: Paragraph, language: str) -> Iterator[tuple[Cleaned, Paragraph]]:
    """A paragraph in parts short enough for the parser."""
    clean = cleaned(text, paragraph.start, paragraph.end, language)
    return ((clean.part(*match.span()), paragraph) for match in _PIECE.finditer(clean.text))


def _cut(pipeline: Any, piece: Cleaned, cuts: Collection[int]) -> object:
    """The piece's tokens, divided wherever a mention starts or ends inside one."""
    words, spaces = [], []
    for token in pipeline.make_doc(piece.text):
        inner = range(token.idx + 1, token.idx + len(token))
        bounds = [
            token.idx,
            *(at for at in inner if piece.starts[at] in cuts and piece.starts[at] != piece.starts[at - 1]),
            inner.stop,
        ]
        words += [piece.text[start:end] for start, end in pairwise(bounds)]
        spaces += [False] * (len(bounds) - 2) + [bool(token.whitespace_)]
    return pipelines.imported().tokens.Doc(pipeline.vocab, words=words, spaces=spaces)


def _as_typed(document: Document) -> Document:
    """The words with the user's own characters. One that a line break or a mark divides keeps its clean form."""
    typed = [document.source[start:end] for start, end in document.offsets]
    parts = {at for start, token in document.contractions.items() for at in range(start, token.end)}
    words = tuple(
        word
        if form == word.form or at in parts or straight(plain(form)).lower() != word.form.lower()
        else word._replace(form=form)
        for at, (word, form) in enumerate(zip(document.words, typed, strict=True))
    )
    contractions = {at: token._replace(form=typed[at]) for at, token in document.contractions.items()}
    return replace(document, words=words, contractions=contractions)


def reparse(
    document: Document, *, parser: str | None = None, lang: str = "auto", as_raw_text: bool = False
) -> Document:
    """The same words, mentions and annotation, with a parser's tags and trees in place of its own.

    Args:
        document: it need have no trees.
        parser: a spaCy pipeline's name or folder. The default is the one for the document's language.
        lang: "en" or "pt", or "auto" to tell it from the words.
        as_raw_text: let the parser find the sentences too, and forget the speakers, as for a plain text file.
    """
    pipeline = pipelines.pipeline_for(_language(sample_of(document), document.id, parser, lang), parser)
    groups = groupby(
        document.sentences, lambda one: (one.paragraph, one.start // _PIECE_WORDS) if as_raw_text else one.start
    )
    passages = [list(group) for _, group in groups]
    docs = (_doc(pipeline.vocab, document.words[part[0].start : part[-1].end], as_raw_text) for part in passages)
    placed = map(Passage, pipeline.pipe(docs, batch_size=64), (passage[0].paragraph for passage in passages))
    parsed = convert(placed, document.id, split=False).document
    pairs = zip(document.words, parsed.words, strict=True)
    words = tuple(new._replace(form=old.form, space_after=old.space_after) for old, new in pairs)
    sentences = parsed.sentences if as_raw_text else document.sentences
    return replace(document, words=words, sentences=sentences, conllu=()).with_mentions(
        m.span for m in document.mentions
    )


def _doc(vocabulary: object, words: Sequence[Word], has_sentences: bool) -> object:
    return pipelines.imported().tokens.Doc(
        vocabulary,
        words=[straight(plain(word.form)).strip() or "_" for word in words],
        spaces=[word.space_after for word in words],
        sent_starts=None if has_sentences else [True] + [False] * (len(words) - 1),
    )
