import pytest
from building import document

from hybrid_is.corpora.gum_labels import annotations
from hybrid_is.corpora.gum_referents import Referent

CAR = "[the/DET/2/det/Definite=Def car/NOUN/0/root]"
A_CAR = "[a/DET/2/det/Definite=Ind car/NOUN/0/root]"
MY_CAR = "[[my/PRON/2/nmod:poss/Person=1] car/NOUN/0/root]"
OSLO = "[Oslo/PROPN/0/root]"
PART = {0: ("entity-meronomy",)}
OTHER = {0: ("set-member", "comparison-relative")}


def labelled(sentence, *said):
    """The labels of the mentions, given what the annotators said about the first few."""
    text = document(sentence)
    referents = [
        Referent(mention, number, "object", "new", "", {}, ())._replace(**(*said, {}, {}, {})[number])
        for number, mention in enumerate(text.mentions)
    ]
    return [note.status.removeprefix("mediated/") for note in annotations(text, referents, {"Well_Known"}).values()]


@pytest.mark.parametrize(
    ("sentence", "said", "label"),
    [
        (CAR, {}, "new"),
        (CAR, {"status": "auto"}, "new"),
        (CAR, {"parts": (0, 0)}, "old"),
        ("[you/PRON/0/root/Person=2]", {}, "old"),
        ("[you/PRON/0/root/Person=2 and/CCONJ/3/cc friends/NOUN/1/conj]", {}, "old"),
        ("[it/PRON/0/root/Person=3]", {}, "new"),
        ("[it/PRON/0/root/Person=3]", {"status": "acc"}, "old"),
        ("[it/PRON/0/root/Person=3]", {"status": "acc", "bridges": PART}, "bridging"),
        ("[everyone/PRON/0/root]", {}, "old"),
        ("[everyone/PRON/0/root else/ADV/1/advmod]", {}, "comparative"),
        (CAR, {"bridges": PART}, "bridging"),
        (CAR, {"bridges": OTHER}, "bridging"),
        ("[a/DET/3/det similar/ADJ/3/amod car/NOUN/0/root]", {"bridges": OTHER}, "comparative"),
        ("[another/DET/2/det car/NOUN/0/root]", {}, "comparative"),
        (MY_CAR, {"bridges": PART}, "synt"),
        (CAR, {"status": "acc"}, "knowledge"),
        (A_CAR, {"status": "acc"}, "new"),
        (OSLO, {"article": "Well_Known"}, "knowledge"),
        (CAR, {"article": "Well_Known"}, "new"),
        (OSLO, {"article": "Oslo", "kind": "place"}, "new"),
        (OSLO, {"kind": "place"}, "new"),
        ("[1960s/NOUN/0/root]", {"kind": "time"}, "knowledge"),
        ("[1960s/NOUN/0/root]", {}, "new"),
        ("[May/PROPN/2/compound 5/NUM/0/root]", {"kind": "time"}, "knowledge"),
        ("[May/PROPN/2/compound evening/NOUN/0/root]", {"kind": "time"}, "new"),
    ],
)
def test_the_first_condition_that_holds_gives_the_label(sentence, said, label):
    assert labelled(sentence, said)[0] == label


def test_only_later_mentions_of_a_chain_are_old():
    assert labelled("[Ann/PROPN/2/nsubj] saw/VERB/0/root [herself/PRON/2/obj]", {}, {"entity": 0}) == ["new", "old"]


def test_syntactic_mediation_passes_outwards():
    sentence = "[[[my/PRON/2/nmod:poss/Person=1] aunt/NOUN/4/nmod:poss 's/PART/2/case] car/NOUN/0/root]"
    assert labelled(sentence) == ["synt", "synt", "old"]
    assert labelled(sentence.replace("Person=1", "Person=3")) == ["new"] * 3


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("[mayor/NOUN/0/root of/ADP/3/case [Oslo/PROPN/1/nmod]]", "synt"),
        ("[Bank/PROPN/0/root of/ADP/3/case [Oslo/PROPN/1/nmod]]", "new"),
        ("[[Oslo/PROPN/2/compound] trams/NOUN/0/root]", "synt"),
        ("[[Oslo/PROPN/2/compound] Trams/PROPN/0/root]", "new"),
        ("[[city/NOUN/2/compound] trams/NOUN/0/root]", "new"),
        ("[fjords/NOUN/0/root and/CCONJ/3/cc [Oslo/PROPN/1/conj]]", "aggregate"),
        ("[[Oslo/PROPN/0/root] and/CCONJ/3/cc [fjords/NOUN/1/conj]]", "aggregate"),
        ("[[Oslo/PROPN/0/root] and/CCONJ/3/cc fjords/NOUN/1/conj]", "new"),
    ],
)
def test_which_known_children_mediate(sentence, label):
    assert labelled(sentence, {}, {"status": "acc"})[0] == label


def test_a_clause_is_no_mention():
    assert labelled("[[my/PRON/2/nmod:poss] leaving/VERB/0/root]", {}, {"status": "acc"}) == ["old"]


def test_a_predicate_and_a_repeated_generic_are_not_old():
    same = {}, {"entity": 0}
    assert labelled("[Ann/PROPN/4/nsubj] is/AUX/4/cop [a/DET/4/det/Definite=Ind vet/NOUN/0/root]", *same) == ["new"] * 2
    assert labelled("[Cats/NOUN/2/nsubj] like/VERB/0/root [cats/NOUN/2/obj]", *same) == ["new"] * 2


def test_an_apposition_and_an_expletive_are_dropped():
    assert labelled("[Ann/PROPN/0/root] ,/PUNCT/4/punct [the/DET/4/det vet/NOUN/1/appos]", {}, {"entity": 0}) == ["new"]
    assert labelled("[It/PRON/2/expl] rained/VERB/0/root") == []
