"""Explanations, all taken from the solved program: why, why not, what else, and what a rule did."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from hybrid_is.core.problem import Choice, Problem
from hybrid_is.errors import LimitError, UsageError, suggestion
from hybrid_is.reasoning.explaining.reasons import Objection, Reason, Rival, added, against, try_each, why
from hybrid_is.reasoning.explaining.tracing import Condition, RuleReport, Trace, rule_report
from hybrid_is.reasoning.loading.grouping import Rule
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.facts import Costs, costs_of
from hybrid_is.reasoning.solving.programs import Answer, Program, preferring
from hybrid_is.reasoning.solving.solver import answer_or_conflict
from hybrid_is.reasoning.solving.windows import Scope, scopes

__all__ = [
    "Alternative",
    "Change",
    "Condition",
    "Objection",
    "Reason",
    "Rival",
    "RuleReport",
    "Trace",
    "WhyNot",
    "alternatives",
    "rule_report",
    "why",
    "why_not",
]

MAX_ALTERNATIVES = 100
NEIGHBOURS = 8


@dataclass(frozen=True)
class Change:
    before: Choice
    after: Choice
    cost: int  # how much more its label and link cost


@dataclass(frozen=True)
class WhyNot:
    """The best labelling that gives a mention a label. Its cost is its changes and objections, less the relieved."""

    mention: int
    label: str
    cost: int | None  # above the best labelling's; None where the label is impossible
    changes: tuple[Change, ...] = ()  # the mention's own first
    objections: tuple[Objection, ...] = ()  # broken then, and not now
    relieved: tuple[Objection, ...] = ()  # broken now, and not then
    obstacles: tuple[Objection, ...] = ()  # what the label would break if no other decision changed with it
    forbidding: tuple[tuple[Rule, ...], ...] = ()  # minimal sets of hard rules; without them all it is possible
    blamed: tuple[Rule, ...] = ()  # a minimal set without which the solver chooses the label, if there is one


@dataclass(frozen=True)
class Alternative:
    choices: tuple[Choice, ...]  # of the neighbourhood
    cost: int  # above the best labelling's
    changes: tuple[Change, ...]  # anywhere in the document
    objections: tuple[Objection, ...]
    relieved: tuple[Objection, ...]


def why_not(problem: Problem, rules: Rules, choices: Iterable[Choice], mention: int, label: str) -> WhyNot:
    """Solve again with a label forced. In a long document, the mention's window is solved again."""
    if label not in rules.scheme.symbols:
        raise UsageError(f"there is no label {label}; {suggestion(label, rules.scheme.labels)}")
    costs, scope, best = _starting(problem, rules, choices, mention)
    if best.choices[mention].label == label:
        return WhyNot(mention, label, 0)
    forcing = f":- not label({mention}, {rules.scheme.symbols[label]}).\n"
    rival = costs.likeliest(mention, label)
    forced = _best(scope(rules, {}).plus(forcing + preferring(best.choices.values(), rules)))
    obstacles = _obstacles(scope, rules, best, rival)
    if forced is None:
        forbidding = _forbidding(scope, rules, forcing)
        suspects = [rule for group in forbidding for rule in group]
        blamed = _blamed(scope, rules, rival, forcing, suspects)
        return WhyNot(mention, label, None, obstacles=obstacles, forbidding=forbidding, blamed=blamed)
    found = _compared(rules, costs, best, forced, [mention])
    suspects = [one.rule for one in obstacles + against(rules, best.violations, forced.violations)]
    blamed = _blamed(scope, rules, rival, forcing, suspects)
    return WhyNot(mention, label, found.cost, found.changes, found.objections, found.relieved, obstacles, (), blamed)


def alternatives(
    problem: Problem, rules: Rules, choices: Iterable[Choice], mention: int, count: int
) -> list[Alternative]:
    """The best ways to label a mention and its neighbours, best first. The rest of the document follows each."""
    if not 1 <= count <= MAX_ALTERNATIVES:
        raise UsageError(f"{count} labellings were asked for; ask for 1 to {MAX_ALTERNATIVES}")
    costs, scope, best = _starting(problem, rules, choices, mention)
    near = _neighbourhood(problem, best.choices, mention)
    program = scope(rules, {}).plus(preferring(best.choices.values(), rules))
    found: list[Alternative] = []
    answer: Answer | None = best
    while answer is not None:
        found.append(_compared(rules, costs, best, answer, near))
        labels = (f"label({other}, {rules.scheme.symbols[answer.choices[other].label]})" for other in near)
        program = program.plus(f":- {', '.join(labels)}.\n")
        answer = _best(program) if len(found) < count else None
    return found


