"""What a statement derives and reads. Constraints become named rules, so that explanations can speak of them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from hybrid_is.core.discourse import Sort
from hybrid_is.reasoning.loading.statements import Statement
from hybrid_is.reasoning.syntax import (
    VARIABLE,
    Atom,
    Signature,
    as_tuple,
    atoms,
    elements,
    literals,
    positive,
    quoted,
    split,
)

Sorts = Mapping[Signature, tuple[Sort | None, ...]]


@dataclass(frozen=True)
class Clause:
    statement: Statement
    head: str  # empty for a constraint
    body: tuple[str, ...] = ()
    cost: str = ""  # a weak constraint's weight, priority and terms
    rule: str | None = None  # the rule that it states
    subject: str = ""  # the mention that breaks the rule

    @cached_property
    def atoms(self) -> tuple[tuple[Atom, bool], ...]:
        """Each atom, with whether it is derived here."""
        head = re.sub(r"^#(external|heuristic|project)\b", "", self.head).strip()
        found = [] if re.match(r"#(const|defined|edge)", head) else list(atoms(head, head=True))
        return (*found, *(pair for literal in self.body for pair in atoms(literal)))

    @cached_property
    def derives(self) -> frozenset[Signature]:
        return frozenset(atom.signature for atom, is_derived in self.atoms if is_derived)

    @cached_property
    def reads(self) -> frozenset[Signature]:
        return frozenset(atom.signature for atom, is_derived in self.atoms if not is_derived)

    @cached_property
    def is_definition(self) -> bool:
        """Whether it only derives an atom, so that it changes nothing unless another statement reads that."""
        return positive(self.head) is not None and f"not {self.head}" not in self.body

    @property
    def weight_and_priority(self) -> tuple[str, str]:
        weight, priority, *_ = *split(split(self.cost, ",")[0], "@"), "0"
        return weight, priority

    @cached_property
    def code(self) -> str:
        """The statement as the solver gets it."""
        if self.rule is None or self.head:
            return self.statement.text
        head = f"violation({rule_term(self.rule)}, {self.subject})"
        if self.cost:
            weighed = ", ".join(self.weight_and_priority)
            head = f"penalty({rule_term(self.rule)}, {self.subject}, {weighed}, {as_tuple(split(self.cost, ',')[1:])})"
        return rule_text(head, self.body)


def rule_text(head: str, body: Iterable[str]) -> str:
    return f"{head} :- {conjunction(body) or '#true'}."


def conjunction(body: Iterable[str]) -> str:
    return "".join(literal + ("; " if len(split(literal, ":")) > 1 else ", ") for literal in body)[:-2]


def rule_term(name: str) -> str:
    """A rule's name as a term. A constraint without a heading is named by its place, such as "my.lp:2"."""
    return quoted(name) if ":" in name else name


def clauses(statement: Statement) -> Iterator[Clause]:
    """One clause, or one for each element of a #minimize, or none for a #show."""
    text, *tail = split(statement.text, r"(?<!\.)\.(?!\.)")
    if text.startswith(":~"):
        yield Clause(statement, "", literals(text[2:]), cost=tail[0][1:-1].strip())
    elif match := re.match(r"#m(in|ax)imi[sz]e", text):
        for element in elements(text):
            cost, body, *_ = *split(element, ":"), ""
            clause = Clause(statement, "", literals(body), cost)
            if match[1] == "ax":
                weight, priority = clause.weight_and_priority
                clause = replace(clause, cost=", ".join([f"-({weight})@{priority}", *split(cost, ",")[1:]]))
            yield clause
    elif not text.startswith("#show"):
        head, body, *_ = *split(text, ":-"), ""
        yield Clause(statement, "" if head == "#false" else head, literals(body))


def variable_sorts(body: Iterable[str], sorts: Sorts) -> dict[str, Sort]:
    """What the variables of a body's positive atoms hold. Those that carry a decision come first."""
    found: dict[str, Sort] = {}
    positives = filter(None, map(positive, body))
    for atom in sorted(positives, key=lambda atom: atom.name not in ("link", "bridge", "split", "label")):
        for argument, sort in zip(atom.arguments, sorts.get(atom.signature, ()), strict=False):
            if sort and re.fullmatch(VARIABLE, argument):
                found.setdefault(argument, sort)
    return found


def with_derived(sorts: Sorts, found: Iterable[Clause]) -> Sorts:
    """Sorts, with those of the predicates that rule files define, as far as their bodies show them."""
    known = dict(sorts)
    definitions = [(head, clause) for clause in found if clause.body and (head := positive(clause.head))]
    for _ in range(2):  # a definition may stand above one that it uses
        for head, clause in definitions:
            if not any(known.get(head.signature, ())):
                known[head.signature] = tuple(map(variable_sorts(clause.body, known).get, head.arguments))
    return known


def needed(found: Iterable[Clause], wanted: Iterable[Signature]) -> set[Signature]:
    """These predicates, and all that their definitions read."""
    reads: dict[Signature, set[Signature]] = {}
    for clause in found:
        for signature in clause.derives if clause.is_definition and clause.rule is None else ():
            reads.setdefault(signature, set()).update(clause.reads)
    reached, pending = set(wanted), list(wanted)
    while pending:
        fresh = reads.get(pending.pop(), set()) - reached
        reached |= fresh
        pending += fresh
    return reached
