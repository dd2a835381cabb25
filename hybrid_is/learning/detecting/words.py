"""What the detector knows of each word."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from hybrid_is.core.document import ROOT, Document, Word
from hybrid_is.learning.vocabulary import Columns
from hybrid_is.linguistics.features.relations import extents

TELLING_FEATURES = ("Number", "PronType", "Poss", "VerbForm")
TELLING_RELATIONS = frozenset({"cop", "det", "case", "conj", "nsubj", "appos", "cc", "nmod:poss"})


class Edges(NamedTuple):
    """For each word, the tops of the largest subtrees that start and that end with it; or ROOT."""

    opening: list[int]
    closing: list[int]


def edges_of(document: Document) -> Edges:
    edges = Edges([ROOT] * len(document.words), [ROOT] * len(document.words))
    bounds = extents(document)
    for top in sorted(range(len(bounds)), key=lambda at: bounds[at][1] - bounds[at][0]):
        if (span := bounds[top])[0] < span[1]:
            edges.opening[span[0]] = edges.closing[span[1] - 1] = top
    return edges


@lru_cache(maxsize=4096)
def _shape(form: str) -> str:
    kinds = (
        "9" if letter.isdigit() else "A" if letter.isupper() else "a" if letter.isalpha() else "."
        for letter in form[:2]
    )
    return "".join(kinds)


def word_columns(document: Document, edges: Edges) -> Columns:
    words = document.words
    nobody = Word("", "", "", "", {}, ROOT, "", 0)
    padded = (*words, nobody)  # so that ROOT finds a word
    governors = [padded[word.head] for word in words]
    forms, lemmas = [word.form.lower() for word in words], [word.lemma.lower() for word in words]
    free_uses = Counter(lemma for lemma, word in zip(lemmas, words, strict=True) if word.deprel != "compound")
    return {
        "form": forms,
        "ending": [form[-3:] for form in forms],
        "shape": [_shape(word.form) + (" " if word.space_after else "") for word in words],
        "tag": [" ".join([word.upos, *(word.feats.get(name, "") for name in TELLING_FEATURES)]) for word in words],
        "relation": [word.deprel for word in words],
        "distance": [0 if word.head == ROOT else max(-5, min(word.head - at, 5)) for at, word in enumerate(words)],
        "governor": [word.lemma.lower() for word in governors],
        "tags": [f"{word.upos} {word.deprel} {above.upos}" for word, above in zip(words, governors, strict=True)],
        "dependents": [
            " ".join(sorted(TELLING_RELATIONS.intersection([words[at].deprel for at in below]))) if below else ""
            for below in document.dependents
        ],
        "opens": [padded[top].deprel for top in edges.opening],
        "closes": [padded[top].deprel for top in edges.closing],
        "free_uses": [min(free_uses[lemma], 4) for lemma in lemmas],
    }
