"""List the matches of a rule body in context, or count them by group.

examples:
  hybrid-is query 'label(M, bridging), determiner(M, indefinite)' gum-is/dev
  hybrid-is query 'role(M, Role)' gum-is/dev --count-by Role,label
"""

import argparse

from hybrid_is.cli import options
from hybrid_is.cli.results import BY_SUFFIX, add_labels, add_result_options, names_in, show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("body", metavar="BODY", help="conditions with commas between them, in single quotes")
    options.add_inputs(parser, metavar="CORPUS", required=False)
    add = parser.add_argument
    add_labels(parser)
    add("--count-by", metavar="NAME,...", action="append", default=[], help="variables, or label, genre or document")
    add("--limit", metavar="N", type=options.positive, help="list the first N matches; all are still counted")
    add_result_options(parser, several=False)
    options.add_jobs(parser)
    options.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    options.format_from(arguments, BY_SUFFIX)  # so that a wrong suffix is refused before the work
    options.use_one_thread()
    from hybrid_is.evaluation.study.search import search
    from hybrid_is.report.progress import progress

    with options.output_from(arguments) as stream:
        with progress() as report:
            results = search(
                arguments.body,
                options.documents_from(arguments),
                engine=options.engine_from(arguments, default_weight=0),
                labels=arguments.labels,
                count_by=names_in(arguments.count_by),
                jobs=arguments.jobs,
                limit=arguments.limit,
                progress=report,
            )
        show(results, arguments, stream)
    return 0
