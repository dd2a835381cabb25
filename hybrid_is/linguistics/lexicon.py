"""What is known of a word out of context: its frequency, a small vector, and its kind of meaning."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hybrid_is.resources import DATA


@dataclass(frozen=True)
class Lexicon:
    """The commonest words of a language, in lower case. The last row stands for every other word."""

    rows: dict[str, int]
    frequencies: list[int]  # ten times the Zipf value: 30 is once in a million words, 60 once in a thousand
    classes: list[str]
    table: NDArray[np.int8]

    def frequency(self, word: str) -> int:
        return self.frequencies[self.rows.get(word.lower(), -1)]

    def semantic_class(self, lemma: str) -> str | None:
        """The WordNet lexicographer file of a noun's first sense, such as artifact. English only."""
        return self.classes[self.rows.get(lemma.lower(), -1)] or None

    def vectors(self, words: Iterable[str]) -> NDArray[np.float32]:
        """One vector of unit length a word; zeros for an unknown one."""
        return np.divide(self.table[[self.rows.get(word.lower(), -1) for word in words]], 127, dtype=np.float32)


@cache
def lexicon(code: str) -> Lexicon:
    with np.load(DATA / "lexicons" / f"{code}.npz") as stored:
        words, classes = (stored[name].tobytes().decode().split("\n") for name in ("words", "classes"))
        return Lexicon(
            dict(zip(words, range(len(words)), strict=True)),
            [*stored["frequencies"].tolist(), 0],
            [*classes, ""],
            np.pad(stored["vectors"], ((0, 1), (0, 0))),
        )


@cache
def word_lists(code: str) -> dict[str, frozenset[str]]:
    """The project's own short lists of lower-case words, by name."""
    lists = tomllib.loads((DATA / "words" / f"{code}.toml").read_text(encoding="utf-8"))
    return {name: frozenset(words.split()) for name, words in lists.items()}
