"""The predicates that every language has."""

from hybrid_is.core.discourse import Inventory
from hybrid_is.linguistics.features.context import CONTEXT
from hybrid_is.linguistics.features.form import FORM
from hybrid_is.linguistics.features.history import HISTORY
from hybrid_is.linguistics.features.relations import RELATIONS

SHARED = Inventory(RELATIONS | FORM | CONTEXT | HISTORY)
