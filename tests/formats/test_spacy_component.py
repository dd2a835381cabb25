from importlib.metadata import entry_points

import pytest

spacy = pytest.importorskip("spacy")
pytest.importorskip("en_core_web_sm")

TEXT = "Marta  bought a house.\n\nShe loved the house and her garden."


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("hybrid_is")
    return nlp


def results(doc):
    return {
        span.text: (span.label_, span._.confidence, span._.link, [other.text for other in span._.antecedents])
        for span in doc.spans["hybrid_is"]
    }


def test_spacy_finds_the_component_by_name():
    assert "hybrid_is" in entry_points(group="spacy_factories").names


def test_statuses_and_links(nlp):
    doc = nlp(TEXT)
    found = results(doc)
    assert found["a house"][0] == "new"
    label, confidence, link, antecedents = found["She"]
    assert (label, link, antecedents) == ("old", "coreference", ["Marta"])
    assert 0.5 < confidence <= 1
    assert (doc[3:5]._.information_status, doc[2:3]._.information_status) == ("new", None)


def test_docs_serialise(nlp):
    doc = nlp(TEXT)
    (stored,) = spacy.tokens.DocBin().from_bytes(spacy.tokens.DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)
    assert results(stored) == results(spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())) == results(doc)


@pytest.mark.parametrize("text", ["", " \n"])
def test_no_words(nlp, text):
    assert results(nlp(text)) == {}
