"""An annotation scheme's labels, as its rule files declare them, and a document's gold labels in its terms."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from hybrid_is.core.document import Document
from hybrid_is.core.problem import Choice


@dataclass(frozen=True)
class Scheme:
    """Labels go by their printed names, such as mediated/synt; only rules see the symbols, such as synt."""

    name: str
    symbols: Mapping[str, str]  # label -> symbol, in the order of declaration
    coarse: Mapping[str, str]  # label -> its coarse class
    links: Mapping[str, str]  # label -> "coreference" or "bridge", for the labels that point back
    overrides: Mapping[str, tuple[str, ...]]  # label that a definition decides -> the labels it takes the place of
    favour: Mapping[str, float | None] = field(default_factory=dict)  # label -> a factor for training; None to fit one
    meanings: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # label -> one sentence, and an example
    reported: Mapping[str, str] = field(default_factory=dict)  # label -> "headline" or "unaveraged"

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.symbols)

    @property
    def bridging(self) -> str | None:
        """The last label that takes a bridge: its links are the ones that a corpus annotates as bridging."""
        return next((label for label in reversed(self.labels) if self.links.get(label) == "bridge"), None)

    def reported_as(self, way: str) -> list[str]:
        """The labels that `reported/2` marks so."""
        return [label for label in self.labels if self.reported.get(label) == way]

    def colours(self) -> dict[str, int]:
        """A number for each label's colour. In any scheme plain old has 0, plain new 1, and bridging 2."""
        old = next((label for label in self.labels if self.links.get(label) == "coreference"), None)
        new = next((label for label in self.labels if self.coarse[label] == "new" and label not in self.links), None)
        fixed = {label: number for number, label in enumerate((old, new, self.bridging)) if label}
        return {
            label: number for number, label in enumerate((one for one in self.labels if one not in fixed), 3)
        } | fixed

    def chances(self, labels: Sequence[str], probabilities: NDArray[np.float32]) -> NDArray[np.float64]:
        """A classifier's probabilities as the solver gets them, one column for each of the scheme's labels.

        Whether a definition applies is for the rules to say. So a defined label's probability goes back to the
        labels that it overrides, in proportion, and it is at least as likely as the likeliest of them.
        """
        column = {label: position for position, label in enumerate(self.labels)}
        chances = np.full((len(probabilities), len(column)), 1e-9)
        chances[:, [column[label] for label in labels]] += probabilities
        own = chances.copy()
        pools = {
            column[label]: [column[other] for other in others if other not in self.overrides]
            for label, others in self.overrides.items()
        }
        for defined, pool in pools.items():
            chances[:, pool] *= 1 + chances[:, [defined]] / chances[:, pool].sum(1, keepdims=True)
        for defined, pool in pools.items():
            # Which of the two comes first, where no rule decides, is the classifier's to say.
            nudge = np.where(own[:, defined] > own[:, pool].max(1), 1 + 1e-6 * (1 + own[:, defined]), 1 - 1e-6)
            chances[:, defined] = chances[:, [defined, *pool]].max(1) * nudge
        return chances

    def foreign(self, document: Document) -> list[str]:
        """The statuses in a document that are not the scheme's. GUM writes `undefined` where it has none."""
        statuses = {annotation.status for annotation in document.annotations.values() if annotation.status}
        return sorted(statuses - {*self.labels, "undefined"})

    def gold(self, document: Document) -> list[Choice]:
        """The annotated labels that belong to the scheme, each linked to the nearest right antecedent before it."""
        latest: dict[str, int] = {}
        choices = []
        for number, mention in enumerate(document.mentions):
            if (annotation := document.annotations.get(mention.span)) is None:
                continue
            if annotation.status and annotation.status in self.symbols:
                antecedents: list[int] = []
                if self.links.get(annotation.status) == "bridge":
                    antecedents = sorted(latest[entity] for entity in annotation.anchors if entity in latest)[-1:]
                elif annotation.status in self.links:
                    entities = [annotation.entity] if annotation.entity in latest else annotation.parts
                    antecedents = sorted({latest[entity] for entity in entities if entity in latest})
                choices.append(Choice(number, annotation.status, tuple(antecedents)))
            if annotation.entity is not None:
                latest[annotation.entity] = number
        return choices
