"""Whether a difference or a rate could be chance."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 2000
Z_95 = 1.959964
Counts = NDArray[np.float64]


class Interval(NamedTuple):
    """The bounds of a 95% interval."""

    low: float
    high: float


class McNemar(NamedTuple):
    """The items that only the first or only the second system gets right, and the chance of so uneven a split."""

    only_first: int
    only_second: int
    p: float


def mcnemar(first: Sequence[bool], second: Sequence[bool]) -> McNemar:
    """McNemar's exact, two-sided test, from whether each of two systems got each item right."""
    pairs = list(zip(first, second, strict=True))
    only_first, only_second = pairs.count((True, False)), pairs.count((False, True))
    total = only_first + only_second
    scale = math.lgamma(total + 1) - total * math.log(2)
    tail = range(min(only_first, only_second) + 1)
    chance = sum(math.exp(scale - math.lgamma(count + 1) - math.lgamma(total - count + 1)) for count in tail)
    return McNemar(only_first, only_second, min(1.0, 2 * chance))


def wilson(hits: int, total: int) -> Interval:
    """Wilson's interval for a percentage, which takes the items to be independent."""
    spread = Z_95 * math.sqrt(hits * (total - hits) / max(total, 1) + Z_95**2 / 4)
    return Interval(*(100 * (hits + Z_95**2 / 2 + side * spread) / (total + Z_95**2) for side in (-1, 1)))


def bootstrap(counts: ArrayLike, statistic: Callable[[Counts], Counts], *, seed: int = 0) -> Interval | None:
    """A percentile interval from drawing whole documents, since the mentions of one document are not independent.

    `counts` has a row for each document. `statistic` gets their totals, with one column for each draw. Draws for
    which it is undefined are left out; with a single document there is no interval.
    """
    table = np.asarray(counts, dtype=float)
    if len(table) < 2:
        return None
    draws = np.random.default_rng(seed).multinomial(len(table), np.full(len(table), 1 / len(table)), RESAMPLES)
    with np.errstate(divide="ignore", invalid="ignore"):
        values = statistic((draws @ table).T)
    values = values[np.isfinite(values)]
    return Interval(*map(float, np.percentile(values, [2.5, 97.5]))) if len(values) else None


def permutation_test(gains: Sequence[float], *, seed: int = 0) -> float:
    """The two-sided chance of so large a total gain if each document's two results were swapped at random."""
    changed = np.array([gain for gain in gains if gain], dtype=float)
    signs = np.random.default_rng(seed).choice([-1.0, 1.0], (RESAMPLES, len(changed)))
    return (1 + int((abs(signs @ changed) >= abs(changed.sum()) - 1e-9).sum())) / (1 + RESAMPLES)


def odds_ratio(counts: Counts, strata: Sequence[str]) -> tuple[float, Interval]:
    """Mantel and Haenszel's odds ratio, from each document's stratum and its two-by-two table (a, b, c, d).

    The interval resamples documents, and is never narrower than Woolf's, which takes the mentions to be independent.
    """
    names = sorted(set(strata))
    spread = np.zeros((len(counts), len(names), 4))
    spread[range(len(counts)), list(map(names.index, strata))] = counts

    def ratio(totals: Counts) -> Counts:
        a, b, c, d = totals.reshape(len(names), 4, -1).swapaxes(0, 1)
        size = (a + b + c + d).clip(1)
        above, below = (a * d / size).sum(0), (b * c / size).sum(0)
        a, b, c, d = (cell.sum(0) + 0.5 for cell in (a, b, c, d))  # Haldane's correction, for an empty cell alone
        return np.where(above * below > 0, above / below.clip(1e-9), a * d / (b * c))

    estimate = float(ratio(spread.sum(0))[0])
    factor = math.exp(Z_95 * math.sqrt((1 / (counts.sum(0) + 0.5)).sum()))
    drawn = bootstrap(spread.reshape(len(counts), -1), ratio) or Interval(estimate, estimate)
    return estimate, Interval(min(drawn.low, estimate / factor), max(drawn.high, estimate * factor))
