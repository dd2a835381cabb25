"""The whole path from a document to its labelling, under one choice of model, rules and method."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from typing import Any

from hybrid_is import __version__
from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document
from hybrid_is.core.files import Place
from hybrid_is.core.labelling import Labelling
from hybrid_is.core.problem import Problem
from hybrid_is.errors import HybridError, InputError, ModelError, UsageError, suggestion
from hybrid_is.learning.ica import ica, local
from hybrid_is.learning.model import Model
from hybrid_is.learning.storage import load_model
from hybrid_is.linguistics.languages import LANGUAGES, detect_language, language
from hybrid_is.pipeline.analysis import Analysis
from hybrid_is.pipeline.corrections import Pins, pinned_labels
from hybrid_is.pipeline.decisions import Prepared, labelling_of
from hybrid_is.pipeline.given import chains_of, with_mentions_used
from hybrid_is.reasoning.loading.rules import Rules, load_rules
from hybrid_is.reasoning.solving import solver

METHODS = ("asp", "ica", "local")
MENTION_MODES = ("auto", "given", "detect")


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
    time_limit: float = solver.TIME_LIMIT
    _loaded: dict[str, tuple[Model, Rules]] = field(default_factory=dict, init=False, repr=False, compare=False)
    _refused: dict[str, HybridError] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        _check("lang", self.lang, ("auto", *LANGUAGES))
        _check("method", self.method, METHODS)
        _check("mentions", self.mentions, MENTION_MODES)
        if self.encoder and self.model is None:
            raise UsageError("--encoder is for a model that uses one; add --model en-encoder or --model pt-encoder")
        if not 0 < self.time_limit < math.inf:
            raise UsageError(f"time_limit is {self.time_limit}; give a number of seconds above 0")
        for name in ("rules", "disable"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str | os.PathLike) else tuple(given))

    def solve(self, document: Document, *, pins: Pins | None = None) -> Labelling:
        """Label a document. Pins fix labels, by a mention's number, text or bounds, and the rest follows from them."""
        return self.analyse(document, pins=pins).labelling

    def analyse(self, document: Document, *, pins: Pins | None = None) -> Analysis:
        """Label a document, and keep what is needed to ask why."""
        used, problem = self.prepare(document, pins=pins)
        return Analysis(self.decide(used, problem), problem, *self.load(problem.discourse.language.code))

    def prepare(self, document: Document, *, pins: Pins | None = None) -> tuple[Document, Problem]:
        """Settle the mentions and score them. The document comes back with the mentions that were used."""
        model, rules = self.setup(document)
        used, detected = with_mentions_used(document, self.mentions, model.detect)
        discourse = Discourse(used, language(model.language))
        chains = {} if self.ignore_coref else chains_of(document, used)
        pinned = pinned_labels(pins or {}, discourse, rules.scheme)
        return used, Prepared(discourse, model.score(discourse), chains, pinned, detected)

    def decide(
        self, document: Document, problem: Problem, *, method: str | None = None, rules: Rules | None = None
    ) -> Labelling:
        """Choose the labels of a prepared document, by the engine's method and rules unless others are given."""
        model, own_rules = self.load(problem.discourse.language.code)
        method, rules = _check("method", method or self.method, METHODS), rules or own_rules
        if method != "asp":
            choices = ica(model, problem) if method == "ica" else local(problem)
            return labelling_of(document, problem, choices, model, rules.scheme, method)
        solution = solver.solve(problem, rules, time_limit=self.time_limit)
        labelling = labelling_of(document, problem, solution.choices, model, rules.scheme, method)
        return replace(labelling, proof=solution.proof, cost=solution.cost, violations=tuple(solution.violations))

    def setup(self, document: Document) -> tuple[Model, Rules]:
        """The model and rules for a document's language."""
        code = language_for(document, self.lang)
        if self._chosen and self._chosen.language != code and self.lang == "auto":
            raise InputError(f"{document.id} is in {language(code).name}, and {_speaks(self._chosen)}", document.path)
        return self.load(code)

    def load(self, code: str | None = None) -> tuple[Model, Rules]:
        """The model and rules for a language, or for the default one."""
        code = code or self.default_language
        if code in self._refused:
            raise self._refused[code]
        if code not in self._loaded:
            model = self._chosen or load_model(code)
            if model.language != code:
                raise ModelError(f"the language is set to {language(code).name}, and {_speaks(model)}")
            rules = self._rules(self.scheme or model.scheme, code, () if self.scheme else model.rule_files)
            if lacking := [label for label in model.labels if label not in rules.scheme.labels]:
                raise ModelError(
                    f"the model {model.name} gives labels that the scheme {rules.scheme.name} lacks "
                    f"({', '.join(lacking)}); train one for it with `hybrid-is train --scheme`, and give it as --model"
                )
            self._loaded[code] = model, rules
        return self._loaded[code]

    def rules_in_force(self, code: str | None = None) -> Rules:
        """The rules for a language, as `load` has them. A scheme that is named needs no model to match it."""
        if self.scheme is None or self.model is not None:
            return self.load(code)[1]
        return self._rules(self.scheme, code or self.default_language, ())

    def fingerprint(self, code: str) -> str:
        """A digest of all that bears on a result in this language, but the document and its pins."""
        model, rules = self.load(code)
        options = self.lang, self.encoder, self.method, self.mentions, self.ignore_coref, self.time_limit
        return sha256(repr((__version__, model.fingerprint, rules.digest, options)).encode()).hexdigest()

    def packed(self) -> "Engine":
        """The engine with every file read, ready to be pickled for a machine that lacks them.

        Rules that fit one language only are no fault until a document in the other turns up.
        """
        for code in (self.default_language,) if self.model or self.lang != "auto" else LANGUAGES:
            try:
                self.load(code)
            except HybridError as error:
                self._refused[code] = error
        return self

    @property
    def default_language(self) -> str:
        """The language that the options imply where there is no text to tell it by, or else English."""
        if self.lang != "auto":
            return self.lang
        if self._chosen:
            return self._chosen.language
        return next((code for code in LANGUAGES if self.scheme and language(code).scheme == self.scheme), "en")

    @property
    def has_encoder(self) -> bool:
        return bool(self._chosen and self._chosen.encoder)

    @cached_property
    def _chosen(self) -> Model | None:
        if isinstance(self.model, str | os.PathLike):
            return load_model(self.model, encoder=self.encoder)
        return self.model

    def _rules(self, scheme: Place, code: str, fitted: Sequence[Any]) -> Rules:
        return load_rules(scheme, language=language(code), files=[*fitted, *self.rules], disable=self.disable)


def language_for(document: Document, lang: str) -> str:
    """A set language settles a text that cannot be told, but not one that is plainly in the other language."""
    try:
        found = detect_language(document)
    except InputError:
        if lang == "auto":
            raise
        return lang
    if lang not in ("auto", found.code):
        cause = f"{document.id} is in {found.name}, and the language is set to {language(lang).name}"
        raise InputError(f"{cause}; use --lang auto", document.path)
    return found.code


def _speaks(model: Model) -> str:
    return f"the model {model.name} is for {language(model.language).name}; leave out --model, or choose another"


def _check(option: str, given: str, allowed: Sequence[str]) -> str:
    if given not in allowed:
        raise UsageError(f"{option} is {given!r}; {suggestion(str(given), allowed)}")
    return given
