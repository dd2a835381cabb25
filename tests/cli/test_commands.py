"""The commands, end to end."""

import csv
import io
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from hybrid_is import __version__, example
from hybrid_is.cli import COMMANDS
from hybrid_is.report.phrases import odds

PIN = "--pin", "her=old"  # makes "her brother" synt, whatever the model
SUBJECTS = """\
%! subject_is_old: A subject is old.
violation(subject_is_old, M) :- role(M, subject), not label(M, old).
weight(subject_is_old, {}).
"""


def imported(start, *words):
    process = start(*words, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    modules = {line.split("|")[-1].strip() for line in process.communicate()[1].splitlines()}
    assert process.returncode == 0
    return modules


def test_help_and_solving_import_nothing_heavy(start):
    assert not {"numpy", "rich", "clingo", "lark"} & imported(start, "explain", "--help")
    heavy = {"sklearn", "scipy", "torch", "spacy", "distributed"}
    assert not heavy & imported(start, "solve", "--example")


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(run, command):
    assert command in run("--help").out
    assert f"usage: hybrid-is {command}" in run(command, "--help").out


def test_help_explains_the_labels(run):
    assert "Inferred from something else in the text." in run("solve", "--help").out


def test_version(run):
    assert run("--version").out == f"hybrid-is {__version__}\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "usage"),
        ("slove", "did you mean solve"),
        ("solve", "--example"),
        ("solve absent.conllu", "absent.conllu"),
        ("solve --example --jobs 0", "from 1"),
        ("solve --example --time-limit nan", "above 0"),
        ("solve --example --model absent", "no shipped model"),
        ("solve --example --rules absent.lp", "absent.lp"),
        ("solve --example --disable synt_need_anchor", "synt_needs_anchor"),
        ("solve --example --encoder roberta-base", "--model en-encoder"),
        ("solve --example -o absent/found.jsonl", "folder does not exist"),
        ("solve --example --top 2 --format csv", "--top needs"),
        ("explain --example --why-not old", "--mention"),
        ("explain --example --mention 3 --why-not olde", "did you mean old"),
        ("explain --example --mention 3 --why-not old --method ica", "use asp"),
        ("explain --example --rule synt_need_anchor", "synt_needs_anchor"),
        ("explain --example --doc mouse", "did you mean house"),
        ("rules export", "one folder"),
        ("solve --example -o found.xlsx", "write .csv"),
        ("solve --example -o found.tsv", "--format"),
        ("solve --example --format brat", "give a folder"),
        ("table --example --predicates rol", "did you mean role"),
    ],
)
def test_a_users_fault_gets_a_message(run, words, message):
    assert message in run(*words.split(), status=2).err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_a_message(run):
    assert "No space left" in run("solve", "--example", "-o", "/dev/full", status=2).err


def test_the_default_view_shows_text_changes_and_proof(run):
    ran = run("solve", "--example", "--pin", "4=new")
    assert "proved optimal" in ran.out
    assert "[she]4:new✓" in ran.out
    assert "4  she: new, not old, because of the pin" in ran.out
    assert max(map(len, ran.out.splitlines())) <= 80
    assert "\x1b" not in ran.out
    assert "model en" in ran.err


def test_the_formats_agree(run, rows):
    labels = [row["label"] for row in rows("--example")]
    table = csv.DictReader(io.StringIO(run("solve", "--example", "--format", "csv").out))
    assert [row["label"] for row in table] == labels
    assert (
        re.findall(r"\(\w+-[^()]*?(old|new|mediated/\w+)", run("solve", "--example", "--format", "conllu").out)
        == labels
    )
    run("solve", "--example", "-o", "page.html")
    assert Path("page.html").read_text("utf-8").lower().startswith("<!doctype html>")


def test_standard_input_is_read(start, rows, house):
    found = start("solve", "-", "--format", "jsonl", stdin=subprocess.PIPE).communicate(house)[0]
    assert list(map(json.loads, found.splitlines())) == rows("--example")


@pytest.mark.parametrize("method", ["ica", "local"])
def test_the_other_methods_heed_pins_and_refuse_rules(run, rows, write, method):
    found = rows("--example", "--method", method, "--pin", "4=new")
    assert {row["proof"] for row in found} == {None}
    assert (found[4]["label"], found[4]["confirmed"]) == ("new", ["label"])
    rules = "--rules", write("all.lp", ":- mention(M), not label(M, old).")
    assert "no effect" in run("solve", "--example", "--method", method, *rules, status=2).err


def test_a_rule_can_be_added_and_disabled(rows, write):
    added = "--example", "--rules", write("mine.lp", SUBJECTS.format("hard"))
    assert rows(*added)[0]["label"] == "old"
    assert rows(*added, "--disable", "subject_is_old") == rows("--example") != rows(*added)


def test_top_lists_labellings_by_cost(run, rows):
    shown = run("solve", "--example", "--top", 3, "--mention", "The roof").out
    records = rows("--example", "--top", 3, "--mention", "The roof")
    ranked = sorted({(other["rank"], other["cost"]) for row in records for other in row["alternatives"]})
    assert [rank for rank, _ in ranked] == [2, 3] and ranked[0][1] <= ranked[1][1]
    assert all(f"{rank}. {odds(cost).capitalize()}" in shown for rank, cost in ranked)


