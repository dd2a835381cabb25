"""How long work tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]  # the step, how much of it is done, and its size where known


def silent(step: str, done: int, total: int | None) -> None:
    """Progress that nobody watches."""


def counter(progress: Progress, step: str) -> Callable[[float], None]:
    """A function to call with each further share of the step that is done."""
    done = 0.0

    def advance(share: float) -> None:
        nonlocal done
        done += share
        progress(step, round(100 * done), 100)

    advance(0)
    return advance
