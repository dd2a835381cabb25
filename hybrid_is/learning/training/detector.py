"""Fitting the detector to documents whose mentions are all marked."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.discourse import Language
from hybrid_is.core.document import Document
from hybrid_is.learning.detecting.detector import Detector, among, samples_of
from hybrid_is.learning.detecting.network import Pass, Sample, initial_weights
from hybrid_is.learning.detecting.spans import KINDS
from hybrid_is.learning.detecting.words import edges_of, word_columns
from hybrid_is.learning.encoding.reading import Reading
from hybrid_is.learning.layers import Weights, sigmoid
from hybrid_is.learning.training.optimiser import Optimiser, as_stored, noise_for
from hybrid_is.learning.vocabulary import Vocabulary, common_values

NETWORKS, ENCODER_NETWORKS = 2, 1  # they are averaged; one that reads an encoder is several times as large
EPOCHS, MIN_STEPS = 18, 150
RATE, DROPOUT = 3e-3, 0.2
# Spans of these kinds are few, and an aggregate needs them all right, so each counts three times.
COORDINATED = [1 + KINDS.index(kind) for kind in ("with conj", "first conjunct")]

Marked = tuple[Sequence[Document], Reading | None]  # one text with each of its trees, and an encoder's reading of it
Example = tuple[Sample, NDArray[np.bool_]]  # a block, and which of its spans are mentions


def fit_detector(texts: Sequence[Marked], language: Language, seed: int, advance: Callable[[float], None]) -> Detector:
    vocabulary = Vocabulary(common_values([word_columns(trees[-1], edges_of(trees[-1])) for trees, _ in texts]))
    examples = examples_of(texts, language, vocabulary)
    networks, epochs = [], max(EPOCHS, MIN_STEPS // sum(len(trees[0]) for trees in examples))
    count = ENCODER_NETWORKS if texts[0][1] else NETWORKS
    for number in range(count):
        random = np.random.default_rng((seed, number))
        weights = initial_weights(examples[0][0][0][0], len(vocabulary), random)
        networks.append(
            fitted(weights, examples, vocabulary, epochs, RATE, random, lambda share: advance(share / count))
        )
    return Detector(vocabulary, tuple(networks))


def examples_of(texts: Sequence[Marked], language: Language, vocabulary: Vocabulary) -> list[list[list[Example]]]:
    """For each text and each of its trees, the blocks."""

    def blocks(document: Document, reading: Reading | None) -> list[Example]:
        is_marked = among(document, (mention.span for mention in document.mentions))
        return [(sample, is_marked(sample)) for sample in samples_of(document, language, vocabulary, reading)]

    return [[blocks(document, reading) for document in trees] for trees, reading in texts]


def fitted(
    weights: Weights,
    examples: Sequence[Sequence[Sequence[Example]]],
    vocabulary: Vocabulary,
    epochs: int,
    rate: float,
    random: np.random.Generator,
    advance: Callable[[float], None],
) -> Weights:
    """Lower the logistic loss of the spans. Each epoch reads every text once, with its trees in turn."""
    order: list[Example] = []
    for epoch in range(epochs):
        blocks = [block for number, trees in enumerate(examples) for block in trees[(number + epoch) % len(trees)]]
        order += [blocks[at] for at in random.permutation(len(blocks))]
    noise, optimiser = noise_for(vocabulary, DROPOUT, random), Optimiser(weights, rate, len(order))
    for sample, is_mention in order:
        run = Pass(weights, sample, noise)
        counts = np.where(np.isin(sample.block.features[:, 0], COORDINATED), np.float32(3), np.float32(1))
        slopes, at_words = run.backward((sigmoid(run.logits) - is_mention) * counts / np.float32(100))
        optimiser.step(slopes, run.values, at_words)
        advance(1 / len(order))
    return as_stored(weights)
