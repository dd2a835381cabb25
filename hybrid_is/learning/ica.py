"""The two ways of deciding without the solver: each mention alone, and iterative classification."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.problem import Choice, Problem
from hybrid_is.learning.columns import neighbours, relational_table
from hybrid_is.learning.model import Model

ROUNDS = 10
Labels = NDArray[np.intp]


def local(problem: Problem) -> list[Choice]:
    """Each mention's likeliest label, with its likeliest link."""
    return _choices(problem, _settled(problem, problem.scores.probabilities.argmax(1)))


def ica(model: Model, problem: Problem) -> list[Choice]:
    """Start from the local labels, and classify again with the neighbours' labels until nothing changes."""
    scores = problem.scores
    if not any(problem.discourse["labelled"]):
        return []
    relations = neighbours(problem.discourse, scores, model.options.links)

    def classify(labels: Labels) -> Labels:
        relational = model.relational.probabilities(relational_table(scores, relations, labels))
        return _settled(problem, (relational + scores.probabilities).argmax(1))

    return _choices(problem, iterate(_settled(problem, scores.probabilities.argmax(1)), classify))


def iterate(initial: Labels, classify: Callable[[Labels], Labels]) -> Labels:
    """Apply a classifier of all mentions to its own output, until it is stable or the rounds are used up."""
    labels = initial
    for _ in range(ROUNDS):
        labels, before = classify(labels), labels
        if np.array_equal(labels, before):
            break
    return labels


def _settled(problem: Problem, labels: Labels) -> Labels:
    """The labels, with -1 for phrases that get none."""
    return np.where(np.array(problem.discourse["labelled"], bool), labels, -1)


def _choices(problem: Problem, labels: Labels) -> list[Choice]:
    choices = []
    for mention in np.flatnonzero(labels >= 0).tolist():
        label = problem.scores.labels[labels[mention]]
        links = (link.antecedents for link in problem.scores.links[mention] if link.label == label)
        choices.append(Choice(mention, label, next(links, ())))
    return choices
