"""Ways to divide documents so that none is both learned from and scored."""

from collections.abc import Iterable
from typing import NamedTuple

from hybrid_is.core.document import Document
from hybrid_is.errors import InputError, UsageError


class Fold(NamedTuple):
    """Documents to learn from, and others to score."""

    train: list[Document]
    test: list[Document]


def folds(documents: Iterable[Document], k: int = 10) -> list[Fold]:
    """With the documents sorted by name, document i is scored in fold i mod k."""
    ordered = sorted(documents, key=lambda document: document.id)
    if not 2 <= k <= len(ordered):
        raise UsageError(
            f"cannot make {k} folds of {len(ordered)} documents: it takes at least 2 folds, and a document for each"
        )
    return [
        Fold([document for place, document in enumerate(ordered) if place % k != fold], ordered[fold::k])
        for fold in range(k)
    ]


def genre(document: Document) -> str:
    """The genre that a document's file states, if any."""
    return document.meta.get("genre", "")


def genre_folds(documents: Iterable[Document]) -> list[Fold]:
    """Each genre in turn is scored, after learning from all the others."""
    ordered = sorted(documents, key=lambda document: document.id)
    for document in ordered:
        if not genre(document):
            raise InputError(f"{document.id} states no genre: add a line such as `# meta::genre = news`", document.path)
    genres = sorted(set(map(genre, ordered)))
    if len(genres) < 2:
        raise UsageError("leaving out one genre at a time takes documents of at least 2 genres")
    return [
        Fold([each for each in ordered if genre(each) != name], [each for each in ordered if genre(each) == name])
        for name in genres
    ]
