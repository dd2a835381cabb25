"""AdamW with a rate that rises and then falls, for networks with one table of values that each step reads little of."""

import numpy as np

from hybrid_is.learning.layers import Floats, Integers, Noise, Weights, summed_by
from hybrid_is.learning.vocabulary import Vocabulary

DECAY = 0.05
FORGETTING, MANY_VALUES = 0.35, 60  # words are often hidden, so that their vectors learn to stand in for them


def noise_for(vocabulary: Vocabulary, rate: float, random: np.random.Generator) -> Noise:
    unknown, sizes = np.array([(row, len(known)) for row, known in vocabulary.rows.values()]).T
    return Noise(random, rate, FORGETTING * (sizes > MANY_VALUES), unknown)


class Optimiser:
    """It changes the weights in place."""

    def __init__(self, weights: Weights, rate: float, steps: int) -> None:
        self.weights, self.peak, self.steps, self.done = weights, rate, steps, 0
        self.moments = {name: np.zeros((2, *array.shape), np.float32) for name, array in weights.items()}

    def step(self, slopes: Weights, values: Integers, at_values: Floats) -> None:
        """`values` are the rows of the table that each item summed, and `at_values` the slope at each item's sum."""
        used, places = np.unique(values, return_inverse=True)
        slopes = slopes | {"values": summed_by(places.reshape(values.shape), at_values, len(used))}
        rate = self.peak * min((self.done + 1) / min(100, self.steps / 4), 1, 1 - self.done / self.steps)
        self.done += 1
        for name, slope in slopes.items():
            part = used if name == "values" else slice(None)
            mean = self.moments[name][0, part] = 0.9 * self.moments[name][0, part] + 0.1 * slope
            square = self.moments[name][1, part] = 0.99 * self.moments[name][1, part] + 0.01 * slope * slope + 1e-14
            self.weights[name][part] -= rate * (mean / (np.sqrt(square) + 1e-5) + DECAY * self.weights[name][part])


def as_stored(weights: Weights) -> Weights:
    return {name: array.astype(np.float16).astype(np.float32) for name, array in weights.items()}
