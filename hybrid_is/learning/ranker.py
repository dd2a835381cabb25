"""A small network that weighs, in one softmax, each label of a mention and each candidate antecedent for it.

A mention's options are its labels without a link, then for each candidate the kinds of link. scikit-learn has no
loss over such lists, in which several options can be right, so the two passes are written out here.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hybrid_is.learning.inputs import Inputs

Floats = NDArray[np.float32]
Weights = dict[str, Floats]
MENTION_WIDTH, PAIR_WIDTH, PRODUCT_WIDTH = 128, 64, 32
BLOCK = 100  # mentions in one pass
IMPOSSIBLE = np.float32(-1e4)


def initial_weights(example: Inputs, values: int, labels: int, kinds: int, random: np.random.Generator) -> Weights:
    shapes = {
        "vectors": (example.vectors.shape[1], MENTION_WIDTH),
        "own": (MENTION_WIDTH, MENTION_WIDTH),
        "labels": (MENTION_WIDTH, labels + kinds),
        "anaphor": (MENTION_WIDTH, PAIR_WIDTH + PRODUCT_WIDTH),
        "antecedent": (MENTION_WIDTH, PAIR_WIDTH + PRODUCT_WIDTH),
        "pairs": (example.pairs.shape[2] + PRODUCT_WIDTH, PAIR_WIDTH),
        "deep": (PAIR_WIDTH, PAIR_WIDTH),
        "links": (PAIR_WIDTH, kinds),
    }
    weights = {name: random.normal(0, shape[0] ** -0.5, shape) for name, shape in shapes.items()}
    weights["values"] = random.normal(0, 0.03, (values, MENTION_WIDTH))
    weights |= {f"{name}_bias": np.zeros(shapes[name][1]) for name in ("vectors", "own", "labels", "anaphor", "deep")}
    weights["labels_bias"][labels:] = -3
    return {name: array.astype(np.float32) for name, array in weights.items()}


@dataclass(frozen=True)
class Noise:
    """Dropout, for training."""

    random: np.random.Generator
    rate: float
    forgetting: NDArray[np.float64]  # for each feature, how often its value is treated as unknown
    unknown: NDArray[np.intp]  # and the row that says so

    def values(self, values: NDArray[np.intp]) -> NDArray[np.intp]:
        return np.where(self.random.random(values.shape) < self.forgetting, self.unknown, values)

    def mask(self, shape: tuple[int, ...]) -> Floats:
        return np.divide(self.random.random(shape, np.float32) >= self.rate, 1 - self.rate, dtype=np.float32)


class Pass:
    """The network applied to some mentions of a document, keeping what the backward pass needs."""

    def __init__(self, weights: Weights, inputs: Inputs, rows: NDArray[np.intp], noise: Noise | None = None) -> None:
        self.weights = w = weights
        chosen = inputs.candidates[rows]
        needed, places = np.unique(np.r_[rows, chosen.clip(0).ravel()], return_inverse=True)
        self.here, self.there = places[: len(rows)], places[len(rows) :]
        self.values, self.vectors = inputs.values[needed], inputs.vectors[needed].astype(np.float32)
        if noise:
            self.values = noise.values(self.values)
            self.vectors *= noise.mask(self.vectors.shape)
        summed = w["values"][self.values.T].sum(0) + self.vectors @ w["vectors"] + w["vectors_bias"]
        self.gate = (summed > 0) * (noise.mask(summed.shape) if noise else np.float32(1))
        self.phrases = summed * self.gate

        mentions = self.phrases[self.here]
        self.own = np.maximum(mentions @ w["own"] + w["own_bias"], 0)
        alone = self.own @ w["labels"] + w["labels_bias"]

        anaphors = (mentions @ w["anaphor"] + w["anaphor_bias"])[:, None]
        antecedents = (self.phrases @ w["antecedent"])[self.there].reshape(*chosen.shape, -1)
        self.factors = anaphors[..., PAIR_WIDTH:], antecedents[..., PAIR_WIDTH:]
        self.pairs = np.empty((chosen.size, len(w["pairs"])), np.float32)
        shaped = self.pairs.reshape(*chosen.shape, -1)
        np.multiply(inputs.pairs[rows], np.float32(1 / 255), out=shaped[..., PRODUCT_WIDTH:])
        np.multiply(*self.factors, out=shaped[..., :PRODUCT_WIDTH])
        first = (self.pairs @ w["pairs"]).reshape(*chosen.shape, -1)
        first += anaphors[..., :PAIR_WIDTH]
        first += antecedents[..., :PAIR_WIDTH]
        self.first = np.maximum(first, 0, out=first).reshape(chosen.size, -1)
        self.second = self.first @ w["deep"]
        self.second += w["deep_bias"]
        np.maximum(self.second, 0, out=self.second)

        self.labels = alone.shape[1] - w["links"].shape[1]
        linked = (self.second @ w["links"]).reshape(*chosen.shape, w["links"].shape[1]) + alone[:, None, self.labels :]
        linked[chosen < 0] = IMPOSSIBLE
        self.logits: Floats = np.hstack([alone[:, : self.labels], linked.reshape(len(rows), -1)])

    def backward(self, slope: Floats) -> "Slopes":
        """Carry the slope of a loss at the logits back through the network."""
        from scipy.sparse import csc_array

        w, count = self.weights, len(slope)
        linked = slope[:, self.labels :].reshape(len(self.there), w["links"].shape[1])
        second = (linked @ w["links"].T) * (self.second > 0)
        first = (second @ w["deep"].T) * (self.first > 0)
        product = (first @ w["pairs"][:PRODUCT_WIDTH].T).reshape(count, -1, PRODUCT_WIDTH)
        anaphors = np.hstack([first.reshape(count, -1, PAIR_WIDTH).sum(1), (product * self.factors[1]).sum(1)])
        ones = np.ones(len(self.there), np.float32)
        gather = csc_array((ones, self.there, np.arange(len(ones) + 1)), (len(self.phrases), len(ones)))
        antecedents = np.hstack([gather @ first, gather @ (product * self.factors[0]).reshape(len(ones), -1)])
        alone = np.hstack(
            [slope[:, : self.labels], linked.reshape(count, len(linked) // count, linked.shape[1]).sum(1)]
        )
        own = (alone @ w["labels"].T) * (self.own > 0)
        phrases = antecedents @ w["antecedent"].T
        direct = own @ w["own"].T + anaphors @ w["anaphor"].T
        phrases[self.here] += direct
        phrases *= self.gate
        mentions = self.phrases[self.here]
        layers = {
            "vectors": (self.vectors, phrases),
            "own": (mentions, own),
            "labels": (self.own, alone),
            "anaphor": (mentions, anaphors),
            "antecedent": (self.phrases, antecedents),
            "pairs": (self.pairs, first),
            "deep": (self.first, second),
            "links": (self.second, linked),
        }
        slopes = {name: below.T @ above for name, (below, above) in layers.items()}
        slopes |= {f"{name}_bias": above.sum(0) for name, (_, above) in layers.items() if f"{name}_bias" in w}
        return Slopes(slopes, phrases, direct * self.gate[self.here])


class Slopes(NamedTuple):
    weights: Weights  # all but the table of values
    phrases: Floats  # at the first layer of each phrase involved
    mentions: Floats  # the same for the mentions, leaving out their part as others' antecedents


def softmax(logits: Floats) -> Floats:
    powers = np.exp((logits - logits.max(-1, keepdims=True)).clip(-50))
    return powers / powers.sum(-1, keepdims=True)


def blocks(rows: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    """Rows in parts whose pairs fit the processor's cache."""
    return np.array_split(rows, len(rows) // BLOCK + 1)


def option_probabilities(weights: Weights, inputs: Inputs) -> Floats:
    """Phrase x option. Phrases that get no status have even chances."""
    scored = np.vstack([Pass(weights, inputs, rows).logits for rows in blocks(inputs.rows)])
    logits = np.zeros((len(inputs.values), scored.shape[1]), np.float32)
    logits[inputs.rows] = scored
    return softmax(logits)
