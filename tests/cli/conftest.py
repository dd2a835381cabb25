import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import pytest

from hybrid_is import example
from hybrid_is.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)
    handler = signal.getsignal(signal.SIGTERM)

    def run(*words, status=0):
        try:
            found = main([str(word) for word in words])
        except SystemExit as exit:
            found = exit.code
        ran = Ran(found, *capsys.readouterr())
        assert ran.status == status, ran.err
        return ran

    yield run
    signal.signal(signal.SIGTERM, handler)


@pytest.fixture
def rows(run):
    """The records of `solve`."""
    return lambda *words: run("solve", *words, "--format", "jsonl", "--jobs", 1).rows


@pytest.fixture
def start(tmp_path):
    """Start a module, by default ours, as a process group of its own. Whatever is left of it is ended afterwards."""
    started = []

    def start(*words, module="hybrid_is", **settings):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": tmp_path}
        command = [sys.executable, "-m", module, *map(str, words)]
        heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background job ignores Ctrl-C
        started.append(
            subprocess.Popen(command, text=True, start_new_session=True, preexec_fn=heeding, **pipes | settings)
        )
        return started[-1]

    yield start
    for process in started:
        with process, suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def house():
    """The text of the English example."""
    return example().read_text("utf-8")


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return name

    return write


@pytest.fixture
def corpus(write, house):
    """Make a folder of copies of the example, d00 and on, each shorter than the last so that they finish unevenly."""

    def corpus(size, folder="corpus"):
        sentences = house.strip().split("\n\n")
        for number in range(size):
            text = "\n\n".join(sentences[: 5 - number % 4]).replace("id = house\n", f"id = d{number:02}\n")
            write(f"{folder}/d{number:02}.conllu", text + "\n\n")
        return folder

    return corpus
