"""The errors that a user can cause and mend. The command line prints them and exits with status 2."""

from collections.abc import Iterable
from difflib import get_close_matches


class HybridError(Exception):
    """A fault in what the user gave, with its place where that is known."""

    def __init__(self, cause: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(cause, path, line)
        self.cause, self.path, self.line = cause, path, line

    def __str__(self) -> str:
        place = ", ".join(part for part in (self.path, f"line {self.line}" if self.line else None) if part)
        return f"{place}: {self.cause}" if place else self.cause


class InputError(HybridError):
    """A document or corpus that cannot be read or used."""


class RuleError(HybridError):
    """A rule file that is wrong, or rules that no labelling satisfies."""


class ConflictError(RuleError):
    """Hard rules, and perhaps pins, that no labelling keeps together."""

    rules: tuple[str, ...] = ()  # their names


class ModelError(HybridError):
    """A model that is missing, damaged, or wrong for the job."""


class LimitError(HybridError):
    """Input or a computation past a stated limit."""


class UsageError(HybridError):
    """An option or argument with a value that is not allowed."""


def suggestion(given: str, allowed: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest known one, or else all of them."""
    names = sorted(allowed)
    if close := get_close_matches(given, names, n=1):
        return f"did you mean {close[0]}?"
    return f"choose from {', '.join(names)}"


def install_hint(extra: str) -> str:
    """How to add an extra. The package is on no index, so it installs from a clone."""
    return f"run pip install '.[{extra}]' in your clone of hybrid-is"
