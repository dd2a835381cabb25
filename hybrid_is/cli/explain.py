"""Show why each mention got its label: the classifier's scores and evidence, the antecedent, and the rules.

examples:
  hybrid-is explain --example --mention "her brother"
  hybrid-is explain --example --mention "her brother" --why-not new
  hybrid-is explain --example --rule synt_needs_anchor --mention 3
"""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hybrid_is.cli import options
from hybrid_is.errors import UsageError
from hybrid_is.report.messages import tell

if TYPE_CHECKING:
    from hybrid_is.report.console.explanation import Explainer


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser, required=False)
    options.add_document(parser)
    parser.add_argument("--mention", metavar="ID|TEXT", help="one mention by its number, or each with this text")
    question = parser.add_mutually_exclusive_group()
    question.add_argument("--why-not", metavar="LABEL", help="what this label would cost, or which rules forbid it")
    question.add_argument("--rule", metavar="NAME", help="where a rule fired, or which conditions fail at the mention")
    options.add_output(parser)
    options.add_pins(parser)
    options.add_engine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.why_not is not None and arguments.mention is None:
        raise UsageError("--why-not needs the mention to ask about; add --mention with its number or text")
    options.use_one_thread()
    from hybrid_is.report.console.explanation import Explainer
    from hybrid_is.report.console.labelling import title
    from hybrid_is.report.console.screen import Screen

    engine, used = options.engine_from(arguments), {}
    with options.output_from(arguments) as stream:
        screen = Screen.of(stream)
        for place, analysis in enumerate(
            options.analyses_from(arguments, engine, single=arguments.mention is not None)
        ):
            answer = "".join(_answer(Explainer(analysis, screen), arguments))
            stream.write(("\n" if place else "") + title(analysis.labelling, screen) + answer)
            used[analysis.used] = True
    tell("; ".join(used))
    return 0


def _answer(explainer: "Explainer", arguments: argparse.Namespace) -> Iterator[str]:
    analysis = explainer.analysis
    numbers = [] if arguments.mention is None else analysis.matching(arguments.mention)
    if arguments.rule is not None:
        for place in numbers or (None,):
            yield from explainer.rule(analysis.rule(arguments.rule, place))
    elif arguments.why_not is not None:
        for number in numbers:
            yield from explainer.why_not(analysis.why_not(number, arguments.why_not))
    else:
        for explanation in analysis.why(*numbers):
            yield from explainer.why(explanation)
