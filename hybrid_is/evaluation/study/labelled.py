"""A document with the labels that a study counts: the annotators' or the engine's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal, NamedTuple

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document
from hybrid_is.core.labelling import Decision
from hybrid_is.core.pins import Pin
from hybrid_is.core.problem import Choice
from hybrid_is.errors import InputError, UsageError
from hybrid_is.learning.model import Model
from hybrid_is.pipeline.engine import Engine
from hybrid_is.pipeline.mentions import mentions_of

Labels = Literal["auto", "gold", "predicted"]


class Labelled(NamedTuple):
    document: Document  # with the mentions that are used
    discourse: Discourse
    choices: Sequence[Choice]
    chances: Mapping[int, Mapping[str, float]]  # for each predicted mention, the chance that each label is the true one
    chains: Sequence[int]  # each mention's entity, counted from 1


def settled(labels: Labels, documents: Iterable[Document], engine: Engine) -> tuple[Labels, Iterator[Document]]:
    """Which labels to use, and the documents again. For "auto" they are the gold ones if the first document has any."""
    if labels not in ("auto", "gold", "predicted"):
        raise UsageError(f"labels is {labels!r}; give auto, gold or predicted")
    rest = iter(documents)
    if (first := next(rest, None)) is None:
        raise InputError("there is no document to look into")
    if labels == "auto":
        labels = "gold" if gold_choices(first, engine) else "predicted"
    return labels, chain([first], rest)


def gold_choices(document: Document, engine: Engine) -> list[Choice]:
    scheme = engine.setup(document)[1].scheme
    return [] if scheme.foreign(document) else scheme.gold(document)


def as_annotated(document: Document, engine: Engine, choices: Sequence[Choice]) -> Labelled:
    """With these labels, which may be none; the mentions are then the engine's."""
    used, discourse, *_ = mentions_of(document, "given" if choices else engine.mentions, *engine.setup(document))
    notes = (used.annotations.get(mention.span) for mention in used.mentions)
    entities = [(note and note.entity) or number for number, note in enumerate(notes)]
    numbers = {entity: number for number, entity in enumerate(dict.fromkeys(entities), 1)}
    return Labelled(used, discourse, choices, {}, [numbers[entity] for entity in entities])


def as_predicted(document: Document, engine: Engine, pins: Sequence[Pin] = ()) -> Labelled:
    engine.check_options()
    analysis = engine.analyse(document, pins=pins)
    labelling = analysis.labelling
    chances = {decision.number: _chances(decision, analysis.model) for decision in labelling.decisions}
    chains = list(labelling.chains().values())
    return Labelled(labelling.document, analysis.problem.discourse, labelling.choices(), chances, chains)


def _chances(decision: Decision, model: Model) -> dict[str, float]:
    """The chosen label has its confidence. The rest is shared as the classifier has it, without its favours."""
    scores = zip(decision.scores.items(), model.balance, strict=True)
    others = {label: score / favour + 1e-9 for (label, score), favour in scores if label != decision.label}
    share = (decision.detection - decision.confidence) / sum(others.values())
    return {label: score * share for label, score in others.items()} | {decision.label: decision.confidence}


def prediction_caution(confidences: Sequence[float], hint: str) -> list[str]:
    """How the model's errors bear on a count of these labels."""
    if not confidences:
        return []
    wrong = 100 - 100 * sum(confidences) / len(confidences)
    return [
        f"The labels are predicted, and by their confidences about {wrong:.0f}% of these are wrong. The errors do not "
        f"cancel: a count gains where the model leans to a label, and contrasts between labels shrink. {hint}"
    ]
