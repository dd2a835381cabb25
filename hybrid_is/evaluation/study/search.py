"""List or count the matches of a rule body in a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from hybrid_is.batch.jobs import over_documents
from hybrid_is.core.discourse import Sort
from hybrid_is.core.document import Document, Mention
from hybrid_is.core.problem import Choice
from hybrid_is.core.progress import Progress, silent
from hybrid_is.core.tables import Cell, Results, Table
from hybrid_is.core.wording import counted
from hybrid_is.errors import InputError, UsageError, suggestion
from hybrid_is.evaluation import gold
from hybrid_is.evaluation.excerpts import excerpt, wording
from hybrid_is.evaluation.folds import genre
from hybrid_is.evaluation.metrics import percent
from hybrid_is.evaluation.study.labelled import (
    Labels,
    as_annotated,
    as_predicted,
    gold_choices,
    prediction_caution,
    settled,
)
from hybrid_is.linguistics.languages import language
from hybrid_is.pipeline.engine import Engine
from hybrid_is.reasoning.explaining.query import Matches, query, reads_labels

GROUPS = ("label", "genre", "document")
Key = tuple[Cell, ...]


@dataclass
class _Found:
    """The matches of some documents."""

    rows: list[dict[str, Cell]] = field(default_factory=list)
    counts: Counter[Key] = field(default_factory=Counter)
    expected: dict[Key, float] = field(default_factory=lambda: defaultdict(float))  # by the labels' probabilities
    confidences: list[float] = field(default_factory=list)
    has_labels: bool = False


def search(
    body: str,
    documents: Iterable[Document],
    *,
    engine: Engine | None = None,
    labels: Labels = "auto",
    count_by: Sequence[str] = (),
    limit: int | None = None,
    jobs: int | None = 1,
    progress: Progress = silent,
) -> Results:
    """List the matches of a rule body in context, or count them.

    Args:
        body: conditions with commas between them, such as "label(M, new), role(M, Role)".
        documents: the corpus, as `read` gives it.
        engine: the model and rules. The default is `Engine()`.
        labels: "gold", "predicted", or "auto" for the gold ones if the first document has any.
        count_by: count the matches by these: the body's variables, "label", "genre" or "document".
        limit: list only the first so many matches. All are still counted.
        jobs: how many processes; None for one a core.
        progress: called with the step, how much of it is done, and its size.
    """
    engine, groups = engine or Engine(), [count_by] if isinstance(count_by, str) else list(dict.fromkeys(count_by))
    labels, documents = settled(labels, documents, engine)
    total, searched, lacking = _Found(), 0, 0
    for found in over_documents(partial(_matches, body, engine, labels, groups, limit), documents, engine, jobs):
        searched += 1
        progress("searching", searched, None)
        if found is None:
            lacking += 1
            continue
        total.rows += found.rows[: None if limit is None else limit - len(total.rows)]
        total.counts += found.counts
        total.confidences += found.confidences
        total.has_labels |= found.has_labels
        for key, expected in found.expected.items():
            total.expected[key] += expected
    if lacking == searched:
        raise InputError("the corpus has no gold labels of this scheme to search; use --labels predicted")
    matches = total.counts.total()
    finding = f"{matches:,} {'match' if matches == 1 else 'matches'} in {counted(searched - lacking, 'document')}"
    if total.has_labels:
        finding += f", over {labels} labels"
    if not groups and len(total.rows) < matches:
        finding += f"; the first {len(total.rows):,} are shown"
    hint = "For expected counts, leave the label out of the conditions and count by it."
    if total.expected:
        hint = "The expected counts add up each label's probability instead; trust a contrast that both show."
    cautions = gold.unlabelled_caution(lacking, searched) + prediction_caution(total.confidences, hint)
    table = _counted(groups, total) if groups else _listed(total.rows)
    return Results(f"Query {body}", (table,), (finding + ".",), tuple(cautions))


def _matches(
    body: str, engine: Engine, labels: Labels, groups: Sequence[str], limit: int | None, document: Document
) -> _Found | None:
    """None for a document that lacks the gold labels that are asked about."""
    model, rules = engine.setup(document)
    asks_labels = reads_labels(body, rules, language(model.language))
    needs_labels = asks_labels or "label" in groups
    if labels == "predicted" and (needs_labels or not groups):
        text = as_predicted(document, engine)
    else:
        text = as_annotated(document, engine, gold_choices(document, engine) if labels == "gold" else [])
    if labels == "gold" and needs_labels and not text.choices:
        return None
    matches = query(body, text.discourse, rules, text.choices)
    if unknown := next((name for name in groups if name not in (*GROUPS, *matches.variables)), None):
        raise UsageError(f"cannot count by {unknown}; {suggestion(unknown, [*GROUPS, *matches.variables])}")
    keys = list(_groups(text.document, matches, text.choices, groups))
    found = _Found(counts=Counter(keys), has_labels=needs_labels or not groups)
    if not groups:
        found.rows += islice(_rows(text.document, matches, text.choices), limit)
    chosen = {choice.mention: choice.label for choice in text.choices}
    for key, row in zip(keys, matches.rows, strict=True) if needs_labels else ():
        if chances := text.chances.get(mention := row.get(_subject(matches), -1)):
            found.confidences.append(chances[chosen[mention]])
            for label, chance in chances.items() if not asks_labels else ():
                found.expected[
                    tuple(label if name == "label" else cell for name, cell in zip(groups, key, strict=True))
                ] += chance
    return found


def _groups(
    document: Document, matches: Matches, choices: Sequence[Choice], groups: Sequence[str]
) -> Iterator[tuple[Cell, ...]]:
    subject, labels = _subject(matches), {choice.mention: choice.label for choice in choices}
    for row in matches.rows:
        fixed = {"label": labels.get(row.get(subject, -1)), "genre": genre(document), "document": document.id}
        yield tuple(
            fixed[name] if name in fixed else _value(document, row[name], matches.variables[name]) for name in groups
        )


def _rows(document: Document, matches: Matches, choices: Sequence[Choice]) -> Iterator[dict[str, Cell]]:
    """The first variable that holds a mention, or else a word, is shown in context, and the others beside it."""
    subject, labels = _subject(matches), {choice.mention: choice.label for choice in choices}
    shown = subject or next((name for name, sort in matches.variables.items() if sort is Sort.WORD), "")
    for row in matches.rows:
        place = _place(document, row[shown], matches.variables[shown]) if shown else None
        others = {name: _value(document, row[name], sort) for name, sort in matches.variables.items() if name != shown}
        yield {
            "document": document.id,
            "mention": row.get(subject),
            "label": labels.get(row.get(subject, -1)),
            **others,
            "context": place and excerpt(document, place),
        }


def _subject(matches: Matches) -> str:
    return next((name for name, sort in matches.variables.items() if sort is Sort.MENTION), "")


def _place(document: Document, value: Any, sort: Sort | None) -> Mention | None:
    if sort is Sort.MENTION and value in range(len(document.mentions)):
        return document.mentions[int(value)]
    return Mention(value, value + 1, value) if sort is Sort.WORD and value in range(len(document.words)) else None


def _value(document: Document, value: Any, sort: Sort | None) -> Cell:
    """A mention or word as its text."""
    if place := _place(document, value, sort):
        return wording(document, [place])
    return value if isinstance(value, int) else str(value)


def _listed(rows: Sequence[dict[str, Cell]]) -> Table:
    columns = tuple(rows[0]) if rows else ("document", "mention", "label", "context")
    return Table("Matches", columns, tuple(tuple(row.values()) for row in rows), kind="examples")


def _counted(groups: Sequence[str], found: _Found) -> Table:
    """With several groups, the percentages are within each value of all but the last, as in a cross-table."""
    counts, totals = found.counts, Counter[Key]()
    for key, count in counts.items():
        totals[key[:-1]] += count
    keys = dict.fromkeys([*counts, *(key for key, expected in found.expected.items() if expected >= 0.5)])
    ordered = sorted(keys, key=lambda key: (-totals[key[:-1]], str(key[:-1]), -counts[key]))
    share = f"% within {', '.join(groups[:-1])}" if groups[1:] else "%"
    columns = (*groups, "matches", share, *(["expected"] if found.expected else []))
    rows = ((*key, counts[key], percent(counts[key], totals[key[:-1]]), found.expected.get(key)) for key in ordered)
    bars = () if groups[1:] else (share,)
    return Table(f"Matches by {', '.join(groups)}", columns, tuple(row[: len(columns)] for row in rows), bars=bars)
