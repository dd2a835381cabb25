"""Rebuild data/lexicons/en-nouns.tsv.gz and en-glosses.tsv.gz from WordNet 3.0's dict folder, after the lexicons.

python tools/build_nouns.py /usr/share/wordnet
"""

import gzip
import re
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hybrid_is.linguistics.lexicon import lexicon
from hybrid_is.linguistics.wordnet import GLOSSES, NOUNS

SENSES, CATEGORY_DEPTH = 3, 6
VAGUE = 400  # a word in so many definitions, such as "person", links nothing in particular
FILES = (  # WordNet's lexicographer files 3 to 28
    "top act animal artifact attribute body cognition communication event feeling food group location motive object "
    "person phenomenon plant possession process quantity relation shape state substance time"
)


class Synset(NamedTuple):
    number: int
    file: str
    word: str
    pointers: list[tuple[str, str]]


def entries(path: Path) -> list[list[str]]:
    return [line.partition("|")[0].split() for line in path.read_text().splitlines() if not line.startswith(" ")]


def synset(number: int, entry: list[str]) -> Synset:
    count = 4 + 2 * int(entry[3], 16)
    pointers = [(entry[at], entry[at + 1]) for at in range(count + 1, count + 1 + 4 * int(entry[count]), 4)]
    return Synset(number, FILES.split()[int(entry[1]) - 3], entry[4], pointers)


def row(lemma: str, senses: list[str], synsets: dict[str, Synset]) -> str:
    """The lemma and the fields of a wordnet.Noun."""

    def follow(starts: Iterable[str], symbol: str) -> list[str]:
        return [target for start in starts for kind, target in synsets[start].pointers if kind[0] == symbol]

    path = senses[:1]
    while above := follow(path[-1:], "@"):
        path.append(above[0])
    category = synsets[path[max(len(path) - CATEGORY_DEPTH, 0)]].word.lower()
    name = next((synsets[sense].file for sense in senses if synsets[sense].word[0].isupper()), "")
    main = senses[:SENSES]
    parents = follow(main, "@")
    ancestors = list(parents)
    for ancestor in ancestors:
        ancestors += follow([ancestor], "@")
    groups = main, parents, ancestors, follow(main + parents, "#")
    numbers = (" ".join(map(str, sorted({synsets[each].number for each in group}))) for group in groups)
    return "\t".join([lemma, synsets[senses[0]].file, category, name, *numbers]).replace("_", " ")


def defining_nouns(path: Path, index: dict[str, list[str]], lemmas: list[str]) -> list[str]:
    """Each lemma with the nouns that define its first senses, less those that define very many."""
    lines = (line for line in path.read_text().splitlines() if not line.startswith(" "))
    definitions = {line[:8]: re.findall("[a-z]{3,}", line.partition("|")[2].partition('"')[0]) for line in lines}
    known = set(lemmas)
    found = {
        lemma: {
            next((form for form in (word.removesuffix("s"), word) if form in known), lemma)
            for sense in index[lemma][:SENSES]
            for word in definitions[sense]
        }
        - {lemma}
        for lemma in lemmas
    }
    uses = Counter(word for words in found.values() for word in words)
    return [f"{lemma}\t{' '.join(sorted(w for w in words if uses[w] < VAGUE))}" for lemma, words in found.items()]


def main(folder: Path) -> None:
    synsets = {entry[0]: synset(number, entry) for number, entry in enumerate(entries(folder / "data.noun"))}
    index = {entry[0]: entry[-int(entry[2]) :] for entry in entries(folder / "index.noun")}
    common = lexicon("en").rows

    def is_wanted(lemma: str) -> bool:
        """Common words, and the names that are made of them."""
        is_name = synsets[index[lemma][0]].word[0].isupper()
        return lemma in common or (is_name and all(part in common for part in lemma.split("_")))

    rows = (row(lemma, senses, synsets) for lemma, senses in index.items() if is_wanted(lemma))
    NOUNS.write_bytes(gzip.compress("\n".join(rows).encode(), mtime=0))
    rows = defining_nouns(folder / "data.noun", index, [lemma for lemma in index if lemma in common])
    GLOSSES.write_bytes(gzip.compress("\n".join(rows).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
