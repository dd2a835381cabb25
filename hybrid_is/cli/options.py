"""The options that several commands share."""

import argparse
import math
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from hybrid_is.core.files import output
from hybrid_is.errors import UsageError, suggestion
from hybrid_is.report.messages import tell
from hybrid_is.resources import example

if TYPE_CHECKING:
    from hybrid_is.core.document import Document
    from hybrid_is.pipeline.analysis import Analysis
    from hybrid_is.pipeline.engine import Engine


def positive(text: str) -> int:
    """An argument that counts something."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"got {text!r}; give a whole number from 1")
    return int(text)


def seconds(text: str) -> float:
    """An argument that is a length of time."""
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"got {text!r}; give a number of seconds above 0")
    return float(text)


# Each is the keyword of Engine with the same name. One that is not given is left to Engine's default.
ENGINE_OPTIONS: dict[str, dict[str, Any]] = {
    "lang": {"choices": ("auto", "en", "pt"), "help": "the text's language (default: auto, told from its words)"},
    "model": {"metavar": "NAME|DIR", "help": "en, pt, en-encoder, pt-encoder, or a folder that `train` wrote"},
    "encoder": {"metavar": "NAME|DIR", "help": "where an encoder model finds its pretrained encoder"},
    "scheme": {"metavar": "NAME|DIR", "help": "replace the rules with a folder such as `rules export` writes"},
    "rules": {"metavar": "FILE", "action": "append", "default": [], "help": "add a rule file (repeatable)"},
    "disable": {"metavar": "RULE", "action": "append", "default": [], "help": "switch a rule off (repeatable)"},
    "method": {"choices": ("asp", "ica", "local"), "help": "the solver (default), ICA, or the classifier alone"},
    "mentions": {
        "choices": ("auto", "given", "detect"),
        "help": "take the file's mentions or detect them (default: auto, detect those that it lacks)",
    },
    "ignore_coref": {"action": "store_true", "help": "do not take the file's coreference chains as evidence"},
    "time_limit": {"metavar": "SECONDS", "type": seconds, "help": "the solver's time for each document"},
}


def add_inputs(parser: argparse.ArgumentParser, *, metavar: str = "INPUT", required: bool = True) -> None:
    """Add `inputs` and `--parser`. Where inputs are not required, `--example` can stand for them."""
    parser.add_argument(
        "inputs", metavar=metavar, nargs="+" if required else "*", help="a file, a folder, or - for standard input"
    )
    parser.add_argument("--parser", metavar="NAME", help="the spaCy pipeline that parses raw text")
    if not required:
        parser.add_argument("--example", action="store_true", help="use a short text that comes with hybrid-is")


def add_engine_options(parser: argparse.ArgumentParser, *, omit: Collection[str] = ()) -> None:
    """Add the options that `engine_from` reads, but for those named in `omit`, such as "method"."""
    group = parser.add_argument_group("model and rules")
    for name, settings in ENGINE_OPTIONS.items():
        if name not in omit:
            group.add_argument(f"--{name.replace('_', '-')}", **settings)
    parser.set_defaults(engine_options=[name for name in ENGINE_OPTIONS if name not in omit])


def add_document(parser: argparse.ArgumentParser) -> None:
    """Add `--doc`, which `analyses_from` reads."""
    parser.add_argument("--doc", metavar="ID", help="the document to use, where the input holds several")


def add_pins(parser: argparse.ArgumentParser) -> None:
    """Add `--pin`."""
    parser.add_argument(
        "--pin",
        metavar="MENTION=LABEL|FILE",
        action="append",
        default=[],
        help="fix a mention's label, by its number or text, and let the rest follow (repeatable)",
    )


def add_output(parser: argparse.ArgumentParser, *, help: str = "write to this file, not standard output") -> None:
    """Add `-o`, which `output_from` reads."""
    parser.add_argument("-o", "--output", metavar="PATH", help=help)


def use_one_thread() -> None:
    """Call before numpy loads. Scoring's matrices are too small to gain from threads, which take time to start."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def engine_from(arguments: argparse.Namespace, **overrides: Any) -> "Engine":
    """The engine that the options describe."""
    from hybrid_is.pipeline.engine import Engine

    given = {name: value for name in arguments.engine_options if (value := getattr(arguments, name)) is not None}
    return Engine(**given | overrides)


def inputs_from(arguments: argparse.Namespace) -> list[str]:
    """The paths to read."""
    if getattr(arguments, "example", False):
        return [str(example("pt" if arguments.lang == "pt" else "en")), *arguments.inputs]
    if not arguments.inputs:
        raise UsageError("there is nothing to read; give a file, a folder, - for standard input, or --example")
    return list(arguments.inputs)


def documents_from(arguments: argparse.Namespace) -> Iterator["Document"]:
    """The input's documents, one at a time."""
    from hybrid_is.formats.sources import read

    return read(*inputs_from(arguments), parser=arguments.parser, lang=getattr(arguments, "lang", None) or "auto")


def analyses_from(arguments: argparse.Namespace, engine: "Engine", *, single: bool) -> Iterator["Analysis"]:
    """The document that `--doc` names, or else each one, solved with its pins. With `single`, several are an error."""
    from hybrid_is.pipeline.corrections import read_pins, unapplied

    pins, applied = read_pins(arguments.pin), set[int]()
    for document in _chosen(arguments, single or not all(pin.may_name_document for pin in pins)):
        analysis = engine.analyse(document, pins=pins)
        applied.update(analysis.applied(pins))
        yield analysis
    for warning in unapplied(pins, applied):
        tell(f"warning: {warning}")


def _chosen(arguments: argparse.Namespace, single: bool) -> Iterable["Document"]:
    documents = documents_from(arguments)
    if arguments.doc is not None:
        passed = []
        for document in documents:
            if document.id == arguments.doc:
                return [document]
            passed.append(document.id)
        raise UsageError(f"the input has no document {arguments.doc!r}; {suggestion(arguments.doc, passed[:1000])}")
    if not single:
        return documents
    first = list(islice(documents, 2))
    if len(first) > 1:
        raise UsageError(f"the input holds several documents; choose one, as in --doc {first[0].id}")
    return first


def files_read(arguments: argparse.Namespace) -> list[str]:
    """Every path that the options name for reading."""
    lists = [getattr(arguments, name, None) or [] for name in ("inputs", "rules", "pin")]
    folders = [getattr(arguments, name, None) for name in ("model", "scheme", "encoder")]
    return [path for paths in (*lists, folders) for path in paths if path]


def output_from(arguments: argparse.Namespace, *also_read: str) -> AbstractContextManager[TextIO]:
    """Where results go: standard output, or the file of `-o`, written whole or not at all and never over an input."""
    corpora = [*(getattr(arguments, "inputs", None) or ()), *also_read]
    settings = [path for path in files_read(arguments) if path not in corpora]
    return output(arguments.output, inputs=chain(settings, *map(_documents_in, corpora)))


def _documents_in(path: str) -> Iterator[str | Path]:
    """A folder's other files, such as an earlier result, may be overwritten."""
    from hybrid_is.formats.sources import files

    if not Path(path).is_dir():
        yield path
        return
    for file in files(Path(path)):
        yield from file.parent.glob("*.xml") if file.suffix == ".xml" else (file,)
