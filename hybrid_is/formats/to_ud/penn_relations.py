"""The relation that a child of a Penn phrase bears to the child that heads it.

Function tags are used where a tree has them, and the order of the phrases decides where it does not.
"""

from typing import NamedTuple

from hybrid_is.formats.to_ud import english_words as words
from hybrid_is.formats.to_ud.nodes import Node
from hybrid_is.formats.to_ud.penn_tags import PUNCTUATION

NOMINAL = frozenset({"NP", "NX", "NML", "NAC", "WHNP"})
CLAUSES = frozenset({"S", "SBAR", "SBARQ", "SINV", "SQ"})
_ADVERBIAL = frozenset({"TMP", "ADV", "EXT", "LOC", "MNR", "DIR", "PRP"})
ASIDES = frozenset({"PRN", "INTJ", "UH", "EDITED", "LST", "LS", "CC", "CONJP"}) | PUNCTUATION
ANYWHERE = {
    **dict.fromkeys(PUNCTUATION, "punct"),
    **{"CC": "cc", "CONJP": "cc", "POS": "case", "PRT": "prt", "RP": "prt", "PRP$": "poss", "WP$": "poss"},
    **{"INTJ": "intj", "UH": "intj", "LST": "intj", "LS": "intj", "EDITED": "reparandum", "PDT": "predet"},
    **dict.fromkeys(("PP", "WHPP"), "prep"),
    **dict.fromkeys(("ADVP", "WHADVP", "RB", "RBR", "RBS", "WRB"), "advmod"),
}
IN_NOMINALS = {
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


def relations(kind: str, children: list[Phrase], head_place: int) -> dict[Node, str]:
    """The label of each child but the head, in the style of spaCy's English pipelines."""
    subject = _subject(kind, children, head_place) if kind in CLAUSES or kind == "VP" else None
    return {
        child.head: _relation(kind, children, place, head_place, is_subject=place == subject)
        for place, child in enumerate(children)
        if place != head_place
    }


def _relation(kind: str, children: list[Phrase], place: int, head_place: int, *, is_subject: bool) -> str:
    child, head, follows = children[place], children[head_place], place > head_place
    if child.head.tag == "EX":
        return "expl"
    if kind in ("PP", "WHPP") and follows and head.kind != "PP" and _is_governed(children, place, head_place):
        if child.kind in ("IN", "TO") and place + 1 < len(children):
            return "fixed"
        return "pcomp" if child.kind in CLAUSES or child.kind in ("PP", "VP") else "pobj"
    if is_subject:
        return "csubj" if child.kind in CLAUSES else "nsubj"
    if child.kind in ANYWHERE:
        return ANYWHERE[child.kind]
    if child.kind == "PRN":
        if child.head.tag == "CD":
            return "dep"
        return "appos" if kind in NOMINAL and child.head.tag[:2] == "NN" else "parataxis"
    if kind in NOMINAL:
        return _in_nominal(child, follows)
    if kind == "QP":
        return "compound" if child.kind == "CD" and not follows else "nummod" if child.kind == "CD" else "advmod"
    if kind in CLAUSES or kind == "VP":
        return _in_clause(kind, children, place, head_place)
    if child.kind in CLAUSES:
        return "parataxis" if kind not in ("ADJP", "ADVP") else _complement(child)
    if kind in ("ADJP", "ADVP", "WHADJP"):
        return "npadvmod" if child.kind in NOMINAL or child.kind[:2] == "NN" else "advmod"
    return "dep"


def _is_governed(children: list[Phrase], place: int, head_place: int) -> bool:
    """Whether a child is the first of any weight after a preposition."""
    kind, between = children[place].kind, children[head_place + 1 : place]
    is_light = kind in ASIDES or (kind == "RB" and place + 1 < len(children))
    return not is_light and all(other.kind in ASIDES or other.kind in ("RB", "IN") for other in between)


def _in_nominal(child: Phrase, follows: bool) -> str:
    if child.last.tag == "POS" and not follows:
        return "poss"
    if follows and (child.kind in CLAUSES or child.kind in ("VP", "RRC")):
        is_relative = child.kind == "SBAR" and (child.first.tag[0] == "W" or child.first.label != "mark")
        return "relcl" if is_relative else "acl"
    if follows and child.kind == "CD":
        return "nummod"
    if follows and child.kind in NOMINAL:
        return "npadvmod" if child.functions & _ADVERBIAL or _is_time(child) or child.head.tag == "PRP" else "appos"
    return IN_NOMINALS.get(child.kind, "dep" if follows else "compound")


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
    is_copula = head.head.lower in words.BE and head.first is head.last
    if child.kind in CLAUSES or child.kind == "VP":
        if child.functions & _ADVERBIAL or child.first.lower in words.SUBORDINATORS:
            return "advcl"
        if kind == "VP" and follows:
            return "advcl" if children[place - 1].kind == "," and not child.has("nsubj") else _complement(child)
        if child.kind == "SBAR" or not child.has("nsubj", "expl"):
            return "parataxis" if follows else "advcl"
        return "ccomp" if not follows and head.head.lower in words.REPORTING else "parataxis"
    if child.kind in NOMINAL:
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
