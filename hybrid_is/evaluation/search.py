"""List or count the matches of a rule body in a corpus."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Literal

from hybrid_is.core.discourse import Discourse, Sort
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
from hybrid_is.linguistics.languages import language
from hybrid_is.pipeline.engine import Engine
from hybrid_is.pipeline.given import with_mentions_used
from hybrid_is.reasoning.explaining.query import Matches, query, reads_labels

Labels = Literal["auto", "gold", "predicted"]
GROUPS = ("label", "genre", "document")


def search(
    body: str,
    documents: Iterable[Document],
    *,
    engine: Engine | None = None,
    labels: Labels = "auto",
    count_by: Sequence[str] = (),
    limit: int | None = None,
    progress: Progress = silent,
) -> Results:
    """The matches in context, or with `count_by` their counts by variables, `label`, `genre` or `document`.

    With `auto`, the labels are the gold ones if the first document has any, and else the engine's.
    """
    if labels not in ("auto", "gold", "predicted"):
        raise UsageError(f"labels is {labels!r}; give auto, gold or predicted")
    engine, groups = engine or Engine(), [count_by] if isinstance(count_by, str) else list(dict.fromkeys(count_by))
    listed: list[dict[str, Cell]] = []
    counts: Counter[tuple[Cell, ...]] = Counter()
    searched = lacking = 0
    needs_labels = False
    for searched, document in enumerate(documents, 1):
        progress("searching", searched, None)
        model, rules = engine.setup(document)
        choices = [] if rules.scheme.foreign(document) else rules.scheme.gold(document)
        labels = ("gold" if choices else "predicted") if labels == "auto" else labels
        needs_labels = "label" in groups or reads_labels(body, rules, language(model.language))
        if labels == "gold" and needs_labels and not choices:
            lacking += 1
            continue
        if labels == "predicted" and needs_labels:
            document, problem = engine.prepare(document)
            discourse, choices = problem.discourse, engine.decide(document, problem).choices()
        else:
            choices = choices if labels == "gold" else []
            document = with_mentions_used(document, "given" if choices else engine.mentions, model.detect)[0]
            discourse = Discourse(document, language(model.language))
        matches = query(body, discourse, rules, choices)
        if unknown := next((name for name in groups if name not in (*GROUPS, *matches.variables)), None):
            raise UsageError(f"cannot count by {unknown}; {suggestion(unknown, [*GROUPS, *matches.variables])}")
        counts.update(_groups(document, matches, choices, groups))
        if not groups:
            listed += islice(_rows(document, matches, choices), None if limit is None else limit - len(listed))
    if lacking == searched:
        raise InputError("the corpus has no gold labels of this scheme to search; use --labels predicted")
    finding = f"{counts.total():,} match{'es' * (counts.total() != 1)} in {counted(searched - lacking, 'document')}"
    finding += f", over {labels} labels" * needs_labels
    finding += f"; the first {len(listed):,} are shown" * (not groups and len(listed) < counts.total())
    table = _counted(groups, counts) if groups else _listed(listed)
    return Results(f"Query {body}", (table,), (finding + ".",), tuple(gold.unlabelled_caution(lacking, searched)))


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


def _counted(groups: Sequence[str], counts: Counter[tuple[Cell, ...]]) -> Table:
    """With several groups, the percentages are within each value of all but the last, as in a cross-table."""
    totals: Counter[tuple[Cell, ...]] = Counter()
    for key, count in counts.items():
        totals[key[:-1]] += count
    ordered = sorted(counts, key=lambda key: (-totals[key[:-1]], str(key[:-1]), -counts[key]))
    share = f"% within {', '.join(groups[:-1])}" if groups[1:] else "%"
    rows = tuple((*key, counts[key], percent(counts[key], totals[key[:-1]])) for key in ordered)
    return Table(
        f"Matches by {', '.join(groups)}", (*groups, "matches", share), rows, bars=() if groups[1:] else (share,)
    )
