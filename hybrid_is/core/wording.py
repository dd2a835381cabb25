"""Counts and excerpts, as messages and tables word them."""

from collections.abc import Sequence

from hybrid_is.core.document import Document, Mention


def counted(number: int, noun: str) -> str:
    """Such as `1 mention` or `2,400 mentions`."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """Such as `a, b and c`."""
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}" if len(names) > 1 else "".join(names)


def shortened(text: str, size: int = 48) -> str:
    """The text, with its middle left out if it is longer than this."""
    if len(text) <= size:
        return text
    start, end = text[: size - size // 3 - 3], text[-(size // 3) :]
    return f"{start.rpartition(' ')[0] or start} … {end.partition(' ')[2] or end}"


def around(document: Document, mention: Mention, reach: int = 12) -> tuple[str, str, str]:
    """The nearest words of its sentence before a mention, the mention in brackets, and the words after it."""
    first = document.sentences[document.words[mention.start].sentence].start
    last = document.sentences[document.words[mention.end - 1].sentence].end
    start, end = max(first, mention.start - reach), min(last, mention.end + reach)
    before = "".join(token for _, token in document.tokens(start, mention.start))
    after = (" " if document.words[mention.end - 1].space_after else "") + document.text(mention.end, end)
    bracketed = f"[{shortened(document.text(*mention.span), 200)}]"
    return f"… {before}" if start > first else before, bracketed, f"{after} …" if end < last else after
