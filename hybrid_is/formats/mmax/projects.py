"""MMAX2 projects without trees, such as ISNotes and ARRAU: NAME.mmax, its words, and a file for each level."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

from hybrid_is.core import limits
from hybrid_is.core.document import Annotation, Document, Sentence, Span, unparsed
from hybrid_is.errors import InputError
from hybrid_is.formats.mmax import isnotes
from hybrid_is.formats.mmax.xml import forms_of, root_of, span_of
from hybrid_is.formats.penn.reader import spaced, unescaped

MENTION_LEVELS = ("entity", "phrase", "coref", "markables", "markable")  # in order of preference
SENTENCE_LEVELS = ("sentence", "sentences", "utterance")
CHAIN_ATTRIBUTES = ("coref_set", "coref_class", "member")
ANCHOR_ATTRIBUTES = (*isnotes.LINKS, "related_phrase", "bridging_antecedent")
_END = re.compile(r"[.!?]+")


def files_of(project: Path) -> dict[str, Path]:
    """The words, and each level by its name, where common_paths.xml says or else where MMAX2 usually has them."""
    with root_of(project.read_bytes(), str(project)) as root:
        words = (root.findtext("words") or "").strip()
    settings = project.with_name("common_paths.xml")
    with root_of(settings.read_bytes() if settings.is_file() else b"<none/>", str(settings)) as root:
        stated = [(root.findtext(name) or "").strip().replace("\\", "/") for name in ("basedata_path", "markable_path")]
        named = {
            level.get("name", ""): (level.text or "").strip().replace("$", project.stem) for level in root.iter("level")
        }
    folders = [project.parent / name for name in (*stated, "Basedata", "basedata", "Markables", "markables")]
    if (found := next((folder / words for folder in folders if (folder / words).is_file()), None)) is None:
        raise InputError(
            f"its words, {words or 'which it does not name'}, are neither beside it nor in Basedata/", str(project)
        )
    files = {"words": found}
    for folder in filter(Path.is_dir, reversed(folders)):
        for path in folder.iterdir():
            if match := re.fullmatch(rf"{re.escape(project.stem)}_([a-zA-Z]+)_level\.xml", path.name):
                files[match[1].lower()] = path
        files |= {name.lower(): folder / file for name, file in named.items() if (folder / file).is_file()}
    return files


def parse(name: str, contents: Mapping[str, tuple[str, bytes]]) -> Document:
    """The words, still to be parsed, with their mentions. `contents` has each file's path and bytes."""

    def markables(level: str) -> list[tuple[Span, Element]]:
        with root_of(contents[level][1], contents[level][0]) as root:
            return [(span_of(each, positions), each) for each in root.iterfind(".//{*}markable")]

    with root_of(contents["words"][1], contents["words"][0]) as root:
        positions, forms = forms_of(root)
    level = next((level for level in SENTENCE_LEVELS if level in contents), None)
    starts = (
        [span[0] for span, _ in markables(level)]
        if level
        else [at + 1 for at, form in enumerate(forms) if _END.fullmatch(form)]
    )
    sentences = tuple(Sentence(*bounds) for bounds in pairwise(sorted({0, *starts, len(forms)})))
    limits.check_sentence(max((sentence.end - sentence.start for sentence in sentences), default=0))
    words = [
        word
        for number, sentence in enumerate(sentences)
        for word in spaced([unparsed(unescaped(form.strip()), number) for form in forms[sentence.start : sentence.end]])
    ]
    document = Document(name, tuple(words), sentences)
    others = [level for level in contents if level not in ("words", *SENTENCE_LEVELS)]
    level = next((level for level in MENTION_LEVELS if level in contents), others[0] if len(others) == 1 else None)
    if level is None and others:
        raise InputError(
            f"no level is named {' or '.join(MENTION_LEVELS[:3])}, so none of {', '.join(others)} holds the mentions"
        )
    annotations = _annotations(markables(level), markables("coref") if "coref" in contents else []) if level else {}
    return replace(document, annotations=annotations).with_mentions(annotations)


def _annotations(mentions: list[tuple[Span, Element]], chained: list[tuple[Span, Element]]) -> dict[Span, Annotation]:
    def chain(markable: Element) -> str | None:
        return next(
            (value for name in CHAIN_ATTRIBUTES if (value := markable.get(name, "empty")) not in ("empty", "")), None
        )

    chains = {span: found for span, markable in (*chained, *mentions) if (found := chain(markable))}
    entities = {markable.get("id", ""): chains.get(span) or markable.get("id", "") for span, markable in mentions}
    annotations: dict[Span, Annotation] = {}
    for span, markable in mentions:
        if markable.get("mention", "yes") == "yes":
            limits.check_mention(span[1] - span[0])
            targets = (
                target.rpartition(":")[2] for name in ANCHOR_ATTRIBUTES for target in markable.get(name, "").split(";")
            )
            anchors = tuple(entities[target] for target in targets if target and target in entities)
            status = isnotes.LABELS.get(isnotes.status_of(markable.attrib))
            annotations.setdefault(span, Annotation(entities[markable.get("id", "")], status, anchors))
    return annotations
