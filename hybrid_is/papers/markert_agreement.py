"""Tables 1 and 2 of Markert, Hou and Strube (2012): how far annotations of the same texts agree."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import combinations

from hybrid_is.core.document import Document, Span
from hybrid_is.core.tables import Cell, Table
from hybrid_is.errors import InputError, UsageError
from hybrid_is.evaluation.metrics import accuracy, kappa
from hybrid_is.linguistics.en.phrases import phrases

NON_MENTION = "non-mention"


def coarse(label: str) -> str:
    """Such as mediated for mediated/synt."""
    return label.partition("/")[0]


def tables(annotations: Mapping[str, Sequence[Document]]) -> list[Table]:
    """Agreement and Cohen's kappa, in percent, for each pair of the named annotations."""
    if len(annotations) < 2:
        raise UsageError(f"agreement takes at least 2 annotations, not {len(annotations)}")
    judged = _judgements(annotations)
    pairs = {f"{one} – {other}": (judged[one], judged[other]) for one, other in combinations(judged, 2)}

    def row(name: str, measure: Callable[..., float | None], view: Callable[[str], Hashable]) -> tuple[Cell, ...]:
        return name, *(measure(list(map(view, one)), list(map(view, other))) for one, other in pairs.values())

    overall = tuple(
        row(f"{name}, {grain}", measure, view)
        for grain, view in (("coarse", coarse), ("fine", str))
        for name, measure in (("agreement", accuracy), ("kappa", _kappa))
    )
    labels = sorted({label for labels in judged.values() for label in labels} - {NON_MENTION})
    by_label = tuple(row(label, _kappa, label.__eq__) for label in (NON_MENTION, *labels))
    size = len(next(iter(judged.values())))
    note = (
        f"{size:,} potential mentions: the noun phrases of the trees, and any other span that an annotation marks. "
        "One that an annotation gives no status is its non-mention."
    )
    return [
        Table("Table 1: agreement", ("measure", *pairs), overall, note),
        Table("Table 2: kappa for each class", ("class", *pairs), by_label, "All the other classes count as one."),
    ]


def _kappa(first: Sequence[Hashable], second: Sequence[Hashable]) -> float | None:
    return None if (value := kappa(first, second)) is None else 100 * value


def _judgements(annotations: Mapping[str, Sequence[Document]]) -> dict[str, list[str]]:
    """Each annotation's class for each potential mention."""
    corpora = {name: _by_id(name, documents) for name, documents in annotations.items()}
    judged: dict[str, list[str]] = {name: [] for name in corpora}
    for identifier in sorted({identifier for corpus in corpora.values() for identifier in corpus}):
        if lacking := [name for name, corpus in corpora.items() if identifier not in corpus]:
            raise InputError(f"{lacking[0]} lacks the document {identifier}; the annotations must cover the same texts")
        versions = {name: corpus[identifier] for name, corpus in corpora.items()}
        spans = _potential_mentions(list(versions.values()))
        for name, document in versions.items():
            statuses = {span: annotation.status for span, annotation in document.annotations.items()}
            judged[name] += [statuses.get(span) or NON_MENTION for span in spans]
    return judged


def _by_id(name: str, documents: Sequence[Document]) -> dict[str, Document]:
    if not any(annotation.status for document in documents for annotation in document.annotations.values()):
        raise InputError(f"{name} has no status labels")
    found: dict[str, Document] = {}
    for document in documents:
        if document.id in found:
            raise InputError(f"{name} has the document {document.id} twice", document.path)
        found[document.id] = document
    return found


def _potential_mentions(versions: Sequence[Document]) -> list[Span]:
    """The spans that someone marked, and the plain noun phrase of each head that nobody did."""
    first = versions[0]
    for version in versions:
        if [word.form for word in version.words] != [word.form for word in first.words]:
            raise InputError(f"the words of {version.id} differ from those in {first.path}", version.path)
    marked = {mention for version in versions for mention in version.mentions}
    heads = {mention.head for mention in marked}
    proposed = first.with_mentions(span for span, kind in phrases(first).items() if kind == "plain").mentions
    return sorted({mention.span for mention in (*marked, *(each for each in proposed if each.head not in heads))})
