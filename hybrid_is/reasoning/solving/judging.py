"""Judge a given labelling, such as the gold one or ICA's, by the rules."""

from collections.abc import Iterable

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.problem import Choice, Violation
from hybrid_is.errors import RuleError
from hybrid_is.reasoning.loading.grouping import NO_MENTION
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.facts import Costs, free_of_cost
from hybrid_is.reasoning.solving.programs import EXCUSE_ALL, SHOW_VIOLATIONS, Program, whole_program
from hybrid_is.reasoning.syntax import Signature


def judging(
    discourse: Discourse,
    rules: Rules,
    choices: Iterable[Choice],
    *,
    wanted: Iterable[Signature] = (),
    costs: Costs | None = None,
) -> Program:
    """The program in which nothing is left to choose. Mentions without a choice have no label."""
    settled = {choice.mention: choice for choice in choices}
    costs = costs or free_of_cost(discourse, rules.scheme, settled.values())
    unlabelled = "".join(f"settled({mention}). " for mention in costs.labels if mention not in settled)
    return whole_program(discourse, rules, costs, settled, wanted=wanted).plus(f"{unlabelled}\n{EXCUSE_ALL}")


def violations(discourse: Discourse, rules: Rules, choices: Iterable[Choice]) -> list[Violation]:
    """Every rule in force, hard ones too, that the labelled mentions break. Some mentions may lack a choice."""
    choices = list(choices)
    program = judging(discourse, rules, choices).plus(SHOW_VIOLATIONS)
    answer = program.read(program.run()[0])
    if answer is None:
        raise RuleError("the rules have no answer for this labelling; look for a choice or a `not` that defeats itself")
    judged = {NO_MENTION, *(choice.mention for choice in choices)}
    return [violation for violation in answer.violations if violation.mention in judged]
