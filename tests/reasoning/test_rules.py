import pickle
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from puzzles import LANGUAGE, SCHEME, random_problem, rules_in

from hybrid_is.errors import ModelError, RuleError, UsageError
from hybrid_is.reasoning.loading.rules import export_scheme, load_rules, weights_text
from hybrid_is.reasoning.solving.solver import solve

MINE = "%! mine: A plural\n%! is not new.\nviolation(mine, M) :- number(M, plural), label(M, new).\n"


def test_a_scheme_is_read_from_its_declarations(tmp_path):
    scheme = rules_in(tmp_path).scheme
    assert scheme.labels == ("old", "mediated/synt", "mediated/bridging", "new")
    assert scheme.links == {"old": "coreference", "mediated/bridging": "bridge"}
    assert (scheme.overrides, scheme.coarse["mediated/synt"]) == ({"mediated/synt": ("new",)}, "mediated")


def test_a_named_rule_knows_its_sentence_place_and_observations(tmp_path):
    rules = rules_in(tmp_path, MINE + "weight(mine, -5). fixed(mine).")
    rule = rules.named["mine"]
    assert (rule.sentence, rule.line, rule.group, rule.weight, rule.fixed) == (
        "A plural is not new.",
        3,
        "my",
        -5,
        True,
    )
    assert rules.named["synt_needs_anchor"].predicates == {"has_child"}
    assert rules.named["synt_needs_anchor"].weight is None


def test_a_later_file_wins(tmp_path):
    again = "%! mine: Another.\nviolation(mine, M) :- mention(M), M > least.\n#const least = 1.\nweight(mine, 3)."
    rules = rules_in(tmp_path, MINE + "weight(mine, hard). #const least = 0.", again, "weight(pronoun_is_old, off).")
    assert (rules.named["mine"].sentence, rules.named["mine"].weight) == ("Another.", 3)
    assert [v.mention for v in solve(random_problem(4, 0), rules).violations if v.rule == "mine"] == [2, 3]
    assert "pronoun_is_old" in rules.off
    assert rules.with_weights({"pronoun_is_old": 9}).named["pronoun_is_old"].weight == 9


def test_weights_may_stand_in_for_a_file(tmp_path):
    rules_in(tmp_path, "weight(pronoun_is_old, 3).")
    files = ({"number_agrees": 1, "pronoun_is_old": 2}, tmp_path / "my.lp")
    rules = load_rules(tmp_path / "toy", language=LANGUAGE, files=files)
    assert [rules.named[name].weight for name in files[0]] == [1, 3]
    assert (rules.folder, rules.files) == (tmp_path / "toy", files)


def test_only_the_predicates_of_rules_in_force_are_needed(tmp_path):
    assert rules_in(tmp_path).predicates == {"has_child", "number", "pronoun"}
    assert rules_in(tmp_path, disable=["number_agrees"]).predicates == {"has_child", "pronoun"}
    with pytest.raises(UsageError, match="did you mean number_agrees"):
        rules_in(tmp_path, disable=["number_agree"])


def test_a_default_weight_is_marked(tmp_path):
    rules = rules_in(tmp_path, MINE, default_weight=50)
    assert (rules.named["mine"].weight, rules.named["mine"].weighted) == (50, False)
    assert rules.named["number_agrees"].weighted


def test_the_digest_follows_the_program_and_survives_pickling(tmp_path):
    rules = rules_in(tmp_path)
    assert pickle.loads(pickle.dumps(rules)).digest == rules.digest == rules_in(tmp_path, "% A comment.").digest
    assert rules.with_weights({"number_agrees": 1}).digest != rules.digest


def test_written_weights_and_an_exported_scheme_load_again(tmp_path):
    rules = rules_in(tmp_path)
    fitted = rules.with_weights({"number_agrees": -4}).without(["pronoun_is_old"])
    assert rules_in(tmp_path, weights_text(fitted)).digest == fitted.digest
    export_scheme(tmp_path / "toy", tmp_path / "copy")
    assert load_rules(tmp_path / "copy", language=LANGUAGE).digest == rules.digest
    export_scheme(tmp_path / "toy", tmp_path / "fitted", rules=fitted)
    assert load_rules(tmp_path / "fitted", language=LANGUAGE).digest == fitted.digest
    with pytest.raises(UsageError, match="not an empty folder"):
        export_scheme(tmp_path / "toy", tmp_path / "copy")


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = MINE + 'weight(mine, 5). % “ação”\n:- word(_, "ação. %").\n'
    assert rules_in(tmp_path, "\ufeff" + text.replace("\n", " \r\n")).named == rules_in(tmp_path, text).named


