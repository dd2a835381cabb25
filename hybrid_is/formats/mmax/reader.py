"""MMAX documents with PALAVRAS trees, as in Summ-it: NAME.words.xml, .pos.xml, .chunks.xml and .markables.xml."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring
from xml.parsers import expat

from hybrid_is.core import limits
from hybrid_is.core.document import Annotation, Document, Sentence, Span, Word, mentions_at
from hybrid_is.errors import HybridError, InputError, LimitError
from hybrid_is.formats.mmax import palavras
from hybrid_is.formats.mmax.palavras_trees import Chunk, with_tree
from hybrid_is.formats.validation import check_tree

LAYERS = ("words", "pos", "chunks", "markables")
DESCRIPTIONS = ("def-np", "def-pn")
NEW = {"new": "brand-new", "associative": "anchored-new"}
OLD = {"direct": "plain-old", "indirect": "related-old"}
_UTF8_AS_LATIN1 = re.compile("Ã[\x80-\xbf]")


class _Fault(Exception):
    """What is wrong with an element. The fast parser keeps no lines, so the element's is looked up afterwards."""

    def __init__(self, error: HybridError | str, element: Element) -> None:
        self.error = InputError(error) if isinstance(error, str) else error
        self.element = element


def is_mmax(path: Path) -> bool:
    """Whether this is one of the files of an MMAX document."""
    return path.name.endswith(tuple(f".{layer}.xml" for layer in LAYERS))


def read_mmax(path: Path) -> Document:
    """The document that any one of its files belongs to."""
    return parse(path, contents(path))


def contents(path: Path) -> dict[str, bytes]:
    """The bytes of each of a document's files, by layer. The markables may be missing."""
    found = {}
    for layer in LAYERS:
        try:
            with _sibling(path, layer).open("rb") as stream:
                found[layer] = stream.read(limits.DOCUMENT_CHARACTERS + 1)
        except FileNotFoundError:
            if layer != "markables":
                cause = "the file is missing: MMAX needs words.xml, and pos.xml and chunks.xml from the PALAVRAS parser"
                raise InputError(cause, str(_sibling(path, layer))) from None
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", str(_sibling(path, layer))) from None
    return found


def parse(path: Path, contents: Mapping[str, bytes]) -> Document:
    """The document in these files' contents. `path` only names it."""

    def layer(name: str) -> AbstractContextManager[Element]:
        return _root(contents.get(name, b"<markables/>"), str(_sibling(path, name)))

    with layer("words") as root:
        positions, forms = _forms(root)
    with layer("pos") as root:
        analyses = {_position(_required(word, "id"), positions, word): _analysis(word) for word in root.iter("word")}
    with layer("chunks") as root:
        words, sentences = _trees(root, positions, forms, analyses)
    with layer("markables") as root:
        annotations = _annotations(root, positions)
    mentions, contractions = mentions_at(words, annotations), palavras.contractions(words, analyses)
    name = path.name.split(".")[0].encode(errors="replace").decode()
    return Document(name, tuple(words), tuple(sentences), mentions, annotations, contractions, path=str(path))


def _sibling(path: Path, layer: str) -> Path:
    return path.with_name(f"{path.name.rsplit('.', 2)[0]}.{layer}.xml")


@contextmanager
def _root(content: bytes, path: str) -> Iterator[Element]:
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
    except _Fault as fault:
        parser, lines = expat.ParserCreate(), []
        parser.StartElementHandler = lambda *_: lines.append(parser.CurrentLineNumber)
        parser.Parse(content, True)
        raise type(fault.error)(fault.error.cause, path, lines[list(root.iter()).index(fault.element)]) from None


def _check(element: Element, check: Callable[..., None], *arguments: object) -> None:
    try:
        check(*arguments)
    except HybridError as error:
        raise _Fault(error, element) from None


def _required(element: Element, attribute: str) -> str:
    if not (value := element.get(attribute, "").strip()):
        raise _Fault(f"<{element.tag}> has no {attribute}", element)
    return value


def _forms(root: Element) -> tuple[dict[str, int], list[str]]:
    """Each word's position by its id, and the words as written."""
    words = list(root.iter("word"))
    if not words:
        raise _Fault("the file has no <word> elements", root)
    _check(root, limits.check_document, len(words))
    positions: dict[str, int] = {}
    for position, word in enumerate(words):
        name, text = _required(word, "id"), word.text or ""
        if positions.setdefault(name, position) != position:
            raise _Fault(f"two words have the id {name}", word)
        if _UTF8_AS_LATIN1.search(text):
            raise _Fault("the file was saved as UTF-8 but declares another encoding; declare encoding='UTF-8'", word)
        if not text.strip():
            raise _Fault(f"the word {name} is empty", word)
    return positions, [word.text or "" for word in words]


