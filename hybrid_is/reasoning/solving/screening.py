"""Ask the rules which phrases are no mentions, before anything is scored."""

from hybrid_is.core.discourse import Discourse
from hybrid_is.reasoning.clingo_errors import Source
from hybrid_is.reasoning.loading.clauses import needed, needs_of
from hybrid_is.reasoning.loading.rules import Rules
from hybrid_is.reasoning.process import run
from hybrid_is.reasoning.solving.facts import observation_facts

EXCLUDED = ("excluded", 1)


def excluded(discourse: Discourse, rules: Rules) -> set[int]:
    """The phrases for which the observations alone derive excluded/1."""
    reached = needed(rules.clauses, [EXCLUDED])
    clauses = [clause for clause in rules.clauses if clause.derives & reached or clause.constant]
    if not discourse.mentions or not any(EXCLUDED in clause.derives for clause in clauses):
        return set()
    sources = [
        *(Source(clause.code, clause.statement, is_strict=False) for clause in clauses),
        Source(rules.declarations),
    ]
    facts = observation_facts(
        discourse, needs_of(clauses, rules.observations.intersection(name for name, _ in reached))
    )
    phrases = f"phrase(0..{len(discourse.mentions) - 1}). mention(Mention) :- phrase(Mention). #show excluded/1."
    return {mention for _, mention in run(sources, facts + phrases, options=("--opt-mode=ignore",))[0].atoms}