def test_an_include_starts_at_its_file_and_is_read_once(tmp_path):
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists" / "words.lp").write_text('#include "../my.lp".\nanimal("dog").\n:- anmal(_).')
    with pytest.raises(RuleError, match=r"words\.lp, line 3: .* did you mean animal/1"):
        rules_in(tmp_path, '#include "lists/words.lp".')


@pytest.mark.parametrize(
    "text",
    [
        ":- mention(M), 2 < #count { A, B : link(A, M), link(B, A); C : bridge(C, M) }.",
        "all_old :- label(M, old) : pronoun(M); mention(0).\n:- all_old, -odd. -odd :- #false.",
        "{ topic(M) : mention(M) } 1.\n:~ topic(M), not label(M, old).\n  % Its cost:\n  [3@0, M]",
        "left(M); right(M) :- mention(M).\n:- left(M), label(M, (synt; new)).\n#show left/1. #show M : right(M).",
        "%* a block\n comment. *% #defined later/1.\n#external extra(0). [false]\n:- later(M), extra(M).",
        'far(M) :- link(M, A), |M - A| > 1..2, text(M, "{ :- ; ").\n:- far(M), not far(M).',
    ],
)
def test_ordinary_clingo_is_accepted(tmp_path, text):
    assert solve(random_problem(5, 0), rules_in(tmp_path, text)).proof == "optimal"


MISTAKES = [
    ("favourite(“house”).", 1, "“ (U+201C LEFT DOUBLE QUOTATION MARK)"),
    ("% ç\nação(1).", 2, "ç (U+00E7"),
    ("a.\nb\u00a0:- a.", 2, "NO-BREAK SPACE"),
    ("a.\n% ação".encode("latin-1"), 2, "save the file as UTF-8"),
    ("a.".encode("utf-16"), 1, "save the file as UTF-8"),
    ('a("b).', 1, "string does not end"),
    ("a.\n%* b", 2, "close it with *%"),
    ("seen(M) :- mention(M)\nother(1).", 1, "full stop or a comma is missing at the end of this line\n    seen(M)"),
    ("a.\nb :- a\n\n% The end.\n", 2, "add its full stop"),
    ("b :- a\n\n%! mine: Text.\na.", 1, "add its full stop"),
    (":- label(M, new.", 1, "brackets do not match"),
    (":- Label(M, new).", 1, "starts with a small letter"),
    (":- word(_, 'a').", 1, "double quotes"),
    (":- label(M, new) and pronoun(M).", 1, "syntax error at and"),
    (":~ label(M, new).", 1, "ends with its weight"),
    (":- mention(M),\n  lable(M, new).", 2, "lable/2; did you mean label/2?"),
    (":- 1 < #count { M : pronon(M) }.", 1, "did you mean pronoun/1?"),
    (":- zzz(1).", 1, "docs/predicates.md"),
    (":- label(M).", 1, "did you mean label(Mention, Label)?"),
    ("\n:- not label(M, old).", 2, "the variable M is unsafe"),
    (":- label(M, nwe).", 1, "did you mean new?"),
    (":- label(M, L), L != od.", 1, "did you mean old?"),
    (":- label(M, (old; brigding)).", 1, "did you mean bridging?"),
    (':- label(M, "mediated/synt").', 1, "write synt, without quotes"),
    (":- label(M, mediated/synt).", 1, "write synt"),
    (":- label(M, mediated).", 1, "write coarse(M, mediated)"),
    (":- number(M, plurel).", 1, "did you mean plural?"),
    (":- number(M, its).", 1, "singular or plural"),
    (':- number(M, "plural").', 1, "write plural, without quotes"),
    (":- word(W, dog).", 1, 'write "dog", with quotes'),
    (":- pronoun(m).", 1, "a variable starts with a capital letter"),
    (":- label(M, new),\n  word(M, _).", 2, "M is a mention in label(M, new) but a word"),
    ("label(M, old) :- pronoun(M).", 1, "cannot derive label/2"),
    (MINE, 3, "add weight(mine, 50)."),
    (MINE + "weight(mien, 5).", 4, "did you mean mine?"),
    (MINE + "weight(mine, high).", 4, "high is not a weight"),
    (MINE + "weight(mine, 0.5).", 4, "not a whole number"),
    (MINE + "weight(mine, 100001).", 4, "limit on weights"),
    (MINE + "weight(mine, 4294967297).", 4, "limit on numbers and weights"),
    (MINE + "weight(mine, 1).\nweight(mine, 2).", 5, "line 4 already"),
    (MINE + "wieght(mine, 1).", 4, "did you mean weight/2?"),
    (MINE + "weight(mine).", 4, "weight(Rule, Weight)"),
    (MINE + "weight(mine, 1) :- pronoun(_).", 4, "as a fact"),
    (MINE + MINE, 4, "already names a rule mine"),
    ("%! mine: Text.\nviolation(other, M) :- mention(M).", 2, "write violation(mine, ...)"),
    ("%! mine: Text.\nviolation(mine) :- mention(M).", 2, "violation(rule_name, Mention)"),
    ("%! mine: Text.\nviolation(mine, (M, A)) :- link(M, A).", 2, "at one mention"),
    ("%! mine: Text.\nhelper(M) :- mention(M).", 1, "write violation(mine, Mention)"),
    ("%! mine: Text.", 1, "no statement follows"),
    ("%! My rule\na.", 1, "lower_case_name"),
    ("violation(mine, M) :- mention(M).", 1, "write `%! mine: One sentence.`"),
    (":~ label(M, new). [high, M]", 1, "high is not a weight"),
    (":~ label(M, L). [2000000000, M, L]", 1, "limit on weights"),
    (":~ label(M, new). [1@5000, M]", 1, "not a priority"),
    ("#script (python)\nimport os\n#end.", 1, "#script is not allowed"),
    ("a(@now()).", 1, "runs no code"),
    ("#program later.\na.", 1, "#program is not allowed"),
    ("#include <incmode>.", 1, "takes a rule file"),
    ('#include "notes.txt".', 1, "takes a rule file"),
    ('#include "missing.lp".', 1, "there is no file"),
    ('status(old, "given", old).', 1, "already declared"),
    ("status(given, 1, old).", 1, '"printed name"'),
    ("takes(nw, bridge).", 1, "did you mean new?"),
    ("takes(new, brige).", 1, "coreference, bridge"),
    # These show only with a document.
    (":~ label(M, L). [L, M]", 1, "is not a weight"),
    (":~ mention(M). [M * 1000000, M]", 1, "limit on weights"),
    ("\n:- number(M, N), N + 1 > 2.", 2, "arithmetic takes numbers"),
    ("%! mine: Text.\nviolation(mine, F) :- word(_, F).\nweight(mine, 1).", 2, "no mention"),
]


