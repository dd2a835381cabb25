"""Fitting the ranker to annotated documents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array
from threadpoolctl import threadpool_limits

from hybrid_is.learning.inputs import Inputs, Vocabulary
from hybrid_is.learning.outcomes import Options
from hybrid_is.learning.ranker import (
    BLOCK,
    IMPOSSIBLE,
    PAIR_WIDTH,
    PRODUCT_WIDTH,
    Floats,
    Noise,
    Pass,
    Weights,
    blocks,
    initial_weights,
    option_probabilities,
    softmax,
)

RANKERS = 4  # each is trained without a quarter of the documents
EPOCHS, DROPOUT = (9, 12), (0.4, 0.6)  # the second of each is for a small corpus
RATE, ENCODER_RATE, DECAY = 3e-3, 1.3e-3, 0.05
FORGETTING, MANY_VALUES = 0.35, 60  # words are often hidden, so that their vectors learn to stand in for them


@dataclass(frozen=True)
class Example:
    """A document's inputs, and which options are right for each phrase: none, where it has no gold label."""

    inputs: Inputs
    right: NDArray[np.bool_]


def fit_rankers(
    examples: Sequence[Example],
    vocabulary: Vocabulary,
    options: Options,
    is_small: bool,
    seed: int,
    advance: Callable[[float], None],
) -> tuple[tuple[Weights, ...], list[Floats]]:
    """The rankers, and for each document its options' probabilities from the one that has not seen it."""
    count = min(RANKERS, len(examples))
    rankers = []
    with threadpool_limits(1, "blas"):  # as fast on matrices this small, and the same on any number of cores
        for fold in range(count):
            seen = [example for number, example in enumerate(examples) if number % count != fold]
            random = np.random.default_rng((seed, fold))
            rankers.append(_fit(seen, vocabulary, options, is_small, random, lambda share: advance(share / count)))
        unseen = [option_probabilities(rankers[number % count], each.inputs) for number, each in enumerate(examples)]
    return tuple(rankers), unseen


def _fit(
    examples: Sequence[Example],
    vocabulary: Vocabulary,
    options: Options,
    is_small: bool,
    random: np.random.Generator,
    advance: Callable[[float], None],
) -> Weights:
    """Raise the summed probability of each mention's right options, by AdamW with a falling rate."""
    weights = initial_weights(examples[0].inputs, len(vocabulary), len(options.labels), len(options.kinds), random)
    unknown, sizes = np.array([(row, len(known)) for row, known in vocabulary.rows.values()]).T
    noise = Noise(random, DROPOUT[is_small], FORGETTING * (sizes > MANY_VALUES), unknown)
    moments = {name: np.zeros((2, *array.shape), np.float32) for name, array in weights.items()}
    batches = [
        (example, rows)
        for example in examples
        if len(known := np.flatnonzero(example.right.any(1)))
        for rows in blocks(known)
    ]
    peak = ENCODER_RATE if len(weights["vectors"]) > 1000 and not is_small else RATE  # wide inputs need smaller steps
    order = np.concatenate([random.permutation(len(batches)) for _ in range(EPOCHS[is_small])])
    for step, (example, rows) in enumerate(batches[number] for number in order):
        run = Pass(weights, example.inputs, rows, noise)
        wanted = softmax(np.where(example.right[rows], run.logits, IMPOSSIBLE))
        slopes, at_phrases, _ = run.backward((softmax(run.logits) - wanted) / BLOCK)
        used, places = np.unique(run.values.ravel(), return_inverse=True)
        starts = np.arange(0, len(places) + 1, run.values.shape[1])
        slopes["values"] = csc_array((np.ones(len(places), np.float32), places, starts)) @ at_phrases
        rate = peak * min((step + 1) / min(100, len(order) / 4), 1 - step / len(order))
        for name, slope in slopes.items():
            part = used if name == "values" else slice(None)
            mean = moments[name][0, part] = 0.9 * moments[name][0, part] + 0.1 * slope
            square = moments[name][1, part] = 0.99 * moments[name][1, part] + 0.01 * slope * slope + 1e-14
            weights[name][part] -= rate * (mean / (np.sqrt(square) + 1e-5) + DECAY * weights[name][part])
        advance(1 / len(order))
    _centre(weights, np.vstack([example.inputs.values for example in examples]), vocabulary)
    _ignore_constants(weights, [example.inputs for example in examples])
    return {name: array.astype(np.float16).astype(np.float32) for name, array in weights.items()}  # as stored


def _centre(weights: Weights, values: NDArray[np.intp], vocabulary: Vocabulary) -> None:
    """Move what each feature adds on average into the bias, so that what is left is a value's own evidence."""
    for column, (start, known) in zip(values.T, vocabulary.rows.values(), strict=True):
        mean = weights["values"][column].mean(0)
        weights["values"][start : start + len(known) + 1] -= mean
        weights["vectors_bias"] += mean


def _ignore_constants(weights: Weights, documents: Sequence[Inputs]) -> None:
    """Move pair features that never varied into the bias. A corpus without paragraphs, say, teaches nothing of them."""
    real = [inputs.pairs[inputs.candidates >= 0] for inputs in documents]
    least = np.min([pairs.min(0, initial=255) for pairs in real], 0)
    constant = np.flatnonzero(least == np.max([pairs.max(0, initial=0) for pairs in real], 0))
    weights["anaphor_bias"][:PAIR_WIDTH] += least[constant] / 255 @ weights["pairs"][PRODUCT_WIDTH + constant]
    weights["pairs"][PRODUCT_WIDTH + constant] = 0
