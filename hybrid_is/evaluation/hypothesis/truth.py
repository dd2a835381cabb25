"""The first question about a rule: is it true of the annotation?"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hybrid_is.core.document import Document
from hybrid_is.core.problem import Choice
from hybrid_is.core.tables import Cell, Figure, Table, bounds
from hybrid_is.evaluation.excerpts import Example, labelled, sampled
from hybrid_is.evaluation.folds import genre
from hybrid_is.evaluation.hypothesis import groups as comparison
from hybrid_is.evaluation.hypothesis.groups import Contrast
from hybrid_is.evaluation.metrics import percent
from hybrid_is.evaluation.significance import Counts, Interval, bootstrap, wilson
from hybrid_is.reasoning.explaining.instances import Instances
from hybrid_is.reasoning.loading.rules import Rule

FEWEST = 10  # cases for a verdict


@dataclass(frozen=True)
class Rates:
    """How often a rule is obeyed in some documents: where its condition applies, and among all mentions."""

    found: Sequence[Instances]

    @cached_property
    def counts(self) -> Counts:
        """For each document, the mentions that obey, that it applies to, that would obey anyway, and all."""
        rows = [
            (len(each.applies - each.violated), len(each.applies), len(each.judged - each.offends), len(each.judged))
            for each in self.found
        ]
        return np.array(rows, dtype=float)

    @property
    def obeys(self) -> int:
        return int(self.counts[:, 0].sum())

    @property
    def applies(self) -> int:
        return int(self.counts[:, 1].sum())

    @property
    def rate(self) -> float | None:
        return percent(self.obeys, self.applies) if self.applies else None

    @property
    def base(self) -> float | None:
        """None for a rule that applies to all, or that none would obey apart from its condition."""
        if all(each.applies == each.judged for each in self.found) or not self.counts[:, 2].any():
            return None
        return percent(self.counts[:, 2].sum(), self.counts[:, 3].sum())

    @cached_property
    def interval(self) -> Interval | None:
        """Never narrower than Wilson's, as resampling is for a few documents or a rule without exceptions."""
        if not self.applies:
            return None
        least = wilson(self.obeys, self.applies)
        drawn = bootstrap(self.counts, lambda total: 100 * total[0] / total[1]) or least
        return Interval(min(least.low, drawn.low), max(least.high, drawn.high))

    @cached_property
    def gap_interval(self) -> Interval | None:
        """The same for the rate less the base rate."""
        if self.base is None or not self.applies:
            return None
        low, high = (bound - self.base for bound in wilson(self.obeys, self.applies))
        drawn = bootstrap(self.counts, lambda total: 100 * (total[0] / total[1] - total[2] / total[3]))
        return Interval(min(low, drawn.low), max(high, drawn.high)) if drawn else Interval(low, high)

    def cells(self) -> tuple[Cell, ...]:
        gap = None if self.rate is None or self.base is None else Figure(self.rate - self.base, "+.1f")
        return self.applies, self.obeys, self.rate, bounds(self.interval), self.base, gap


