import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from puzzles import random_problem, rules_in

from hybrid_is.errors import LimitError
from hybrid_is.reasoning import process
from hybrid_is.reasoning.solving.solver import solve

ENDLESS = "step(0). step(N + 1) :- step(N)."
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs fork, /proc and a limit on memory")


@pytest.fixture
def fresh_workers():
    process._end_workers()
    yield
    process._end_workers()


def test_endless_grounding_stops_at_the_time_limit_and_the_next_solve_works(tmp_path, monkeypatch):
    endless = rules_in(tmp_path, ENDLESS)
    with monkeypatch.context() as patch, pytest.raises(LimitError, match=r"time limit of 0\.3 seconds"):
        patch.setattr(process, "MIN_GROUND_SECONDS", 0)
        solve(random_problem(2, 0), endless, time_limit=0.3)
    assert solve(random_problem(2, 0), rules_in(tmp_path)).proof == "optimal"


@on_linux
def test_endless_grounding_stops_at_the_memory_limit(tmp_path, monkeypatch, fresh_workers):
    monkeypatch.setattr(process, "MEMORY_LIMIT", 300_000_000)
    with pytest.raises(LimitError, match="memory limit"):
        solve(random_problem(2, 0), rules_in(tmp_path, ENDLESS))


def cost(seed, rules):
    return solve(random_problem(20, seed), rules).cost


@on_linux
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_forked_pools_and_replaced_workers_agree(tmp_path, monkeypatch):
    rules = rules_in(tmp_path)
    expected = [cost(seed, rules) for seed in range(6)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.starmap(cost, [(seed, rules) for seed in range(6)]) == expected
        pool.close()
        pool.join()
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(cost, range(6), [rules] * 6)) == expected
    monkeypatch.setattr(process, "WORKER_LIFE", 0)
    assert [cost(seed, rules) for seed in range(2)] == expected[:2]


def test_files_in_the_current_folder_do_not_reach_the_worker(tmp_path, monkeypatch, fresh_workers):
    (tmp_path / "clingo.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", ".")
    assert solve(random_problem(2, 0), rules_in(tmp_path)).proof == "optimal"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    except OSError:
        return False


@on_linux
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_grounding_worker_ends_with_its_parent(tmp_path, ending):
    script = f"""
import pathlib, signal, sys
from puzzles import *
from hybrid_is.reasoning.solving import solver
from hybrid_is.reasoning import process
signal.signal(signal.SIGINT, signal.default_int_handler)
rules = rules_in(pathlib.Path(sys.argv[1]), {ENDLESS!r})
print(process._workers()[0].process.pid, flush=True)
solver.solve(random_problem(2, 0), rules)
"""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], stdout=subprocess.PIPE, env=environment) as parent:
        worker = int(parent.stdout.readline())
        time.sleep(0.3)
        assert is_running(worker)
        parent.send_signal(ending)
        parent.wait(5)
    end = time.monotonic() + 5
    while is_running(worker) and time.monotonic() < end:
        time.sleep(0.02)
    assert not is_running(worker)
