"""A corpus's gold labels, and what a reader must know about them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from hybrid_is.core.document import Document
from hybrid_is.core.scheme import Scheme
from hybrid_is.errors import InputError
from hybrid_is.learning.model import Model, text_digest
from hybrid_is.pipeline.engine import Engine
from hybrid_is.reasoning.loading.rules import Rules

# The labels of gum-is that do not come from GUM's annotators alone.
DERIVED = ("mediated/synt", "mediated/aggregate")
HALF_DERIVED = "mediated/knowledge"


def common_setup(engine: Engine, documents: Sequence[Document]) -> tuple[Model, Rules]:
    """The one model and the rules for a corpus."""
    if not documents:
        raise InputError("the corpus holds no documents")
    model, rules = engine.setup(documents[0])
    for document in documents:
        if engine.setup(document)[0].language != model.language:
            cause = f"{document.id} is not in the language of {documents[0].id}; give one language at a time"
            raise InputError(cause, document.path)
    return model, rules


def labelled(documents: Sequence[Document], scheme: Scheme) -> list[Document]:
    """The documents that have gold labels. A status of another scheme, or a document given twice, is refused."""
    names = Counter((document.id, len(document.words)) for document in documents)
    for document in documents:
        if (
            names[document.id, len(document.words)] > 1
            and sum(other.words == document.words for other in documents) > 1
        ):
            raise InputError(f"{document.id} is given twice, so it would count twice", document.path)
        if foreign := scheme.foreign(document):
            raise InputError(
                f"{document.id} has statuses that the scheme {scheme.name} lacks ({', '.join(foreign[:6])}); "
                f"its labels are {', '.join(scheme.labels)}. Give the --model that was trained on this corpus's scheme",
                document.path,
            )
    return [document for document in documents if any(each.status for each in document.annotations.values())]


def usable(documents: Sequence[Document], scheme: Scheme) -> tuple[list[Document], list[str]]:
    """The labelled documents for a command that can do without any, with cautions about those that it cannot use."""
    if any(scheme.foreign(document) for document in documents):
        return [], [f"The corpus has statuses that the scheme {scheme.name} lacks, so it is taken as unlabelled."]
    corpus = labelled(documents, scheme)
    return corpus, unlabelled_caution(len(documents) - len(corpus), len(documents)) if corpus else []


def unlabelled_caution(lacking: int, total: int) -> list[str]:
    return [f"Left out for lack of gold labels: {lacking} of the {total} documents."] * bool(lacking)


def training_caution(model: Model, documents: Sequence[Document]) -> list[str]:
    seen = sum(text_digest(document) in model.trained_on for document in documents)
    return [
        f"The model {model.name} was trained on {seen} of these {len(documents)} documents, so it does far better on "
        "them than on new text. Use other documents, or retrain with --folds."
    ] * bool(seen)


def derived_caution(documents: Sequence[Document], labels: Iterable[str]) -> list[str]:
    """What to know about those of these labels that were derived, if the documents are from gum-is."""
    concerned = set(labels) if any(document.id.startswith("GUM_") for document in documents) else set()
    cautions = []
    if derived := [label for label in DERIVED if label in concerned]:
        cautions.append(
            f"In gum-is, {' and '.join(derived)} {'are' if derived[1:] else 'is'} derived from the trees, not "
            "annotated, by the definition that the shipped rules encode. A fit or a gain there is expected."
        )
    if HALF_DERIVED in concerned:
        cautions.append(f"In gum-is, about half of {HALF_DERIVED} is derived from names and dates, not annotated.")
    return [" ".join(cautions)] if cautions else []
