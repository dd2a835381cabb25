"""Writing CoNLL-U: a document with its own annotation, or with a labelling laid over what it was read from."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from hybrid_is.core.document import Annotation, Document, Mention, Span
from hybrid_is.core.labelling import Labelling
from hybrid_is.formats.conllu import corefud
from hybrid_is.formats.conllu.corefud import GOLD, PREDICTED, Layer, Mark, escape
from hybrid_is.formats.conllu.lines import one_line, plain_lines
from hybrid_is.formats.conllu.reader import DECLARATION, NEWDOC, Sheet, scan

_FIELDS = ("eid", "etype", "head", "infstat")
_MARKER = re.compile(rf"#\s*{PREDICTED}\s*=")


def write(document: Document) -> str:
    """The document's words, trees, mentions and annotation."""
    sheet = scan("\n".join(plain_lines(document)))
    if not document.mentions:
        return _text(sheet, [], _FIELDS, {})
    layer, prefix = corefud.main_layer(_FIELDS), _prefix(document)
    marks = _new_marks(sheet, document.mentions)
    known = {annotation.entity for annotation in document.annotations.values()}
    fresh = _fresh_names(prefix, known)
    annotations = {}
    for span in marks:
        annotation = document.annotations.get(span, Annotation())
        annotations[span] = annotation._replace(
            entity=annotation.entity or next(fresh),
            anchors=tuple(entity for entity in annotation.anchors if entity in known),
            parts=tuple(entity for entity in annotation.parts if entity in known),
        )
    return _text(sheet, list(marks.values()), _FIELDS, _annotate(marks, annotations, layer))


def write_labelling(labelling: Labelling) -> str:
    """The input with the labelling as its annotation. The annotation that it had moves to the gold fields."""
    document = labelling.document
    sheet = scan("\n".join(document.conllu) or write(_as_given(document)))
    given = corefud.marks(sheet.misc, sheet.fields)
    fields = list(sheet.fields) if given or "global.Entity" in sheet.comments else list(_FIELDS[:3])
    layer = corefud.main_layer(fields)
    if given and PREDICTED not in sheet.comments:
        has_status = layer.status in fields and (document.conllu or any(layer.status in mark.values for mark in given))
        fields += [layer.status, *[GOLD.status] * bool(has_status), GOLD.entity]
        _move_to_gold(sheet, given, layer)
    marks: dict[Span, Mark] = {}
    zeros = []  # mentions on empty nodes, which get no status
    for mark in given:
        mark.values.update({layer.entity: mark.values.get(GOLD.entity) or "", layer.status: ""})
        if span := corefud.span_of(mark, sheet.extents):
            marks.setdefault(span, mark)
        elif mark.values[layer.entity]:
            zeros.append(mark)
    marks |= _new_marks(sheet, [mention for mention in document.mentions if mention.span not in marks])
    links = _annotate(marks, _predictions(labelling, marks, zeros, layer), layer)
    sheet.comments["newdoc id"] = one_line(document.id)
    marker = f"# {PREDICTED} = hybrid-is, model {one_line(labelling.model)}, method {labelling.method}"
    return _text(sheet, [*marks.values(), *zeros], list(dict.fromkeys([*fields, layer.status])), links, marker)


def _as_given(document: Document) -> Document:
    """A document from another format with its own mentions, and with ids that no other document has."""
    prefix = _prefix(document)
    annotations = {
        span: Annotation(entity and prefix + entity, status, *(tuple(prefix + name for name in ids) for ids in links))
        for span, (entity, status, *links) in document.annotations.items()
    }
    return replace(document, annotations=annotations).with_mentions(annotations)


def _move_to_gold(sheet: Sheet, marks: Sequence[Mark], layer: Layer) -> None:
    for mark in marks:
        mark.values.update({GOLD.entity: mark.values[layer.entity], GOLD.status: mark.values.get(layer.status, "")})
    for line, items in sheet.misc.items():
        for old, new in ((layer.bridge, GOLD.bridge), (layer.split, GOLD.split)):
            if old in items:
                sheet.lines[line] = re.sub(rf"(?<=[\t|]){old}=(?=[^\t]*$)", f"{new}=", sheet.lines[line])


