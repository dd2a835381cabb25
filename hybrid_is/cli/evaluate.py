"""Compare the classifier alone, ICA and the solver with a corpus's gold labels. Gold chains are always hidden.

examples:
  hybrid-is evaluate gum-is/dev
  hybrid-is evaluate summit --folds 10 -o results.html
  hybrid-is evaluate gum-is/dev --paper markert --train gum-is/train --table 7
"""

import argparse
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from hybrid_is.cli import options
from hybrid_is.cli.results import BY_SUFFIX, add_result_options, add_retraining_options, corpus_at, show
from hybrid_is.core.files import output
from hybrid_is.errors import UsageError

if TYPE_CHECKING:
    from hybrid_is.core.tables import Results

_OURS = (
    "method",
    "jobs",
    "predictions",
    "no_groups",
    "model",
    "encoder",
    "scheme",
    "rules",
    "disable",
    "mentions",
    "time_limit",
)
_TREE = ("export_tree", "tree_class", "tree_features")
# For each kind of run, the options that would have no effect on it.
_IDLE = {
    "without --paper": ("table", "trees", *_TREE),
    "with --paper markert": (*_OURS, *_TREE),
    "with --paper collovini": (*_OURS, "trees"),
    "with --agreement": (*_OURS, *_TREE, "paper", "table", "trees", "train", "folds"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser, metavar="CORPUS")
    add_retraining_options(parser)
    options.add_jobs(parser)
    add_result_options(parser)
    add = parser.add_argument
    add("--method", action="append", choices=("local", "ica", "asp"), help="compare only these (repeatable)")
    add("--mentions", choices=("given", "detect"), help="take the gold mentions (default), or detect them")
    add("--no-groups", action="store_true", help="skip solving again without each group of rules")
    add("--predictions", metavar="FILE", help="write the decisions of the last method compared, as JSON Lines")
    options.add_engine_options(parser, omit=("method", "mentions", "ignore_coref"))
    add = parser.add_argument_group("the papers' experiments").add_argument
    add("--paper", choices=("markert", "collovini"), help="run that paper's systems, and print its tables")
    add("--table", metavar="N", type=options.positive, action="append", help="only this table of it (repeatable)")
    add("--trees", metavar="DIR", help="Penn trees, NAME.ptb, for markert's Table 8 if the corpus has none")
    add("--export-tree", metavar="FILE", help="write collovini's learned tree as a rule file")
    add("--tree-class", choices=("brand-new", "new"), help="what that tree tells from the rest (default: brand-new)")
    add("--tree-features", choices=("G1", "G12", "G123"), help="the features that it may use (default: G123)")
    add("--agreement", metavar="CORPUS", action="append", help="kappa with another annotation of the same texts")


def run(arguments: argparse.Namespace) -> int:
    kind = (
        "with --agreement"
        if arguments.agreement
        else f"with --paper {arguments.paper}"
        if arguments.paper
        else "without --paper"
    )
    if idle := next((name for name in _IDLE[kind] if getattr(arguments, name)), None):
        raise UsageError(f"--{idle.replace('_', '-')} has no effect {kind}; leave it out")
    also_read = [*(arguments.train or ()), *(arguments.agreement or ()), *filter(None, [arguments.trees])]
    extra = arguments.predictions or arguments.export_tree
    if extra and Path(extra).resolve() == Path(arguments.output or "-").resolve():
        raise UsageError("the tables would be written to the same place; give each a file of its own", extra)
    options.format_from(arguments, BY_SUFFIX)  # so that a wrong suffix is refused before the work
    options.use_one_thread()
    with ExitStack() as stack:  # opened first, so that a place that cannot be written is refused before the work
        stream = stack.enter_context(options.output_from(arguments, *also_read))
        inputs = [*options.files_read(arguments), *also_read]
        extra_stream = stack.enter_context(output(extra, inputs=inputs)) if extra else None
        results, text = (_agreement if arguments.agreement else _paper if arguments.paper else _methods)(arguments)
        show(results, arguments, stream)
        if extra_stream:
            extra_stream.write(text)
    return 0


def _methods(arguments: argparse.Namespace) -> "tuple[Results, str]":
    from hybrid_is.evaluation.comparison import METHODS, evaluate
    from hybrid_is.formats.writers import WRITERS
    from hybrid_is.report.progress import progress

    with progress() as report:
        results = evaluate(
            options.documents_from(arguments),
            engine=options.engine_from(arguments, mentions=arguments.mentions or "given"),
            methods=arguments.method or tuple(METHODS),
            train=arguments.train and corpus_at(arguments, *arguments.train),
            folds=arguments.folds,
            groups=not arguments.no_groups,
            jobs=arguments.jobs,
            progress=report,
        )
    last = list(results.labellings.values())[-1] if arguments.predictions else ()
    return results, "".join(map(WRITERS["jsonl"].write, last))


def _paper(arguments: argparse.Namespace) -> "tuple[Results, str]":
    from hybrid_is.core.tables import Results
    from hybrid_is.evaluation import gold
    from hybrid_is.evaluation.held_out import divided
    from hybrid_is.papers import collovini, markert
    from hybrid_is.report.progress import progress

    if arguments.folds == "genre":
        raise UsageError("the papers' tables are cross-validated over documents; give --folds a number")
    if (arguments.tree_class or arguments.tree_features) and not arguments.export_tree:
        raise UsageError("--tree-class and --tree-features describe the tree of --export-tree FILE; add that")
    documents = corpus_at(arguments, *arguments.inputs)
    train = arguments.train and corpus_at(arguments, *arguments.train)
    divided(documents, train, None)  # refuses a text that is on both sides
    chosen = {
        "train": train,
        "folds": arguments.folds,
        "only": arguments.table,
        "trees": arguments.trees and Path(arguments.trees),
    }
    paper, title = (
        (markert, "Markert, Hou and Strube (2012)")
        if arguments.paper == "markert"
        else (collovini, "Collovini and Vieira (2006)")
    )
    with progress() as report:
        tables = paper.tables(documents, progress=report, **{name: value for name, value in chosen.items() if value})
    tree = ""
    if arguments.export_tree:
        target, group = arguments.tree_class or "brand-new", arguments.tree_features or "G123"
        tree = collovini.tree_rules(train or documents, target=target, group=group)
    cautions = gold.derived_caution(documents, gold.derived_labels(documents))
    return Results(f"The experiments of {title}", tuple(tables), cautions=tuple(cautions)), tree


def _agreement(arguments: argparse.Namespace) -> "tuple[Results, str]":
    from hybrid_is.core.tables import Results
    from hybrid_is.papers import markert_agreement

    corpora = [arguments.inputs, *([path] for path in arguments.agreement)]
    names = {chr(ord("A") + place): paths for place, paths in enumerate(corpora)}
    tables = markert_agreement.tables({name: corpus_at(arguments, *paths) for name, paths in names.items()})
    key = "; ".join(f"{name} is {' '.join(paths)}" for name, paths in names.items())
    return Results("Agreement between annotations", tuple(tables), (f"{key}.",)), ""
