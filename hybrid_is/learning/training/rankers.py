"""Fitting the rankers to annotated documents."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.document import Annotation
from hybrid_is.learning.encoding.reading import Reading
from hybrid_is.learning.inputs import Inputs, inputs_of, joined
from hybrid_is.learning.layers import IMPOSSIBLE, Weights, softmax
from hybrid_is.learning.outcomes import Outcomes
from hybrid_is.learning.ranker import BLOCK, PAIR_WIDTH, PRODUCT_WIDTH, Pass, blocks, initial_weights
from hybrid_is.learning.training.corpus import Annotated
from hybrid_is.learning.training.optimiser import Optimiser, as_stored, noise_for
from hybrid_is.learning.vocabulary import Vocabulary
from hybrid_is.linguistics.features.pairs import proper_nouns

RANKERS = 4  # each is trained without a quarter of the documents
EPOCHS, DROPOUT = (10, 12), (0.4, 0.6)  # the second of each is for a small corpus
RATE, ENCODER_RATE = 3e-3, 1.3e-3
SNIPPETS = 25  # partly marked texts in one step


@dataclass(frozen=True)
class Example:
    """A document's inputs, and which outcomes are right for each phrase: none, where it has no gold label."""

    inputs: Inputs
    right: NDArray[np.bool_]


Versions = Sequence[Example]  # one text with each of its trees


@dataclass(frozen=True)
class Schedule:
    epochs: int
    rate: float
    dropout: float


def example_of(text: Annotated, vocabulary: Vocabulary, outcomes: Outcomes, reading: Reading | None) -> Example:
    document, inputs = text.document, inputs_of(text.discourse, vocabulary, reading)
    if not document.is_partly_marked:
        return Example(inputs, outcomes.right(document, inputs.candidates))

    # An unmarked pronoun, or another mention of the right name, may be a right antecedent too: neither counts.
    notes = [document.annotations.get(mention.span, Annotation()) for mention in document.mentions]
    names, candidates = list(map(set, text.discourse.shared(proper_nouns))), inputs.candidates.copy()
    for mention, _, antecedents in text.gold:
        wanted = set[str]().union(*(names[antecedent] for antecedent in antecedents))
        for place, other in enumerate(candidates[mention]):
            if notes[other].entity is None and (text.discourse["np_type"][other] == "pronoun" or names[other] & wanted):
                candidates[mention, place] = -1
    right = outcomes.right(document, candidates)
    right[:, : len(outcomes.labels)] &= ~np.isin(outcomes.labels, list(outcomes.links))  # nor does a missing link
    return Example(replace(inputs, candidates=candidates), right)


def bundled(snippets: Sequence[Example]) -> list[Versions]:
    """Texts with one answer or a few, joined so that a step has many."""
    groups = (snippets[start : start + SNIPPETS] for start in range(0, len(snippets), SNIPPETS))
    return [
        [Example(joined([one.inputs for one in group]), np.vstack([one.right for one in group]))] for group in groups
    ]


def fit_rankers(
    texts: Sequence[Versions],
    extra: Sequence[Versions],
    vocabulary: Vocabulary,
    outcomes: Outcomes,
    is_small: bool,
    seed: int,
    advance: Callable[[float], None],
) -> tuple[Weights, ...]:
    """Ranker n of k has not seen the texts whose number is n modulo k. All of them see the extra ones."""
    count, inputs = min(RANKERS, len(texts)), texts[0][0].inputs
    is_wide = inputs.vectors.shape[1] > 1000 and not is_small  # wide inputs need smaller steps
    schedule = Schedule(EPOCHS[is_small], ENCODER_RATE if is_wide else RATE, DROPOUT[is_small])
    rankers = []
    for fold in range(count):
        seen = [*(text for number, text in enumerate(texts) if number % count != fold), *extra]
        random = np.random.default_rng((seed, fold))
        weights = initial_weights(inputs, len(vocabulary), len(outcomes.labels), len(outcomes.kinds), random)
        improve(weights, seen, vocabulary, schedule, random, lambda share: advance(share / count))
        every = [example.inputs for text in seen for example in text]
        _centre(weights, np.vstack([each.values for each in every]), vocabulary)
        _ignore_constants(weights, every)
        rankers.append(as_stored(weights))
    return tuple(rankers)


def improve(
    weights: Weights,
    texts: Sequence[Versions],
    vocabulary: Vocabulary,
    schedule: Schedule,
    random: np.random.Generator,
    advance: Callable[[float], None],
) -> None:
    """Raise the summed probability of each mention's right outcomes. Each epoch reads a text with its next trees."""
    order = []
    for epoch in range(schedule.epochs):
        examples = (text[(number + epoch) % len(text)] for number, text in enumerate(texts))
        batches = [(one, rows) for one in examples for rows in blocks(np.flatnonzero(one.right.any(1))) if len(rows)]
        order += [batches[at] for at in random.permutation(len(batches))]
    noise, optimiser = noise_for(vocabulary, schedule.dropout, random), Optimiser(weights, schedule.rate, len(order))
    for example, rows in order:
        run = Pass(weights, example.inputs, rows, noise)
        wanted = softmax(np.where(example.right[rows], run.logits, IMPOSSIBLE))
        slopes = run.backward((softmax(run.logits) - wanted) / BLOCK)
        optimiser.step(slopes.weights, run.values, slopes.phrases)
        advance(1 / len(order))


def _centre(weights: Weights, values: NDArray[np.intp], vocabulary: Vocabulary) -> None:
    """Move what each feature adds on average into the bias, so that what is left is a value's own evidence."""
    for column, (start, known) in zip(values.T, vocabulary.rows.values(), strict=True):
        mean = weights["values"][column].mean(0)
        weights["values"][start : start + len(known) + 1] -= mean
        weights["vectors_bias"] += mean


def _ignore_constants(weights: Weights, documents: Sequence[Inputs]) -> None:
    """Move pair features that never varied into the bias. A corpus without paragraphs, say, teaches nothing of them."""
    real = (inputs.pairs[inputs.candidates >= 0] for inputs in documents)
    bounds = np.array([(pairs.min(0, initial=255), pairs.max(0, initial=0)) for pairs in real])
    least = bounds[:, 0].min(0)
    constant = np.flatnonzero(least == bounds[:, 1].max(0))
    weights["anaphor_bias"][:PAIR_WIDTH] += least[constant] / 255 @ weights["pairs"][PRODUCT_WIDTH + constant]
    weights["pairs"][PRODUCT_WIDTH + constant] = 0
