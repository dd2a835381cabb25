"""A progress bar on standard error, shown only on a terminal."""

import sys
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

from hybrid_is.core.progress import Progress, silent
from hybrid_is.report.messages import printable

Item = TypeVar("Item")


@contextmanager
def progress(*, shown: bool = True) -> Iterator[Progress]:
    """A function that moves the bar. The bar appears at the first call and is wiped at the end."""
    if not (shown and sys.stderr.isatty()):
        yield silent
        return
    from rich import progress as bars
    from rich.console import Console

    title = bars.TextColumn("{task.description}", markup=False)
    columns = title, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn()
    bar = bars.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = bar.add_task("", total=None)

    def report(step: str, done: int, total: int | None) -> None:
        bar.update(task, description=printable(step), completed=done, total=total)
        bar.start()

    try:
        yield report
    finally:
        bar.stop()


def tracked(items: Iterable[Item], step: str, *, total: int | None = None) -> Iterator[Item]:
    """The items, counted on a bar as they are taken."""
    total = len(items) if isinstance(items, Sized) else total
    with progress() as report:
        for done, item in enumerate(items):
            report(step, done, total)
            yield item
