from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzles import LABELS, LANGUAGE, discourse_of, problem_of, random_problem, rules_in

from hybrid_is.core.discourse import Sort
from hybrid_is.core.problem import Choice
from hybrid_is.errors import RuleError
from hybrid_is.reasoning.explaining.explain import alternatives, rule_report, why, why_not
from hybrid_is.reasoning.explaining.instances import instances
from hybrid_is.reasoning.explaining.query import query, reads_labels
from hybrid_is.reasoning.solving import windows
from hybrid_is.reasoning.solving.solver import solve

OLD, SYNT, BRIDGING, NEW = LABELS
IS_NEW, IS_OLD = (0.1, 0, 0.1, 0.8), (0.8, 0, 0.1, 0.1)
REWARD = "%! plural_bridges: A plural is often bridging.\n:~ number(M, plural), label(M, bridging). [-60, M]"


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return rules_in(tmp_path_factory.mktemp("rules"), REWARD)


def names(rules):
    return [rule.name for rule in rules]


def test_why_names_the_satisfied_rule_that_moved_a_decision(rules):
    problem = problem_of(
        ("of", IS_NEW),
        ("it", (0.4, 0, 0, 0.6)),
        ("dogs", (0, 0, 0.4, 0.6)),
        ("they", IS_OLD, (OLD, (1,), 0.6), (OLD, (2,), 0.4)),
        ("dog", IS_NEW),
        ("who", (0.01, 0, 0, 0.99)),
    )
    reasons = why(problem, rules, solve(problem, rules).choices)
    assert [names(reason.rules) for reason in reasons.values()] == [
        ["anchored_is_not_new"],
        ["synt_needs_anchor", "pronoun_is_old"],
        ["plural_bridges"],
        ["number_agrees"],
        [],
        ["pronoun_is_old"],
    ]
    assert (reasons[1].rivals[0].choice.label, reasons[1].rivals[0].saving) == (NEW, 41)
    assert reasons[3].rivals[0].choice == Choice(3, OLD, (1,))


@settings(max_examples=20)
@given(seed=st.integers(0, 10**6))
def test_reasons_add_up_and_every_saving_is_outweighed(rules, seed):
    problem = random_problem(15, seed)
    solution = solve(problem, rules)
    reasons = why(problem, rules, solution.choices).values()
    assert sum(reason.cost for reason in reasons) == solution.cost
    for rival in (rival for reason in reasons for rival in reason.rivals):
        weights = [objection.weight for objection in rival.objections]
        assert None in weights or sum(map(abs, weights)) >= rival.saving


@given(seed=st.integers(0, 10**6), mention=st.integers(0, 7), label=st.sampled_from(LABELS))
def test_why_not_agrees_with_the_solver(rules, seed, mention, label):
    problem = random_problem(8, seed)
    solution, pinned = solve(problem, rules), replace(problem, pins={mention: label})
    answer = why_not(problem, rules, solution.choices, mention, label)
    if answer.cost is None:
        with pytest.raises(RuleError):
            solve(pinned, rules)
        assert solve(pinned, rules.without(name for group in answer.forbidding for name in names(group))).choices
    else:
        assert answer.cost == solve(pinned, rules).cost - solution.cost
        parts = [c.cost for c in answer.changes] + [o.weight for o in answer.objections]
        assert answer.cost == sum(parts) - sum(objection.weight for objection in answer.relieved)
    blamed = set(names(answer.blamed))
    if blamed:
        assert solve(problem, rules.without(blamed)).choices[mention].label == label
    for spared in blamed:
        assert solve(problem, rules.without(blamed - {spared})).choices[mention].label != label


def test_why_not_shows_what_else_would_change(rules):
    problem = problem_of(("of", IS_NEW), ("dog", (0.6, 0, 0, 0.4)))
    answer = why_not(problem, rules, solve(problem, rules).choices, 0, NEW)
    assert [(change.after.mention, change.after.label, change.cost) for change in answer.changes] == [
        (0, NEW, -1),  # a label that a definition decides costs a little more than the one that it overrides
        (1, NEW, 41),
    ]
    assert [objection.rule.name for objection in answer.obstacles] == ["anchored_is_not_new"]


def test_an_impossible_label_gets_each_minimal_set_of_hard_rules(tmp_path):
    rules = rules_in(tmp_path, ":- label(0, new).")
    problem = problem_of(("of", IS_NEW), ("dog", IS_NEW), pins={1: OLD})
    answer = why_not(problem, rules, solve(problem, rules).choices, 0, NEW)
    assert answer.cost is None
    assert sorted(map(names, answer.forbidding)) == [["my.lp:1"], ["pin_holds", "anchored_is_not_new"]]


