"""The Python API, and the plumbing under the commands."""

import os
import pickle
import re
import shlex
import signal
import subprocess
import sys
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

import hybrid_is
from hybrid_is import Engine, HybridError, example, read, solve
from hybrid_is.batch.pool import AHEAD, in_order
from hybrid_is.core import limits
from hybrid_is.reasoning import process
from hybrid_is.reasoning.loading.rules import MAX_WEIGHT
from hybrid_is.reasoning.solving import windows
from hybrid_is.report.console.screen import Screen

DOCS = Path(__file__).parents[2] / "docs"


def test_every_public_name_exists():
    assert all(getattr(hybrid_is, name) is not None for name in hybrid_is.__all__)


def test_the_api_gives_what_the_command_gives_and_prints_nothing(rows, capsys):
    (labelling,) = solve(example())
    assert capsys.readouterr() == ("", "")
    assert labelling.records() == rows("--example")


def test_questions_take_a_mentions_number_text_or_bounds():
    analysis = Engine().analyse(next(read(example())), pins={"her": "old"})
    assert analysis.why(5) == analysis.why("her brother") == analysis.why((16, 18))
    assert analysis.why_not("her brother", "new").cost is None
    assert sum(explanation.reason.cost for explanation in analysis.why()) == analysis.labelling.cost


def test_a_bad_document_is_handed_over_and_skipped(tmp_path):
    errors = []
    assert len(list(solve(tmp_path / "absent", example(), on_error=errors.append))) == 1
    assert [error.path for error in errors] == [str(tmp_path / "absent")]


@pytest.mark.parametrize("options", [{"method": "icaa"}, {"lang": "de"}, {"mentions": None}, {"time_limit": 0}])
def test_a_bad_option_is_named(options):
    with pytest.raises(HybridError, match=next(iter(options))):
        Engine(**options)


def test_a_packed_engine_needs_no_files(tmp_path):
    (path := tmp_path / "mine.lp").write_text(":- not label(0, old).")
    packed = pickle.dumps(Engine(rules=[path]).packed())
    path.unlink()
    engine = pickle.loads(packed)
    assert engine.solve(next(read(example()))).decisions[0].label == "old"
    with pytest.raises(HybridError, match="line 1"):
        engine.solve(next(read(example("pt"))))


def test_an_endless_stream_is_read_only_a_little_ahead():
    numbers = count()
    results = in_order(abs, numbers, jobs=2)
    assert list(islice(results, 50)) == [(number, number) for number in range(50)]
    results.close()
    assert next(numbers) <= 50 + 2 * AHEAD


def test_one_item_starts_no_pool():
    assert list(in_order(lambda item: os.getpid(), ["only"], jobs=8)) == [("only", os.getpid())]


def test_a_worker_that_dies_is_reported():
    with pytest.raises(HybridError, match="worker process was killed"):
        list(in_order(signal.raise_signal, [signal.SIGKILL] * 2, jobs=2))


def test_a_script_without_a_main_guard_is_told_so(corpus, write, tmp_path):
    thread = "threading.Thread(target=threading.Event().wait, daemon=True).start()"  # so that workers are not forked
    script = f"import threading, hybrid_is\n{thread}\nlist(hybrid_is.solve({corpus(3)!r}, jobs=2))\n"
    ran = subprocess.run([sys.executable, write("mine.py", script)], cwd=tmp_path, capture_output=True, text=True)
    assert "__main__" in ran.stderr.splitlines()[-1] and "memory" not in ran.stderr


def test_an_analysis_pickles():
    analysis = Engine().analyse(next(read(example())))
    again = pickle.loads(pickle.dumps(analysis))
    assert again.labelling.records() == analysis.labelling.records()
    assert again.why_not(0, "synt") == analysis.why_not(0, "synt")


@given(st.lists(st.text("ab 語\n", max_size=60), max_size=8), st.integers(20, 60))
def test_wrapping_keeps_every_character_within_the_width(pieces, width):
    shown = Screen(width).line(*pieces, indent=2)
    assert "".join(shown.split()) == "".join("".join(pieces).split())
    assert all(cell_len(line) <= width for line in shown.split("\n"))


def test_the_manuals_python_examples_run(capsys):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text("utf-8"), re.S):
        exec(block, names)
    assert "her brother" in capsys.readouterr().out


def test_the_manuals_commands_on_the_example_run(run):
    commands = re.findall(r"^hybrid-is (.*--example.*)", (DOCS / "commands.md").read_text("utf-8"), re.M)
    assert commands
    for command in commands:
        run(*shlex.split(command))


def test_the_manual_states_the_limits_in_force():
    stated = re.findall(r"\d[\d,]*\d|\d", (DOCS / "limits.md").read_text("utf-8"))
    reading = [value for name, value in vars(limits).items() if name.isupper()]
    solving = [windows.WHOLE, windows.SIZE, windows.LOOKAHEAD, process.TIME_LIMIT, process.MEMORY_LIMIT, MAX_WEIGHT]
    assert {f"{limit:,.0f}" for limit in reading + solving} <= set(stated)
