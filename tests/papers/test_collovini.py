import random
from dataclasses import replace

import building
import numpy as np
import pytest

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Annotation
from hybrid_is.core.problem import Problem, Scores
from hybrid_is.errors import InputError, UsageError
from hybrid_is.linguistics.pt.language import PORTUGUESE
from hybrid_is.papers import collovini
from hybrid_is.papers.collovini_trees import GROUPS, LABELS, TARGETS, Description, descriptions, learn
from hybrid_is.reasoning.loading.rules import load_rules
from hybrid_is.reasoning.solving.solver import solve

ENDINGS = {"": "]", "adjective": " azul/ADJ/2/amod]", "long": " de/ADP/5/case um/DET/5/det rei/NOUN/2/nmod]"}


def text(seed, label_of):
    """Twelve descriptions, labelled by their ending and by whether their noun is new."""
    chance, sentences, labels, seen = random.Random(seed), [], [], set()
    for _ in range(12):
        noun, ending = f"coisa{chance.randrange(8)}", chance.choice(list(ENDINGS))
        sentences.append(f"[A/DET/2/det {noun}/NOUN/0/root{ENDINGS[ending]}")
        labels.append(label_of(ending, noun not in seen))
        seen.add(noun)
    document = building.document(*sentences)
    notes = {mention.span: Annotation(status=label) for mention, label in zip(document.mentions, labels, strict=True)}
    return replace(document, id=f"text{seed:02}", annotations=notes)


def usual(ending, is_first):
    if ending == "long":
        return "brand-new"
    return "plain-old" if not is_first else "brand-new" if ending else "anchored-new"


CORPUS = [text(seed, usual) for seed in range(12)]


def row(table, features, name=None):
    return next(each for each in table.records() if each["Features"] == features and each.get("Class") == name)


@pytest.fixture(scope="module")
def tables():
    return dict(enumerate(collovini.tables(CORPUS, folds=4), 4))


def test_all_eight_tables_come_from_one_call(tables):
    assert [table.title.split(":")[0] for table in tables.values()] == [f"Table {number}" for number in range(4, 12)]


def test_only_the_group_that_sees_the_earlier_text_learns_labels_that_depend_on_it(tables):
    for number, target in ((4, "brand-new"), (6, "new"), (10, "brand-new"), (11, "new")):
        assert row(tables[number], "G123", target)["F1"] == 100
        assert row(tables[number], "G1", target)["F1"] < 95


def test_the_trees_name_the_features_that_they_use(tables):
    assert set(row(tables[7], "G123")["Used in the tree"].split(", ")) in ({"NO_ANT", "SIZE"}, {"NO_ANT", "PP"})


def test_a_single_feature_is_scored_as_a_rule(tables):
    size = next(each for each in tables[8].records() if each["Feature"] == "SIZE")
    found = [each for document in CORPUS for each in descriptions(document).values() if each.label == "brand-new"]
    recall = 100 * sum("size" in each.features for each in found) / len(found)
    assert (size["Brand-new P"], size["Brand-new R"]) == (100, round(recall, 1))


def test_the_baseline_calls_everything_new(tables):
    baseline = row(tables[11], "All new", "new")
    assert (baseline["Recall"], baseline["Precision"]) == (100, baseline["Correct"])
    assert "Learned from 9 documents, and scored on 36 descriptions in 3" in tables[11].note


def test_a_second_corpus_is_scored_and_never_learned_from():
    contrary = [text(seed, lambda *how: "plain-old" if "new" in usual(*how) else "brand-new") for seed in range(20)]
    within, across = collovini.tables(contrary, train=CORPUS, only=(6, 11), folds=4)
    assert (row(within, "G123", "new")["Correct"], row(across, "G123", "new")["Correct"]) == (100, 0)


def test_a_split_that_only_fits_noise_is_pruned():
    def examples(features, new, old):
        return [Description(label, frozenset(features)) for label in ["brand-new"] * new + ["plain-old"] * old]

    assert learn(examples([], 12, 10) + examples(["ap"], 3, 4), ["ap"], "new").features() == []
    assert learn(examples([], 12, 10) + examples(["ap"], 0, 9), ["ap"], "new").features() == ["ap"]


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("group", ["G1", "G123"])
def test_clingo_solves_an_exported_tree_to_its_predictions_whatever_the_scores(tmp_path, target, group):
    (tmp_path / "tree.lp").write_text(collovini.tree_rules(CORPUS, target=target, group=group))
    rules = load_rules("portuguese", language=PORTUGUESE, files=[tmp_path / "tree.lp"])
    tree = learn((each for document in CORPUS for each in descriptions(document).values()), GROUPS[group], target)
    for seed in range(50, 53):
        document = text(seed, usual)
        chances = np.random.default_rng(seed).dirichlet([0.05] * 4, 12).astype(np.float32)
        problem = Problem(Discourse(document, PORTUGUESE), Scores(LABELS, chances, ((),) * 12, chances))
        solved = [choice.label in TARGETS[target] for choice in solve(problem, rules).choices]
        assert solved == [tree.predict(each.features) for each in descriptions(document).values()]


def test_wrong_requests_say_what_is_allowed():
    with pytest.raises(UsageError, match="Tables 4 to 11"):
        collovini.tables(CORPUS, only=[3])
    with pytest.raises(UsageError, match="did you mean G123"):
        collovini.tree_rules(CORPUS, group="G1234")
    with pytest.raises(InputError, match="need documents with the labels brand-new"):
        collovini.tables([document.blind() for document in CORPUS])
