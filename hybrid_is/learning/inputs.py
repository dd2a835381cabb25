"""A discourse as the arrays that the scorers read."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.discourse import Discourse, Sort
from hybrid_is.learning.encoder import REACH, Reading
from hybrid_is.linguistics.features.antecedents import candidates, meanings, similarity
from hybrid_is.linguistics.features.pairs import pair_features
from hybrid_is.linguistics.lexicon import lexicon

STEPS = (0, 1, 2, 3, 4, 6, 9, 14, 20, 27, 34, 41, 48, 55, 70, 100)  # a number counts by the step that it reaches
MIN_DOCUMENTS = 4  # a value must occur in this many documents to be learned on its own
WORD_FEATURES = ("head", "governor", "modifier")  # the lexicon's vectors of these are read too


@dataclass(frozen=True)
class Inputs:
    """One document's phrases and their candidate antecedents."""

    rows: NDArray[np.intp]  # the phrases that get a status
    values: NDArray[np.intp]  # phrase x feature: rows of the vocabulary
    vectors: NDArray[np.float16]  # phrase x width
    candidates: NDArray[np.intp]  # phrase x candidate, padded with -1
    pairs: NDArray[np.uint8]  # phrase x candidate x pair feature, in 255ths


@dataclass(frozen=True)
class Vocabulary:
    """The features that a model reads, each with the values that it knows. Any other value counts as one."""

    values: dict[str, list[Any]]
    hidden: Collection[str] = ()  # features left out on request, also from the pairs

    @cached_property
    def rows(self) -> dict[str, tuple[int, dict[Any, int]]]:
        """For each feature, the row of an unknown value and the rows of the known ones."""
        rows, start = {}, 0
        for name, values in self.values.items():
            rows[name] = start, {value: row for row, value in enumerate(values, start + 1)}
            start += len(values) + 1
        return rows

    @property
    def word_features(self) -> list[str]:
        return [name for name in WORD_FEATURES if name in self.values]

    def __len__(self) -> int:
        return sum(len(values) + 1 for values in self.values.values())

    def encode(self, discourse: Discourse) -> NDArray[np.intp]:
        """Phrase x feature: the row of each value."""
        columns = [
            [known.get(value, unknown) for value in _values(discourse, name)]
            for name, (unknown, known) in self.rows.items()
        ]
        return np.array(columns, np.intp).T


def _values(discourse: Discourse, name: str) -> Sequence[Any]:
    if discourse.language.predicates[name].arguments.get("Value") is not Sort.NUMBER:
        return discourse[name]
    steps = {value: value if value is None else STEPS[bisect_right(STEPS, value) - 1] for value in set(discourse[name])}
    return [steps[value] for value in discourse[name]]


def learn_vocabulary(discourses: Sequence[Discourse], without: Collection[str] = ()) -> Vocabulary:
    predicates = discourses[0].language.predicates
    needed = min(MIN_DOCUMENTS, len(discourses))
    values = {}
    for name in (name for name, predicate in predicates.items() if predicate.learned and name not in without):
        counts = Counter(value for discourse in discourses for value in set(_values(discourse, name)))
        known = [value for value, count in counts.items() if count >= needed]
        values[name] = sorted(known, key=lambda value: (value is None, value))
    return Vocabulary(values, sorted(without))


def inputs_of(discourse: Discourse, vocabulary: Vocabulary, reading: Reading | None) -> Inputs:
    def column(name: str) -> Sequence[Any]:
        is_read = name in discourse.language.predicates and name not in vocabulary.hidden
        return discourse[name] if is_read else [None] * len(discourse.mentions)

    word_vectors = lexicon(discourse.language.code).vectors
    vectors = [
        *(word_vectors(word or "" for word in column(name)) for name in vocabulary.word_features),
        discourse.shared(meanings),
    ]
    chosen = candidates(discourse, column)
    pairs = [*pair_features(discourse, column, chosen)]
    if reading:
        vectors += [_standardised(reading.heads), _standardised(reading.spans)]
        pairs += _encoder_pairs(reading, chosen)
    packed = np.empty((len(pairs), *chosen.shape), np.uint8)
    for plane, values in zip(packed, pairs, strict=True):
        plane[:] = values.view(np.uint8) * np.uint8(255) if values.dtype == bool else (255 * values).clip(0, 255)
    return Inputs(
        np.flatnonzero(discourse["labelled"]),
        vocabulary.encode(discourse),
        np.hstack(vectors, dtype=np.float16),
        chosen,
        packed.transpose(1, 2, 0).copy(),
    )


def _standardised(states: NDArray[np.float16]) -> NDArray[np.float32]:
    """Encoder states with their few huge components cut back, on the scale of the word vectors."""
    return states.astype(np.float32).clip(-1.5, 1.5) * np.float32(0.4)


def _encoder_pairs(reading: Reading, chosen: NDArray[np.intp]) -> Iterator[NDArray[Any]]:
    here = np.arange(len(chosen))[:, None]
    back = here - chosen - 1
    near = (chosen >= 0) & (back < REACH)
    yield near
    yield from np.moveaxis(reading.attention[here, back.clip(0, REACH - 1)] * near[..., None], 2, 0).astype(np.float32)
    for states in (reading.heads, reading.spans):
        vectors = _standardised(states)
        vectors -= vectors.mean(0)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
        similar = similarity(vectors, chosen.clip(0))
        yield from ((similar + 1) / 2, 1 + similar - similar.max(1, keepdims=True))
