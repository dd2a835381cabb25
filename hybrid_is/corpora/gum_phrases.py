"""Which of GUM's mentions are mentions under the ISNotes scheme, and which coordinations it adds.

This defines a data set, so it must not follow the editable rules or the features: figures stay comparable only while
it stands still.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from hybrid_is.core.document import ROOT, Document, Mention, Word
from hybrid_is.corpora.gum_referents import Referent

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET", "ADJ", "X"})
DEFINITE = frozenset({"the", "this", "that", "these", "those", "both"})
CALENDAR = re.compile(
    r"today|yesterday|tomorrow|tonight|(mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|january|february|march|april|may|june|july|august|september|october|november|december"
)
PERIODS = re.compile(
    r"week|weekend|month|year|night|morning|afternoon|evening|spring|summer|fall|autumn|winter|century|decade"
)


@dataclass(frozen=True, eq=False)
class Phrase:
    """A referent in its tree."""

    document: Document
    referent: Referent
    is_group: bool = False  # a coordination of mentions

    @property
    def mention(self) -> Mention:
        return self.referent.mention

    @property
    def head(self) -> Word:
        return self.document.words[self.mention.head]

    @cached_property
    def dependents(self) -> dict[int, Word]:
        """Its words that depend on its head."""
        start, end, head = self.mention
        return {at: self.document.words[at] for at in self.document.dependents[head] if start <= at < end}

    @cached_property
    def forms(self) -> set[str]:
        return {word.form.lower() for word in self.dependents.values()}

    @property
    def attached_at(self) -> int:
        """The word by which it hangs in the tree: its head, or the head of its first conjunct."""
        return self.head.head if self.head.deprel == "conj" else self.mention.head

    @property
    def is_name(self) -> bool:
        return self.head.upos == "PROPN"

    @property
    def is_definite(self) -> bool:
        words = self.dependents.values()
        articles = {word.form.lower() for word in words if word.deprel.startswith("det")}
        return bool(articles & DEFINITE or self.forms & {"you", "we", "us"}) or any(
            w.deprel == "nmod:poss" for w in words
        )

    @property
    def is_date(self) -> bool:
        """A specific time."""
        if self.referent.kind != "time" or self.forms & {"every", "each", "a", "an"}:
            return False
        form = self.head.form.lower()
        if form == "century" and any(re.fullmatch(r"\w+(th|st|nd)", word) for word in self.forms - {"last", "past"}):
            return True
        if PERIODS.fullmatch(self.head.lemma.lower()) and self.forms & {"last", "next", "this", "past"}:
            return True
        named = [form, *self.forms] if self.head.upos == "NUM" else [form]
        return bool(re.fullmatch(r"\d{4}s?", form)) or any(map(CALENDAR.fullmatch, named))

    @property
    def is_generic(self) -> bool:
        """Indefinite or bare."""
        return self.head.upos in ("NOUN", "NUM", "SYM", "ADJ") and not (
            self.is_definite or self.is_date or self.is_group
        )

    @property
    def is_predicate(self) -> bool:
        words, below = self.document.words, self.document.dependents
        around = [words[at] for at in {*below[self.attached_at], *below[self.mention.head]}]
        prepositions = {word.form.lower() for word in around if word.deprel == "case"}
        has_copula = not prepositions and any(word.deprel == "cop" for word in around)
        return has_copula or prepositions == {"as"} or words[self.attached_at].deprel == "xcomp"

    def holds(self, other: "Phrase") -> bool:
        return self.mention.start <= other.mention.start and other.mention.end <= self.mention.end


def why_no_mention(phrase: Phrase, phrases: Sequence[Phrase]) -> str | None:
    """What the phrase is, if the scheme counts it as no mention."""
    head, words = phrase.head, phrase.document.words
    is_clause = any(word.deprel in ("cop", "nsubj", "csubj", "nsubj:pass") for word in phrase.dependents.values())
    if is_clause or head.upos not in NOMINAL:
        return "clause"
    if head.deprel == "expl" or head.feats.get("PronType") == "Emp":
        return "expletive"
    if _is_footnote(head, words):
        return "footnote"
    attached = words[phrase.attached_at]
    described = (other.referent.entity for other in phrases if other.mention.head == attached.head)
    if attached.deprel == "appos" and phrase.referent.entity in described:
        return "apposition"
    in_name = phrase.is_name and head.head != ROOT and words[head.head].upos == "PROPN"
    if in_name and head.deprel in ("compound", "flat", "nmod", "amod"):
        return "part"
    around = (other for other in phrases if other.mention.head == head.head and other.holds(phrase))
    if head.deprel != "conj" and phrase.is_date and any(other.is_date for other in around):
        return "part"
    if head.deprel in ("compound", "amod", "nmod:desc") and not phrase.is_name and not phrase.is_date:
        return "modifier"
    return None


def _is_footnote(word: Word, words: Sequence[Word]) -> bool:
    while word.upos == "NUM" and word.deprel in ("conj", "nmod") and words[word.head].upos == "NUM":
        word = words[word.head]
    return word.upos == "NUM" and word.deprel == "dep"


def conjuncts_of(phrase: Phrase, phrases: Sequence[Phrase]) -> list[Phrase]:
    """The mentions that are coordinated with its head."""
    return [other for other in phrases if other.head.deprel == "conj" and other.head.head == phrase.mention.head]


def unmarked_groups(phrases: Sequence[Phrase]) -> Iterator[Phrase]:
    """A mention for each coordination of mentions that GUM leaves without one."""
    grouped = {phrase.mention.head for phrase in phrases if phrase.is_group}
    for first in phrases:
        if first.mention.head in grouped or not (others := conjuncts_of(first, phrases)):
            continue
        words, below = first.document.words, first.document.dependents
        start, end = first.mention.start, max(other.mention.end for other in others)
        leading = [words[at] for other in others for at in below[other.mention.head] if at < other.mention.start]
        between = set(range(first.mention.end, end)).difference(*(range(*other.mention.span) for other in others))
        is_plain = all(word.deprel not in ("cop", "nsubj", "case") for word in leading)
        is_plain &= all(words[at].upos in ("PUNCT", "CCONJ", "SYM") for at in between)
        spans = (other.mention.span for other in phrases)
        if is_plain and not any(a < start < b < end or start < a < end < b or (a, b) == (start, end) for a, b in spans):
            referent = Referent(
                Mention(start, end, first.mention.head),
                -(start * len(words) + end),
                first.referent.kind,
                "new",
                "",
                {},
                (),
            )
            yield Phrase(first.document, referent, is_group=True)
