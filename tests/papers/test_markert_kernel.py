from math import prod, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hybrid_is.core.document import Constituent
from hybrid_is.papers.markert_kernel import DECAY, REACH, Tree, context, fragments

LABELS = st.sampled_from("AB")


def over(children):
    return st.builds(Tree, LABELS, st.lists(children, min_size=1, max_size=2).map(tuple))


LEAVES = LABELS.map(Tree)
TREES = over(LEAVES | over(LEAVES | over(LEAVES)))


def nodes(tree):
    return [tree, *(node for child in tree.children for node in nodes(child))]


def production(node):
    return node.label, [child.label for child in node.children]


def common(first, second):
    if not first.children or production(first) != production(second):
        return 0
    return DECAY * prod(1 + common(*pair) for pair in zip(first.children, second.children, strict=True))


def kernel(first, second):
    """Collins and Duffy's recursion, which lists no fragment."""
    return sum(common(one, other) for one in nodes(first) for other in nodes(second))


@given(TREES, TREES)
def test_the_feature_map_equals_the_kernel(first, second):
    for other in (second, Tree("A", (first, second))):  # the latter is sure to share fragments
        theirs = fragments(other)
        product = sum(weight * theirs.get(fragment, 0) for fragment, weight in fragments(first).items())
        assert product == pytest.approx(kernel(first, other) / sqrt(kernel(first, first) * kernel(other, other)))


def node(label, *children):
    return Constituent(label, children[0].start, children[-1].end, children)


def tags(start, *labels):
    return [Constituent(label, at, at + 1) for at, label in enumerate(labels, start)]


# She sold the New York flat in May
SOLD = node(
    "S",
    node("NP", *tags(0, "PRP")),
    node(
        "VP",
        *tags(1, "VBD"),
        node("NP", *tags(2, "DT", "NNP", "NNP", "NN")),
        node("PP", *tags(6, "IN"), node("NP", *tags(7, "NNP"))),
    ),
)


def test_the_context_holds_parent_and_siblings_but_nothing_under_the_mention():
    assert context(SOLD, (2, 6)) == Tree("VP", (Tree("VBD"), Tree("*NP"), Tree("PP", (Tree("IN"), Tree("NP")))))
    assert context(SOLD, (7, 8)) == Tree("PP", (Tree("IN"), Tree("*NP")))


def test_a_mention_that_is_no_constituent_replaces_the_nodes_it_covers():
    assert context(SOLD, (3, 5)) == Tree("NP", (Tree("DT"), Tree("*"), Tree("NN")))
    assert context(SOLD, (0, 8)) == Tree("S", (Tree("*"),))


def test_a_long_list_has_few_fragments():
    items = node("NP", *(node("NP", *tags(at, "NN")) for at in range(200)))
    assert len(fragments(context(items, (100, 101)))) == 4**REACH + 1
