"""Where a rule fired, and which of its conditions fail at a mention."""

from collections.abc import Iterable
from dataclasses import dataclass

from hybrid_is.core.problem import Choice, Problem
from hybrid_is.errors import UsageError
from hybrid_is.reasoning.loading.clauses import Clause
from hybrid_is.reasoning.loading.grouping import Rule
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.facts import costs_of
from hybrid_is.reasoning.solving.judging import judging
from hybrid_is.reasoning.solving.programs import SHOW_VIOLATIONS
from hybrid_is.reasoning.syntax import as_tuple, is_variable, rule_text


@dataclass(frozen=True)
class Condition:
    text: str
    holds: bool | None  # together with those that hold before it; None if it needs a value that a failed one gives


@dataclass(frozen=True)
class Trace:
    """One of a rule's statements, which fires where all of its conditions hold."""

    text: str
    line: int
    conditions: tuple[Condition, ...]


@dataclass(frozen=True)
class RuleReport:
    rule: Rule
    fired: tuple[int, ...]  # the mentions that break it
    mention: int | None
    statements: tuple[Trace, ...]  # at that mention


def rule_report(
    problem: Problem, rules: Rules, choices: Iterable[Choice], name: str, *, mention: int | None = None
) -> RuleReport:
    """How a rule, in force or not, judges a labelling."""
    rule = rules.rule(name)
    rules = rules.with_weights({name: rule.weight})
    if mention is not None and not 0 <= mention < len(problem.discourse.mentions):
        raise UsageError(f"there is no mention {mention}; they go from 0 to {len(problem.discourse.mentions) - 1}")
    traced = [clause for clause in rules.clauses if clause.rule == name and mention is not None]
    steps = "".join(_steps(number, clause, mention) for number, clause in enumerate(traced))
    program = judging(problem.discourse, rules, choices, costs=costs_of(problem, rules.scheme))
    found = program.plus(f"{steps}#show _holds/2. {SHOW_VIOLATIONS}").run()[0].atoms
    fired = sorted({atom[2] for atom in found if atom[0] != "_holds" and atom[1] == name})
    traces = [
        _trace(clause, {atom[2] for atom in found if atom[:2] == ("_holds", number)})
        for number, clause in enumerate(traced)
    ]
    return RuleReport(rule, tuple(fired), mention, tuple(traces))


def _order(clause: Clause) -> list[int]:
    """The body's places, with the literals that give variables their values before those that test them."""

    def stage(place: int) -> int:
        literal = clause.body[place]
        if literal.positive:
            return 1 if literal.computes else 0
        kind, *sides = literal.comparison or ("", (), ())
        return 1 if kind == "Equal" and any(is_variable(term) for side in sides for term in side) else 2

    return sorted(range(len(clause.body)), key=stage)


def _steps(number: int, clause: Clause, mention: int | None) -> str:
    """Rules that try one condition after another. Past one that fails, the values found so far go on."""
    known = [clause.subject] if is_variable(clause.subject) else []
    state, lines = f"_step({number}, start, {as_tuple(known)})", []
    lines.append(f"_step({number}, start, {as_tuple([str(mention)] * len(known))}).")
    for place in _order(clause):
        literal = clause.body[place]
        fresh = [name for name in literal.outer if name not in known]
        passed = f"_passed({number}, {place}, {as_tuple(known + fresh)})"
        following = f"_step({number}, {place}, {as_tuple(known + fresh)})"
        lines += [
            rule_text(passed, [literal], state),
            f"_holds({number}, {place}) :- {passed}.",
            f"{following} :- {passed}.",
            f"_step({number}, {place}, {as_tuple(known + ['_unknown'] * len(fresh))})"
            f" :- {state}, not _holds({number}, {place}).",
        ]
        known, state = known + fresh, following
    return "\n".join(lines) + "\n"


def _trace(clause: Clause, holding: set[int]) -> Trace:
    known, unknown = set([clause.subject] if is_variable(clause.subject) else []), set[str]()
    verdicts: dict[int, bool | None] = {}
    for place in _order(clause):
        literal = clause.body[place]
        verdicts[place] = None if unknown.intersection(literal.variables) else place in holding
        (known if verdicts[place] else unknown).update(set(literal.outer) - known)
    conditions = [
        Condition(" ".join(literal.text.split()), verdicts[place]) for place, literal in enumerate(clause.body)
    ]
    return Trace(clause.statement.text, clause.statement.line, tuple(conditions))
