import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from stories import story

from hybrid_is.core.discourse import Discourse
from hybrid_is.learning.forest import forest_of
from hybrid_is.learning.ica import ROUNDS, iterate
from hybrid_is.learning.inputs import inputs_of, learn_vocabulary
from hybrid_is.learning.outcomes import Outcomes
from hybrid_is.learning.ranker import Pass, initial_weights
from hybrid_is.linguistics.en.language import ENGLISH

OPTIONS = Outcomes(("old", "mediated/bridging", "new"), {"old": "coreference", "mediated/bridging": "bridge"})


@pytest.fixture(scope="module")
def seen():
    discourse = Discourse(story(0), ENGLISH)
    vocabulary = learn_vocabulary([discourse])
    return vocabulary, inputs_of(discourse, vocabulary, None)


@pytest.mark.parametrize("classes", [(0, 1), (1, 3), (0, 1, 2, 3)])
def test_stored_trees_give_scikit_learns_probabilities(classes):
    random = np.random.default_rng(0)
    table = random.normal(size=(600, 5)).astype(np.float32)
    targets = np.array(classes)[(abs(3 * table[:, 0] + table[:, 1])).astype(int) % len(classes)]
    classifier = HistGradientBoostingClassifier(max_depth=4, max_iter=15).fit(table, targets)
    ours = forest_of(classifier, 4, 4).probabilities(table)
    np.testing.assert_allclose(ours[:, classes], classifier.predict_proba(table), atol=1e-5)


def test_the_rankers_slopes_are_those_of_its_output(seen):
    vocabulary, inputs = seen
    random = np.random.default_rng(0)
    weights = initial_weights(inputs, len(vocabulary), len(OPTIONS.labels), len(OPTIONS.kinds), random)
    run = Pass(weights, inputs, inputs.rows[3:])
    direction = (random.normal(size=run.logits.shape) * (run.logits > -1000)).astype(np.float32)
    for name, slope in run.backward(direction).weights.items():
        step = 1e-3 * slope / np.linalg.norm(slope)
        up, down = (Pass(weights | {name: weights[name] + way * step}, inputs, inputs.rows[3:]) for way in (1, -1))
        measured = ((up.logits - down.logits) * direction).sum() / 2
        assert measured == pytest.approx((slope * step).sum(), rel=0.05), name


def test_right_options_are_the_gold_label_with_any_mention_of_the_right_entity(seen):
    _, inputs = seen
    alone, linked = OPTIONS.parts(OPTIONS.right(story(0), inputs.candidates))

    def targets(mention, kind):
        return sorted(inputs.candidates[mention, linked[mention, :, kind]])

    assert (targets(7, 0), targets(2, 1), targets(2, 0)) == ([0, 5], [1], [])
    assert alone[[0, 7]].tolist() == [[False, False, True], [False, False, False]]


def test_a_feature_that_is_left_out_reaches_neither_mentions_nor_pairs(seen):
    discourse = Discourse(story(0), ENGLISH)
    vocabulary = learn_vocabulary([discourse], ["gender"])
    before = inputs_of(discourse, vocabulary, None)
    discourse["gender"].reverse()
    after = inputs_of(discourse, vocabulary, None)
    assert np.array_equal(before.values, after.values)
    assert np.array_equal(before.pairs, after.pairs)
    assert not np.array_equal(seen[1].pairs, inputs_of(discourse, seen[0], None).pairs)


def test_iteration_ends_at_a_fixed_point_or_after_its_rounds():
    assert iterate(np.array([5]), lambda labels: (labels - 1).clip(2)) == [2]
    assert iterate(np.array([0]), lambda labels: labels + 1) == [ROUNDS]
