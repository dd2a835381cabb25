import csv
import io
from dataclasses import replace

import pytest
from stories import stories, story

from hybrid_is.core.document import Annotation
from hybrid_is.errors import HybridError
from hybrid_is.evaluation.study.search import search


def test_matches_are_listed_in_context_with_their_other_variables(command, corpus):
    written = command("query", "label(M, bridging), bridge(M, Anchor)", corpus, "--limit", 2, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(written.out)))
    assert [(row["context"], row["Anchor"]) for row in rows] == [
        ("[The roof] broke .", "a house"),
        ("[The engine] broke .", "a car"),
    ]
    assert "6 matches in 6 documents, over gold labels; the first 2" in written.err


def test_matches_are_counted_by_group(engine):
    rows = search("role(M, Role)", stories(), engine=engine, count_by=["Role", "label"]).records()
    assert rows[0] == {"Role": "subject", "label": "old", "matches": 18, "% within Role": 50}
    assert [
        row["matches"] for row in search("label(M, new)", stories(), engine=engine, count_by="genre").records()
    ] == [12, 12]


def test_labels_are_gold_or_predicted(engine):
    all_new = replace(story(0), annotations={span: Annotation(None, "new") for span in story(0).annotations})
    body = 'label(M, old), text(M, "she")'
    assert not search(body, [all_new], engine=engine).records()
    assert len(search(body, [all_new], engine=engine, labels="predicted").records()) == 1
    assert "over predicted labels" in search(body, [all_new.blind()], engine=engine).findings[0]


def test_a_word_is_shown_in_context_too(engine):
    assert search('word(W, "hit")', [story(0)], engine=engine).records()[0]["context"] == "A storm [hit] the house ."


@pytest.mark.parametrize(
    ("body", "options", "message"),
    [
        ("role(M, Role)", {"count_by": ["role"]}, "did you mean Role"),
        ("rol(M, subject)", {}, "did you mean role"),
        ("label(M, new)", {"labels": "gold"}, "no gold labels"),
    ],
)
def test_mistakes_get_a_message(engine, body, options, message):
    with pytest.raises(HybridError, match=message):
        search(body, [story(0).blind()], engine=engine, **options)
