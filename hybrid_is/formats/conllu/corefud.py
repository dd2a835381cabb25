"""CorefUD's layer in the MISC column of CoNLL-U: Entity, Bridge and SplitAnte."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from hybrid_is.core import limits
from hybrid_is.core.document import Annotation, Span
from hybrid_is.errors import InputError
from hybrid_is.formats.brackets import stretches

DEFAULT_FIELDS = ("eid", "etype", "head", "other")
PREDICTED = "predicted_by"  # the comment that marks a document's statuses, chains and links as a model's
_RESERVED = re.compile(r"[-()|=\s]")
_PART = re.compile(r"(.+)\[(\d{1,4})/(\d{1,4})\]")

Misc = Mapping[int, Mapping[str, str]]  # line -> its attributes


class Layer(NamedTuple):
    """The names under which one annotation is stored."""

    entity: str
    status: str
    bridge: str
    split: str


GOLD = Layer("goldeid", "goldstat", "GoldBridge", "GoldSplitAnte")


UNUSED = "GoldEntity"  # the attribute for the input's mentions that a labelling did not use


class Mark(NamedTuple):
    """A mention as the file has it: its fields, and the first and last line of each of its parts."""

    values: dict[str, str]
    parts: list[tuple[int, int]]


def main_layer(fields: Sequence[str], line: int | None = None) -> Layer:
    """Where a file with these Entity fields keeps its annotation."""
    for name in ("eid", "GRP"):
        if name in fields:
            return Layer(name, "infstat", "Bridge", "SplitAnte")
    raise InputError(f"global.Entity must name an eid or GRP field, but is {'-'.join(fields)!r}", line=line)


def attributes(cell: str) -> dict[str, str]:
    """The Name=Value items of a FEATS or MISC cell."""
    return dict(item.split("=", 1) for item in cell.split("|") if "=" in item)


def escape(value: str) -> str:
    """A value that is safe as a field of Entity."""
    return _RESERVED.sub(lambda match: "".join(f"%{byte:02X}" for byte in match[0].encode()), value)


def marks(misc: Misc, fields: Sequence[str], attribute: str = "Entity") -> list[Mark]:
    """The mentions of a document, with the parts of a discontinuous one joined."""
    key = main_layer(fields).entity
    found: list[Mark] = []
    unfinished: defaultdict[tuple[str, int, int], list[Mark]] = defaultdict(list)  # by the part that they await
    cells = ((line, items[attribute]) for line, items in misc.items() if attribute in items)
    for name, body, first, last in stretches(cells, name_field=fields.index(key)):
        mark = Mark(dict(zip(fields, body.split("-", len(fields) - 1), strict=False)), [])
        if name[-1] == "]" and (match := _PART.fullmatch(name)):
            entity, part, total = match[1], int(match[2]), int(match[3])
            mark.values[key] = entity
            if part != 1:
                if not unfinished[entity, part, total]:
                    raise InputError(f"the discontinuous mention {name} lacks the part before it", line=first)
                mark = unfinished[entity, part, total].pop()
            if part != total:
                unfinished[entity, part + 1, total].append(mark)
        if not mark.parts:
            found.append(mark)
        mark.parts.append((first, last))
    for (entity, part, total), waiting in unfinished.items():
        if waiting:
            cause = f"the discontinuous mention {entity} lacks part {part} of {total}"
            raise InputError(cause, line=waiting[0].parts[0][0])
    return found


def entity_values(found: Sequence[Mark], fields: Sequence[str]) -> dict[int, str]:
    """The value of Entity on each line that has one: the inverse of `marks`."""
    key = main_layer(fields).entity
    parts = [(*part, index, mark) for mark in found for index, part in enumerate(mark.parts, 1)]
    opening, single, closing = (defaultdict[int, str](str) for _ in range(3))
    for first, last, index, mark in sorted(parts, key=lambda part: (part[0], -part[1])):
        name = f"{mark.values[key]}[{index}/{len(mark.parts)}]" if len(mark.parts) > 1 else mark.values[key]
        values = (name if field == key else mark.values.get(field, "").replace("-", "%2D") for field in fields)
        body = "-".join(values).rstrip("-")
        if first == last:
            single[first] += f"({body})"
        else:
            opening[first] += f"({body}"
            closing[last] = f"{name}){closing[last]}"
    return {
        line: closing[line] + opening[line] + single[line] if line in opening else single[line] + closing[line]
        for line in {*opening, *single, *closing}
    }


def span_of(mark: Mark, extents: Mapping[int, Span]) -> Span | None:
    """A mention's outer bounds, given the words on each line. One made of empty nodes alone has none."""
    start, end = extents[mark.parts[0][0]][0], extents[mark.parts[-1][1]][1]
    limits.check_mention(end - start, mark.parts[0][0])
    return (start, end) if start < end else None


def annotations(
    misc: Misc, extents: Mapping[int, Span], marked: Sequence[Mark], layer: Layer
) -> dict[Span, Annotation]:
    """What one layer says about each mention. Of two with the same span, the first counts."""
    found: dict[Span, Annotation] = {}
    places: dict[tuple[str | None, int | None], Span] = {}  # an entity's mention on a line, and its first of all
    for mark in marked:
        if (span := span_of(mark, extents)) and span not in found:
            entity = mark.values.get(layer.entity) or None
            found[span] = Annotation(entity, unquote(mark.values.get(layer.status, "")) or None)
            places.setdefault((entity, mark.parts[0][0]), span)
            places.setdefault((entity, None), span)
    for attribute, slot in ((layer.bridge, "anchors"), (layer.split, "parts")):
        targets: defaultdict[Span, dict[str, None]] = defaultdict(dict)
        for line, items in misc.items():
            for target, entity in _links(attribute, items[attribute], line) if attribute in items else ():
                if target != entity and (span := places.get((entity, line)) or places.get((entity, None))):
                    targets[span][target] = None
        for span, entities in targets.items():
            found[span] = found[span]._replace(**{slot: tuple(entities)})  # type: ignore[arg-type]
    return found


def _links(attribute: str, value: str, line: int) -> list[tuple[str, str]]:
    matches = [re.fullmatch(r"([^<]+)<([^<:]+)(:.*)?", link) for link in value.split(",")]
    if not all(matches):
        raise InputError(f"cannot read {attribute}={value}: each link must look like e1<e2", line=line)
    return [(match[1], match[2]) for match in matches if match]
