import re

import pytest
from format_samples import PENN, documents, tree

from hybrid_is.errors import InputError, LimitError
from hybrid_is.formats.conllu import reader as conllu
from hybrid_is.formats.conllu import writer as conllu_writer
from hybrid_is.formats.penn import reader as penn
from hybrid_is.formats.to_ud.lemmas import lemma_of

CASES = [
    (
        "(S (NP-SBJ (NP (NP (PRP$ his) (NN father) (POS 's)) (NN car))) (VP (VBZ is) (ADJP-PRD (JJ red))))",
        "red his>father:nmod:poss father>car:nmod:poss 's>father:case car>red:nsubj is>red:cop",
    ),
    (
        "(NP (NP (DT the) (NN oil) (NN price)) (PP (IN in) (NP (NNP Chile) (CC and) (NNP Peru))))",
        "price the>price:det oil>price:compound Chile>price:nmod in>Chile:case Peru>Chile:conj and>Peru:cc",
    ),
    (
        "(NP (NP (NNP Dr.) (NNP Ana) (NNP Reis)) (, ,) (NP (DT a) (NN vet)))",
        "Ana Dr.>Ana:nmod:desc Reis>Ana:flat vet>Ana:appos ,>vet:punct",
    ),
    ("(NP (DT the) (NNP World) (NNP Bank))", "Bank World>Bank:compound"),
    ("(NP (DT the) (JJ red) (CC and) (JJ blue) (NNS flags))", "flags the>flags:det red>flags:amod blue>red:conj"),
    ("(NP (JJ large) (HYPH -) (NN scale) (NN farming))", "large>scale:amod scale>farming:compound"),
    ("(NP (NNP May) (CD 5) (, ,) (CD 2001))", "5 May>5:nmod:unmarked 2001>5:nmod:unmarked"),
    (
        "(S (NP-TMP (NN Today)) (NP-SBJ (PRP she)) (VP (VBD gave) (NP (PRP him)) (NP (NN tea))))",
        "gave Today>gave:obl:unmarked she>gave:nsubj him>gave:iobj tea>gave:obj",
    ),
    (
        "(S (NP-SBJ (PRP It)) (VP (VBD was) (VP (VBN sold) (NP (-NONE- *)) (PP (IN by) (NP-LGS (NNP Rui))))))",
        "sold It>sold:nsubj:pass was>sold:aux:pass Rui>sold:obl:agent",
    ),
    (
        "(NP (NP (NN tea)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (PRP I)) (VP (VBD made) (NP (-NONE- *T*-1))))))",
        "tea made>tea:acl:relcl that>made:obj I>made:nsubj",
    ),
    (
        "(S (NP-SBJ (PRP I)) (VP (VBP want) (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB go))))))",
        "want go>want:xcomp to>go:mark",
    ),
    ("(S (NP-SBJ (EX There)) (VP (VBZ is) (NP-PRD (NN hope))))", "is There>is:expl hope>is:nsubj"),
    (
        "(S (NP-SBJ (PRP It)) (VP (VBZ is) (ADJP-PRD (JJ wise)) (S (VP (TO to) (VP (VB ask))))))",
        "wise It>wise:expl ask>wise:csubj",
    ),
    ("(NP (NP (NN fruit)) (PP (JJ such) (IN as) (NP (NNS figs))))", "figs>fruit:nmod such>figs:case as>such:fixed"),
]


@pytest.mark.parametrize("function_tags", [True, False])
@pytest.mark.parametrize(("brackets", "wanted"), CASES)
def test_head_rules(brackets, wanted, function_tags):
    document = penn.parse(brackets if function_tags else re.sub(r"(\([A-Z]+)-\S+", r"\1", brackets), "test")
    assert set(wanted.split()) <= tree(document)


def test_words_and_trees(tmp_path):
    (document,) = documents(tmp_path, PENN, "boat.mrg")
    assert (document.id, document.text(0, 9)) == ("boat", "Inês sold her boat. The mast was broken")
    assert [(word.lemma, word.upos) for word in document.words[-3:]] == [
        ("mast", "NOUN"),
        ("be", "AUX"),
        ("break", "VERB"),
    ]
    assert document.words[2].feats.items() >= {"Gender": "Fem", "Person": "3", "Poss": "Yes", "Number": "Sing"}.items()
    assert document.words[5].feats == {"Definite": "Def", "PronType": "Art"}
    assert document.sentences[1].tree.children[0].children[0][:3] == ("NP-SBJ", 5, 7)


def test_trees_survive_conllu():
    document = penn.parse(PENN + "(NP (-LRB- -LRB-) (NN aside) (-RRB- -RRB-))", "boat")
    again = penn.with_trees(conllu.parse(conllu_writer.write(document), "other"))
    assert (again.words, again.sentences) == (document.words, document.sentences)


@pytest.mark.parametrize(
    "case",
    ["cities NNS city", "boxes NNS box", "rose VBD rise", "increased VBN increase", "dropping VBG drop", "us NNP us"],
)
def test_lemmas(case):
    form, tag, lemma = case.split()
    assert lemma_of(form, tag) == lemma


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PENN[:-2], "line 4: .*never closed"),
        (PENN + ")", r"line 6: cannot read the tree at '\)'"),
        (PENN.replace("(NN boat)", "(NN old boat)"), "line 2: cannot read the tree at 'old'"),
    ],
)
def test_faults_are_located(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        documents(tmp_path, text, "boat.mrg")


def test_depth_limit():
    assert len(penn.parse("(NP " * 199 + "(NN end)" + ")" * 199, "deep").words) == 1
    with pytest.raises(LimitError, match="deeper"):
        penn.parse("(NP " * 5000 + "(NN end)" + ")" * 5000, "deep")
