"""Tables 4 to 11 of Collovini and Vieira (2006), Learning Discourse-new References in Portuguese Texts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from hybrid_is.core.document import Document
from hybrid_is.core.progress import Progress
from hybrid_is.core.tables import Cell, Figure, Table
from hybrid_is.errors import UsageError, suggestion
from hybrid_is.evaluation import folds as folding
from hybrid_is.evaluation.metrics import accuracy, tally
from hybrid_is.evaluation.significance import mcnemar
from hybrid_is.papers.collovini_trees import G1, GROUPS, TARGETS, Description, descriptions, learn, required, rule_file

NUMBERS = (4, 5, 6, 7, 8, 9, 10, 11)
MEASURES = ("Correct", "Precision", "Recall", "F1")
OTHER = "other"
Outcome = tuple[list[str], list[str]]  # gold and predicted: the class's name, or OTHER


@dataclass(frozen=True)
class Study:
    """The paper's two corpora: the trees are learned and cross-validated on the first, and tried on the second."""

    first: Sequence[Document]
    second: Sequence[Document]
    found: dict[int, list[Description]]  # by the identity of their document
    k: int

    def of(self, documents: Iterable[Document]) -> list[Description]:
        return [description for document in documents for description in self.found[id(document)]]

    def run(self, folds: Iterable[folding.Fold], features: Sequence[str], target: str) -> Outcome:
        scored, verdicts = [], []
        for train, test in folds:
            tree = learn(self.of(train), features, target)
            scored += self.of(test)
            verdicts += [tree.predict(description.features) for description in self.of(test)]
        return _outcome(scored, verdicts, target)

    def cross_validate(self, features: Sequence[str], target: str) -> Outcome:
        return self.run(folding.folds(self.first, self.k), features, target)

    @property
    def method(self) -> str:
        return f"{self.k}-fold cross-validation by document, {len(self.of(self.first)):,} descriptions."


def tables(
    documents: Iterable[Document],
    *,
    train: Iterable[Document] | None = None,
    only: Iterable[int] = NUMBERS,
    folds: int = 10,
    progress: Progress | None = None,
) -> list[Table]:
    """The paper's tables, from documents with gold labels.

    With `train`, that is the paper's first corpus, for Tables 4 to 9, and `documents` its second. Without it, Tables
    10 and 11 learn from the first three quarters of the documents, by name, and score the rest.
    """
    numbers = sorted(set(only))
    if unknown := [number for number in numbers if number not in NUMBERS]:
        raise UsageError(f"Collovini and Vieira's results are Tables 4 to 11, and {unknown[0]} is not one of them")
    corpora = [list(documents)] if train is None else [list(train), list(documents)]
    found = {id(document): list(descriptions(document).values()) for corpus in corpora for document in corpus}
    study = Study(corpora[0], corpora[1] if train is not None else (), found, folds)
    for corpus in corpora:
        required(study.of(corpus))
    made = []
    for number in numbers:
        title, make = TABLES[number]
        made.append(Table(f"Table {number}: {title}", *make(study)))
        if progress:
            progress("Collovini and Vieira's tables", len(made), len(numbers))
    return made


def tree_rules(documents: Iterable[Document], *, target: str = "brand-new", group: str = "G123") -> str:
    """The tree learned from all the documents, as the text of a rule file that solves to the tree's predictions."""
    for kind, given, allowed in (("class", target, TARGETS), ("group of features", group, GROUPS)):
        if given not in allowed:
            raise UsageError(f"there is no {kind} {given!r}; {suggestion(given, allowed)}")
    examples = (description for document in documents for description in descriptions(document).values())
    return rule_file(learn(examples, GROUPS[group], target), target)


Contents = tuple[tuple[str, ...], tuple[tuple[Cell, ...], ...], str]  # a table's columns, rows and note


