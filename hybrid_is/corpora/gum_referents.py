"""GUMBridge's entities and links, laid over the words of GUM's trees."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import zip_longest
from typing import NamedTuple
from urllib.parse import unquote

from scipy.cluster.hierarchy import DisjointSet

from hybrid_is.core.document import Document, Mention, head_of
from hybrid_is.errors import InputError
from hybrid_is.formats.standoff.webanno import Layers


class Referent(NamedTuple):
    """What GUMBridge's annotators say about a mention. Links lead to other referents, by their places in the list."""

    mention: Mention
    entity: int  # counted from 1, in order of first mention
    kind: str  # the entity type, such as place
    status: str  # new, giv, acc, auto or split
    article: str  # the title of its Wikipedia article, or empty
    bridges: Mapping[int, tuple[str, ...]]  # anchor -> subtypes
    parts: tuple[int, ...]  # its split antecedents


def referents(document: Document, layers: Layers, path: str) -> list[Referent]:
    """One referent for each marked span, in document order. `path` names the layers' file in messages."""
    forms = (word.form for word in document.words)
    for position, (form, token) in enumerate(
        zip_longest(forms, (token.form for token in layers.tokens), fillvalue=""), 1
    ):
        if form.lower() != token.lower():
            raise InputError(f"token {position} is {token!r} here, but {form!r} in GUM's tree", path)
    chains = DisjointSet(range(len(layers.markables)))
    for relation in layers.relations:
        if relation.kind == "coref":
            chains.merge(relation.source, relation.target)
    numbers: dict[int, int] = {}
    entities = [numbers.setdefault(chains[place], len(numbers) + 1) for place in range(len(layers.markables))]
    bridges: defaultdict[int, dict[int, tuple[str, ...]]] = defaultdict(dict)
    parts: defaultdict[int, list[int]] = defaultdict(list)
    for source, target, kind in layers.relations:
        name, _, subtypes = kind.partition(":")
        if name == "bridge" and subtypes:
            bridges[source][target] = tuple(subtypes.split(";"))
        elif name == "bridge":  # GUM writes split antecedents as bridges without a subtype
            parts[source].append(target)
    return [
        Referent(
            mention=Mention(start, end, head_of(document.words, start, end)),
            entity=entities[place],
            kind=features.get("entity", ""),
            status=features.get("infstat", ""),
            article=unquote(features.get("identity", "")).replace("_", " "),
            bridges=bridges[place],
            parts=tuple(parts[place]),
        )
        for place, (start, end, features, _) in enumerate(layers.markables)
    ]
