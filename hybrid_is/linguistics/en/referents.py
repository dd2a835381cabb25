"""What an English phrase stands for, as far as its name, its title and its descriptions show."""

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.core.document import Mention, Word
from hybrid_is.linguistics import wordnet
from hybrid_is.linguistics.en.words import CLASSES
from hybrid_is.linguistics.features.form import GENDERS, head_words
from hybrid_is.linguistics.lexicon import table, word_lists
from hybrid_is.resources import DATA

REFERENTS = Inventory()
GIVEN_NAMES = DATA / "lexicons" / "en-names.tsv.gz"
KINDS = ("person", "organisation", "location", "time", "amount", "thing", "abstract")
KIND_OF_CLASS = {"date": "time", "concrete": "thing", "event": "abstract"}
KIND_OF_CLASS |= dict.fromkeys(("money", "percent", "quantity"), "amount")


def name_words(discourse: Discourse) -> list[list[str]]:
    """For each mention that is a name, its run of capitalised words around the head, in lower case."""
    words = discourse.document.words

    def run(mention: Mention, is_joined: bool) -> list[str]:
        if is_joined or words[mention.head].upos != "PROPN":
            return []
        start, end = mention.head, mention.head + 1
        while start > mention.start and words[start - 1].upos == "PROPN":
            start -= 1
        while end < mention.end and words[end].upos == "PROPN":
            end += 1
        return [word.form.lower() for word in words[start:end]]

    return list(map(run, discourse.mentions, discourse["coordination"]))


def _describing(discourse: Discourse) -> list[list[Word]]:
    """For each mention, the nouns that describe it: in apposition on either side, as a title, or as its predicate."""
    words, dependents = discourse.document.words, discourse.document.dependents

    def nouns(mention: Mention) -> list[Word]:
        head = words[mention.head]
        found = [words[at] for at in dependents[mention.head] if words[at].deprel in ("appos", "nmod:desc")]
        if head.upos == "PROPN":
            found += [words[at] for at in dependents[mention.head] if words[at].deprel == "compound"]
        if head.deprel in ("appos", "nsubj"):
            relations = {words[at].deprel for at in dependents[head.head]}
            if head.deprel == "appos" or ("cop" in relations and "case" not in relations):
                found.append(words[head.head])
        return [word for word in found if word.upos in ("NOUN", "PROPN")]

    return list(map(nouns, discourse.mentions))


@REFERENTS.column(Sort.TEXT, learned=False)
def description(discourse: Discourse) -> list[str | None]:
    """The lemma of a noun that describes it, here or where its name last stood: "lawyer" for "Ann Lee, a lawyer"."""
    own = [
        next((word.lemma.lower() for word in nouns if word.upos == "NOUN"), None)
        for nouns in discourse.shared(_describing)
    ]
    return _carried(discourse, own)


@REFERENTS.column(Sort.TEXT, learned=False)
def apposed_name(discourse: Discourse) -> list[str | None]:
    """The last word of its name, or of a name in apposition to it: "lee" for "the lawyer" in "the lawyer, Ann Lee"."""
    words, dependents = discourse.document.words, discourse.document.dependents

    def last(mention: Mention, name: list[str]) -> str | None:
        if name:
            return name[-1]
        for at in dependents[mention.head]:
            if words[at].deprel == "appos" and words[at].upos == "PROPN":
                return words[max([at, *(part for part in dependents[at] if words[part].deprel == "flat")])].form.lower()
        return None

    return list(map(last, discourse.mentions, discourse.shared(name_words)))


def _carried(discourse: Discourse, values: list[str | None]) -> list[str | None]:
    """Where a name of one word has no value, the one that the latest name with that word had."""
    latest: dict[str, str] = {}
    carried = []
    for value, name in zip(values, discourse.shared(name_words), strict=True):
        carried.append(latest.get(name[0], value) if len(name) == 1 else value)
        if value and (len(name) > 1 or (name and name[0] not in latest)):
            latest |= dict.fromkeys(name, value)
    return carried


