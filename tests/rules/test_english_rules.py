from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from english_samples import discourse_of

from hybrid_is.core.document import Annotation
from hybrid_is.core.problem import Choice, Link, Problem, Scores
from hybrid_is.linguistics.en.language import ENGLISH
from hybrid_is.pipeline.engine import Engine
from hybrid_is.reasoning.loading.rules import load_rules
from hybrid_is.reasoning.solving.judging import violations
from hybrid_is.reasoning.solving.solver import solve

# For each rule: sentences, a labelling that breaks it and one that does not. Each item is label[>antecedent].
ISNOTES = {
    "synt_needs_anchor": ("roof_of_house", "synt new", "synt knowledge"),
    "anchored_is_synt": ("roof_of_house", "new old", "comparative old"),
    "aggregate_needs_conjunct": ("he_and_friends", "aggregate new new", "aggregate old new"),
    "coordination_is_aggregate": ("he_and_friends", "new old new", "new new new"),
    "func_needs_function": ("paid stand_at", "old func new func", "old new new func"),
    "value_is_func": ("stand_at", "new new", "new old"),
    "bridging_needs_anchor": ("Marta the_doctor", "new bridging", "new bridging>0"),
    "comparative_needs_marker": ("doctors other_doctors", "comparative new", "new comparative>0"),
    "marker_is_comparative": ("doctors similar_doctors", "new bridging>0", "new comparative>0"),
    "knowledge_is_definite": ("a_doctor the_doctor", "knowledge new", "new knowledge"),
    "old_before_new": ("he_saw_doctor", "new old", "old new"),
    "old_before_mediated": ("he_saw_doctor", "knowledge old", "old knowledge"),
    "old_needs_antecedent": ("I he", "old old", "old old>0"),
    "reflexive_is_bound": ("Rui he_saw_himself", "new new old>0", "new new old>1"),
    "object_is_free": ("Rui he_saw_doctor", "new old>0 old>0", "new new old>0"),
    "no_link_to_container": ("Rui roof_of_house", "new synt old>1", "new synt old>0"),
    "name_is_introduced_once": ("Marta Marta", "new new", "new old>0"),
    "old_stays_old": ("the_doctor the_doctor", "old new", "new new"),
    "conjuncts_alike": ("Marta_and_Rui", "aggregate knowledge new", "aggregate old new"),
    "coordination_is_not_old": ("he_and_friends_left", "old old new", "old old old"),
    "coordination_is_not_its_part": ("Rui he_and_friends", "new old>0 old>0 new", "new aggregate old>0 new"),
    "number_agrees": ("a_doctor they", "new old>0", "new bridging>0"),
    "gender_agrees": ("he the_doctor she", "new old>0 old>1", "new new old>1"),
    "person_agrees": ("I the_doctor he", "old old>0 old>1", "old new old>1"),
    "speaker_agrees": ("I@Ana I@Rui I@Ana", "old old>0 old", "old old old>0"),
    "names_agree": ("Marta the_doctor Rui", "new old>0 old>1", "new new old>1"),
    "anchor_is_salient": ("Marta the_doctor she", "new bridging>0 new", "new bridging>0 old>0"),
    "anchor_is_shared": ("Marta the_doctor doctors", "new bridging>0 new", "new bridging>0 bridging>0"),
    "conjuncts_share_anchor": (
        "Marta Rui he_and_friends",
        "new new aggregate bridging>0 bridging>1",
        "new new aggregate bridging>0 bridging>0",
    ),
}
ISNOTES |= {
    "predicate_is_not_old": ("she_is_doctor", "old old>0", "old new"),
    "generic_is_not_old": ("doctors doctors the_doctor", "new old>0 new", "new new old>0"),
    "participant_is_old": ("I he", "new old", "old new"),
    "demonstrative_is_old": ("Rui this", "new new", "new old"),
    "demonstrative_is_no_person": ("a_doctor Oxford_boss this", "new new new old>0", "new new new old"),
    "other_is_comparative": ("doctors other_doctors", "new bridging>0", "new comparative>0"),
    "time_is_knowledge": ("next_week", "new", "knowledge"),
    "famous_name_is_knowledge": ("Marta Canada", "knowledge new", "new knowledge"),
    "expletive_is_no_mention": ("it_rained", "new", "non_mention"),
    "emphasis_is_no_mention": ("he_himself", "old old>0", "old non_mention"),
    "name_part_is_no_mention": ("Oxford_Street", "new knowledge", "new non_mention"),
    "modifier_is_no_mention": ("house_boss", "new new", "new non_mention"),
    "apposition_is_no_mention": ("Marta_the_doctor", "new old>0", "new non_mention"),
    "idiom_is_no_mention": ("in_fact", "new", "non_mention"),
    "others_are_mentions": ("Marta Bank_of_England", "non_mention new new", "new new non_mention"),
    "antecedent_is_mention": ("it_rained he", "non_mention old>0", "non_mention new"),
    "quoted_i_is_speaker": ("Marta_said", "new old", "new old>0"),
    "speakers_differ": ("Marta_said said_Rui", "new old>0 old old>1", "new old>0 old>3 new"),
    "cataphor_is_linked": ("when_she_left", "new new", "old>1 new"),
    "description_finds_name": ("Acme_Corp the_company", "new new", "new old>0"),
    "they_finds_coordination": ("he_and_friends_left they", "aggregate old new old>2", "aggregate old new old>0"),
    "subset_is_bridging": ("doctors two_left", "new new", "new bridging>0"),
    "part_is_bridging": ("a_building the_door", "new new", "new bridging>0"),
}
GUM = {
    "recent_is_active": ("Rui he he", "new inactive>0 new", "new new inactive>0"),
    "active_is_recent": ("Rui he he", "new new active>0", "new active>0 new"),
    "given_has_antecedent": ("Rui he", "new active", "new active>0"),
}
SETS = {"isnotes": ISNOTES, "gum": GUM}


