"""Words, trees, and how mentions stand to each other in them, in any language."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.core.document import ROOT, Document, Span

RELATIONS = Inventory()
CHILD_KINDS = ("possessor", "prepositional", "premodifier", "conjunct")
NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "ADJ"})
CLAUSE_ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "obl", "expl"})
MATES = 10


def base(deprel: str) -> str:
    """A dependency relation without its subtype."""
    return deprel.partition(":")[0]


def extents(document: Document) -> list[Span]:
    """For each word, the bounds of its subtree without punctuation at its edges."""
    words = document.words
    starts = [len(words) if word.upos == "PUNCT" else at for at, word in enumerate(words)]
    ends = [0 if word.upos == "PUNCT" else at + 1 for at, word in enumerate(words)]
    order = [at for at, word in enumerate(words) if word.head < 0]
    for head in order:
        order += document.dependents[head]
    for at in reversed(order):
        if (head := words[at].head) >= 0:
            if starts[at] < starts[head]:
                starts[head] = starts[at]
            if ends[at] > ends[head]:
                ends[head] = ends[at]
    return list(zip(starts, ends, strict=True))


def headed_by(discourse: Discourse) -> dict[int, list[int]]:
    """For each word that heads mentions, those mentions, outer before inner."""
    headed: dict[int, list[int]] = {}
    for number, mention in enumerate(discourse.mentions):
        headed.setdefault(mention.head, []).append(number)
    return headed


def enclosing(discourse: Discourse) -> list[int | None]:
    """For each mention, the smallest one around it."""
    around: list[int | None] = []
    stack: list[int] = []
    for number, mention in enumerate(discourse.mentions):
        while stack and discourse.mentions[stack[-1]].end < mention.end:
            stack.pop()
        around.append(stack[-1] if stack else None)
        stack.append(number)
    return around


def subject_of(document: Document, predicate: int) -> int | None:
    """A predicate's subject word: its own, or the one understood for an infinitive, a gerund or a later conjunct."""
    words = document.words

    def dependent(head: int, *relations: str) -> int | None:
        return next((word for word in document.dependents[head] if base(words[word].deprel) in relations), None)

    while (subject := dependent(predicate, "nsubj")) is None:
        word = words[predicate]
        relation = base(word.deprel)
        controlled = relation == "xcomp" or (relation == "advcl" and word.feats.get("VerbForm") != "Fin")
        if word.head == ROOT or not (controlled or (relation == "conj" and word.upos == "VERB")):
            return None
        predicate = word.head
        if relation == "xcomp" and (controller := dependent(predicate, "obj", "iobj")) is not None:
            return controller
    return subject


@RELATIONS.relation(Word=Sort.WORD, Form=Sort.TEXT)
def word(discourse: Discourse) -> Iterator[tuple[int, str]]:
    """A word as it is written."""
    return enumerate(word.form for word in discourse.document.words)


@RELATIONS.relation(Word=Sort.WORD, Lemma=Sort.TEXT)
def lemma(discourse: Discourse) -> Iterator[tuple[int, str]]:
    """A word's lemma, in lower case."""
    return enumerate(word.lemma.lower() for word in discourse.document.words)


@RELATIONS.relation(Word=Sort.WORD, Tag=Sort.TEXT)
def tag(discourse: Discourse) -> Iterator[tuple[int, str]]:
    """A word's UD part of speech, such as "NOUN"."""
    return enumerate(word.upos for word in discourse.document.words)


@RELATIONS.relation(Word=Sort.WORD, Feature=Sort.TEXT, Value=Sort.TEXT)
def morphology(discourse: Discourse) -> Iterator[tuple[int, str, str]]:
    """A UD feature of a word, such as "Tense" and "Past"."""
    for position, word in enumerate(discourse.document.words):
        yield from ((position, *item) for item in word.feats.items())


@RELATIONS.relation(Head=Sort.WORD, Dependent=Sort.WORD, Relation=Sort.TEXT)
def edge(discourse: Discourse) -> Iterator[tuple[int, int, str]]:
    """An edge of the tree, with its UD relation, such as "nmod:poss"."""
    for position, word in enumerate(discourse.document.words):
        if word.head != ROOT:
            yield word.head, position, word.deprel


