import itertools
import json
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzles import LABELS, discourse_of, problem_of, random_problem, rules_in

from hybrid_is.core.problem import Choice, Violation
from hybrid_is.errors import ModelError, RuleError, UsageError
from hybrid_is.reasoning.solving import windows
from hybrid_is.reasoning.solving.export import program
from hybrid_is.reasoning.solving.facts import choice_atoms, costs_of
from hybrid_is.reasoning.solving.judging import violations
from hybrid_is.reasoning.solving.solver import solve

OLD, SYNT, BRIDGING, NEW = LABELS
IS_NEW, IS_OLD = (0.1, 0, 0.1, 0.8), (0.8, 0, 0.1, 0.1)


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    return rules_in(tmp_path_factory.mktemp("rules"))


def labels(solution):
    return [choice.label for choice in solution.choices]


def cost_by_hand(problem, costs, choices):
    """The small scheme's meaning, written without ASP. None where a hard rule is broken."""
    discourse, total, chain_number = problem.discourse, 0, {}
    for mention, label, antecedents in choices:
        anchored = any(parent == mention and choices[child].label != NEW for parent, child in discourse["has_child"])
        if (label == SYNT and not anchored) or (label == NEW and anchored):
            return None
        own = discourse["number"][mention]
        inherited = chain_number[antecedents[0]] if label == OLD and antecedents else None
        chain_number[mention] = own or inherited
        total += costs.labels[mention][label] + costs.links[mention].get(label, {(): 0})[antecedents]
        total += 120 * bool(own and inherited and own != inherited) + 70 * (
            discourse["pronoun"][mention] and label != OLD
        )
    return total


@given(size=st.integers(0, 4), seed=st.integers(0, 10**6))
def test_the_solver_matches_brute_force(rules, size, seed):
    problem = random_problem(size, seed)
    costs = costs_of(problem, rules.scheme)
    options = [
        [Choice(mention, label, target) for label in LABELS for target in costs.links[mention].get(label, [()])]
        for mention in range(size)
    ]
    every = [cost_by_hand(problem, costs, choices) for choices in itertools.product(*options)]
    solution = solve(problem, rules)
    assert solution.proof == "optimal"
    assert solution.cost == cost_by_hand(problem, costs, solution.choices) == min(c for c in every if c is not None)


def test_costs_are_log_odds_against_the_likeliest(rules):
    problem = problem_of(("dog", (0.25, 0, 0.25, 0.5)), ("dog", IS_OLD, (OLD, (0,), 0.5), (OLD, (), 0.25)))
    costs = costs_of(problem, rules.scheme)
    assert costs.labels[0] == {OLD: 70, SYNT: 1, BRIDGING: 70, NEW: 0}
    assert costs.links[1] == {OLD: {(0,): 0, (): 70}, BRIDGING: {(): 0}}


def test_agreement_reaches_along_a_chain(rules):
    problem = problem_of(
        ("dogs", IS_NEW),
        ("dog", IS_NEW),
        ("who", IS_OLD, (OLD, (0,), 0.99)),
        ("it", IS_OLD, (OLD, (2,), 0.6), (OLD, (1,), 0.4)),
    )
    assert solve(problem, rules).choices[3] == Choice(3, OLD, (1,))
    assert solve(problem, rules.without(["number_agrees"])).choices[3] == Choice(3, OLD, (2,))


def test_a_pair_is_a_split_antecedent_and_a_link_never_points_forward(rules):
    forward = ("it", IS_OLD, (OLD, (1,), 0.9), (OLD, (), 0.1))
    problem = problem_of(forward, ("dog", IS_NEW), ("they", IS_OLD, (OLD, (0, 1), 0.9)))
    assert [choice.antecedents for choice in solve(problem, rules).choices] == [(), (), (0, 1)]


def test_a_phrase_without_a_status_can_be_an_antecedent(rules):
    problem = problem_of(("unlabelled", IS_NEW), ("it", IS_OLD, (OLD, (0,), 0.9)))
    assert solve(problem, rules).choices == [Choice(1, OLD, (0,))]


def test_the_files_chains_hold_and_a_pin_outranks_them(rules):
    problem = problem_of(("dog", IS_NEW), ("dog", IS_NEW), ("it", IS_OLD, (OLD, (1,), 0.99)), chains={1: 0, 2: None})
    found = solve(problem, rules).choices
    assert found[1] == Choice(1, OLD, (0,))
    assert found[2].antecedents == ()
    assert labels(solve(replace(problem, pins={1: NEW}), rules))[1] == NEW


def test_the_rest_follows_from_a_pin(rules):
    problem = problem_of(("of", IS_NEW), ("dog", IS_NEW))
    assert labels(solve(problem, rules)) == [NEW, NEW]
    assert labels(solve(replace(problem, pins={1: OLD}), rules)) == [SYNT, OLD]
    with pytest.raises(UsageError, match="did you mean old"):
        solve(replace(problem, pins={1: "olde"}), rules)
    with pytest.raises(UsageError, match="mention 7"):
        solve(replace(problem, pins={7: OLD}), rules)


def test_a_shift_changes_a_labels_cost(rules):
    solution = solve(problem_of(("dog", IS_NEW)), rules, shift={(0, OLD): -300})
    assert (labels(solution), solution.cost) == ([OLD], 208 - 300)


def test_a_label_that_the_scheme_lacks_is_refused(rules):
    problem = problem_of(("dog", IS_NEW))
    with pytest.raises(ModelError, match="given"):
        solve(replace(problem, scores=replace(problem.scores, labels=("given", *LABELS[1:]))), rules)


