"""Read a rule as "where this holds, that is required", and count both in a labelling.

The requirement is what the body says of the mention's own label or link. The rest is the condition.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.problem import Choice
from hybrid_is.reasoning.loading.clauses import Clause, rule_term
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.solving.judging import judging
from hybrid_is.reasoning.syntax import (
    Atom,
    Literal,
    Signature,
    bound_variables,
    conjunction,
    is_variable,
    rule_text,
    variables,
)

Group = tuple[str, tuple[Literal, ...]]  # a variable, and the body that picks the mentions that it stands for

_LABELS = {("label", 2), ("coarse", 2)}


class Reading(NamedTuple):
    """One statement of a rule, taken apart."""

    subject: str
    condition: tuple[Literal, ...]
    requirement: tuple[Literal, ...]  # as the rule words it: the case that it objects to

    @property
    def setting(self) -> tuple[Literal, ...]:
        """What both need, such as a link: only a mention that has it could break the rule."""
        return tuple(literal for literal in self.condition if literal in self.requirement)


@dataclass(frozen=True)
class Instances:
    judged: frozenset[int]  # the mentions that have a label
    applies: frozenset[int]  # those that meet the rule's condition
    offends: frozenset[int]  # those whose label or link is of the kind that the rule objects to, condition or not
    violated: frozenset[int]  # those that break the rule; the others that it applies to obey it
    readings: tuple[Reading, ...]

    def among(self, group: frozenset[int]) -> "Instances":
        """The same for these mentions alone."""
        sets = self.judged, self.applies, self.offends, self.violated
        judged, applies, offends, violated = (each & group for each in sets)
        return Instances(judged, applies, offends, violated, self.readings)

    @property
    def condition(self) -> str:
        return " or ".join(
            dict.fromkeys(conjunction(one.condition) or f"mention({one.subject})" for one in self.readings)
        )

    @property
    def requirement(self) -> str:
        return " or ".join(
            dict.fromkeys(conjunction(one.requirement) or f"mention({one.subject})" for one in self.readings)
        )


def readings(rules: Rules, name: str) -> tuple[Reading, ...]:
    decided = _decided(rules.clauses)
    own = ((one, one.subject if is_variable(one.subject) else "_Mention") for one in rules.clauses if one.rule == name)
    return tuple(Reading(subject, *_parts(clause.body, subject, decided)) for clause, subject in own)


def instances(
    discourse: Discourse, rules: Rules, choices: Iterable[Choice], names: Iterable[str] | None = None
) -> dict[str, Instances]:
    """For each named rule, or for all in force. Some mentions may lack a choice; they are not counted."""
    return instances_and_groups(discourse, rules, choices, names, ())[0]


def instances_and_groups(
    discourse: Discourse, rules: Rules, choices: Iterable[Choice], names: Iterable[str] | None, groups: Sequence[Group]
) -> tuple[dict[str, Instances], list[frozenset[int]]]:
    """The same, and from the same program the mentions of each group."""
    choices = list(choices)
    wanted = {name: rules.rule(name).weight for name in (rules.named if names is None else names)}
    rules = rules if wanted.keys() <= rules.named.keys() else rules.with_weights(wanted)
    read = {name: readings(rules, name) for name in wanted}
    lines = ["#show _applies/2. #show _offends/2. #show _violated/2. #show _member/2."]
    for name in wanted:
        for subject, *bodies in read[name]:
            for kind, body in zip(("_applies", "_offends"), bodies, strict=True):
                lines.append(rule_text(f"{kind}({rule_term(name)}, {subject})", body, f"mention({subject})"))
    lines += [
        rule_text(f"_member({n}, {subject})", body, f"mention({subject})") for n, (subject, body) in enumerate(groups)
    ]
    lines.append("_violated(Rule, M) :- violation(Rule, M). _violated(Rule, M) :- penalty(Rule, M, _, _, _).")

    judged = frozenset(choice.mention for choice in choices)
    reads = {atom.signature for _, body in groups for literal in body for atom, _ in literal.atoms}
    found: dict[tuple[str, str | int], set[int]] = defaultdict(set)
    for kind, name, mention in judging(discourse, rules, choices, wanted=reads).plus("\n".join(lines)).run()[0].atoms:
        found[kind, name].add(mention)
    by_rule = {
        name: Instances(
            judged,
            judged & (found["_applies", name] | found["_violated", name]),
            judged & found["_offends", name],
            judged & found["_violated", name],
            read[name],
        )
        for name in wanted
    }
    return by_rule, [judged & found["_member", number] for number in range(len(groups))]


def _decided(clauses: Iterable[Clause]) -> set[Signature]:
    """The predicates that depend on the label or link of the mention that is their first argument."""
    decided = {("label", 2), ("target", 3)}
    definitions = [
        (head.signature, {atom.signature for atom, _ in clause.atoms if atom.arguments[:1] == head.arguments[:1]})
        for clause in clauses
        if clause.body and clause.rule is None and (head := clause.head_atom)
    ]
    while fresh := {signature for signature, reads in definitions if signature not in decided and reads & decided}:
        decided |= fresh
    return decided


def _parts(
    body: tuple[Literal, ...], subject: str, decided: set[Signature]
) -> tuple[tuple[Literal, ...], tuple[Literal, ...]]:
    """A body's condition and requirement. Literals that share a variable, other than the subject, stay together."""

    def is_own(atom: Atom) -> bool:
        return atom.signature in decided and atom.arguments[:1] == (subject,)

    own = {literal for literal in body if any(is_own(atom) for atom, _ in literal.atoms)}
    tied, outer = set(own), set(bound_variables(body)) - {subject}
    while shared := outer.intersection(variables(tied)):
        outer -= shared
        tied.update(literal for literal in body if shared.intersection(literal.variables))

    # A rule about an antecedent applies where there is one; a rule about another mention, where that one exists.
    others = set(variables(tied - own)) - {subject}
    facts = {literal: literal.positive for literal in tied if literal.positive and not literal.computes}
    links = {
        literal
        for literal, atom in facts.items()
        if literal in own and atom.signature not in _LABELS and others.intersection(atom.arguments)
    }
    setting = links or {literal for literal, atom in facts.items() if literal not in own and atom.name != "status"}
    condition = tuple(literal for literal in body if literal not in tied or literal in setting)
    return condition, tuple(literal for literal in body if literal in tied)
