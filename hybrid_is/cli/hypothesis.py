"""Test the rules of a file: are they true of a corpus's annotation, and do they improve the labels?

A rule without a weight gets a fitted one. On text without gold labels, the decisions that change are shown.

examples:
  hybrid-is hypothesis my.lp gum-is/dev
  hybrid-is hypothesis my.lp gum-is/dev --within 'np_type(M, pronoun)'
  hybrid-is hypothesis my.lp gum-is/dev --watch
  hybrid-is hypothesis my.lp gum-is/dev --only genre -o table.tex
"""

import argparse
import gc
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from hybrid_is.cli import options
from hybrid_is.cli.results import BY_SUFFIX, add_result_options, add_retraining_options, corpus_at, show
from hybrid_is.errors import HybridError, UsageError
from hybrid_is.report.messages import tell

POLL_SECONDS = 0.2
COLLECT_AFTER = 1_000_000  # a corpus is many small objects without cycles, and sweeping them takes a fifth of a run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule_file", metavar="RULES.lp", help="the file with the rules to test")
    options.add_inputs(parser, metavar="CORPUS")
    add = parser.add_argument
    add("--within", metavar="BODY", help="compare among these mentions alone, such as 'role(M, subject)'")
    add("--weight", metavar="N|hard|fit", type=_weight, help="use this in place of the file's weights")
    add(
        "--without-feature",
        metavar="NAME",
        nargs="?",
        action="append",
        default=[],
        help="retrain the classifier without this feature (repeatable), or with no name, without those the rules read",
    )
    add_retraining_options(parser)
    add("--examples", metavar="N", type=options.positive, default=5, help="mentions to show of each kind (default: 5)")
    add("--watch", action="store_true", help="run again whenever a rule file is saved, until Ctrl-C")
    add("--no-cache", action="store_true", help="neither read nor write cached scores")
    options.add_jobs(parser)
    add_result_options(parser)
    options.add_engine_options(parser, omit=("method", "mentions", "ignore_coref"))


def _weight(text: str) -> Any:
    with suppress(ValueError):
        return text if text in ("hard", "fit") else int(text)
    raise argparse.ArgumentTypeError(f"got {text!r}; give a whole number, hard or fit")


def run(arguments: argparse.Namespace) -> int:
    options.format_from(arguments, BY_SUFFIX)  # so that a wrong suffix is refused before the work
    options.use_one_thread()
    gc.set_threshold(COLLECT_AFTER)
    from hybrid_is.evaluation.hypothesis.trial import try_hypothesis
    from hybrid_is.report.progress import progress

    features = arguments.without_feature
    if None in features and any(features):
        raise UsageError("give --without-feature once without a name, or each time with one")
    if Path(arguments.rule_file).is_dir():
        raise UsageError("this is a folder; give the rule file first, then the corpus", arguments.rule_file)
    documents = corpus_at(arguments, *arguments.inputs)
    train = arguments.train and corpus_at(arguments, *arguments.train)

    def once() -> None:
        with options.output_from(arguments, arguments.rule_file, *(arguments.train or ())) as stream:
            with progress() as report:
                results = try_hypothesis(
                    arguments.rule_file,
                    documents,
                    engine=options.engine_from(arguments),
                    within=arguments.within,
                    weight=arguments.weight,
                    jobs=arguments.jobs,
                    without_features=None in features or features,
                    train=train,
                    folds=arguments.folds,
                    examples=arguments.examples,
                    cache=not arguments.no_cache,
                    progress=report,
                )
            show(results, arguments, stream)

    if arguments.watch:
        scheme = Path(arguments.scheme).glob("*.lp") if arguments.scheme else ()
        _watch([Path(path) for path in (arguments.rule_file, *arguments.rules, *scheme)], once)
    else:
        once()
    return 0


def _watch(paths: Sequence[Path], work: Callable[[], None]) -> None:
    """A mistake in a rule is shown, and waits for the next save like any other result."""
    while True:
        seen = _stamps(paths)
        try:
            work()
        except HybridError as error:
            tell(f"error: {error}")
        sys.stdout.flush()
        tell(f"\nWatching {paths[0]}; save it to run again, or press Ctrl-C to stop.")
        while _stamps(paths) == seen:
            time.sleep(POLL_SECONDS)
        time.sleep(POLL_SECONDS)  # an editor may save in several steps


def _stamps(paths: Sequence[Path]) -> list[tuple[int, int]]:
    stamps = []
    for path in paths:
        with suppress(OSError):
            stamps.append((path.stat().st_mtime_ns, path.stat().st_size))
    return stamps
