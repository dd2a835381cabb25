"""A file of rules under test: which of the rules are its own, and at what weights they are solved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from statistics import median
from typing import Literal

from hybrid_is.core.files import Place
from hybrid_is.core.labelling import Labelling
from hybrid_is.core.problem import Choice
from hybrid_is.errors import RuleError, UsageError
from hybrid_is.evaluation.hypothesis import fitting
from hybrid_is.evaluation.hypothesis.cases import Case, Each
from hybrid_is.evaluation.hypothesis.groups import named_group, relaxations
from hybrid_is.evaluation.hypothesis.truth import Truth
from hybrid_is.linguistics.languages import language
from hybrid_is.pipeline.engine import Engine
from hybrid_is.reasoning.explaining.instances import Group, Instances, instances_and_groups, readings
from hybrid_is.reasoning.loading.rules import Rule, Rules, load_rules
from hybrid_is.reasoning.syntax import conjunction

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

    def truths(self, cases: Sequence[Case], within: str | None, each: Each) -> list[Truth]:
        """Each of its rules against the gold labels and links, among all mentions or those that `within` picks."""
        spoken, documents = cases[0].problem.discourse.language, [case.document for case in cases]
        gold = list(map(self.rules.scheme.gold, documents))
        chosen = [named_group(within, self.rules, spoken)] if within is not None else []
        read = {rule.name: readings(self.rules, rule.name) for rule in self.own}
        relaxed = {name: [group for one in read[name] for group in relaxations(one, spoken)] for name in read}
        settings = {name: [(one.subject, one.setting) for one in read[name] if one.setting] for name in read}
        groups = list(dict.fromkeys(chain(chosen, *relaxed.values(), *settings.values())))
        judged = self._judged(cases, gold, groups, each) if self.own else []
        members = {group: [sets[place] for _, sets in judged] for place, group in enumerate(groups)}

        truths = []
        for rule in self.own:
            found = compared = [counts[rule.name] for counts, _ in judged]
            if len(read[rule.name]) > 1 and (settings[rule.name] or " or " in found[0].requirement):
                compared = [one.among(one.applies) for one in found]  # no one set of mentions to compare with
            elif settings[rule.name]:  # only a mention with a link, say, could break it
                compared = [
                    one.among(able | one.applies)
                    for one, able in zip(found, members[settings[rule.name][0]], strict=True)
                ]
            if chosen:
                compared = list(map(Instances.among, compared, members[chosen[0]]))
            wider = {conjunction(group[1]): members[group] for group in relaxed[rule.name]}
            truths.append(Truth(rule, documents, gold, found, compared, within and conjunction(chosen[0][1]), wider))
        return truths

    def _judged(
        self, cases: Sequence[Case], labellings: Sequence[Sequence[Choice]], groups: Sequence[Group], each: Each
    ) -> list[tuple[dict[str, Instances], list[frozenset[int]]]]:
        names, rules = [rule.name for rule in self.own], self.rules
        added = (clause for clause in rules.clauses if clause.statement.path in rules.added)
        if not any(("violation", 2) in clause.reads for clause in added):
            rules = rules.without(rules.named.keys() - names)
        return each(
            lambda place: instances_and_groups(cases[place].problem.discourse, rules, labellings[place], names, groups),
            range(len(cases)),
            "counting",
        )

    def fitted(self, truths: Sequence[Truth], cases: Sequence[Case], each: Each) -> list[dict[str, int]] | None:
        """For each case, weights for the rules that need one. None if there are no other documents to fit them on."""
        if not self.unweighted or not truths or len(cases) < 2:
            return None
        wanted = [truth for truth in truths if truth.rule.name in self.unweighted]
        return fitting.cross_fitted(
            wanted, cases, lambda labellings: [found for found, _ in self._judged(cases, labellings, (), each)]
        )

    def solved(self, cases: Sequence[Case], weights: Sequence[Mapping[str, int]] | None, each: Each) -> list[Labelling]:
        """Each case under the rules, at its own weights if there are any."""
        chosen = [tuple(fold.items()) for fold in weights] if weights else [self._unfitted] * len(cases)
        rules = {
            key: self.rules.with_weights(dict(key)).without(name for name, weight in key if not weight)
            for key in set(chosen)
        }
        return each(lambda place: cases[place].solved(rules[chosen[place]]), range(len(cases)), "solving with the rule")

    def weights_used(self, weights: Sequence[Mapping[str, int]] | None) -> str:
        """A sentence for each rule."""
        sentences = []
        for rule in self.own:
            whose = "The weight" if len(self.own) == 1 else f"The weight of {rule.name}"
            if weights and rule.name in self.unweighted:
                low, *_, high = ordered = sorted(fold[rule.name] for fold in weights)
                spread = f" ({low} to {high})" if low < high else ""
                sentences.append(f"{whose}, fitted for each document on others, is {round(median(ordered))}{spread}.")
            elif rule.name in self.unweighted:
                sentences.append(f"{whose} is {UNFITTED_WEIGHT}, as fitting one takes two or more labelled documents.")
            elif not rule.is_weak:
                sentences.append(f"{whose} is {'hard' if rule.weight is None else rule.weight}, as given.")
        return " ".join(sentences)

    @property
    def _unfitted(self) -> tuple[tuple[str, int], ...]:
        return tuple((name, UNFITTED_WEIGHT) for name in self.unweighted)
