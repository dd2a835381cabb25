"""Collovini and Vieira's decision trees over the features of their Table 3, and a tree as a rule file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Annotation, Document
from hybrid_is.errors import InputError
from hybrid_is.linguistics.pt.language import PORTUGUESE

G1 = (
    *("pp", "app", "pn_app", "rel_cl", "cpn_h", "ap", "adj_pre"),
    *("num_pre", "num", "pron_det", "sup_pre", "sup", "size"),
)
GROUPS = {"G1": G1, "G12": (*G1, "cop", "s1"), "G123": (*G1, "cop", "s1", "no_ant")}
TARGETS = {"brand-new": ("brand-new",), "new": ("brand-new", "anchored-new")}
LABELS = (*TARGETS["new"], "plain-old", "related-old")
LONG = 5  # terms: the paper's threshold for SIZE
CONFIDENCE, LEAF = 0.25, 2  # J48's defaults for pruning and for the smallest leaf
WEIGHT = 10_000  # of an exported leaf: more than any score can outweigh


class Description(NamedTuple):
    """A definite description's gold label, and the features that hold of it."""

    label: str
    features: frozenset[str]


class Tree(NamedTuple):
    """A test of one feature or, without one, a leaf. The counts are of the training descriptions that reach it."""

    members: int  # of the class
    others: int
    feature: str | None = None
    branches: Mapping[bool, "Tree"] = {}

    @property
    def verdict(self) -> bool:
        return self.members >= self.others

    def predict(self, features: frozenset[str]) -> bool:
        return self.branches[self.feature in features].predict(features) if self.feature else self.verdict

    def features(self) -> list[str]:
        """The features that it tests, from the root down."""
        nodes = [self]
        for node in nodes:
            nodes += node.branches.values()
        return list(dict.fromkeys(node.feature for node in nodes if node.feature))

    def leaves(self) -> Iterator[tuple[dict[str, bool], "Tree"]]:
        """Each leaf with the tests that lead to it."""
        if not self.feature:
            yield {}, self
            return
        for holds, branch in self.branches.items():
            yield from (({self.feature: holds} | tests, leaf) for tests, leaf in branch.leaves())


def descriptions(document: Document) -> dict[int, Description]:
    """The labelled descriptions, by mention number."""
    notes = (document.annotations.get(mention.span, Annotation()) for mention in document.mentions)
    labels = {number: note.status for number, note in enumerate(notes) if note.status in LABELS}
    discourse = Discourse(document, PORTUGUESE)

    def holds(name: str, number: int) -> bool:
        return bool(discourse[name][number] >= (LONG if name == "size" else True))

    return {
        number: Description(label, frozenset(name for name in GROUPS["G123"] if holds(name, number)))
        for number, label in labels.items()
    }


def required(found: Iterable[Description]) -> list[Description]:
    if not (listed := list(found)):
        raise InputError(f"Collovini and Vieira's trees need documents with the labels {', '.join(LABELS)}")
    return listed


def learn(examples: Iterable[Description], features: Sequence[str], target: str) -> Tree:
    """Grow scikit-learn's tree by information gain, and prune it as C4.5 does."""
    from sklearn.tree import DecisionTreeClassifier

    examples = required(examples)
    table = np.array([[name in example.features for name in features] for example in examples])
    wanted = np.array([example.label in TARGETS[target] for example in examples])
    grown = DecisionTreeClassifier(criterion="entropy", min_samples_leaf=LEAF, random_state=0).fit(table, wanted).tree_

    def pruned(node: int, rows: np.ndarray) -> Tree:
        leaf = Tree(int((rows & wanted).sum()), int((rows & ~wanted).sum()))
        if (column := grown.feature[node]) < 0:
            return leaf
        branches = {
            True: pruned(grown.children_right[node], rows & table[:, column]),
            False: pruned(grown.children_left[node], rows & ~table[:, column]),
        }
        split = leaf._replace(feature=features[column], branches=branches)
        decides = len({end.verdict for _, end in split.leaves()}) > 1
        return split if decides and _feared_errors(split) < _feared_errors(leaf) else leaf

    return pruned(0, np.ones(len(examples), bool))


def _feared_errors(tree: Tree) -> float:
    """C4.5's pessimistic estimate: each leaf errs at the upper confidence limit of its training error rate."""
    from scipy.special import betaincinv

    counts = [sorted((leaf.members, leaf.others)) for _, leaf in tree.leaves()]
    return float(sum((wrong + right) * betaincinv(wrong + 1, right, 1 - CONFIDENCE) for wrong, right in counts))


def rule_file(tree: Tree, target: str) -> str:
    """One named rule for each leaf, to be loaded after the portuguese scheme."""
    in_class = "label(Mention, brand_new)" if target == "brand-new" else "coarse(Mention, new)"
    paragraphs = [
        f"% A decision tree for the class {target}, with one rule for each leaf. It outweighs the classifier:\n"
        "%     hybrid-is solve INPUT --rules THIS_FILE --ignore-coref"
    ]
    if "size" in tree.features():
        paragraphs.append(f"tree_size(Mention) :- size(Mention, Terms), Terms >= {LONG}.")
    for number, (tests, leaf) in enumerate(tree.leaves(), 1):
        name = f"leaf_{number}"
        having, lacking = ([feature.upper() for feature in tests if tests[feature] == side] for side in (True, False))
        described = " and".join(
            f" {word} {', '.join(names)}" for word, names in (("with", having), ("without", lacking)) if names
        )
        body = [f"{'not ' * (not holds)}{'tree_' * (test == 'size')}{test}(Mention)" for test, holds in tests.items()]
        paragraphs.append(
            f"%! {name}: A description{described} is {'not ' * (not leaf.verdict)}{target} "
            f"({max(leaf.members, leaf.others)} of {leaf.members + leaf.others} in training).\n"
            f"violation({name}, Mention) :- {', '.join(['mention(Mention)', *body])},\n"
            f"    {'not ' * leaf.verdict}{in_class}.\n"
            f"weight({name}, {WEIGHT}). fixed({name})."
        )
    return "\n\n".join(paragraphs) + "\n"
