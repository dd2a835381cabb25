"""The options of the commands whose results are tables."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TextIO

from hybrid_is.cli.options import add_output, documents_from, format_from
from hybrid_is.errors import UsageError
from hybrid_is.report.messages import tell

if TYPE_CHECKING:
    from hybrid_is.core.document import Document
    from hybrid_is.core.tables import Results

FORMATS = {"table": ".txt", "json": ".json", "csv": ".csv", "latex": ".tex", "html": ".html"}
BY_SUFFIX = {suffix: name for name, suffix in FORMATS.items()}


def add_result_options(parser: argparse.ArgumentParser, *, several: bool = True) -> None:
    """Add the options that `show` reads. `several` says that the command has more than one table."""
    parser.add_argument("--format", choices=FORMATS, help="default: by the suffix of -o, or else table")
    add_output(parser)
    if several:
        parser.add_argument("--only", metavar="WORDS", help="keep the tables whose title holds these words")


def add_retraining_options(parser: argparse.ArgumentParser) -> None:
    """Add `--train` and `--folds`."""
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--train", metavar="CORPUS", action="append", help="train a new model on this corpus first")
    group.add_argument(
        "--folds",
        metavar="K|genre",
        type=_folds,
        help="cross-validate over documents, or leave out one genre at a time; trains a model for each fold",
    )


def add_labels(parser: argparse.ArgumentParser) -> None:
    choices = "auto", "gold", "predicted"
    parser.add_argument("--labels", choices=choices, default="auto", help="default: gold, if the corpus has them")


def names_in(lists: list[str]) -> list[str]:
    """The names of a repeatable option that takes them with commas between."""
    return [name.strip() for names in lists for name in names.split(",")]


def _folds(text: str) -> Any:
    if text != "genre" and not (text.isdecimal() and int(text) > 1):
        raise argparse.ArgumentTypeError(f"got {text!r}; give a whole number from 2, or genre")
    return text if text == "genre" else int(text)


def corpus_at(arguments: argparse.Namespace, *paths: str) -> "list[Document]":
    return list(documents_from(arguments, *paths))


def show(results: "Results", arguments: argparse.Namespace, stream: TextIO) -> None:
    """Write the results. Where findings and cautions would not be seen, they also go to standard error."""
    from hybrid_is.report.table_formats import write

    format = format_from(arguments, BY_SUFFIX)
    if words := getattr(arguments, "only", None):
        try:
            results = replace(results, tables=results.matching(words))
        except UsageError as error:  # the results may have taken an hour, so they are not thrown away
            tell(f"warning: writing all the tables, as {error}")
    write(results, format, stream)
    if format in ("csv", "latex") or arguments.output not in (None, "-"):
        for line in (*results.findings, *(f"caution: {caution}" for caution in results.cautions)):
            tell(line)
