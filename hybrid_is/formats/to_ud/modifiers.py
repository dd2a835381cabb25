"""The structure that UD gives to English names, dates and hyphenated words, which other trees leave flat.

Each function looks at one word of a sentence, and rearranges its neighbourhood where that applies.
"""

from collections.abc import Sequence

from hybrid_is.formats.to_ud import english_words as lists
from hybrid_is.formats.to_ud.nodes import Node

_MODIFIERS = ("compound", "amod", "nummod", "advmod", "npadvmod")


def group_modifiers(node: Node, nodes: Sequence[Node]) -> None:
    """In `large-scale farming` and `Britney Spears story` the first word modifies the second, not the last."""
    head = node.head
    if head is None or node.label not in _MODIFIERS or head.position < node.position + 2:
        return
    following, after = nodes[node.position + 1 : node.position + 3]
    if following.tag == "HYPH" and following.head is head and after.head is head:
        node.attach(after)
        following.attach(after)
    elif node.tag == "NNP" and head.tag in ("NN", "NNS"):
        while (after := nodes[following.position + 1]).tag[:3] == "NNP" and following.tag[:3] == "NNP":
            following = after
        if following.tag[:3] == "NNP" and following.head is head:
            node.attach(following)


def place_range(node: Node, nodes: Sequence[Node]) -> None:
    """In `ten to twelve` the second number modifies the first, as after any preposition."""
    if node.lower not in ("to", "-", "–") or not 0 < node.position < len(nodes) - 1:
        return
    low, high = nodes[node.position - 1], nodes[node.position + 1]
    if low.tag == high.tag == "CD" and low.head is high and node.head in (low, high):
        low.replace_head("nmod")
        node.attach(high, "case")


def flatten_name(head: Node, nodes: Sequence[Node]) -> None:
    """A person's name is flat under its first word, with any title beside it. `the World Bank` stays a compound."""
    if head.tag != "NNP" or head.label == "flat":
        return
    run = [head]
    while run[0].position and (word := nodes[run[0].position - 1]).tag == "NNP":
        if word.label != "compound" or word.head not in run:
            break
        run.insert(0, word)
    if head.label == "compound" and head.head and head.head.tag == "NNP" and head.head.position == head.position + 1:
        return
    titled = max((place + 1 for place, word in enumerate(run[:-1]) if word.lower in lists.TITLES), default=0)
    name = run[titled:]
    before = nodes[run[0].position - 1]
    if before.tag == "NN" and before.label == "compound" and before.head in run and head.find("det", "poss"):
        before.attach(head)  # `the physician Yang Buwei`
        before.replace_head("appos")
        for word in run[:-1]:
            word.attach(head)
    if any(word.lower in lists.NAME_NOUNS or word.lower in lists.NAME_ADJECTIVES for word in name):
        return
    if not titled and (head.find("det") or any(len(word.form) > 2 and word.form.isupper() for word in name)):
        return
    for word in name[:-1]:
        word.attach(head)
    if len(name) > 1:
        name[0].replace_head("flat")
    for word in name[1:]:
        word.attach(name[0], "flat")
    if titled:
        run[titled - 1].attach(name[0], "nmod:desc")
        for word in run[: titled - 1]:
            word.attach(run[titled - 1])


def place_number(node: Node, nodes: Sequence[Node]) -> None:
    """A date is headed by its day, and a number after a noun names it instead of counting it."""
    head = node.head
    if head is None or node.tag != "CD" or node.label not in ("nummod", "appos", "npadvmod", "compound"):
        return
    if head.lower in lists.MONTHS:
        if len(node.form) <= 2 and abs(node.position - head.position) == 1:
            node.replace_head("npadvmod")
        else:
            node.label = "npadvmod"
    elif head.tag == "CD" and any(child.lower in lists.MONTHS for child in head.children):
        node.label = "npadvmod"
    elif node.label == "nummod" and head.tag[:2] == "NN":
        is_year = len(node.form) == 4 and node.form.isdigit() and head.tag in ("NN", "NNP")
        node.label = "flat" if node.position > head.position else "compound" if is_year else "nummod"
