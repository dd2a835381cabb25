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
    """A problem that knows where its mentions came from."""

    detected: Mapping[Span, float] = field(default_factory=dict)  # how likely each detected one is to be a mention
    confirmed: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    deleted: tuple[Span, ...] = ()


def labelling_of(
    document: Document, problem: Problem, choices: Sequence[Choice], model: Model, scheme: Scheme, method: str
) -> Labelling:
    """A label is certain if a person confirmed it, or is the only one that the file's chains allow."""
    scores, mentions = problem.scores, document.mentions
    known = problem if isinstance(problem, Prepared) else Prepared(problem.discourse, scores)
    repeating = [label for label, link in scheme.links.items() if link == "coreference"]
    decisions = []
    for (number, label, antecedents), confidence in zip(
        choices, model.confidence(problem.discourse, scores, choices, method), strict=True
    ):
        is_certain = "label" in known.confirmed.get(number, ()) or (
            method == "asp" and problem.chains.get(number) is not None and repeating == [label]
        )
        detection = 1.0 if is_certain else known.detected.get(mentions[number].span, 1.0)
        decisions.append(
            Decision(
                number,
                mentions[number],
                label,
                1.0 if is_certain else float(confidence * detection),
                tuple(mentions[antecedent] for antecedent in antecedents),
                scheme.links.get(label),
                dict(zip(scores.labels, scores.probabilities[number].tolist(), strict=True)),
                known.confirmed.get(number, ()),
                detection,
            )
        )
    return Labelling(
        document,
        tuple(decisions),
        scheme.labels,
        model.language,
        model.name,
        method,
        deleted=known.deleted,
        scheme=scheme,
    )
