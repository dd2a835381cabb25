"""Which model scores which documents: the engine's own, or new ones that have not seen them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from hybrid_is.core.document import Document
from hybrid_is.core.progress import Progress, silent
from hybrid_is.errors import UsageError
from hybrid_is.evaluation import folds as folding
from hybrid_is.evaluation.folds import Fold
from hybrid_is.learning.model import text_digest
from hybrid_is.pipeline.engine import Engine

Folds = int | Literal["genre"] | None


def divided(documents: Sequence[Document], train: Sequence[Document] | None, folds: Folds) -> list[Fold]:
    """What to learn from and what to score. A fold with nothing to learn from is for the engine's own model."""
    if train is not None and folds is not None:
        raise UsageError("give a corpus to train on or a number of folds, not both")
    if train is not None and not train:
        raise UsageError("the corpus to train on has no gold labels")
    if folds is None:
        divisions = [Fold(list(train or ()), list(documents))]
    else:
        divisions = folding.genre_folds(documents) if folds == "genre" else folding.folds(documents, folds)
    for fold in divisions:
        seen = set(map(text_digest, fold.train))
        if twice := next((document for document in fold.test if seen and text_digest(document) in seen), None):
            raise UsageError(f"the text of {twice.id} would be both trained on and scored; keep one copy", twice.path)
    return divisions


def described(divisions: Sequence[Fold], folds: Folds, model: str) -> str:
    """How the documents were scored, as the end of a sentence."""
    if folds == "genre":
        return f"leaving out each of {len(divisions)} genres in turn"
    if folds is not None:
        return f"by {folds}-fold cross-validation over documents"
    return f"by a model trained on {len(divisions[0].train)} others" if divisions[0].train else f"by the model {model}"


def within(progress: Progress, fold: int, folds: int) -> Progress:
    """Progress that says which fold it is in."""
    return lambda step, done, total: progress(f"fold {fold + 1} of {folds}: " * (folds > 1) + step, done, total)


def retrained(
    engine: Engine,
    documents: Sequence[Document],
    *,
    without: Sequence[str] = (),
    fit_weights: bool = True,
    progress: Progress = silent,
) -> Engine:
    """The engine with a model of the same kind, trained on these documents alone."""
    from hybrid_is.learning.training.fitting import train

    model, rules = engine.setup(documents[0])
    fresh = train(
        documents,
        language=model.language,
        rules=rules,
        without=without,
        encoder=model.encoder,
        detector=engine.mentions == "detect",
        fit_weights=fit_weights,
        progress=progress,
    )
    return replace(engine, model=fresh, scheme=None, rules=())  # the new model carries them, with its own weights
