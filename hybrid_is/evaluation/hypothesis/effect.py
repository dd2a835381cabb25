"""The second question about a rule: does it help? Two sets of labellings of the same documents are compared."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hybrid_is.core.labelling import Decision, Labelling
from hybrid_is.core.tables import Figure, Row, Table, bounds
from hybrid_is.core.wording import counted
from hybrid_is.evaluation import comparison_tables
from hybrid_is.evaluation.excerpts import Example, labelled, sampled
from hybrid_is.evaluation.metrics import Tally
from hybrid_is.evaluation.scoring import Scorecard
from hybrid_is.evaluation.significance import Counts, Interval, bootstrap, permutation_test

FEWEST_DOCUMENTS = 6  # with fewer, no swap test can reach significance
_COLUMNS = "Without", "With", "Change", "95% interval", "p"


class Change(NamedTuple):
    """A score without and with the rule."""

    before: float
    after: float
    interval: Interval | None = None
    p: float | None = None

    @property
    def sign(self) -> int:
        """1 for a gain and -1 for a loss that is more than chance, and else 0."""
        return 0 if self.p is None or self.p >= comparison_tables.SIGNIFICANT else 1 if self.after > self.before else -1

    @property
    def text(self) -> str:
        return f"goes from {self.before:.2f} to {self.after:.2f} (p = {self.p:.2g})"

    @property
    def cells(self) -> Row:
        scores = Figure(self.before, ".2f"), Figure(self.after, ".2f"), Figure(self.after - self.before, "+.2f")
        return *scores, bounds(self.interval, ".2f"), self.p and Figure(self.p, ".2g")


@dataclass(frozen=True)
class Effect:
    before: Scorecard
    after: Scorecard

    @cached_property
    def accuracy(self) -> Change:
        return self._change(lambda card: _as_tally(card.hits()))

    @cached_property
    def links(self) -> dict[str, Change]:
        return {name: self._change(links) for name, links in comparison_tables.link_tallies(self.before).items()}

    @cached_property
    def changed(self) -> dict[bool, list[Example]]:
        """The mentions that were fixed (True) and broken (False)."""
        found: dict[bool, list[Example]] = {True: [], False: []}
        for before, after in zip(self.before.items, self.after.items, strict=True):
            if before.gold and before.decision and after.decision:
                gold, old, new = before.gold.status, before.decision.label, after.decision.label
                if old != new and gold in (old, new):
                    found[new == gold].append(Example(before.document, before.decision.number, (gold, old, new)))
        return found

    def finding(self) -> str:
        fixed, broken = len(self.changed[True]), len(self.changed[False])
        verdict = {1: "Yes", 0: "No clear change in the labels", -1: "No, it does harm"}[self.accuracy.sign]
        if len(self.before.documents) < FEWEST_DOCUMENTS:
            verdict = "Too few documents to tell"
        counts = f"it fixed {counted(fixed, 'label')} and broke {broken:,}"
        labels = f"{verdict}: {counts}, so fine accuracy {self.accuracy.text}."
        links = "".join(f" {name} {change.text}." for name, change in self.links.items() if change.sign)
        return f"Does it help? {labels if fixed or broken else 'It fixed no label and broke none.'}{links}"

    def tables(self, examples: int) -> list[Table]:
        listed = (
            sampled(f"Mentions that it {verb}", ("Gold", "Without", "With"), self.changed[is_fixed], examples)
            for verb, is_fixed in (("fixed", True), ("broke", False))
        )
        confusion = comparison_tables.confusion("the labels with the rule", self.after)
        return [self._overview(), self._classes(), *(table for table in listed if table.rows), confusion]

    def _overview(self) -> Table:
        changes = {"Fine accuracy": self.accuracy}
        if set(self.before.scheme.overrides).intersection(self.before.gold):
            changes[comparison_tables.without_defined(self.before)] = self._change(
                lambda card: _as_tally(card.hits(undefined_only=True))
            )
        changes |= {"Macro F1": Change(self.before.macro_f1, self.after.macro_f1), **self.links}
        rows = tuple((name, *change.cells) for name, change in changes.items())
        note = (
            "Gold chains are hidden. Intervals resample documents. p is from a paired permutation test, which swaps "
            "the two results of whole documents at random."
        )
        return Table("Does it help?", ("Measure", *_COLUMNS), rows, note)

    def _classes(self) -> Table:
        def row(label: str) -> Row:
            return label, self.before.gold.count(label), *self._change(lambda card: card.tally(label)).cells

        rows = tuple(row(label) for label in self.before.scheme.labels if label in self.before.gold)
        note = "p is not corrected for the number of classes."
        return Table("F1 by class", ("Class", "Gold", *_COLUMNS), rows, note, bars=_COLUMNS[:2])

    @property
    def _pairs(self) -> Iterator[tuple[Scorecard, Scorecard]]:
        return zip(self.before.by_document, self.after.by_document, strict=True)

    def _change(self, tally: Callable[[Scorecard], Tally]) -> Change:
        """The change in an F1. A document's gain is its share of that change, to first order."""

        def difference(total: Counts) -> Counts:
            gain: Counts = total[3] / (total[4] + total[5]) - total[0] / (total[1] + total[2])
            return 200 * gain

        counts = np.array([(*tally(before), *tally(after)) for before, after in self._pairs])
        before, after = (Tally(*total).f1 for total in counts.sum(0).reshape(2, 3).tolist())
        gains = (counts[:, 3:] - counts[:, :3]) @ [2, -(before + after) / 200, 0]
        return Change(before, after, bootstrap(counts, difference), permutation_test(gains.tolist()))


