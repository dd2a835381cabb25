"""The predicates that every language has."""

from hybrid_is.linguistics.context import CONTEXT
from hybrid_is.linguistics.discourse import Inventory
from hybrid_is.linguistics.form import FORM
from hybrid_is.linguistics.history import HISTORY
from hybrid_is.linguistics.relations import RELATIONS

SHARED = Inventory(RELATIONS | FORM | CONTEXT | HISTORY)
