"""The shape of every tabular result."""

from dataclasses import dataclass
from typing import Any, Self


class Figure(float):
    """A number with the format in which it is shown, such as `.3f`. Other floats are shown with one decimal."""

    spec: str

    def __new__(cls, value: float, spec: str = ".1f") -> Self:
        figure = super().__new__(cls, value)
        figure.spec = spec
        return figure


Cell = str | int | float | None


def shown(cell: Cell) -> str:
    """A cell as a reader sees it. None stands for a figure that does not apply."""
    if isinstance(cell, float):
        return format(cell, getattr(cell, "spec", ".1f").replace(".", "z."))  # z: no minus sign on a zero
    return "" if cell is None else str(cell)


def plain(cell: Cell) -> Cell:
    """A cell as data, with the precision that it is shown with."""
    return float(shown(cell)) if isinstance(cell, float) else cell


@dataclass(frozen=True)
class Table:
    """Rows under distinct column names. The note says what a reader must know about the figures."""

    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    note: str = ""

    def records(self) -> list[dict[str, Any]]:
        """One plain dictionary a row, as a data frame takes them."""
        return [dict(zip(self.columns, map(plain, row), strict=True)) for row in self.rows]