def _starting(problem: Problem, rules: Rules, choices: Iterable[Choice], mention: int) -> tuple[Costs, Scope, Answer]:
    """The costs, a way to make the mention's program under any rules, and its best answer nearest to the choices."""
    choices, costs = list(choices), costs_of(problem, rules.scheme)
    if mention not in costs.labels:
        raise UsageError(f"there is no mention {mention} with a status")
    span, scope = next(part for part in scopes(problem.discourse, rules, costs, choices) if mention in part[0])
    program = scope(rules, {}).plus(preferring((choice for choice in choices if choice.mention in span), rules))
    return costs, scope, answer_or_conflict(_best(program), program, problem)


def _best(program: Program) -> Answer | None:
    try:
        return program.best()
    except TimeoutError:
        raise LimitError(f"this explanation passed the time limit of {program.time_limit:g} seconds") from None


def _compared(rules: Rules, costs: Costs, before: Answer, after: Answer, near: list[int]) -> Alternative:
    changes = [
        Change(old, new, costs.of(new) - costs.of(old))
        for old, new in zip(before.choices.values(), after.choices.values(), strict=True)
        if old != new
    ]
    changes.sort(key=lambda change: change.before.mention not in near)
    objections = added(rules, before.violations, after.violations)
    relieved = added(rules, after.violations, before.violations)
    cost = sum(change.cost for change in changes)
    cost += sum(one.weight or 0 for one in objections) - sum(one.weight or 0 for one in relieved)
    return Alternative(tuple(after.choices[mention] for mention in near), cost, tuple(changes), objections, relieved)


def _obstacles(scope: Scope, rules: Rules, answer: Answer, rival: Choice) -> tuple[Objection, ...]:
    now, (then,) = try_each(scope, rules, answer.choices, [rival])
    return against(rules, now, then)


def _forbidding(scope: Scope, rules: Rules, forcing: str) -> tuple[tuple[Rule, ...], ...]:
    groups: list[tuple[Rule, ...]] = []
    while group := scope(rules, {}).plus(forcing).conflict():
        groups.append(group)
        rules = rules.without(rule.name for rule in group)
    return tuple(groups)


def _blamed(scope: Scope, rules: Rules, rival: Choice, forcing: str, suspects: list[Rule]) -> tuple[Rule, ...]:
    """Remove the rules that object until the label wins, then put back each that need not go."""

    def without(names: Iterable[str]) -> tuple[Program, Answer | None, bool]:
        program = scope(rules.without(names), {})
        answer = _best(program)
        return program, answer, answer is not None and answer.choices[rival.mention].label == rival.label

    removed: list[str] = []
    while fresh := [name for name in dict.fromkeys(rule.name for rule in suspects) if name not in removed]:
        removed += fresh
        program, answer, wins = without(removed)
        if wins:
            while spare := next((n for n in removed if len(removed) > 1 and without(set(removed) - {n})[2]), None):
                removed.remove(spare)
            return tuple(rules.named[name] for name in removed)
        if answer and not (suspects := [one.rule for one in _obstacles(scope, program.rules, answer, rival)]):
            forced = _best(program.plus(forcing))
            suspects = [one.rule for one in against(rules, answer.violations, forced.violations)] if forced else []
    return ()


def _neighbourhood(problem: Problem, chosen: Mapping[int, Choice], mention: int) -> list[int]:
    """The mention, those inside and around it, and those that it is linked with; the nearest if there are many."""
    spans, own = problem.discourse.mentions, problem.discourse.mentions[mention]
    related = [
        other
        for other, choice in chosen.items()
        if (spans[other].start < own.end and own.start < spans[other].end)
        or other in chosen[mention].antecedents
        or mention in choice.antecedents
    ]
    return sorted(sorted(related, key=lambda other: abs(other - mention))[:NEIGHBOURS])
