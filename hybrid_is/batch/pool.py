"""One job run over many documents: in this process, on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, islice
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from hybrid_is.batch.workers import Pending, Workers
from hybrid_is.errors import LimitError, UsageError
from hybrid_is.reasoning.process import start_worker

Item = TypeVar("Item")
Result = TypeVar("Result")

AHEAD = 8  # items under way for each worker: enough to work past a long document, and a bound on memory
THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def in_order(
    job: Callable[[Item], Result],
    items: Iterable[Item],
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    recall: Callable[[Item], Result | None] = lambda item: None,
) -> Generator[tuple[Item, Result], None, None]:
    """Each item with its result, in input order. `recall` may supply a result, and so spare the work.

    Closing the generator ends its workers at once.
    """
    if jobs < 1:
        raise UsageError(f"jobs is {jobs}; give a whole number from 1")
    rest = iter(items)
    first = list(islice(rest, jobs))
    workers: AbstractContextManager[Workers]
    if scheduler:
        from hybrid_is.batch.dask import cluster

        workers = cluster(job, scheduler)
    elif len(first) > 1:
        workers = _pool(job, len(first))
    else:
        workers = nullcontext((lambda item: _settled(job(item)), 1))
    with workers as (submit, size):
        queue: deque[tuple[Item, Pending]] = deque()
        for item in chain(first, rest):
            known = recall(item)
            queue.append((item, submit(item) if known is None else _settled(known)))
            while queue and (len(queue) >= AHEAD * size or queue[0][1].done()):
                yield queue[0][0], queue.popleft()[1].result()
        while queue:
            yield queue[0][0], queue.popleft()[1].result()


def _settled(result: Any) -> Pending:
    future: Future[Any] = Future()
    future.set_result(result)
    return future


@contextmanager
def _pool(job: Callable[[Any], Any], size: int) -> Iterator[Workers]:
    # A fork starts with everything imported, but is only safe from a process without threads.
    can_fork = (
        sys.platform == "linux" and threading.active_count() == 1 and not {"torch", "onnxruntime"} & sys.modules.keys()
    )
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(size, multiprocessing.get_context("fork" if can_fork else "spawn"), _start, (job,))
    started: set[BaseProcess] = set()

    def submit(item: Any) -> Pending:
        pending = pool.submit(_work, item)
        started.update(set(multiprocessing.active_children()) - others)
        return pending

    try:
        yield submit, size
    except BrokenExecutor as error:
        pool.shutdown(cancel_futures=True)  # only then are the exit statuses known
        if any(worker.exitcode == 1 for worker in started):  # Python's own status, which no killed process has
            cause = 'a worker process could not start; keep the call under `if __name__ == "__main__":`, or use jobs=1'
            raise UsageError(cause) from error
        raise LimitError("a worker process was killed, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown(cancel_futures=True)


_job: Callable[[Any], Any]  # set in each worker, so that it travels once and keeps what it has loaded


def _start(job: Callable[[Any], Any]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":
        from threadpoolctl import threadpool_limits

        threadpool_limits(1)
    os.environ.update(dict.fromkeys(THREAD_SETTINGS, "1"))
    start_worker()
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        os._exit(1)


def _work(item: Any) -> Any:
    return _job(item)
