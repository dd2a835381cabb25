"""The spans that may be mentions, and how each sits in the tree.

Any stretch of a sentence with plausible edges is a candidate, so that a parser's slip does not hide a mention.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.document import ROOT, Document, Span, Word
from hybrid_is.learning.detecting.words import Edges
from hybrid_is.learning.layers import Integers

BLOCK = 300  # words at once, in whole sentences
LONGEST = 30  # words, for a span that the tree does not propose
MOST_PIECES = 3  # subtrees side by side
LENGTHS = np.array([1, 2, 3, 4, 5, 7, 10, 15, 22, 30])
OPENERS, CLOSERS = ("(", "[", "“", "‘", '"', "'", "``"), (")", "]", "”", "’", '"', "'", "''")
KINDS = (  # how a language's `phrases` may propose a span; any other way counts as the last
    *("plain", "with conj", "with advmod", "with appos", "with dep", "with obl", "with parataxis", "without clause"),
    *("without its last modifier", "first conjunct", "without its determiner", "with the next phrase", "other"),
)
RELATIONS = ("nmod", "obl", "acl", "conj", "appos", "advmod", "case", "compound", "det", "amod", "advcl", "flat", "cc")
SIZES = {  # how many values each feature of a span has
    "kind": len(KINDS) + 1,
    "length": len(LENGTHS) + 1,
    "pieces": MOST_PIECES + 2,
    "left_out": 5,
    "before": 3 * (len(RELATIONS) + 1),
    "after": 3 * (len(RELATIONS) + 1),
    "commas": 4,
    "verbs": 4,
    "conjunctions": 3,
    "brackets": 3,
    "quotes": 2,
}


@dataclass(frozen=True)
class Block:
    """Some sentences. Words count from the block's start."""

    start: int
    end: int
    sentences: Integers  # word: its sentence
    governors: Integers  # word: its head, or ROOT
    spans: Integers  # span x (first word, last word, head)
    features: Integers  # span x feature: rows of one table, in the order of SIZES


def _can_start(word: Word) -> bool:
    if word.upos == "PUNCT":
        return word.form in OPENERS
    return word.upos not in ("AUX", "PART", "SCONJ", "CCONJ", "INTJ") or word.deprel == "cc:preconj"


def _can_end(word: Word) -> bool:
    if word.upos == "PUNCT":
        return word.form in CLOSERS
    return word.upos not in ("CCONJ", "SCONJ", "INTJ") and word.feats.get("PronType") != "Art"


def blocks_of(document: Document, edges: Edges, proposed: Mapping[Span, str]) -> Iterator[Block]:
    kinds = {kind: number for number, kind in enumerate(KINDS, 1)}
    offers = np.array(sorted((*span, kinds.get(kind, len(KINDS))) for span, kind in proposed.items()), np.intp).reshape(
        -1, 3
    )
    start = 0
    for sentence in document.sentences:
        if sentence.end - start >= BLOCK or sentence.end == len(document.words):
            own = offers[slice(*np.searchsorted(offers[:, 0], (start, sentence.end)))]
            yield _Tree(document, edges, start, sentence.end).block(own - (start, start, 0))
            start = sentence.end


