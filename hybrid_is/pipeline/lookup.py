"""How people name mentions and labels."""

from bisect import bisect_left
from unicodedata import normalize

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document, Span
from hybrid_is.core.scheme import Scheme
from hybrid_is.errors import UsageError, suggestion

MentionName = int | str | Span  # its number, its text, or its bounds


def mentions_named(document: Document, name: MentionName) -> list[int]:
    """The numbers of the mentions that go by a name. Text is matched whole, without regard to case or blanks."""
    if isinstance(name, int):
        return [name] if 0 <= name < len(document.mentions) else []
    if isinstance(name, tuple):
        place = bisect_left(document.mentions, (name[0], -name[1]), key=lambda mention: (mention.start, -mention.end))
        return [place for mention in document.mentions[place : place + 1] if mention.span == name]
    if name.isdecimal() and len(name) < 10 and (numbered := mentions_named(document, int(name))):
        return numbered
    wanted = _folded(name)
    return [
        number for number, mention in enumerate(document.mentions) if _folded(document.text(*mention.span)) == wanted
    ]


def mention_named(document: Document, name: MentionName) -> int:
    """The one mention that goes by a name."""
    numbers = mentions_named(document, name)
    if len(numbers) > 1:
        listed = ", ".join(map(str, numbers[:12])) + ", ..." * (len(numbers) > 12)
        raise UsageError(f"{len(numbers)} mentions of {document.id} read {name!r}; give one's number: {listed}")
    if not numbers:
        raise unknown_mention(document, name)
    return numbers[0]


def with_status(discourse: Discourse, number: int) -> int:
    """The number, if it is that of a mention that gets a status."""
    if not discourse["labelled"][number]:
        text = discourse.document.text(*discourse.mentions[number].span)
        raise UsageError(f"mention {number} ({text!r}) is of a kind that gets no status in {discourse.language.name}")
    return number


def unknown_mention(document: Document, name: MentionName) -> UsageError:
    """The error for a name that no mention has, with the nearest ones."""
    texts = [document.text(*mention.span) for mention in document.mentions]
    help = f"its mentions are numbered 0 to {len(texts) - 1}" if texts else "it has none"
    if isinstance(name, str) and not name.isdecimal():
        near = [f"{number} {text!r}" for number, text in enumerate(texts) if _folded(name) in _folded(text)]
        help = f"these contain it: {', '.join(sorted(near, key=len)[:5])}" if near else help
    return UsageError(f"{document.id} has no mention {name!r}; {help}")


def label_named(scheme: Scheme, name: str) -> str:
    """A label's printed name, from that or from its symbol in rules."""
    labels = {symbol: label for label, symbol in scheme.symbols.items()} | {label: label for label in scheme.labels}
    if name not in labels:
        raise UsageError(f"the scheme {scheme.name} has no label {name!r}; {suggestion(name, scheme.labels)}")
    return labels[name]


def _folded(text: str) -> str:
    return "".join(normalize("NFC", text).casefold().split())
