"""Choosing the mentions among the spans that a tree offers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.discourse import Discourse, Inventory, Language
from hybrid_is.core.document import Document, Span
from hybrid_is.learning.forest import Forest, fit_forest
from hybrid_is.learning.inputs import Vocabulary, learn_vocabulary
from hybrid_is.learning.ranker import Floats
from hybrid_is.linguistics.features.span_cues import CUES
from hybrid_is.linguistics.lexicon import lexicon

THRESHOLD = 0.43  # a little under half the F1, which is where F1 peaks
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
        discourse = _proposals(document, language)
        if not discourse.mentions:
            return {}
        table = np.hstack([self.shares[self.vocabulary.encode(discourse)], _extras(discourse, self.kinds)])
        chances = self.forest.probabilities(table)[:, 1].tolist()
        # A head has one mention, and one more if it begins a coordination. The likeliest comes last here, and stays.
        ranked = sorted(zip(chances, discourse.mentions, discourse["coordination"], strict=True))
        best = {
            (mention.head, joined): (mention.span, chance) for chance, mention, joined in ranked if chance > THRESHOLD
        }
        return dict(best.values())


def _proposals(document: Document, language: Language) -> Discourse:
    with_cues = replace(language, predicates=Inventory(language.predicates | CUES))
    proposed = language.phrases(document)
    offered = document.with_mentions(proposed)
    return Discourse(offered, with_cues, {"proposal": [proposed[mention.span] for mention in offered.mentions]})


def _extras(discourse: Discourse, known: Sequence[str]) -> Floats:
    """How each span was proposed, how the others with its head were, and what its head means."""
    own = np.array(discourse["proposal"])[:, None] == np.array(known)
    heads = [mention.head for mention in discourse.mentions]
    by_head = np.zeros((len(discourse.document.words), len(known)), bool)
    np.logical_or.at(by_head, heads, own)
    vectors = lexicon(discourse.language.code).vectors(discourse["head"])[:, :VECTOR_WIDTH]
    return np.hstack([own, by_head[heads], vectors], dtype=np.float32)


def fit_detector(documents: Sequence[Document], language: Language, without: Collection[str], seed: int) -> Detector:
    pairs = [(document, found) for document in documents if (found := _proposals(document, language)).mentions]
    discourses = [discourse for _, discourse in pairs]
    vocabulary = learn_vocabulary(discourses, without)
    known = sorted({kind for discourse in discourses for kind in discourse["proposal"]})
    values = np.vstack([vocabulary.encode(discourse) for discourse in discourses])
    targets = np.concatenate([_among(discourse.mentions, set(document.mentions)) for document, discourse in pairs])
    folds = np.repeat(np.arange(len(pairs)) % FOLDS, [len(discourse.mentions) for discourse in discourses])

    def shares(rows: NDArray[np.bool_]) -> Floats:
        seen, found = (np.bincount(values[r].ravel(), minlength=len(vocabulary)) for r in (rows, rows & targets))
        return ((found + SMOOTHING * targets.mean()) / (seen + SMOOTHING)).astype(np.float32)

    held_out = np.stack([shares(folds != fold) for fold in range(FOLDS)])[folds[:, None], values]
    table = np.hstack([held_out, np.vstack([_extras(discourse, known) for discourse in discourses])])
    forest = fit_forest(
        table,
        targets,
        2,
        depth=6,
        max_iter=250,
        max_features=0.3,
        l2_regularization=5,
        random_state=seed,
    )
    return Detector(vocabulary, known, shares(folds >= 0), forest)


def _among(items: Sequence[object], wanted: Collection[object]) -> NDArray[np.bool_]:
    return np.array([item in wanted for item in items], bool)
