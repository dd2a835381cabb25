import csv
import io
import json
from dataclasses import replace

import pytest
import udapi
from format_samples import CONLL2012, CONLLU, PENN, SPANS, documents
from format_samples import conllu as lines

from hybrid_is.core.labelling import Decision, Labelling
from hybrid_is.formats.conllu import reader as conllu
from hybrid_is.formats.conllu import writer as conllu_writer
from hybrid_is.formats.writers import WRITERS

CHOICES = [("new", None, ()), ("brand-new", None, ()), ("old", "coreference", (0,)), ("bridging", "bridge", (0,))]


def labelled(document, choices=CHOICES, spans=SPANS):
    document = document.with_mentions(spans)
    mentions = document.mentions
    decisions = tuple(
        Decision(number, mentions[number], label, 0.5, tuple(mentions[other] for other in others), link, {})
        for number, (label, link, others) in enumerate(choices)
    )
    return Labelling(document, decisions, (), "en", "en", "asp", "optimal")


def written(labelling, name="conllu"):
    return WRITERS[name].header + WRITERS[name].write(labelling)


def oracle(text):
    document = udapi.Document()
    document.from_conllu_string(text)
    return {" ".join(word.form for word in mention.words): mention for mention in document.coref_mentions}


def test_jsonl():
    records = [json.loads(line) for line in written(labelled(conllu.parse(CONLLU, "")), "jsonl").splitlines()]
    wanted = {"doc": "boat", "start": 5, "end": 7, "text": "The mast", "antecedents": [[0, 1]], "proof": "optimal"}
    assert len(records) == 4
    assert records[3].items() >= wanted.items()


@pytest.mark.parametrize("form", ["=1+1", "+A1", "-2+3", "@SUM(A1)"])
def test_csv_keeps_formulas_as_text(form):
    document = replace(conllu.parse(CONLLU.replace("Inês", form), ""), id=form)
    rows = list(csv.DictReader(io.StringIO(written(labelled(document), "csv"))))
    assert rows[0]["text"] == rows[0]["doc"] == f"'{form}"
    assert (rows[3]["text"], rows[3]["antecedents"]) == ("The mast", "[[0, 1]]")


@pytest.mark.parametrize("text", [CONLLU, CONLL2012, PENN], ids=["conllu", "conll2012", "penn"])
def test_udapi_reads_labels_chains_and_links(tmp_path, text):
    mentions = list(oracle(written(labelled(documents(tmp_path, text)[0], spans=[*SPANS[:3], (5, 6)]))).values())
    name, her, last = mentions[0], mentions[2], mentions[-1]
    assert [mention.other["infstat"] for mention in (name, her, last)] == ["new", "old", "bridging"]
    assert her.entity is name.entity
    assert [link.target for link in last.bridging] == [name.entity]


def test_the_input_is_kept():
    text = written(labelled(conllu.parse(CONLLU, "")))
    kept = [line.split("\t")[:9] for line in text.split("\n") if not line.startswith(("# predicted_by", "# global"))]
    assert kept == [line.split("\t")[:9] for line in CONLLU.split("\n") if not line.startswith("# global")]
    assert "|Gloss=pole" in text
    mast = oracle(text)["The mast"]
    assert [mast.other[name] for name in ("goldstat", "goldetype", "goldeid")] == ["mediated/bridging", "object", "e3"]


def test_predictions_never_pass_for_annotation():
    document = conllu.parse(CONLLU, "")
    text = written(labelled(document))
    again = conllu.parse(text, "")
    assert again.annotations == document.annotations
    assert written(labelled(again)) == text
    adopted = conllu.parse(text.replace("# predicted_by", "# checked"), "")
    assert [annotation.status for annotation in adopted.annotations.values()] == [label for label, _, _ in CHOICES]


def test_split_antecedents():
    choices = [*[("new", None, ())] * 3, ("old", "coreference", (0, 1))]
    mentions = oracle(written(labelled(conllu.parse(CONLLU, ""), choices)))
    assert mentions["The mast"].entity.split_ante == [mentions["Inês"].entity, mentions["her boat"].entity]
    assert mentions["her"].entity is not mentions["Inês"].entity


def test_odd_mentions_are_kept():
    text = lines("""
        # global.Entity = eid-etype-head-other
        1 Ana PROPN 0 root Entity=(e1-person-1-Sá-Reis)
        1.1 she PRON _ _ Entity=(e1-person-1)
        2 more ADJ 3 amod Entity=(e2[1/2]--1)
        3 came VERB 1 acl
        4 cats NOUN 3 nsubj Entity=(e2[2/2]--1)
    """)
    output = written(labelled(conllu.parse(text, "odd"), CHOICES[:3], [(0, 3), (0, 1), (1, 4)]))
    mentions = oracle(output.replace("_\t_\t_\t_\t_\tEntity", "_\t_\t_\t_\t1:dep\tEntity"))
    assert set(mentions) == {"Ana", "more cats", "Ana she more came"}
    assert "GoldEntity=" in next(line for line in output.split("\n") if line.startswith("1.1"))
    assert mentions["more cats"].other["infstat"] == "old"


@pytest.mark.parametrize("text", [CONLL2012, PENN], ids=["conll2012", "penn"])
def test_documents_in_one_file_do_not_share_entities(tmp_path, text):
    (document,) = documents(tmp_path, text)
    both = udapi.Document()
    spans = [*SPANS[:3], (5, 6)]
    both.from_conllu_string("".join(written(labelled(replace(document, id=name), spans=spans)) for name in "ab"))
    assert len(both.coref_entities) == 6


def test_a_document_with_its_own_annotation():
    document = conllu.parse(CONLLU, "")
    again = conllu.parse(conllu_writer.write(document), "")
    assert replace(again, conllu=()) == replace(document, conllu=())


def test_sentences_are_joined_where_another_format_has_a_mention_across_them(tmp_path):
    (document,) = documents(tmp_path, CONLL2012.replace("  2)", "  -").replace("(2)", "2)"))
    assert "her boat . It" in oracle(written(labelled(document, CHOICES[:1], [(0, 1), (2, 6)])))
