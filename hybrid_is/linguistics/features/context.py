"""Features of a mention's place in its sentence and its document, in any language."""

from collections import Counter

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.core.document import ROOT, Mention
from hybrid_is.linguistics.features.form import NP_TYPES, head_words
from hybrid_is.linguistics.features.relations import CHILD_KINDS, base, enclosing

CONTEXT = Inventory()


@CONTEXT.column(("subject", "passive_subject", "object", "prepositional", "possessor", "predicate", "other"))
def role(discourse: Discourse) -> list[str]:
    """Its grammatical role: subject, passive_subject, object, prepositional, possessor, predicate or other."""
    roles = {"nsubj": "subject", "nsubj:pass": "passive_subject", "obj": "object", "iobj": "object"}
    roles |= {"nsubj:outer": "subject", "nmod:poss": "possessor"}
    predicates = {mention for mention, _ in discourse["predicated_of"]}
    return [
        roles.get(relation) or ("prepositional" if case else "predicate" if mention in predicates else "other")
        for mention, (relation, case) in enumerate(zip(discourse["relation"], discourse["preposition"], strict=True))
    ]


@CONTEXT.column(Sort.TEXT)
def relation(discourse: Discourse) -> list[str]:
    """The UD relation of its head, such as "nsubj"."""
    return [word.deprel for word in discourse.shared(head_words)]


@CONTEXT.feature(Sort.TEXT)
def preposition(discourse: Discourse, mention: Mention) -> str | None:
    """The lemma of the preposition that governs it."""
    words = discourse.document.words
    cases = [
        at for at in discourse.document.dependents[mention.head] if at < mention.head and words[at].deprel == "case"
    ]
    return words[cases[-1]].lemma.lower() if cases else None


@CONTEXT.column(Sort.TEXT)
def governor(discourse: Discourse) -> list[str | None]:
    """The lemma of the word that its head depends on."""
    words = discourse.document.words
    return [None if word.head == ROOT else words[word.head].lemma.lower() for word in discourse.shared(head_words)]


@CONTEXT.column(Sort.TEXT)
def governor_tag(discourse: Discourse) -> list[str | None]:
    """That word's UD part of speech."""
    words = discourse.document.words
    return [None if word.head == ROOT else words[word.head].upos for word in discourse.shared(head_words)]


@CONTEXT.column(Sort.TEXT)
def governor_relation(discourse: Discourse) -> list[str | None]:
    """That word's own UD relation, without its subtype."""
    words = discourse.document.words
    return [None if word.head == ROOT else base(words[word.head].deprel) for word in discourse.shared(head_words)]


@CONTEXT.feature(Sort.TEXT)
def word_before(discourse: Discourse, mention: Mention) -> str | None:
    """The word before it in its sentence, in lower case."""
    return _neighbour(discourse, mention.start, -1)


@CONTEXT.feature(Sort.TEXT)
def word_after(discourse: Discourse, mention: Mention) -> str | None:
    """The word after it in its sentence, in lower case."""
    return _neighbour(discourse, mention.end - 1, 1)


def _neighbour(discourse: Discourse, position: int, step: int) -> str | None:
    words = discourse.document.words
    sentence = discourse.document.sentences[words[position].sentence]
    return words[position + step].form.lower() if sentence.start <= position + step < sentence.end else None


@CONTEXT.column(NP_TYPES)
def inside(discourse: Discourse) -> list[str | None]:
    """The np_type of the smallest mention around it."""
    return [None if outer is None else discourse["np_type"][outer] for outer in discourse.shared(enclosing)]


@CONTEXT.column(Sort.NUMBER)
def nested_mentions(discourse: Discourse) -> list[int]:
    """How many mentions lie inside it."""
    counts = Counter(outer for outer, _ in discourse["contains"])
    return [counts[mention] for mention in range(len(discourse.mentions))]


@CONTEXT.column(CHILD_KINDS)
def child_kind(discourse: Discourse) -> list[str | None]:
    """The kind of its first has_child fact: possessor, prepositional, premodifier or conjunct."""
    kinds = {parent: kind for parent, _, kind in reversed(discourse["has_child"])}
    return list(map(kinds.get, range(len(discourse.mentions))))


@CONTEXT.column(NP_TYPES)
def child_type(discourse: Discourse) -> list[str | None]:
    """The np_type of that child."""
    types = {parent: discourse["np_type"][child] for parent, child, _ in reversed(discourse["has_child"])}
    return list(map(types.get, range(len(discourse.mentions))))


@CONTEXT.column(Sort.NUMBER)
def sentence(discourse: Discourse) -> list[int]:
    """The number of its sentence, from 0."""
    return [word.sentence for word in discourse.shared(head_words)]


@CONTEXT.column(Sort.NUMBER, learned=False)
def paragraph(discourse: Discourse) -> list[int]:
    """The number of its paragraph, from 0."""
    return [discourse.document.sentences[number].paragraph for number in discourse["sentence"]]


@CONTEXT.feature(Sort.NUMBER)
def position(discourse: Discourse, mention: Mention) -> int:
    """How many words of its sentence come before it."""
    return mention.start - discourse.document.sentences[discourse.document.words[mention.start].sentence].start


@CONTEXT.column(("question", "fragment", "imperative", "statement"))
def sentence_type(discourse: Discourse) -> list[str]:
    """Its sentence is a question, a fragment without a verb, an imperative or a statement."""

    def kind(start: int, end: int) -> str:
        words = discourse.document.words[start:end]
        if any(word.form == "?" for word in words[-2:]):
            return "question"
        if not any(word.upos in ("VERB", "AUX") for word in words):
            return "fragment"
        return "imperative" if any(word.feats.get("Mood") == "Imp" for word in words) else "statement"

    kinds = [kind(sentence.start, sentence.end) for sentence in discourse.document.sentences]
    return [kinds[number] for number in discourse["sentence"]]


@CONTEXT.column()
def quoted(discourse: Discourse) -> list[bool]:
    """It stands between quotation marks."""
    is_open, states, current = False, [], 0
    for word in discourse.document.words:
        if (number := discourse.document.sentences[word.sentence].paragraph) != current:
            is_open, current = False, number
        if word.form in ('"', "“", "”", "``", "''", "«", "»"):
            is_open = not is_open if word.form == '"' else word.form in ("“", "``", "«")
        states.append(is_open)
    return [states[mention.head] for mention in discourse.mentions]


@CONTEXT.column(Sort.TEXT, learned=False)
def speaker(discourse: Discourse) -> list[str]:
    """Who says it, or "" where the file does not say."""
    return [discourse.document.sentences[number].speaker for number in discourse["sentence"]]


@CONTEXT.column(Sort.TEXT, learned=False)
def addressee(discourse: Discourse) -> list[str]:
    """To whom it is said, or "" where the file does not say."""
    return [discourse.document.sentences[number].addressee for number in discourse["sentence"]]
