import csv
import io
import json
import pickle

import pytest

from hybrid_is.core.tables import Excerpt, Figure, Results, Table, bounds
from hybrid_is.errors import UsageError
from hybrid_is.report.console.screen import Screen
from hybrid_is.report.table_formats import as_console, as_csv, as_html, as_json, as_latex

ODD = "=[b]50%_&<i>\\x\x1b"
FIGURES = Table(
    "Figures", ("Name", "Mean", "Range"), ((ODD, 1 / 3, bounds((-1, 2))), ("b", Figure(-0.25, "+.2f"), None))
)
EXAMPLES = Table("Examples", ("Document", "Context"), (("one", Excerpt("See ", "[<it>]", " now")),), kind="examples")
RESULTS = Results("Title", (FIGURES, EXAMPLES), ("Is it? Yes.",), ("Take care.",))


def test_data_has_the_precision_that_is_shown():
    assert json.loads(as_json(RESULTS))["tables"][0]["rows"] == RESULTS.records() == FIGURES.records()
    assert RESULTS.records()[0] == {"Name": ODD, "Mean": 0.3, "Range": [-1, 2]}
    assert pickle.loads(pickle.dumps(RESULTS)).records("exam") == [{"Document": "one", "Context": "See [<it>] now"}]
    with pytest.raises(UsageError, match="Figures; Examples"):
        RESULTS.records("other")


def test_csv_holds_no_formula_and_is_rectangular():
    rows = list(csv.reader(io.StringIO(as_csv(Results("", (FIGURES,))))))
    assert rows == [["Name", "Mean", "Range"], [f"'{ODD}", "0.3", "[-1.0, 2.0]"], ["b", "-0.25", ""]]
    assert {len(row) for row in csv.reader(io.StringIO(as_csv(RESULTS)))} == {3}


def test_text_stays_text_and_cautions_are_kept_in_every_view():
    latex, console = as_latex(RESULTS), as_console(RESULTS, Screen())
    assert r"={[}b]50\%\_\&\textless{}i\textgreater{}\textbackslash{}x" in latex and "b & $-$0.25" in latex
    assert "=[b]50%" in console
    for view in (latex, console, as_html(RESULTS), RESULTS._repr_html_()):
        assert "Take care." in view and "\x1b" not in view
    assert "<mark>[&lt;it&gt;]</mark>" in EXAMPLES._repr_html_()


def test_a_wide_table_continues_below_and_loses_nothing():
    wide = Table("Wide", ("Row", *(f"Column number {n}" for n in range(20))), (("first", *range(1000, 1020)),))
    text = as_console(Results("", (wide,)), Screen())
    assert max(map(len, text.splitlines())) <= 80 and text.count("first") > 1
    assert all(str(number) in text for number in range(1000, 1020))
