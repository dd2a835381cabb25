"""What could make the answer to a hypothesis circular, or mislead."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from hybrid_is.errors import UsageError, suggestion
from hybrid_is.evaluation import gold
from hybrid_is.evaluation.hypothesis.cases import Case
from hybrid_is.evaluation.hypothesis.effect import Effect
from hybrid_is.evaluation.hypothesis.proposal import Proposal
from hybrid_is.evaluation.hypothesis.truth import Truth
from hybrid_is.learning.model import Model
from hybrid_is.reasoning.loading.clauses import needed

STAND_IN_ERRORS = 0.2
COMMON = 5  # fewer cases than this could fall together by chance


def left_out(wanted: bool | Sequence[str], proposal: Proposal, model: Model) -> list[str]:
    """The features to retrain without: those named, or for True those that the rules read."""
    if wanted is True:
        if not (read := _features_read(proposal, model)):
            raise UsageError("the classifier reads none of this file's predicates; name the feature to leave out")
        return read
    names = [wanted] if isinstance(wanted, str) else sorted(set(wanted or ()))
    for name in names:
        if name not in model.features:
            raise UsageError(f"the classifier has no feature {name}; {suggestion(name, model.features)}")
    return names


def features(proposal: Proposal, model: Model, hidden: Sequence[str]) -> list[str]:
    read = [name for name in _features_read(proposal, model) if name not in hidden]
    return (
        [
            f"The classifier already reads {', '.join(read)}, so even a true rule may add nothing. "
            "--without-feature retrains it without, to ask whether the rule can replace the feature."
        ]
        if read
        else []
    )


def stand_ins(truths: Sequence[Truth], cases: Sequence[Case], model: Model, hidden: Sequence[str]) -> list[str]:
    """The remaining features whose values say where a rule applies."""
    predicates = cases[0].problem.discourse.language.predicates
    remaining = [name for name in sorted(model.features.difference(hidden)) if predicates[name].is_feature]
    found = [name for name in remaining if any(_tells(name, truth, cases) for truth in truths)]
    return (
        [
            f"The classifier still reads {', '.join(found)}, from which the rule's condition can nearly be told. "
            "Give --without-feature NAME for each feature to leave out."
        ]
        if found
        else []
    )


def _tells(feature: str, truth: Truth, cases: Sequence[Case]) -> bool:
    """Whether guessing from its common values leaves few of the errors that guessing without it would."""
    counts = Counter(
        (case.problem.discourse[feature][mention], mention in found.applies)
        for case, found in zip(cases, truth.compared, strict=True)
        for mention in found.judged
    )
    sides = [(counts[value, True], counts[value, False]) for value in {value for value, _ in counts}]
    errors = sum(min(side) if sum(side) >= COMMON else side[0] for side in sides)
    return errors < STAND_IN_ERRORS * min(truth.rates.applies, counts.total() - truth.rates.applies)


def derived(proposal: Proposal, truths: Sequence[Truth], effect: Effect) -> list[str]:
    """The labels concerned are those that a rule names, and those of a third or more of its cases or its fixes."""
    words = {word for rule in proposal.own for word in re.findall(r"\w+", re.sub("%.*", "", rule.text))}
    scheme = proposal.rules.scheme
    concerned = {label for label, symbol in scheme.symbols.items() if {symbol, scheme.coarse[label]} & words}
    groups = [Counter(str(example.cells[0]) for example in effect.changed[True]), *(truth.labels for truth in truths)]
    concerned |= {label for counts in groups for label in counts if 3 * counts[label] >= counts.total() >= COMMON}
    return gold.derived_caution(effect.before.documents, concerned)


def idle(proposal: Proposal) -> list[str]:
    """The rules that no decision can keep or break."""
    clauses = proposal.rules.clauses
    reads = {rule.name: {read for c in clauses if c.rule == rule.name for read in c.reads} for rule in proposal.own}
    return [
        f"{name} says nothing of labels or links, so it can change none. Add the label that breaks it to its body."
        for name in reads
        if needed(clauses, reads[name]).isdisjoint({("label", 2), ("target", 3)})
    ]


def rewards(proposal: Proposal, fitted: Sequence[Mapping[str, int]] | None) -> list[str]:
    """A fitted weight near 0 has no sign worth speaking of, so it counts only if it is negative on every fold."""
    return [
        f"{rule.name} has a negative weight, which rewards breaking it; the first question takes it as written."
        for rule in proposal.own
        if max((weights.get(rule.name, rule.weight or 0) for weights in fitted or ()), default=rule.weight or 0) < 0
    ]


def _features_read(proposal: Proposal, model: Model) -> list[str]:
    return sorted(model.features & {name for rule in proposal.own for name in rule.predicates})
