"""Features of a mention's own words, in any language."""

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.core.document import Mention, Word
from hybrid_is.linguistics.features.relations import base
from hybrid_is.linguistics.lexicon import lexicon

FORM = Inventory()
NP_TYPES = ("pronoun", "common", "proper", "other")
DETERMINER_KINDS = ("definite", "indefinite", "demonstrative", "possessive", "quantifier", "bare", "na")
NUMBERS = ("singular", "plural", "unknown")
GENDERS = ("feminine", "masculine", "neuter")
SHAPES = ("digits", "capitals", "capitalised", "lower")
CONTENT_TAGS = frozenset({"NOUN", "PROPN", "ADJ", "VERB", "NUM", "X", "SYM"})


def modifiers(discourse: Discourse) -> list[dict[str, list[Word]]]:
    """For each mention, the words inside it that depend on its head, by relation (with and without its subtype)."""
    words, dependents = discourse.document.words, discourse.document.dependents
    found: list[dict[str, list[Word]]] = []
    for start, end, head in discourse.mentions:
        found.append({})
        for word in (words[position] for position in dependents[head] if start <= position < end):
            for relation in {word.deprel, base(word.deprel)}:
                found[-1].setdefault(relation, []).append(word)
    return found


def lemma_parts(discourse: Discourse) -> list[list[str]]:
    """Each word's lemma in lower case, split where a file joins a name into one word."""
    return [word.lemma.lower().split() or [""] for word in discourse.document.words]


def content_words(discourse: Discourse) -> list[list[str]]:
    """For each mention, the lower-case lemmas of its head and its content words."""
    words, parts = discourse.document.words, discourse.shared(lemma_parts)
    return [
        [part for at in range(start, end) if at == head or words[at].upos in CONTENT_TAGS for part in parts[at]]
        for start, end, head in discourse.mentions
    ]


def head_words(discourse: Discourse) -> list[Word]:
    return [discourse.document.words[mention.head] for mention in discourse.mentions]


@FORM.column(learned=False)
def labelled(discourse: Discourse) -> list[bool]:
    """The phrase gets a status."""
    return [True] * len(discourse.mentions)


@FORM.feature(Sort.TEXT, learned=False)
def text(discourse: Discourse, mention: Mention) -> str:
    """Its words in lower case, with a blank between them."""
    return " ".join([word.form for word in discourse.document.words[mention.start : mention.end]]).lower()


@FORM.column(Sort.TEXT)
def head(discourse: Discourse) -> list[str]:
    """The lemma of its head, in lower case."""
    return [word.lemma.lower() for word in discourse.shared(head_words)]


@FORM.column(Sort.TEXT)
def head_tag(discourse: Discourse) -> list[str]:
    """The UD part of speech of its head."""
    return [word.upos for word in discourse.shared(head_words)]


@FORM.column(NP_TYPES)
def np_type(discourse: Discourse) -> list[str]:
    """What heads it: pronoun, common, proper or other."""
    kinds = {"PRON": "pronoun", "NOUN": "common", "PROPN": "proper"}
    return [kinds.get(word.upos, "other") for word in discourse.shared(head_words)]


@FORM.feature(Sort.NUMBER)
def np_length(discourse: Discourse, mention: Mention) -> int:
    """How many words it has."""
    return mention.end - mention.start


@FORM.column(DETERMINER_KINDS)
def determiner(discourse: Discourse) -> list[str]:
    """Its determiner: definite, indefinite, demonstrative, possessive, quantifier or bare; na for a pronoun."""

    def kind(head: Word, inside: dict[str, list[Word]]) -> str:
        features = [word.feats for word in inside.get("det", ())]
        if head.upos == "PRON":
            return "na"
        if any(feats.get("Definite") == "Def" for feats in features):
            return "definite"
        if "nmod:poss" in inside or any("Poss" in feats or feats.get("PronType") == "Prs" for feats in features):
            return "possessive"
        if any(feats.get("PronType") == "Dem" for feats in features):
            return "demonstrative"
        if any(feats.get("Definite") == "Ind" for feats in features):
            return "indefinite"
        return "quantifier" if features else "bare"

    return list(map(kind, discourse.shared(head_words), discourse.shared(modifiers)))


