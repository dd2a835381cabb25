from functools import cache

import building
import numpy as np
import pytest

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.problem import Choice, Link, Problem, Scores
from hybrid_is.linguistics.pt.language import PORTUGUESE
from hybrid_is.reasoning.loading.rules import load_rules
from hybrid_is.reasoning.solving.judging import violations
from hybrid_is.reasoning.solving.solver import solve

PHRASES = {
    "casa": "[A/DET/2/det casa/NOUN/0/root]",
    "casas": "[As/DET/2/det casas/NOUN/0/root//casa]",
    "lar": "[O/DET/2/det lar/NOUN/0/root]",
    "a_capital": "[A/DET/2/det capital/NOUN/0/root]",
    "o_capital": "[O/DET/2/det capital/NOUN/0/root]",
    "porta_da_casa": "[A/DET/2/det porta/NOUN/0/root de/ADP/5/case [a/DET/5/det casa/NOUN/2/nmod]]",
    "porta_de_ferro": "[A/DET/2/det porta/NOUN/0/root de/ADP/4/case ferro/NOUN/2/nmod]",
    "autor": "[O/DET/2/det autor/NOUN/0/root]",
    "livro": "[O/DET/2/det livro/NOUN/0/root]",
    "sua_casa": "[A/DET/3/det sua/DET/3/det casa/NOUN/0/root]",
    "Porto": "[O/DET/2/det Porto/PROPN/0/root]",
    "Rio": "[O/DET/2/det Rio/PROPN/0/root]",
    "cão_viu_bicho": "[O/DET/2/det cão/NOUN/3/nsubj] viu/VERB/0/root [o/DET/5/det bicho/NOUN/3/obj]",
}
# For each rule, a labelling that breaks it and one that does not: the sentences, then mention:label[>antecedent].
CASES = {
    "plain_old_repeats_head": (("casa lar", "1:plain-old>0"), ("casa casa", "1:plain-old>0")),
    "related_old_has_other_head": (("casa casa", "1:related-old>0"), ("casa lar", "1:related-old>0")),
    "anchored_new_has_anchor": (("casa lar", "1:anchored-new"), ("casa lar", "1:anchored-new>0")),
    "old_has_antecedent": (("casa casa", "1:plain-old"), ("casa casa", "1:plain-old>0")),
    "size": (("lar porta_da_casa", "1:anchored-new>0"), ("lar porta_de_ferro", "1:anchored-new>0")),
    "s1": (("cão_viu_bicho", "1:anchored-new>0"), ("casa lar", "1:anchored-new>0")),
    "no_ant": (("casa lar", "1:related-old>0"), ("casa casa", "1:plain-old>0")),
    "repetition_is_plain_old": (("casa casa", "1:brand-new"), ("casa casas", "1:brand-new")),
    "complement_needs_no_anchor": (("casa porta_de_ferro", "1:anchored-new>0"), ("casa lar", "1:anchored-new>0")),
    "known_name_is_old": (("Porto Porto", "1:brand-new"), ("Porto Rio", "1:brand-new")),
    "person_agrees": (("livro autor", "1:related-old>0"), ("livro autor", "1:anchored-new>0")),
    "possessed_is_anchored": (("autor sua_casa", "1:brand-new"), ("casa sua_casa", "1:plain-old>0")),
    "part_is_anchored": (("livro autor", "1:brand-new"), ("casa autor", "1:brand-new")),
    "number_agrees": (("casa casas", "1:plain-old>0"), ("casa casas", "1:anchored-new>0")),
    "gender_agrees": (("a_capital o_capital", "1:plain-old>0"), ("casa lar", "1:related-old>0")),
    "names_agree": (
        ("Porto lar Rio", "1:related-old>0 2:related-old>1"),
        ("Porto lar Porto", "1:related-old>0 2:plain-old>1"),
    ),
    "antecedent_is_outside": (("porta_da_casa", "1:related-old>0"), ("lar porta_da_casa", "2:related-old>0")),
    "object_is_not_subject": (("cão_viu_bicho", "1:related-old>0"), ("lar cão_viu_bicho", "2:related-old>0")),
    "anchor_is_near": (("casa Rio Rio lar", "3:anchored-new>0"), ("casa Rio lar", "2:anchored-new>0")),
}


@cache
def shipped():
    return load_rules("portuguese", language=PORTUGUESE)


def discourse_of(sentences):
    return Discourse(building.document(*(PHRASES[name] for name in sentences.split())), PORTUGUESE)


def broken(sentences, labelling, rules=None):
    items = [item.replace(">", ":").split(":") for item in labelling.split()]
    choices = [Choice(int(mention), label, tuple(map(int, targets))) for mention, label, *targets in items]
    return {violation.rule for violation in violations(discourse_of(sentences), rules or shipped(), choices)}


def test_every_rule_has_a_case():
    assert set(CASES) == {name for name, rule in shipped().named.items() if rule.group != "core"}


@pytest.mark.parametrize("rule", CASES)
def test_a_rule_fires_where_it_should_and_only_there(rule):
    breaking, keeping = CASES[rule]
    assert rule in broken(*breaking)
    assert rule not in broken(*keeping)


def test_a_user_can_change_the_threshold_of_size(tmp_path):
    (tmp_path / "size.lp").write_text("#const size_threshold = 4.\n")
    rules = load_rules("portuguese", language=PORTUGUESE, files=[tmp_path / "size.lp"])
    assert "size" in broken(*CASES["size"][1], rules)


def test_the_rules_overturn_a_plain_old_label_that_repeats_no_head():
    chances = np.array([[1, 0, 0, 0], [0.05, 0.05, 0.5, 0.4]], np.float32)
    links = ((), tuple(Link(label, (0,), 1.0) for label in ("plain-old", "related-old")))
    problem = Problem(discourse_of("casa lar"), Scores(shipped().scheme.labels, chances, links, chances))
    assert solve(problem, shipped()).choices[1] == Choice(1, "related-old", (0,))