def _as_tally(hits: Sequence[bool]) -> Tally:
    """The tally whose F1 is their accuracy."""
    return Tally(sum(hits), len(hits), len(hits))


def replacement(features: Sequence[str], full: Scorecard, effect: Effect) -> tuple[str, Table]:
    """Whether the rule makes up for features that the classifier was trained without, in words and in a table."""
    names = ", ".join(features)
    lost, left = Effect(full, effect.before).accuracy, Effect(full, effect.after).accuracy
    if lost.sign >= 0:
        verdict = "There is little to replace, as the classifier is not clearly worse without"
    elif left.sign < 0:
        verdict = "Only in part" if effect.accuracy.sign > 0 else "No"
    else:
        verdict = "Yes, as far as this corpus can tell" if effect.accuracy.sign > 0 else "Not shown"
    finding = (
        f"Can it replace {names}? {verdict}: fine accuracy is {lost.before:.2f} with the feature, "
        f"{lost.after:.2f} without it, and {left.after:.2f} with the rule in its place."
    )
    rows = (
        ("With the feature", lost.cells[0], None, None, None),
        ("Without it", *lost.cells[1:]),
        ("With the rule in its place", *left.cells[1:]),
    )
    note = f"Left out: {names}. The other tables of the second question are for the classifier without them."
    return finding, Table("Can it replace the feature?", ("Classifier", "Fine", *_COLUMNS[2:]), rows, note)


def changes(before: Sequence[Labelling], after: Sequence[Labelling], examples: int) -> tuple[str, list[Table]]:
    """For text without gold labels: which decisions change, in words and in tables."""
    changed = list(_differences(before, after))
    kinds = Counter((old.label, new.label) for _, old, new in changed)
    relinked = sum(count for (old, new), count in kinds.items() if old == new)
    total = sum(len(labelling.decisions) for labelling in before)
    finding = (
        f"The text has no gold labels, so this shows only what changes: {counted(len(changed) - relinked, 'label')} "
        f"of {total:,}, and {counted(relinked, 'link')} of other mentions."
    )

    def described(labelling: Labelling, decision: Decision) -> str:
        return labelled(labelling.document, decision.label, decision.antecedents)

    listed = [
        Example(each.document, old.number, (described(each, old), described(each, new))) for each, old, new in changed
    ]
    rows = tuple((old, new if new != old else "another link", count) for (old, new), count in kinds.most_common())
    return finding, [
        Table("Changes by label", ("Without", "With", "Mentions"), rows),
        sampled("Decisions that change", ("Without", "With"), listed, examples),
    ]


def _differences(
    before: Sequence[Labelling], after: Sequence[Labelling]
) -> Iterator[tuple[Labelling, Decision, Decision]]:
    for first, second in zip(before, after, strict=True):
        for old, new in zip(first.decisions, second.decisions, strict=True):
            if (old.label, old.antecedents) != (new.label, new.antecedents):
                yield first, old, new
