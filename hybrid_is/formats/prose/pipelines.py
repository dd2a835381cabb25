"""Loading spaCy's pipelines."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from hybrid_is.errors import InputError, ModelError, UsageError, install_hint

PARSERS = {"en": "en_core_web_sm", "pt": "pt_core_news_sm"}
# spaCy leaves `1851--1920`, `fast.[3]` and `said—and` as one token or splits them askew.
INFIXES = (r"(?<=\w)(?:--+|[–—])(?=\w)", r"(?<=\S)\[(?=\d)", r"(?<=[a-z]{2})[.,;](?=\[\d)", r"(?<=\d)[\],](?=\[)")


def pipeline_for(language: str, parser: str | None) -> Any:
    """The named pipeline, or else the language's own."""
    pipeline = load(parser or PARSERS[language])
    if pipeline.lang not in (language, "xx"):
        cause = f"the text's language is {language}, but the parser {parser} is for {pipeline.lang}"
        raise InputError(f"{cause}; use one such as {PARSERS[language]}, or set --lang")
    return pipeline


@cache
def load(name: str) -> Any:
    """A spaCy pipeline, by its package's name or its folder."""
    spacy = imported()
    if not spacy.util.is_package(name) and not Path(name).is_dir():
        raise ModelError(
            f"the spaCy pipeline {name} is not installed; install it with: python -m spacy download {name}"
        )
    try:
        pipeline = spacy.load(name, exclude=["ner", "hybrid_is"])
    except (OSError, ValueError, ImportError, AttributeError) as error:
        raise ModelError(f"{name} cannot be loaded as a spaCy pipeline: {error}") from None
    if pipeline.lang == "en" and isinstance(pipeline.tokenizer, spacy.tokenizer.Tokenizer):
        pipeline.tokenizer.infix_finditer = spacy.util.compile_infix_regex(
            [*INFIXES, *pipeline.Defaults.infixes]
        ).finditer
    return pipeline


def imported() -> Any:
    try:
        return import_module("spacy")
    except ImportError:
        steps = f"{install_hint('spacy')}, and then python -m spacy download {PARSERS['en']}"
        raise UsageError(f"this input has no syntax trees, so it needs a parser: {steps}") from None
