"""Fitting the ranker to annotated documents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from hybrid_is.learning.inputs import Inputs, Vocabulary
from hybrid_is.learning.options import Options
from hybrid_is.learning.ranker import BLOCK, IMPOSSIBLE, Noise, Pass, Weights, blocks, initial_weights, softmax

EPOCHS, RATE, DROPOUT, DECAY = 9, 3e-3, 0.4, 0.05
FORGETTING, MANY_VALUES = 0.35, 60  # words are often hidden, so that their vectors learn to stand in for them
MIN_STEPS = 600  # a small corpus gets more epochs


@dataclass(frozen=True)
class Example:
    """A document's inputs, and which options are right for each phrase: none, where it has no gold label."""

    inputs: Inputs
    right: NDArray[np.bool_]


def fit_ranker(
    examples: Sequence[Example],
    vocabulary: Vocabulary,
    options: Options,
    seed: Sequence[int],
    advance: Callable[[float], None],
) -> Weights:
    """Raise the summed probability of each mention's right options, by AdamW with a falling rate."""
    random = np.random.default_rng(seed)
    weights = initial_weights(examples[0].inputs, len(vocabulary), len(options.labels), len(options.kinds), random)
    unknown, sizes = np.array([(row, len(known)) for row, known in vocabulary.rows.values()]).T
    noise = Noise(random, DROPOUT, FORGETTING * (sizes > MANY_VALUES), unknown)
    moments = {name: np.zeros((2, *array.shape), np.float32) for name, array in weights.items()}
    batches = [
        (example, rows)
        for example in examples
        if len(known := np.flatnonzero(example.right.any(1)))
        for rows in blocks(known)
    ]
    epochs = max(EPOCHS, min(2 * EPOCHS, MIN_STEPS // len(batches)))
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)])
    for step, (example, rows) in enumerate(batches[number] for number in order):
        run = Pass(weights, example.inputs, rows, noise)
        wanted = softmax(np.where(example.right[rows], run.logits, IMPOSSIBLE))
        slopes, at_phrases, _ = run.backward((softmax(run.logits) - wanted) / BLOCK)
        used, places = np.unique(run.values.ravel(), return_inverse=True)
        starts = np.arange(0, len(places) + 1, run.values.shape[1])
        slopes["values"] = csc_array((np.ones(len(places), np.float32), places, starts)) @ at_phrases
        rate = RATE * min((step + 1) / 100, 1 - step / len(order))
        for name, slope in slopes.items():
            part = used if name == "values" else slice(None)
            mean = moments[name][0, part] = 0.9 * moments[name][0, part] + 0.1 * slope
            square = moments[name][1, part] = 0.99 * moments[name][1, part] + 0.01 * slope * slope + 1e-14
            weights[name][part] -= rate * (mean / (np.sqrt(square) + 1e-5) + DECAY * weights[name][part])
        advance(1 / len(order))
    _centre(weights, np.vstack([example.inputs.values for example in examples]), vocabulary)
    return {name: array.astype(np.float16).astype(np.float32) for name, array in weights.items()}  # as stored


def _centre(weights: Weights, values: NDArray[np.intp], vocabulary: Vocabulary) -> None:
    """Move what each feature adds on average into the bias, so that what is left is a value's own evidence."""
    for column, (start, known) in zip(values.T, vocabulary.rows.values(), strict=True):
        mean = weights["values"][column].mean(0)
        weights["values"][start : start + len(known) + 1] -= mean
        weights["vectors_bias"] += mean
