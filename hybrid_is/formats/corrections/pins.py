"""Corrections as written on the command line, in a file of pins, or as JSON Lines."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hybrid_is.core.pins import Characters, MentionName, Pin
from hybrid_is.errors import InputError, UsageError
from hybrid_is.formats.corrections import sheet

FORMS = "MENTION=LABEL or DOC:MENTION=LABEL, such as 3=old, 3=old->1, 3=delete or '+the old mill=new'"


def read_pins(
    values: Iterable[str | os.PathLike[str]], *, on_note: Callable[[str], object] = lambda note: None
) -> tuple[Pin, ...]:
    """Read corrections, for `solve`, `Engine.solve` and `train`. Of two for one mention, the later counts.

    Args:
        values: each a pin such as "3=old->1", or a file: of pins, of `review`'s corrections, or `solve`'s CSV or JSON
            Lines after editing.
        on_note: called with a sentence that says how many rows of a spreadsheet were taken.
    """
    pins: list[Pin] = []
    for value in map(str, [values] if isinstance(values, str | os.PathLike) else values):
        if os.path.exists(value):  # noqa: PTH110  (pathlib raises for a text too long to be a name)
            pins += _pins_in(value, on_note)
        elif "=" in value:
            pins.append(_written(value))
        else:
            raise UsageError(f"the pin {value!r} is neither a file nor of the form {FORMS}")
    return tuple(pins)


def _pins_in(path: str, on_note: Callable[[str], object]) -> Iterator[Pin]:
    try:
        text = Path(path).read_text("utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    if (rows := sheet.rows_of(text.splitlines(keepends=True))) is not None:
        pins = list(sheet.pins_in(rows, path))
        if (taken := len({pin.line for pin in pins})) < len(rows):
            on_note(f"{path}: {taken:,} of {len(rows):,} rows are edited or confirmed, and the solver decides the rest")
        yield from pins
        return
    if "\ufffd" in text or "\0" in text:
        raise UsageError("this is not UTF-8 text; save the file with the encoding UTF-8, or as CSV", path)
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if line.startswith("{"):
            try:
                yield pin_of(json.loads(line), path, number)
            except json.JSONDecodeError as error:
                raise UsageError(f"this is not JSON: {error.msg} at column {error.colno}", path, number) from None
        elif line and not line.startswith("#"):
            yield _written(line, path, number)


def _written(text: str, path: str | None = None, line: int | None = None) -> Pin:
    mention, _, answer = map(str.strip, text.rpartition("="))
    label, arrow, targets = map(str.strip, answer.partition("->"))
    if not mention or not (targets if arrow else label):
        raise UsageError(f"the pin {text[:80]!r} is not of the form {FORMS}", path, line)
    link = None if not arrow else () if targets.lower() in sheet.NOTHING else tuple(map(str.strip, targets.split("+")))
    if label == sheet.DELETE:
        return Pin(mention, None, None, path, line, action="delete")
    unmarked = re.sub(r"(^|:)\+(?=\S)", r"\1", mention, count=1)
    return Pin(
        unmarked, None if label in ("", "?") else label, None, path, line, link, "set" if unmarked == mention else "add"
    )


def pin_of(row: Mapping[str, Any], path: str | None = None, line: int | None = None) -> Pin:
    """A row of JSON Lines. An empty list of antecedents removes a link only where `link` shows that there was one."""
    try:
        mention: MentionName
        if "start" in row:
            mention = int(row["start"]), int(row["end"])
        else:
            mention = (
                Characters(int(row["char_start"]), int(row["char_end"])) if "char_start" in row else int(row["id"])
            )
        label, action = row["label"].strip() if row.get("label") is not None else None, row.get("action", "set")
        link = tuple((int(start), int(end)) for start, end in row.get("antecedents") or ()) or (
            () if row.get("link") else None
        )
        if action not in ("set", "add", "delete") or (not label and link is None and "action" not in row):
            raise ValueError
    except (KeyError, ValueError, TypeError, AttributeError, OverflowError):
        raise UsageError("a pin needs a label, and whole numbers for start and end or for id", path, line) from None
    document = str(row["doc"]) if row.get("doc") else None
    if label == sheet.DELETE:
        label, action = None, "delete"
    text = row.get("text") if "action" in row else None
    return Pin(mention, label, document, path, line, link, action, ("file",) if row.get("overrule") else (), text)


def row_of(pin: Pin) -> dict[str, Any]:
    """The row that `pin_of` reads back, for a pin whose mentions go by their bounds."""
    assert isinstance(pin.mention, tuple)
    row = {"doc": pin.document, "start": pin.mention[0], "end": pin.mention[1], "text": pin.text, "action": pin.action}
    link = {} if pin.link is None else {"link": True, "antecedents": pin.link}
    return row | ({"label": pin.label} if pin.label else {}) | link | ({"overrule": True} if "file" in pin.kept else {})
