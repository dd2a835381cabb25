"""Portuguese: which phrases are definite descriptions, and the features that need its words."""

from hybrid_is.linguistics.discourse import Discourse, Inventory, Language
from hybrid_is.linguistics.portuguese_contractions import ARTICLES
from hybrid_is.linguistics.portuguese_paper import PAPER
from hybrid_is.linguistics.portuguese_phrases import phrases
from hybrid_is.linguistics.portuguese_terms import Phrase, parts
from hybrid_is.linguistics.shared import SHARED

PREDICATES = Inventory(SHARED | PAPER)
PORTUGUESE = Language("pt", "Portuguese", "portuguese", PREDICATES, phrases)


@PREDICATES.column(learned=False)
def labelled(discourse: Discourse) -> list[bool]:
    """The phrase gets a status: it is a definite description, and no coordination of them."""

    def is_description(phrase: Phrase) -> bool:
        texts = [term.text for term in phrase.terms]
        texts = texts[texts[:1] in (["todo"], ["toda"], ["todos"], ["todas"]) :]
        return len(texts) > 1 and texts[0] in ARTICLES and texts[1] not in ("qual", "quais")

    wholes = {parent for parent, child, kind in discourse["has_child"] if kind == "conjunct" and child == parent + 1}
    return [is_description(phrase) and number not in wholes for number, phrase in enumerate(discourse.shared(parts))]
