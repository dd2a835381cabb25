"""Making a parser's tree agree with mentions that were found without it."""

from collections.abc import Collection
from dataclasses import replace

from hybrid_is.core.document import ROOT, Document, Span, Word, mentions_at

NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
BEFORE_HEAD = {"DET": "det", "ADJ": "amod", "VERB": "amod", "NUM": "nummod", "ADV": "advmod", "ADP": "advmod"}
AFTER_HEAD = {"VERB": "acl", "AUX": "acl", "ADJ": "amod", "ADV": "advmod", "PART": "case", "PROPN": "flat"}
INTRODUCED = {"cc": "conj", "mark": "acl", "nsubj": "acl", "case": "nmod"}  # by the relation of a word before it


def mended(document: Document, spans: Collection[Span]) -> Document:
    """The document with each of these mentions as one subtree, so that a phrase inside one counts as its modifier."""
    words = list(document.words)
    for start, end in sorted(spans, key=lambda span: span[1] - span[0]):
        tops = [at for at in range(start, end) if not start <= words[at].head < end and words[at].upos != "PUNCT"]
        if len(tops) > 1 and words[start].sentence == words[end - 1].sentence:
            _join(words, range(start, end), tops)
    return replace(document, words=tuple(words), mentions=mentions_at(words, (m.span for m in document.mentions)))


def _join(words: list[Word], span: range, tops: list[int]) -> None:
    """The head is the last noun before any phrase that a preposition, a conjunction or a verb begins."""
    introduced = {
        top: next(
            (INTRODUCED[w.deprel] for w in words[span.start : top] if w.head == top and w.deprel in INTRODUCED), None
        )
        for top in tops
    }
    head = tops[0]
    for top in tops[1:]:
        is_possessor = words[top - 1].upos == "PART" or words[head].deprel == "nmod:poss"
        if (
            words[head].upos in NOMINAL
            and not is_possessor
            and (
                introduced[top]
                or words[top].upos not in ("NOUN", "PROPN")
                or words[top - 1].upos in ("PUNCT", "CCONJ", "ADP")
            )
        ):
            break
        head = top

    highest, above = head, words[head].head
    while above != ROOT:  # the head takes the place of any top that it hangs below, or there would be a cycle
        highest, above = above if above in tops else highest, words[above].head
    words[head] = words[head]._replace(head=words[highest].head, deprel=words[highest].deprel)
    has_conjunction = False
    for top in tops:
        has_conjunction |= words[top].upos == "CCONJ"
        if top != head:
            relation = introduced[top] or ("conj" if has_conjunction and words[top].upos in NOMINAL else None)
            words[top] = words[top]._replace(head=head, deprel=_relation(words[top], relation, is_before=top < head))


def _relation(word: Word, introduced: str | None, *, is_before: bool) -> str:
    if word.upos == "CCONJ":
        return "cc"
    if is_before:
        return (
            "nmod:poss"
            if word.deprel == "nmod:poss" or "Poss" in word.feats
            else BEFORE_HEAD.get(word.upos, "compound")
        )
    return introduced or ("conj" if word.deprel == "conj" else AFTER_HEAD.get(word.upos, "nmod:unmarked"))