@RELATIONS.relation(Mention=Sort.MENTION, Word=Sort.WORD)
def head_word(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The word that heads a mention."""
    return enumerate(mention.head for mention in discourse.mentions)


@RELATIONS.relation(Mention=Sort.MENTION, Word=Sort.WORD)
def covers(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """Each word of a mention."""
    for number, mention in enumerate(discourse.mentions):
        yield from ((number, position) for position in range(*mention.span))


@RELATIONS.relation(Outer=Sort.MENTION, Inner=Sort.MENTION)
def contains(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """One mention lies inside the other, at any depth."""
    around = discourse.shared(enclosing)
    for inner, outer in enumerate(around):
        while outer is not None:
            yield outer, inner
            outer = around[outer]


@RELATIONS.relation(Parent=Sort.MENTION, Child=Sort.MENTION, Kind=CHILD_KINDS)
def has_child(discourse: Discourse) -> Iterator[tuple[int, int, str]]:
    """A mention inside a nominal one depends on its head as a possessor, a prepositional modifier, a premodifier or a
    conjunct (the first one included)."""
    words, mentions = discourse.document.words, discourse.mentions
    kinds = {"nmod:poss": "possessor", "nmod": "prepositional", "compound": "premodifier", "conj": "conjunct"}
    nested = [
        (parent, child) for parent, child in discourse["contains"] if words[mentions[parent].head].upos in NOMINAL
    ]
    children = [
        (parent, child, kinds[head.deprel])
        for parent, child in nested
        if (head := words[mentions[child].head]).head == mentions[parent].head and head.deprel in kinds
    ]
    coordinations = {parent for parent, _, kind in children if kind == "conjunct"}
    yield from children
    for parent, child in nested:
        if parent in coordinations and mentions[child].head == mentions[parent].head:
            yield parent, child, "conjunct"


def clause_mates(discourse: Discourse) -> list[list[int]]:
    """Groups of mentions that depend on one predicate or one noun, or are the conjuncts of one coordination."""
    document, headed = discourse.document, discourse.shared(headed_by)
    groups: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for head, (outermost, *inner) in headed.items():
        word = document.words[head]
        if base(word.deprel) in CLAUSE_ARGUMENTS and word.head != ROOT:
            groups["predicate", word.head].add(outermost)
        elif word.deprel == "nmod":
            groups["noun", word.head].add(outermost)
        elif word.deprel == "conj":
            groups["coordination", word.head].add(outermost)
        if any(document.words[dependent].deprel == "cop" for dependent in document.dependents[head]):
            groups["predicate", head].add(outermost)
        groups["coordination", head].update(inner[-1:])
    for (kind, head), group in groups.items():
        if kind == "predicate" and (subject := subject_of(document, head)) in headed:
            group.add(headed[subject][0])
    return [sorted(group) for group in groups.values() if len(group) > 1]


@RELATIONS.relation(First=Sort.MENTION, Second=Sort.MENTION)
def precedes(discourse: Discourse) -> list[tuple[int, int]]:
    """The first comes before the second, both depend on one verb or noun (understood subjects count), neither holds
    the other, and neither is a proper name. In a long list, each is paired with the next ten."""
    mentions, kinds = discourse.mentions, discourse["np_type"]
    groups = discourse.shared(clause_mates)
    pairs = {
        (first, later) for group in groups for at, first in enumerate(group, 1) for later in group[at : at + MATES]
    }
    return sorted(
        (first, second)
        for first, second in pairs
        if mentions[first].end <= mentions[second].start and "proper" not in (kinds[first], kinds[second])
    )


@RELATIONS.relation(Subject=Sort.MENTION, Other=Sort.MENTION)
def coargument(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The second is an object or oblique of a predicate whose subject, spoken or understood, is the first."""
    document, headed = discourse.document, discourse.shared(headed_by)
    for head, (other, *_) in headed.items():
        word = document.words[head]
        is_argument = base(word.deprel) in ("obj", "iobj", "obl") and word.head != ROOT
        if is_argument and (subject := subject_of(document, word.head)) in headed and subject != head:
            yield headed[subject][0], other


def _attached(discourse: Discourse, relation: str) -> Iterator[tuple[int, int]]:
    """The outermost mention of each word with this relation, and the innermost one of the word that it depends on."""
    headed = discourse.shared(headed_by)
    for head, (outermost, *_) in headed.items():
        word = discourse.document.words[head]
        if word.deprel == relation and word.head in headed:
            yield outermost, headed[word.head][-1]


@RELATIONS.relation(Mention=Sort.MENTION, Described=Sort.MENTION)
def apposed_to(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The first is an apposition to the second."""
    return _attached(discourse, "appos")


@RELATIONS.relation(Mention=Sort.MENTION, Subject=Sort.MENTION)
def predicated_of(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The first is said of the second, as in "she is a doctor" or "they made her president"."""
    document, headed = discourse.document, discourse.shared(headed_by)
    for head, numbers in headed.items():
        relations = {document.words[word].deprel for word in document.dependents[head]}
        is_predicate = ("cop" in relations and "case" not in relations) or document.words[head].deprel == "xcomp"
        if is_predicate and (subject := subject_of(document, head)) in headed:
            for number in numbers:
                if not discourse.mentions[number].start <= subject < discourse.mentions[number].end:
                    yield number, headed[subject][0]


@RELATIONS.relation(Mention=Sort.MENTION, First=Sort.MENTION)
def conjoined(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The first is a later conjunct of a coordination that the second begins."""
    return _attached(discourse, "conj")


def recent(discourse: Discourse, mention: int, sentences: int, reach: int = 30) -> Iterator[int]:
    """The mentions that end before this one, nearest first, back to so many sentences ago and at most `reach`."""
    numbers, mentions = discourse["sentence"], discourse.mentions
    earlier = range(mention - 1, max(mention - reach, 0) - 1, -1)
    near = takewhile(lambda other: numbers[mention] - numbers[other] <= sentences, earlier)
    return (other for other in near if mentions[other].end <= mentions[mention].start)
