"""From a Penn tree to dependencies in which prepositions and `be` are heads, the style that `universal` converts."""

import re
from collections.abc import Sequence

from hybrid_is.core.document import Constituent, Span
from hybrid_is.formats.to_ud import english_words as words
from hybrid_is.formats.to_ud.nodes import Node
from hybrid_is.formats.to_ud.penn_relations import ANYWHERE, ASIDES, CLAUSES, IN_NOMINALS, NOMINAL, Phrase, relations

_NOUNS = "NN NNS NNP NNPS NX NML PRP EX WP"
_VERBS = "VB VBD VBG VBN VBP VBZ"

# For each phrase, the kinds of child to look for in turn: < takes the first such child, and > the last.
_HEADS = {
    "S": ("<VP", "<S SINV SQ SBARQ", f"<{_VERBS} MD", ">ADJP NP PP UCP SBAR ADVP FRAG"),
    "SINV": ("<VP", f"<{_VERBS} MD", "<S SINV ADJP NP"),
    "SQ": ("<VP", f"<{_VERBS} MD", "<SQ S"),
    "SBAR": ("<S SQ SINV SBAR SBARQ FRAG VP",),
    "SBARQ": ("<SQ S SINV SBARQ FRAG VP",),
    "VP": (f"<{_VERBS} VP", "<MD TO", "<JJ NN NNS ADJP NP"),
    "PP": ("<IN TO VBG VBN RP SYM", "<PP"),
    "WHPP": ("<IN TO",),
    "ADJP": ("<ADJP", ">JJ JJR JJS VBN VBG", ">NN NNS NNP $ QP CD", ">RB RBR RBS"),
    "WHADJP": (">JJ ADJP",),
    "ADVP": ("<ADVP", ">RB RBR RBS", ">JJ JJR JJS IN RP"),
    "WHADVP": (">RB JJ", ">WRB"),
    "QP": ("<$", ">CD", ">NN NNS", ">JJ DT"),
    "FRAG": ("<S VP", "<NP", "<ADJP PP SBAR"),
    "NP": (f">{_NOUNS}", "<NP WHNP", "<$ #", ">CD", ">JJ JJR JJS ADJP QP VBG FW", ">DT WDT"),
}
_SEARCHES = {phrase: [(rule[0], frozenset(rule[1:].split())) for rule in rules] for phrase, rules in _HEADS.items()}


def dependencies(root: Constituent, forms: Sequence[str], names: Sequence[Span] = ()) -> list[Node]:
    """The words of a tree, each attached to its head."""
    nodes: list[Node] = []
    named = set(names)

    def convert(constituent: Constituent) -> Phrase:
        kind, *functions = re.split(r"(?<=\w)[-=|](?=\w)", constituent.label)
        if not constituent.children:
            nodes.append(node := Node(len(nodes), forms[len(nodes)], kind))
            return Phrase(kind, frozenset(), node, node, node)
        children = [convert(child) for child in constituent.children]
        if kind in NOMINAL:
            children = _group_names(children, named, root.start)
        return Phrase(kind, frozenset(functions), _join(kind, children), children[0].first, children[-1].last)

    convert(root)
    return nodes


def _group_names(children: list[Phrase], names: set[Span], offset: int) -> list[Phrase]:
    """Penn noun phrases are flat, so a named entity among the modifiers shows which of them belong together."""
    places = {child.head.position + offset: place for place, child in enumerate(children) if child.kind[:2] == "NN"}
    for start, end in sorted(names, reverse=True) if len(places) > 2 else ():
        if end - start > 1 and all(position in places for position in range(start, end + 1)):
            run = children[places[start] : places[end]]
            group = Phrase("NML", frozenset(), _join("NML", run), run[0].first, run[-1].last)
            children[places[start] : places[end]] = [group]
            places = {position: place for position, place in places.items() if position < start}
    return children


def _join(kind: str, children: list[Phrase]) -> Node:
    groups = _conjuncts(kind, children) if len(children) > 1 else []
    return _coordinate(kind, children, groups) if groups else _subordinate(kind, children)


