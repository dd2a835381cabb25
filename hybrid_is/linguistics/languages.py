"""The supported languages, and telling them from each other and from the rest."""

import json
from functools import cache
from importlib import import_module
from math import log10

from hybrid_is.core.discourse import Language
from hybrid_is.core.document import Document
from hybrid_is.errors import InputError, UsageError, suggestion
from hybrid_is.linguistics.lexicon import lexicon
from hybrid_is.resources import DATA

LANGUAGES = ("en", "pt")  # each has a folder, whose module `language` defines LANGUAGE
SAMPLE = 200  # words looked at
MARGIN = 3.0  # about one common word's worth of evidence
KNOWN_SHARE = 0.5  # of the words that are not names, how many the language's lexicon must hold


def language(code: str) -> Language:
    if code not in LANGUAGES:
        raise UsageError(f"unknown language {code!r}: {suggestion(code, LANGUAGES)}")
    found: Language = import_module(f"hybrid_is.linguistics.{code}.language").LANGUAGE
    return found


def detect_language(document: Document) -> Language:
    """The document's language, or a refusal where it is neither English nor Portuguese."""
    words = [word for word in document.words[: 4 * SAMPLE] if word.form.isalpha()]
    forms = [word.form for word in words if word.upos != "PROPN"] or [word.form for word in words]
    return language(language_of(forms, f"document {document.id}", document.path))


def language_of(forms: list[str], name: str, path: str | None) -> str:
    """The code of the language whose commonest words these are, if that is a supported one."""
    forms = [form.lower() for form in forms[:SAMPLE]]
    fits = {
        code: sum(log10(common[form]) for form in forms if form in common) for code, common in _common_words().items()
    }
    best = max(fits, key=fits.__getitem__)
    close = [code for code in LANGUAGES if fits[code] >= fits[best] - MARGIN]
    if close and forms:
        code = max(close, key=lambda code: sum(map(lexicon(code).frequency, forms))) if close[1:] else close[0]
        if sum(form in lexicon(code).rows for form in forms) >= KNOWN_SHARE * len(forms):
            return code
    guess = f" (it looks like {best!r})" if fits[best] > MARGIN and not close else ""
    raise InputError(
        f"{name} does not look like English or Portuguese{guess}, the only languages supported; "
        "if it is one of them, say which with --lang en or --lang pt",
        path,
    )


@cache
def _common_words() -> dict[str, dict[str, int]]:
    """For some forty languages, the commonest words and how often each occurs in a million."""
    common: dict[str, dict[str, int]] = json.loads((DATA / "lexicons" / "common-words.json").read_text("utf-8"))
    return common
