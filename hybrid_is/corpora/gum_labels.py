"""How gum-is gets the ISNotes scheme's labels from GUMBridge's annotation and GUM's trees.

This defines a data set, so it must not follow the editable rules: figures stay comparable only while it stands still.
"""

import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from hybrid_is.core.document import Document, Mention, Word

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "ADJ"})
GENERIC_PRONOUNS = frozenset({"one", "anyone", "anybody", "everyone", "everybody"})
CALENDAR = re.compile(
    r"\d{4}s?|today|yesterday|tomorrow|tonight|(mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|january|february|march|april|may|june|july|august|september|october|november|december",
    re.IGNORECASE,
)


class Referent(NamedTuple):
    """What GUMBridge's annotators say about a mention."""

    mention: Mention
    entity: int  # counted from 1, in order of first mention
    kind: str  # the entity type, such as place
    status: str  # new, giv, acc, auto or split
    article: str  # the title of its Wikipedia article, or empty
    bridges: Mapping[int, tuple[str, ...]]  # anchor entity -> subtypes
    parts: tuple[int, ...]  # the entities that are its split antecedents


def labels(document: Document, referents: Sequence[Referent], well_known: Container[str]) -> list[str]:
    """A label for each referent. They stand in document order, and `well_known` holds titles of articles."""
    first = {referent.entity: referent for referent in reversed(referents)}
    accessible: dict[int, list[Mention]] = defaultdict(list)  # by head, the mentions so far that are not new
    found = {}
    for referent in sorted(referents, key=lambda referent: referent.mention.end - referent.mention.start):
        mention = referent.mention
        if first[referent.entity] is not referent or referent.parts or _is_deictic(document, referent):
            label = "old"
        elif any("comparison-relative" in subtypes for subtypes in referent.bridges.values()):
            label = "mediated/comparative"
        elif _has_nested(mention, _modifiers(document, mention), accessible):
            label = "mediated/synt"
        elif _has_nested(mention, _conjuncts(document, mention, referents), accessible):
            label = "mediated/aggregate"
        elif referent.bridges:
            label = "mediated/bridging"
        else:
            label = "mediated/knowledge" if _is_known(document, referent, well_known) else "new"
        found[mention] = label
        if label != "new":
            accessible[mention.head].append(mention)
    return [found[referent.mention] for referent in referents]


def _dependents(document: Document, mention: Mention) -> dict[int, Word]:
    """The words of a mention that depend on its head."""
    return {at: document.words[at] for at in document.dependents[mention.head] if mention.start <= at < mention.end}


def _has_nested(mention: Mention, heads: Sequence[int], mentions: Mapping[int, list[Mention]]) -> bool:
    return any(
        mention.start <= other.start and other.end <= mention.end and other != mention
        for head in heads
        for other in mentions.get(head, ())
    )


def _is_deictic(document: Document, referent: Referent) -> bool:
    mention = referent.mention
    head = document.words[mention.head]
    if head.upos != "PRON" or any(word.deprel == "conj" for word in _dependents(document, mention).values()):
        return False
    generic = mention.end - mention.start == 1 and head.lemma.lower() in GENERIC_PRONOUNS
    return head.feats.get("Person") in ("1", "2") or (not referent.bridges and (referent.status == "acc" or generic))


def _modifiers(document: Document, mention: Mention) -> list[int]:
    """The heads of the modifiers that can make a mention syntactically mediated."""
    head = document.words[mention.head]
    return [
        position
        for position, word in _dependents(document, mention).items()
        if head.upos in NOMINAL
        and (
            word.deprel == "nmod:poss"
            or (word.deprel == "nmod" and not word.upos == head.upos == "PROPN")
            or (word.deprel == "compound" and word.upos == "PROPN" != head.upos)
        )
    ]


def _conjuncts(document: Document, mention: Mention, referents: Sequence[Referent]) -> list[int]:
    """The heads of a coordination's conjuncts, if a later one is a mention."""
    later = [position for position, word in _dependents(document, mention).items() if word.deprel == "conj"]
    headed = {at: [other.mention for other in referents if other.mention.head == at] for at in later}
    if document.words[mention.head].upos in NOMINAL and _has_nested(mention, later, headed):
        return [mention.head, *later]
    return []


def _is_known(document: Document, referent: Referent, well_known: Container[str]) -> bool:
    head, dependents = document.words[referent.mention.head], _dependents(document, referent.mention).values()
    if any(word.deprel == "det" and word.feats.get("Definite") == "Ind" for word in dependents):
        return False
    one_word_place = referent.kind == "place" and referent.article != "" and "_" not in referent.article
    dated = [head, *dependents] if head.upos == "NUM" else [head]
    return (
        referent.status == "acc"
        or (head.upos == "PROPN" and (referent.article in well_known or one_word_place))
        or (referent.kind == "time" and any(CALENDAR.fullmatch(word.form) for word in dated))
    )
