import subprocess
import sys
from importlib.metadata import entry_points

import pytest

from hybrid_is import Engine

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


def test_results_survive_merging_joining_and_json(nlp):
    doc, wanted = nlp(f"New York is large. {TEXT}"), results(nlp(f"New York is large. {TEXT}"))
    assert results(spacy.tokens.Doc(nlp.vocab).from_json(doc.to_json())) == wanted
    assert results(spacy.tokens.Doc.from_docs([nlp("Dogs bark."), doc])).items() >= wanted.items()
    merged = spacy.pipeline.merge_entities(doc)
    assert merged[0].text == "New York" and results(merged) == wanted


def test_the_pipeline_says_what_the_language_is(nlp):
    assert results(nlp("No.")) == {}


def test_attributes_come_only_with_the_component_and_replace_none():
    script = """
import spacy
from spacy.tokens import Span
nlp = spacy.blank("en")
Span.set_extension("confidence", default="mine")
assert not Span.has_extension("link")
nlp.add_pipe("hybrid_is")
assert Span.has_extension("link") and nlp.make_doc("Hi")[:]._.confidence == "mine"
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_an_engine_takes_a_string_or_a_doc():
    from_text = Engine().solve(TEXT).records()
    assert [row["label"] for row in Engine().solve(spacy.load("en_core_web_sm")(TEXT)).records()] == [
        row["label"] for row in from_text
    ]
    assert all(TEXT[row["char_start"] : row["char_end"]] == row["text"] for row in from_text)