@dataclass(frozen=True)
class Truth:
    """One rule against the gold labels and links of a corpus."""

    rule: Rule
    documents: Sequence[Document]
    gold: Sequence[Sequence[Choice]]
    found: Sequence[Instances]
    compared: Sequence[Instances]  # the same among the mentions that it is judged within
    within: str | None = None  # the conditions that pick those, if the user gave any
    relaxed: Mapping[str, Sequence[frozenset[int]]] = field(default_factory=dict)  # the mentions of each relaxation

    @cached_property
    def rates(self) -> Rates:
        return Rates(self.compared)

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """Its cases against all the other mentions that are judged, and then against those of each relaxation."""
        groups = {self.within or "all mentions": self.compared} | {
            text: [one.among(group | one.applies) for one, group in zip(self.compared, members, strict=True)]
            for text, members in self.relaxed.items()
        }
        every = (Contrast(text, found, list(map(genre, self.documents))) for text, found in groups.items())
        return [contrast for contrast in every if contrast.has_both_sides] if self.rates.base is not None else []

    @cached_property
    def labels(self) -> Counter[str]:
        """The gold labels of the mentions that it applies to."""
        pairs = zip(self.gold, self.compared, strict=True)
        return Counter(
            choice.label for choices, found in pairs for choice in choices if choice.mention in found.applies
        )

    def finding(self) -> str:
        rates = self.rates
        question = f"Is {self.rule.name} true of the annotation{f', within {self.within}' if self.within else ''}?"
        if rates.rate is None:
            return f"{question} Cannot tell: its condition, {self.found[0].condition}, never applies."
        counts = f"{rates.obeys:,} of the {rates.applies:,} mentions that it applies to obey it ({rates.rate:.1f}%)"
        base = "" if rates.base is None else f", against a base rate of {rates.base:.1f}%"
        overall, *relaxed = self.contrasts if self.contrasts and rates.applies >= FEWEST else [None]
        if overall is None:
            return f"{question} {self._verdict()}: {counts}{base}."
        turned = sorted((one for one in relaxed if one and one.sign != overall.sign), key=lambda one: -abs(one.sign))
        verdict = self._verdict()
        if turned and overall.sign and verdict.startswith(("Yes", "Only")):
            verdict = (
                "No, not against the nearest comparison" if turned[0].sign else "Not shown against every comparison"
            )
        effects = {1: "it holds", 0: "it makes no clear difference", -1: "the opposite holds"}
        turns = "".join(f" The verdict turns within {one.group}: {effects[one.sign]}, as {one.text}." for one in turned)
        return f"{question} {verdict}: {counts}{base}; {overall.text}.{turns}"

    def _verdict(self) -> str:
        rates, gap = self.rates, self.rates.gap_interval
        if rates.applies < FEWEST:
            return "Too few cases to tell"
        sign = self.contrasts[0].sign if self.contrasts else 1  # by genre, which the gap is not
        if gap and sign < 0:
            return "No, the opposite is nearer the truth"
        if gap and not sign:
            return "Not shown, as the condition makes no clear difference"
        if rates.obeys == rates.applies:
            return "Yes, without exception"
        if rates.interval and rates.interval.low > 50:
            return "Yes, as a tendency" if gap else "Mostly, though there is no base rate to compare with"
        return "Only weakly, as it beats the base rate but many cases break it" if gap else "No, many cases break it"

    def tables(self, labels: Sequence[str], examples: int) -> list[Table]:
        if not self.rates.applies:
            return []
        every = self._contrasts(), self._labels(labels), self._genres(), self._counterexamples(examples)
        return [table for table in every if table.rows]

    def _contrasts(self) -> Table:
        note = (
            "Each row sets the rule's cases against the other mentions of a group. Rows after the first relax one of "
            "its conditions. An odds ratio above 1 says that the cases obey more often; it is Mantel and Haenszel's, "
            "stratified by genre where documents state one, and its interval resamples documents."
        )
        rows = tuple(contrast.cells() for contrast in self.contrasts)
        return Table(f"Comparison groups for {self.rule.name}", ("Within", *comparison.COLUMNS), rows, note)

    def _labels(self, labels: Sequence[str]) -> Table:
        pairs = zip(self.gold, self.compared, strict=True)
        everywhere = Counter(
            one.label for choices, found in pairs for one in choices if not self.within or one.mention in found.judged
        )
        inside = self.labels
        rows = tuple(
            (
                label,
                inside[label],
                percent(inside[label], inside.total()),
                percent(everywhere[label], everywhere.total()),
            )
            for label in labels
            if everywhere[label]
        )
        shares = "% where it applies", "% of all mentions"
        return Table(
            f"Gold labels under {self.rule.name}",
            ("Label", "Mentions", *shares),
            rows if len(inside) > 1 else (),
            bars=shares,
        )

    def _genres(self) -> Table:
        by_genre = defaultdict(list)
        for document, found in zip(self.documents, self.compared, strict=True):
            by_genre[genre(document) or "none stated"].append(found)
        rows = tuple((name, *Rates(found).cells()) for name, found in sorted(by_genre.items()))
        note = f"{self.rule.sentence} The base rate is the share that would obey, condition or not."
        has_genres = any(map(genre, self.documents))
        return Table(f"By genre: {self.rule.name}", ("Genre", *_COLUMNS), rows if has_genres else (), note)

    def _counterexamples(self, count: int) -> Table:
        every = [
            Example(document, mention, (labelled(document, label, (document.mentions[each] for each in antecedents)),))
            for document, choices, found in zip(self.documents, self.gold, self.compared, strict=True)
            for mention, label, antecedents in choices
            if mention in found.violated
        ]
        return sampled(f"Counterexamples to {self.rule.name}", ("Gold",), every, count)


_COLUMNS = "Applies", "Obeyed", "%", "95% interval", "Base rate", "Gap"


def overview(truths: Sequence[Truth]) -> Table:
    rows = tuple((truth.rule.name, *truth.rates.cells(), bounds(truth.rates.gap_interval)) for truth in truths)
    readings = " ".join(
        f"{truth.rule.name} applies where {truth.found[0].condition}, and is broken where {truth.found[0].requirement}."
        for truth in truths
    )
    judged = (
        f"the mentions with {truths[0].within}"
        if truths[0].within
        else f"all {sum(map(len, truths[0].gold)):,} mentions"
    )
    note = (
        f"{readings} The base rate is the share of {judged} that would obey, "
        "condition or not; for a rule about links, of those with a link. Intervals resample documents."
    )
    return Table("Is it true of the annotation?", ("Rule", *_COLUMNS, "Interval of gap"), rows, note)
