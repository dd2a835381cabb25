"""A decision that is not the classifier's names its cause, in words that a reader can check."""

import os
import tomllib
from dataclasses import replace

import pytest
from puzzles import random_problem, rules_in

from hybrid_is import Engine, example, read
from hybrid_is.learning.storage import load_model, shipped_models
from hybrid_is.reasoning.explaining.causes import with_causes
from hybrid_is.reasoning.explaining.reasons import why
from hybrid_is.reasoning.solving.solver import solve
from hybrid_is.report.phrases import odds
from hybrid_is.resources import DATA


def check(problem, rules):
    """Take each cause away and solve again. Returns how many there were."""
    choices = solve(problem, rules).choices
    reasons, scores = with_causes(problem, rules, choices, why(problem, rules, choices)), problem.scores
    for mention, reason in reasons.items():
        local = scores.labels[scores.probabilities[mention].argmax()]
        assert bool(reason.cause) == (reason.choice.label != local)
        if cause := reason.cause:
            assert cause.rules or cause.pooling
            fewer = rules.without(rule.name for rule in cause.rules)
            fewer = replace(fewer, scheme=replace(fewer.scheme, overrides={})) if cause.pooling else fewer
            assert {choice.mention: choice.label for choice in solve(problem, fewer).choices}[mention] == local
    return sum(bool(reason.cause) for reason in reasons.values())


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return rules_in(tmp_path_factory.mktemp("rules"))


@pytest.mark.parametrize("seed", range(12))
def test_without_its_cause_a_decision_is_the_classifiers(rules, seed):
    assert check(random_problem(12, seed), rules)


def test_the_same_on_real_text():
    """Where HYBRID_IS_GUM names the gum-is corpus, all of its dev part is checked as well."""
    engine = Engine(ignore_coref=True)
    documents = read(example(), *([f"{corpus}/dev"] if (corpus := os.environ.get("HYBRID_IS_GUM")) else []))
    assert sum(check(engine.prepare(document)[1], engine.load("en")[1]) for document in documents) > 0


@pytest.mark.parametrize(
    ("cost", "words"),
    [
        (0, "just as likely"),
        (3, "1.03 times less likely"),
        (-69, "2.0 times more likely"),
        (637, "580 times less likely"),
    ],
)
def test_a_cost_is_said_as_odds(cost, words):
    assert odds(cost) == words


@pytest.mark.parametrize("name", shipped_models())
def test_every_feature_has_words(name):
    phrases, vocabulary = tomllib.loads((DATA / "evidence.toml").read_text("utf-8")), load_model(name).vocabulary
    assert not vocabulary.values.keys() - phrases["mention"].keys()
    assert not set(vocabulary.pairs) - phrases["candidate"].keys()
