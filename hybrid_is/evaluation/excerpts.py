"""Mentions shown in their context."""

import random
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hybrid_is.core.document import Document, Mention
from hybrid_is.core.tables import Cell, Excerpt, Table
from hybrid_is.core.wording import around, shortened


class Example(NamedTuple):
    document: Document
    mention: int
    cells: tuple[Cell, ...]


def excerpt(document: Document, mention: Mention) -> Excerpt:
    """A mention with the nearest words of its sentence."""
    return Excerpt(*around(document, mention))


def wording(document: Document, mentions: Iterable[Mention]) -> str:
    return " + ".join(shortened(document.text(*mention.span)) for mention in mentions)


def labelled(document: Document, label: str, antecedents: Iterable[Mention]) -> str:
    """A label, and what it points back to."""
    return f"{label} → {wording(document, antecedents)}".removesuffix(" → ")


def sampled(title: str, columns: Sequence[str], examples: Sequence[Example], count: int) -> Table:
    """Some of the examples, drawn at random so that they are typical, and the same ones each time."""
    places = sorted(random.Random(0).sample(range(len(examples)), min(count, len(examples))))
    rows = tuple(
        (document.id, mention, *cells, excerpt(document, document.mentions[mention]))
        for document, mention, cells in (examples[place] for place in places)
    )
    note = f"{len(rows)} of {len(examples):,}, drawn at random." if len(rows) < len(examples) else ""
    return Table(title, ("Document", "Mention", *columns, "Context"), rows, note, kind="examples")
