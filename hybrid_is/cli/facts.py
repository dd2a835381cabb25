"""Print one document's whole program: its facts and the rules in force.

Plain clingo solves it to the same answer. Its default strategy is too slow for a real document, so use usc:
  hybrid-is facts doc.conllu -o doc.lp
  clingo doc.lp --opt-strategy=usc
"""

import argparse

from hybrid_is.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser, required=False)
    options.add_document(parser)
    options.add_output(parser)
    options.add_pins(parser)
    options.add_engine_options(parser, omit=("method",))


def run(arguments: argparse.Namespace) -> int:
    options.use_one_thread()
    engine = options.engine_from(arguments)
    with options.output_from(arguments) as stream:
        (analysis,) = options.analyses_from(arguments, engine, single=True)
        stream.write(analysis.program(time_limit=engine.time_limit))
    return 0
