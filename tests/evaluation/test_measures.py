from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest
from sklearn.metrics import cohen_kappa_score, f1_score
from stories import stories, story

from hybrid_is.core.labelling import Decision, Labelling
from hybrid_is.errors import HybridError
from hybrid_is.evaluation import metrics
from hybrid_is.evaluation.folds import folds, genre_folds
from hybrid_is.evaluation.scoring import Scorecard
from hybrid_is.evaluation.significance import bootstrap, mcnemar, permutation_test, wilson

pairs = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from("abc")), min_size=1, max_size=30)


@given(pairs)
def test_f1_and_kappa_agree_with_scikit_learn(pairs):
    gold, found = zip(*pairs, strict=True)
    expected = 100 * f1_score(gold, found, labels=sorted(set(gold)), average="macro")
    assert metrics.macro_f1(gold, found, "abc") == pytest.approx(expected)
    if len({*gold, *found}) > 1:
        assert metrics.kappa(gold, found) == pytest.approx(cohen_kappa_score(gold, found))
    else:
        assert metrics.kappa(gold, found) is None


def test_a_missed_mention_is_wrong_and_a_spurious_one_costs_precision_only():
    gold, found = ["a", "a", None], ["a", None, "a"]
    assert metrics.accuracy(gold, found) == 50
    assert metrics.tally(gold, found, "a") == (1, 2, 2)


def test_calibration_error_lets_errors_cancel_within_a_bin_only():
    assert metrics.calibration_error([(0.5, True), (0.5, False)]) == 0
    assert metrics.calibration_error([(0.25, True), (0.75, False)]) == 0.75
    assert metrics.brier_score([(0.5, True), (1.0, True)]) == 0.125


def test_conll_score_of_a_worked_example():
    muc, b_cubed, ceaf = 2 / 5, 5 / 11, 13 / 25
    assert metrics.conll_score(["abc", "defg"], ["ab", "cd", "fghi"]) == pytest.approx(100 * (muc + b_cubed + ceaf) / 3)
    assert metrics.conll_score(["ab", "c"], ["ab", "d"]) == 100
    assert metrics.conll_score(["ab"], []) == 0


@given(st.dictionaries(st.tuples(st.integers(0, 3), st.integers(0, 3)), st.floats(0.01, 1), min_size=1))
def test_chains_are_matched_as_brute_force_would(likeness):
    best = max(sum(likeness.get(pair, 0) for pair in enumerate(order)) for order in permutations(range(4)))
    assert metrics._best_matching(likeness, 4, 4) == pytest.approx(best)


@given(st.integers(0, 2000), st.integers(1, 2000))
def test_mcnemar_and_wilson_agree_with_scipy(wins, losses):
    test = mcnemar([True] * wins + [False] * losses + [True], [False] * wins + [True] * losses + [True])
    expected = binomtest(wins, wins + losses)
    assert test == (wins, losses, pytest.approx(expected.pvalue, rel=1e-6, abs=1e-12))
    assert wilson(wins, wins + losses) == pytest.approx(
        [100 * b for b in expected.proportion_ci(method="wilson")], abs=1e-4
    )


def test_a_gain_in_one_document_is_not_significant_however_large():
    assert permutation_test([500, 0, 0, 0]) == permutation_test([]) == 1
    assert permutation_test([1] * 12) < 0.01


def test_resampling_documents_shows_how_much_they_differ():
    def rate(total):
        return total[0] / total[1]

    assert bootstrap([(50, 100)] * 10, rate) == (0.5, 0.5)
    low, high = bootstrap([(0, 100), (100, 100)] * 5, rate)
    assert low < 0.3 and high > 0.7
    assert bootstrap([(1, 2)], rate) is None


def test_folds_go_by_name_and_score_each_document_once():
    found = [[[each.id[-1] for each in side] for side in fold] for fold in folds(stories()[::-1], 3)]
    assert found == [[list("1245"), list("03")], [list("0235"), list("14")], [list("0134"), list("25")]]
    assert [{each.meta["genre"] for each in fold.test} for fold in genre_folds(stories())] == [{"fiction"}, {"news"}]
    with pytest.raises(HybridError, match="10 folds of 6 documents"):
        folds(stories())
    with pytest.raises(HybridError, match="story0 states no genre"):
        genre_folds([replace(story(0), meta={}), story(1)])


def test_a_link_may_lead_to_any_mention_of_the_right_entity(engine):
    text, scheme = story(0), engine.load()[1].scheme
    links = {2: 0, 4: 1, 5: 0, 7: 0, 8: 3}  # 7 skips its nearest antecedent; 2 and 8 are wrong; 10 has none
    decisions = tuple(
        Decision(number, text.mentions[number], label, 1, antecedents, scheme.links.get(label), {})
        for number, label, _ in scheme.gold(text)
        for antecedents in [(text.mentions[links[number]],) if number in links else ()]
    )
    card = Scorecard([text], [Labelling(text, decisions, scheme.labels, "en", "", "")], scheme)
    assert (card.fine, card.coreference_links, card.bridging_links("mediated/bridging")) == (100, (3, 4, 5), (0, 1, 1))
    assert len(card.hits(undefined_only=True)) == 10