@pytest.mark.parametrize(("text", "line", "advice"), MISTAKES)
def test_a_mistake_gets_its_file_line_and_advice(tmp_path, text, line, advice):
    with pytest.raises(RuleError) as caught:
        solve(random_problem(4, 0), rules_in(tmp_path, text))
    assert (caught.value.path, caught.value.line) == (str(tmp_path / "my.lp"), line)
    assert advice in caught.value.cause


def test_a_missing_file_or_scheme_is_named(tmp_path):
    rules_in(tmp_path)
    with pytest.raises(RuleError, match=r"gone\.lp: cannot read"):
        load_rules(tmp_path / "toy", language=LANGUAGE, files=[tmp_path / "gone.lp"])
    with pytest.raises(UsageError, match="did you mean isnotes"):
        load_rules("isnote", language=LANGUAGE)
    with pytest.raises(RuleError, match="no labels"):
        rules_in(tmp_path, scheme="a.")


PIECES = [*'.,;:(){}[]"%\n-@_é', ":-", ":~", "not ", "M", "1", "..", "%!", "#count", "#const ", "#minimize", "()", ""]


@settings(max_examples=150)
@given(edits=st.lists(st.tuples(st.integers(0, len(SCHEME)), st.integers(0, 9), st.sampled_from(PIECES)), max_size=2))
def test_a_damaged_scheme_is_solved_or_refused_with_its_place(tmp_path_factory, edits):
    text = SCHEME
    for place, length, piece in edits:
        text = text[:place] + piece + text[place + length :]
    try:
        rules = rules_in(tmp_path_factory.mktemp("fuzz"), scheme=text)
        with suppress(ModelError):
            assert len(solve(random_problem(3, 0), rules).choices) == 3
    except RuleError as error:
        assert error.path


def test_favour_is_a_percentage(tmp_path):
    assert rules_in(tmp_path, "favour(bridging, 250).").scheme.favour == {"mediated/bridging": 2.5}
    assert rules_in(tmp_path, "favour(bridging, fit).").scheme.favour == {"mediated/bridging": None}
    with pytest.raises(RuleError, match="line 1: 0 is not a percentage"):
        rules_in(tmp_path, "favour(bridging, 0).")
