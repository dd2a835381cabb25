"""The mentions that a rule's cases are compared with: the user's group, and those that its conditions nearly fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hybrid_is.core.discourse import Language, Sort
from hybrid_is.core.tables import Figure, Row, bounds
from hybrid_is.errors import RuleError
from hybrid_is.evaluation.metrics import percent
from hybrid_is.evaluation.significance import Counts, Interval, odds_ratio
from hybrid_is.reasoning.explaining.instances import Group, Instances, Reading
from hybrid_is.reasoning.explaining.query import checked_body
from hybrid_is.reasoning.loading.clauses import variable_sorts
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.syntax import Literal, variables

COLUMNS = "Cases", "% obey", "Others", "% of others", "Odds ratio", "95% interval"


def named_group(body: str, rules: Rules, language: Language) -> Group:
    """The mentions that a user's conditions pick. The first variable that holds a mention stands for them."""
    clause = checked_body(body, rules, language, "--within")
    subjects = (name for name, sort in variable_sorts(clause.body, rules.sorts).items() if sort is Sort.MENTION)
    if (subject := next(subjects, None)) is None:
        raise RuleError("these conditions pick no mention; write them as in role(M, subject)", "--within")
    return subject, clause.body


def relaxations(reading: Reading, language: Language) -> Iterator[Group]:
    """The rule's condition with one part left out, or with one value widened, as passive_subject is to any subject."""
    parts = _parts(reading)
    for part in parts:
        rest = tuple(literal for literal in reading.condition if literal not in part)
        if len(parts) > 1:
            yield reading.subject, rest
        if len(part) == 1:
            yield from ((reading.subject, (*rest, wider)) for wider in _widened(part[0], language))


def _parts(reading: Reading) -> list[list[Literal]]:
    """Conditions that share a variable, other than the mention, stand or fall together."""
    parts: list[list[Literal]] = []
    for literal in (literal for literal in reading.condition if literal not in reading.setting):
        own = set(literal.variables) - {reading.subject}
        tied = [part for part in parts if own.intersection(variables(part))]
        parts = [*(part for part in parts if part not in tied), [*(one for part in tied for one in part), literal]]
    return [part for part in parts if [literal.text for literal in part] != [f"mention({reading.subject})"]]


def _widened(literal: Literal, language: Language) -> Iterator[Literal]:
    """A value is a kind of another if its name holds that one's, as passive_subject and "nsubj:pass" do."""
    atom = literal.positive
    if atom and len(atom.arguments) == 2 and (predicate := language.predicates.get(atom.name)):
        mention, value = atom.arguments
        wider = [other for other in predicate.values if other != value and other in value.split("_")]
        wider += [f'"{general}"' for general in re.findall(r'^"([a-z]+):[a-z]+"$', value)]
        yield from (literal._replace(text=f"{atom.name}({mention}, ({other}; {value}))") for other in wider)


@dataclass(frozen=True)
class Contrast:
    """A rule's cases against the other mentions of a group."""

    group: str
    found: Sequence[Instances]  # each judging the group's mentions alone
    genres: Sequence[str]

    @cached_property
    def counts(self) -> Counts:
        """For each document, the cases that obey and that break, and the others that would obey and would break."""
        rows = []
        for each in self.found:
            others = each.judged - each.applies
            sides = each.applies - each.violated, each.violated, others - each.offends, others & each.offends
            rows.append(list(map(len, sides)))
        return np.array(rows, float)

    @property
    def has_both_sides(self) -> bool:
        return bool(self.counts[:, :2].any() and self.counts[:, 2:].any())

    @cached_property
    def odds(self) -> tuple[float, Interval]:
        return odds_ratio(self.counts, self.genres)

    @property
    def sign(self) -> int:
        """1 if the cases clearly obey more often than the others, -1 if clearly less often, and else 0."""
        low, high = self.odds[1]
        return (low > 1) - (high < 1)

    @property
    def text(self) -> str:
        ratio, (low, high) = self.odds
        others = self.cells()[4]
        return f"{others:.1f}% of the others obey it (odds ratio {ratio:.2f}, {low:.2f} to {high:.2f})"

    def cells(self) -> Row:
        a, b, c, d = map(int, self.counts.sum(0))
        ratio, interval = self.odds
        return (
            self.group,
            a + b,
            percent(a, a + b),
            c + d,
            percent(c, c + d),
            Figure(ratio, ".2f"),
            bounds(interval, ".2f"),
        )
