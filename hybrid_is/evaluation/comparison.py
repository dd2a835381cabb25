"""The classifier alone, ICA and the solver, side by side on a labelled corpus."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from hybrid_is.core.document import Document
from hybrid_is.core.labelling import Labelling
from hybrid_is.core.progress import Progress, silent
from hybrid_is.core.tables import Results
from hybrid_is.core.wording import counted
from hybrid_is.errors import InputError, UsageError
from hybrid_is.evaluation import comparison_tables as tables
from hybrid_is.evaluation import gold, held_out
from hybrid_is.evaluation.held_out import Folds
from hybrid_is.evaluation.scoring import Scorecard
from hybrid_is.pipeline.engine import Engine
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.judging import violations

METHODS = {"local": "Local", "ica": "ICA", "asp": "ASP"}


@dataclass(frozen=True)
class Evaluation(Results):
    """The tables, and each method's labelling of each document."""

    labellings: Mapping[str, Sequence[Labelling]] = field(default_factory=dict, repr=False)


def evaluate(
    documents: Iterable[Document],
    *,
    engine: Engine | None = None,
    methods: Sequence[str] = tuple(METHODS),
    train: Iterable[Document] | None = None,
    folds: Folds = None,
    groups: bool = True,
    progress: Progress = silent,
) -> Evaluation:
    """Score each method against the gold labels, with all annotation but the mentions hidden from it.

    The engine's model is used, unless `train` gives documents for a new one, or `folds` asks for cross-validation:
    a number, or "genre". Mentions are given unless the engine detects them. `groups` also solves without each group
    of rules in turn.
    """
    if not methods or not set(methods) <= set(METHODS):
        raise UsageError(f"methods is {methods!r}; give a list of some of {', '.join(METHODS)}")
    engine = engine or Engine()
    engine = replace(engine, mentions="detect" if engine.mentions == "detect" else "given")
    given = list(documents)
    model, rules = gold.common_setup(engine, given)
    if not (corpus := gold.labelled(given, rules.scheme)):
        raise InputError("the corpus has no gold labels to compare with; `hybrid-is corpus` builds one", given[0].path)
    divisions = held_out.divided(corpus, None if train is None else gold.labelled(list(train), rules.scheme), folds)
    run = _Run([method for method in METHODS if method in methods], groups and "asp" in methods)
    for number, fold in enumerate(divisions):
        report = held_out.within(progress, number, len(divisions))
        scorer = held_out.retrained(engine, fold.train, progress=report) if fold.train else engine
        for done, document in enumerate(fold.test):
            report("labelling", done, len(fold.test))
            run.label(scorer, document)
    cards = {
        system: Scorecard(corpus, [by_document[id(document)] for document in corpus], rules.scheme)
        for system, by_document in run.labellings.items()
    }
    compared = {METHODS[method]: cards[method] for method in run.methods}
    found = [
        tables.overview(compared, {METHODS[method]: run.broken[method] for method in run.methods}, engine.mentions),
        *tables.significance(compared),
        *tables.classes(compared),
        *tables.genres(compared),
        *([tables.groups({name: cards[name] for name in [*run.variants, "asp"]})] if run.groups else []),
        *(tables.confusion(name, card) for name, card in compared.items()),
        tables.timing(run.seconds, {METHODS[method]: method for method in run.methods}, cards[run.methods[0]]),
    ]
    cautions = [
        *([] if divisions[0].train else gold.training_caution(model, corpus)),
        *gold.unlabelled_caution(len(given) - len(corpus), len(given)),
        *gold.derived_caution(corpus, rules.scheme.labels),
    ]
    mentions = counted(len(cards[run.methods[0]].hits()), "gold mention")
    scored = held_out.described(divisions, folds, model.name)
    summary = (
        f"{counted(len(corpus), 'document')} with {mentions}, scored {scored}. "
        f"Mentions were {'given' if engine.mentions == 'given' else 'detected'}, and chains hidden."
    )
    labellings = {method: cards[method].labellings for method in run.methods}
    return Evaluation("Evaluation", tuple(found), (summary,), tuple(cautions), labellings)


@dataclass
class _Run:
    """What is gathered while the documents are labelled. A system is a method, or the solver under fewer rules."""

    methods: list[str]
    groups: bool
    labellings: dict[str, dict[int, Labelling]] = field(default_factory=lambda: defaultdict(dict))
    broken: dict[str, int] = field(default_factory=lambda: defaultdict(int))
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def variants(self) -> list[str]:
        return [system for system in self.labellings if system not in METHODS]

    def label(self, engine: Engine, document: Document) -> None:
        rules = engine.setup(document)[1]
        started = time.perf_counter()
        used, problem = engine.prepare(document.blind())
        self.seconds["scoring"] += time.perf_counter() - started
        for method in self.methods:
            started = time.perf_counter()
            labelling = self.labellings[method][id(document)] = engine.decide(used, problem, method=method)
            self.seconds[method] += time.perf_counter() - started
            broken = violations(problem.discourse, rules, labelling.choices())
            self.broken[method] += sum(violation.weight is None for violation in broken)
        for name, fewer in _ablations(rules).items() if self.groups else ():
            self.labellings[name][id(document)] = engine.decide(used, problem, method="asp", rules=fewer)


def _ablations(rules: Rules) -> dict[str, Rules]:
    """Hard rules always stay: without its definition, a defined label would be free for any mention to take."""
    soft = defaultdict(list)
    for rule in rules.named.values():
        if rule.weight is not None:
            soft[rule.group].append(rule.name)
    hard_only = {tables.HARD_ONLY: rules.without([name for names in soft.values() for name in names])}
    return hard_only | {f"Without {group}": rules.without(names) for group, names in soft.items()}