def test_a_conflict_names_its_rules_and_no_others(tmp_path):
    rules = rules_in(tmp_path, ":- label(M, old).\n:- mention(M), not label(M, synt).")
    with pytest.raises(RuleError) as caught:
        solve(problem_of(("dog", IS_NEW)), rules)
    assert (caught.value.path, caught.value.line) == (str(tmp_path / "my.lp"), 2)
    assert "synt_needs_anchor (" in caught.value.cause
    assert 'mention 0, "dog"' in caught.value.cause
    assert "my.lp:1" not in caught.value.cause


def test_weak_constraints_count_apart_and_never_wrap(tmp_path):
    rules = rules_in(tmp_path, ":~ mention(M). [7, M]\n:~ mention(M). [7, M]\n#maximize { 2, M : label(M, new) }.")
    assert solve(problem_of(("dog", IS_NEW), ("dog", IS_NEW)), rules).cost == 24
    heavy = rules_in(tmp_path, ":~ mention(M), N = 1..15000. [100000, M, N]")
    assert solve(problem_of(("dog", IS_NEW), ("dog", IS_NEW)), heavy).cost == 3_000_000_000


def test_a_higher_priority_outranks_any_cost(tmp_path):
    rules = rules_in(tmp_path, ":~ mention(M), not label(M, bridging). [1@1, M]")
    assert labels(solve(problem_of(("dog", IS_NEW)), rules)) == [BRIDGING]


@settings(max_examples=25)
@given(form=st.text() | st.sampled_from(['"). :- mention(M). %', "\\", "a\nb", "\0", "%*", "\ud800"]))
def test_a_word_stays_text(tmp_path_factory, form):
    rules = rules_in(tmp_path_factory.mktemp("text"), ':~ word(W, Form), Form != "the end". [1, W]')
    assert solve(problem_of((form, IS_OLD), ("the end", IS_NEW)), rules).cost == 1


def test_violations_of_a_partial_labelling(rules):
    choices = [Choice(0, SYNT), Choice(2, OLD, (1,)), Choice(4, OLD, (0, 1, 2))]
    found = violations(discourse_of(["dog", "dogs", "it", "they", "they"]), rules, choices)
    assert found == [Violation("synt_needs_anchor", 0, None), Violation("number_agrees", 2, 120)]


@pytest.mark.parametrize("options", [[], ["--opt-strategy=usc"]])
def test_plain_clingo_gives_the_same_answer_even_among_ties(rules, tmp_path, options):
    tied = [("it", (0.25,) * 4, (OLD, (0,), 0.5), (OLD, (), 0.5))] * 4
    for problem in (random_problem(8, 1), problem_of(("*% \n a.", (0.25,) * 4), *tied, ("dog", (0.3, 0, 0.3, 0.3)))):
        (tmp_path / "p.lp").write_text(program(problem, rules))
        done = subprocess.run(
            [sys.executable, "-m", "clingo", "--outf=2", *options, tmp_path / "p.lp"], capture_output=True
        )
        best, solution = json.loads(done.stdout)["Call"][0]["Witnesses"][-1], solve(problem, rules)
        expected = {atom for choice in solution.choices for atom in choice_atoms(choice, rules.scheme)}
        assert {atom for atom in best["Value"] if atom.startswith(("label", "target"))} == expected
        assert (best["Costs"][0], done.stderr) == (solution.cost, b"")


def test_past_the_time_limit_the_labelling_is_consistent_and_not_proved(rules):
    problem = random_problem(400, 2)
    hurried = solve(problem, rules, time_limit=1e-6)
    assert hurried.proof == "not proved"
    assert hurried.cost == cost_by_hand(problem, costs_of(problem, rules.scheme), hurried.choices)
    assert hurried.cost < 1.3 * solve(problem, rules).cost


@pytest.fixture
def small_windows(monkeypatch):
    for name, size in (("WHOLE", 20), ("SIZE", 10), ("LOOKAHEAD", 5)):
        monkeypatch.setattr(windows, name, size)


@pytest.mark.parametrize("seed", range(3))
def test_windows_come_close_to_the_optimum(rules, seed, request):
    problem = random_problem(120, seed)
    best = solve(problem, rules)
    request.getfixturevalue("small_windows")
    found = solve(problem, rules)
    assert found.proof == "optimal in each window"
    assert found.cost == cost_by_hand(problem, costs_of(problem, rules.scheme), found.choices)
    assert best.cost <= found.cost < 1.1 * best.cost


def test_a_chain_is_carried_across_windows(rules, small_windows):
    rows = [("dog", IS_NEW)] * 70
    rows[0] = ("dogs", IS_NEW)
    rows[20], rows[40] = ("who", IS_OLD, (OLD, (0,), 0.99)), ("who", IS_OLD, (OLD, (20,), 0.99))
    rows[69] = ("it", IS_OLD, (OLD, (40,), 0.6), (OLD, (1,), 0.4))
    assert solve(problem_of(*rows), rules).choices[69] == Choice(69, OLD, (1,))


@pytest.mark.parametrize(
    "rule",
    [
        ":- label(0, new), mention(49).",  # no window sees both
        ":- link(49, A), label(A, new).",  # the last window must undo the first
    ],
)
def test_a_hard_rule_holds_across_windows(tmp_path, small_windows, rule):
    problem = problem_of(*[("dog", IS_NEW)] * 50, chains={49: 0} if "link" in rule else {})
    rules = rules_in(tmp_path, rule)
    solution = solve(problem, rules)
    assert (solution.proof, solution.violations) == ("not proved", [])
    assert labels(solution)[0] != NEW
    assert violations(problem.discourse, rules, solution.choices) == []


def test_a_conflict_in_a_long_document_is_named(tmp_path, small_windows):
    with pytest.raises(RuleError, match=r"my\.lp, line 1: no labelling"):
        solve(random_problem(50, 0), rules_in(tmp_path, ":- mention(M), M = 30."))
