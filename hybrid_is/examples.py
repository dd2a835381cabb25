"""The short texts that come with the package."""

from pathlib import Path

from hybrid_is.errors import UsageError, suggestion
from hybrid_is.resources import DATA

_FILES = {"en": "house.conllu", "pt": "casa.conllu"}


def example(lang: str = "en") -> Path:
    """The path of a language's example document."""
    if lang not in _FILES:
        raise UsageError(f"there is no example for {lang!r}; {suggestion(lang, _FILES)}")
    return DATA / "examples" / _FILES[lang]
