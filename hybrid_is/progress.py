"""How long work tells its caller how far it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]  # the step, how much of it is done, and its size where known


def silent(step: str, done: int, total: int | None) -> None:
    """Progress that nobody watches."""
