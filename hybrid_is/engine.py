"""The whole path from a document to its labelling, under one choice of model, rules and method."""

import math
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from hybrid_is.document import Document
from hybrid_is.errors import InputError, ModelError, UsageError, suggestion
from hybrid_is.given import chains_of, with_mentions_used
from hybrid_is.labelling import Decision, Labelling
from hybrid_is.learning import methods
from hybrid_is.learning.model import Model, load_model
from hybrid_is.linguistics.discourse import Discourse
from hybrid_is.linguistics.languages import LANGUAGES, detect_language, language
from hybrid_is.naming import MentionName, label_named, mention_named
from hybrid_is.problem import Problem
from hybrid_is.reasoning import solver
from hybrid_is.reasoning.rules import Rules, load_rules

METHODS = ("asp", "ica", "local")
MENTION_MODES = ("auto", "given", "detect")
TIME_LIMIT = 60.0

Place = str | os.PathLike[str]
Pins = Mapping[Any, str]  # a MentionName -> a label


@dataclass(frozen=True, kw_only=True)
class Engine:
    """The options are those of the command line. Each language's model and rules load once, when first needed."""

    lang: str = "auto"
    model: Place | Model | None = None
    encoder: str | None = None
    scheme: Place | None = None
    rules: Sequence[Place] = ()
    disable: Sequence[str] = ()
    method: str = "asp"
    mentions: str = "auto"
    ignore_coref: bool = False
    time_limit: float = TIME_LIMIT
    _loaded: dict[str, tuple[Model, Rules]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _check("lang", self.lang, ("auto", *LANGUAGES))
        _check("method", self.method, METHODS)
        _check("mentions", self.mentions, MENTION_MODES)
        if not 0 < self.time_limit < math.inf:
            raise UsageError(f"time_limit is {self.time_limit}; give a number of seconds above 0")
        for name in ("rules", "disable"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str | os.PathLike) else tuple(given))

    def solve(self, document: Document, *, pins: Pins | None = None) -> Labelling:
        """Label a document. Pins fix labels, by a mention's number, text or bounds, and the rest follows from them."""
        return self.decide(*self.prepare(document, pins=pins))

    def prepare(self, document: Document, *, pins: Pins | None = None) -> tuple[Document, Problem]:
        """Settle the mentions and score them. The document comes back with the mentions that were used."""
        model, rules = self.setup(document)
        used = with_mentions_used(document, self.mentions, model.detect)
        discourse = Discourse(used, language(model.language))
        chains = {} if self.ignore_coref else chains_of(document, used, complete=self.mentions != "detect")
        pinned = {_labelled(discourse, name): label_named(rules.scheme, label) for name, label in (pins or {}).items()}
        return used, Problem(discourse, model.score(discourse), chains, pinned)

    def decide(
        self, document: Document, problem: Problem, *, method: str | None = None, rules: Rules | None = None
    ) -> Labelling:
        """Choose the labels of a prepared document, by the engine's method and rules unless others are given."""
        model, own_rules = self.load(problem.discourse.language.code)
        method, rules = _check("method", method or self.method, METHODS), rules or own_rules
        solution = None
        if method == "asp":
            solution = solver.solve(problem, rules, time_limit=self.time_limit)
            choices = list(solution.choices)
        elif problem.pins:
            raise UsageError(f"pins need the solver, and the method is {method}; use asp")
        else:
            choices = methods.ica(model, problem) if method == "ica" else methods.local(problem)
        scores, mentions = problem.scores, document.mentions
        decisions = tuple(
            Decision(
                number,
                mentions[number],
                label,
                1.0 if number in problem.pins else float(confidence),
                tuple(mentions[antecedent] for antecedent in antecedents),
                rules.scheme.links.get(label),
                dict(zip(scores.labels, scores.probabilities[number].tolist(), strict=True)),
            )
            for (number, label, antecedents), confidence in zip(
                choices, model.confidence(problem.discourse, scores, choices), strict=True
            )
        )
        outcome = (solution.proof, solution.cost, tuple(solution.violations)) if solution else (None, None, ())
        return Labelling(document, decisions, rules.scheme.labels, model.language, model.name, method, *outcome)

    def setup(self, document: Document) -> tuple[Model, Rules]:
        """The model and rules for a document's language."""
        code = self._language_of(document)
        if self._chosen and self._chosen.language != code and self.lang == "auto":
            raise InputError(f"{document.id} is in {language(code).name}, and {_speaks(self._chosen)}", document.path)
        return self.load(code)

    def load(self, code: str | None = None) -> tuple[Model, Rules]:
        """The model and rules for a language: by default the one that the options imply, or else English."""
        code = code or (self.lang if self.lang != "auto" else self._chosen.language if self._chosen else "en")
        if code not in self._loaded:
            model = self._chosen or load_model(code, encoder=self.encoder)
            if model.language != code:
                raise ModelError(f"the language is set to {language(code).name}, and {_speaks(model)}")
            files = [*(() if self.scheme else model.rule_files), *self.rules]
            rules = load_rules(self.scheme or model.scheme, language=language(code), files=files, disable=self.disable)
            if lacking := [label for label in model.labels if label not in rules.scheme.labels]:
                raise ModelError(
                    f"the model {model.name} gives labels that the scheme {rules.scheme.name} lacks "
                    f"({', '.join(lacking)}); train one for it with `hybrid-is train --scheme`, and give it as --model"
                )
            self._loaded[code] = model, rules
        return self._loaded[code]

    @cached_property
    def _chosen(self) -> Model | None:
        if isinstance(self.model, str | os.PathLike):
            return load_model(os.fspath(self.model), encoder=self.encoder)
        return self.model

    def _language_of(self, document: Document) -> str:
        """A set language settles a text that cannot be told, but not one that is plainly in the other language."""
        try:
            found = detect_language(document)
        except InputError:
            if self.lang == "auto":
                raise
            return self.lang
        if self.lang not in ("auto", found.code):
            cause = f"{document.id} is in {found.name}, and the language is set to {language(self.lang).name}"
            raise InputError(f"{cause}; use --lang auto", document.path)
        return found.code


def _labelled(discourse: Discourse, name: MentionName) -> int:
    number = mention_named(discourse.document, name)
    if not discourse["labelled"][number]:
        text = discourse.document.text(*discourse.mentions[number].span)
        raise UsageError(f"mention {number} ({text!r}) is not of the kind that gets a status in this language")
    return number


def _speaks(model: Model) -> str:
    return f"the model {model.name} is for {language(model.language).name}; leave out --model, or choose another"


def _check(option: str, given: str, allowed: Sequence[str]) -> str:
    if given not in allowed:
        raise UsageError(f"{option} is {given!r}; {suggestion(str(given), allowed)}")
    return given
