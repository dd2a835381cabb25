"""The stages of training. Each learns from scores of documents that the one before did not see."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document
from hybrid_is.core.problem import Choice, Scores
from hybrid_is.core.progress import Progress, counter
from hybrid_is.learning.columns import confidence_table, neighbours, relational_table
from hybrid_is.learning.encoder import read_with, text_of
from hybrid_is.learning.forest import Forest, fit_forest
from hybrid_is.learning.inputs import Vocabulary, inputs_of
from hybrid_is.learning.model import balanced, blended, ranked_scores
from hybrid_is.learning.outcomes import Options
from hybrid_is.learning.ranker import Floats, Weights
from hybrid_is.learning.training import weights as rule_weights
from hybrid_is.learning.training.rankers import Example, fit_rankers
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.solver import solve

SMALL = 10_000  # labelled mentions
STATUS_TREES = {"depth": 5, "max_iter": 110, "max_features": 0.25, "l2_regularization": 5, "max_bins": 32}
SMALL_TREES = STATUS_TREES | {"max_iter": 50, "learning_rate": 0.07, "max_features": 0.15}  # for a small corpus
# Trees over scores that are good already have little to add, and must not overfit.
STACKED_TREES = {"max_iter": 60, "max_features": 0.3, "l2_regularization": 10, "min_samples_leaf": 40, "max_bins": 64}

_remembered = lru_cache(64)(read_with)  # cross-validation on a small corpus reads each text once


@dataclass(frozen=True)
class Annotated:
    """A training document: what may be seen of it, and its answers."""

    document: Document
    discourse: Discourse
    gold: list[Choice]

    def targets(self, labels: Sequence[str]) -> NDArray[np.intp]:
        """Each phrase's gold label by its number, or -1."""
        targets = np.full(len(self.discourse.mentions), -1)
        targets[[choice.mention for choice in self.gold]] = [labels.index(choice.label) for choice in self.gold]
        return targets


def is_small(corpus: Sequence[Annotated]) -> bool:
    return sum(len(text.gold) for text in corpus) < SMALL


def rank(
    corpus: Sequence[Annotated],
    vocabulary: Vocabulary,
    options: Options,
    encoder: str | None,
    seed: int,
    report: Progress,
) -> tuple[tuple[Weights, ...], list[Scores]]:
    """The rankers, and each document's scores from the one that has not seen it."""
    examples = []
    for done, text in enumerate(corpus):
        report("reading features", done, len(corpus))
        reading = _remembered(encoder, *text_of(text.discourse)) if encoder else None
        inputs = inputs_of(text.discourse, vocabulary, reading)
        examples.append(Example(inputs, options.right(text.document, inputs.candidates)))
    rankers, ranked = fit_rankers(
        examples, vocabulary, options, is_small(corpus), seed, counter(report, "training rankers")
    )
    return rankers, [
        ranked_scores(each.inputs, rows, vocabulary, options) for each, rows in zip(examples, ranked, strict=True)
    ]


def boost(
    corpus: Sequence[Annotated],
    scores: Sequence[Scores],
    options: Options,
    share: float,
    balance: Sequence[float],
    seed: int,
    advance: Callable[[float], None],
) -> tuple[Forest, Forest, list[Scores]]:
    """The status trees, ICA's trees, and each document's scores from trees that never saw it."""
    targets = [text.targets(options.labels) for text in corpus]
    usual = SMALL_TREES if is_small(corpus) else STATUS_TREES

    def fit(tables: Sequence[Floats], part: slice = slice(None), settings: Mapping[str, Any] = usual) -> Forest:
        table, wanted = np.vstack(tables[part]), np.concatenate(targets[part])
        forest = fit_forest(table[wanted >= 0], wanted[wanted >= 0], len(options.labels), random_state=seed, **settings)
        advance(1 / 4)
        return forest

    tables = [scored.inputs for scored in scores]
    halves = fit(tables, slice(1, None, 2)), fit(tables, slice(0, None, 2))
    unseen = [blended(halves[number % 2], scored, share) for number, scored in enumerate(scores)]
    final = [
        replace(scored, probabilities=balanced(rows, balance)) for scored, rows in zip(scores, unseen, strict=True)
    ]
    relations = [neighbours(text.discourse, scored, options.links) for text, scored in zip(corpus, final, strict=True)]
    relational = fit(list(map(relational_table, final, relations, targets)), settings=STACKED_TREES | {"depth": 4})
    return fit(tables), relational, final


def calibrate(
    examples: Sequence[rule_weights.Example], rules: Rules, seed: int, advance: Callable[[float], None]
) -> Forest:
    """Learn from the solver's own answers how often they are right."""
    tables, right = [], []
    for problem, gold in examples:
        labels = {choice.mention: choice.label for choice in gold}
        choices = [choice for choice in solve(problem, rules).choices if choice.mention in labels]
        tables.append(confidence_table(problem.discourse, problem.scores, choices))
        right += [choice.label == labels[choice.mention] for choice in choices]
        advance(1 / len(examples))
    table = np.vstack(tables)
    table, right = np.vstack([table, table[:1], table[:1]]), [*right, True, False]  # both outcomes always occur
    return fit_forest(table, np.array(right), 2, depth=3, random_state=seed, **STACKED_TREES)
