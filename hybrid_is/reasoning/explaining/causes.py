"""Why a decision differs from the classifier's. A cause is only named once solving without it has undone the change."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from hybrid_is.core.problem import Choice, Problem
from hybrid_is.reasoning.explaining.reasons import Cause, Objection, Reason, against, try_each
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.facts import Costs, costs_of
from hybrid_is.reasoning.solving.programs import preferring
from hybrid_is.reasoning.solving.windows import Scope, scopes

NEAR = 12  # mentions on either side
WHOLE = 500  # mentions; each kind of cause takes a solution of its own, so a longer document is taken in windows


class _Suspects(NamedTuple):
    rules: frozenset[str]
    pooling: bool


def with_causes(
    problem: Problem, rules: Rules, choices: Sequence[Choice], reasons: Mapping[int, Reason]
) -> dict[int, Reason]:
    """The reasons, with a cause for each label that is not the classifier's."""
    local = {mention: problem.scores.labels[problem.scores.probabilities[mention].argmax()] for mention in reasons}
    suspects = {}
    for mention, reason in reasons.items():
        if rival := next(
            (one for one in reason.rivals if one.choice.label == local[mention] != reason.choice.label), None
        ):
            suspects[mention] = _Suspects(_decisive(rival.objections, rival.saving), False)
    if not suspects:
        return dict(reasons)

    costs = costs_of(problem, rules.scheme), costs_of(problem, replace(rules.scheme, overrides={}))
    found: dict[int, _Suspects] = {}
    parts = (scopes(problem.discourse, rules, each, list(choices), WHOLE) for each in costs)
    for (span, pooled), (_, plain) in zip(*parts, strict=True):
        pending = {mention: suspects[mention] for mention in suspects if mention in span}
        preferred = preferring((choice for choice in choices if choice.mention in span), rules)
        while pending:
            by_suspects = defaultdict(list)
            for mention, suspected in pending.items():
                by_suspects[suspected].append(mention)
            pending = {}
            for suspected, mentions in by_suspects.items():
                scope, priced = (plain, costs[1]) if suspected.pooling else (pooled, costs[0])
                wanted = [priced.likeliest(mention, local[mention]) for mention in mentions]
                pending |= _unexplained(
                    scope, rules, priced, suspected, wanted, preferred, _far_from(mentions, choices)
                )
                found |= dict.fromkeys(mentions, suspected)
    causes = {
        mention: Cause(tuple(rule for name, rule in rules.named.items() if name in names), pooling)
        for mention, (names, pooling) in found.items()
    }
    return {mention: replace(reason, cause=causes.get(mention)) for mention, reason in reasons.items()}


def _far_from(mentions: Sequence[int], choices: Sequence[Choice]) -> dict[int, Choice]:
    """The decisions that are neither near these mentions nor linked with one that is. They are left as they are."""
    near = {other for mention in mentions for other in range(mention - NEAR, mention + NEAR + 1)}
    tied = ({mention, *antecedents} for mention, _, antecedents in choices)
    near = near.union(*(group for group in tied if not near.isdisjoint(group)))
    return {choice.mention: choice for choice in choices if choice.mention not in near}


def _unexplained(
    scope: Scope,
    rules: Rules,
    costs: Costs,
    suspected: _Suspects,
    wanted: Sequence[Choice],
    preferred: str,
    far: Mapping[int, Choice],
) -> dict[int, _Suspects]:
    """Solve without the suspects. Each mention that still lacks the wanted label comes back with more suspects."""
    fewer = rules.without(suspected.rules)
    if (answer := scope(fewer, far).plus(preferred).best() or scope(fewer, {}).plus(preferred).best()) is None:
        return {}
    lacking = [choice for choice in wanted if answer.choices[choice.mention].label != choice.label]
    now, tried = try_each(scope, fewer, answer.choices, lacking) if lacking else ([], [])
    more = {}
    for choice, then in zip(lacking, tried, strict=True):
        saving = costs.of(answer.choices[choice.mention]) - costs.of(choice)
        if saving <= 0 and not suspected.pooling:
            more[choice.mention] = suspected._replace(pooling=True)
        elif names := _decisive(against(fewer, now, then), saving) or frozenset(fewer.named):
            more[choice.mention] = suspected._replace(rules=suspected.rules | names)
    return more


def _decisive(objections: Iterable[Objection], saving: int) -> frozenset[str]:
    """The hard rules against a choice, and the heaviest soft ones until the rest weigh less than it saves."""
    every = list(objections)
    names = {one.rule.name for one in every if one.weight is None}
    if "pin_holds" in names:  # what else objects has mostly followed from the pin
        return frozenset({"pin_holds"})
    for one in every if saving > 0 else ():
        if sum(abs(other.weight or 0) for other in every if other.rule.name not in names) >= saving:
            names.add(one.rule.name)
    return frozenset(names)
