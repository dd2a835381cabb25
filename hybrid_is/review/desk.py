"""The documents under review, each solved again under its corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hybrid_is.core.document import Document, Span
from hybrid_is.core.pins import Pin
from hybrid_is.errors import ConflictError, UsageError
from hybrid_is.evaluation.excerpts import labelled
from hybrid_is.formats.corrections.pins import pin_of
from hybrid_is.pipeline.analysis import Analysis
from hybrid_is.pipeline.corrections import for_document
from hybrid_is.pipeline.engine import Engine
from hybrid_is.pipeline.mentions import Mentions
from hybrid_is.report.html import views
from hybrid_is.review.journal import Journal

Reply = dict[str, Any]


@dataclass
class Desk:
    """Documents go by their place in the input. Only the one that was last asked for is kept solved."""

    engine: Engine
    documents: Sequence[Document]
    journal: Journal
    pins: Sequence[Pin] = ()  # earlier corrections, which the journal's follow
    _mentions: dict[int, Mentions] = field(default_factory=dict)
    _last: tuple[int, list[Pin], Analysis] | None = None

    def view(self, place: int) -> Reply:
        edits = self.journal.edits(self.documents[place].id)
        return {"view": views.view(self.solved(place), editable=True), "edits": edits}

    def why(self, place: int, start: int, end: int) -> Reply:
        analysis = self.solved(place)
        number = analysis.centre((start, end))
        return views.explanations(analysis, number)[number]

    def edit(self, place: int, rows: Sequence[Mapping[str, Any]]) -> Reply:
        """Save an edit if the rules allow it, and say what else it changed. If not, say which rules forbid it."""
        document, before = self.documents[place], self.solved(place)
        pins = [_checked(pin_of(row), document) for row in rows]
        try:
            after = self.solved(place, pins)
        except ConflictError as error:
            forbidding = (before.rules.named[name] for name in error.rules if name != "pin_holds")
            return {"forbidden": list(map(views.cited, forbidding))}
        self.journal.add(pins)
        return self.view(place) | {"changes": _changes(before, after, pins)}

    def undo(self, place: int) -> Reply:
        before = self.solved(place)
        dropped = self.journal.undo(self.documents[place].id)
        undone = [pin.mention for pin in dropped]
        return self.view(place) | {"changes": _changes(before, self.solved(place), dropped), "undone": undone}

    def solved(self, place: int, more: Sequence[Pin] = ()) -> Analysis:
        document = self.documents[place]
        pins = [*self.pins, *self.journal.pins(), *more]
        said = [pin._replace(path=None, line=None) for pin in for_document(pins, document)]
        if self._last is None or self._last[:2] != (place, said):
            prepared = self.engine.prepare(document, pins=pins, mentions=self._found(place))
            self._last = place, said, self.engine.analysis_of(*prepared)
        return self._last[2]

    def _found(self, place: int) -> Mentions:
        """The mentions before any correction, with an encoder's reading that will serve added ones too."""
        if place not in self._mentions:
            found, model = self.engine.mentions_of(self.documents[place]), self.engine.setup(self.documents[place])[0]
            self._mentions = {
                place: found._replace(reading=found.reading or model.read(found.document, detecting=True))
            }
        return self._mentions[place]


def _checked(pin: Pin, document: Document) -> Pin:
    """The pin as it is saved: for this document, with the words that its bounds hold."""
    if not isinstance(pin.mention, tuple) or not 0 <= pin.mention[0] < pin.mention[1] <= len(document.words):
        raise UsageError(f"{document.id} has no such words")
    if document.words[pin.mention[0]].sentence != document.words[pin.mention[1] - 1].sentence:
        raise UsageError("a mention lies within one sentence")
    return pin._replace(document=document.id, text=document.text(*pin.mention), path="the page")


def _changes(before: Analysis, after: Analysis, pins: Sequence[Pin]) -> list[dict[str, Any]]:
    """The decisions that differ, but for those of the mentions that were edited."""
    old, edited = _answers(before), {pin.mention for pin in pins}
    return [
        {"span": span, "before": old[span][0], "after": said}
        for span, (said, targets) in _answers(after).items()
        if span in old and span not in edited and old[span] != (said, targets)
    ]


def _answers(analysis: Analysis) -> dict[Span, tuple[str, list[Span]]]:
    """Each decision in words, and the bounds of what it points to."""
    document = analysis.labelling.document
    return {
        one.mention.span: (labelled(document, one.label, one.antecedents), [other.span for other in one.antecedents])
        for one in analysis.labelling.decisions
    }