def _subordinate(kind: str, children: list[Phrase]) -> Node:
    """Attach the children of a phrase to the one that heads it."""
    if len(children) == 1:
        return children[0].head
    place = _head_of(kind, children)
    head = children[place]
    for node, label in relations(kind, children, place).items():
        node.attach(head.head, label)
    return head.head


def _conjuncts(kind: str, children: list[Phrase]) -> list[list[Phrase]]:
    """The runs of children between conjunctions and commas, if the phrase is a coordination."""
    content = [place for place, child in enumerate(children) if child.kind not in ASIDES]
    inner = children[content[0] : content[-1]] if content else []
    joined = [place for place, child in enumerate(inner, content[0] if content else 0) if _is_conjunction(child)]
    kinds = {children[place].kind for place in content}
    listed = len(content) > 2 and kinds == {"NP"} and sum(child.kind == "," for child in inner) >= len(content) - 1
    if not joined and not listed and not (kind == "VP" and kinds == {"VP"} and len(content) > 1):
        return []
    groups: list[list[Phrase]] = [[]]
    for place, child in enumerate(children):
        separates = child.kind in (",", ":") and (not joined or place < joined[-1])
        if _is_conjunction(child) or separates or (not joined and groups[-1] and child.kind == kind):
            groups.append([])
        if not _is_conjunction(child) and not separates:
            groups[-1].append(child)
    groups = [group for group in groups if any(child.kind not in ASIDES for child in group)]
    return groups if len(groups) > 1 else []


def _is_conjunction(phrase: Phrase) -> bool:
    return phrase.kind in ("CC", "CONJP") or (phrase.kind == "SYM" and phrase.head.form == "/")


def _coordinate(kind: str, children: list[Phrase], groups: list[list[Phrase]]) -> Node:
    """The first conjunct heads the others. What they share stays outside, as in `the red and blue flags`."""
    groups = [group for group in groups if any(child.kind not in ("ADVP", "RB") for child in group)] or groups
    before, after = groups[0], groups[-1]
    modifiers = kind in NOMINAL and len(after) > 1 and before[-1].kind in IN_NOMINALS
    if modifiers or (kind == "VP" and before[-1].kind[:2] == after[0].kind[:2] == "VB"):
        groups = [before[-1:], *groups[1:-1], after[:1]]
    elif kind in CLAUSES or kind in ("VP", "PP"):
        groups[0] = [child for child in before if child.kind == after[0].kind][-1:] or before
    heads = [_subordinate(kind, group) for group in groups]
    for head in heads[1:]:
        head.attach(heads[0], "conj")
    grouped = {child.head for group in groups for child in group}
    start, end = children.index(groups[0][0]), children.index(groups[-1][-1]) + 1
    for child in children[start:end]:
        if child.head not in grouped:
            child.head.attach(heads[0], "cc" if _is_conjunction(child) else ANYWHERE.get(child.kind, "dep"))
    core = next(child for child in groups[0] if child.head is heads[0])
    whole = core._replace(first=children[start].first, last=children[end - 1].last)
    return _subordinate(kind, [*children[:start], whole, *children[end:]])


def _head_of(kind: str, children: list[Phrase]) -> int:
    kinds = [child.kind for child in children]
    if kind == "VP" and "VP" in kinds:
        place = kinds.index("VP")
        if all(child.head.lower in words.AUXILIARIES for child in children[:place] if child.kind[:2] == "VB"):
            return place
    places = [place for place, child in enumerate(children) if child.kind not in ASIDES] or list(range(len(kinds)))
    if kind in NOMINAL:
        places = [place for place in places if children[place].last.tag != "POS"] or places
        if kinds[places[0]] == "NP" and len(places) > 1 and children[places[1]].first is not children[places[1]].last:
            return places[0]
    for direction, wanted in _SEARCHES.get("NP" if kind in NOMINAL else kind, ()):
        for place in places if direction == "<" else reversed(places):
            if kinds[place] in wanted:
                return place
    return places[-1 if kind in NOMINAL or kind in ("ADJP", "ADVP") else 0]
