"""What a pool of processes and a cluster have in common."""

from collections.abc import Callable
from typing import Any, Protocol


class Pending(Protocol):
    """Work that has been handed out."""

    def done(self) -> bool: ...
    def result(self) -> Any: ...


Workers = tuple[Callable[[Any], Pending], int]  # a function that hands out an item, and how many work at once
