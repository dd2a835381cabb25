"""From a Penn tree to dependencies in which prepositions and `be` are heads, the style that `universal` converts.

Function tags are used where a tree has them, and the order of the phrases decides where it does not.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hybrid_is.document import Constituent, Span
from hybrid_is.formats import english_words as words
from hybrid_is.formats.nodes import Node
from hybrid_is.formats.penn_tags import PUNCTUATION

_NOUNS = "NN NNS NNP NNPS NX NML PRP EX WP"
_VERBS = "VB VBD VBG VBN VBP VBZ"
_NOMINAL = frozenset({"NP", "NX", "NML", "NAC", "WHNP"})
_CLAUSES = frozenset({"S", "SBAR", "SBARQ", "SINV", "SQ"})
_ADVERBIAL = frozenset({"TMP", "ADV", "EXT", "LOC", "MNR", "DIR", "PRP"})
_ASIDES = frozenset({"PRN", "INTJ", "UH", "EDITED", "LST", "LS", "CC", "CONJP"}) | PUNCTUATION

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
_ANYWHERE = {
    **dict.fromkeys(PUNCTUATION, "punct"),
    **{"CC": "cc", "CONJP": "cc", "POS": "case", "PRT": "prt", "RP": "prt", "PRP$": "poss", "WP$": "poss"},
    **{"INTJ": "intj", "UH": "intj", "LST": "intj", "LS": "intj", "EDITED": "reparandum", "PDT": "predet"},
    **dict.fromkeys(("PP", "WHPP"), "prep"),
    **dict.fromkeys(("ADVP", "WHADVP", "RB", "RBR", "RBS", "WRB"), "advmod"),
}
_IN_NOMINALS = {
    **dict.fromkeys(("DT", "WDT", "WP"), "det"),
    **dict.fromkeys(("CD", "QP"), "nummod"),
    **dict.fromkeys(("JJ", "JJR", "JJS", "ADJP", "WHADJP", "VBN", "VBG", "VBD", "UCP", "AFX"), "amod"),
}


class Phrase(NamedTuple):
    """A constituent whose words already depend on its head word."""

    kind: str
    functions: frozenset[str]
    head: Node
    first: Node
    last: Node

    def has(self, *labels: str) -> bool:
        return any(child.label in labels for child in self.head.children)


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
        if kind in _NOMINAL:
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
    labels = [_label(kind, children, index, place) if index != place else "" for index in range(len(children))]
    for child, label in zip(children, labels, strict=True):
        if label:
            child.head.attach(head.head, label)
    return head.head


def _conjuncts(kind: str, children: list[Phrase]) -> list[list[Phrase]]:
    """The runs of children between conjunctions and commas, if the phrase is a coordination."""
    content = [place for place, child in enumerate(children) if child.kind not in _ASIDES]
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
    groups = [group for group in groups if any(child.kind not in _ASIDES for child in group)]
    return groups if len(groups) > 1 else []


def _is_conjunction(phrase: Phrase) -> bool:
    return phrase.kind in ("CC", "CONJP") or (phrase.kind == "SYM" and phrase.head.form == "/")


def _coordinate(kind: str, children: list[Phrase], groups: list[list[Phrase]]) -> Node:
    """The first conjunct heads the others. What they share stays outside, as in `the red and blue flags`."""
    groups = [group for group in groups if any(child.kind not in ("ADVP", "RB") for child in group)] or groups
    before, after = groups[0], groups[-1]
    modifiers = kind in _NOMINAL and len(after) > 1 and before[-1].kind in _IN_NOMINALS
    if modifiers or (kind == "VP" and before[-1].kind[:2] == after[0].kind[:2] == "VB"):
        groups = [before[-1:], *groups[1:-1], after[:1]]
    elif kind in _CLAUSES or kind in ("VP", "PP"):
        groups[0] = [child for child in before if child.kind == after[0].kind][-1:] or before
    heads = [_subordinate(kind, group) for group in groups]
    for head in heads[1:]:
        head.attach(heads[0], "conj")
    grouped = {child.head for group in groups for child in group}
    start, end = children.index(groups[0][0]), children.index(groups[-1][-1]) + 1
    for child in children[start:end]:
        if child.head not in grouped:
            child.head.attach(heads[0], "cc" if _is_conjunction(child) else _ANYWHERE.get(child.kind, "dep"))
    core = next(child for child in groups[0] if child.head is heads[0])
    whole = core._replace(first=children[start].first, last=children[end - 1].last)
    return _subordinate(kind, [*children[:start], whole, *children[end:]])


def _head_of(kind: str, children: list[Phrase]) -> int:
    kinds = [child.kind for child in children]
    if kind == "VP" and "VP" in kinds:
        place = kinds.index("VP")
        if all(child.head.lower in words.AUXILIARIES for child in children[:place] if child.kind[:2] == "VB"):
            return place
    places = [place for place, child in enumerate(children) if child.kind not in _ASIDES] or list(range(len(kinds)))
    if kind in _NOMINAL:
        places = [place for place in places if children[place].last.tag != "POS"] or places
        if kinds[places[0]] == "NP" and len(places) > 1 and children[places[1]].first is not children[places[1]].last:
            return places[0]
    for direction, wanted in _SEARCHES.get("NP" if kind in _NOMINAL else kind, ()):
        for place in places if direction == "<" else reversed(places):
            if kinds[place] in wanted:
                return place
    return places[-1 if kind in _NOMINAL or kind in ("ADJP", "ADVP") else 0]


def _label(kind: str, children: list[Phrase], place: int, head_place: int) -> str:
    child, head, follows = children[place], children[head_place], place > head_place
    if kind in ("PP", "WHPP") and follows and head.kind != "PP" and child.kind not in _ASIDES:
        if all(other.kind in _ASIDES or other.kind in ("RB", "IN") for other in children[head_place + 1 : place]):
            if child.kind in ("IN", "TO") and place + 1 < len(children):
                return "fixed"
            if child.kind != "RB" or place + 1 == len(children):
                return "pcomp" if child.kind in _CLAUSES or child.kind in ("PP", "VP") else "pobj"
    if child.kind in _ANYWHERE:
        return _ANYWHERE[child.kind]
    if child.kind == "PRN":
        if child.head.tag == "CD":
            return "dep"
        return "appos" if kind in _NOMINAL and child.head.tag[:2] == "NN" else "parataxis"
    if kind in _NOMINAL:
        return _in_nominal(child, follows)
    if kind == "QP":
        return "compound" if child.kind == "CD" and not follows else "nummod" if child.kind == "CD" else "advmod"
    if kind in _CLAUSES or kind == "VP":
        return _in_clause(kind, children, place, head_place)
    if child.kind in _CLAUSES:
        return "parataxis" if kind not in ("ADJP", "ADVP") else _complement(child)
    if kind in ("ADJP", "ADVP", "WHADJP"):
        return "npadvmod" if child.kind in _NOMINAL or child.kind[:2] == "NN" else "advmod"
    return "dep"


def _in_nominal(child: Phrase, follows: bool) -> str:
    if child.last.tag == "POS" and not follows:
        return "poss"
    if follows and (child.kind in _CLAUSES or child.kind in ("VP", "RRC")):
        is_relative = child.kind == "SBAR" and (child.first.tag[0] == "W" or child.first.label != "mark")
        return "relcl" if is_relative else "acl"
    if follows and child.kind in _NOMINAL:
        return "npadvmod" if child.functions & _ADVERBIAL or _is_time(child) or child.head.tag == "PRP" else "appos"
    return _IN_NOMINALS.get(child.kind, "dep" if follows else "compound")


def _in_clause(kind: str, children: list[Phrase], place: int, head_place: int) -> str:
    child, head, follows = children[place], children[head_place], place > head_place
    if child.kind in ("MD", "TO") or (child.kind[:2] == "VB" and not follows):
        return "aux"
    if child.kind in ("IN", "DT"):
        return "mark" if kind == "SBAR" else "advmod"
    if "VOC" in child.functions:
        return "vocative"
    if child.kind in ("WHNP", "WHADJP") and not follows:
        return _gap(child, head)
    if place == _subject(kind, children, head_place):
        return "expl" if child.head.tag == "EX" else "csubj" if child.kind in _CLAUSES else "nsubj"
    is_copula = head.head.lower in words.BE and head.first is head.last
    if child.kind in _CLAUSES or child.kind == "VP":
        if child.functions & _ADVERBIAL or child.first.lower in words.SUBORDINATORS:
            return "advcl"
        if kind == "VP" and follows:
            return "advcl" if children[place - 1].kind == "," and not child.has("nsubj") else _complement(child)
        if child.kind == "SBAR" or not child.has("nsubj", "expl"):
            return "parataxis" if follows else "advcl"
        return "ccomp" if not follows and head.head.lower in words.REPORTING else "parataxis"
    if child.kind in _NOMINAL:
        if child.functions & _ADVERBIAL or (_is_time(child) and not is_copula) or not follows or head.kind == "VP":
            return "npadvmod"
        following = children[place + 1 : place + 2]
        if is_copula or "PRD" in child.functions:
            return "attr"
        takes_two = (
            following and following[0].kind == "NP" and not following[0].functions and not _is_time(following[0])
        )
        return "dative" if takes_two else "dobj"
    return "acomp" if child.kind in ("ADJP", "JJ", "UCP") and follows else "advcl" if child.kind == "ADJP" else "dep"


def _subject(kind: str, children: list[Phrase], head_place: int) -> int | None:
    """The child with the function tag, else the noun phrase or clause nearest before the verb, or after it."""
    for place, child in enumerate(children):
        if "SBJ" in child.functions and place != head_place:
            return place
    if kind in ("VP", "SBAR", "SBARQ") or children[head_place].has("nsubj", "csubj", "expl"):
        return None
    places = [*range(head_place - 1, -1, -1), *(range(head_place + 1, len(children)) if kind != "S" else ())]
    nominals = [place for place in places if children[place].kind == "NP" and not children[place].functions]
    clauses = [
        place for place in places[:1] if children[place].kind in ("S", "SBAR") and children[head_place].kind == "VP"
    ]
    return next(iter(sorted(nominals, key=lambda place: _is_time(children[place])) + clauses), None)


def _gap(child: Phrase, clause: Phrase) -> str:
    """The role that is missing from the clause after a wh-phrase."""
    if not clause.has("nsubj", "csubj", "expl") and clause.first.tag != "TO":
        return "nsubj"
    return "attr" if clause.head.lower in words.BE else "dobj"


def _complement(clause: Phrase) -> str:
    is_small = clause.head.tag[:2] != "VB" and clause.kind == "S"
    return "oprd" if is_small else "ccomp" if clause.kind != "S" or clause.has("nsubj", "expl") else "xcomp"


def _is_time(phrase: Phrase) -> bool:
    """Whether a noun phrase without function tags looks like `last week` or `Monday`."""
    if phrase.head.lower in words.DAYS:
        return True
    return phrase.head.lower in words.PERIODS and phrase.first.lower in (
        "last",
        "next",
        "this",
        "every",
        "each",
        "that",
    )
