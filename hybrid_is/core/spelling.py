"""Words as the scorers read them, whatever a word processor did to them."""

import unicodedata
from functools import lru_cache

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"  # soft hyphens and characters of no width
_PLAIN = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"} | dict.fromkeys(INVISIBLE)
)
_STRAIGHT = str.maketrans("‘’ʼ“”‐‑", "'''\"\"--")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """With composed accents, and without ligatures and invisible characters."""
    return unicodedata.normalize("NFC", text.translate(_PLAIN)) or text


def straight(text: str) -> str:
    """With the quotation marks and hyphens that parsers were trained on. The length stays the same."""
    return text.translate(_STRAIGHT)
