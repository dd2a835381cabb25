"""The page of `solve`: documents with their mentions, links and explanations."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hybrid_is.core.document import Span
from hybrid_is.core.labelling import Labelling
from hybrid_is.core.wording import counted, shortened
from hybrid_is.learning.ica import ica
from hybrid_is.pipeline.analysis import Analysis
from hybrid_is.reasoning.explaining.reasons import Reason
from hybrid_is.report.console.labelling import PROOFS
from hybrid_is.report.html import text
from hybrid_is.report.html.markup import Html, asset, element, filled, whole_page

View = dict[str, Any]
LEAST_SCORE = 0.005  # a label that would be shown as 0.00 is left out


def view(analysis: Analysis) -> View:
    """A solved document with its explanations and comparisons, as plain data."""
    labelling, explanations = analysis.labelling, analysis.why()
    document, choices, others = labelling.document, labelling.choices(), _others(analysis)
    shown = sorted({number for choice in choices for number in (choice.mention, *choice.antecedents)})
    mentions: dict[int, dict[str, Any]] = {
        number: {"text": shortened(document.text(*document.mentions[number].span), 120)} for number in shown
    }
    for choice, (decision, evidence, reason) in zip(choices, explanations, strict=True):
        scores = sorted(decision.scores.items(), key=lambda item: -item[1])
        mentions[decision.number] |= {
            "label": decision.label,
            "confidence": round(decision.confidence, 2),
            "antecedents": choice.antecedents,
            "link": decision.link,
            "others": {name: labels.get(decision.mention.span) for name, labels in others.items()},
            "scores": [(label, round(score, 2)) for label, score in scores if score >= LEAST_SCORE],
            "evidence": [(f"{feature} = {_spelt(value)}", round(effect, 2)) for feature, value, effect in evidence],
            "reasons": _reasons(reason) if reason else [],
        }
    cited = [rule for _, _, reason in explanations if reason for rule in reason.rules]
    missed = others.get("gold", {}).keys() - {decision.mention.span for decision in labelling.decisions}
    return {
        "id": document.id,
        "summary": _summary(labelling, len(missed)),
        "html": str(text.text(labelling)),
        "colours": text.colours(labelling.labels),
        "others": list(others),
        "mentions": mentions,
        "rules": {rule.name: (rule.sentence, f"{Path(rule.path).name}, line {rule.line}") for rule in cited},
    }


def _others(analysis: Analysis) -> dict[str, dict[Span, str | None]]:
    """The labels that the decisions can be compared with."""
    labelling, annotations = analysis.labelling, analysis.labelling.document.annotations
    others: dict[str, dict[Span, str | None]] = {}
    if {annotation.status for annotation in annotations.values()} <= {None, *labelling.labels}:
        others["gold"] = {span: annotation.status for span, annotation in annotations.items() if annotation.status}
    if labelling.method != "ica":
        mentions = labelling.document.mentions
        others["ICA"] = {mentions[number].span: label for number, label, _ in ica(analysis.model, analysis.problem)}
    if labelling.method != "local":
        others["the classifier"] = {decision.mention.span: decision.local for decision in labelling.decisions}
    return {name: labels for name, labels in others.items() if labels}


def page(views: Iterable[View], *, title: str | None = None) -> str:
    """One page for the views of any number of documents. It shows one at a time."""
    views = list(views)
    articles = [
        element(
            "article",
            element("h1", each["id"]),
            element("p", each["summary"], class_="note"),
            Html(each["html"]),
            hidden="" if place else None,
        )
        for place, each in enumerate(views)
    ]
    colours = {label: colour for each in views for label, colour in each["colours"].items()}
    counts = Counter(mention.get("label") for each in views for mention in each["mentions"].values())
    data = [{name: value for name, value in each.items() if name != "html"} for each in views]
    body = filled(
        "documents.html",
        key=text.key(colours, counts, "button"),
        articles=Html("\n".join(articles)),
        data=Html(json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")),
        script=asset("explanation.js", "documents.js"),
    )
    name = views[0]["id"] if len(views) == 1 else counted(len(views), "document")
    return whole_page(title or f"Information status: {name}", "documents.css", body)


def _summary(labelling: Labelling, missed: int) -> str:
    parts = [counted(len(labelling.decisions), "mention"), f"model {labelling.model}", f"method {labelling.method}"]
    parts += [PROOFS[labelling.proof]] if labelling.proof else []
    return ", ".join(parts) + f". {counted(missed, 'gold mention')} not found." * bool(missed)


def _reasons(reason: Reason) -> list[dict[str, Any]]:
    """The rules that this decision breaks, and those that stand against each likelier one."""
    cases = [(None, reason.broken), *((rival.choice, rival.objections) for rival in reason.rivals)]
    return [
        {
            "rival": choice and {"label": choice.label, "antecedents": choice.antecedents},
            "objections": [(each.rule.name, each.mention, each.weight) for each in objections],
        }
        for choice, objections in cases
        if objections
    ]


def _spelt(value: object) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)
