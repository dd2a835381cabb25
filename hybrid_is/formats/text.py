"""Plain text, parsed with spaCy."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from typing import Any

from hybrid_is.core import limits
from hybrid_is.core.document import Document
from hybrid_is.errors import InputError, ModelError, UsageError
from hybrid_is.formats.to_ud.spacy_docs import Passage, convert

PARSERS = {"en": "en_core_web_sm", "pt": "pt_core_news_sm"}
_PIECE = re.compile(r"(?=\S)(.{1,5000}$|.{1,5000}[.!?][\"'”’»)]*(?= [^a-z])|.{1,5000}(?= ))")


def parse(text: str, name: str, first_line: int = 1, *, parser: str | None = None, lang: str = "auto") -> Document:
    """A text as one document. Without a parser's name, the text's language chooses it."""
    text = unicodedata.normalize("NFC", text)
    limits.check_document(len(re.findall(r"\w+|[^\w\s]", text[: 50 * limits.DOCUMENT_WORDS])), first_line)
    paragraphs = list(_paragraphs(text, first_line))
    for line, paragraph in paragraphs:
        limits.check_word(max(map(len, paragraph.split())), line)
    language = _language(text) or (None if lang == "auto" else lang)
    pipeline = load(parser or PARSERS.get(language or "en", PARSERS["en"]))
    if language and pipeline.lang not in (language, "xx"):
        cause = f"the text's language is {language}, but the parser {parser} is for {pipeline.lang}"
        raise InputError(f"{cause}; use one such as {PARSERS.get(language)}")
    pieces = (
        (piece, (number, line))
        for number, (line, paragraph) in enumerate(paragraphs)
        for piece in _PIECE.findall(paragraph)
    )
    parsed = pipeline.pipe(pieces, as_tuples=True, batch_size=16)
    return convert((Passage(doc, *place) for doc, place in parsed), name).document


def reparse(document: Document, *, parser: str | None = None) -> Document:
    """The same words, sentences, mentions and annotation, with a parser's tags and trees in place of its own."""
    pipeline = load(parser or PARSERS["en"])
    docs = (
        import_module("spacy.tokens").Doc(
            pipeline.vocab,
            words=[word.form for word in words],
            spaces=[word.space_after for word in words],
            sent_starts=[True] + [False] * (len(words) - 1),
        )
        for words in (document.words[sentence.start : sentence.end] for sentence in document.sentences)
    )
    parsed = convert(map(Passage, pipeline.pipe(docs, batch_size=64)), document.id, split=False).document
    words = tuple(
        new._replace(sentence=old.sentence, space_after=old.space_after)
        for old, new in zip(document.words, parsed.words, strict=True)
    )
    return replace(document, words=words, conllu=()).with_mentions(mention.span for mention in document.mentions)


@cache
def load(name: str) -> Any:
    """A spaCy pipeline, by its package's name or its folder."""
    spacy = _spacy()
    if not spacy.util.is_package(name) and not Path(name).is_dir():
        raise ModelError(
            f"the spaCy pipeline {name} is not installed; install it with: python -m spacy download {name}"
        )
    try:
        return spacy.load(name, exclude=["ner", "hybrid_is"])
    except (OSError, ValueError, ImportError, AttributeError) as error:
        raise ModelError(f"{name} cannot be loaded as a spaCy pipeline: {error}") from None


def _spacy() -> Any:
    try:
        return import_module("spacy")
    except ImportError:
        steps = f"pip install 'hybrid-is[spacy]' && python -m spacy download {PARSERS['en']}"
        raise UsageError(f"plain text has no syntax trees, so it needs a parser; install one with: {steps}") from None


def _language(text: str) -> str | None:
    """English or Portuguese, where the function words of one clearly outnumber those of the other."""
    _spacy()
    words = re.findall(r"\w+", text[:20_000].lower())
    english, portuguese = (import_module(f"spacy.lang.{code}.stop_words").STOP_WORDS for code in PARSERS)
    votes = [word in english for word in words if (word in english) != (word in portuguese)]
    if sum(votes) * 2 == len(votes) or len(votes) * 10 < len(words):
        return None
    return "en" if sum(votes) * 2 > len(votes) else "pt"


def _paragraphs(text: str, first_line: int) -> Iterator[tuple[int, str]]:
    """Each paragraph on one line. Blank lines end a paragraph; so does each line, unless the text is wrapped."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    is_wrapped = 4 * sum(following[0].islower() and line[-1] not in ".!?" for line, following in breaks) > len(breaks)
    held: list[str] = []
    for number, line in enumerate([*lines, ""], first_line):
        if held and not (line and is_wrapped):
            yield number - len(held), " ".join(held)
            held = []
        held += [line] * bool(line)
