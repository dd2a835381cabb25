"""The two ways of deciding without the solver: each mention alone, and iterative classification."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.problem import Choice, Problem
from hybrid_is.core.scheme import Scheme
from hybrid_is.learning.columns import neighbours, relational_table
from hybrid_is.learning.forest import Forest
from hybrid_is.learning.model import Model, balanced
from hybrid_is.learning.outcomes import Outcomes

ROUNDS = 10
Labels = NDArray[np.intp]


def local(problem: Problem) -> list[Choice]:
    """Each mention's likeliest label, with its likeliest link."""
    return _choices(problem, _settled(problem, problem.scores.probabilities.argmax(1)))


def ica(model: Model, problem: Problem) -> list[Choice]:
    """Start from the local labels, and classify again with the neighbours' labels until nothing changes."""
    return iteratively(model.relational, model.balance, model.outcomes, problem)


def iteratively(forest: Forest, balance: Sequence[float], outcomes: Outcomes, problem: Problem) -> list[Choice]:
    """The trees' probabilities get the same factors for rare labels as the local ones, and the two are averaged."""
    scores = problem.scores
    if not any(problem.discourse["labelled"]):
        return []
    relations = neighbours(problem.discourse, scores, outcomes.links)

    def classify(labels: Labels) -> Labels:
        relational = balanced(forest.probabilities(relational_table(scores, relations, labels)), balance)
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


def with_pins(choices: Sequence[Choice], problem: Problem, scheme: Scheme) -> list[Choice]:
    """The choices with pinned links, and with pinned labels that the classifier does not know."""

    def pinned(choice: Choice) -> Choice:
        link = problem.pinned_links.get(choice.mention)
        label = problem.pins.get(choice.mention, choice.label)
        if link and label not in scheme.links:
            chances = dict(zip(problem.scores.labels, problem.scores.probabilities[choice.mention], strict=True))
            label = max(scheme.links, key=lambda linking: chances.get(linking, 0))
        return Choice(
            choice.mention, label, link if link is not None else choice.antecedents if label == choice.label else ()
        )

    return list(map(pinned, choices))


def _settled(problem: Problem, labels: Labels) -> Labels:
    """The labels, with the pinned ones in place, and -1 for phrases that get none."""
    for mention, label in problem.pins.items():
        if label in problem.scores.labels:
            labels[mention] = problem.scores.labels.index(label)
    return np.where(np.array(problem.discourse["labelled"], bool), labels, -1)


def _choices(problem: Problem, labels: Labels) -> list[Choice]:
    choices = []
    for mention in np.flatnonzero(labels >= 0).tolist():
        label = problem.scores.labels[labels[mention]]
        links = (link.antecedents for link in problem.scores.links[mention] if link.label == label)
        choices.append(Choice(mention, label, next(links, ())))
    return choices