def _given_name(name: list[str]) -> str | None:
    """The first word of a name after any titles, if it is a given name. After a title a lone word is a surname."""
    titles = word_lists("en")["title"]
    first = max((place + 1 for place, word in enumerate(name[:-1]) if word in titles), default=0)
    is_surname = first == len(name) - 1 > 0 and name[first - 1] not in ("sir", "dame", "king", "queen", "uncle", "aunt")
    return name[first] if name and not is_surname and name[first] in table(GIVEN_NAMES) else None


@REFERENTS.column(KINDS)
def referent_kind(discourse: Discourse) -> list[str | None]:
    """What it stands for: a person, organisation, location, time, amount, thing or abstract. Unlike semantic_class,
    this reads given names, titles, appositions and earlier uses of a name."""
    lists = word_lists("en")

    def named(name: list[str], nouns: list[Word], known: str | None, determiner: str) -> str | None:
        if len(name) > 1 and (name[-1] in lists["company"] or not lists["organisation"].isdisjoint(name)):
            return "organisation"
        if len(name) > 1 and not lists["title"].isdisjoint(name[:-1]):
            return "person"
        for lemma in (word.lemma.lower() for word in nouns if word.upos == "NOUN"):
            if kind := "organisation" if lemma in lists["firm"] else _listed_kind(lemma):
                return kind
        is_place = known == "location" and wordnet.is_known(" ".join(name))
        is_ordinary = len(name) > 1 and _listed_kind(name[-1]) == "location" and name[-1] not in table(GIVEN_NAMES)
        return "person" if _given_name(name) and determiner != "definite" and not is_place and not is_ordinary else None

    columns = (
        discourse.shared(name_words),
        discourse.shared(_describing),
        discourse["known_name"],
        discourse["determiner"],
    )
    shown = _carried(discourse, [named(*row) if row[0] else None for row in zip(*columns, strict=True)])

    def kind(by_name: str | None, head: str, meaning: str) -> str | None:
        if by_name and meaning != "date":
            return by_name
        return (
            "organisation"
            if head in lists["firm"]
            else None
            if meaning == "unknown"
            else KIND_OF_CLASS.get(meaning, meaning)
        )

    return list(map(kind, shown, discourse["head"], discourse["semantic_class"]))


def _listed_kind(lemma: str) -> str | None:
    kind = CLASSES.get(wordnet.noun(lemma).file) if wordnet.is_known(lemma) else None
    return kind if kind in ("person", "organisation", "location") else None


@REFERENTS.column(GENDERS)
def referent_gender(discourse: Discourse) -> list[str | None]:
    """The gender of what it stands for: feminine or masculine by a pronoun, noun, title or given name, and neuter for
    a singular that is no person."""
    lists = word_lists("en")

    def own(marked: str | None, name: list[str], nouns: list[Word], kind: str | None) -> str | None:
        if marked or kind != "person":
            return marked if not name or kind == "person" else None
        lemmas = {*name[:-1], *(word.lemma.lower() for word in nouns)}
        by_noun = next((gender for gender in ("feminine", "masculine") if lemmas & lists[gender]), None)
        given = _given_name(name or [word.form.lower() for word in nouns[:1] if word.upos == "PROPN"])
        return by_noun or table(GIVEN_NAMES).get(given or "") or None

    columns = (
        discourse["gender"],
        discourse.shared(name_words),
        discourse.shared(_describing),
        discourse["referent_kind"],
    )
    genders = _carried(discourse, list(map(own, *columns)))

    def settled(gender: str | None, head: Word, kind: str | None, number: str) -> str | None:
        if number == "plural":
            return None
        return gender or ("neuter" if kind not in ("person", None) and head.upos != "PRON" else None)

    return list(map(settled, genders, discourse.shared(head_words), discourse["referent_kind"], discourse["number"]))


@REFERENTS.column()
def famous(discourse: Discourse) -> list[bool]:
    """WordNet lists its whole name, of several words or of a place, as that of one particular thing."""
    titles = word_lists("en")["title"]

    def is_listed(name: list[str], kind: str | None) -> bool:
        plain = " ".join([word for word in name[:-1] if word not in titles] + name[-1:])
        listed = wordnet.noun(plain).name if wordnet.is_known(plain) else ""
        return bool(listed) and (" " in plain or listed == kind == "location")

    return list(map(is_listed, discourse.shared(name_words), discourse["referent_kind"]))
