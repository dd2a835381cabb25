"""The result for one document."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from hybrid_is.core.document import Document, Mention
from hybrid_is.core.notebook import Displayable
from hybrid_is.core.problem import Choice, Violation

Proof = Literal["optimal", "optimal in each window", "not proved"]


@dataclass(frozen=True)
class Decision:
    """A mention's status."""

    number: int  # the mention's place in the document's mentions, and its name in rules
    mention: Mention
    label: str
    confidence: float  # the chance that the label is right
    antecedents: tuple[Mention, ...]
    link: str | None  # "coreference" or "bridge" where the label points back; several antecedents are a split one
    scores: Mapping[str, float]  # the classifier's probabilities, before any rule

    @property
    def local(self) -> str:
        """The label that the classifier alone would give."""
        return max(self.scores, key=self.scores.__getitem__)


@dataclass(frozen=True)
class Labelling(Displayable):
    """A document's decisions, in document order, outer before inner."""

    document: Document  # as it was read, with the mentions that were used
    decisions: tuple[Decision, ...]
    labels: tuple[str, ...]  # all of the scheme's
    language: str
    model: str
    method: str
    proof: Proof | None = None  # None where the solver was not used
    cost: int | None = None
    violations: tuple[Violation, ...] = ()

    def records(self) -> list[dict[str, Any]]:
        """One plain dictionary a decision: a line of JSON Lines, or a row of a data frame."""
        return [
            {
                "doc": self.document.id,
                "start": decision.mention.start,
                "end": decision.mention.end,
                "text": self.document.text(*decision.mention.span),
                "label": decision.label,
                "confidence": round(decision.confidence, 3),
                "antecedents": [list(antecedent.span) for antecedent in decision.antecedents],
                "id": decision.number,
                "proof": self.proof,
            }
            for decision in self.decisions
        ]

    def choices(self) -> list[Choice]:
        """The labels and links alone, by mention number."""
        numbers = {mention: number for number, mention in enumerate(self.document.mentions)}
        return [
            Choice(decision.number, decision.label, tuple(numbers[antecedent] for antecedent in decision.antecedents))
            for decision in self.decisions
        ]