def test_explain_cites_the_rule_that_decided(run, write):
    shown = run("explain", "--example", "--mention", 0, "--rules", write("mine.lp", SUBJECTS.format("hard"))).out
    for part in (
        "[Marta] moved",
        "scores",
        "  against  ",
        "subject_is_old (hard)",
        "mine.lp, line 2",
        "A subject is old.",
    ):
        assert part in shown


def test_explain_covers_every_mention_or_each_with_a_text(run, rows):
    assert run("explain", "--example").out.count("  scores  ") == len(rows("--example"))
    assert re.findall(r"^\[Marta\](\d+):", run("explain", "--example", "--mention", "marta").out, re.M) == ["0", "12"]


def test_why_not_names_what_forbids_a_label(run):
    shown = run("explain", "--example", "--mention", 0, "--why-not", "synt").out
    assert "synt is impossible" in shown
    assert "synt_needs_anchor" in shown


def test_why_not_gives_the_cost_of_the_pin(run):
    def cost(*words):
        return int(re.search(r"labelling that costs (-?\d+)", run("facts", "--example", *words).out)[1])

    shown = run("explain", "--example", "--mention", 4, "--why-not", "new").out
    assert f"new would make the labelling {odds(cost('--pin', '4=new') - cost())}" in shown


def test_explain_traces_a_rule(run, write):
    asked = "explain", "--example", "--rules", write("mine.lp", SUBJECTS.format(1)), "--rule", "subject_is_old"
    assert "[Marta] moved" in run(*asked).out
    assert re.search(r"fails +role\(M, subject\)", run(*asked, "--mention", "a house").out)


def test_one_document_of_several_must_be_chosen(run, corpus):
    assert "--doc d00" in run("facts", corpus(2), status=2).err
    assert run("explain", "corpus", "--doc", "d01", "--mention", 3).out.startswith("d01")


@pytest.mark.parametrize("words", [PIN, ("--lang", "pt")])
def test_plain_clingo_solves_the_facts_to_the_same_answer(run, rows, start, words):
    run("facts", "--example", *words, "-o", "doc.lp")
    answer = json.loads(start("doc.lp", "--opt-strategy=usc", "--outf=2", module="clingo").communicate()[0])
    atoms = set(answer["Call"][0]["Witnesses"][-1]["Value"])
    ours = {f"label({row['id']},{row['label'].split('/')[-1].replace('-', '_')})" for row in rows("--example", *words)}
    assert answer["Result"] == "OPTIMUM FOUND"
    assert {atom for atom in atoms if atom.startswith("label(")} == ours


def test_rules_are_listed_and_checked(run, write):
    mine = write("mine.lp", SUBJECTS.format(7))
    assert "subject_is_old (weight 7)  line 2\n    A subject is old." in run("rules", "list", mine).out
    assert "subject_is_old,7,mine.lp,2" in run("rules", "--rules", mine, "--format", "csv").out
    assert "brand-new" in run("rules", "list", "--lang", "pt").out
    assert "role(Mention" in run("rules", "predicates").out
    assert "No mistakes" in run("rules", "check", mine).out
    assert "bad.lp, line 1" in run("rules", "check", write("bad.lp", ":- lable(M, old)."), status=2).err


def test_rules_check_counts_exceptions_in_gold(run, write, house):
    gold = re.sub(r"(\(e\d+-\w+-\d)", r"\1-old", house).replace("(e4-object-2-old", "(e4-object-2-new")
    path = write("gold.conllu", gold.replace("etype-head", "etype-head-infstat"))
    ran = run("rules", "check", path, write("mine.lp", SUBJECTS.format(7)), "--format", "json")
    counts, examples = ({row["rule"]: row for row in table["rows"]} for table in json.loads(ran.out)["tables"])
    assert counts["subject_is_old"]["broken"] == 1 < counts["subject_is_old"]["condition"]
    assert json.loads(ran.out)["cautions"] == []
    assert "[The roof]" in examples["subject_is_old"]["context"]
    assert "no gold labels" in run("rules", "check", example(), status=2).err


def test_an_exported_scheme_is_the_same_until_it_is_edited(run, rows, write):
    run("rules", "export", "mine")
    assert rows("--example", "--scheme", "mine") == rows("--example")
    write("mine/subjects.lp", SUBJECTS.format("hard"))
    assert rows("--example", "--scheme", "mine")[0]["label"] == "old"
    assert "not an empty folder" in run("rules", "export", "mine", status=2).err


def test_a_model_is_trained_for_a_scheme_of_ones_own(run, rows, write, corpus, tmp_path):
    write("two/labels.lp", 'status(short, "short", short). status(long, "long", long).')
    for path in (tmp_path / corpus(8)).iterdir():
        text = re.sub(
            r"(\(e\d+-\w+-\d)(\)?)", lambda m: f"{m[1]}-{'short' if m[2] else 'long'}{m[2]}", path.read_text()
        )
        path.write_text(text.replace("etype-head", "etype-head-infstat"))
    assert "short" in run("train", "corpus", "-o", "model", status=2).err
    assert (
        "did you mean role"
        in run("train", "corpus", "-o", "model", "--scheme", "two", "--without-feature", "rol", status=2).err
    )
    run("train", "corpus", "-o", "model", "--scheme", "two", "--seed", 1, "--without-feature", "role")
    found = rows("--example", "--model", "model")
    assert (found[0]["label"], found[2]["label"]) == ("short", "long")
    assert "not an empty folder" in run("train", "corpus", "-o", "model", status=2).err
