"""PALAVRAS's chunks as a UD-style tree: content words head, and prepositions, copulas and conjunctions depend."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hybrid_is.core.document import ROOT, Word

NOUNS = frozenset({"NOUN", "PROPN", "PRON"})
COPULAS = frozenset({"ser", "estar"})
VERBS = frozenset({"p", "mv", "sta", "que", "icl_p", "icl_advl", "icl_acc", "icl_subj"})
STRAYS = frozenset({"n", "npred", "app", "pred"})  # modifiers that the parser left outside their noun phrase
HEADS = {"pp": ("p", "subj", "acc"), "cu": ("cjt",), "acl": ("subj", "sc", "prd", "p"), "vp": ("mv",)}
RELATIONS = {
    **{"subj": "nsubj", "acc": "obj", "dat": "iobj", "sc": "xcomp", "oc": "xcomp", "pass": "obl:agent"},
    **{"aux": "aux", "prt_aux": "mark", "cjt": "conj", "foc": "advmod", "voc": "vocative", "sta": "parataxis"},
}
CLAUSAL = {"nsubj": "csubj", "obj": "ccomp"}
BY_TAG = {"PUNCT": "punct", "CCONJ": "cc", "SCONJ": "mark", "ADP": "case", "ADV": "advmod"}
OF_NOUN = {"DET": "det", "NUM": "nummod", "ADJ": "amod", "VERB": "acl"}


class Chunk(NamedTuple):
    """A word or a phrase, with its function in the chunk around it (such as subj) and its form (such as np)."""

    function: str
    form: str
    start: int
    end: int
    children: list["Chunk"]


class Part(NamedTuple):
    """A chunk whose own words are attached, and the one that heads them."""

    chunk: Chunk
    head: int


def with_tree(words: Sequence[Word], start: int, chunks: list[Chunk]) -> list[Word]:
    """The words of the sentence that begins at `start`, with heads and relations."""
    tree = _Tree(dict(enumerate(words, start)))
    root = tree.head(Chunk("", "", start, start + len(words), chunks))
    for position in tree.words.keys() - tree.edges.keys() - {root}:
        tree.attach(position, root, BY_TAG.get(tree.tags[position], "dep"))
    tree.edges[root] = ROOT, "root"
    return [
        Word(word.form, word.lemma, tree.tag(position), word.xpos, word.feats, *tree.edges[position], *word[-2:])
        for position, word in tree.words.items()
    ]


class _Tree:
    """A sentence's edges, added from the innermost chunks outwards."""

    def __init__(self, words: dict[int, Word]) -> None:
        self.words = words
        self.tags = {position: word.upos for position, word in words.items()}
        self.edges: dict[int, tuple[int, str]] = {}

    def attach(self, dependent: int, head: int, relation: str) -> None:
        self.edges[dependent] = head, relation

    def tag(self, position: int) -> str:
        """The part of speech, which in UD depends on the relation too."""
        tag, relation = self.tags[position], self.edges[position][1]
        if tag == "DET" and relation != "det":
            return "PRON"
        if tag == "VERB" and relation in ("aux", "aux:pass", "cop"):
            return "AUX"
        return "SCONJ" if tag == "ADP" and relation == "mark" else tag

    def head(self, chunk: Chunk) -> int:
        """Attach all the chunk's words but one, and return that."""
        if not chunk.children:
            return chunk.start
        parts = [Part(child, self.head(child)) for child in chunk.children]
        for before, part in pairwise(parts):
            for position in range(before.chunk.end, part.chunk.start):
                self.attach(position, part.head, BY_TAG.get(self.tags[position], "dep"))
        return self.clause(parts) if chunk.form in ("fcl", "icl", "") else self.phrase(chunk.form, parts)

    def phrase(self, form: str, parts: list[Part]) -> int:
        marked = (part for function in HEADS.get(form, ("h",)) for part in parts if part.chunk.function == function)
        top = next(marked, parts[-1])
        if form == "np" and self.tags[top.head] in ("ADJ", "DET", "NUM"):  # "os Institutos" with "os" as its head
            top = next((part for part in parts if not part.chunk.children and self.is_noun(part.head)), top)
        for part in self.without_strays(parts, top) if form != "np" else parts:
            if part is not top:
                self.attach(part.head, top.head, self.relation(part, top.head, within_noun=form == "np"))
        for part, following in pairwise(parts):
            if part is not top and part.chunk.function == "co" and following.chunk.function == "cjt":
                self.attach(part.head, following.head, "cc")
        return top.head

    def clause(self, parts: list[Part]) -> int:
        """The parser often puts several verbs in one clause. Each gets the subject before it and what follows it."""
        verbs = [number for number, part in enumerate(parts) if part.chunk.function in VERBS] or [0]
        groups: dict[int, list[Part]] = {verb: [] for verb in verbs}
        kept = {part.head for part in self.without_strays(parts, parts[verbs[0]])}
        for number, part in enumerate(parts):
            if number not in groups and part.head in kept:
                ahead = part.chunk.function in ("subj", "sub", "co", "aux")
                groups[verbs[min(max(bisect(verbs, number) - 1 + ahead, 0), len(verbs) - 1)]].append(part)
        first, *others = (self.predicate(parts[verb], group) for verb, group in groups.items())
        for other in others:
            is_finite = self.words[other].feats.get("VerbForm", "Fin") == "Fin"
            self.attach(other, first, "parataxis" if is_finite else "advcl")
        return first

    def predicate(self, verb: Part, dependents: list[Part]) -> int:
        """Attach a verb's dependents, to its complement if it is a copula."""
        top = verb.head
        complements = [part.head for part in dependents if part.chunk.function in ("sc", "advs")]
        if complements and self.words[top].lemma in COPULAS:
            top = complements[0]
            self.attach(verb.head, top, "cop")
        passive = verb.chunk.form == "vp" and self.edges.get(top - 1) == (top, "aux:pass")
        for part in dependents:
            if part.head != top:
                relation = self.relation(part, top, within_noun=False)
                self.attach(part.head, top, "nsubj:pass" if passive and relation == "nsubj" else relation)
        return top

    def without_strays(self, parts: list[Part], top: Part) -> list[Part]:
        """Attach the stray modifiers and conjuncts to the noun before them, and return the other parts."""
        kept = []
        for number, part in enumerate(parts):
            is_conjunct = number > 1 and parts[number - 1].chunk.function == "co" and self.is_noun(part.head)
            before = parts[number - 1 - is_conjunct]
            is_stray = part.chunk.function in STRAYS or (is_conjunct and part.chunk.function not in {"cjt", *VERBS})
            if part is top or not number or not is_stray or (noun := self.last_noun(before, part)) is None:
                kept.append(part)
            elif is_conjunct and parts[number - 1] is not top:
                self.attach(part.head, noun, "conj")
                self.attach(parts[number - 1].head, part.head, "cc")
                kept = [other for other in kept if other is not parts[number - 1]]
            else:
                self.attach(part.head, noun, self.relation(part, noun, within_noun=True))
        return kept

    def last_noun(self, before: Part, stray: Part) -> int | None:
        """The noun that a stray modifies: an apposition goes with the whole phrase before it, the rest with its end."""
        if self.is_noun(before.head) and (stray.chunk.function == "app" or stray.chunk.form == "np"):
            return before.head
        for position in reversed(range(before.chunk.start, before.chunk.end)):
            if self.is_noun(position):
                head, relation = self.edges.get(position, (ROOT, ""))
                return head if relation == "appos" else position
            if self.words[position].feats.get("VerbForm", "Part") != "Part":
                break
        return None

    def is_noun(self, position: int) -> bool:
        return self.tags[position] in ("NOUN", "PROPN")

    def relation(self, part: Part, head: int, *, within_noun: bool) -> str:
        function, form, tag = part.chunk.function, part.chunk.form, self.tags[part.head]
        is_clause = tag == "VERB" or form in ("fcl", "icl")
        if function == "cjt":
            return "conj"
        if tag in BY_TAG and function not in RELATIONS and form != "pp":
            is_marker = tag == "ADP" and self.tags[head] == "VERB"
            return "mark" if is_marker else "case" if function == "com" and tag == "ADV" else BY_TAG[tag]
        if within_noun or function in STRAYS - {"pred"}:
            if form in ("pp", "acl"):
                return "acl" if is_clause else "nmod"
            if tag == "VERB" and part.head < head:
                return "amod"
            return "acl:relcl" if form == "fcl" else OF_NOUN.get(tag, "appos" if part.head > head else "nmod")
        if function == "aux" and self.words[part.head].lemma == "ser" and self.words[head].xpos == "v_pcp":
            return "aux:pass"
        if relation := RELATIONS.get(function):
            return CLAUSAL.get(relation, relation) if is_clause else relation
        if form not in ("pp", "acl") and tag in NOUNS and function in ("pred", "as", "nphr"):
            return "nsubj" if part.head < head else "obj"
        return "advcl" if is_clause else "obl"
