"""What the scorers hand to a method of deciding, and what it hands back. Mentions are numbers, from 0."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.discourse import Discourse


class Link(NamedTuple):
    """A candidate for what a mention with this label points back to: one mention, two, or nothing in the text."""

    label: str
    antecedents: tuple[int, ...]
    probability: float  # given the label


@dataclass(frozen=True)
class Scores:
    """The scorers' hypotheses, one row a phrase. Rows of phrases that get no status are never read."""

    labels: tuple[str, ...]
    probabilities: NDArray[np.float32]  # phrase x label
    links: tuple[tuple[Link, ...], ...]  # likeliest first; each linking label has one without antecedents
    inputs: NDArray[np.float32]  # what the status classifier saw, which ICA and the evidence need again


@dataclass(frozen=True)
class Problem:
    """One document, ready to be decided."""

    discourse: Discourse
    scores: Scores
    chains: Mapping[int, int | None] = field(default_factory=dict)  # from the file: the previous mention, or none
    pins: Mapping[int, str] = field(default_factory=dict)  # labels that a person has fixed
    pinned_links: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # and targets, or () for none
    kept: frozenset[int] = frozenset()  # pinned as a whole file has them, so no hard rule may forbid that


class Choice(NamedTuple):
    """A mention's label, and what it points back to."""

    mention: int
    label: str
    antecedents: tuple[int, ...] = ()


class Violation(NamedTuple):
    """A rule that a labelling breaks at a mention."""

    rule: str
    mention: int
    weight: int | None  # None for a hard rule
