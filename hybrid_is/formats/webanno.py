"""WebAnno TSV 3 with one layer of spans and one of relations between them, as GUM and GUMBridge are published."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hybrid_is.errors import InputError

_VALUE = re.compile(r"(.*?)(?:\[(\d+)\])?")
_SOURCE = re.compile(r"(\d+-\d+)(?:\[(\d+)_(\d+)\])?")
_BAR = re.compile(r"(?<!\\)\|")
_ESCAPE = re.compile(r"\\(.)")


class Markable(NamedTuple):
    """A span of tokens, counted from 0 through the document, with the features that it has a value for."""

    start: int
    end: int
    features: Mapping[str, str]


class Relation(NamedTuple):
    """An arrow between two markables, by their places in the list. In GUM it leads from the anaphor."""

    source: int
    target: int
    kind: str


class Layers(NamedTuple):
    """A document's tokens and annotation. Markables stand in document order, outer before inner."""

    tokens: list[str]
    markables: list[Markable]
    relations: list[Relation]


def read_webanno(text: str, path: str) -> Layers:
    """The layers of one file."""
    if not text.startswith("#FORMAT=WebAnno TSV 3"):
        raise InputError("expected a file that begins with #FORMAT=WebAnno TSV 3", path, 1)
    names: list[str] = []
    tokens: list[str] = []
    found: dict[str, Markable] = {}  # by number, or by token where a lone one-token span has none
    arrows: list[tuple[str, str, str, int]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("#T_SP="):
            names = line.strip().split("|")[1:]
        if line.startswith("#") or not line.strip():
            continue
        cells = line.rstrip().split("\t")
        if len(cells) != len(names) + 5:
            raise InputError(
                f"expected {len(names) + 5} columns for the declared layers, not {len(cells)}", path, number
            )
        address, _, form, *columns, kinds, sources = cells
        for name, column in zip(names, columns, strict=True):
            for value, key in (_groups(_VALUE, item, path, number) for item in _items(column)):
                start, _, features = found.get(key or address, Markable(len(tokens), 0, {}))
                found[key or address] = Markable(start, len(tokens) + 1, {**features, name: _ESCAPE.sub(r"\1", value)})
        if len(_items(kinds)) != len(_items(sources)):
            raise InputError(f"the relations {kinds} and their sources {sources} differ in number", path, number)
        for kind, item in zip(_items(kinds), _items(sources), strict=True):
            origin, source, target = _groups(_SOURCE, item, path, number)
            arrows.append((source.lstrip("0") or origin, target.lstrip("0") or address, kind, number))
        tokens.append(_ESCAPE.sub(r"\1", form))
    keys = sorted(found, key=lambda key: (found[key].start, -found[key].end))
    places = {key: place for place, key in enumerate(keys)}
    for source, target, _, number in arrows:
        if missing := {source, target}.difference(places):
            raise InputError(f"a relation names the span {min(missing)}, which the file does not mark", path, number)
    relations = [Relation(places[source], places[target], kind) for source, target, kind, _ in arrows]
    return Layers(tokens, [found[key] for key in keys], relations)


def _items(cell: str) -> list[str]:
    return [] if cell == "_" else _BAR.split(cell)


def _groups(pattern: re.Pattern[str], item: str, path: str, line: int) -> tuple[str, ...]:
    if (match := pattern.fullmatch(item)) is None:
        raise InputError(f"expected a relation's source such as 2-3[4_1], not {item}", path, line)
    return match.groups("")
