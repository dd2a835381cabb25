"""The spaCy pipeline component: `nlp.add_pipe("hybrid_is")`.

Results are plain data in the attributes of a span group, so a Doc serialises as any other does.
"""

from dataclasses import dataclass
from functools import partial
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup

from hybrid_is.formats.to_ud.spacy_docs import Passage, convert
from hybrid_is.linguistics.languages import LANGUAGES
from hybrid_is.pipeline.engine import Engine

KEY = "hybrid_is"  # in Doc.spans


@dataclass(frozen=True)
class InformationStatus:
    """Labels the mentions of a parsed Doc."""

    engine: Engine

    def __call__(self, doc: Doc) -> Doc:
        document, tokens = convert([Passage(doc)], "doc")
        labelling = self.engine.solve(document) if document.words else None
        spans, found = [], {}
        for decision in labelling.decisions if labelling else ():
            (start, end), *antecedents = (
                [tokens[mention.start], tokens[mention.end - 1] + 1]
                for mention in (decision.mention, *decision.antecedents)
            )
            if f"{start}:{end}" not in found:  # the parts of a contraction share a token
                spans.append(Span(doc, start, end, decision.label))
                found[f"{start}:{end}"] = {
                    "information_status": decision.label,
                    "confidence": decision.confidence,
                    "link": decision.link if antecedents else None,
                    "antecedents": antecedents,
                }
        attrs = {"mentions": found, "proof": labelling and labelling.proof}
        doc.spans[KEY] = SpanGroup(doc, name=KEY, spans=spans, attrs=attrs)
        return doc


def create(
    nlp: Language,
    name: str,
    model: str | None,
    scheme: str | None,
    rules: list[str],
    disable: list[str],
    method: str,
    time_limit: float,
) -> InformationStatus:
    """The component, for the pipeline's language. The settings are those of the command line."""
    lang = nlp.lang if nlp.lang in LANGUAGES else "auto"
    return InformationStatus(
        Engine(
            lang=lang, model=model, scheme=scheme, rules=rules, disable=disable, method=method, time_limit=time_limit
        )
    )


def _value(name: str, span: Span) -> Any:
    mentions = span.doc.spans[KEY].attrs["mentions"] if KEY in span.doc.spans else {}
    return mentions.get(f"{span.start}:{span.end}", {}).get(name)


def _antecedents(span: Span) -> list[Span]:
    return [span.doc[start:end] for start, end in _value("antecedents", span) or ()]


_DEFAULTS: dict[str, Any] = {
    "model": None,
    "scheme": None,
    "rules": [],
    "disable": [],
    "method": "asp",
    "time_limit": Engine.time_limit,
}
Language.factory(KEY, default_config=_DEFAULTS, requires=["token.dep"], assigns=["doc.spans"], func=create)
Span.set_extension("antecedents", getter=_antecedents, force=True)
for _name in ("information_status", "confidence", "link"):
    Span.set_extension(_name, getter=partial(_value, _name), force=True)
