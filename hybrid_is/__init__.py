"""Information status for English and Portuguese noun phrases. Each name is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from hybrid_is.analysis import Analysis as Analysis
    from hybrid_is.api import check_rules as check_rules
    from hybrid_is.api import solve as solve
    from hybrid_is.api import train as train
    from hybrid_is.corpora.gum_is import build_gum_is as build_gum_is
    from hybrid_is.corpora.isnotes import build_isnotes as build_isnotes
    from hybrid_is.document import Document as Document
    from hybrid_is.engine import Engine as Engine
    from hybrid_is.errors import HybridError as HybridError
    from hybrid_is.evaluation.comparison import evaluate as evaluate
    from hybrid_is.evaluation.hypothesis import try_hypothesis as try_hypothesis
    from hybrid_is.evaluation.search import search as search
    from hybrid_is.examples import example as example
    from hybrid_is.formats.sources import read as read
    from hybrid_is.formats.writers import WRITERS as WRITERS
    from hybrid_is.labelling import Decision as Decision
    from hybrid_is.labelling import Labelling as Labelling
    from hybrid_is.learning.storage import load_model as load_model
    from hybrid_is.learning.storage import save_model as save_model
    from hybrid_is.pins import read_pins as read_pins
    from hybrid_is.reasoning.rules import export_scheme as export_scheme

_HOMES = {
    "Analysis": "analysis",
    "Decision": "labelling",
    "Document": "document",
    "Engine": "engine",
    "HybridError": "errors",
    "Labelling": "labelling",
    "WRITERS": "formats.writers",
    "build_gum_is": "corpora.gum_is",
    "build_isnotes": "corpora.isnotes",
    "check_rules": "api",
    "evaluate": "evaluation.comparison",
    "example": "examples",
    "export_scheme": "reasoning.rules",
    "load_model": "learning.storage",
    "read": "formats.sources",
    "read_pins": "pins",
    "save_model": "learning.storage",
    "search": "evaluation.search",
    "solve": "api",
    "train": "api",
    "try_hypothesis": "evaluation.hypothesis",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
