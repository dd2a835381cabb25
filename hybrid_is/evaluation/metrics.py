"""Measures of labels and chains. Scores are percentages; kappa and the calibration measures run from 0 to 1.

Labels come as two sequences in step. None stands for a mention that only the other side has.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

Labels = Sequence[str | None]
Chains = Sequence[Collection[Hashable]]
CALIBRATION_BINS = 10


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


class Tally(NamedTuple):
    """How many things were rightly found, found at all, and there to find."""

    right: int
    predicted: int
    wanted: int

    @property
    def precision(self) -> float:
        return percent(self.right, self.predicted)

    @property
    def recall(self) -> float:
        return percent(self.right, self.wanted)

    @property
    def f1(self) -> float:
        return percent(2 * self.right, self.predicted + self.wanted)


def accuracy(gold: Labels, predicted: Labels) -> float:
    """The share of the gold mentions that got their label."""
    hits = [wanted == found for wanted, found in zip(gold, predicted, strict=True) if wanted is not None]
    return percent(sum(hits), len(hits))


def tally(gold: Labels, predicted: Labels, *labels: str) -> Tally:
    """Precision, recall and F1 of one label, or of several taken as one class."""
    counts = confusion(gold, predicted)
    right = sum(counts[wanted, found] for wanted in set(labels) for found in set(labels))
    return Tally(right, sum(map(predicted.count, set(labels))), sum(map(gold.count, set(labels))))


def macro_f1(gold: Labels, predicted: Labels, labels: Iterable[str]) -> float:
    """The mean F1 of those of the labels that the gold mentions have."""
    present = set(gold)
    return fmean([tally(gold, predicted, label).f1 for label in labels if label in present] or [0.0])


def confusion(gold: Labels, predicted: Labels) -> Counter[tuple[str | None, str | None]]:
    """How often each gold label met each predicted one."""
    return Counter(zip(gold, predicted, strict=True))


def kappa(first: Sequence[Hashable], second: Sequence[Hashable]) -> float | None:
    """Cohen's kappa, or None where chance alone explains full agreement."""
    agreed = sum(one == other for one, other in zip(first, second, strict=True))
    counts, total = Counter(second), len(first)
    chance = sum(counts[label] for label in first)
    return (agreed * total - chance) / (total**2 - chance) if chance < total**2 else None


def calibration_error(judged: Sequence[tuple[float, bool]]) -> float:
    """The mean gap between confidence and being right, over ten bins of equal width."""
    gaps: dict[int, float] = defaultdict(float)
    for confidence, right in judged:
        gaps[min(int(confidence * CALIBRATION_BINS), CALIBRATION_BINS - 1)] += confidence - right
    return sum(map(abs, gaps.values())) / max(len(judged), 1)


def brier_score(judged: Sequence[tuple[float, bool]]) -> float:
    """The mean squared gap between confidence and being right."""
    return sum((confidence - right) ** 2 for confidence, right in judged) / max(len(judged), 1)


def conll_score(gold: Chains, predicted: Chains) -> float:
    """The mean F1 of MUC, B-cubed and CEAF-e. As in the CoNLL-2012 task, chains of one mention do not count."""
    gold, predicted = ([chain for chain in chains if len(chain) > 1] for chains in (gold, predicted))
    place = {mention: column for column, chain in enumerate(predicted) for mention in chain}
    shared = Counter((row, place[mention]) for row, chain in enumerate(gold) for mention in chain if mention in place)
    if not shared:
        return 0.0
    wanted, found = [len(chain) for chain in gold], [len(chain) for chain in predicted]
    links = sum(shared.values()) - len(shared)
    muc = 2 * links / (sum(wanted) - len(wanted) + sum(found) - len(found))
    recall = sum(count**2 / wanted[row] for (row, _), count in shared.items()) / sum(wanted)
    precision = sum(count**2 / found[column] for (_, column), count in shared.items()) / sum(found)
    b_cubed = 2 * recall * precision / (recall + precision)
    likeness = {(row, column): 2 * count / (wanted[row] + found[column]) for (row, column), count in shared.items()}
    ceaf = 2 * _best_matching(likeness, len(wanted), len(found)) / (len(wanted) + len(found))
    return 100 * fmean([muc, b_cubed, ceaf])


def _best_matching(likeness: dict[tuple[int, int], float], rows: int, columns: int) -> float:
    """The greatest total likeness of a one-to-one matching, kept sparse since a corpus has many thousand chains."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # Each row gets a spare column, so that a full matching exists, and no edge weighs 0, which would drop it.
    edges = likeness | {(row, columns + row): 0.0 for row in range(rows)}
    graph = csr_array(([1 + value for value in edges.values()], tuple(zip(*edges, strict=True))))
    return float(graph[min_weight_full_bipartite_matching(graph, maximize=True)].sum()) - rows
