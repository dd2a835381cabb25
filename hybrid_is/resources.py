"""Where the shipped rules, grammars and data are: inside an installed package, or beside it in a checkout."""

from pathlib import Path

from hybrid_is.errors import UsageError, suggestion

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE if (_PACKAGE / "grammars").is_dir() else _PACKAGE.parent

RULES = _HOME / "rules"
GRAMMARS = _HOME / "grammars"
DATA = _HOME / "data"
_EXAMPLES = {"en": "house.conllu", "pt": "casa.conllu"}


def example(lang: str = "en") -> Path:
    """The path of a language's example document."""
    if lang not in _EXAMPLES:
        raise UsageError(f"there is no example for {lang!r}; {suggestion(lang, _EXAMPLES)}")
    return DATA / "examples" / _EXAMPLES[lang]
