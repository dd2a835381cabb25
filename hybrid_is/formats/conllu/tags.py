"""Completing the tags of English CoNLL-U that is not quite Universal Dependencies."""

from collections.abc import Callable
from dataclasses import replace

from hybrid_is.core.document import ROOT, Document, Word
from hybrid_is.errors import InputError
from hybrid_is.formats.to_ud import penn_tags, universal
from hybrid_is.formats.to_ud.nodes import Node

UPOS = frozenset("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X CONJ".split())  # noqa: SIM905
STANFORD = frozenset({"prep", "pobj"})  # relations in which a preposition is the head


def needs_completing(document: Document) -> bool:
    return any(word.upos not in UPOS for word in document.words) or not any(word.feats for word in document.words)


def completed(document: Document, language: str, line_of: Callable[[int], int]) -> Document:
    """Penn tags become UPOS, Stanford's relations UD's, and missing features come from each word and its tag."""
    for position, word in enumerate(document.words):
        if word.upos not in UPOS and not (language == "en" and penn_tags.is_tag(_penn(word))):
            cause = f"{word.form!r} has the tag {word.upos!r}, which is neither a UPOS nor, for English, a Penn tag"
            raise InputError(cause, line=line_of(position))
    if language != "en":
        return document
    is_stanford = any(word.deprel in STANFORD for word in document.words)
    words: list[Word] = []
    for number, sentence in enumerate(document.sentences):
        given = document.words[sentence.start : sentence.end]
        nodes = [Node(at, word.form, _penn(word), space_after=word.space_after) for at, word in enumerate(given)]
        for node, word in zip(nodes, given, strict=True):
            node.attach(None if word.head == ROOT else nodes[word.head - sentence.start], word.deprel)
        words += universal.words(nodes, sentence.start, number) if is_stanford else map(_analysed, given, nodes)
    is_same = all(word.upos in UPOS for word in document.words) and not is_stanford  # else its lines are no valid UD
    return replace(document, words=tuple(words), conllu=document.conllu if is_same else ()).with_mentions(
        document.annotations
    )


def _analysed(word: Word, node: Node) -> Word:
    lemma, upos, tag, feats = penn_tags.analysis(node)
    lemma = lemma if word.lemma == word.form.lower() else word.lemma
    if word.upos in UPOS:
        return word._replace(lemma=lemma, feats=word.feats or feats)
    return word._replace(lemma=lemma, upos=upos, xpos=tag, feats=feats)


def _penn(word: Word) -> str:
    """The word's own Penn tag, or else the likeliest for its UPOS."""
    given = next(filter(penn_tags.is_tag, (word.xpos, word.upos)), None)
    return given or (penn_tags.likeliest(word) if word.upos in UPOS else word.upos)
