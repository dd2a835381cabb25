"""The noun phrases of a Portuguese tree, with the bounds that Summ-it gives its markables."""

from hybrid_is.core.document import Document, Span
from hybrid_is.linguistics.brackets import CLOSERS, MARKS, balanced
from hybrid_is.linguistics.features.relations import base, extents
from hybrid_is.linguistics.lexicon import word_lists
from hybrid_is.linguistics.pt.terms import Terms, terms_of

BEFORE = frozenset({"det", "amod", "nummod", "compound"})
AFTER = BEFORE | {"nmod", "acl", "flat", "fixed", "appos"}
PARTS_OF_PHRASES = frozenset({"det", "amod", "nummod", "compound", "flat", "fixed", "goeswith", "expl", "case", "mark"})


def phrases(document: Document) -> dict[Span, str]:
    """One phrase for each noun, name and pronoun, and one more around a coordination.

    An apposition is part of the phrase before it, and a phrase itself only if it has a determiner.
    """
    terms, subtrees = terms_of(document), extents(document)
    found: dict[Span, str] = {}
    for head in range(len(document.words)):
        if _heads_phrase(document, terms, head):
            start = _start(document, terms, subtrees, head)
            for kind, conjuncts in (("plain", False), ("with conj", True)):
                end = _end(document, terms, subtrees, head, conjuncts=conjuncts)
                found.setdefault(balanced(document, start, end), kind)
    return found


def _heads_phrase(document: Document, terms: Terms, head: int) -> bool:
    word, first = document.words[head], terms.starts[head]
    is_inside_name = first - 1 in terms.name_ends and terms.name_ends[first - 1] > first
    if base(word.deprel) in PARTS_OF_PHRASES or is_inside_name or _is_idiom(document, terms, head):
        return False
    if any(document.words[at].deprel == "det" for at in document.dependents[head] if at < head):
        return word.feats.get("PronType") != "Rel" and word.feats.get("VerbForm") != "Fin"
    if word.upos == "PRON":
        return word.feats.get("PronType") not in ("Rel", "Int") and word.lemma not in ("se", "que")
    return word.upos in ("NOUN", "PROPN", "NUM", "SYM", "X") and word.deprel != "appos"


def _is_idiom(document: Document, terms: Terms, head: int) -> bool:
    """Whether it only looks like a description: "ao longo de", "ao sair", or "o que" taking up a whole clause."""
    word, at = document.words[head], terms.starts[head]
    if word.lemma == "o":
        return word.deprel in ("appos", "parataxis") and [term.text for term in terms.all[at + 1 : at + 2]] == ["que"]
    if at < 2 or terms.all[at - 1].lemma != "o":
        return False
    preposition = terms.all[at - 2].text
    is_gerund = preposition == "a" and word.feats.get("VerbForm") == "Inf"
    return is_gerund or f"{preposition}+{terms.all[at].text}" in word_lists("pt")["idiom"]


def _start(document: Document, terms: Terms, subtrees: list[Span], head: int) -> int:
    """Its determiners and modifiers, and the article inside a contraction that the parser left whole."""
    start = head
    for at in reversed([at for at in document.dependents[head] if at < head]):
        word, last = document.words[at], terms.all[terms.starts[at + 1] - 1]
        if word.deprel == "case":
            return at if last.tag == "DET" and word.head == head and at < start else start
        if base(word.deprel) in BEFORE:
            start = min(start, subtrees[at][0])
    return start


def _end(document: Document, terms: Terms, subtrees: list[Span], head: int, *, conjuncts: bool) -> int:
    """Its modifiers and appositions, up to the first modifier that a comma sets off. A name is never cut."""
    end = head + 1
    if (name_end := terms.name_ends.get(terms.starts[head])) is not None:
        end = terms.all[name_end - 1].word + 1
    for at in document.dependents[head]:
        word, relation = document.words[at], base(document.words[at].deprel)
        if at < head or relation == "punct":
            continue
        mark = terms.all[terms.starts[min(subtrees[at][0], at)] - 1]
        is_set_off = mark.tag == "PUNCT" and mark.text not in MARKS and relation != "appos"
        is_conjunct = relation == "conj" and conjuncts and word.upos != "VERB"
        if not is_conjunct and (relation not in AFTER or is_set_off):
            break
        is_whole = relation == "acl" or word.upos == "ADJ" or mark.text in CLOSERS
        end = max(end, subtrees[at][1] if is_whole else _end(document, terms, subtrees, at, conjuncts=True))
        if end < subtrees[at][1]:
            break
    return end
