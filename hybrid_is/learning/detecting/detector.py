"""Choosing a document's mentions among its spans."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.discourse import Language
from hybrid_is.core.document import Document, Mention, Span
from hybrid_is.learning.detecting.network import Pass, Sample
from hybrid_is.learning.detecting.spans import blocks_of
from hybrid_is.learning.detecting.words import edges_of, word_columns
from hybrid_is.learning.encoding.reading import Reading, standardised
from hybrid_is.learning.layers import Floats, Integers, Weights, sigmoid
from hybrid_is.learning.vocabulary import Vocabulary
from hybrid_is.linguistics.lexicon import lexicon

LEAST = 0.01
EVIDENT = 0.5  # the least probability of a span that its language knows to be a mention
THRESHOLD = 0.4  # a little under half the F1, which is where F1 peaks


@dataclass(frozen=True)
class Detector:
    """Networks whose probabilities are averaged."""

    vocabulary: Vocabulary
    networks: tuple[Weights, ...]

    def detect(self, document: Document, language: Language, reading: Reading | None) -> dict[Span, float]:
        """The likely mentions, each with its probability."""
        found: dict[Span, float] = {}
        is_evident = among(document, language.evident(document))
        for sample in samples_of(document, language, self.vocabulary, reading):
            chances = np.mean([sigmoid(Pass(weights, sample).logits) for weights in self.networks], 0)
            spans = sample.block.spans + sample.block.start + (0, 1, 0)
            chances = np.maximum(chances, EVIDENT * is_evident(sample))
            likely = _likely(document, spans, chances)
            mentions = map(Mention._make, spans[likely].tolist())
            found |= _compatible(document, zip(mentions, chances[likely].tolist(), strict=True))
        return found


def among(document: Document, spans: Iterable[Span]) -> Callable[[Sample], NDArray[np.bool_]]:
    """A test of which of a sample's spans are among these."""
    size = len(document.words)
    keys = np.array([start * size + end - 1 for start, end in spans], np.intp)  # a sample has each span's last word
    return lambda sample: np.isin((sample.block.spans[:, :2] + sample.block.start) @ (size, 1), keys)


def samples_of(
    document: Document, language: Language, vocabulary: Vocabulary, reading: Reading | None
) -> Iterator[Sample]:
    edges = edges_of(document)
    columns = word_columns(document, edges)
    values = vocabulary.encode(columns)
    for block in blocks_of(document, edges, language.phrases(document)):
        part = slice(block.start, block.end)
        vectors = [lexicon(language.code).vectors(word.form for word in document.words[part])]
        if reading:
            vectors.append(standardised(reading.states[part]))
        yield Sample(block, values[part], np.hstack(vectors, dtype=np.float16))


def _likely(document: Document, spans: Integers, chances: Floats) -> list[int]:
    """The places of the spans above the threshold, likeliest first. A possessive always opens a phrase, so for one
    that none of them holds, less will do."""
    order = np.flatnonzero(chances > LEAST)
    order = order[np.argsort(-chances[order], kind="stable")]
    likely, held = [], set[int]()
    for place, (start, end, _), chance in zip(
        order.tolist(), spans[order].tolist(), chances[order].tolist(), strict=True
    ):
        is_owned = end > start + 1 and start not in held and document.words[start].deprel == "nmod:poss"
        if chance > THRESHOLD or (is_owned and "Poss" in document.words[start].feats):
            likely.append(place)
            held.update(range(start, end - 1))
    return likely


def _compatible(document: Document, ranked: Iterable[tuple[Mention, float]]) -> dict[Span, float]:
    """The spans in turn, less those that cross a likelier one, or are the same mention with other bounds."""
    kept, holding = {}, defaultdict[int, list[Mention]](list)  # by word
    for mention, chance in ranked:
        near = (other for word in (mention.start, mention.head, mention.end - 1) for other in holding[word])
        if not any(_are_rivals(document, mention, other) for other in near):
            kept[mention.span] = chance
            for word in range(*mention.span):
                holding[word].append(mention)
    return kept


def _are_rivals(document: Document, one: Mention, other: Mention) -> bool:
    inner, outer = sorted((one, other), key=lambda mention: mention.end - mention.start)
    if inner.start < outer.start or inner.end > outer.end:
        return True
    rest = (document.words[at] for at in chain(range(outer.start, inner.start), range(inner.end, outer.end)))
    return inner.head == outer.head and not any(word.upos == "CCONJ" or word.deprel == "conj" for word in rest)
