"""A file of rules under test: which of the rules are its own, and at what weights they are solved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from typing import Literal

from hybrid_is.core.files import Place
from hybrid_is.core.labelling import Labelling
from hybrid_is.core.problem import Choice
from hybrid_is.core.progress import Progress
from hybrid_is.errors import RuleError, UsageError
from hybrid_is.evaluation.hypothesis import fitting
from hybrid_is.evaluation.hypothesis.cases import Case, each
from hybrid_is.evaluation.hypothesis.truth import Truth
from hybrid_is.linguistics.languages import language
from hybrid_is.pipeline.engine import Engine
from hybrid_is.reasoning.explaining.instances import Instances, instances
from hybrid_is.reasoning.explaining.query import query
from hybrid_is.reasoning.loading.rules import Rule, Rules, load_rules
from hybrid_is.reasoning.syntax import split, variables

UNFITTED_WEIGHT = 100  # where there is nothing to fit on
Weight = int | Literal["fit", "hard"] | None


@dataclass(frozen=True)
class Proposal:
    rules: Rules  # the engine's, and the file's
    own: Sequence[Rule]  # those that the file adds, switches on, rewrites or weighs anew
    unweighted: Sequence[str]  # the names of those that need a weight

    @classmethod
    def read(cls, path: Place, engine: Engine, code: str, weight: Weight) -> "Proposal":
        if not (weight in (None, "fit", "hard") or isinstance(weight, int)):
            raise UsageError(f"weight is {weight!r}; give a whole number, hard or fit")
        model, before = engine.load(code)
        files = [*(() if engine.scheme else model.rule_files), *engine.rules, path]
        rules = load_rules(
            engine.scheme or model.scheme, language=language(code), files=files, default_weight=UNFITTED_WEIGHT
        )
        here = Path(path).resolve()
        rules = rules.without(name for name in engine.disable if Path(rules.rule(name).path).resolve() != here)
        if rules.scheme != before.scheme:
            raise RuleError("a hypothesis cannot change the scheme's labels; make a scheme, and evaluate it", str(path))
        if rules.digest == before.digest:
            cause = (
                "this file changes none of the rules in force; write a rule, and do not give the file as --rules too"
            )
            raise RuleError(cause, str(path))
        own = [name for name, rule in rules.named.items() if before.named.get(name) != rule]
        if weight is not None and (weak := next((name for name in own if rules.named[name].is_weak), None)):
            raise UsageError(f"{weak} is a weak constraint, which carries its own weight; leave out --weight")
        if weight not in (None, "fit"):
            rules = rules.with_weights(dict.fromkeys(own, weight if isinstance(weight, int) else None))
        unweighted = [name for name in own if weight == "fit" or (weight is None and not rules.named[name].weighted)]
        return cls(rules, [rules.named[name] for name in own], unweighted)

    def truths(self, cases: Sequence[Case], progress: Progress) -> list[Truth]:
        """Each of its rules against the gold labels and links."""
        documents = [case.document for case in cases]
        gold = list(map(self.rules.scheme.gold, documents))
        found = self._judged(cases, gold, progress) if self.own else []
        return [
            Truth(rule, documents, gold, self._comparable(rule, [counts[rule.name] for counts in found], cases, gold))
            for rule in self.own
        ]

    def _judged(
        self, cases: Sequence[Case], labellings: Sequence[Sequence[Choice]], progress: Progress
    ) -> list[dict[str, Instances]]:
        names, rules = [rule.name for rule in self.own], self.rules
        if not any(
            ("violation", 2) in clause.reads for clause in rules.clauses if clause.statement.path in rules.added
        ):
            rules = rules.without(rules.named.keys() - names)

        def count(place: int) -> dict[str, Instances]:
            return instances(cases[place].problem.discourse, rules, labellings[place], names)

        return each(count, range(len(cases)), "counting", progress)

    def _comparable(
        self, rule: Rule, found: list[Instances], cases: Sequence[Case], gold: Sequence[Sequence[Choice]]
    ) -> list[Instances]:
        """Narrow the mentions behind the base rate to those that could break the rule, such as those with a link."""
        clause, *more = (clause for clause in self.rules.clauses if clause.rule == rule.name)
        conditions, (requirement, *others) = (text.split(" or ") for text in (found[0].condition, found[0].requirement))
        setting = [part for text in conditions for part in split(text, ",") if part in split(requirement, ",")]
        if not setting and not others:
            return found
        if more or clause.subject not in variables(" ".join(setting)):  # no one set of mentions to compare with
            return [replace(counts, judged=counts.applies) for counts in found]
        return [
            replace(counts, judged=counts.judged & {row[clause.subject] for row in matches.rows})
            for counts, case, choices in zip(found, cases, gold, strict=True)
            for matches in [query(", ".join(setting), case.problem.discourse, self.rules, choices)]
        ]

    def fitted(self, truths: Sequence[Truth], cases: Sequence[Case], progress: Progress) -> list[dict[str, int]] | None:
        """For each case, weights for the rules that need one. None if there are no other documents to fit them on."""
        if not self.unweighted or not truths or len(cases) < 2:
            return None
        wanted = [truth for truth in truths if truth.rule.name in self.unweighted]
        return fitting.cross_fitted(wanted, cases, lambda labellings: self._judged(cases, labellings, progress))

    def solved(
        self, cases: Sequence[Case], weights: Sequence[Mapping[str, int]] | None, progress: Progress
    ) -> list[Labelling]:
        """Each case under the rules, at its own weights if there are any."""
        chosen = [tuple(fold.items()) for fold in weights] if weights else [self._unfitted] * len(cases)
        rules = {
            key: self.rules.with_weights(dict(key)).without(name for name, weight in key if not weight)
            for key in set(chosen)
        }
        return each(
            lambda place: cases[place].solved(rules[chosen[place]]),
            range(len(cases)),
            "solving with the rule",
            progress,
        )

    def weights_used(self, weights: Sequence[Mapping[str, int]] | None) -> str:
        """A sentence for each rule."""
        sentences = []
        for rule in self.own:
            whose = "The weight" if len(self.own) == 1 else f"The weight of {rule.name}"
            if weights and rule.name in self.unweighted:
                low, *_, high = ordered = sorted(fold[rule.name] for fold in weights)
                spread = f" ({low} to {high})" * (low < high)
                sentences.append(f"{whose}, fitted for each document on others, is {round(median(ordered))}{spread}.")
            elif rule.name in self.unweighted:
                sentences.append(f"{whose} is {UNFITTED_WEIGHT}, as fitting one takes two or more labelled documents.")
            elif not rule.is_weak:
                sentences.append(f"{whose} is {'hard' if rule.weight is None else rule.weight}, as given.")
        return " ".join(sentences)

    @property
    def _unfitted(self) -> tuple[tuple[str, int], ...]:
        return tuple((name, UNFITTED_WEIGHT) for name in self.unweighted)