@FORM.column(NUMBERS)
def number(discourse: Discourse) -> list[str]:
    """Its number: singular, plural (a coordination too) or unknown."""
    names = {"Sing": "singular", "Plur": "plural", "Ptan": "plural"}
    return [
        "plural" if coordinated else names.get(word.feats.get("Number", ""), "unknown")
        for word, coordinated in zip(discourse.shared(head_words), discourse["coordination"], strict=True)
    ]


@FORM.column(GENDERS)
def gender(discourse: Discourse) -> list[str | None]:
    """Its gender where that is known: feminine, masculine or neuter."""
    names = {"Fem": "feminine", "Masc": "masculine", "Neut": "neuter"}
    return [names.get(word.feats.get("Gender", "")) for word in discourse.shared(head_words)]


@FORM.column(Sort.NUMBER)
def person(discourse: Discourse) -> list[int]:
    """Its grammatical person: 1 or 2 for such a pronoun, else 3."""
    return [
        {"1": 1, "2": 2}.get(word.feats.get("Person", ""), 3) if word.upos in ("PRON", "DET") else 3
        for word in discourse.shared(head_words)
    ]


@FORM.column(("personal", "possessive", "reflexive", "demonstrative", "other"))
def pronoun(discourse: Discourse) -> list[str | None]:
    """The kind of pronoun that heads it: personal, possessive, reflexive, demonstrative or other."""

    def kind(word: Word) -> str:
        if "Reflex" in word.feats:
            return "reflexive"
        if "Poss" in word.feats:
            return "possessive"
        return {"Prs": "personal", "Dem": "demonstrative"}.get(word.feats.get("PronType", ""), "other")

    return [kind(word) if word.upos == "PRON" else None for word in discourse.shared(head_words)]


def _has(name: str, relation: str, meaning: str) -> None:
    def compute(discourse: Discourse) -> list[bool]:
        return [relation in inside for inside in discourse.shared(modifiers)]

    compute.__name__, compute.__doc__ = name, meaning
    FORM.column()(compute)


_has("has_adjective", "amod", "An adjective modifies its head.")
_has("has_numeral", "nummod", "A numeral modifies its head.")
_has("has_nominal", "nmod", "A possessor or a prepositional phrase modifies its head.")
_has("has_clause", "acl", "A clause modifies its head.")
_has("has_compound", "compound", "A noun stands before its head in a compound.")
_has("coordination", "conj", "It is a coordination.")


@FORM.column(Sort.TEXT)
def first_word(discourse: Discourse) -> list[str]:
    """Its first word, in lower case."""
    return [discourse.document.words[mention.start].form.lower() for mention in discourse.mentions]


@FORM.column(Sort.TEXT)
def modifier(discourse: Discourse) -> list[str | None]:
    """The lemma of the first adjective, or else of the first compound noun or adverb, that modifies its head."""
    found = (
        inside.get("amod") or inside.get("compound") or inside.get("advmod") for inside in discourse.shared(modifiers)
    )
    return [words[0].lemma.lower() if words else None for words in found]


@FORM.column(Sort.NUMBER)
def head_frequency(discourse: Discourse) -> list[int]:
    """How common its head is in the language: 30 is once in a million words, 60 once in a thousand, 0 unknown."""
    return list(map(lexicon(discourse.language.code).frequency, discourse["head"]))


@FORM.column(Sort.NUMBER)
def rarest_frequency(discourse: Discourse) -> list[int]:
    """The same for its rarest content word."""
    frequency = lexicon(discourse.language.code).frequency
    return [min(map(frequency, lemmas)) for lemmas in discourse.shared(content_words)]


@FORM.column(SHAPES)
def shape(discourse: Discourse) -> list[str]:
    """How its head is written: digits, capitals, capitalised or lower."""

    def kind(form: str) -> str:
        if form[:1].isdigit():
            return "digits"
        if len(form) > 1 and form.isupper():
            return "capitals"
        return "capitalised" if form[:1].isupper() else "lower"

    return [kind(word.form) for word in discourse.shared(head_words)]
