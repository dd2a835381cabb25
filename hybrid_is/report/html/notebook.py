"""Results as fragments of HTML for a notebook."""

from hybrid_is.core.labelling import Labelling
from hybrid_is.core.tables import Results, Table
from hybrid_is.report.html import results, text


def fragment(shown: Labelling | Results | Table) -> str:
    if isinstance(shown, Labelling):
        return text.fragment(shown)
    return results.fragment(Results("", (shown,)) if isinstance(shown, Table) else shown)
