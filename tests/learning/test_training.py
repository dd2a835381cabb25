from dataclasses import replace

import numpy as np
import pytest
from english_samples import discourse_of
from stories import stories, story

from hybrid_is.api import train
from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Annotation
from hybrid_is.core.problem import Choice, Problem, Scores
from hybrid_is.errors import InputError, UsageError
from hybrid_is.learning.evidence import label_evidence
from hybrid_is.learning.training.weights import fit_weights
from hybrid_is.linguistics.en.language import ENGLISH
from hybrid_is.pipeline.engine import Engine
from hybrid_is.reasoning.loading.rules import load_rules


@pytest.mark.parametrize("method", ["asp", "ica", "local"])
def test_a_model_learns_its_corpus(trained, method):
    text = story(0)
    decisions = Engine(model=trained, method=method).solve(text.blind()).decisions
    assert [each.label for each in decisions] == [text.annotations[mention.span].status for mention in text.mentions]
    assert decisions[4].antecedents == (text.mentions[1],)


def test_the_same_seed_gives_the_same_model(trained):
    assert train(stories()).fingerprint == trained.fingerprint != train(stories(), seed=1).fingerprint


def test_no_annotation_reaches_the_scores(trained):
    annotated, blind = (trained.score(Discourse(text, ENGLISH)) for text in (story(0), story(0).blind()))
    assert np.array_equal(annotated.probabilities, blind.probabilities)
    assert annotated.links == blind.links


def test_the_shipped_detector_finds_a_plain_texts_mentions():
    text = story(1)
    found = Engine().load("en")[0].detect(text.blind().with_mentions(()))
    assert set(found) == {mention.span for mention in text.mentions}


def test_evidence_names_the_mentions_own_features():
    discourse, model = Discourse(story(0), ENGLISH), Engine().load("en")[0]
    choices = [Choice(1, "new"), Choice(1, "old"), Choice(1, "mediated/func")]
    for_new, for_old, unscored = label_evidence(model, discourse, choices)
    assert all(discourse[each.feature][1] == each.value for each in for_new + for_old)
    assert sum(each.effect for each in for_new) > 0 > min(each.effect for each in for_old)
    assert not unscored


def test_fitting_raises_a_true_rule_lowers_a_false_one_and_leaves_a_fixed_one(tmp_path):
    (tmp_path / "mine.lp").write_text(
        "%! true: A pronoun is not new.\nviolation(true, M) :- np_type(M, pronoun), label(M, new).\n\n"
        "%! false: A name is not new.\nviolation(false, M) :- np_type(M, proper), label(M, new).\n\n"
        "%! kept: Nothing is new.\nviolation(kept, M) :- label(M, new).\n\n"
        "%! costly: A name is not new.\nviolation(costly, M) :- np_type(M, proper), label(M, new).\n\n"
        "weight((true; false; kept), 0). fixed(kept). weight(costly, 1).\n"
    )
    rules = load_rules("isnotes", language=ENGLISH, files=[tmp_path / "mine.lp"], disable=["old_needs_antecedent"])
    scores = Scores(("old", "new"), np.array([[0.48, 0.52]] * 2), ((), ()), np.zeros(0))
    example = Problem(discourse_of("Marta he"), scores), [Choice(0, "new"), Choice(1, "old")]
    weights = fit_weights(rules, [example] * 3)
    assert weights["true"] > 10
    assert weights["false"] < -10
    assert weights["costly"] == 0
    assert "kept" not in weights
    assert "value_is_func" not in weights


def test_a_corpus_that_cannot_be_learned_is_refused():
    with pytest.raises(InputError, match="at least two documents"):
        train([story(0), story(1).blind()])
    foreign = replace(story(1), annotations={(0, 2): Annotation(status="giv:act")})
    with pytest.raises(InputError, match="giv:act"):
        train([story(0), foreign])
    with pytest.raises(UsageError, match="did you mean gender"):
        train(stories(), without=["gendre"])


def test_gums_own_statuses_are_a_scheme_of_rule_files_alone():
    names = {"old": "giv:act", "mediated/bridging": "acc:inf", "mediated/synt": "new", "new": "new"}
    corpus = [
        replace(
            text,
            annotations={span: note._replace(status=names[note.status]) for span, note in text.annotations.items()},
        )
        for text in stories()
    ]
    decisions = Engine(model=train(corpus, scheme="gum")).solve(story(0).blind()).decisions
    assert [each.label for each in decisions[:3]] == ["new", "new", "acc:inf"]
