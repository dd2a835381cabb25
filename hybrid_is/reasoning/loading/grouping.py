"""Gather statements into named rules."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from hybrid_is.core.discourse import Sort
from hybrid_is.errors import RuleError, suggestion
from hybrid_is.reasoning.loading.clauses import Clause, Sorts, needed, variable_sorts
from hybrid_is.reasoning.syntax import NAME, VARIABLE, Heading, Statement, variables
from hybrid_is.resources import RULES

CORE_FILE = RULES / "core.lp"
NO_MENTION = -1  # where a constraint that speaks of no mention is broken


@dataclass(frozen=True)
class Rule:
    name: str  # a constraint without a heading goes by its place, such as my.lp:2
    sentence: str
    path: str
    line: int  # of its first statement
    weight: int | None  # None for a hard rule
    group: str  # its file's stem
    text: str
    predicates: frozenset[str]  # the observations that it depends on, through any definitions
    fixed: bool  # whether training leaves its weight alone
    is_weak: bool = False  # a weak constraint carries its own weight; `weight` is 0 if that is computed
    weighted: bool = True  # whether a file gives its weight; a plain or weak constraint carries its own


def with_rule_names(
    found: list[Clause], sorts: Sorts, observations: frozenset[str]
) -> tuple[list[Clause], dict[str, Rule]]:
    """Clauses that know their rule, and the rules, still without weights. A later file's rule replaces its namesake."""
    headings = _headings(found)
    paths: dict[str, str] = {}
    marked = []
    for clause in found:
        statement, heading = clause.statement, clause.statement.heading
        if clause.is_constraint and statement.path != str(CORE_FILE):
            file = Path(statement.path).name
            file = file if paths.setdefault(file, statement.path) == statement.path else statement.path
            name = heading.name if heading and statement.in_paragraph else f"{file}:{statement.line}"
            clause = replace(clause, rule=name, subject=_subject(clause, sorts))
        elif ("violation", 2) in clause.derives:
            clause = _stated(clause, headings)
        is_replaced = heading and heading.name == clause.rule and headings[heading.name].path != statement.path
        if not is_replaced:
            marked.append(clause)

    members: dict[str, list[Clause]] = {}
    for clause in marked:
        if clause.rule:
            members.setdefault(clause.rule, []).append(clause)
    for name, statement in headings.items():
        if name not in members:
            cause = (
                f"nothing below the heading {name} breaks it; write violation({name}, Mention) :- ..., or use % alone"
            )
            raise RuleError(cause, statement.path, statement.heading and statement.heading.line)
    definitions = [clause for clause in marked if clause.body and clause.rule is None]
    return marked, {name: _rule(name, own, headings, definitions, observations) for name, own in members.items()}


def _headings(found: list[Clause]) -> dict[str, Statement]:
    """The first statement under each name's last heading."""
    first: dict[str, Statement] = {}
    for clause in found:
        if (heading := clause.statement.heading) is None:
            continue
        earlier = first.get(heading.name)
        if earlier is None or earlier.path != clause.statement.path:
            first[heading.name] = clause.statement
        elif earlier.heading and earlier.heading != heading:
            cause = f"line {earlier.heading.line} already names a rule {heading.name}; choose another name"
            raise RuleError(cause, earlier.path, heading.line)
    return first


def _subject(clause: Clause, sorts: Sorts) -> str:
    """The mention that a constraint is about. A weak one's must be among its terms, or it would count differently."""
    allowed = clause.cost[2:] if clause.cost else variables(clause.body)
    found = variable_sorts(clause.body, sorts)
    return next((name for name in found if found[name] is Sort.MENTION and name in allowed), str(NO_MENTION))


def _stated(clause: Clause, headings: dict[str, Statement]) -> Clause:
    statement, head = clause.statement, clause.head_atom
    if head is None or len(head.arguments) != 2 or not re.fullmatch(NAME, head.arguments[0]):
        raise statement.error("write a rule as violation(rule_name, Mention) :- ..., with its name in small letters")
    name, subject = head.arguments
    if statement.heading and statement.in_paragraph and name != statement.heading.name:
        above = statement.heading.name
        raise statement.error(f"this is under the heading {above} but says {name}; write violation({above}, ...)")
    if name not in headings:
        near = suggestion(name, headings)
        advice = f"write `%! {name}: One sentence.` above it" + (f", or {near}" if near.endswith("?") else "")
        raise statement.error(f"the rule {name} has no heading; {advice}")
    if not re.fullmatch(rf"{VARIABLE}|\d+", subject):
        raise statement.error(f"a rule is broken at one mention, not at {subject}; write violation({name}, Mention)")
    return replace(clause, rule=name, subject=subject)


def _rule(
    name: str, own: list[Clause], headings: dict[str, Statement], definitions: list[Clause], observed: frozenset[str]
) -> Rule:
    path = headings[name].path if name in headings else own[0].statement.path
    first = next((clause for clause in own if clause.statement.path == path), own[0])
    heading: Heading | None = headings[name].heading if name in headings else None
    is_weak = bool(first.cost)
    if odd := next((clause for clause in own if bool(clause.cost) != is_weak), None):
        raise odd.statement.error(f"{name} mixes a weak constraint with other rules; give this one its own heading")
    reached = needed(definitions, {signature for clause in own for signature in clause.reads})
    weight = first.cost[0] if is_weak else ""
    return Rule(
        name=name,
        sentence=heading.sentence if heading else " ".join(first.statement.text.split()),
        path=path,
        line=first.statement.line,
        weight=(int(weight) if re.fullmatch(r"-?\d+", weight) else 0) if is_weak else None,
        group=Path(path).stem,
        text="\n".join(dict.fromkeys(clause.statement.text for clause in own)),
        predicates=observed.intersection(predicate for predicate, _ in reached),
        fixed=is_weak or heading is None,
        is_weak=is_weak,
        weighted=first.is_constraint,
    )
