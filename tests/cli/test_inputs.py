"""Documents and rule files as users save them, from the command line to the output."""

import pytest

from hybrid_is import example
from hybrid_is.reasoning import process

PORTUGAL, HOUSE = "Entity=(e2-place-1)", "Entity=e3)|SpaceAfter=No"
EMPTY_NODE = "7.1\tsmall\tsmall\tADJ\tJJ\t_\t_\t_\t8:amod\t_\n"


def changed(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return text


def spans(rows):
    return [(row["start"], row["end"]) for row in rows]


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    "pairs",
    [
        [("# newdoc", "\ufeff# newdoc"), ("\n", "\r\n")],
        [("\n\n", "\n\n \n\n")],
        [("8\thouse", EMPTY_NODE + "8\thouse")],
        [("eid-etype-head", "eid-etype-head-other"), (PORTUGAL, "Entity=(e2-place-1-far-south-west)")],
        [(PORTUGAL, PORTUGAL + "(e99-place-1)")],
        [(PORTUGAL, "Bridge=e2<e2|" + PORTUGAL)],
    ],
    ids=["bom and crlf", "blank lines", "empty node", "hyphens", "span twice", "bridge to itself"],
)
def test_harmless_variation_gives_the_clean_result(rows, write, house, pairs):
    assert rows(write("odd.conllu", changed(house, *pairs))) == rows("--example")


def test_an_entity_nested_in_itself_keeps_both_spans(rows, write, house):
    found = rows(write("odd.conllu", changed(house, ("(e7-person-1)", "(e6-person-1)"))))
    assert set(spans(rows("--example"))) == set(spans(found))


def test_a_mention_may_cross_sentences(rows, write, house):
    text = changed(house, (HOUSE, "SpaceAfter=No"), ("Entity=e4)", "Entity=e4)e3)"))
    assert spans(rows(write("odd.conllu", text)))[2:4] == [(6, 11), (9, 11)]


def test_a_discontinuous_mention_reports_its_outer_bounds(rows, write, house):
    parts = ("(e3-place-2", "(e3[1/2]-place-1)"), ("Entity=e3)", "Entity=(e3[2/2]-place-1)")
    assert spans(rows(write("odd.conllu", changed(house, *parts)))) == spans(rows("--example"))


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [(HOUSE, "_", "(e3-place-2", "e3"), ("Sing\t2\tobl", "Sing\t77\tobl", "\t77\t", "77")],
    ids=["unclosed mention", "head out of range"],
)
def test_a_faulty_document_is_located(run, write, house, old, new, place, cause):
    text = changed(house, (old, new))
    ran = run("solve", write("bad.conllu", text), status=2)
    assert f"bad.conllu, line {line_of(text, place)}:" in ran.err
    assert cause in ran.err
    assert not ran.out


def test_a_rule_file_may_start_with_a_byte_order_mark(rows, write):
    rules = write("all.lp", "\ufeff% All old.\r\n:- mention(M), not label(M, old).\r\n")
    assert {row["label"] for row in rows("--example", "--rules", rules)} == {"old"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("liked(“garden”).", ["line 2", "“"]),
        ("menção(M) :- mention(M).", ["line 2", "ç"]),
        (":- labell(M, old).", ["line 2", "labell/2", "label/2"]),
        ("one(M) :- mention(M)\ntwo(2).", ["one(M) :- mention(M)"]),
        (":- phrase(M).", ["line 2", "no labelling"]),
        (":~ label(M, L). [2100000000, M, L]", ["limit on weights"]),
    ],
    ids=["curly quotes", "accented name", "misspelt", "syntax", "impossible", "huge weight"],
)
def test_a_faulty_rule_file_is_located(run, write, text, expected):
    ran = run("solve", "--example", "--rules", write("mine.lp", f"% Mine.\n{text}\n"), status=2)
    assert all(part in ran.err for part in ["mine.lp", *expected]), ran.err


def test_endless_grounding_stops_at_the_limit(run, write, monkeypatch):
    monkeypatch.setattr(process, "MIN_GROUND_SECONDS", 0.5)
    rules = write("endless.lp", "tick(1). tick(N + 1) :- tick(N).")
    assert "time limit" in run("solve", "--example", "--rules", rules, "--time-limit", 0.5, status=2).err


def test_each_language_gets_its_own_model(rows):
    labels = {(row["doc"], row["label"].endswith(("-new", "-old"))) for row in rows(example(), example("pt"))}
    assert labels == {("house", False), ("casa", True)}


@pytest.mark.parametrize("options", [("--model", "en"), ("--lang", "pt", "--model", "en")])
def test_the_english_model_never_labels_portuguese(run, options):
    ran = run("solve", example("pt"), *options, status=2)
    assert "Portuguese" in ran.err
    assert "English" in ran.err
    assert not ran.out


def test_another_language_is_refused(run, write):
    words = "der Hund schläft nicht und die Katze ist auch noch wach"
    lines = [f"{n}\t{word}\t{word}\tNOUN\t_\t_\t{n - 1}\tdep\t_\t_\n" for n, word in enumerate(words.split(), 1)]
    assert "English or Portuguese" in run("solve", write("hund.conllu", "".join(lines)), status=2).err


def test_a_model_is_refused_for_a_scheme_without_its_labels(run, write):
    write("mine/labels.lp", 'status(seen, "seen", seen). status(unseen, "unseen", unseen).')
    assert "train --scheme" in run("solve", "--example", "--scheme", "mine", status=2).err


def test_control_characters_and_markup_stay_text(run, write, house):
    path = write("odd.conllu", changed(house, ("\troof\troof", "\t[red]\x1b[2J\troof")))
    for command in "solve", "explain":
        shown = run(command, path).out
        assert "[red]" in shown
        assert "\x1b" not in shown
