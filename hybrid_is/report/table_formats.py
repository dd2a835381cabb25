"""Results as console tables, JSON, CSV, LaTeX or a web page."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple, TextIO

import rich.table
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from hybrid_is.core.tables import Bounds, Cell, Excerpt, Results, Table, inert, parted, shown
from hybrid_is.core.wording import shortened
from hybrid_is.report.console.screen import Piece, Screen
from hybrid_is.report.messages import printable

GAP = 2  # blanks between columns
_LATEX = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "|": r"\textbar{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", '"': "''", "…": r"\ldots{}", "→": r"$\rightarrow$", "\n": " "}
    | {"[": "{[}", "*": "{*}"}  # at the start of a row, these would be read as part of \\
)


class Column(NamedTuple):
    name: str
    cells: list[str]
    width: int
    is_numeric: bool


def write(results: Results, format: str, stream: TextIO) -> None:
    """Write results in one of the formats of `--format`."""
    if format == "table":
        stream.write(as_console(results, Screen.of(stream)))
    else:
        stream.write({"json": as_json, "csv": as_csv, "latex": as_latex, "html": as_html}[format](results))


def as_json(results: Results) -> str:
    tables = [{"title": table.title, "note": table.note, "rows": table.records()} for table in results.tables]
    whole = {"title": results.title, "findings": results.findings, "cautions": results.cautions, "tables": tables}
    return json.dumps(whole, ensure_ascii=False, indent=1) + "\n"


def as_csv(results: Results) -> str:
    """One table as it is. Several stand one below the other, each under its title, in rows of equal length."""
    rows: list[Sequence[Cell]] = []
    for table in results.tables:
        rows += [(), (table.title,), table.columns, *table.rows]
    width = max(map(len, rows), default=0)
    text = io.StringIO()
    for row in rows[1 if len(results.tables) > 1 else 2 :]:
        csv.writer(text).writerow([*map(_csv_cell, row), *[""] * (width - len(row))])
    return text.getvalue()


def _csv_cell(cell: Cell) -> str:
    return inert(cell) if isinstance(cell, str) else shown(cell).removeprefix("+")


def as_latex(results: Results) -> str:
    """Tables for a document that loads booktabs. Findings and cautions are comments above them."""
    remarks = ["Needs \\usepackage{booktabs}.", results.title, *results.findings, *results.cautions]
    lines = [f"% {' '.join(printable(remark).split())}" for remark in remarks if remark]
    for table in results.tables:
        caption = f"{table.title}. {table.note}".replace("?.", "?").strip()
        lines += ["", r"\begin{table}", r"\centering\footnotesize\setlength{\tabcolsep}{4pt}", *_tabular(table)]
        lines += [rf"\caption{{{_latex_cell(caption)}}}", r"\end{table}"]
    return "\n".join(lines) + "\n"


def _tabular(table: Table) -> Iterator[str]:
    """An example's running text gets a line of its own."""
    width = len(table.columns) - (table.kind == "examples")
    layout = ["r" if table.holds_numbers(column) else "l" for column in range(width)]
    yield rf"\begin{{tabular}}{{{''.join(layout)}}}" + "\n" + r"\toprule"
    yield " & ".join(map(_latex_header, table.columns, layout)) + r" \\" + "\n" + r"\midrule"
    for row in table.rows:
        yield " & ".join(map(_latex_cell, row[:width])) + r" \\"
        for text in row[width:]:
            yield rf"\multicolumn{{{width}}}{{p{{0.95\linewidth}}}}{{{_latex_cell(text)}}} \\ \addlinespace"
    yield r"\bottomrule" + "\n" + r"\end{tabular}"


def _latex_header(name: str, side: str) -> str:
    lines = [_latex_cell(line) for line in wrap(name, 6 if side == "r" else 20, break_long_words=False)]
    return rf"\shortstack[{side}]{{" + r"\\".join(lines) + "}" if lines[1:] else "".join(lines)


def _latex_cell(cell: Cell) -> str:
    if isinstance(cell, Excerpt):
        before, mention, after = map(_latex_cell, cell.parts)
        return rf"{before}\textbf{{{mention}}}{after}"
    if isinstance(cell, int | float | Bounds):
        return re.sub(r"(?<!e)-", "$-$", shown(cell).translate(_LATEX))
    return printable(shown(cell)).translate(_LATEX).replace("--", "-{}-")


def as_html(results: Results) -> str:
    from hybrid_is.report.html.results import page

    return page(results)


def as_console(results: Results, screen: Screen) -> str:
    lines = [screen.line((results.title, "bold"))] if results.title else []
    lines += ["\n" + screen.line((question, "bold"), answer) for question, answer in map(parted, results.findings)]
    lines += ["\n" + screen.line(caution, lead=("Caution: ", "bold yellow")) for caution in results.cautions]
    for table in (table for table in results.tables if table.rows):
        lines.append(screen.heading(table.title))
        lines += _listed(table, screen) if table.kind == "examples" else _aligned(table, screen)
        lines += [screen.line((table.note, "dim"))] if table.note else []
    return "".join(lines).lstrip("\n")


def _listed(table: Table, screen: Screen) -> Iterator[str]:
    """Each row's last cell, which is running text, under a line with the others."""
    for *cells, text in table.rows:
        named = zip(table.columns[1:], cells[1:], strict=False)
        details = [shown(cells[0]), *(f"{name}: {shown(cell)}" for name, cell in named if shown(cell))]
        pieces: list[Piece] = [shown(text)]
        if isinstance(text, Excerpt):
            pieces = [text.parts[0], (text.parts[1], "bold"), text.parts[2]]
        yield screen.line((" · ".join(details), "dim"), indent=2) + screen.line(*pieces, indent=4)


def _aligned(table: Table, screen: Screen) -> Iterator[str]:
    """Columns that do not fit beside each other continue below, with the first one repeated."""
    widest = screen.width // 2 - GAP
    columns = [_column(table, place, widest, is_tight=False) for place in range(len(table.columns))]
    if _width(columns) > screen.width:
        columns = [_column(table, place, widest, is_tight=True) for place in range(len(table.columns))]
    blocks = [columns[:1]]
    for column in columns[1:]:
        if _width([*blocks[-1], column]) > screen.width:
            blocks.append(columns[:1])
        blocks[-1].append(column)
    yield "\n".join(_drawn(block, screen) for block in blocks)


def _drawn(columns: Sequence[Column], screen: Screen) -> str:
    grid = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for name, _, width, is_numeric in columns:
        grid.add_column(Text(name), justify="right" if is_numeric else "left", width=width, overflow="fold")
    for row in zip(*(column.cells for column in columns), strict=True):
        grid.add_row(*map(Text, row))
    console = Console(file=io.StringIO(), width=screen.width, color_system="256" if screen.colour else None)
    with console.capture() as captured:
        console.print(grid)
    return "".join(line.rstrip() + "\n" for line in captured.get().splitlines())


def _width(columns: Sequence[Column]) -> int:
    return sum(column.width + GAP for column in columns) - GAP


def _column(table: Table, place: int, widest: int, *, is_tight: bool) -> Column:
    """A tight column has its name on several lines, and labels without their coarse class."""
    name = shortened(printable(table.columns[place]), widest)
    cells = [" ".join(printable(shown(row[place])).split()) for row in table.rows]
    if is_tight:
        name = name[:6] if table.kind == "confusion" else name
        cells = [cell.removeprefix("mediated/") for cell in cells]
    width = min(widest, max([1, *map(cell_len, [*cells, *(name.split() if is_tight else [name])])]))
    return Column(name, cells, width, table.holds_numbers(place))
