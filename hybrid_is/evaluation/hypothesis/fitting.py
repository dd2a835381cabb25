"""Weights for a hypothesis. Each document is solved at weights that were fitted on other documents alone.

A weight of 100 divides the classifier's odds of a decision that breaks the rule by e. The fitted weights are those
that make the gold annotation likeliest, under a standard normal prior. Finding them takes no solving.
"""

import random
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.problem import Choice
from hybrid_is.evaluation.hypothesis.cases import Case
from hybrid_is.evaluation.hypothesis.truth import Truth
from hybrid_is.reasoning.explaining.instances import Instances

FOLDS = 10
NEWTON_STEPS = 12
DRAWS = 3
LONGEST_STEP = 3  # a single step overshoots where the draws hardly vary
Weights = dict[str, int]
Fit = Callable[[NDArray[np.bool_]], Weights]  # from which of the documents may be used
Judge = Callable[[Sequence[Sequence[Choice]]], Sequence[Mapping[str, Instances]]]  # of one labelling for each case


def cross_fitted(truths: Sequence[Truth], cases: Sequence[Case], judge: Judge) -> list[Weights]:
    """The weights for each case."""
    objected = {truth.rule.name: labels for truth in truths if (labels := _objected_labels(truth))}
    fits = []
    if of_labels := [truth for truth in truths if truth.rule.name in objected]:
        fits.append(_exact(of_labels, objected, cases))
    if others := [truth for truth in truths if truth.rule.name not in objected]:
        fits.append(_drawn(others, cases, judge))
    folds = np.argsort(np.argsort([case.document.id for case in cases], kind="stable")) % FOLDS
    fitted = {
        fold: {name: weight for fit in fits for name, weight in fit(folds != fold).items()} for fold in set(folds)
    }
    return [fitted[fold] for fold in folds]


def _objected_labels(truth: Truth) -> set[str]:
    """The labels that a rule objects to, if it looks at nothing else of a mention's decision."""
    pairs = [(choice, found) for choices, found in zip(truth.gold, truth.found, strict=True) for choice in choices]
    labels = {choice.label for choice, found in pairs if choice.mention in found.offends}
    is_plain = all(found.violated == found.applies & found.offends for found in truth.found)
    return labels if is_plain and all(c.mention in found.offends for c, found in pairs if c.label in labels) else set()


def _exact(truths: Sequence[Truth], objected: Mapping[str, set[str]], cases: Sequence[Case]) -> Fit:
    """For rules about labels, a logistic regression that starts from the classifier's scores."""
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

    def fit(documents: NDArray[np.bool_]) -> Weights:
        kept = documents[places]
        prior, breaks = chances.reshape(-1, len(labels))[kept] + 1e-9, broken[kept]
        observed = breaks[np.arange(len(breaks)), gold[kept]].sum(0)
        weights = np.zeros(len(truths))
        for _ in range(NEWTON_STEPS):
            odds = prior * np.exp(-breaks @ weights)
            weighted = breaks * (odds / odds.sum(1, keepdims=True))[:, :, None]
            expected = weighted.sum(1)
            curvature = np.tensordot(weighted, breaks, ([0, 1], [0, 1])) - expected.T @ expected + np.eye(len(truths))
            step = np.linalg.solve(curvature, expected.sum(0) - observed - weights)
            weights += step.clip(-1, 1)
            if abs(step).max() < 1e-3:
                break
        return {truth.rule.name: round(100 * weight) for truth, weight in zip(truths, weights.tolist(), strict=True)}

    return fit


def _drawn(truths: Sequence[Truth], cases: Sequence[Case], judge: Judge) -> Fit:
    """For any other rule, one step of Newton's method, from how often labellings drawn from the scores break it."""
    draws = [
        judge([_draw(case, gold, seed) for case, gold in zip(cases, truths[0].gold, strict=True)])
        for seed in range(DRAWS)
    ]
    moments = {}
    for truth in truths:
        rows = []
        for place, found in enumerate(truth.found):
            broken = [draw[place][truth.rule.name].violated for draw in draws]
            counts = [sum(mention in each for each in broken) for mention in frozenset().union(*broken)]
            variance = sum(count * (DRAWS - count) for count in counts) / (DRAWS * (DRAWS - 1))
            rows.append((sum(counts) / DRAWS - len(found.violated), variance))
        moments[truth.rule.name] = np.array(rows)

    def fit(documents: NDArray[np.bool_]) -> Weights:
        totals = {name: rows[documents].sum(0).tolist() for name, rows in moments.items()}
        return {
            name: round(100 * np.clip(excess / (variance + 1), -LONGEST_STEP, LONGEST_STEP))
            for name, (excess, variance) in totals.items()
        }

    return fit


def _draw(case: Case, gold: Sequence[Choice], seed: int) -> list[Choice]:
    """A label and a link for each mention that has a gold label, at random by their scores."""
    scores, pick = case.problem.scores, random.Random(f"{seed} {case.document.id}").choices
    choices, chances = [], scores.probabilities.tolist()
    for mention in (choice.mention for choice in gold if any(chances[choice.mention])):
        label = pick(scores.labels, chances[mention])[0]
        links = [link for link in scores.links[mention] if link.label == label and link.probability]
        antecedents = pick(links, [link.probability for link in links])[0].antecedents if links else ()
        choices.append(Choice(mention, label, antecedents))
    return choices