def test_alternatives_are_the_cheapest_labellings_in_order(rules):
    problem = problem_of(("of", (0.1, 0.1, 0.2, 0.6)), ("it", (0.7, 0, 0.1, 0.2), (OLD, (0,), 0.9)))
    solution, every = solve(problem, rules), []
    for pins in ({0: first, 1: second} for first in LABELS for second in LABELS):
        if pins[1] != SYNT and pins[0] != (SYNT if pins[1] == NEW else NEW):
            every.append(solve(replace(problem, pins=pins), rules).cost - solution.cost)
    found = alternatives(problem, rules, solution.choices, 1, 50)
    assert [alternative.cost for alternative in found] == sorted(every)
    assert list(found[0].choices) == solution.choices
    assert len(alternatives(problem, rules, solution.choices, 1, 2)) == 2


def test_a_long_document_is_explained_in_its_windows(rules, monkeypatch):
    problem = random_problem(60, 3)
    choices = solve(problem, rules).choices
    expected = why(problem, rules, choices), why_not(problem, rules, choices, 59, OLD).cost
    monkeypatch.setattr(windows, "WHOLE", 20)
    monkeypatch.setattr(windows, "SIZE", 10)
    assert why(problem, rules, choices) == expected[0]
    assert why_not(problem, rules, choices, 59, OLD).cost >= expected[1] > 0


def test_a_rule_report_says_which_conditions_fail(rules):
    problem = problem_of(*[(form, IS_NEW) for form in ("dog", "they", "it", "dog")])
    choices = [Choice(0, NEW), Choice(1, OLD, (0,)), Choice(2, OLD, (0,)), Choice(3, NEW)]

    def verdicts(mention):
        report = rule_report(problem, rules.without(["number_agrees"]), choices, "number_agrees", mention=mention)
        assert report.fired == (1,)
        return [condition.holds for condition in report.statements[0].conditions]

    assert [verdicts(mention) for mention in (1, 2, 3)] == [[True] * 3, [True, True, False], [True, False, None]]


GOLD = [Choice(0, NEW), Choice(1, OLD, (0,)), Choice(2, NEW), Choice(3, BRIDGING, (0,)), Choice(4, OLD, (0,))]
TEXT = discourse_of(["dog", "they", "it", 'a "b", (c)', "dog", "it"])


def test_a_query_binds_its_variables(rules):
    found = query("bridge(M, A), text(M, Form), label(A, L), not pronoun(M).", TEXT, rules, GOLD)
    assert found.rows == ({"M": 3, "A": 0, "Form": 'a "b", (c)', "L": "new"},)
    assert found.variables == {"M": Sort.MENTION, "A": Sort.MENTION, "Form": Sort.TEXT, "L": Sort.SYMBOL}
    assert query("mention(A), N = #count { M : link(M, A) }, N > 1", TEXT, rules, GOLD).rows == ({"A": 0, "N": 2},)
    assert query("violation(number_agrees, M)", TEXT, rules, GOLD).rows == ({"M": 1},)
    assert [row["M"] for row in query("pronoun(M)", TEXT, rules, []).rows] == [1, 2, 5]
    assert [reads_labels(body, rules, LANGUAGE) for body in ("pronoun(M)", "anchored(M)")] == [False, True]


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ("lable(M, new)", "label/2"),
        ("not pronoun(M)", "unsafe"),
        ("a. b", "one list"),
        ("", "one list"),
        ("a(", "brackets"),
    ],
)
def test_a_mistake_in_a_query_is_explained(rules, body, advice):
    with pytest.raises(RuleError, match=f"the query.*{advice}"):
        query(body, TEXT, rules, GOLD)


def test_instances_part_a_rules_condition_from_its_requirement(rules):
    found = instances(TEXT, rules, GOLD)
    pronouns, agreement = found["pronoun_is_old"], found["number_agrees"]
    assert (pronouns.condition, pronouns.requirement) == ("pronoun(M)", "not label(M, old)")
    assert (pronouns.applies, pronouns.violated, pronouns.offends) == ({1, 2}, {2}, {0, 2, 3})
    assert (agreement.applies, agreement.violated, len(agreement.judged)) == ({1, 4}, {1}, 5)
