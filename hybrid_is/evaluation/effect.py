"""The second question about a rule: does it help? Two sets of labellings of the same documents are compared."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from hybrid_is.evaluation import comparison_tables
from hybrid_is.evaluation.examples import Example, labelled, sampled
from hybrid_is.evaluation.metrics import Tally
from hybrid_is.evaluation.scoring import Scorecard
from hybrid_is.evaluation.significance import Counts, bootstrap, permutation_test
from hybrid_is.evaluation.table import Figure, Row, Table, bounds, plain, shown
from hybrid_is.labelling import Decision, Labelling
from hybrid_is.report.messages import counted

SIGNIFICANT = 0.05
_COLUMNS = "Without", "With", "Change", "95% interval"


@dataclass(frozen=True)
class Effect:
    before: Scorecard
    after: Scorecard

    @cached_property
    def gains(self) -> list[int]:
        """For each document, the labels fixed less those broken."""
        pairs = zip(self.before.by_document, self.after.by_document, strict=True)
        return [sum(after.hits()) - sum(before.hits()) for before, after in pairs]

    @cached_property
    def p(self) -> float:
        return permutation_test(self.gains)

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

    @cached_property
    def links(self) -> dict[str, Row]:
        return {name: self._compared(links) for name, links in comparison_tables.link_tallies(self.before).items()}

    def finding(self) -> str:
        fixed, broken = len(self.changed[True]), len(self.changed[False])
        verdict = (
            "No clear change in the labels"
            if self.p >= SIGNIFICANT
            else "Yes"
            if fixed > broken
            else "No, it does harm"
        )
        labels = (
            f"{verdict}: it fixed {counted(fixed, 'label')} and broke {broken:,}, so fine accuracy goes "
            f"from {self.before.fine:.2f} to {self.after.fine:.2f} (p = {self.p:.2g})."
        )
        links = [
            f" {name} goes from {shown(before)} to {shown(after)}, which is more than chance."
            for name, (before, after, _, interval) in self.links.items()
            if interval and math.prod(plain(interval)) > 0
        ]
        return f"Does it help? {labels if fixed or broken else 'It fixed no label and broke none.'}{''.join(links)}"

    def tables(self, examples: int) -> list[Table]:
        listed = (
            sampled(f"Mentions that it {verb}", ("Gold", "Without", "With"), self.changed[is_fixed], examples)
            for verb, is_fixed in (("fixed", True), ("broke", False))
        )
        confusion = comparison_tables.confusion("the labels with the rule", self.after)
        return [self._overview(), self._classes(), *(table for table in listed if table.rows), confusion]

    def accuracy(self, *, undefined_only: bool = False) -> Row:
        def tally(card: Scorecard) -> Tally:
            hits = card.hits(undefined_only=undefined_only)
            return Tally(sum(hits), len(hits), len(hits))

        return self._compared(tally)

    def _overview(self) -> Table:
        before, after = self.before, self.after
        rows = [("Fine accuracy", *self.accuracy(), Figure(self.p, ".2g"))]
        if before.scheme.overrides:
            rows.append((comparison_tables.UNDEFINED, *self.accuracy(undefined_only=True), None))
        rows.append(("Macro F1", *_change(before.macro_f1, after.macro_f1), None, None))
        rows += [(name, *cells, None) for name, cells in self.links.items()]
        note = (
            "Gold chains are hidden. Intervals resample documents. p is from a paired permutation test, which swaps "
            "the two results of whole documents at random."
        )
        return Table("Does it help?", ("Measure", *_COLUMNS, "p"), tuple(rows), note)

    def _classes(self) -> Table:
        def row(label: str) -> Row:
            return label, self.before.gold.count(label), *self._compared(lambda card: card.tally(label))

        rows = tuple(row(label) for label in self.before.scheme.labels if label in self.before.gold)
        return Table("F1 by class", ("Class", "Gold", *_COLUMNS), rows, bars=_COLUMNS[:2])

    def _compared(self, tally: Callable[[Scorecard], Tally]) -> Row:
        """An F1 before and after, the change, and its interval."""

        def change(total: Counts) -> Counts:
            gain: Counts = total[3] / (total[4] + total[5]) - total[0] / (total[1] + total[2])
            return 200 * gain

        pairs = zip(self.before.by_document, self.after.by_document, strict=True)
        counts = [(*tally(before), *tally(after)) for before, after in pairs]
        totals = list(map(sum, zip(*counts, strict=True)))
        return *_change(Tally(*totals[:3]).f1, Tally(*totals[3:]).f1), bounds(bootstrap(counts, change), ".2f")


def replacement(features: Sequence[str], full: Scorecard, effect: Effect) -> tuple[str, Table]:
    """Whether the rule makes up for features that the classifier was trained without, in words and in a table."""
    names = ", ".join(features)
    lost, left = Effect(full, effect.before), Effect(full, effect.after)
    if lost.p >= SIGNIFICANT or sum(lost.gains) >= 0:
        verdict = "There is little to replace, as the classifier does about as well without"
    elif left.p < SIGNIFICANT and sum(left.gains) < 0:
        verdict = "Only in part" if sum(effect.gains) > 0 and effect.p < SIGNIFICANT else "No"
    else:
        verdict = "Yes, as far as this corpus can tell"
    finding = (
        f"Can it replace {names}? {verdict}: fine accuracy is {full.fine:.2f} with the feature, "
        f"{effect.before.fine:.2f} without it, and {effect.after.fine:.2f} with the rule in its place."
    )
    rows = (
        ("With the feature", Figure(full.fine, ".2f"), None, None, None),
        ("Without it", *lost.accuracy()[1:], Figure(lost.p, ".2g")),
        ("With the rule in its place", *left.accuracy()[1:], Figure(left.p, ".2g")),
    )
    note = f"Left out: {names}. The other tables of the second question are for the classifier without them."
    return finding, Table("Can it replace the feature?", ("Classifier", "Fine", *_COLUMNS[2:], "p"), rows, note)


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


def _change(before: float, after: float) -> Row:
    return Figure(before, ".2f"), Figure(after, ".2f"), Figure(after - before, "+.2f")
