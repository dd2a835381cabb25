"""The corrections file of a review: JSON Lines of pins, each with the number of the edit that made it."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from hybrid_is.core.files import Place, output
from hybrid_is.core.pins import Pin
from hybrid_is.errors import UsageError
from hybrid_is.formats.corrections.pins import pin_of, row_of


class Journal:
    """The file is the only state. It is read for every request, and replaced whole for every edit."""

    def __init__(self, path: Place) -> None:
        self.path = Path(path)

    def pins(self) -> list[Pin]:
        return [pin_of(row, str(self.path), line) for line, row in self._rows().items()]

    def edits(self, document: str) -> int:
        return len({row["edit"] for row in self._rows().values() if row.get("doc") == document})

    def add(self, pins: Sequence[Pin]) -> None:
        rows = list(self._rows().values())
        edit = 1 + max((row["edit"] for row in rows), default=0)
        self._write([*rows, *(row_of(pin) | {"edit": edit} for pin in pins)])

    def undo(self, document: str) -> list[Pin]:
        """Drop a document's last edit, and return its pins."""
        rows = list(self._rows().values())
        last = max((row["edit"] for row in rows if row.get("doc") == document), default=None)
        dropped = [row for row in rows if (row.get("doc"), row["edit"]) == (document, last)]
        self._write([row for row in rows if row not in dropped])
        return list(map(pin_of, dropped))

    def check(self) -> None:
        """Find out before the first edit that the file is another's, or cannot be written."""
        self._write(list(self._rows().values()))

    def _rows(self) -> dict[int, dict[str, Any]]:
        rows = {}
        text = self.path.read_text("utf-8-sig", errors="replace") if self.path.exists() else ""
        for number, line in enumerate(text.split("\n"), 1):
            try:
                if line.strip():
                    rows[number] = row = json.loads(line)
                    row["edit"] = int(row["edit"])
            except (ValueError, TypeError, KeyError):
                cause = "this is no corrections file of `review`; name a new one with -o, and give this one as --pin"
                raise UsageError(cause, str(self.path), number) from None
        return rows

    def _write(self, rows: Sequence[dict[str, Any]]) -> None:
        with output(self.path) as stream:
            stream.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
