"""The stand-off files of ISNotes: MMAX markables that count the words of an OntoNotes text from 1."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.parsers import expat

from hybrid_is.errors import InputError, suggestion

SUFFIX = "_entity_level.xml"
LABELS = {
    "old": "old",
    "mediated/world_knowledge_or_text": "mediated/knowledge",
    "mediated/syntactic": "mediated/synt",
    "mediated/aggregate": "mediated/aggregate",
    "mediated/func": "mediated/func",
    "mediated/comparative": "mediated/comparative",
    "mediated/bridging": "mediated/bridging",
    "new": "new",
}
LINKS = (
    "bridged_from",
    "second_bridged_from",
    "third_bridged_from",
    "comp_from",
    "additional_bridging_link",
    "other_links",
)

_SPAN = re.compile(r"word_([1-9]\d{0,8})(?:\.\.word_([1-9]\d{0,8}))?")


class Markable(NamedTuple):
    """A marked span, counted from 0 with its end exclusive."""

    start: int
    end: int
    label: str | None  # None for what is no mention, such as a clause marked only to be an antecedent
    antecedents: tuple[str, ...]  # the markables that it is bridged to or compared with
    line: int


def read_isnotes(path: Path) -> dict[str, Markable]:
    """One text's markables, by their ids."""
    markables: dict[str, Markable] = {}
    parser = expat.ParserCreate()

    def element(name: str, attributes: dict[str, str]) -> None:
        if name == "markable":
            markables[attributes.get("id", "")] = _markable(attributes, str(path), parser.CurrentLineNumber)

    parser.StartElementHandler = element
    try:
        parser.Parse(path.read_bytes(), True)
    except (expat.ExpatError, LookupError, ValueError):  # the latter two for an encoding that expat lacks
        cause = f"not well-formed XML: {expat.ErrorString(parser.ErrorCode)}"
        raise InputError(cause, str(path), parser.ErrorLineNumber) from None
    if not any(markable.label for markable in markables.values()):
        raise InputError("no markable is a mention: expected an ISNotes label file", str(path))
    for markable in markables.values():
        if missing := set(markable.antecedents).difference(markables):
            raise InputError(f"the antecedent {min(missing)} is not in the file", str(path), markable.line)
    return markables


def status_of(attributes: dict[str, str]) -> str:
    status = attributes.get("information_status", "")
    return f"{status}/{attributes.get('mediated_type', '')}" if status == "mediated" else status


def _markable(attributes: dict[str, str], path: str, line: int) -> Markable:
    span = _SPAN.fullmatch(written := attributes.get("span", ""))
    if span is None or int(span[1]) > int(span[2] or span[1]):
        raise InputError(f"expected a span such as word_3 or word_3..word_7, not {written!r}", path, line)
    label = None
    if attributes.get("mention") == "yes" and (label := LABELS.get(status := status_of(attributes))) is None:
        raise InputError(f"unknown information status {status!r}: {suggestion(status, LABELS)}", path, line)
    antecedents = tuple(attributes[link] for link in LINKS if attributes.get(link, "empty") != "empty")
    return Markable(int(span[1]) - 1, int(span[2] or span[1]), label, antecedents, line)
