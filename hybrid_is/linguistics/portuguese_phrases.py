"""The noun phrases of a Portuguese tree, with the bounds that Summ-it gives its markables."""

from hybrid_is.document import Document, Span
from hybrid_is.linguistics.relations import extents
from hybrid_is.linguistics.portuguese_terms import Terms, terms_of
from hybrid_is.linguistics.relations import base

BEFORE = frozenset({"det", "amod", "nummod", "compound"})
AFTER = BEFORE | {"nmod", "acl", "flat", "fixed", "appos"}
PARTS_OF_PHRASES = frozenset({"det", "amod", "nummod", "compound", "flat", "fixed", "goeswith", "expl", "case", "mark"})


def phrases(document: Document) -> dict[Span, str]:
    """One phrase for each noun, name and pronoun, and one more around a coordination."""
    terms, subtrees = terms_of(document), extents(document)
    found: dict[Span, str] = {}
    for head in range(len(document.words)):
        if _heads_phrase(document, terms, head):
            start = _start(document, terms, subtrees, head)
            found[start, _end(document, terms, subtrees, head, conjuncts=False)] = "plain"
            found.setdefault((start, _end(document, terms, subtrees, head, conjuncts=True)), "with conj")
    return found


def _heads_phrase(document: Document, terms: Terms, head: int) -> bool:
    word, first = document.words[head], terms.starts[head]
    is_inside_name = first - 1 in terms.name_ends and terms.name_ends[first - 1] > first
    if base(word.deprel) in PARTS_OF_PHRASES or is_inside_name:
        return False
    if any(document.words[at].deprel == "det" for at in document.dependents[head] if at < head):
        return word.feats.get("PronType") != "Rel" and word.feats.get("VerbForm") != "Fin"
    if word.upos == "PRON":
        return word.feats.get("PronType") not in ("Rel", "Int") and word.lemma not in ("se", "que")
    is_title_name = word.deprel == "appos" and terms.all[first - 1].tag != "PUNCT"
    return word.upos in ("NOUN", "PROPN", "NUM", "SYM", "X") and not is_title_name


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
    """Its modifiers, up to the first that a comma sets off. A name is never cut."""
    end = head + 1
    if (name_end := terms.name_ends.get(terms.starts[head])) is not None:
        end = terms.all[name_end - 1].word + 1
    for at in document.dependents[head]:
        word, relation = document.words[at], base(document.words[at].deprel)
        if at < head or relation == "punct":
            continue
        mark = terms.all[terms.starts[min(subtrees[at][0], at)] - 1]
        if relation == "conj" and conjuncts and word.upos != "VERB":
            pass
        elif relation not in AFTER or (mark.tag == "PUNCT" and mark.text not in '(«"“'):
            break
        is_phrase = relation != "acl" and word.upos != "ADJ"
        end = max(end, _end(document, terms, subtrees, at, conjuncts=True) if is_phrase else subtrees[at][1])
        if end < subtrees[at][1]:
            break
    return end
