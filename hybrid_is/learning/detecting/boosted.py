"""The detector that models in format 1 hold: boosted trees over the spans that a tree offers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hybrid_is.core.discourse import Discourse, Inventory, Language
from hybrid_is.core.document import Document, Span
from hybrid_is.learning.detecting.boosted_cues import CUES
from hybrid_is.learning.encoding.reading import Reading
from hybrid_is.learning.forest import Forest
from hybrid_is.learning.layers import Floats
from hybrid_is.learning.vocabulary import Vocabulary, mention_columns
from hybrid_is.linguistics.lexicon import lexicon

THRESHOLD = 0.43  # a little under half the F1, which is where F1 peaks
VECTOR_WIDTH = 16  # the main components of the head's vector


@dataclass(frozen=True)
class BoostedDetector:
    """Boosted trees over the features of each span, a value counting as the share of its spans that are mentions."""

    vocabulary: Vocabulary
    kinds: list[str]
    shares: Floats
    forest: Forest

    def detect(self, document: Document, language: Language, reading: Reading | None) -> dict[Span, float]:
        """The likely mentions, each with its probability."""
        discourse = _proposals(document, language)
        if not discourse.mentions:
            return {}
        table = np.hstack(
            [
                self.shares[self.vocabulary.encode(mention_columns(discourse, self.vocabulary.values))],
                _extras(discourse, self.kinds),
            ]
        )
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
    return Discourse(document.with_mentions(proposed), with_cues)


def _extras(discourse: Discourse, known: Sequence[str]) -> Floats:
    """How each span was proposed, how the others with its head were, and what its head means."""
    own = np.array(discourse["proposal"])[:, None] == np.array(known)
    heads = [mention.head for mention in discourse.mentions]
    by_head = np.zeros((len(discourse.document.words), len(known)), bool)
    np.logical_or.at(by_head, heads, own)
    vectors = lexicon(discourse.language.code).vectors(discourse["head"])[:, :VECTOR_WIDTH]
    return np.hstack([own, by_head[heads], vectors], dtype=np.float32)