def _predictions(
    labelling: Labelling, marks: Mapping[Span, Mark], zeros: Sequence[Mark], layer: Layer
) -> dict[Span, Annotation]:
    """The predicted chains as entities. Where the input has chains, each id goes to the first chain that had it."""
    own = {span: mark.values.get(layer.entity, "") for span, mark in marks.items()}
    counts = Counter(filter(None, [*own.values(), *(mark.values[layer.entity] for mark in zeros)]))
    unclaimed = set(counts) if len(counts) < counts.total() else set()
    fresh = _fresh_names(_prefix(labelling.document) * (layer.entity == "eid"), set(counts))
    decisions = {decision.mention.span: decision for decision in labelling.decisions}
    found: dict[Span, Annotation] = {}
    for span in sorted(marks, key=lambda span: (span[0], -span[1])):
        if (decision := decisions.get(span)) is None:
            found[span] = Annotation(own[span] or next(fresh))
            unclaimed.discard(own[span])
            continue
        targets = tuple(dict.fromkeys(found[other.span].entity or "" for other in decision.antecedents))
        if decision.link != "bridge" and len(targets) == 1:
            found[span] = Annotation(targets[0], decision.label)
            continue
        entity = own[span] if own[span] in unclaimed else next(fresh)
        unclaimed.discard(entity)
        anchors, parts = (targets, ()) if decision.link == "bridge" else ((), targets)
        found[span] = Annotation(entity, decision.label, anchors, parts)
    return found


def _prefix(document: Document) -> str:
    """CorefUD's ids hold for a whole file, so new ones start with the document's."""
    return re.sub(r"\W", "_", document.id) + "_e"


def _fresh_names(prefix: str, taken: set[str] | set[str | None]) -> Iterator[str]:
    return (name for number in range(1, 10**9) if (name := f"{prefix}{number}") not in taken)


def _new_marks(sheet: Sheet, mentions: Sequence[Mention]) -> dict[Span, Mark]:
    """Marks with a head field, which counts empty nodes too."""
    nodes = [line for line in sheet.extents if "-" not in sheet.lines[line].split("\t", 1)[0]]
    places = [place for place, line in enumerate(nodes) if sheet.extents[line][0] < sheet.extents[line][1]]
    return {
        (start, end): Mark(
            {"head": str(places[head] - places[start] + 1)}, [(nodes[places[start]], nodes[places[end - 1]])]
        )
        for start, end, head in mentions
    }


def _annotate(
    marks: Mapping[Span, Mark], annotations: Mapping[Span, Annotation], layer: Layer
) -> dict[tuple[int, str], list[str]]:
    """Put entities and statuses into the marks, and give the links of each line and attribute."""
    links = defaultdict(list)
    for span, (entity, status, anchors, parts) in annotations.items():
        marks[span].values.update({layer.entity: escape(entity or ""), layer.status: escape(status or "")})
        for attribute, targets in ((layer.bridge, anchors), (layer.split, parts)):
            for target in targets:
                links[marks[span].parts[0][0], attribute].append(f"{escape(target)}<{escape(entity or '')}")
    return links


def _text(
    sheet: Sheet, marks: Sequence[Mark], fields: Sequence[str], links: Mapping[tuple[int, str], list[str]], *notes: str
) -> str:
    """The sheet's lines with these mentions and links in place of its own."""
    layer, entities = corefud.main_layer(fields), corefud.entity_values(marks, fields)
    newdoc = next(filter(NEWDOC.match, sheet.lines.values()), "")
    lines = [newdoc if "=" in newdoc else f"# newdoc id = {sheet.id}"]
    lines += [f"# global.Entity = {'-'.join(fields)}", *notes] if marks or notes else []
    for number, line in sheet.lines.items():
        if number in sheet.extents:
            columns, _, misc = line.rpartition("\t")
            values = {name: ",".join(links.get((number, name), ())) for name in (layer.bridge, layer.split)}
            lines.append(f"{columns}\t{_misc(misc, values | {'Entity': entities.get(number, '')})}")
        elif not any(pattern.match(line) for pattern in (NEWDOC, DECLARATION, _MARKER)):
            lines.append(line)
    return "\n".join(lines) + "\n"


def _misc(cell: str, values: Mapping[str, str]) -> str:
    """A MISC cell with these attributes set or, where empty, removed. Items that were in order stay so."""
    items = [item for item in cell.split("|") if item != "_" and item.split("=")[0] not in values]
    for item in (f"{name}={value}" for name, value in values.items() if value):
        items.insert(next((place for place, other in enumerate(items) if other > item), len(items)), item)
    return "|".join(items) or "_"
