"""A program for a whole document or a part of it, and what its answers mean."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.problem import Choice, Violation
from hybrid_is.errors import LimitError, RuleError
from hybrid_is.reasoning.loading.clauses import rule_term
from hybrid_is.reasoning.loading.declarations import check_priority, check_weight
from hybrid_is.reasoning.loading.grouping import NO_MENTION, Rule
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.process import TIME_LIMIT, Result, run
from hybrid_is.reasoning.solving.facts import Costs, choice_atoms, mention_facts, observation_facts
from hybrid_is.reasoning.syntax import Signature

SHOW_CHOICES = "#show label/2. #show target/3.\n"
SHOW_VIOLATIONS = "#show violation/2. #show penalty/5.\n"
# Hard rules may be broken, as seldom as possible, so that the answer names them.
EXCUSE_ALL = """excused(Rule, Mention) :- violation(Rule, Mention), weight(Rule, hard).
:~ excused(Rule, Mention). [1@1000, Rule, Mention]
"""
# Not the best labelling but a good one, at once: try each mention's cheapest options first, and stop at the first.
GREEDY = """#heuristic label(Mention, Label) : score(Mention, Label, Cost). [4000 - Cost, true]
#heuristic target(Mention, Label, Target) : candidate(Mention, Label, Target, Cost). [2000 - Cost, true]
"""
FIRST = ("--opt-mode=ignore", "--heuristic=Domain", "--models=1")


class Answer(NamedTuple):
    choices: dict[int, Choice]
    violations: list[Violation]
    is_proved: bool
    text: str  # all the shown atoms


@dataclass(frozen=True)
class Program:
    rules: Rules
    facts: str
    phrases: int  # how many the document has
    wanted: frozenset[Signature] = frozenset()  # predicates to derive even if no rule reads them
    time_limit: float = TIME_LIMIT

    def plus(self, text: str) -> "Program":
        return replace(self, facts=self.facts + text)

    def run(self, **options: Any) -> list[Result]:
        return run(self.rules.sources(self.wanted), self.facts, time_limit=self.time_limit, **options)

    def best(self, seconds: float | None = None) -> Answer | None:
        """The cheapest labelling, or None if there is none. Past the time it raises TimeoutError."""
        result = self.plus(SHOW_CHOICES + SHOW_VIOLATIONS).run(search_seconds=seconds)[0]
        if not result.is_complete:
            raise TimeoutError
        return self.read(result)

    def first(self) -> Answer | None:
        """A labelling that keeps the hard rules, or None if there is none."""
        seconds = max(self.time_limit, 10)
        result = self.plus(SHOW_CHOICES + SHOW_VIOLATIONS + GREEDY).run(options=FIRST, search_seconds=seconds)[0]
        if result == (None, False):
            raise LimitError(
                f"no labelling that keeps the hard rules was found in the time limit of {seconds:g} seconds"
            )
        return self.read(result._replace(is_complete=False))

    def read(self, result: Result) -> Answer | None:
        if result.text is None:
            return None
        names = {symbol: name for name, symbol in self.rules.scheme.symbols.items()}
        labels, violations = {}, []
        targets: dict[int, tuple[int, ...]] = {}
        for atom in result.atoms:
            if atom[0] == "label":
                labels[atom[1]] = names[atom[2]]
            elif atom[0] == "target" and atom[3] != "none":
                found = atom[3] if isinstance(atom[3], tuple) else (atom[3],)
                targets[atom[1]] = tuple(sorted({*targets[atom[1]], *found})) if atom[1] in targets else found
            elif atom[0] in ("violation", "penalty"):
                violations.append(self._violation(*atom[1:]))
        choices = {mention: Choice(mention, labels[mention], targets.get(mention, ())) for mention in sorted(labels)}
        violations.sort(key=lambda violation: (violation.mention, violation.rule, violation.weight))
        return Answer(choices, violations, result.is_complete, result.text)

    def _violation(self, name: str, mention: Any, *weak: Any) -> Violation:
        rule = self.rules.named[name]
        if not isinstance(mention, int) or not NO_MENTION <= mention < self.phrases:
            cause = f"{name} was broken at {mention}, which is no mention; write violation({name}, Mention)"
            raise RuleError(cause, rule.path, rule.line)
        if not weak:
            return Violation(name, mention, rule.weight)
        statement = next(clause.statement for clause in self.rules.clauses if clause.rule == name)
        check_weight(weak[0], statement)
        check_priority(weak[1], statement)
        return Violation(name, mention, weak[0])

    def conflict(self) -> tuple[Rule, ...]:
        """Hard rules that cannot hold together, none of which can be spared; none if there is an answer."""
        # The earlier a rule stands, the sooner it is let off, so that the user's own are the ones named.
        enforced = [f"_enforced({rule_term(name)})" for name, rule in self.rules.named.items() if rule.weight is None]
        optional = (
            "{ _enforced(Rule) } :- weight(Rule, hard).\n"
            "excused(Rule, Mention) :- violation(Rule, Mention), weight(Rule, hard), not _enforced(Rule).\n#show.\n"
        )
        result = self.plus(optional).run(options=("--opt-mode=ignore",), assumed=enforced, shrink=True)[0]
        return tuple(self.rules.named[name] for _, name in result.atoms)


def whole_program(
    discourse: Discourse,
    rules: Rules,
    costs: Costs,
    settled: Mapping[int, Choice] | None = None,
    *,
    wanted: Iterable[Signature] = (),
    time_limit: float = TIME_LIMIT,
) -> Program:
    """The program for a whole document, in which some mentions may be settled already."""
    wanted, count = frozenset(wanted), len(discourse.mentions)
    facts = mention_facts(
        costs, rules.scheme, range(count), settled or {}, all_scores=bool(wanted) or rules.reads_scores
    )
    observed = rules.needs(wanted) if wanted else rules.own_needs
    return Program(rules, facts + observation_facts(discourse, observed), count, wanted, time_limit)


def preferring(choices: Iterable[Choice], rules: Rules) -> str:
    """Among the labellings that cost the same, the nearest to this one wins."""
    atoms = [atom for choice in choices for atom in choice_atoms(choice, rules.scheme)]
    return "".join(f"_preferred({atom}). " for atom in atoms) + (
        "\n:~ _preferred(label(M, L)), not label(M, L). [1@-1000, M, L]"
        "\n:~ _preferred(target(M, L, T)), not target(M, L, T). [1@-1000, M, L, T]\n"
    )


def total_cost(costs: Costs, choices: Iterable[Choice], violations: Iterable[Violation]) -> int:
    """Summed here, where it cannot wrap."""
    return sum(map(costs.of, choices)) + sum(violation.weight or 0 for violation in violations)
