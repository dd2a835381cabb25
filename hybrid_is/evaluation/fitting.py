"""Weights for a hypothesis. Each document is solved at weights that were fitted on other documents alone."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from hybrid_is.evaluation.cases import Case
from hybrid_is.evaluation.truth import Truth
from hybrid_is.labelling import Labelling

FOLDS = 10
TRIED = (0, 30, 100, 300)  # for a rule that only the solver can weigh
NEWTON_STEPS = 12
Weights = dict[str, int]
Mask = NDArray[np.bool_]


def cross_fitted(
    truths: Sequence[Truth], cases: Sequence[Case], solve_at: Callable[[Weights], Sequence[Labelling]]
) -> list[Weights]:
    """The weights for each case. `solve_at` solves all the cases with the rules that it is given weights for."""
    objected = {truth.rule.name: labels for truth in truths if (labels := _objected_labels(truth))}
    by_likelihood = _likelihood([truth for truth in truths if truth.rule.name in objected], objected, cases)
    hits = {
        truth.rule.name: np.array([_hits(truth, solve_at({truth.rule.name: weight})) for weight in TRIED])
        for truth in truths
        if truth.rule.name not in objected
    }
    fold_of = np.argsort(np.argsort([case.document.id for case in cases], kind="stable")) % FOLDS
    fitted = {}
    for fold in set(fold_of.tolist()):
        others = fold_of != fold
        by_trial = {name: TRIED[table[:, others].sum(1).argmax()] for name, table in hits.items()}
        fitted[fold] = by_likelihood(others) | by_trial
    return [fitted[fold] for fold in fold_of.tolist()]


def _objected_labels(truth: Truth) -> set[str]:
    """The labels that a rule objects to, if it looks at nothing else of a mention's decision."""
    pairs = [(choice, found) for choices, found in zip(truth.gold, truth.found, strict=True) for choice in choices]
    labels = {choice.label for choice, found in pairs if choice.mention in found.offends}
    is_plain = all(found.violated == found.applies & found.offends for found in truth.found)
    return labels if is_plain and all(c.mention in found.offends for c, found in pairs if c.label in labels) else set()


def _likelihood(
    truths: Sequence[Truth], objected: Mapping[str, set[str]], cases: Sequence[Case]
) -> Callable[[Mask], Weights]:
    """A function from some of the documents to the weights that make their gold labels likeliest.

    A weight of 100 divides the classifier's odds of an objected label by e, so this is a logistic regression that
    starts from the classifier's scores, and needs no solving. A standard normal prior keeps the weights finite.
    """
    if not truths:
        return lambda _: {}
    labels = cases[0].problem.scores.labels
    rows = [
        (place, choice.mention, labels.index(choice.label))
        for place, choices in enumerate(truths[0].gold)
        for choice in choices
        if choice.label in labels and any(choice.mention in truth.found[place].applies for truth in truths)
    ]
    places, _, gold = np.array(rows, int).reshape(-1, 3).T
    chances = np.array([cases[place].problem.scores.probabilities[mention] for place, mention, _ in rows], float)
    applies = np.array([[mention in truth.found[place].applies for truth in truths] for place, mention, _ in rows])
    objects = np.array([[label in objected[truth.rule.name] for truth in truths] for label in labels], float)
    broken = applies.reshape(-1, 1, len(truths)) * objects  # mention x label x rule

    def fit(documents: Mask) -> Weights:
        kept = documents[places]
        prior, breaks = chances.reshape(-1, len(labels))[kept] + 1e-9, broken[kept]
        observed = breaks[np.arange(len(breaks)), gold[kept]].sum(0)
        weights = np.zeros(len(truths))
        for _ in range(NEWTON_STEPS):
            odds = prior * np.exp(-breaks @ weights)
            weighted = breaks * (odds / odds.sum(1, keepdims=True))[:, :, None]
            expected = weighted.sum(1)
            curvature = np.tensordot(weighted, breaks, ([0, 1], [0, 1])) - expected.T @ expected + np.eye(len(truths))
            weights += np.linalg.solve(curvature, expected.sum(0) - observed - weights).clip(-1, 1)
        return {truth.rule.name: round(100 * weight) for truth, weight in zip(truths, weights.tolist(), strict=True)}

    return fit


def _hits(truth: Truth, labellings: Sequence[Labelling]) -> list[int]:
    """For each document, the right labels, and once more those whose link is the gold one too."""
    counts = []
    for gold, labelling in zip(truth.gold, labellings, strict=True):
        found = {choice.mention: choice for choice in labelling.choices()}
        pairs = [(choice, found[choice.mention]) for choice in gold if choice.mention in found]
        counts.append(
            sum((wanted.label == got.label) + bool(wanted.antecedents and wanted == got) for wanted, got in pairs)
        )
    return counts
