"""A trained model: from a discourse to scored hypotheses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hybrid_is.document import Document, Span
from hybrid_is.errors import ModelError
from hybrid_is.learning.detector import Detector
from hybrid_is.learning.encoder import Encoder, Reading
from hybrid_is.learning.forest import Forest
from hybrid_is.learning.inputs import WORD_FEATURES, Inputs, Vocabulary, inputs_of
from hybrid_is.learning.options import Options
from hybrid_is.learning.ranker import IMPOSSIBLE, Floats, Pass, Weights, blocks, option_probabilities, softmax
from hybrid_is.learning.tables import confidence_table, status_table
from hybrid_is.linguistics.discourse import Discourse
from hybrid_is.linguistics.languages import language
from hybrid_is.linguistics.lexicon import lexicon
from hybrid_is.problem import Choice, Scores

EVIDENCE = 4  # features shown for a decision


class Evidence(NamedTuple):
    """A feature's value, and how much it adds to the log odds of a label in the ranker."""

    feature: str
    value: Any
    effect: float


@dataclass(frozen=True, eq=False)
class Model:
    """Rankers that weigh labels and links, and boosted trees over their output."""

    name: str
    language: str
    scheme: str | Path  # a shipped scheme's name, or a folder
    options: Options
    vocabulary: Vocabulary
    rankers: tuple[Weights, ...]
    status: Forest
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
        if not discourse.mentions:
            return Scores(self.labels, np.zeros((0, len(self.labels)), np.float32), (), np.zeros((0, 0), np.float32))
        inputs = discourse.shared(self._inputs)
        ranked = np.mean([option_probabilities(ranker, inputs) for ranker in self.rankers], 0)
        table = status_table(inputs, ranked, self.vocabulary, self.options)
        links = self.options.likely_links(ranked, inputs.candidates)
        return Scores(self.labels, blended(self.status, table), links, table)

    def confidence(self, discourse: Discourse, scores: Scores, choices: Sequence[Choice]) -> list[float]:
        """For each final label, the chance that it is right."""
        if not choices:
            return []
        return self.calibration.probabilities(confidence_table(discourse, scores, choices))[:, 1].tolist()  # type: ignore[no-any-return]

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
        for place, name in enumerate(WORD_FEATURES):
            if name in names:
                effects[:, names.index(name)] += by_vector[:, place * width : (place + 1) * width].sum(1)
        return effects

    def _inputs(self, discourse: Discourse) -> Inputs:
        inputs = inputs_of(discourse, self.vocabulary, reading_of(discourse, self.encoder))
        if inputs.vectors.shape[1] != len(self.rankers[0]["vectors"]):
            raise ModelError(f"the encoder {self.encoder} is not the one that the model {self.name} was trained with")
        return inputs


def blended(forest: Forest, table: Floats) -> Floats:
    """The mean of the trees' label probabilities and the ranker's, which are the table's first columns."""
    return (forest.probabilities(table) + table[:, : len(forest.baseline)]) / 2


def reading_of(discourse: Discourse, encoder: str | None) -> Reading | None:
    return _encoder(encoder).read(discourse.document.words, discourse.mentions) if encoder else None


_encoder = cache(Encoder)


def text_digest(document: Document) -> str:
    """A name for a text that does not depend on its file, its tokenisation or its annotation."""
    return sha256("".join(word.form for word in document.words).encode()).hexdigest()[:16]
