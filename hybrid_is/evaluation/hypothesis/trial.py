"""Put a rule of one's own to the test: is it true of the annotation, and does it help?"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from hybrid_is.core import cache as caching
from hybrid_is.core.document import Document
from hybrid_is.core.files import Place
from hybrid_is.core.labelling import Labelling
from hybrid_is.core.machine import cores
from hybrid_is.core.progress import Progress, silent
from hybrid_is.core.tables import Results
from hybrid_is.errors import UsageError
from hybrid_is.evaluation import gold, held_out
from hybrid_is.evaluation.held_out import Folds
from hybrid_is.evaluation.hypothesis import effect, guards, truth
from hybrid_is.evaluation.hypothesis.cases import Case, Each, Scorer
from hybrid_is.evaluation.hypothesis.proposal import Proposal, Weight
from hybrid_is.evaluation.scoring import Scorecard
from hybrid_is.pipeline.engine import Engine

RETRAINING_FOLDS = 3  # for leaving out a feature, where no other way to train is given


def try_hypothesis(
    rule_file: Place,
    documents: Iterable[Document],
    *,
    engine: Engine | None = None,
    within: str | None = None,
    weight: Weight = None,
    without_features: bool | Sequence[str] = False,
    train: Iterable[Document] | None = None,
    folds: Folds = None,
    examples: int = 5,
    cache: bool = True,
    jobs: int | None = 1,
    progress: Progress = silent,
) -> Results:
    """Count how often the gold labels obey a file's rules, and compare the engine's labels with and without them.

    For documents without gold labels, the result is the decisions that change.

    Args:
        rule_file: the file with the rules to test.
        documents: the corpus, as `read` gives it.
        engine: the model and rules to add them to. The default is `Engine()`.
        within: conditions that pick the mentions to compare a rule's cases with, such as "role(M, subject)".
        weight: a whole number, "hard" or "fit", in place of the file's weights. A rule without any gets a fitted one.
        without_features: retrain the classifier without these features, or if True without those that the rules read.
        train: retrain the classifier on these documents.
        folds: retrain it by cross-validation: a number of folds, or "genre".
        examples: how many mentions to show of each kind.
        cache: whether to read and write cached scores.
        jobs: how many processes; None for one a core.
        progress: called with the step, how much of it is done, and its size.
    """
    engine, given = engine or Engine(), list(documents)
    model, shipped = gold.common_setup(engine, given)
    scheme, proposal = shipped.scheme, Proposal.read(rule_file, engine, model.language, weight)
    hidden = guards.left_out(without_features, proposal, model)
    corpus, cautions = gold.usable(given, scheme)
    if not corpus and (hidden or folds or train is not None):
        raise UsageError(f"retraining needs a corpus with gold labels of the scheme {scheme.name} to score")
    if within is not None and not corpus:
        raise UsageError("--within compares gold labels, and the corpus has none; leave it out")
    if hidden and train is None and folds is None:
        folds = RETRAINING_FOLDS
    divisions = held_out.divided(corpus or given, None if train is None else gold.labelled(list(train), scheme), folds)
    scorer = Scorer(engine, model, "given" if corpus else "auto", cached=cache, jobs=jobs)
    each = Each(jobs or cores(), progress)

    def baseline(without: Sequence[str]) -> tuple[list[Case], list[Labelling]]:
        cases = replace(scorer, without=without).cases(divisions, progress)
        return cases, each(lambda case: case.solved(shipped, keep=True), cases, "solving without the rule")

    def card(labellings: Sequence[Labelling]) -> Scorecard:
        return Scorecard([labelling.document for labelling in labellings], labellings, scheme)

    cases, before = baseline(hidden)
    truths = proposal.truths(cases, within, each) if corpus else []
    fitted = proposal.fitted(truths, cases, each)
    after = proposal.solved(cases, fitted, each)

    findings = [f"{rule.name}: {rule.sentence}" for rule in proposal.own] + [found.finding() for found in truths]
    if corpus:
        outcome = effect.Effect(card(before), card(after))
        findings.append(outcome.finding())
        tables = [truth.overview(truths)] if truths else []
        tables += [table for found in truths for table in found.tables(scheme.labels, examples)]
        if hidden:
            finding, table = effect.replacement(hidden, card(baseline(())[1]), outcome)
            findings, tables = [*findings, finding], [*tables, table]
            cautions += guards.stand_ins(truths, cases, model, hidden)
        tables += outcome.tables(examples)
        cautions += [] if divisions[0].train else gold.training_caution(model, corpus)
        cautions += guards.derived(proposal, truths, outcome) + guards.features(proposal, model, hidden)
    else:
        finding, tables = effect.changes(before, after, examples)
        findings.append(finding)
    scored = f"The documents were scored {held_out.described(divisions, folds, model.name)}."
    findings.append(f"{proposal.weights_used(fitted)} {scored}".strip())
    cautions += guards.idle(proposal) + guards.rewards(proposal, fitted)
    if late := sum("not proved" in (old.proof, new.proof) for old, new in zip(before, after, strict=True)):
        cautions.append(f"The solver ran out of time on {late} of the documents, so not every change is the rule's.")
    caching.trim()
    return Results(f"Hypothesis {Path(rule_file).name}", tuple(tables), tuple(findings), tuple(cautions))
