"""What is known of a word out of context: its frequency and a small vector."""

import gzip
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from hybrid_is.resources import DATA


@dataclass(frozen=True)
class Lexicon:
    """The commonest words of a language, in lower case. The last row stands for every other word."""

    rows: dict[str, int]
    frequencies: list[int]  # ten times the Zipf value: 30 is once in a million words, 60 once in a thousand
    table: NDArray[np.int8]

    def frequency(self, word: str) -> int:
        return self.frequencies[self.rows.get(word.lower(), -1)]

    def vectors(self, words: Iterable[str]) -> NDArray[np.float32]:
        """One vector of unit length a word; zeros for an unknown one."""
        return np.divide(self.table[[self.rows.get(word.lower(), -1) for word in words]], 127, dtype=np.float32)


@cache
def lexicon(code: str) -> Lexicon:
    with np.load(DATA / "lexicons" / f"{code}.npz") as stored:
        words = stored["words"].tobytes().decode().split("\n")
        return Lexicon(
            dict(zip(words, range(len(words)), strict=True)),
            [*stored["frequencies"].tolist(), 0],
            np.pad(stored["vectors"], ((0, 1), (0, 0))),
        )


@cache
def word_lists(code: str) -> dict[str, frozenset[str]]:
    """The project's own short lists of lower-case words, by name."""
    lists = tomllib.loads((DATA / "words" / f"{code}.toml").read_text(encoding="utf-8"))
    return {name: frozenset(words.split()) for name, words in lists.items()}


@cache
def table(path: Path) -> dict[str, str]:
    """The lines of a compressed file, by their first column."""
    return dict(line.split("\t", 1) for line in gzip.decompress(path.read_bytes()).decode().split("\n"))
