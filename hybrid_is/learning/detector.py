"""Choosing the mentions among the spans that a tree offers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hybrid_is.document import Document, Span
from hybrid_is.learning.forest import Forest, fit_forest
from hybrid_is.learning.inputs import Vocabulary, learn_vocabulary
from hybrid_is.learning.ranker import Floats
from hybrid_is.linguistics.discourse import Discourse, Language
from hybrid_is.linguistics.lexicon import lexicon

THRESHOLD = 0.5
SMOOTHING, FOLDS = 5, 5
VECTOR_WIDTH = 16  # the main components of the head's vector


@dataclass(frozen=True)
class Detector:
    """Boosted trees over the features of each span, a value counting as the share of its spans that are mentions."""

    vocabulary: Vocabulary
    kinds: list[str]
    shares: Floats
    forest: Forest

    def detect(self, document: Document, language: Language) -> dict[Span, float]:
        """The likely mentions, each with its probability."""
        discourse, kinds = _proposals(document, language)
        if not discourse.mentions:
            return {}
        table = np.hstack([self.shares[self.vocabulary.encode(discourse)], _extras(discourse, kinds, self.kinds)])
        chances = self.forest.probabilities(table)[:, 1].tolist()
        return {m.span: chance for m, chance in zip(discourse.mentions, chances, strict=True) if chance > THRESHOLD}


def _proposals(document: Document, language: Language) -> tuple[Discourse, list[str]]:
    proposed = language.phrases(document)
    discourse = Discourse(document.with_mentions(proposed), language)
    return discourse, [proposed[mention.span] for mention in discourse.mentions]


def _extras(discourse: Discourse, kinds: Sequence[str], known: Sequence[str]) -> Floats:
    """How each span was proposed, how the others with its head were, and what its head means."""
    own = np.array(kinds)[:, None] == np.array(known)
    heads = [mention.head for mention in discourse.mentions]
    by_head = np.zeros((len(discourse.document.words), len(known)), bool)
    np.logical_or.at(by_head, heads, own)
    vectors = lexicon(discourse.language.code).vectors(discourse["head"])[:, :VECTOR_WIDTH]
    return np.hstack([own, by_head[heads], vectors], dtype=np.float32)


def fit_detector(documents: Sequence[Document], language: Language, without: Collection[str], seed: int) -> Detector:
    pairs = [(document, *_proposals(document, language)) for document in documents]
    pairs = [(document, discourse, kinds) for document, discourse, kinds in pairs if discourse.mentions]
    vocabulary = learn_vocabulary([discourse for _, discourse, _ in pairs], without)
    known = sorted({kind for *_, kinds in pairs for kind in kinds})
    values = np.vstack([vocabulary.encode(discourse) for _, discourse, _ in pairs])
    targets = np.concatenate([_among(discourse.mentions, set(document.mentions)) for document, discourse, _ in pairs])
    folds = np.repeat(np.arange(len(pairs)) % FOLDS, [len(kinds) for *_, kinds in pairs])

    def shares(rows: NDArray[np.bool_]) -> Floats:
        seen, found = (np.bincount(values[r].ravel(), minlength=len(vocabulary)) for r in (rows, rows & targets))
        return ((found + SMOOTHING * targets.mean()) / (seen + SMOOTHING)).astype(np.float32)

    held_out = np.stack([shares(folds != fold) for fold in range(FOLDS)])[folds[:, None], values]
    table = np.hstack([held_out, np.vstack([_extras(discourse, kinds, known) for _, discourse, kinds in pairs])])
    forest = fit_forest(
        table, targets, 2, depth=6, max_iter=250, max_features=0.3, l2_regularization=5, random_state=seed
    )
    return Detector(vocabulary, known, shares(folds >= 0), forest)


def _among(items: Sequence[object], wanted: Collection[object]) -> NDArray[np.bool_]:
    return np.array([item in wanted for item in items], bool)
