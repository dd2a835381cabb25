"""A trained model: from a discourse to scored hypotheses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document, Span
from hybrid_is.core.problem import Choice, Scores
from hybrid_is.errors import ModelError
from hybrid_is.learning.columns import confidence_table, status_table
from hybrid_is.learning.detector import Detector
from hybrid_is.learning.encoder import read_with, text_of
from hybrid_is.learning.forest import Forest
from hybrid_is.learning.inputs import Inputs, Vocabulary, inputs_of
from hybrid_is.learning.outcomes import Options
from hybrid_is.learning.ranker import IMPOSSIBLE, Floats, Pass, Weights, blocks, option_probabilities, softmax
from hybrid_is.linguistics.languages import language
from hybrid_is.linguistics.lexicon import lexicon

EVIDENCE = 4  # features shown for a decision


class Evidence(NamedTuple):
    """A feature's value, and how much it adds to the log odds of a label in the ranker."""

    feature: str
    value: Any
    effect: float


@dataclass(frozen=True, eq=False)
class Model:
    """Rankers that weigh labels and links, and boosted trees that weigh the labels again."""

    name: str
    language: str
    scheme: str | Path  # a shipped scheme's name, or a folder
    options: Options
    vocabulary: Vocabulary
    rankers: tuple[Weights, ...]
    status: Forest
    share: float  # of the trees in a label's probability; the rest is the rankers'
    balance: tuple[float, ...]  # a factor for each label's probability, above 1 for some rare ones
    relational: Forest  # the same learner with the neighbours' labels added, for ICA
    calibration: Forest
    detector: Detector | None
    encoder: str | None
    trained_on: frozenset[str]  # the text_digest of each document
    rule_files: tuple[Path | Mapping[str, int], ...]  # to load after the scheme: added rules, and fitted weights
    fingerprint: str

    @property
    def labels(self) -> tuple[str, ...]:
        return self.options.labels

    @property
    def features(self) -> frozenset[str]:
        """The predicates that feed the scorers."""
        relations = {"apposed_to", "predicated_of", "coargument", "contains"} - set(self.vocabulary.hidden)
        return frozenset(self.vocabulary.values) | relations

    def detect(self, document: Document) -> dict[Span, float]:
        """The document's mentions, from its trees, each with the probability that it is one."""
        if self.detector is None:
            return dict.fromkeys(language(self.language).phrases(document), 1.0)
        return self.detector.detect(document, language(self.language))

    def score(self, discourse: Discourse) -> Scores:
        if not any(discourse["labelled"]):
            nothing = np.zeros((len(discourse.mentions), len(self.labels)), np.float32)
            return Scores(self.labels, nothing, ((),) * len(nothing), nothing)
        inputs = discourse.shared(self._inputs)
        ranked = np.mean([option_probabilities(ranker, inputs) for ranker in self.rankers], 0)
        scores = ranked_scores(inputs, ranked, self.vocabulary, self.options)
        return replace(scores, probabilities=balanced(blended(self.status, scores, self.share), self.balance))

    def confidence(self, discourse: Discourse, scores: Scores, choices: Sequence[Choice]) -> list[float]:
        """For each final label, the chance that it is right."""
        if not choices:
            return []
        return self.calibration.probabilities(confidence_table(discourse, scores, choices))[:, 1].tolist()

    def evidence(self, discourse: Discourse, choices: Sequence[Choice]) -> list[list[Evidence]]:
        """For each choice, the mention's features that speak most for or against its label."""
        found: list[list[Evidence]] = [[] for _ in choices]
        scored = [place for place, choice in enumerate(choices) if choice.label in self.labels]
        names = list(self.vocabulary.values)
        for block in blocks(np.array(scored, int)) if scored else ():
            part = [choices[place] for place in block]
            effects = np.mean([self._effects(ranker, discourse, part) for ranker in self.rankers], 0)
            for place, (mention, *_), row in zip(block, part, effects, strict=True):
                strongest = (names[column] for column in np.argsort(-abs(row)))
                shown = [name for name in strongest if discourse[name][mention] is not None][:EVIDENCE]
                found[place] = [
                    Evidence(name, discourse[name][mention], float(row[names.index(name)])) for name in shown
                ]
        return found

    def _effects(self, ranker: Weights, discourse: Discourse, choices: Sequence[Choice]) -> Floats:
        """Choice x feature: the feature's input times the slope of the label's log odds."""
        inputs = discourse.shared(self._inputs)
        rows = np.array([choice.mention for choice in choices])
        run = Pass(ranker, inputs, rows)
        ours = np.array([choice.label for choice in choices])[:, None] == self.options.option_labels()
        towards, away = (softmax(np.where(side, run.logits, IMPOSSIBLE)) for side in (ours, ~ours))
        slope = run.backward(towards - away).mentions
        effects: Floats = np.einsum("mfw,mw->mf", ranker["values"][inputs.values[rows]], slope)
        by_vector = (slope @ ranker["vectors"].T) * inputs.vectors[rows]
        width, names = lexicon(self.language).table.shape[1], list(self.vocabulary.values)
        for place, name in enumerate(self.vocabulary.word_features):
            effects[:, names.index(name)] += by_vector[:, place * width : (place + 1) * width].sum(1)
        return effects

    def _inputs(self, discourse: Discourse) -> Inputs:
        inputs = inputs_of(
            discourse, self.vocabulary, read_with(self.encoder, *text_of(discourse)) if self.encoder else None
        )
        if inputs.vectors.shape[1] != len(self.rankers[0]["vectors"]):
            raise ModelError(f"the encoder {self.encoder} is not the one that the model {self.name} was trained with")
        return inputs


def blended(forest: Forest, scores: Scores, share: float) -> Floats:
    """The trees' label probabilities, mixed with the rankers'."""
    return share * forest.probabilities(scores.inputs) + (1 - share) * scores.probabilities


def balanced(probabilities: Floats, factors: Sequence[float]) -> Floats:
    weighed = probabilities * np.array(factors, np.float32)
    return weighed / weighed.sum(1, keepdims=True)


def ranked_scores(inputs: Inputs, ranked: Floats, vocabulary: Vocabulary, options: Options) -> Scores:
    """The scores as the rankers alone give them, with the table that the trees will read."""
    links = dict(
        zip(
            inputs.rows.tolist(), options.likely_links(ranked[inputs.rows], inputs.candidates[inputs.rows]), strict=True
        )
    )
    every = tuple(links.get(phrase, ()) for phrase in range(len(ranked)))
    table = status_table(inputs, ranked, vocabulary, options)
    return Scores(options.labels, options.label_probabilities(ranked), every, table)


def text_digest(document: Document) -> str:
    """A name for a text that does not depend on its file, its tokenisation or its annotation."""
    return sha256("".join(word.form for word in document.words).encode()).hexdigest()[:16]
