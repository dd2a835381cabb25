import sys

import pytest
from format_samples import CONLLU, documents, tree

from hybrid_is.errors import InputError, LimitError, ModelError, UsageError
from hybrid_is.formats import text
from hybrid_is.formats.conllu import reader as conllu
from hybrid_is.formats.prose import pipelines
from hybrid_is.formats.to_ud.spacy_docs import Passage, convert

PORTUGUESE = "A menina comprou uma casa no centro, mas ela não gostou do telhado."


@pytest.fixture
def spacy():
    return pytest.importorskip("spacy")


def parsed(spacy, lang, rows):
    """A Doc from words written as `form/POS/tag/head/label`."""
    forms, pos, tags, heads, labels = map(list, zip(*(row.split("/") for row in rows.split()), strict=True))
    doc = spacy.tokens.Doc(spacy.blank(lang).vocab, forms, pos=pos, tags=tags, heads=[*map(int, heads)], deps=labels)
    return convert([Passage(doc)], "test")[:2]


def test_english_becomes_ud(english, tmp_path):
    (document,) = documents(tmp_path, "The roof of her house is old.\n\nShe sold cars, boats and vans.", "story.txt")
    assert {"house>roof:nmod", "of>house:case", "her>house:nmod:poss", "is>old:cop", "roof>old:nsubj"} <= tree(document)
    assert {"cars>sold:obj", "boats>cars:conj", "vans>cars:conj", "and>vans:cc"} <= tree(document)
    assert (document.id, [sentence.paragraph for sentence in document.sentences]) == ("story", [0, 1])


def test_wrapping_and_blanks_change_nothing(english):
    clean = text.parse("Marta bought a house in the hills. The roof leaked.", "a")
    assert text.parse("  Marta bought a\nhouse  in the hills. The\nroof\u00a0leaked. \n\n", "a").words == clean.words


def test_a_long_paragraph_is_parsed_in_pieces(english):
    source = "The old boat sank in the bay. " * 200
    document = text.parse(source, "long")
    assert document.text(0, len(document.words)) == source.strip()
    assert len(document.sentences) == 200


def test_a_text_without_blanks_is_refused():
    with pytest.raises(LimitError, match=r"line 2: .*without a blank"):
        text.parse("Look:\n" + "A" * 3000, "a")


def test_reparsing_keeps_words_and_annotation(english):
    gold = conllu.parse(CONLLU, "")
    noisy = text.reparse(gold)
    assert (noisy.text(0, 10), noisy.annotations, noisy.mentions) == (gold.text(0, 10), gold.annotations, gold.mentions)
    assert noisy.words[1].xpos == "VBD"


@pytest.mark.parametrize("lang", ["auto", "pt"])
def test_portuguese_is_never_parsed_as_english(english, monkeypatch, lang):
    with pytest.raises(InputError, match="pt_core_news_sm"):
        text.parse(PORTUGUESE * 3, "a", parser="en_core_web_sm", lang=lang)
    monkeypatch.setitem(pipelines.PARSERS, "pt", "pt_absent")
    with pytest.raises(ModelError, match="python -m spacy download pt_absent"):
        text.parse(PORTUGUESE, "a", lang=lang)


def test_a_pipeline_without_a_parser(spacy, tmp_path):
    spacy.blank("en").to_disk(tmp_path)
    with pytest.raises(InputError, match="needs a tagger and a parser"):
        text.parse("The boat sank.", "a", parser=str(tmp_path))


def test_without_spacy(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    pipelines.load.cache_clear()
    with pytest.raises(UsageError, match=r"pip install '\.\[spacy\]'"):
        text.parse("The boat sank.", "a")


def test_an_english_ud_pipeline_is_left_alone(spacy):
    document, _ = parsed(spacy, "en", "roofs/NOUN/NNS/0/ROOT of/ADP/IN/2/case tin/NOUN/NN/0/nmod")
    assert tree(document) == {"roofs", "of>tin:case", "tin>roofs:nmod"}


def test_portuguese_contractions_are_split(spacy):
    rows = "Pelas/ADP/_/1/case ruas/NOUN/_/4/obl dele/PRON/_/1/nmod nos/PRON/_/4/obj viu/VERB/_/4/ROOT"
    document, tokens = parsed(spacy, "pt", rows)
    wanted = "viu Por>ruas:case as>ruas:det ruas>viu:obl de>ele:case ele>ruas:nmod nos>viu:obj"
    assert tree(document) == set(wanted.split())
    assert (document.text(0, 7), tokens) == ("Pelas ruas dele nos viu", [0, 0, 1, 2, 2, 3, 4])
    assert document.words[1].feats == {"Definite": "Def", "PronType": "Art", "Gender": "Fem", "Number": "Plur"}
