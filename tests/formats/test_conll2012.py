import pytest
from format_samples import CONLL2012, documents, tree

from hybrid_is.errors import InputError


def test_trees_speakers_and_chains(tmp_path):
    (document,) = documents(tmp_path, CONLL2012)
    assert (document.id, document.text(0, 7)) == ("nw/boat", "Inês sold her boat. It sank")
    assert {"Inês>sold:nsubj", "boat>sold:obj", "her>boat:nmod:poss"} <= tree(document)
    assert [sentence.speaker for sentence in document.sentences] == ["Rui", ""]
    assert document.sentences[1].tree[:3] == ("TOP", 5, 7)
    entities = {span: annotation.entity for span, annotation in document.annotations.items()}
    assert entities == {(0, 1): "1", (2, 4): "2", (2, 3): "1", (5, 6): "2"}


def test_each_part_is_a_document(tmp_path):
    found = documents(tmp_path, CONLL2012 + CONLL2012.replace("part 000", "part 001"))
    assert [document.id for document in found] == ["nw/boat", "nw/boat_part001"]


def test_a_named_entity_groups_its_words_whatever_its_type(tmp_path):
    text = "d 0 0 Ana NNP (TOP(NP* - - - - (PERSON* -\nd 0 1 Reis NNP * - - - - *) -\nd 0 2 Hall NNP *)) - - - - * -\n"
    (named,), (retyped,) = documents(tmp_path, text), documents(tmp_path, text.replace("PERSON", "ORG"))
    (plain,) = documents(tmp_path, text.replace("(PERSON*", "*").replace("*) -", "* -"))
    assert named.words == retyped.words
    assert "Ana>Hall:compound" in tree(plain)
    assert "Ana>Reis:compound" in tree(named)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONLL2012.replace("  2)", "  -"), "line 4: the mention 2 is opened here, but never closed"),
        (CONLL2012.replace("(V*)", ""), "line 3: this line has 12 columns"),
        (CONLL2012.replace("(VP*  ", "(VP  "), "line 3: the parse bit"),
        (CONLL2012.replace("(VP*)))", "(VP*))"), "line 8: .*never closed"),
        (CONLL2012.replace("(PERSON)", "(PERSON*"), "line 2: the named entity"),
    ],
    ids=range(5),
)
def test_faults_are_located(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        documents(tmp_path, text)
