"""Documents from what a Python program has at hand."""

from typing import Any, TypeAlias

from hybrid_is.core.document import Document
from hybrid_is.errors import InputError, UsageError

Text: TypeAlias = Document | str | Any  # the last is spaCy's Doc, which cannot be named without importing spaCy


def as_document(given: Any, parser: str | None, lang: str) -> Document:
    """A string is parsed as plain text. So is a Doc without trees; one with trees keeps them."""
    if isinstance(given, Document):
        return given
    is_doc = hasattr(given, "has_annotation")
    if not is_doc and not isinstance(given, str):
        raise UsageError(
            f"a {type(given).__name__} is no document; give a text, a spaCy Doc, or what read() gives for a file"
        )
    if is_doc and given.has_annotation("DEP"):
        from hybrid_is.formats.to_ud.spacy_docs import document_of

        document = document_of(given)
    else:
        from hybrid_is.formats import text

        document = text.parse(given.text if is_doc else given, "text", parser=parser, lang=lang)
    if not document.words:
        raise InputError("the text has no words")
    return document
