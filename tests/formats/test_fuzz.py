"""Whatever a reader is given, the outcome is a document that can be written again, or a located message."""

import pytest
from format_samples import CONLL2012, CONLLU, PENN, documents
from hypothesis import given, settings
from hypothesis import strategies as st

from hybrid_is.errors import InputError, LimitError
from hybrid_is.formats.conllu import reader as conllu
from hybrid_is.formats.conllu import writer as conllu_writer
from hybrid_is.formats.penn import reader as penn

PIECES = ["", *"()|-*#=<_.019 \t\n\0²é", "\n\n", "[1/2]", "9" * 5000, "# newdoc\n", "-NONE-", "#begin document\n"]
EDITS = st.lists(st.tuples(st.integers(0, 900), st.integers(0, 6), st.sampled_from(PIECES)), min_size=1, max_size=3)
WORDS = (
    "NN:boat NNS:days NNP:Ana NNP:Reis NNP:Dr. NNP:May CD:5 DT:the IN:of IN:as RB:well JJ:such TO:to CC:and ,:, HYPH:- "
    "VBZ:is VB:tell VBN:sold PRP:it WP:what POS:'s EX:there $:$ -LRB-:[ -NONE-:* MD:can"
)
PHRASES = st.sampled_from(["NP", "NP-SBJ", "VP", "PP", "S", "SBAR", "ADJP", "WHNP", "QP", "PRN", "SQ", "X"])
TREES = st.recursive(
    st.sampled_from([f"({word.replace(':', ' ')})" for word in WORDS.split()]),
    lambda trees: st.builds(lambda label, parts: f"({label} {' '.join(parts)})", PHRASES, st.lists(trees, min_size=1)),
    max_leaves=25,
)


@pytest.mark.parametrize(("text", "suffix"), [(CONLLU, "conllu"), (CONLL2012, "conll"), (PENN, "mrg")], ids=range(3))
@settings(max_examples=300)
@given(edits=EDITS)
def test_damaged_files(tmp_path_factory, text, suffix, edits):
    for place, length, piece in edits:
        place %= len(text)
        text = text[:place] + piece + text[place + length :]
    try:
        found = documents(tmp_path_factory.getbasetemp(), text, f"fuzz.{suffix}")
    except (InputError, LimitError) as error:
        assert error.path.endswith(suffix)
        assert error.line is None or 1 <= error.line <= text.count("\n") + 1
        assert error.line or "no syntax trees" in error.cause
        return
    for document in found:
        again = conllu.parse(conllu_writer.write(document), "again")
        assert [word.head for word in again.words] == [word.head for word in document.words]


@settings(max_examples=200)
@given(TREES)
def test_any_penn_tree_becomes_one_dependency_tree(brackets):
    document = penn.parse(f"(ROOT {brackets} (. .))", "any")
    assert [word.deprel for word in document.words if word.head < 0] == ["root"]
