"""Training documents, as the stages of training take them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from hybrid_is.core.discourse import Discourse, Language
from hybrid_is.core.document import Document, Span
from hybrid_is.core.problem import Choice
from hybrid_is.core.scheme import Scheme
from hybrid_is.errors import InputError
from hybrid_is.learning.encoding.reading import Reading, Settings, read_with, sites_of
from hybrid_is.learning.layers import Integers
from hybrid_is.linguistics.mending import mended

SMALL = 10_000  # labelled mentions


@dataclass(frozen=True)
class Annotated:
    """A document with one of its trees: what may be seen of it, and its answers."""

    document: Document
    discourse: Discourse
    gold: list[Choice]

    def targets(self, labels: Sequence[str]) -> Integers:
        """Each phrase's gold label by its number, or -1."""
        targets = np.full(len(self.discourse.mentions), -1)
        targets[[choice.mention for choice in self.gold]] = [labels.index(choice.label) for choice in self.gold]
        return targets


@dataclass(frozen=True)
class Text:
    """A document with its own trees first, and then perhaps with a parser's."""

    versions: tuple[Annotated, ...]
    reading: Reading | None = None

    @property
    def own(self) -> Annotated:
        return self.versions[0]

    @property
    def trees(self) -> list[Document]:
        return [version.document for version in self.versions]


def texts_of(documents: Iterable[Document], language: Language, scheme: Scheme) -> list[Text]:
    """The documents that have gold labels. A status that the scheme lacks is refused."""
    texts, foreign = [], set[str]()
    for document in documents:
        discourse = Discourse(document, language)
        foreign.update(scheme.foreign(document))
        if gold := [choice for choice in scheme.gold(document) if discourse["labelled"][choice.mention]]:
            texts.append(Text((Annotated(document, discourse, gold),)))
    if foreign:
        raise InputError(
            f"the corpus has the statuses {', '.join(sorted(foreign))}, which the scheme {scheme.name} lacks "
            f"(it has {', '.join(scheme.labels)}); choose another with --scheme, or declare them with status/3"
        )
    return texts


def with_parsed(text: Text, reparse: Callable[[Document], Document]) -> Text:
    """The text with a parser's trees too, mended as they are when its mentions are detected."""
    parsed = reparse(text.own.document)
    discourse = Discourse(mended(parsed, [mention.span for mention in parsed.mentions]), text.own.discourse.language)
    return replace(text, versions=(text.own, Annotated(parsed, discourse, text.own.gold)))


def with_reading(text: Text, encoder: Settings) -> Text:
    sites = sites_of(*(version.discourse.document for version in text.versions), detecting=True)
    return replace(text, reading=read_with(encoder, text.own.document, sites))


def completed(text: Text, found: Iterable[Span], scheme: Scheme) -> Text:
    """A partly marked text with these detected mentions. One that a marked mention heads takes its annotation."""
    document, language = text.own.document, text.own.discourse.language
    detected = mended(document.with_mentions(spans := list(found)), spans)
    annotations = {}
    for (start, end), annotation in document.annotations.items():
        same = [mention.span for mention in detected.mentions if start <= mention.head < end]
        nearest = min(same, key=lambda span: abs(span[0] - start) + abs(span[1] - end), default=(start, end))
        annotations[nearest] = annotation
    full = replace(detected, annotations=annotations).with_mentions([*spans, *annotations])
    return replace(text, versions=(Annotated(full, Discourse(full, language), scheme.gold(full)),))


def is_small(corpus: Sequence[Text]) -> bool:
    return sum(len(text.own.gold) for text in corpus) < SMALL
