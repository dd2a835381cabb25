"""Portuguese: definite descriptions get a status, and every feature has one value in UD and in PALAVRAS form."""

from dataclasses import replace

from hybrid_is.linguistics.discourse import Inventory, Language
from hybrid_is.linguistics.portuguese_form import TERMS
from hybrid_is.linguistics.portuguese_history import EARLIER
from hybrid_is.linguistics.portuguese_paper import PAPER
from hybrid_is.linguistics.portuguese_phrases import phrases
from hybrid_is.linguistics.shared import SHARED

# Rules may use these, but they depend on how a parser splits and attaches words, so the scorers do not read them.
UNSTABLE = (
    "np_length",
    "head_tag",
    "has_adjective",
    "has_numeral",
    "has_nominal",
    "has_clause",
    "has_compound",
    "quoted",
    "governor_relation",
)

PREDICATES = Inventory(
    SHARED | {name: replace(SHARED[name], learned=False) for name in UNSTABLE} | TERMS | EARLIER | PAPER
)
PORTUGUESE = Language("pt", "Portuguese", "portuguese", PREDICATES, phrases)