def _position(name: str, positions: Mapping[str, int], element: Element) -> int:
    if (position := positions.get(name)) is None:
        raise _Fault(f"there is no word {name!r} in the words file", element)
    return position


def _span(element: Element, positions: Mapping[str, int]) -> Span:
    """The outer bounds of a span such as word_1..word_3,word_7."""
    if (only := positions.get(element.get("span", ""))) is not None:
        return only, only + 1
    span = _required(element, "span")
    ends = [_position(name.strip(), positions, element) for name in span.replace("..", ",").split(",")]
    if ends != sorted(ends):
        raise _Fault(f"the span {span} runs backwards", element)
    return ends[0], ends[-1] + 1


def _analysis(word: Element) -> palavras.Analysis:
    """The nested tags of a word in pos.xml, flattened."""
    tags, attributes, secondary = [], {}, []
    for element in word[0].iter() if len(word) else ():
        if element.tag.startswith("secondary"):
            secondary.append(element.get("tag", ""))
        else:
            tags.append(element.tag)
            attributes.update(element.attrib)
    return palavras.Analysis("_".join(tags), attributes.pop("canon", ""), tuple(attributes.items()), tuple(secondary))


def _trees(
    root: Element, positions: Mapping[str, int], forms: list[str], analyses: Mapping[int, palavras.Analysis]
) -> tuple[list[Word], list[Sentence]]:
    """The words in their trees. A word between two sentences goes with the first."""
    paragraphs = root.findall("paragraph") or [root]
    found = [(number, sentence) for number, part in enumerate(paragraphs) for sentence in part.iter("sentence")]
    if not found:
        raise _Fault("the file has no <sentence> elements, so there are no syntax trees", root)
    starts = [_span(sentence, positions)[0] for _, sentence in found]
    words: list[Word] = []
    sentences: list[Sentence] = []
    for (paragraph, element), (start, end) in zip(found, pairwise([0, *starts[1:], len(forms)]), strict=True):
        if start >= end:
            raise _Fault("the next sentence does not start after this one", element)
        _check(element, limits.check_sentence, end - start)
        leaves: dict[int, str] = {}
        chunks = _chunks(element, positions, (start, end), leaves, 0)
        tagged = [
            palavras.word(forms[at], analyses.get(at), leaves.get(at, ""), len(sentences)) for at in range(start, end)
        ]
        words += with_tree(palavras.spaced(tagged), start, chunks)
        _check(element, check_tree, words, start, [0] * (end - start))
        sentences.append(Sentence(start, end, paragraph))
    return words, sentences


def _chunks(
    parent: Element, positions: Mapping[str, int], sentence: Span, leaves: dict[int, str], depth: int
) -> list[Chunk]:
    """The chunks inside an element. The form of each innermost one is noted in `leaves`, by its word."""
    _check(parent, limits.check_depth, depth)
    chunks = []
    for element in parent.findall("chunk"):
        function, form = element.get("ext", ""), element.get("form", "")
        if len(element) and (children := _chunks(element, positions, sentence, leaves, depth + 1)):
            chunks.append(Chunk(function, form, children[0].start, children[-1].end, children))
            continue
        start, _ = _span(element, positions)
        if not next(reversed(leaves), sentence[0] - 1) < start < sentence[1]:
            raise _Fault(f"the chunk at {element.get('span')} is out of order or outside its sentence", element)
        leaves[start] = form
        chunks.append(Chunk(function, form, start, start + 1, []))
    return chunks


def _annotations(root: Element, positions: Mapping[str, int]) -> dict[Span, Annotation]:
    """What the markables say. Of two with one span the first counts, and a pointer to nothing is dropped."""
    markables = [(_required(markable, "id"), markable) for markable in root.iterfind(".//{*}markable")]
    entities = {name: markable.get("member") or name for name, markable in markables}
    annotations: dict[Span, Annotation] = {}
    for name, markable in markables:
        start, end = _span(markable, positions)
        _check(markable, limits.check_mention, end - start)
        targets = re.findall(r"[^\s,;]+", markable.get("pointer", ""))
        anchors = tuple(entities[target] for target in targets if target in entities)
        annotations.setdefault((start, end), Annotation(entities[name], _status(markable), anchors))
    return annotations


def _status(markable: Element) -> str | None:
    """Collovini and Vieira's class of a definite description."""
    if markable.get("np_form") not in DESCRIPTIONS:
        return None
    if markable.get("status") == "old":
        return OLD.get(markable.get("is_anaphoric", ""))
    return NEW.get(markable.get("status", ""))
