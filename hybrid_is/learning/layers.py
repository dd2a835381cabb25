"""What the small networks share. They are written in numpy, so that solving and training need nothing heavier."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.intp]
Weights = dict[str, Floats]

IMPOSSIBLE = np.float32(-1e4)  # as a logit


@dataclass(frozen=True)
class Noise:
    """Dropout, for training."""

    random: np.random.Generator
    rate: float
    forgetting: NDArray[np.float64]  # for each feature, how often its value is treated as unknown
    unknown: Integers  # and the row that says so

    def values(self, values: Integers) -> Integers:
        return np.where(self.random.random(values.shape) < self.forgetting, self.unknown, values)

    def mask(self, shape: tuple[int, ...]) -> Floats:
        return np.divide(self.random.random(shape, np.float32) >= self.rate, 1 - self.rate, dtype=np.float32)


def relu(sums: Floats) -> Floats:
    """In place."""
    return np.maximum(sums, 0, out=sums)


def softmax(logits: Floats) -> Floats:
    powers = np.exp((logits - logits.max(-1, keepdims=True)).clip(-50))
    return powers / powers.sum(-1, keepdims=True)


def sigmoid(logits: Floats) -> Floats:
    return 1 / (1 + np.exp(-logits.clip(-30, 30)))


def summed_by(rows: Integers, slopes: Floats, size: int) -> Floats:
    """The reverse of `table[rows]`: for each of `size` rows, the sum of the slopes of the items that read it.

    An item may read several rows, as a mention reads one for each of its features.
    """
    from scipy.sparse import csc_array

    starts = np.arange(len(rows) + 1) * (rows.shape[1] if rows.ndim > 1 else 1)
    return csc_array((np.ones(rows.size, np.float32), rows.ravel(), starts), (size, len(rows))) @ slopes


def drawn(shapes: dict[str, tuple[int, int]], random: np.random.Generator) -> Weights:
    """Starting weights for dense layers."""
    return {name: random.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for name, shape in shapes.items()}


def layer_slopes(weights: Weights, layers: dict[str, tuple[Floats, Floats]]) -> Weights:
    """The slopes of dense layers and their biases, from each layer's input and the slope at its output."""
    slopes = {name: below.T @ above for name, (below, above) in layers.items()}
    return slopes | {f"{name}_bias": above.sum(0) for name, (_, above) in layers.items() if f"{name}_bias" in weights}
