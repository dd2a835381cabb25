"""scikit-learn's boosted trees as plain arrays, so that a model is data and solving needs only numpy."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hybrid_is.learning.layers import Floats, softmax


class Forest(NamedTuple):
    """Complete binary trees of one depth, their nodes level by level."""

    features: NDArray[np.int16]  # tree x inner node: the column that is tested
    thresholds: Floats  # tree x inner node: above it, go right
    leaves: Floats  # tree x leaf
    classes: NDArray[np.int16]  # tree: the class whose logit it adds to
    baseline: Floats  # class

    def probabilities(self, table: Floats) -> Floats:
        trees, inner = self.features.shape
        features, thresholds = self.features.ravel().astype(np.int32), self.thresholds.ravel()
        roots = np.arange(trees, dtype=np.int32) * inner
        logits = []
        for block in np.array_split(table, len(table) // 128 + 1):
            starts = np.arange(len(block), dtype=np.int32)[:, None] * table.shape[1]
            cells, nodes = block.ravel(), np.zeros((len(block), trees), np.int32)
            for _ in range(inner.bit_length()):
                places = roots + nodes
                nodes = 2 * nodes + 1 + (cells.take(starts + features.take(places)) > thresholds.take(places))
            values = self.leaves.take(nodes + (roots + np.arange(trees, dtype=np.int32) - inner))
            logits.append(values @ np.eye(len(self.baseline), dtype=np.float32)[self.classes])
        return softmax(np.vstack(logits) + self.baseline)


def fit_forest(table: Floats, targets: NDArray[Any], count: int, *, depth: int, **settings: Any) -> Forest:
    """Boost trees for targets from 0 to count - 1, not all of which need occur."""
    from sklearn.ensemble import HistGradientBoostingClassifier
    from threadpoolctl import threadpool_limits

    classifier = HistGradientBoostingClassifier(max_depth=depth, max_leaf_nodes=None, early_stopping=False, **settings)
    with threadpool_limits(1):  # OpenMP's threads spin while they wait, so on a busy machine several never finish
        return forest_of(classifier.fit(table, targets), count, depth)


def forest_of(classifier: Any, count: int, depth: int) -> Forest:
    seen = classifier.classes_.astype(int)
    scored = seen[-classifier.n_trees_per_iteration_ :]  # of two classes, only the second has trees
    trees = [tree.nodes for stage in classifier._predictors for tree in stage]
    baseline = np.full(count, -20, np.float32)
    baseline[seen] = 0
    baseline[scored] = classifier._baseline_prediction.ravel()
    features, thresholds, leaves = map(np.array, zip(*(_complete(nodes, depth) for nodes in trees), strict=True))
    narrow = thresholds.astype(np.float32)
    narrow = np.where(narrow > thresholds, np.nextafter(narrow, -np.inf), narrow)  # rounded down, tests stay the same
    classes = np.resize(scored, len(trees)).astype(np.int16)
    return Forest(features.astype(np.int16), narrow, leaves.astype(np.float32), classes, baseline)


def _complete(nodes: NDArray[Any], depth: int) -> tuple[NDArray[Any], ...]:
    """A tree filled out to its full depth: a leaf above it stands for both its children."""
    level, inner = np.zeros(1, int), []
    for _ in range(depth):
        inner += level.tolist()
        children = np.stack([nodes["left"][level], nodes["right"][level]], 1)
        level = np.where(nodes["is_leaf"][level, None], level[:, None], children).ravel().astype(int)
    return nodes["feature_idx"][inner], nodes["num_threshold"][inner], nodes["value"][level]
