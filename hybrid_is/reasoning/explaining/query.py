"""Find the matches of any rule body in a labelled document."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hybrid_is.core.discourse import Discourse, Language, Sort
from hybrid_is.core.problem import Choice
from hybrid_is.errors import RuleError
from hybrid_is.reasoning.clingo_errors import Source
from hybrid_is.reasoning.loading import lint
from hybrid_is.reasoning.loading.clauses import Clause, needed, variable_sorts
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.loading.statements import clauses_in
from hybrid_is.reasoning.process import run
from hybrid_is.reasoning.solving.judging import judging
from hybrid_is.reasoning.syntax import as_tuple, bound_variables, rule_text

PLACE = "the query"


@dataclass(frozen=True)
class Matches:
    variables: dict[str, Sort | None]  # in order of appearance, with what each holds where that is known
    rows: tuple[dict[str, Any], ...]  # in document order; mentions and words are numbers, labels symbols


def query(body: str, discourse: Discourse, rules: Rules, choices: Iterable[Choice]) -> Matches:
    """Each way to give the body's variables values that make it true. Some mentions, or all, may lack a choice."""
    clause = checked_body(body, rules, discourse.language)
    names = bound_variables(clause.body)
    program = judging(discourse, _for(clause, rules), choices, wanted=clause.reads)
    asking = Source(rule_text(f"_match({as_tuple(names)})", clause.body), clause.statement)
    found = run([*program.rules.sources(clause.reads), asking], program.facts + "#show _match/1.")[0].atoms
    rows = sorted(
        (row for _, row in found), key=lambda row: [(0, v) if isinstance(v, int) else (1, str(v)) for v in row]
    )
    sorts = variable_sorts(clause.body, rules.sorts)
    return Matches({name: sorts.get(name) for name in names}, tuple(dict(zip(names, row, strict=True)) for row in rows))


def reads_labels(body: str, rules: Rules, language: Language) -> bool:
    """Whether a body depends on any label, link or violation. A mistake in it is raised here too."""
    reached = needed(rules.clauses, checked_body(body, rules, language).reads)
    return not reached.isdisjoint({("label", 2), ("target", 3), ("violation", 2), ("score", 3), ("candidate", 4)})


def _for(clause: Clause, rules: Rules) -> Rules:
    """Named rules need not be ground unless the query asks about them."""
    return rules if ("violation", 2) in needed(rules.clauses, clause.reads) else rules.without(rules.named)


def checked_body(body: str, rules: Rules, language: Language, place: str = PLACE) -> Clause:
    """A user's list of conditions, as the body of a constraint."""
    clause = _parsed(body, place)
    lint.check([clause], rules.clauses, rules.scheme, language)
    return clause


@lru_cache(maxsize=64)
def _parsed(body: str, place: str) -> Clause:
    text = body.strip().removeprefix(":-").removesuffix(".").strip()
    found = clauses_in(f":- {text}\n." if "%" in text else f":- {text}.", place)
    if len(found) != 1 or not text:
        raise RuleError(
            "give one list of conditions with commas between them, such as label(M, new), role(M, R)", place
        )
    run([Source(found[0].code, found[0].statement, is_strict=False)], trials=())
    return found[0]
