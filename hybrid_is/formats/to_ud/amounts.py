"""Sums of money and ranges. UD heads `$40 million` by its currency, and other trees by its last number."""

from collections.abc import Sequence

from hybrid_is.formats.to_ud.nodes import Node

_UNITS = ("%", "percent")


def place_currency(node: Node, nodes: Sequence[Node]) -> None:
    """The sign heads the numbers after it."""
    if node.tag != "$":
        return
    run = [node]
    while (after := run[-1].position + 1) < len(nodes) and nodes[after].tag == "CD":
        run.append(nodes[after])
    tops = [word for word in run if word.head not in run]
    if len(run) < 2 or any(_is_below(top, other) for top in tops for other in run if other is not top):
        return
    node.attach(tops[-1].head, tops[-1].label)
    for number in run[1:]:
        for child in [child for child in number.children if child not in run]:
            child.attach(node)
    run[-1].attach(node, "nummod")
    for number in run[1:-1]:
        number.attach(run[-1], "compound")


def part_amounts(node: Node, nodes: Sequence[Node]) -> None:
    """In `rose from $4 to $5` and `fell 3% to 5 dollars`, parsers read one range. Each is a phrase of its own."""
    second = node.head
    if (
        node.lower != "to"
        or node.label not in ("quantmod", "advmod")
        or second is None
        or second.position < node.position
    ):
        return
    if second.tag == "CD" and second.label == "nummod" and second.head:
        second = second.head
    before = [
        child for above in (second, node.head) if above for child in above.children if child.position < node.position
    ]
    first = next((child for child in reversed(before) if child.tag == "$" or child.lower in _UNITS), None)
    above = second.head
    if first is None or above is None:
        return
    is_from = above.lower == "from" and above.head is not None
    first.attach(above, second.label)
    for child in before:
        if child is not first and child.position < first.position + 1:
            child.attach(first)
    node.attach(above.head if is_from else above if above.tag[:2] in ("VB", "RB") else first, "prep")
    second.attach(node, "pobj")


def _is_below(node: Node, other: Node) -> bool:
    while node.head is not None:
        if (node := node.head) is other:
            return True
    return False
