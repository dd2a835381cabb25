"""From a method's choices to the labelling that users see."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from hybrid_is.core.document import Document, Span
from hybrid_is.core.labelling import Decision, Labelling
from hybrid_is.core.problem import Choice, Problem
from hybrid_is.core.scheme import Scheme
from hybrid_is.learning.model import Model


@dataclass(frozen=True)
class Prepared(Problem):
    """A problem that knows which of its mentions were detected, and how likely each is to be a mention at all."""

    detected: Mapping[Span, float] = field(default_factory=dict)


def labelling_of(
    document: Document, problem: Problem, choices: Sequence[Choice], model: Model, scheme: Scheme, method: str
) -> Labelling:
    """A label is certain if it is pinned, or is the only one that the file's chains allow."""
    scores, mentions = problem.scores, document.mentions
    detected = problem.detected if isinstance(problem, Prepared) else {}
    repeating = [label for label, link in scheme.links.items() if link == "coreference"]
    decisions = []
    for (number, label, antecedents), confidence in zip(
        choices, model.confidence(problem.discourse, scores, choices), strict=True
    ):
        is_certain = problem.pins.get(number) == label or (
            problem.chains.get(number) is not None and repeating == [label]
        )
        decisions.append(
            Decision(
                number,
                mentions[number],
                label,
                1.0 if is_certain else float(confidence * detected.get(mentions[number].span, 1)),
                tuple(mentions[antecedent] for antecedent in antecedents),
                scheme.links.get(label),
                dict(zip(scores.labels, scores.probabilities[number].tolist(), strict=True)),
            )
        )
    return Labelling(document, tuple(decisions), scheme.labels, model.language, model.name, method)
