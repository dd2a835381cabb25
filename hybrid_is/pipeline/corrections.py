"""A person's corrections, as written on the command line or in a file."""

import csv
import json
import os
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document
from hybrid_is.core.scheme import Scheme
from hybrid_is.errors import UsageError
from hybrid_is.pipeline.lookup import MentionName, label_named, mention_named, mentions_named, with_status

FORMS = "MENTION=LABEL or DOC:MENTION=LABEL, such as 3=old"


class Pin(NamedTuple):
    """A label for a mention, and where that was written."""

    mention: MentionName  # as text, it may start with a document's id and a colon
    label: str
    document: str | None = None
    path: str | None = None
    line: int | None = None

    @property
    def may_name_document(self) -> bool:
        return self.document is not None or ":" in str(self.mention)

    def within(self, document: Document) -> MentionName | None:
        """The mention's name, unless the pin is for another document."""
        if self.document is not None or not isinstance(self.mention, str):
            return self.mention if self.document in (None, document.id) else None
        if self.mention.startswith(f"{document.id}:"):
            return self.mention.removeprefix(f"{document.id}:")
        return self.mention if ":" not in self.mention or mentions_named(document, self.mention) else None


Pins = Mapping[Any, str] | Sequence[Pin]  # a mapping goes from a MentionName to a label


def read_pins(values: Iterable[str]) -> tuple[Pin, ...]:
    """Each value is a pin, or a file of pins, or of edited rows from `solve` as JSON Lines or CSV."""
    pins: list[Pin] = []
    for value in values:
        if os.path.exists(value):  # noqa: PTH110  (pathlib raises for a text too long to be a name)
            pins += _pins_in(value)
        elif "=" in value:
            pins.append(_written(value))
        else:
            raise UsageError(f"the pin {value!r} is neither a file nor of the form {FORMS}")
    return tuple(pins)


def pinned_labels(pins: Pins, discourse: Discourse, scheme: Scheme) -> dict[int, str]:
    """The printed label for each pinned mention's number. Of two pins on one mention, the later counts."""
    found = {}
    for pin in starmap(Pin, pins.items()) if isinstance(pins, Mapping) else pins:
        name = pin.mention if isinstance(pins, Mapping) else pin.within(discourse.document)
        if name is not None:
            try:
                number = with_status(discourse, mention_named(discourse.document, name))
                found[number] = label_named(scheme, pin.label)
            except UsageError as error:
                raise UsageError(error.cause, pin.path, pin.line) from None
    return found


def unapplied(pins: Sequence[Pin], applied: Collection[int]) -> list[str]:
    """A warning where a file has pins for documents that the input lacks. On the command line that is an error."""
    left = [pin for place, pin in enumerate(pins) if place not in applied]
    for pin in left:
        if pin.path is None:
            raise UsageError(f"the pin {pin.mention}={pin.label} names no document or mention of the input")
    first = f"the first is in {left[0].path}, line {left[0].line}" if left else ""
    return [f"{len(left):,} of the pins are for documents that were not solved; {first}"] if left else []


def _pins_in(path: str) -> Iterator[Pin]:
    try:
        lines = Path(path).read_text("utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise UsageError("this is not UTF-8 text; save the file with the encoding UTF-8", path) from None
    if "label" in lines[0].replace('"', "").split(",") and "=" not in lines[0]:
        rows = csv.DictReader(lines)
        yield from (_row(row, path, rows.line_num) for row in rows if any(row.values()))
        return
    for number, line in enumerate(map(str.strip, lines), 1):
        if line.startswith("{"):
            try:
                yield _row(json.loads(line), path, number)
            except json.JSONDecodeError as error:
                raise UsageError(f"this is not JSON: {error.msg} at column {error.colno}", path, number) from None
        elif line and not line.startswith("#"):
            yield _written(line, path, number)


def _written(text: str, path: str | None = None, line: int | None = None) -> Pin:
    mention, _, label = map(str.strip, text.rpartition("="))
    if not mention or not label:
        raise UsageError(f"the pin {text[:80]!r} is not of the form {FORMS}", path, line)
    return Pin(mention, label, None, path, line)


def _row(row: Mapping[str, Any], path: str, line: int) -> Pin:
    try:
        mention = (int(row["start"]), int(row["end"])) if "start" in row else int(row["id"])
        return Pin(mention, row["label"].strip(), str(row["doc"]) if row.get("doc") else None, path, line)
    except (KeyError, ValueError, TypeError, AttributeError, OverflowError):
        raise UsageError("a pin needs a label, and whole numbers for start and end or for id", path, line) from None
