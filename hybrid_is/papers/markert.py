"""Tables 3, 6, 7 and 8 of Markert, Hou and Strube (2012), on any corpus in their labels."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document
from hybrid_is.core.progress import Progress, silent
from hybrid_is.core.tables import Cell, Figure, Table
from hybrid_is.corpora.constituency import with_trees
from hybrid_is.errors import InputError, UsageError, suggestion
from hybrid_is.evaluation.folds import Fold
from hybrid_is.evaluation.folds import folds as make_folds
from hybrid_is.evaluation.metrics import accuracy, percent, tally
from hybrid_is.evaluation.significance import mcnemar
from hybrid_is.formats.mmax import isnotes
from hybrid_is.linguistics.en.language import ENGLISH
from hybrid_is.papers.markert_agreement import coarse
from hybrid_is.papers.markert_systems import STEPS, SVM, TREE, UNLABELLED, Learner, inputs, predictions

NUMBERS = (3, 6, 7, 8)
FINE = tuple(isnotes.LABELS.values())
COARSE = tuple(dict.fromkeys(map(coarse, FINE)))
GRAINS: dict[str, Callable[[str], str]] = {"coarse": coarse, "fine": str}


def tables(
    documents: Sequence[Document],
    *,
    train: Sequence[Document] | None = None,
    trees: Path | None = None,
    only: Collection[int] = NUMBERS,
    folds: int = 10,
    progress: Progress | None = None,
) -> list[Table]:
    """The tables for the documents. Systems learn from `train`, or without it are cross-validated.

    Table 8 needs phrase-structure trees: the documents' own, or those in the folder `trees`.
    """
    if unknown := set(only).difference(NUMBERS):
        raise UsageError(f"the paper's tables that score a corpus are 3, 6, 7 and 8, not {min(unknown)}")
    _check(documents, train)
    if 8 in only:
        documents = [with_trees(document, trees) for document in documents]
        train = train and [with_trees(document, trees) for document in train]
    found = [describe(documents) for number, describe in ((3, distribution), (6, precedence)) if number in only]
    for number, learner in ((7, TREE), (8, SVM)):
        if number in only:
            splits = [Fold(list(train), list(documents))] if train else make_folds(documents, folds)
            found += results(f"Table {number}", learner, splits, progress or silent)
    return found


def statuses(document: Document) -> list[str | None]:
    """Each mention's gold label, where it has one."""
    known = document.annotations
    return [known[mention.span].status if mention.span in known else None for mention in document.mentions]


def _check(documents: Sequence[Document], train: Sequence[Document] | None) -> None:
    for document in (*documents, *(train or ())):
        if foreign := set(filter(None, statuses(document))).difference(FINE):
            cause = f"{min(foreign)!r} is not one of the paper's labels: {suggestion(min(foreign), FINE)}"
            raise InputError(cause, document.path)
    for name, corpus in (("corpus", documents), ("training corpus", train)):
        if corpus is not None and not any(any(statuses(document)) for document in corpus):
            raise InputError(f"the {name} has no status labels; `hybrid-is corpus` builds one that has")
    learned = {tuple(word.form for word in document.words) for document in train or ()}
    for document in documents:
        if tuple(word.form for word in document.words) in learned:
            raise InputError(f"{document.id} is in the training corpus too, so it cannot be scored", document.path)


def distribution(documents: Sequence[Document]) -> Table:
    """Table 3."""
    counts: Counter[str] = Counter()
    for document in documents:
        seen = set()
        for mention, label in zip(document.mentions, statuses(document), strict=True):
            annotation = document.annotations.get(mention.span)
            if label and annotation:
                counts.update({"mentions", label, coarse(label)})
                if label == "old":
                    counts["old, linked" if annotation.entity in seen or annotation.parts else "old, unlinked"] += 1
            if annotation and annotation.entity:
                seen.add(annotation.entity)
    names = ("mentions", "old", "old, linked", "old, unlinked", "mediated", *FINE[1:])
    rows: list[tuple[Cell, ...]] = [("texts", len(documents), None)]
    rows += [(name, counts[name], percent(counts[name], counts["mentions"])) for name in names]
    note = "A linked mention repeats an earlier one, or several. The unlinked are mostly generic or deictic pronouns."
    return Table("Table 3: gold labels", ("class", "count", "percent"), tuple(rows), note)


def precedence(documents: Sequence[Document]) -> Table:
    """Table 6."""
    counts: Counter[tuple[str, ...]] = Counter()
    for document in documents:
        classes = [coarse(label or "") for label in statuses(document)]
        counts.update((classes[first], classes[second]) for first, second in Discourse(document, ENGLISH)["precedes"])
    rows: list[tuple[Cell, ...]] = [(first, *(counts[first, second] for second in COARSE)) for first in COARSE]
    return Table(
        "Table 6: precedence", ("first", *COARSE), tuple(rows), "The column is the class of the second mention."
    )


def results(title: str, learner: Learner, splits: Sequence[Fold], progress: Progress = silent) -> list[Table]:
    """Table 7 or 8, as a coarse half and a fine one."""
    documents = [*splits[0].train, *splits[0].test]
    progress(f"{learner.name}: features", 0, 1)
    given = inputs(learner, [Discourse(document, ENGLISH) for document in documents])
    labels = [label for document in documents for label in statuses(document)]
    labelled = np.array([label is not None for label in labels])
    sizes = [len(document.mentions) for document in documents]
    method = (
        f"{len(splits)}-fold cross-validation" if len(splits) > 1 else f"Trained on {len(splits[0].train)} documents"
    )
    note = (
        f"{method}. Each column adds to the one before it, the last two under ICA, and p is McNemar's test against "
        "that column. Where mediated/synt and mediated/aggregate are derived, as in gum-is, +hasChild is bound to gain."
    )
    found = []
    for grain, view in GRAINS.items():
        names = tuple(dict.fromkeys(map(view, FINE)))
        gold = np.array([names.index(view(label)) if label else UNLABELLED for label in labels])
        predicted = np.full((len(STEPS) + 1, len(gold)), UNLABELLED)
        for done, split in enumerate(splits):
            progress(f"{learner.name}: {grain}", done, len(splits))
            held_out = set(map(id, split.test))
            test = np.repeat([id(document) in held_out for document in documents], sizes)
            if len(set(gold[labelled & ~test])) < 2:
                raise InputError(f"the training documents have fewer than 2 {grain} classes, so nothing can be learned")
            if test.any():
                predicted[:, test] = predictions(learner, given, np.where(test, UNLABELLED, gold), test)
        scored = labelled & (predicted[0] != UNLABELLED)
        wanted, *systems = ([names[index] for index in row[scored]] for row in (gold, *predicted))
        columns = ("class", "measure", learner.name, *STEPS)
        found.append(Table(f"{title}: {learner.name}, {grain}", columns, tuple(_rows(names, wanted, systems)), note))
    return found


def _rows(names: Sequence[str], gold: list[str], systems: Sequence[list[str]]) -> Iterator[tuple[Cell, ...]]:
    for name in names:
        tallies = [tally(gold, system, name) for system in systems]
        if tallies[0].wanted:
            yield name, "recall", *(each.recall for each in tallies)
            yield name, "precision", *(each.precision if each.predicted else None for each in tallies)
            yield name, "F1", *(each.f1 for each in tallies)
    yield "all", "accuracy", *(accuracy(gold, system) for system in systems)
    right = [[wanted == found for wanted, found in zip(gold, system, strict=True)] for system in systems]
    yield "all", "p", None, *(Figure(mcnemar(*pair).p, ".3f") for pair in pairwise(right))
