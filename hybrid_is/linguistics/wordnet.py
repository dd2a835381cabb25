"""What WordNet says of common English nouns and of well-known names."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from hybrid_is.core.discourse import Discourse
from hybrid_is.linguistics.lexicon import table
from hybrid_is.resources import DATA

NOUNS = DATA / "lexicons" / "en-nouns.tsv.gz"
GLOSSES = DATA / "lexicons" / "en-glosses.tsv.gz"
RELATIONS = ("synonym", "sibling", "kind", "part", "defined")


class Noun(NamedTuple):
    """The lists hold synsets, by number, for the noun's first three senses."""

    file: str  # the lexicographer file of its first sense, such as artifact
    category: str  # a hypernym of that sense, five levels below the top
    name: str  # the file of its first sense that is a name, if any
    senses: list[str]
    parents: list[str]
    ancestors: list[str]
    wholes: list[str]  # what it is a part or member of


def is_known(lemma: str) -> bool:
    return lemma in table(NOUNS)


@cache
def noun(lemma: str) -> Noun:
    """The entry of a lemma that is known."""
    file, category, name, *groups = table(NOUNS)[lemma].split("\t")
    return Noun(file, category, name, *map(str.split, groups))


def _related(lemmas: Sequence[str]) -> Iterator[list[tuple[int, int]]]:
    """For each of RELATIONS, pairs of places in `lemmas`: synonyms, siblings, a kind and its hypernym, a part and
    its whole, and a noun and one that its definition uses."""
    nouns = list(map(noun, lemmas))
    for mine, theirs in (
        ([each.senses for each in nouns],) * 2,
        ([each.parents for each in nouns],) * 2,
        ([each.ancestors for each in nouns], [each.senses for each in nouns]),
        ([each.wholes for each in nouns], [each.senses + each.ancestors for each in nouns]),
        ([table(GLOSSES).get(lemma, "").split() for lemma in lemmas], [[lemma] for lemma in lemmas]),
    ):
        having: dict[str, list[int]] = {}
        for place, keys in enumerate(theirs):
            for key in keys:
                having.setdefault(key, []).append(place)
        yield [
            (place, other)
            for place, keys in enumerate(mine)
            for key in keys
            for other in having.get(key, ())
            if other != place
        ]


def among(discourse: Discourse) -> dict[str, set[tuple[str, str]]]:
    """For each of RELATIONS, the pairs of a document's nouns that stand in it."""
    lemmas = sorted(set(filter(None, discourse["noun_entry"])))
    return {
        name: {(lemmas[first], lemmas[second]) for first, second in pairs}
        for name, pairs in zip(RELATIONS, _related(lemmas), strict=True)
    }
