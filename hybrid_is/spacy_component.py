"""The spaCy pipeline component: `nlp.add_pipe("hybrid_is")`.

spaCy imports this module into every program, so it defines only the factory, and loads nothing until that is used.
Each span carries its results in its `kb_id`, which spaCy keeps wherever it keeps the span.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

if TYPE_CHECKING:
    from hybrid_is.core.labelling import Labelling
    from hybrid_is.pipeline.engine import Engine

KEY = "hybrid_is"  # in Doc.spans


class Mentions(SpanGroup):  # type: ignore[misc]
    """A group whose spans follow their characters when tokens are merged or split, as a plain group's do not."""

    def _realign(self) -> None:
        for place in range(len(self)):
            span = super().__getitem__(place)
            bounds = span.start_char, span.end_char
            if span.end > len(self.doc) or bounds != (
                self.doc[span.start].idx,
                self.doc[span.end - 1].idx + len(self.doc[span.end - 1]),
            ):
                moved = self.doc.char_span(*bounds, span.label_, alignment_mode="expand")
                values = _values(span)
                values["antecedents"] = [
                    [at + bounds[0] - moved.start_char for at in pair] for pair in values["antecedents"]
                ]
                moved.kb_id_ = json.dumps(values)
                self[place] = moved

    def _current(self) -> "Mentions":
        if self.attrs.get("tokens") != len(self.doc):
            self.attrs["tokens"] = len(self.doc)
            self._realign()
        return self

    def __getitem__(self, place: int) -> Span:
        return SpanGroup.__getitem__(self._current(), place)

    def __iter__(self) -> Iterator[Span]:
        return map(self.__getitem__, range(len(self)))

    def to_bytes(self) -> bytes:
        return SpanGroup.to_bytes(self._current())


@dataclass(frozen=True)
class InformationStatus:
    """Labels the mentions of a parsed Doc."""

    engine: "Engine"

    def __call__(self, doc: Doc) -> Doc:
        from hybrid_is.formats.to_ud.spacy_docs import document_of

        add_extensions()  # a process of `nlp.pipe` gets the component without calling the factory
        document = document_of(doc)
        labelling = self.engine.solve(document) if document.words else None
        attrs = {"proof": labelling and labelling.proof, "tokens": len(doc)}
        doc.spans[KEY] = Mentions(doc, name=KEY, spans=_spans(doc, labelling) if labelling else [], attrs=attrs)
        return doc


def _spans(doc: Doc, labelling: "Labelling") -> list[Span]:
    """Antecedents are counted in characters from the span's own start, so that they hold when Docs are joined."""
    spans: dict[Any, Span] = {}
    for decision in labelling.decisions:
        own, *others = (
            labelling.document.characters(*one.span) or (0, 0) for one in (decision.mention, *decision.antecedents)
        )
        values = {
            "confidence": round(decision.confidence, 3),
            "link": decision.link if others else None,
            "antecedents": [[start - own[0], end - own[0]] for start, end in others],
        }
        spans.setdefault(
            own, doc.char_span(*own, decision.label, json.dumps(values))
        )  # a contraction's parts share a token
    return list(spans.values())


def create(
    nlp: Language,
    name: str,
    model: str | None,
    scheme: str | None,
    rules: list[str],
    disable: list[str],
    method: str,
    time_limit: float | None,
) -> InformationStatus:
    """The component, for the pipeline's language. The settings are those of the command line."""
    from hybrid_is.linguistics.languages import LANGUAGES
    from hybrid_is.pipeline.engine import Engine

    add_extensions()
    lang, seconds = (
        nlp.lang if nlp.lang in LANGUAGES else "auto",
        Engine.time_limit if time_limit is None else time_limit,
    )
    return InformationStatus(
        Engine(lang=lang, model=model, scheme=scheme, rules=rules, disable=disable, method=method, time_limit=seconds)
    )


def add_extensions() -> None:
    """Define the attributes of `Span._`, each also with `hybrid_is_` before it. None replaces another program's."""
    for name in ("information_status", "confidence", "link", "antecedents"):
        for spelt in (name, f"{KEY}_{name}"):
            if not Span.has_extension(spelt):
                Span.set_extension(spelt, getter=partial(_value, name))


def _values(span: Span) -> dict[str, Any]:
    return json.loads(span.kb_id_) if span.kb_id_.startswith('{"confidence"') else {}


def _value(name: str, span: Span) -> Any:
    same = (other for other in span.doc.spans.get(KEY, ()) if (other.start, other.end) == (span.start, span.end))
    found = span if _values(span) else next(same, span)
    values = _values(found)
    if name == "antecedents":
        pairs = values.get(name, ())
        return [
            span.doc.char_span(found.start_char + start, found.start_char + end, alignment_mode="expand")
            for start, end in pairs
        ]
    return found.label_ if name == "information_status" and values else values.get(name)


_DEFAULTS: dict[str, Any] = {
    "model": None,
    "scheme": None,
    "rules": [],
    "disable": [],
    "method": "asp",
    "time_limit": None,
}
Language.factory(KEY, default_config=_DEFAULTS, requires=["token.dep"], assigns=["doc.spans"], func=create)
