from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hybrid_is.errors import InputError
from hybrid_is.formats.standoff.marks import Arrow
from hybrid_is.formats.standoff.webanno import read_webanno

FILE = r"""#FORMAT=WebAnno TSV 3.2
#T_SP=webanno.custom.Referent|entity|identity
#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent

#Text=Ann likes her _
1-1 0-3 Ann person Ann\_B\|C coref 1-3[2_0]
1-2 4-9 likes _ _ _ _
1-3 10-13 her object[1]|person[2] _ _ _
1-4 14-15 \_ object[1] _ _ _
""".replace(" ", "\t").replace("\tTSV\t", " TSV ")


def test_spans_are_read_with_and_without_numbers():
    tokens, markables, relations, _ = read_webanno(FILE, "a.tsv")
    assert [token.form for token in tokens] == ["Ann", "likes", "her", "_"]
    assert [markable[:3] for markable in markables] == [
        (0, 1, {"entity": "person", "identity": "Ann_B|C"}),
        (2, 4, {"entity": "object"}),
        (2, 3, {"entity": "person"}),
    ]
    assert relations == [Arrow(2, 0, "coref")]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#FORMAT", "FORMAT", "line 1: expected a file that begins"),
        ("likes\t_\t_", "likes\t_", "line 7: expected 7 columns"),
        ("[2_0]", "[5_0]", "line 6: a relation names the span 5"),
        ("[2_0]", "[2]", "line 6: expected .* a relation's source"),
        ("\tobject[1]\t", "\tplace[1]\t", "line 9: the span 1 has another value in line 8"),
        ("\tcoref", "\tcoref|coref", "line 6: .* differ in number"),
    ],
)
def test_a_fault_is_located(old, new, message):
    with pytest.raises(InputError, match=f"a.tsv, {message}"):
        read_webanno(FILE.replace(old, new), "a.tsv")


@given(st.integers(0, len(FILE)), st.integers(0, 6), st.text("\t\n[]|_\\-01a#", max_size=4))
def test_damage_gives_a_result_or_a_message(position, length, text):
    with suppress(InputError):
        tokens, markables, *_ = read_webanno(FILE[:position] + text + FILE[position + length :], "a.tsv")
        assert all(0 <= start < end <= len(tokens) for start, end, *_ in markables)
