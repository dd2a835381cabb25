"""The output formats that programs read. A file is a writer's header, then its text for each document."""

import csv
import io
import json
from collections.abc import Callable
from typing import NamedTuple

from hybrid_is.core.labelling import Labelling
from hybrid_is.formats.conllu.writer import write_labelling

_COLUMNS = ("doc", "start", "end", "text", "label", "confidence", "antecedents", "id", "proof")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Writer(NamedTuple):
    """An output format."""

    header: str
    write: Callable[[Labelling], str]
    suffix: str


def write_jsonl(labelling: Labelling) -> str:
    """One object a mention."""
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in labelling.records())


def write_csv(labelling: Labelling) -> str:
    """One row a mention. An apostrophe goes before any text that a spreadsheet would run as a formula."""
    stream = io.StringIO()
    writer = csv.writer(stream, lineterminator="\n")
    for record in labelling.records():
        cells = record | {"antecedents": json.dumps(record["antecedents"])}
        writer.writerow(_inert(cells[column]) for column in _COLUMNS)
    return stream.getvalue()


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell


WRITERS = {
    "jsonl": Writer("", write_jsonl, ".jsonl"),
    "csv": Writer(",".join(_COLUMNS) + "\n", write_csv, ".csv"),
    "conllu": Writer("", write_labelling, ".conllu"),
}
