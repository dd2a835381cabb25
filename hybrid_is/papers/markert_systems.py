"""The classifiers of Markert, Hou and Strube (2012): Nissim's tree and Rahman and Ng's SVM, alone and under ICA."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from hybrid_is.core.discourse import Discourse
from hybrid_is.learning.ica import Labels, iterate
from hybrid_is.papers.markert_kernel import Tree, context, fragments

NISSIM = ("full_previous_mention", "mention_time", "partial_previous_mention", "determiner", "np_type", "role")
OTHER_LOCAL = (
    "partial_mention_time",
    "content_previous_mention",
    "number",
    "has_adjective",
    "comparative_marker",
    "semantic_class",
)
UNLABELLED = -1

Matrix = Any  # SciPy's sparse rows, one a mention
Rows = NDArray[np.bool_]


def nissim(discourse: Discourse) -> list[dict[str, Any]]:
    """Her seven features. Length goes in as its logarithm, which suits the SVM and is all the same to a tree."""
    pairs = zip(_values(discourse, NISSIM), discourse["np_length"], strict=True)
    return [values | {"np_length": log(length)} for values, length in pairs]


def other_local(discourse: Discourse) -> list[dict[str, Any]]:
    return _values(discourse, OTHER_LOCAL)


def unigrams(discourse: Discourse) -> list[dict[str, float]]:
    """A mention's words, as a vector of unit length, so that long mentions do not drown the tree kernel."""
    words = [set(text.split()) for text in discourse["text"]]
    return [dict.fromkeys(bag, len(bag) ** -0.5) for bag in words]


def syntactic_context(discourse: Discourse) -> list[dict[str, float]]:
    document = discourse.document
    trees = [document.sentences[document.words[mention.head].sentence].tree for mention in discourse.mentions]
    pairs = zip(trees, discourse.mentions, strict=True)
    return [_named(context(tree, mention.span)) if tree else {} for tree, mention in pairs]


@lru_cache(maxsize=4096)
def _named(tree: Tree) -> dict[str, float]:
    return {repr(fragment): weight for fragment, weight in fragments(tree).items()}


def _values(discourse: Discourse, names: Sequence[str]) -> list[dict[str, Any]]:
    return [dict(zip(names, values, strict=True)) for values in zip(*(discourse[name] for name in names), strict=True)]


def children(discourse: Discourse) -> list[tuple[int, int]]:
    """The paper's hasChild. A name before the head counts too, as it does for the label mediated/synt."""
    kinds = discourse["np_type"]
    return [
        (parent, child)
        for parent, child, kind in discourse["has_child"]
        if kind != "premodifier" or kinds[child] == "proper"
    ]


def later(discourse: Discourse) -> list[tuple[int, int]]:
    return discourse["precedes"]


def earlier(discourse: Discourse) -> list[tuple[int, int]]:
    return [(second, first) for first, second in discourse["precedes"]]


def decision_tree(inputs: Matrix, labels: Labels, leaf_cost: float) -> Any:
    """A tree split by information gain, and pruned where a leaf saves fewer than `leaf_cost` bits."""
    tree = DecisionTreeClassifier(
        criterion="entropy", min_samples_leaf=2, ccp_alpha=leaf_cost / len(labels), random_state=0
    )
    return tree.fit(inputs.toarray(), labels)


def support_vectors(inputs: Matrix, labels: Labels, error_cost: float) -> Any:
    """One SVM for each label against all others. Side by side, the feature groups give the sum of their kernels."""
    return LinearSVC(C=error_cost, loss="hinge", tol=0.1, max_iter=100_000, random_state=0).fit(inputs, labels)


Group = Callable[[Discourse], Sequence[Mapping[str, Any]]]
Relation = Callable[[Discourse], Iterable[tuple[int, int]]]


class Learner(NamedTuple):
    """One of the paper's baselines."""

    name: str
    groups: tuple[Group, ...]
    fit: Callable[[Matrix, Labels, float], Any]
    setting: float  # chosen on gum-is dev by benchmarks/markert_settings.py


TREE = Learner("Nissim", (nissim,), decision_tree, 7.5)
SVM = Learner("RahmanNg", (nissim, unigrams, syntactic_context), support_vectors, 1)
STEPS = ("+ol", "+hasChild", "+precedes")  # each adds to the system before it


@dataclass(frozen=True)
class Inputs:
    """What a learner's four systems read about all the mentions of some documents."""

    plain: Matrix
    extended: Matrix
    children: tuple[Matrix, ...]  # mention x mention
    neighbours: tuple[Matrix, ...]


def inputs(learner: Learner, discourses: Sequence[Discourse]) -> Inputs:
    """A column that only test mentions fill is all zeros in training, so one encoding serves every fold."""

    def encoded(group: Group) -> Matrix:
        return DictVectorizer().fit_transform(row for discourse in discourses for row in group(discourse))

    def linked(relation: Relation) -> Matrix:
        starts = np.cumsum([0, *(len(discourse.mentions) for discourse in discourses)])
        pairs = [
            np.reshape(list(relation(each)), (-1, 2)) + start for each, start in zip(discourses, starts, strict=False)
        ]
        sources, targets = np.concatenate(pairs).astype(np.int32).T
        return sparse.csr_matrix((np.ones(len(sources)), (sources, targets)), shape=(starts[-1], starts[-1]))

    plain = sparse.hstack([encoded(group) for group in learner.groups], format="csr")
    extended = sparse.hstack([plain, encoded(other_local)], format="csr")
    return Inputs(plain, extended, (linked(children),), (linked(children), linked(later), linked(earlier)))


def predictions(learner: Learner, given: Inputs, known: Labels, test: Rows) -> list[Labels]:
    """The labels that each of the four systems gives the test rows, after learning from the rows with a known one."""
    train, classes = known != UNLABELLED, np.unique(known[known != UNLABELLED])

    def fitted(matrix: Matrix) -> Any:
        return learner.fit(matrix[train], known[train], learner.setting)

    def relational(matrix: Matrix, relations: Sequence[Matrix], labels: Labels) -> Matrix:
        """The `exists` aggregator: for each relation and label, whether some related mention has that label."""
        chosen = sparse.csr_matrix(labels[:, None] == classes)
        return sparse.hstack([matrix, *((relation @ chosen) > 0 for relation in relations)], format="csr")

    def collective(relations: Sequence[Matrix]) -> Labels:
        classifier = fitted(relational(given.extended, relations, known))
        matrix, within = given.extended[test], [relation[test][:, test] for relation in relations]
        return iterate(local, lambda labels: classifier.predict(relational(matrix, within, labels)))

    plain, local = (fitted(matrix).predict(matrix[test]) for matrix in (given.plain, given.extended))
    return [plain, local, collective(given.children), collective(given.neighbours)]
