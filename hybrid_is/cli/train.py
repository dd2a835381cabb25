"""Train a model on a corpus with gold labels, and fit the soft rules' weights.

examples:
  hybrid-is train gum-is/train -o my-model
  hybrid-is train gum-v11/dep -o gum-model --scheme gum
  hybrid-is solve doc.conllu --model my-model
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from hybrid_is.cli import options
from hybrid_is.core.wording import counted
from hybrid_is.errors import UsageError
from hybrid_is.report.messages import tell
from hybrid_is.report.progress import progress, tracked


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_inputs(parser, metavar="CORPUS")
    parser.add_argument("-o", "--output", metavar="DIR", required=True, help="a new or empty folder for the model")
    parser.add_argument("--lang", **options.ENGINE_OPTIONS["lang"])
    parser.add_argument("--scheme", metavar="NAME|DIR", help="the labels and rules (default: the language's own)")
    parser.add_argument("--rules", **options.ENGINE_OPTIONS["rules"])
    parser.add_argument(
        "--seed", metavar="N", type=int, default=0, help="the same seed gives the same model (default: 0)"
    )
    parser.add_argument("--encoder", metavar="NAME|DIR", help="add features from this pretrained encoder")
    parser.add_argument(
        "--without-feature", metavar="NAME", action="append", default=[], help="hide a feature (repeatable)"
    )


def run(arguments: argparse.Namespace) -> int:
    from hybrid_is.api import train
    from hybrid_is.learning.storage import save_model

    _check_folder(arguments.output)
    documents = list(tracked(options.documents_from(arguments), "reading"))
    with progress() as report:
        model = train(
            documents,
            lang=arguments.lang or "auto",
            scheme=arguments.scheme,
            rules=arguments.rules,
            seed=arguments.seed,
            encoder=arguments.encoder,
            without=arguments.without_feature,
            progress=report,
        )
    save_model(model, arguments.output)
    trained = f"{counted(len(model.trained_on), 'document')}, language {model.language}, seed {arguments.seed}"
    tell(f"trained on {trained}; use it with --model {arguments.output}")
    return 0


def _check_folder(path: str) -> None:
    """Find out before the training, not after it, that the model cannot be saved."""
    from hybrid_is.learning.storage import check_destination

    check_destination(path)
    parent = next(folder for folder in Path(path).resolve().parents if folder.exists())
    try:
        TemporaryDirectory(dir=parent, prefix=".").cleanup()
    except OSError as error:
        raise UsageError(f"cannot be written: {error.strerror}", path) from error
