"""A mention's syntactic context, and the convolution tree kernel of Collins and Duffy as an explicit feature map."""

from itertools import product
from math import hypot
from typing import NamedTuple

from hybrid_is.core.document import Constituent, Span

DECAY = 0.4  # what each production in a shared fragment multiplies its weight by
REACH = 3  # siblings kept on each side, since a tree has two to the power of their number fragments
MENTION = "*"


class Tree(NamedTuple):
    """A labelled tree without words or positions."""

    label: str
    children: tuple["Tree", ...] = ()


def context(root: Constituent, span: Span) -> Tree:
    """The mention's parent over the mention, as a marked leaf, and its nearest siblings with their own children.

    A mention that is no constituent stands in the place of the nodes that it covers.
    """
    start, end = span
    parent = root
    while around := [
        child for child in parent.children if child.start <= start and end <= child.end and child[1:3] != span
    ]:
        parent = around[0]
    covered = [child.label for child in parent.children if start <= child.start and child.end <= end]
    before = [_sibling(child) for child in parent.children if child.start < start]
    after = [_sibling(child) for child in parent.children if child.end > end]
    mention = Tree(MENTION + covered[0] if len(covered) == 1 else MENTION)
    return Tree(parent.label, (*before[-REACH:], mention, *after[:REACH]))


def _sibling(node: Constituent) -> Tree:
    return Tree(node.label, tuple(Tree(child.label) for child in node.children))


def fragments(tree: Tree) -> dict[Tree, float]:
    """A vector of unit length, such that the dot product of two is the normalised kernel of their trees."""
    vector: dict[Tree, float] = {}

    def rooted(node: Tree) -> list[tuple[Tree, int]]:
        """The fragments whose top is this node, each with its number of productions."""
        if not node.children:
            return []
        options = [[(Tree(child.label), 0), *rooted(child)] for child in node.children]
        found = [
            (Tree(node.label, tuple(part for part, _ in parts)), 1 + sum(size for _, size in parts))
            for parts in product(*options)
        ]
        for fragment, size in found:
            vector[fragment] = vector.get(fragment, 0) + DECAY ** (size / 2)
        return found

    rooted(tree)
    length = hypot(*vector.values())
    return {fragment: weight / length for fragment, weight in vector.items()}