@cache
def shipped(which="isnotes"):
    return load_rules(which, language=ENGLISH)


def broken(rules, sentences, labelling):
    names = {symbol: label for label, symbol in rules.scheme.symbols.items()}
    items = [item.split(">") for item in labelling.split()]
    choices = [Choice(number, names[label], tuple(map(int, rest))) for number, (label, *rest) in enumerate(items)]
    discourse = discourse_of(sentences)
    assert len(choices) == len(discourse.mentions)
    return {violation.rule for violation in violations(discourse, rules, choices)}


def solved(sentences, likeliest, rules=None):
    """The solver's labels, where the classifier is fairly sure of these and has never seen func."""
    discourse, rules = discourse_of(sentences), rules or shipped()
    labels = tuple(label for label in shipped().scheme.labels if label not in ("mediated/func", "non-mention"))
    rows = [[0.94 if label.endswith(wanted) else 0.01 for label in labels] for wanted in likeliest.split()]
    links = tuple((Link("old", (), 1.0),) for _ in rows)
    solution = solve(Problem(discourse, Scores(labels, np.array(rows), links, np.zeros(0))), rules)
    return " ".join(rules.scheme.symbols[choice.label] for choice in solution.choices)


@pytest.mark.parametrize("which", SETS)
def test_every_rule_has_a_case(which):
    rules = {**shipped(which).named, **shipped(which).off}
    assert {name for name, rule in rules.items() if rule.group != "core"} == set(SETS[which])


@pytest.mark.parametrize(("which", "name"), [(which, name) for which, cases in SETS.items() for name in cases])
def test_a_rule_fires_only_where_it_should(which, name):
    sentences, breaking, keeping = SETS[which][name]
    rules = shipped(which).with_weights({name: 10})
    assert name in broken(rules, sentences, breaking)
    assert name not in broken(rules, sentences, keeping)


@pytest.mark.parametrize(
    ("sentences", "likeliest", "expected"),
    [
        ("his_fathers_car", "new new old", "synt synt old"),
        ("roof_of_house", "new new", "new new"),
        ("roof_of_house", "bridging knowledge", "synt knowledge"),
        ("Oxford_boss", "new knowledge", "synt knowledge"),
        ("house_boss", "new knowledge", "new non_mention"),
        ("Oxford_Street", "new knowledge", "new non_mention"),
        ("Bank_of_England", "new knowledge", "new non_mention"),
        ("my_mother_and_father", "synt new old new", "aggregate synt old new"),
        ("he_and_friends", "new old new", "aggregate old new"),
    ],
)
def test_definitions_decide_synt_and_aggregate(sentences, likeliest, expected):
    assert solved(sentences, likeliest) == expected


@pytest.mark.parametrize(
    ("sentence", "values"),
    [
        ("rose", ["30 degrees", "15 degrees"]),
        ("were_down", ["3 points"]),
        ("stand_at", ["7 dollars"]),
        ("went_down", ["3 %", "5 dollars"]),
        ("fell_cents", ["3 cents"]),
        ("paid", []),
        ("he_fell", []),
        ("rose_in", []),
        ("rose_years", []),
    ],
)
def test_the_shipped_model_and_weights_give_func_to_values_alone(sentence, values):
    records = Engine(lang="en").solve(discourse_of(sentence).document).records()
    assert [record["text"] for record in records if record["label"] == "mediated/func"] == values
    assert all(record["confidence"] > 0.5 for record in records if record["label"] == "mediated/func")


def test_a_files_chains_make_neither_a_predicate_nor_a_generic_old():
    text = discourse_of("she_is_doctor doctors doctors she").document
    entities = zip(text.mentions, "aabba", strict=True)
    chained = replace(text, annotations={mention.span: Annotation(entity) for mention, entity in entities})
    choices = Engine(lang="en", mentions="given").solve(chained).choices()
    assert "old" not in (choices[1].label, choices[3].label)
    assert choices[4] == (4, "old", (0,))
