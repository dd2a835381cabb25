"""A person's corrections, before they are matched with a document's mentions."""

from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Characters:
    """A stretch of a document's source, in code points."""

    start: int
    end: int


MentionName = int | str | tuple[int, int] | Characters  # its number, its text, its words' bounds, or its characters'


class Pin(NamedTuple):
    """What a person says of one mention, and where that was written."""

    mention: MentionName  # as text, it may start with a document's id and a colon
    label: str | None = None  # None leaves it to the solver
    document: str | None = None
    path: str | None = None
    line: int | None = None
    link: tuple[MentionName, ...] | None = None  # what it points to: () for nothing, and None leaves it to the solver
    action: Literal["set", "add", "delete"] = "set"  # bounds that are no mention's yet add one in any case
    # "label" or "link" where nobody has confirmed that; "file" where it stands as filed, even against a hard rule
    kept: tuple[str, ...] = ()
    text: str | None = None  # what its bounds must hold, so that a pin for a changed file is noticed

    @property
    def may_name_document(self) -> bool:
        return self.document is not None or (isinstance(self.mention, str) and ":" in self.mention)
