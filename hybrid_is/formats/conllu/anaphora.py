"""CoNLL-UA, the format of Universal Anaphora: CoNLL-U with further columns, and often without trees."""

import re
from dataclasses import replace

from hybrid_is.core import limits
from hybrid_is.core.document import Annotation, Document, Span
from hybrid_is.errors import InputError
from hybrid_is.formats.brackets import stretches
from hybrid_is.formats.conllu import reader
from hybrid_is.formats.conllu.corefud import attributes

COLUMNS = re.compile(r"#\s*global\.columns\s*=(.*)")
STANDARD = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
USUAL = (*STANDARD, "IDENTITY", "BRIDGING", "DISCOURSE_DEIXIS", "REFERENCE", "NOM_SEM")
_OPENING = re.compile(r"\(([^()]*)")


def parse(text: str, name: str, first_line: int = 1) -> Document:
    """One document, with the mentions and chains of IDENTITY and the anchors of BRIDGING."""
    declared = COLUMNS.search(text)
    names = declared[1].split() if declared else USUAL
    lines, rows = [], {}
    for number, line in enumerate(text.split("\n"), first_line):
        if line.strip() and not line.lstrip().startswith("#"):
            cells = line.strip().split("\t" if line.count("\t") == len(names) - 1 else None)
            if len(cells) != len(names) and (declared or len(cells) <= len(STANDARD)):
                raise InputError(f"the file has {len(names)} columns, but this line has {len(cells)}", line=number)
            rows[number] = dict(zip(names, cells, strict=False))
            line = "\t".join(rows[number].get(column, "_") for column in STANDARD)
        lines.append("# columns" if COLUMNS.match(line) else line)
    document = reader.parse("\n".join(lines), name, first_line)
    if "IDENTITY" not in names:
        return replace(document, conllu=())
    annotations = _annotations(rows, reader.scan("\n".join(lines), first_line).extents)
    return replace(document, annotations=annotations, conllu=()).with_mentions(annotations)


def _annotations(rows: dict[int, dict[str, str]], extents: dict[int, Span]) -> dict[Span, Annotation]:
    """A mention opens with its attributes, as in `(EntityID=1|MarkableID=m1`, and closes as `m1)`."""
    entities: dict[str, str] = {}

    def by_name(match: re.Match[str]) -> str:
        values = attributes(match[1])
        markable = values.get("MarkableID", "").replace("-", "_")
        entities[markable] = values.get("EntityID") or markable
        return f"({markable}"

    cells = [(line, _OPENING.sub(by_name, row["IDENTITY"])) for line, row in rows.items() if row["IDENTITY"] != "_"]
    anchors: dict[str, list[str]] = {}
    for row in rows.values():
        for values in map(attributes, _OPENING.findall(row.get("BRIDGING", ""))):
            anchor = entities.get(values.get("MentionAnchor", "").replace("-", "_")) or values.get("EntityAnchor")
            anchors.setdefault(values.get("MarkableID", "").replace("-", "_"), []).extend([anchor] if anchor else [])
    found: dict[Span, Annotation] = {}
    for markable, _, first, last in stretches((line, cell.replace("-", "_")) for line, cell in cells):
        limits.check_mention(extents[last][1] - extents[first][0], first)
        found.setdefault(
            (extents[first][0], extents[last][1]),
            Annotation(entities[markable], None, tuple(anchors.get(markable, ()))),
        )
    return found
