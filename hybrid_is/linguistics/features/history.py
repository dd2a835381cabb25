"""Features of how a mention's words occur elsewhere in its document, in any language."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.linguistics.features.form import content_words, lemma_parts

HISTORY = Inventory()
ANSWERS, TIMES = ("yes", "no", "na"), ("first", "second", "more")


def times_before(values: Iterable[Hashable]) -> list[int]:
    """For each value, how often it came earlier."""
    seen: dict[Hashable, int] = {}
    counts = []
    for value in values:
        counts.append(seen.get(value, 0))
        seen[value] = counts[-1] + 1
    return counts


def previous_equal(values: Iterable[Hashable]) -> list[int]:
    """For each value, where it last came, or -1."""
    latest: dict[Hashable, int] = {}
    previous = []
    for position, value in enumerate(values):
        previous.append(latest.get(value, -1))
        latest[value] = position
    return previous


def first_uses(discourse: Discourse) -> dict[str, int]:
    """The position at which each lower-case lemma first occurs."""
    return {part: at for at, parts in reversed(list(enumerate(discourse.shared(lemma_parts)))) for part in parts}


def _answers(discourse: Discourse, holds: Iterable[object]) -> list[str]:
    pairs = zip(discourse["np_type"], holds, strict=True)
    return ["na" if kind == "pronoun" else "yes" if answer else "no" for kind, answer in pairs]


def _times(counts: Iterable[int]) -> list[str]:
    return [TIMES[min(count, 2)] for count in counts]


@HISTORY.column(ANSWERS)
def full_previous_mention(discourse: Discourse) -> list[str]:
    """An earlier mention has the same words: yes, no, or na for a pronoun."""
    return _answers(discourse, times_before(discourse["text"]))


@HISTORY.column(TIMES)
def mention_time(discourse: Discourse) -> list[str]:
    """Which time these words are a mention: first, second or more."""
    return _times(times_before(discourse["text"]))


@HISTORY.column(ANSWERS)
def partial_previous_mention(discourse: Discourse) -> list[str]:
    """An earlier mention has the same head: yes, no, or na for a pronoun."""
    return _answers(discourse, discourse["head_count"])


@HISTORY.column(TIMES)
def partial_mention_time(discourse: Discourse) -> list[str]:
    """Which time its head heads a mention: first, second or more."""
    return _times(discourse["head_count"])


@HISTORY.column(ANSWERS)
def content_previous_mention(discourse: Discourse) -> list[str]:
    """One of its content words came earlier: yes, no, or na for a pronoun."""
    return _answers(discourse, discourse["known_share"])


@HISTORY.column(Sort.NUMBER)
def head_count(discourse: Discourse) -> list[int]:
    """How many earlier mentions have its head lemma, not counting those that share the very word."""
    heads = dict(zip((mention.head for mention in discourse.mentions), discourse["head"], strict=True))
    counts = dict(zip(heads, times_before(heads.values()), strict=True))
    return [counts[mention.head] for mention in discourse.mentions]


@HISTORY.column(Sort.NUMBER)
def later_count(discourse: Discourse) -> list[int]:
    """How many later mentions have its head lemma."""
    return times_before(reversed(discourse["head"]))[::-1]


@HISTORY.column(Sort.NUMBER)
def head_distance(discourse: Discourse) -> list[int | None]:
    """How many sentences ago its head lemma was last used, in a mention or not."""
    words = discourse.document.words
    previous = previous_equal(word.lemma.lower() for word in words)
    return [
        None if previous[head] < 0 else words[head].sentence - words[previous[head]].sentence
        for _, _, head in discourse.mentions
    ]


@HISTORY.column(Sort.NUMBER)
def known_share(discourse: Discourse) -> list[int]:
    """The percentage of its content words that came earlier."""
    first = discourse.shared(first_uses)
    return [
        100 * sum([first[lemma] < mention.start for lemma in lemmas]) // len(lemmas)
        for mention, lemmas in zip(discourse.mentions, discourse.shared(content_words), strict=True)
    ]


@HISTORY.column(Sort.NUMBER)
def lemma_count(discourse: Discourse) -> list[int]:
    """How often its head lemma occurs in the whole document."""
    counts = Counter(word.lemma.lower() for word in discourse.document.words)
    return [counts[head] for head in discourse["head"]]


@HISTORY.relation(Mention=Sort.MENTION, Earlier=Sort.MENTION)
def same_words(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The second is the nearest earlier mention with the same words, which are not a pronoun."""
    for mention, earlier in enumerate(previous_equal(discourse["text"])):
        if earlier >= 0 and discourse["np_type"][mention] != "pronoun":
            yield mention, earlier
