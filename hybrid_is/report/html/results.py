"""The page of an evaluation, a hypothesis or a search: tables, with charts and shaded confusion matrices."""

from collections.abc import Iterator

from hybrid_is.core.tables import Bounds, Cell, Excerpt, Results, Table, parted, shown
from hybrid_is.report.html.markup import Html, element, in_notebook, joined, whole_page

DARK_SHADE = 0.6  # from here on a confusion cell's figure is white


def page(results: Results) -> str:
    links = (element("a", table.title, href=f"#table-{place}") for place, table in enumerate(results.tables))
    contents = element("nav", *links, aria_label="Tables") if len(results.tables) > 1 else ""
    return whole_page(results.title, "results.css", element("div", contents, _body(results), class_="report"))


def fragment(results: Results) -> str:
    return in_notebook("results.css", _body(results))


def _body(results: Results) -> Html:
    return element(
        "main",
        element("h1", results.title) if results.title else "",
        *(_finding(finding) for finding in results.findings),
        *(element("p", element("strong", "Caution. "), caution, class_="caution") for caution in results.cautions),
        *(
            element(
                "section",
                element("h2", table.title),
                element("div", _table(table, f"table-{place}"), class_="scrolls"),
                *_cell_examples(table, f"table-{place}"),
                element("p", table.note, class_="note") if table.note else "",
                _chart(table) if table.bars else "",
                id=f"table-{place}",
            )
            for place, table in enumerate(results.tables)
        ),
    )


def _finding(finding: str) -> Html:
    question, answer = parted(finding)
    return element("p", element("strong", question), answer, class_="finding")


def _table(table: Table, name: str) -> Html:
    kinds = ["number" if table.holds_numbers(column) else None for column in range(len(table.columns))]
    header = (element("th", title, scope="col", class_=kind) for title, kind in zip(table.columns, kinds, strict=True))
    rows = []
    for row, (first, *rest) in enumerate(table.rows):
        named = zip(rest, kinds[1:], table.columns[1:], strict=True)  # a narrow screen sets each name beside its cell
        cells = [element("td", _content(cell), class_=kind, data_name=title) for cell, kind, title in named]
        if table.kind == "confusion":
            links = {column: f"#{name}-{row}-{column}" for at, column in table.examples if at == row}
            cells = _shaded([cell for cell in rest if isinstance(cell, int)], links)
        rows.append(element("tr", element("th", _content(first), scope="row", class_=kinds[0]), *cells))
    return element(
        "table",
        element("thead", element("tr", *header)),
        element("tbody", *rows),
        class_=f"{table.kind} {'wide' if len(kinds) > 3 else 'narrow'}",
    )


def _cell_examples(table: Table, name: str) -> Iterator[Html]:
    """The mentions of each cell, which show when the cell's link is followed."""
    if table.examples:
        yield element("p", "Click a number to see its mentions in context.", class_="note")
    for (row, column), examples in table.examples.items():
        title = (
            f"Gold {table.rows[row][0]}, labelled {table.columns[column]}: {len(examples)} of {table.rows[row][column]}"
        )
        items = (element("li", _content(text), " ", element("small", document)) for document, text in examples)
        yield element("div", element("h3", title), element("ul", *items), class_="cell", id=f"{name}-{row}-{column}")


def _content(cell: Cell) -> str:
    if isinstance(cell, Excerpt):
        before, mention, after = cell.parts
        return joined(before, element("mark", mention), after)
    return shown(cell).replace("-", "−") if isinstance(cell, int | float | Bounds) else shown(cell)


def _shaded(counts: list[int], links: dict[int, str]) -> list[Html]:
    """The square root of each count's share of its row, so that the small confusions show too."""
    shares = [count / max(sum(counts), 1) for count in counts]
    return [
        element(
            "td",
            element("a", str(count), href=links[column]) if column in links else str(count),
            class_="number " + ("dark" if share**0.5 > DARK_SHADE else "light" if count else "none"),
            style=f"--shade:{share**0.5:.2f}",
            title=f"{share:.1%} of this row",
        )
        for column, (count, share) in enumerate(zip(counts, shares, strict=True), 1)
    ]


def _chart(table: Table) -> Html:
    """A group of bars for each row, on a scale from 0 to 100."""
    series = {name: f"series-{len(table.bars) - place}" for place, name in enumerate(table.bars)}
    parts = []
    for row in table.rows:
        cells = dict(zip(table.columns, row, strict=True))
        if all(cells[name] is None for name in series):
            continue
        bars = (
            element(
                "div",
                element("i", style=f"width:{cells[name]:.1f}%"),
                element("span", shown(cells[name])),
                class_=f"bar {style}",
                title=name,
            )
            for name, style in series.items()
            if cells[name] is not None
        )
        parts += [element("div", shown(row[0]), class_="name"), element("div", *bars, class_="bars")]
    key = (element("span", element("i"), name, class_=style) for name, style in series.items())
    return element("figure", element("figcaption", *key), element("div", *parts, class_="chart"))