def _outcome(scored: Sequence[Description], verdicts: Iterable[bool], target: str) -> Outcome:
    gold = [target if description.label in TARGETS[target] else OTHER for description in scored]
    return gold, [target if verdict else OTHER for verdict in verdicts]


def _measures(outcome: Outcome, name: str) -> tuple[float, float, float, float]:
    counts = tally(*outcome, name)
    return accuracy(*outcome), counts.precision, counts.recall, counts.f1


def _classification(target: str, study: Study) -> Contents:
    outcomes = {group: study.cross_validate(features, target) for group, features in GROUPS.items()}
    rows = ((group, name, *_measures(outcome, name)) for group, outcome in outcomes.items() for name in (target, OTHER))
    return ("Features", "Class", *MEASURES), tuple(rows), study.method


def _features(target: str, study: Study) -> Contents:
    trees = {group: learn(study.of(study.first), features, target) for group, features in GROUPS.items()}
    rows = tuple((group, ", ".join(tree.features()).upper() or "none") for group, tree in trees.items())
    return ("Features", "Used in the tree"), rows, "Each tree is learned from all the documents; its root comes first."


def _single_features(study: Study) -> Contents:
    scored = study.of(study.first)

    def figures(feature: str, target: str) -> tuple[float, float, float]:
        return _measures(_outcome(scored, (feature in each.features for each in scored), target), target)[1:]

    rows = ((name.upper(), *figures(name, "brand-new"), *figures(name, "new")) for name in GROUPS["G123"])
    columns = ("Feature", *(f"{target} {measure}" for target in ("Brand-new", "New") for measure in ("P", "R", "F1")))
    return columns, tuple(rows), "A description is put in the class where the feature holds."


def _without_size(study: Study) -> Contents:
    groups = {"G1": G1, "G1 without SIZE": [name for name in G1 if name != "size"]}
    rows = ((name, *_measures(study.cross_validate(group, "brand-new"), "brand-new")) for name, group in groups.items())
    return ("Features", *MEASURES), tuple(rows), f"The class brand-new. {study.method}"


def _unseen(target: str, study: Study) -> Contents:
    ordered = sorted(study.first, key=lambda document: document.id)
    cut = 3 * len(ordered) // 4
    fold = folding.Fold(ordered, list(study.second)) if study.second else folding.Fold(ordered[:cut], ordered[cut:])
    scored = required(study.of(fold.test))
    outcomes = {f"All {target}": _outcome(scored, [True] * len(scored), target)}
    outcomes |= {group: study.run([fold], features, target) for group, features in GROUPS.items()}
    right = {name: list(map(str.__eq__, *outcome)) for name, outcome in outcomes.items()}
    p_values = {
        (name, target): Figure(mcnemar(right[name], right["G123"]).p, ".3f") for name in right if name != "G123"
    }
    rows = (
        (system, name, *_measures(outcome, name), p_values.get((system, name)))
        for system, outcome in outcomes.items()
        for name in (target, OTHER)
    )
    which = "of another corpus" if study.second else "that follow them by name, for want of a second corpus"
    note = (
        f"Learned from {len(fold.train)} documents, and scored on {len(scored):,} descriptions in {len(fold.test)} "
        f"{which}. p is McNemar's test against G123."
    )
    return ("Features", "Class", *MEASURES, "p"), tuple(rows), note


TABLES: dict[int, tuple[str, Callable[[Study], Contents]]] = {
    4: ("Brand-new classification", partial(_classification, "brand-new")),
    5: ("Features for classifying Brand-new descriptions", partial(_features, "brand-new")),
    6: ("New classification", partial(_classification, "new")),
    7: ("Features for classifying New descriptions", partial(_features, "new")),
    8: ("Each feature alone", _single_features),
    9: ("G1 with and without SIZE", _without_size),
    10: ("Brand-new classification of unseen documents", partial(_unseen, "brand-new")),
    11: ("New classification of unseen documents", partial(_unseen, "new")),
}
