"""What WordNet says of common English nouns and of well-known names."""

import gzip
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from hybrid_is.resources import DATA

NOUNS = DATA / "lexicons" / "en-nouns.tsv.gz"


class Noun(NamedTuple):
    """The lists hold synsets, by number, for the noun's first three senses."""

    file: str  # the lexicographer file of its first sense, such as artifact
    category: str  # a hypernym of that sense, five levels below the top
    name: str  # the file of its first sense that is a name, if any
    senses: list[str]
    parents: list[str]
    ancestors: list[str]
    wholes: list[str]  # what it is a part or member of


@cache
def _rows() -> dict[str, str]:
    return dict(line.split("\t", 1) for line in gzip.decompress(NOUNS.read_bytes()).decode().split("\n"))


def is_known(lemma: str) -> bool:
    return lemma in _rows()


@cache
def noun(lemma: str) -> Noun:
    """The entry of a lemma that is known."""
    file, category, name, *groups = _rows()[lemma].split("\t")
    return Noun(file, category, name, *map(str.split, groups))


def related(lemmas: Sequence[str]) -> Iterator[list[tuple[int, int]]]:
    """Four lists of pairs of places in `lemmas`: synonyms, siblings, a kind and its hypernym, a part and its whole."""
    nouns = list(map(noun, lemmas))
    for mine, theirs in (
        ([each.senses for each in nouns],) * 2,
        ([each.parents for each in nouns],) * 2,
        ([each.ancestors for each in nouns], [each.senses for each in nouns]),
        ([each.wholes for each in nouns], [each.senses + each.ancestors for each in nouns]),
    ):
        having: dict[str, list[int]] = {}
        for place, synsets in enumerate(theirs):
            for synset in synsets:
                having.setdefault(synset, []).append(place)
        yield [
            (place, other)
            for place, synsets in enumerate(mine)
            for synset in synsets
            for other in having.get(synset, ())
            if other != place
        ]
