"""What MMAX's XML files share: words, spans over them, and faults with their lines."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from hybrid_is.core import limits
from hybrid_is.core.document import Span
from hybrid_is.errors import HybridError, InputError, LimitError

_UTF8_AS_LATIN1 = re.compile("Ã[\x80-\xbf]")


class Fault(Exception):
    """What is wrong with an element. The fast parser keeps no lines, so the element's is looked up afterwards."""

    def __init__(self, error: HybridError | str, element: Element) -> None:
        self.error = InputError(error) if isinstance(error, str) else error
        self.element = element


@contextmanager
def root_of(content: bytes, path: str) -> Iterator[Element]:
    """A file's root element. A fault found in using it gets its file and line."""
    if len(content) > limits.DOCUMENT_CHARACTERS:
        raise LimitError(f"the file is larger than the limit of {limits.DOCUMENT_CHARACTERS:,} bytes", path)
    try:
        root = fromstring(content)
    except ParseError as error:
        cause = f"this is not well-formed XML in the encoding that it declares: {expat.ErrorString(error.code)}"
        raise InputError(cause, path, error.position[0]) from None
    except (LookupError, ValueError) as error:
        raise InputError(f"the declared encoding cannot be read ({error}); use UTF-8", path, 1) from None
    try:
        yield root
    except Fault as fault:
        parser, lines = expat.ParserCreate(), []
        parser.StartElementHandler = lambda *_: lines.append(parser.CurrentLineNumber)
        parser.Parse(content, True)
        raise type(fault.error)(fault.error.cause, path, lines[list(root.iter()).index(fault.element)]) from None


def check(element: Element, test: Callable[..., None], *arguments: object) -> None:
    try:
        test(*arguments)
    except HybridError as error:
        raise Fault(error, element) from None


def attribute_of(element: Element, attribute: str) -> str:
    if not (value := element.get(attribute, "").strip()):
        raise Fault(f"<{element.tag}> has no {attribute}", element)
    return value


def forms_of(root: Element) -> tuple[dict[str, int], list[str]]:
    """Each word's position by its id, and the words as written."""
    words = list(root.iter("word"))
    if not words:
        raise Fault("the file has no <word> elements", root)
    check(root, limits.check_tokens, len(words))
    positions: dict[str, int] = {}
    for position, word in enumerate(words):
        name, text = attribute_of(word, "id"), word.text or ""
        if positions.setdefault(name, position) != position:
            raise Fault(f"two words have the id {name}", word)
        if _UTF8_AS_LATIN1.search(text):
            raise Fault("the file was saved as UTF-8 but declares another encoding; declare encoding='UTF-8'", word)
        if not text.strip():
            raise Fault(f"the word {name} is empty", word)
    return positions, [word.text or "" for word in words]


def position_of(name: str, positions: Mapping[str, int], element: Element) -> int:
    if (position := positions.get(name)) is None:
        raise Fault(f"there is no word {name!r} in the words file", element)
    return position


def span_of(element: Element, positions: Mapping[str, int]) -> Span:
    """The outer bounds of a span such as word_1..word_3,word_7."""
    if (only := positions.get(element.get("span", ""))) is not None:
        return only, only + 1
    span = attribute_of(element, "span")
    ends = [position_of(name.strip(), positions, element) for name in span.replace("..", ",").split(",")]
    if ends != sorted(ends):
        raise Fault(f"the span {span} runs backwards", element)
    return ends[0], ends[-1] + 1
