"""Read a rule as "where this holds, that is required", and count both in a labelling.

The requirement is what the body says of the mention's own label or link. The rest is the condition.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.problem import Choice
from hybrid_is.reasoning.loading.clauses import Clause, conjunction, rule_term, rule_text
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.judging import judging
from hybrid_is.reasoning.syntax import VARIABLE, Atom, Signature, atoms, bound_variables, positive, variables

_LABELS = {("label", 2), ("coarse", 2)}


@dataclass(frozen=True)
class Instances:
    judged: frozenset[int]  # the mentions that have a label
    applies: frozenset[int]  # those that meet the rule's condition
    offends: frozenset[int]  # those whose label or link is of the kind that the rule objects to, condition or not
    violated: frozenset[int]  # those that break the rule; the others that it applies to obey it
    condition: str
    requirement: str  # as the rule words it: the case that it objects to


def instances(
    discourse: Discourse, rules: Rules, choices: Iterable[Choice], names: Iterable[str] | None = None
) -> dict[str, Instances]:
    """For each named rule, or for all in force. Some mentions may lack a choice; they are not counted."""
    choices = list(choices)
    wanted = {name: rules.rule(name).weight for name in (rules.named if names is None else names)}
    rules = rules.with_weights(wanted)
    decided = _decided(rules.clauses)
    texts: dict[tuple[str, str], list[str]] = defaultdict(list)
    lines = ["#show _applies/2. #show _offends/2. #show _violated/2."]
    for clause in rules.clauses:
        if clause.rule is not None and clause.rule in wanted:
            subject = clause.subject if re.fullmatch(VARIABLE, clause.subject) else "_Mention"
            condition, requirement = _parts(clause.body, subject, decided)
            for kind, body in (("_applies", condition), ("_offends", requirement)):
                texts[kind, clause.rule].append(conjunction(body) or f"mention({subject})")
                lines.append(rule_text(f"{kind}({rule_term(clause.rule)}, {subject})", (f"mention({subject})", *body)))
    lines.append("_violated(Rule, M) :- violation(Rule, M). _violated(Rule, M) :- penalty(Rule, M, _, _, _).")

    judged = frozenset(choice.mention for choice in choices)
    found: dict[tuple[str, str], set[int]] = defaultdict(set)
    for kind, name, mention in judging(discourse, rules, choices).plus("\n".join(lines)).run()[0].atoms:
        found[kind, name].add(mention)
    return {
        name: Instances(
            judged,
            judged & (found["_applies", name] | found["_violated", name]),
            judged & found["_offends", name],
            judged & found["_violated", name],
            *(" or ".join(dict.fromkeys(texts[kind, name])) for kind in ("_applies", "_offends")),
        )
        for name in wanted
    }


def _decided(clauses: Iterable[Clause]) -> set[Signature]:
    """The predicates that depend on the label or link of the mention that is their first argument."""
    decided = {("label", 2), ("target", 3)}
    definitions = [
        (head.signature, {atom.signature for atom, _ in clause.atoms if atom.arguments[:1] == head.arguments[:1]})
        for clause in clauses
        if clause.body and clause.rule is None and (head := positive(clause.head))
    ]
    while fresh := {signature for signature, reads in definitions if signature not in decided and reads & decided}:
        decided |= fresh
    return decided


def _parts(body: tuple[str, ...], subject: str, decided: set[Signature]) -> tuple[list[str], list[str]]:
    """A body's condition and requirement. Literals that share a variable, other than the subject, stay together."""

    def is_own(atom: Atom) -> bool:
        return atom.signature in decided and atom.arguments[:1] == (subject,)

    own = {literal for literal in body if any(is_own(atom) for atom, _ in atoms(literal))}
    tied, outer = set(own), set(bound_variables(body)) - {subject}
    while shared := outer.intersection(variables(" ".join(tied))):
        outer -= shared
        tied.update(literal for literal in body if shared.intersection(variables(literal)))

    # A rule about an antecedent applies where there is one; a rule about another mention, where that one exists.
    others = set(variables(" ".join(tied - own))) - {subject}
    facts = {literal: atom for literal in tied if (atom := positive(literal)) and not re.search(r"[-+*/]", literal)}
    links = {
        literal
        for literal, atom in facts.items()
        if literal in own and atom.signature not in _LABELS and others.intersection(atom.arguments)
    }
    setting = links or {literal for literal, atom in facts.items() if literal not in own and atom.name != "status"}
    condition = [literal for literal in body if literal not in tied or literal in setting]
    return condition, [literal for literal in body if literal in tied]
