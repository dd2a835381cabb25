"""How a Portuguese phrase's words stand to those of the phrases before it."""

from collections import Counter, defaultdict, deque

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.linguistics.features.form import DETERMINER_KINDS
from hybrid_is.linguistics.pt.paper import last_uses
from hybrid_is.linguistics.pt.terms import Phrase, parts, terms

EARLIER = Inventory()
MATCHES = ("same", "shorter", "longer", "overlapping", "different", "other_number")  # closest first
REMEMBERED = 10  # how many earlier phrases with one head are compared
STEM = 5  # letters


def _match(mine: set[str], theirs: set[str], numbers: set[str]) -> str:
    if numbers == {"singular", "plural"}:
        return "other_number"
    if mine <= theirs:
        return "same" if mine == theirs else "shorter"
    return "longer" if mine > theirs else "overlapping" if len(mine & theirs) > 1 else "different"


def closest_matches(discourse: Discourse) -> list[tuple[str, int] | None]:
    """For each phrase, the earlier one with its head that is most like it, and how they compare."""
    mentions, numbers = discourse.mentions, discourse["number"]
    contents = [set(phrase.content) for phrase in discourse.shared(parts)]
    earlier: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=REMEMBERED))
    found = []
    for number, (head, name) in enumerate(zip(discourse["head"], discourse["name"], strict=True)):
        keys = [head, name] if name and name != head else [head]
        others = [other for key in keys for other in earlier[key] if mentions[other].end <= mentions[number].start]
        compared = [(_match(contents[number], contents[at], {numbers[number], numbers[at]}), at) for at in others]
        found.append(min(compared, key=lambda pair: (MATCHES.index(pair[0]), -pair[1]), default=None))
        for key in keys:
            earlier[key].append(number)
    return found


@EARLIER.column(MATCHES)
def head_match(discourse: Discourse) -> list[str | None]:
    """Its words beside those of the likest earlier phrase with its head: same, shorter, longer, overlapping,
    different or other_number."""
    return [match and match[0] for match in discourse.shared(closest_matches)]


@EARLIER.column(DETERMINER_KINDS)
def match_determiner(discourse: Discourse) -> list[str | None]:
    """The determiner of that phrase."""
    return [match and discourse["determiner"][match[1]] for match in discourse.shared(closest_matches)]


@EARLIER.column(Sort.NUMBER)
def head_distance(discourse: Discourse) -> list[int | None]:
    """How many sentences ago its head or its whole name was last used, in a mention or not."""
    text, words = discourse.shared(terms).all, discourse.document.words
    pairs = zip(discourse["sentence"], discourse.shared(last_uses), strict=True)
    return [None if at is None else number - words[text[at].word].sentence for number, at in pairs]


@EARLIER.column(Sort.NUMBER)
def lemma_count(discourse: Discourse) -> list[int]:
    """How often its head lemma occurs in the whole document."""
    counts = Counter(term.lemma for term in discourse.shared(terms).all)
    return [counts[head] for head in discourse["head"]]


def first_stems(discourse: Discourse) -> dict[str, int]:
    """The term at which each lemma's first letters first occur."""
    return {term.lemma[:STEM]: at for at, term in reversed(list(enumerate(discourse.shared(terms).all)))}


@EARLIER.column(Sort.NUMBER)
def known_share(discourse: Discourse) -> list[int]:
    """The percentage of its content words that came earlier, by their first five letters."""
    first = discourse.shared(first_stems)
    return [
        100 * sum([first[lemma[:STEM]] < phrase.start for lemma in phrase.content]) // len(phrase.content)
        for phrase in discourse.shared(parts)
    ]


@EARLIER.column(Sort.NUMBER)
def new_modifiers(discourse: Discourse) -> list[int | None]:
    """How many of its content words besides its head did not come earlier, if it has any."""
    first = discourse.shared(first_stems)

    def count(phrase: Phrase) -> int | None:
        others = [lemma for lemma in phrase.content if lemma != phrase.core[0].lemma]
        return sum([first[lemma[:STEM]] >= phrase.start for lemma in others]) if others else None

    return list(map(count, discourse.shared(parts)))


@EARLIER.column()
def known_stem(discourse: Discourse) -> list[bool]:
    """A word that begins like its head came earlier, as "descobriu" before "a descoberta"."""
    first = discourse.shared(first_stems)
    return [first[phrase.core[0].lemma[:STEM]] < phrase.start for phrase in discourse.shared(parts)]


@EARLIER.column()
def known_name(discourse: Discourse) -> list[bool]:
    """Its name, or its name's last term, came earlier, or it spells the initials of an earlier name."""
    text = discourse.shared(terms)
    first: dict[str, int] = {}
    for at, end in text.name_ends.items():
        first.setdefault(text.all[at].text, at)
        if text.name_ends.get(at - 1) != end and end - at > 1:
            first.setdefault("".join(term.text[0] for term in text.all[at:end] if term.written[0].isupper()), at)

    def is_known(phrase: Phrase, name: str | None) -> bool:
        return name is not None and first.get(name.rpartition(" ")[2], phrase.start) < phrase.start

    return list(map(is_known, discourse.shared(parts), discourse["name"]))


@EARLIER.column(Sort.NUMBER)
def class_distance(discourse: Discourse) -> list[int | None]:
    """How many sentences ago a phrase of its semantic_class and number began, where the class is known."""
    latest: dict[tuple[str, str], int] = {}
    distances: list[int | None] = []
    for kind, number, sentence in zip(
        *(discourse[name] for name in ("semantic_class", "number", "sentence")), strict=True
    ):
        distances.append(sentence - latest[kind, number] if (kind, number) in latest and kind != "unknown" else None)
        latest[kind, number] = sentence
    return distances
