"""Write one row for each mention, for R or pandas: its place, context, status, chain and antecedent.

examples:
  hybrid-is table texts/ -o mentions.csv
  hybrid-is table gum-is/dev --predicates role,determiner,np_type -o mentions.csv
"""

import argparse
import json
import sys
from dataclasses import replace

from hybrid_is.cli import options
from hybrid_is.cli.results import add_labels, names_in

BY_SUFFIX = {".csv": "csv", ".jsonl": "jsonl"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser, metavar="CORPUS", required=False)
    add = parser.add_argument
    add("--predicates", metavar="NAME,...", action="append", default=[], help="add a column for each of these")
    add_labels(parser)
    add("--format", choices=BY_SUFFIX.values(), help="default: by the suffix of -o, or else csv")
    options.add_output(parser)
    options.add_pins(parser)
    options.add_jobs(parser)
    options.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    format = options.format_from(arguments, BY_SUFFIX)
    options.use_one_thread()
    from hybrid_is.evaluation.study.table import mention_table
    from hybrid_is.report.progress import progress
    from hybrid_is.report.table_formats import as_csv, write

    with options.output_from(arguments) as stream:
        with progress() as report:
            results = mention_table(
                options.documents_from(arguments),
                engine=options.engine_from(arguments, default_weight=0),
                predicates=names_in(arguments.predicates),
                labels=arguments.labels,
                pins=options.pins_from(arguments),
                jobs=arguments.jobs,
                progress=report,
            )
        if format == "jsonl":
            stream.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in results.records())
        else:
            stream.write(as_csv(replace(results, tables=results.tables[:1])))
    write(replace(results, title="", tables=results.tables[1:]), "table", sys.stderr)
    return 0
