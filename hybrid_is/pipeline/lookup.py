"""How people name mentions and labels."""

import re
from bisect import bisect_left, bisect_right
from operator import itemgetter

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document, Span
from hybrid_is.core.pins import Characters, MentionName
from hybrid_is.core.scheme import Scheme
from hybrid_is.core.spelling import plain, straight
from hybrid_is.errors import UsageError, suggestion

_BOUNDS = re.compile(r"(\d{1,9})\.\.(\d{1,9})")


def bounds_named(document: Document, name: MentionName) -> Span | None:
    """The words that a name gives by their bounds, as in `9..11`, or by their characters."""
    if isinstance(name, Characters):
        if not document.offsets:
            raise UsageError(f"{document.id} has no running text, so its mentions go by words and not by characters")
        return bisect_right(document.offsets, name.start, key=itemgetter(1)), bisect_left(
            document.offsets, name.end, key=itemgetter(0)
        )
    if isinstance(name, str) and (match := _BOUNDS.fullmatch(name)):
        return int(match[1]), int(match[2])
    return name if isinstance(name, tuple) else None


def words_named(document: Document, text: str) -> Span:
    """The one stretch of words, mention or not, that reads so."""
    wanted, forms, found = _folded(text), [_folded(word.form) for word in document.words], []
    for start in (at for at, form in enumerate(forms) if wanted.startswith(form)):
        ends = range(start + 1, min(start + len(wanted), len(forms)) + 1)
        found += [(start, end) for end in ends if "".join(forms[start:end]) == wanted][:1]
    if len(found) != 1:
        places = ", ".join(f"{start}..{end}" for start, end in found[:12])
        raise UsageError(
            f"{text!r} stands {len(found)} times in {document.id}; give one's bounds: {places}"
            if found
            else f"{document.id} has no words {text!r}"
        )
    return found[0]


def mentions_named(document: Document, name: MentionName) -> list[int]:
    """The numbers of the mentions that go by a name. Text is matched whole, without regard to case or blanks."""
    if isinstance(name, int):
        return [name] if 0 <= name < len(document.mentions) else []
    if span := bounds_named(document, name):
        place = bisect_left(document.mentions, (span[0], -span[1]), key=lambda mention: (mention.start, -mention.end))
        return [place for mention in document.mentions[place : place + 1] if mention.span == span]
    assert isinstance(name, str)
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
        listed = ", ".join([*map(str, numbers[:12]), *(["..."] if len(numbers) > 12 else [])])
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
    name = name if name in labels else {label.lower(): label for label in labels}.get(name.lower(), name)
    if name not in labels:
        raise UsageError(f"the scheme {scheme.name} has no label {name!r}; {suggestion(name, scheme.labels)}")
    return labels[name]


def _folded(text: str) -> str:
    return "".join(straight(plain(text)).casefold().split())
