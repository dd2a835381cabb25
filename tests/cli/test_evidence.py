"""What the input already says, and what a person pins."""

import re

import pytest

ANTECEDENT, GARDEN = [6, 8], 13


def by_text(rows):
    return {row["text"]: row for row in rows}


def only(text, *entities):
    """The text with no mentions but those of these entities."""
    brackets = re.sub(r"\((e\d+)[^()|\n]*\)?|(e\d+)\)", lambda m: m[0] * ((m[1] or m[2]) in entities), text)
    return re.sub(r"Entity=\|", "", brackets).replace("Entity=\n", "_\n")


@pytest.fixture
def chained(house):
    """The example, with "the garden" made to repeat "a house", which no model would choose."""
    return house.replace("e14", "e3")


def test_the_files_chains_are_respected(rows, write, chained):
    found = by_text(rows(write("doc.conllu", chained)))
    assert [found["the garden"][key] for key in ("label", "antecedents", "confidence")] == ["old", [ANTECEDENT], 1]
    assert found["she"]["antecedents"] == []  # the file puts it in no chain


def test_chains_can_be_ignored(rows, write, chained):
    assert rows(write("doc.conllu", chained), "--ignore-coref") == rows("--example")


def test_a_file_of_singletons_carries_no_coreference(rows):
    assert any(row["label"] == "old" and row["antecedents"] for row in rows("--example"))


def test_statuses_and_types_never_reach_the_scorer(rows, write, house):
    text = re.sub(r"(\(e\d+)-\w+(-\d)", r"\1-event\2-old", house).replace("etype-head", "etype-head-infstat")
    assert rows(write("doc.conllu", text)) == rows("--example")


def test_mentions_are_detected_where_the_file_has_none(run, rows, write, house):
    path = write("doc.conllu", only(house))
    assert {"Marta", "The roof", "her brother"} <= by_text(rows(path)).keys()
    assert rows(path) == rows("--example", "--mentions", "detect")
    assert "marks no mentions" in run("solve", path, "--mentions", "given", status=2).err


def test_detected_mentions_are_added_to_a_file_of_chains(run, rows, write, chained):
    path = write("doc.conllu", only(chained, "e3"))
    found = by_text(rows(path))
    assert "The roof" in found
    assert found["she"]["antecedents"]  # the file says nothing of it
    assert found["the garden"]["antecedents"] == [ANTECEDENT]
    assert list(by_text(rows(path, "--mentions", "given"))) == ["a house", "the garden"]
    assert "2 given" in run("solve", path).err


def test_a_file_with_singletons_gets_no_more_mentions(rows, write, chained):
    assert len(rows(write("doc.conllu", only(chained, "e3", "e1")))) == 3


@pytest.mark.parametrize("pin", ["13=knowledge", "THE  garden = mediated/knowledge", "house:13=knowledge"])
def test_a_pin_fixes_a_label(rows, pin):
    pinned = rows("--example", "--pin", pin)[GARDEN]
    assert (pinned["label"], pinned["confidence"]) == ("mediated/knowledge", 1)


def test_the_rest_follows_from_a_pin(rows):
    found = [by_text(rows("--example", "--pin", f"her={label}"))["her brother"]["label"] for label in ("old", "new")]
    assert found[0] == "mediated/synt" != found[1]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff# Mine\r\n\r\nthe garden=knowledge\r\n",
        '{"doc": "house", "start": 34, "end": 36, "label": "mediated/knowledge"}\n',
        "doc,start,end,text,label\r\nhouse,34,36,the garden,knowledge\r\n",
    ],
)
def test_pins_come_from_a_file(rows, write, text):
    assert rows("--example", "--pin", write("pins", text)) == rows("--example", "--pin", "13=knowledge")


def test_pins_name_their_document_in_a_corpus(run, rows, corpus):
    folder = corpus(2)
    assert "DOC:3=old" in run("solve", folder, "--pin", "3=old", status=2).err
    certain = [row["doc"] for row in rows(folder, "--pin", "d01:3=old") if row["id"] == 3 and row["confidence"] == 1]
    assert certain == ["d01"]


@pytest.mark.parametrize(
    ("pin", "message"),
    [
        ("99=old", "0 to 16"),
        ("Marta=old", "0, 12"),
        ("roof=old", "3 'The roof'"),
        ("3=olde", "did you mean old"),
        ("3", "MENTION=LABEL"),
        ("flat:3=old", "names no document"),
        ("0=synt", "synt_needs_anchor"),
    ],
)
def test_a_bad_pin_says_what_is_allowed(run, pin, message):
    assert message in run("solve", "--example", "--pin", pin, status=2).err


@pytest.mark.parametrize("line", ["99=old", "nonsense", '{"label": "old"}', "{"])
def test_a_bad_pin_in_a_file_is_located(run, write, line):
    assert "pins, line 2" in run("solve", "--example", "--pin", write("pins", f"3=old\n{line}"), status=2).err
