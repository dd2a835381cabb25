"""A small network that gives each span the chance that it is a mention.

Each layer lets a word read its neighbours and its governor. A span then reads its first word, its last word, its
head and its own features.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hybrid_is.learning.detecting.spans import SIZES, Block
from hybrid_is.learning.layers import Floats, Integers, Noise, Weights, drawn, layer_slopes, relu, summed_by

WORD_WIDTH, SPAN_WIDTH, DEEP_WIDTH = 112, 64, 32
STRIDES = (1, 2, 1, 4)  # how far away the neighbours of each layer are
TAPS = 4  # a word, its two neighbours and its governor


class Sample(NamedTuple):
    """A block with its words' inputs."""

    block: Block
    values: Integers  # word x feature: rows of the vocabulary
    vectors: NDArray[np.float16]  # word x width


def initial_weights(example: Sample, values: int, random: np.random.Generator) -> Weights:
    shapes = {
        "vectors": (example.vectors.shape[1], WORD_WIDTH),
        **{f"layer{number}": (TAPS * WORD_WIDTH, WORD_WIDTH) for number in range(len(STRIDES))},
        "parts": (WORD_WIDTH, 3 * SPAN_WIDTH),
        "deep": (SPAN_WIDTH, DEEP_WIDTH),
        "mention": (DEEP_WIDTH, 1),
    }
    weights = drawn(shapes, random) | {f"{name}_bias": np.zeros(shape[1], np.float32) for name, shape in shapes.items()}
    weights["values"] = random.normal(0, 0.05, (values, WORD_WIDTH)).astype(np.float32)
    weights["features"] = random.normal(0, 0.05, (sum(SIZES.values()), SPAN_WIDTH)).astype(np.float32)
    weights["mention_bias"] -= 2
    return weights


def _taps(block: Block, stride: int) -> Integers:
    """Word x tap: the words that each reads. Outside its sentence it reads a row of zeros, which comes last."""
    size = len(block.sentences)
    near = np.arange(size)[:, None] + (0, -stride, stride)
    is_inside = (near >= 0) & (near < size) & (block.sentences[near % size] == block.sentences[:, None])
    return np.column_stack([np.where(is_inside, near, size), block.governors % (size + 1)])


class Pass:
    """The network applied to one block, keeping what the backward pass needs."""

    def __init__(self, weights: Weights, sample: Sample, noise: Noise | None = None) -> None:
        self.weights, self.block, self.noise = weights, sample.block, noise
        self.values = noise.values(sample.values) if noise else sample.values
        self.vectors = sample.vectors.astype(np.float32) * self._mask(sample.vectors.shape)
        self.layers: list[tuple[Integers, Floats, Floats]] = []  # each one's taps, input and gate
        self.words = self._read_words()  # word x WORD_WIDTH
        self.logits = self._read_spans()  # span

    def _mask(self, shape: tuple[int, ...]) -> Floats | np.float32:
        return self.noise.mask(shape) if self.noise else np.float32(1)

    def _read_words(self) -> Floats:
        w = self.weights
        states = np.zeros((len(self.values) + 1, WORD_WIDTH), np.float32)
        self.entry = self._mask(states[:-1].shape)
        states[:-1] = (w["values"][self.values.T].sum(0) + self.vectors @ w["vectors"] + w["vectors_bias"]) * self.entry
        for number, stride in enumerate(STRIDES):
            taps = _taps(self.block, stride)
            read = states[taps].reshape(len(taps), -1)
            summed = read @ w[f"layer{number}"] + w[f"layer{number}_bias"]
            gate = (summed > 0) * self._mask(summed.shape)
            states[:-1] += summed * gate
            self.layers.append((taps, read, gate))
        return states[:-1]

    def _read_spans(self) -> Floats:
        w = self.weights
        parts = (self.words @ w["parts"] + w["parts_bias"]).reshape(-1, SPAN_WIDTH)  # three rows a word
        self.rows = 3 * self.block.spans + np.arange(3)
        self.present = np.zeros((len(self.rows), len(w["features"])), np.float32)  # span x value of a feature
        np.put_along_axis(self.present, self.block.features, 1, 1)
        self.first = relu(parts[self.rows.T].sum(0) + self.present @ w["features"])
        self.second = relu(self.first @ w["deep"] + w["deep_bias"])
        return (self.second @ w["mention"] + w["mention_bias"])[:, 0]

    def backward(self, slope: Floats) -> tuple[Weights, Floats]:
        """From a loss's slope at the logits, its slopes at all weights but the values, and at each word's sum."""
        w, size = self.weights, len(self.words)
        second = (slope[:, None] * w["mention"].T) * (self.second > 0)
        first = (second @ w["deep"].T) * (self.first > 0)
        parts = summed_by(self.rows, first, 3 * size).reshape(size, -1)
        layers = {
            "mention": (self.second, slope[:, None]),
            "deep": (self.first, second),
            "features": (self.present, first),
            "parts": (self.words, parts),
        }
        words = parts @ w["parts"].T
        for number, (taps, read, gate) in reversed(list(enumerate(self.layers))):
            layers[f"layer{number}"] = read, (summed := words * gate)
            by_tap = (summed @ w[f"layer{number}"].T).reshape(-1, WORD_WIDTH)
            words = words + summed_by(taps.ravel(), by_tap, size + 1)[:-1]
        words *= self.entry
        return layer_slopes(w, layers | {"vectors": (self.vectors, words)}), words
