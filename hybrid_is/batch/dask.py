"""Workers on an existing Dask cluster. They need hybrid-is installed, and none of the client's files."""

import asyncio
import pickle
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, contextmanager
from functools import lru_cache
from multiprocessing.pool import ThreadPool
from typing import Any

from hybrid_is import __version__
from hybrid_is.batch.workers import Workers
from hybrid_is.errors import LimitError, UsageError, install_hint

PATIENCE = 10  # seconds to wait for the scheduler, and again for its first worker


@contextmanager
def cluster(job: Callable[[Any], Any], address: str) -> Iterator[Workers]:
    """Hand items to the scheduler at an address. It gives the work of a lost worker to another."""
    try:
        import distributed
    except ImportError as error:
        raise UsageError(f"--scheduler needs the dask extra: {install_hint('dask')}") from error
    try:
        _knock(address)
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    with closing(client):
        _check_workers(client, address)
        with warnings.catch_warnings(action="ignore"):  # that the model is large: scattered, it would die with a worker
            packed = client.submit(bytes, pickle.dumps(job), key=f"hybrid-is-job-{uuid.uuid4().hex}")
        try:
            yield (
                lambda item: client.submit(_work, packed, pickle.dumps(item), key=f"hybrid-is-{uuid.uuid4().hex}"),
                max(2, sum(client.nthreads().values())),
            )
        except distributed.KilledWorker as error:
            raise LimitError("one document killed every Dask worker that tried it; give them more memory") from error
        except (CancelledError, distributed.client.ClosedClientError) as error:
            raise UsageError(f"the Dask scheduler at {address} was lost") from error


def _knock(address: str) -> None:
    """Connect once without a Client, since one that fails to start holds up the end of the process."""
    from distributed import Security, comm

    async def connect() -> None:
        await (await comm.connect(address, timeout=PATIENCE, **Security().get_connection_args("client"))).close()

    with ThreadPool(1) as thread:  # a notebook has an event loop running in this one
        thread.apply(asyncio.run, (connect(),))


def _check_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError as error:
        raise UsageError(f"the Dask scheduler at {address} has no workers; start one with `dask worker`") from error
    for worker, version in client.run(_version, on_error="return").items():
        if version != __version__ and not isinstance(version, OSError):  # one that has just died is no fault
            raise UsageError(f"the Dask worker at {worker} needs hybrid-is {__version__}, and answered: {version}")


def _version() -> str:
    return __version__


_unpacked = lru_cache(maxsize=1)(pickle.loads)


def _work(job: bytes, item: bytes) -> Any:
    return _unpacked(job)(pickle.loads(item))
