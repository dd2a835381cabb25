"""The output formats that programs read. A file is a writer's header, then its text for each document."""

import json
from collections.abc import Callable
from typing import NamedTuple

from hybrid_is.core.labelling import Labelling
from hybrid_is.formats.conllu.writer import write_labelling
from hybrid_is.formats.corrections.sheet import COLUMNS, write_csv
from hybrid_is.formats.standoff.webanno_writer import write_webanno


class Writer(NamedTuple):
    """An output format."""

    header: str
    write: Callable[[Labelling], str]
    suffix: str


def write_jsonl(labelling: Labelling) -> str:
    """One object a mention."""
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in labelling.records())


WRITERS = {
    "jsonl": Writer("", write_jsonl, ".jsonl"),
    "csv": Writer(",".join(COLUMNS) + "\n", write_csv, ".csv"),
    "conllu": Writer("", write_labelling, ".conllu"),
    "webanno": Writer("", write_webanno, ".tsv"),
}
