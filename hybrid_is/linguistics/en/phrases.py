"""The spans of an English tree that may be mentions. A learned detector chooses among them."""

from hybrid_is.core.document import ROOT, Document, Span
from hybrid_is.linguistics.features.relations import base, extents

# Dependents that belong to the clause or the coordination around a noun phrase, not to the phrase itself.
OUTSIDE = frozenset(
    {"case", "cc", "punct", "mark", "cop", "aux", "nsubj", "csubj", "expl", "obl", "advcl", "parataxis"}
    | {"discourse", "vocative", "reparandum", "dislocated", "orphan", "list", "dep", "appos", "conj", "advmod"}
)
HEADS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "X"})
NOMINAL_ROLES = frozenset({"nsubj", "obj", "iobj", "obl", "nmod", "appos", "conj", "root", "compound"})
CLOSERS = {"(": ")", "[": "]", "“": "”", "‘": "’", '"': '"', "'": "'"}


def phrases(document: Document) -> dict[Span, str]:
    """For each word that can head a noun phrase, its plain phrase and a few longer and shorter ones."""
    words, subtrees = document.words, extents(document)
    found: dict[Span, str] = {}

    def propose(head: int, dependents: list[int], kind: str) -> None:
        start = min([head, *(subtrees[at][0] for at in dependents)])
        end = max([head + 1, *(subtrees[at][1] for at in dependents)])
        found.setdefault(_balanced(document, start, end), kind)

    for head, word in enumerate(words):
        relations = {at: base(words[at].deprel) for at in document.dependents[head]}
        if not _can_head(document, head):
            continue
        clitics = [at for at, relation in relations.items() if relation == "case" and at > head]
        plain = [at for at, relation in relations.items() if relation not in OUTSIDE] + clitics
        propose(head, plain, "plain")
        for extra in ("conj", "advmod", "appos", "dep", "obl", "parataxis"):
            more = [at for at, relation in relations.items() if relation == extra]
            if extra == "conj":
                more += [at for at in relations if words[at].deprel == "cc:preconj"]
            if more:
                propose(head, plain + more, f"with {extra}")
        if word.upos != "PRON" or len(plain) > 1:
            propose(head, [at for at in plain if relations[at] != "acl"], "without clause")
        if plain and plain[-1] > head and relations[plain[-1]] in ("nmod", "acl", "flat"):
            propose(head, plain[:-1], "without its last modifier")
        if "conj" in relations.values():
            propose(head, [at for at in plain if at < head], "first conjunct")
        if plain and words[plain[0]].lemma in ("no", "any", "which", "what"):
            propose(head, plain[1:], "without its determiner")
        end = max([head + 1, *(subtrees[at][1] for at in plain)])
        beside = document.dependents[word.head] if word.head != ROOT and word.upos != "PRON" else []
        for at in beside:
            if at > head and subtrees[at][0] == end and base(words[at].deprel) in ("obl", "nmod", "compound"):
                propose(head, [*plain, at], "with the next phrase")
    return found


def _can_head(document: Document, head: int) -> bool:
    word = document.words[head]
    if word.deprel.startswith(("flat", "fixed", "goeswith")) or word.feats.get("PronType") == "Rel":
        return False
    if word.upos in HEADS or word.lemma in ("here", "there", "then", "home", "ago", "somewhere"):
        return True
    relations = {base(document.words[at].deprel) for at in document.dependents[head]}
    stands_alone = base(word.deprel) in NOMINAL_ROLES - {"conj", "root"} or "det" in relations
    return word.upos != "PUNCT" and (stands_alone or (word.upos == "DET" and base(word.deprel) != "det"))


def _balanced(document: Document, start: int, end: int) -> Span:
    """The span, with the bracket or quotation mark beside it whose partner lies inside it."""
    words = document.words
    if end - start < 2:
        return start, end
    forms = [word.form for word in words[start:end] if word.upos == "PUNCT"]
    sentence = document.sentences[words[start].sentence]
    for opener, closer in CLOSERS.items() if forms else ():
        unclosed = forms.count(opener) % 2 if opener == closer else forms.count(opener) - forms.count(closer)
        following = [word.form for word in words[end : min(end + 2, sentence.end)]]
        if unclosed > 0 and (following[:1] == [closer] or following in ([",", closer], [".", closer])):
            end += following.index(closer) + 1
        elif unclosed and start > sentence.start and words[start - 1].form == opener:
            start -= 1
    return start, end
