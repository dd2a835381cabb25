"""The shape of every tabular result."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from hybrid_is.core.notebook import Displayable
from hybrid_is.errors import UsageError


class Figure(float):
    """A number with the format in which it is shown, such as `.3f`. Other floats are shown with one decimal."""

    spec: str

    def __new__(cls, value: float, spec: str = ".1f") -> Self:
        figure = super().__new__(cls, value)
        figure.spec = spec
        return figure


class Excerpt(str):
    """A mention, in square brackets, between the words around it."""

    parts: tuple[str, str, str]

    def __new__(cls, before: str, mention: str, after: str) -> Self:
        excerpt = super().__new__(cls, before + mention + after)
        excerpt.parts = before, mention, after
        return excerpt

    def __getnewargs__(self) -> tuple[str, str, str]:  # type: ignore[override]
        return self.parts


class Bounds(str):
    """An interval, such as `[84.4, 90.1]`. As data it is a list of two numbers."""


Cell = str | int | float | None
Row = tuple[Cell, ...]


def shown(cell: Cell) -> str:
    """A cell as a reader sees it. None stands for a figure that does not apply."""
    if isinstance(cell, float):
        return format(cell, getattr(cell, "spec", ".1f").replace(".", "z."))  # z: no minus sign on a zero
    return "" if cell is None else str(cell)


def plain(cell: Cell) -> Any:
    """A cell as data, with the precision that it is shown with."""
    if isinstance(cell, Bounds | Excerpt):
        return json.loads(cell) if isinstance(cell, Bounds) else str(cell)
    return float(shown(cell)) if isinstance(cell, float) else cell


def parted(finding: str) -> tuple[str, str]:
    """The question that a finding opens with, if any, and the rest."""
    end = finding.find("? ") + 1
    return finding[:end], finding[end:]


def bounds(interval: tuple[float, float] | None, spec: str = ".1f") -> Bounds | None:
    return Bounds(f"[{', '.join(shown(Figure(bound, spec)) for bound in interval)}]") if interval else None


@dataclass(frozen=True)
class Table(Displayable):
    """Rows under distinct column names. The note says what a reader must know about the figures."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    note: str = ""
    bars: tuple[str, ...] = ()  # the columns of percentages that a page also draws as a chart
    kind: Literal["figures", "confusion", "examples"] = "figures"
    # By row and column, some of the mentions that a cell counts, each with its document's id. A page shows them.
    examples: Mapping[tuple[int, int], Sequence[tuple[str, Excerpt]]] = field(default_factory=dict, repr=False)

    def records(self) -> list[dict[str, Any]]:
        """One plain dictionary a row, as a data frame takes them."""
        return [dict(zip(self.columns, map(plain, row), strict=True)) for row in self.rows]

    def holds_numbers(self, column: int) -> bool:
        return any(isinstance(row[column], int | float | Bounds) for row in self.rows)


@dataclass(frozen=True)
class Results(Displayable):
    """What a command found: its tables, the findings in words, and the cautions that must go with them."""

    title: str
    tables: tuple[Table, ...]
    findings: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()

    def matching(self, words: str) -> tuple[Table, ...]:
        """The tables whose titles hold these words, in any case."""
        if found := tuple(table for table in self.tables if words.casefold() in table.title.casefold()):
            return found
        raise UsageError(f"no table's title holds {words!r}; they are: {'; '.join(t.title for t in self.tables)}")

    def records(self, title: str = "") -> list[dict[str, Any]]:
        """The rows of the first table, or of the first whose title holds these words, as a data frame takes them."""
        return self.matching(title)[0].records()


def inert(text: str) -> str:
    """Text for a cell of CSV, with an apostrophe before it if a spreadsheet would run it as a formula."""
    return f"'{text}" if text.startswith(("\t", "\r")) or text.lstrip().startswith(("=", "+", "-", "@")) else text