class _Tree:
    """A block's words as arrays."""

    def __init__(self, document: Document, edges: Edges, start: int, end: int) -> None:
        self.start, self.words = start, document.words[start:end]

        def local(positions: list[int]) -> Integers:
            return np.where(np.array(positions) == ROOT, ROOT, np.array(positions) - start)

        self.governors = local([word.head for word in self.words])
        self.opening, self.closing = local(edges.opening[start:end]), local(edges.closing[start:end])
        self.sentences = np.array([word.sentence for word in self.words])
        self.counts = np.array([word.upos != "PUNCT" for word in self.words])  # punctuation attaches anywhere

    def block(self, offers: Integers) -> Block:
        size, words = len(self.words), self.words
        kinds = np.zeros((size, size), np.int8)  # like the other square arrays: first word x last word
        offers = offers[offers[:, 1] <= size]
        kinds[offers[:, 0], offers[:, 1] - 1] = offers[:, 2]
        plausible = np.outer([_can_start(word) for word in words], [_can_end(word) for word in words])
        plausible &= self.sentences[:, None] == self.sentences
        first, last = np.nonzero(np.tril(np.triu(plausible), LONGEST - 1) | (kinds > 0))

        edges = self._edges_inside()[first, last]
        pieces = _total(self.counts, first, last) - edges
        kept = ((pieces > 0) & (pieces <= MOST_PIECES)) | (kinds[first, last] > 0)
        first, last, edges, pieces = first[kept], last[kept], edges[kept], pieces[kept]
        heads = self._heads()[first, last].astype(np.intp)

        def count(holds: list[bool]) -> Integers:
            return _total(np.array(holds), first, last)

        dependents = np.bincount(self.governors[self.counts & (self.governors >= 0)], minlength=size)
        columns = {
            "kind": kinds[first, last],
            "length": np.searchsorted(LENGTHS, last - first + 1),
            "pieces": pieces,
            "left_out": _total(dependents, first, last) - edges,
            "before": self._neighbours(first, last, heads, -1),
            "after": self._neighbours(first, last, heads, 1),
            "commas": count([word.form == "," for word in words]),
            "verbs": count([word.feats.get("VerbForm") == "Fin" for word in words]),
            "conjunctions": count([word.upos == "CCONJ" for word in words]),
            "brackets": 1 + np.sign(count([w.form in "([" for w in words]) - count([w.form in ")]" for w in words])),
            "quotes": count([word.form in ('"', "“", "”") for word in words]) % 2,
        }
        sizes = np.array(list(SIZES.values()))
        features = np.stack([columns[name] for name in SIZES], 1).clip(0, sizes - 1) + np.cumsum(sizes) - sizes
        return Block(
            self.start, self.start + size, self.sentences, self.governors, np.stack([first, last, heads], 1), features
        )

    def _edges_inside(self) -> NDArray[np.int16]:
        attached = np.flatnonzero(self.counts & (self.governors >= 0))
        ends = np.sort([attached, self.governors[attached]], 0)
        edges = np.zeros((len(self.words),) * 2, np.int16)
        edges[ends[0], ends[1]] = 1
        return edges[::-1].cumsum(0, np.int16)[::-1].cumsum(1, np.int16)

    def _heads(self) -> NDArray[np.int32]:
        """Each span's highest word; of several, the first."""
        size, above = len(self.words), self.governors
        depths = np.where(self.counts, 0, size)
        while (above >= 0).any():
            depths += above >= 0
            above = np.where(above >= 0, self.governors[above], ROOT)
        ranks = (depths * size + np.arange(size)).astype(np.int32)
        return np.minimum.accumulate(np.where(np.tri(size, k=-1, dtype=bool), np.iinfo(np.int32).max, ranks), 1) % size

    def _neighbours(self, first: Integers, last: Integers, heads: Integers, side: int) -> Integers:
        """The relation of the phrase beside each span, and whether it hangs on the head, inside, or outside."""
        size = len(self.words)
        tops = np.r_[self.opening if side > 0 else self.closing, ROOT, ROOT]
        beside = (last if side > 0 else first) + side
        beside = np.where(np.r_[self.counts, True][beside], beside, beside + side)  # past one punctuation mark
        top = np.where(self.sentences[beside % size] == self.sentences[first], tops[beside], ROOT)
        numbers = {relation: number for number, relation in enumerate(RELATIONS, 1)}
        relations = np.array([*(numbers.get(word.deprel.partition(":")[0], 0) for word in self.words), 0])
        governor = np.r_[self.governors, ROOT][top]
        return 3 * relations[top] + np.where(governor == heads, 2, (first <= governor) & (governor <= last))


def _total(counts: NDArray[np.integer] | NDArray[np.bool_], first: Integers, last: Integers) -> Integers:
    sums = np.r_[0, np.cumsum(counts)]
    return sums[last + 1] - sums[first]
