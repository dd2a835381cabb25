"""Wall time and peak memory of a whole process and all that it starts."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from statistics import median
from typing import NamedTuple

import psutil

LONG = 10  # seconds; a longer run is made once
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed package is compiled, so a checkout may be


class Measure(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*arguments: object, repeats: int, python: object = sys.executable) -> Measure:
    """Run Python with these arguments: once watching memory, which also warms the caches, then for the median time."""
    command = list(map(str, (python, *arguments)))
    first = _run(command, watched=True)
    if first.seconds > LONG or not repeats:
        return first
    return first._replace(seconds=median(_run(command, watched=False).seconds for _ in range(repeats)))


def _run(command: list[str], *, watched: bool) -> Measure:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=output, stderr=errors, env=ENVIRONMENT)
        while watched and process.poll() is None:
            peak = max(peak, _memory(process))
            time.sleep(min(0.2, 0.01 + (time.perf_counter() - start) / 50))
        status = process.wait()
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status:
            raise subprocess.CalledProcessError(status, command, stderr=errors.read().decode())
        return Measure(seconds, peak / 1e6, output.read().decode())


def _memory(process: psutil.Process) -> int:
    """Proportional set size where the system has it, so that pages shared after a fork count once."""
    total = 0
    with suppress(psutil.Error):
        for member in (process, *process.children(recursive=True)):
            with suppress(psutil.Error):
                memory = member.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total
