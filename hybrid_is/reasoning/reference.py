"""The table of every predicate. `python -m hybrid_is.reasoning.reference docs/predicates.md` writes its page."""

import sys
from pathlib import Path
from typing import NamedTuple

from hybrid_is.core.discourse import Language, Predicate, Sort
from hybrid_is.linguistics.languages import LANGUAGES, language
from hybrid_is.reasoning.loading.vocabulary import CORE

_PLACEHOLDERS = {Sort.SYMBOL: "Symbol", Sort.TEXT: "Text", Sort.NUMBER: "Number"}

INTRODUCTION = """\
# Predicates

A [rule](rules.md) or a query can use any of these, and any that its scheme's files define.

- Mentions and words are numbers, from 0 through the document.
- A `Symbol` has no quotes, as in `determiner(M, indefinite)`. A `Text` has them, as in `head(M, "roof")`.
- "From" says where the facts come from: the rule files, the document and its scores, the solver, or a language's
  observations (`en`, `pt`). An observation is computed only if a rule or a scorer reads it.
- "Scored" says in which languages the classifier reads it too. A rule over such a predicate may add little.

This page is generated: `python -m hybrid_is.reasoning.reference docs/predicates.md`.

| Predicate | Meaning | From | Scored |
|---|---|---|---|
"""


class Row(NamedTuple):
    form: str
    meaning: str
    origin: str
    is_learned: bool


def predicate_rows(spoken: Language) -> list[Row]:
    """The shared vocabulary, then a language's observations by name."""
    rows = [
        Row(f"{name}({', '.join(term.arguments)})", term.meaning, term.origin, False) for name, term in CORE.items()
    ]
    observed = sorted(spoken.predicates.items())
    return rows + [
        Row(_form(predicate), predicate.meaning, spoken.code, predicate.learned) for _, predicate in observed
    ]


def _form(predicate: Predicate) -> str:
    names = []
    for name, sort in predicate.arguments.items():
        kind = _PLACEHOLDERS.get(sort, name)
        names.append(kind if name in ("Value", kind) else f"{name}: {kind}")
    return f"{predicate.name}({', '.join(names)})"


def page() -> str:
    """One table for all languages, in which a predicate that they share stands once."""
    merged: dict[tuple[str, str], list[Row]] = {}
    for code in LANGUAGES:
        for row in predicate_rows(language(code)):
            merged.setdefault((row.form, row.meaning), []).append(row)
    ordered = sorted(merged, key=lambda key: key[0] if merged[key][0].origin in LANGUAGES else "")
    lines = []
    for form, meaning in ordered:
        rows = merged[form, meaning]
        origins = ", ".join(dict.fromkeys(row.origin for row in rows))
        scored = ", ".join(row.origin for row in rows if row.is_learned)
        lines.append("| " + " | ".join([f"`{form}`", meaning.replace("|", "\\|"), origins, scored]) + " |\n")
    return INTRODUCTION + "".join(lines)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")
