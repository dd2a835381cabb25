"""MMAX documents with PALAVRAS trees, as in Summ-it: NAME.words.xml, .pos.xml, .chunks.xml and .markables.xml."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from xml.parsers import expat

from hybrid_is import limits
from hybrid_is.document import Annotation, Document, Sentence, Span, Word, mentions_at
from hybrid_is.errors import HybridError, InputError, LimitError
from hybrid_is.formats import palavras
from hybrid_is.formats.checking import check_tree
from hybrid_is.formats.palavras_trees import Chunk, with_tree

LAYERS = ("words", "pos", "chunks", "markables")
DESCRIPTIONS = ("def-np", "def-pn")
NEW = {"new": "brand-new", "associative": "anchored-new"}
OLD = {"direct": "plain-old", "indirect": "related-old"}
_UTF8_AS_LATIN1 = re.compile("Ã[\x80-\xbf]")


@dataclass(slots=True)
class Element:
    """An XML element that knows its line."""

    tag: str
    attributes: dict[str, str]
    line: int
    text: str = ""
    children: list["Element"] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        if not (value := self.attributes.get(name, "").strip()):
            raise InputError(f"<{self.tag}> has no {name}", line=self.line)
        return value

    def all(self, tag: str) -> Iterator["Element"]:
        """The outermost elements of this kind below it."""
        for child in self.children:
            yield from (child,) if child.tag == tag else child.all(tag)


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

    @contextmanager
    def layer(name: str) -> Iterator[Element]:
        try:
            yield _elements(contents.get(name, b"<markables/>"), with_text=name == "words")
        except HybridError as error:
            raise type(error)(error.cause, str(_sibling(path, name)), error.line) from None

    with layer("words") as root:
        positions, forms = _forms(root)
    with layer("pos") as root:
        analyses = {_position(word["id"], positions, word): _analysis(word) for word in root.all("word")}
    with layer("chunks") as root:
        words, sentences = _trees(root, positions, forms, analyses)
    with layer("markables") as root:
        annotations = _annotations(root, positions)
    mentions, contractions = mentions_at(words, annotations), palavras.contractions(words, analyses)
    name = path.name.split(".")[0].encode(errors="replace").decode()
    return Document(name, tuple(words), tuple(sentences), mentions, annotations, contractions, path=str(path))


def _sibling(path: Path, layer: str) -> Path:
    return path.with_name(f"{path.name.rsplit('.', 2)[0]}.{layer}.xml")


def _elements(content: bytes, *, with_text: bool) -> Element:
    """An element that holds the whole file."""
    if len(content) > limits.DOCUMENT_CHARACTERS:
        raise LimitError(f"the file is larger than the limit of {limits.DOCUMENT_CHARACTERS:,} bytes")
    parser, open_elements = expat.ParserCreate(), [Element("", {}, 0)]

    def start(tag: str, attributes: dict[str, str]) -> None:
        element = Element(tag, attributes, parser.CurrentLineNumber, "", [])
        open_elements[-1].children.append(element)
        open_elements.append(element)
        limits.check_depth(len(open_elements), element.line)

    def add_text(text: str) -> None:
        open_elements[-1].text += text

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: open_elements.pop()
    if with_text:
        parser.CharacterDataHandler = add_text
    try:
        parser.Parse(content, True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML in the encoding that it declares: {expat.ErrorString(error.code)}"
        raise InputError(cause, line=error.lineno) from None
    except (LookupError, ValueError) as error:
        raise InputError(f"the declared encoding cannot be read ({error}); use UTF-8", line=1) from None
    return open_elements[0]


def _forms(root: Element) -> tuple[dict[str, int], list[str]]:
    """Each word's position by its id, and the words as written."""
    positions: dict[str, int] = {}
    forms: list[str] = []
    for word in root.all("word"):
        if positions.setdefault(word["id"], len(forms)) != len(forms):
            raise InputError(f"two words have the id {word['id']}", line=word.line)
        if _UTF8_AS_LATIN1.search(word.text):
            cause = (
                "the file was saved as UTF-8 but declares another encoding; write encoding='UTF-8' in its first line"
            )
            raise InputError(cause, line=word.line)
        if not word.text.strip():
            raise InputError(f"the word {word['id']} is empty", line=word.line)
        forms.append(word.text)
        limits.check_document(len(forms), word.line)
    if not forms:
        raise InputError("the file has no <word> elements", line=1)
    return positions, forms


def _position(name: str, positions: Mapping[str, int], element: Element) -> int:
    if (position := positions.get(name.strip())) is None:
        raise InputError(f"there is no word {name.strip()!r} in the words file", line=element.line)
    return position


def _span(element: Element, positions: Mapping[str, int]) -> Span:
    """The outer bounds of a span such as word_1..word_3,word_7."""
    names = element["span"].replace("..", ",").split(",")
    ends = [_position(name, positions, element) for name in names]
    if ends != sorted(ends):
        raise InputError(f"the span {element['span']} runs backwards", line=element.line)
    return ends[0], ends[-1] + 1


def _analysis(word: Element) -> palavras.Analysis:
    """The nested tags of a word in pos.xml, flattened."""
    tags: list[str] = []
    attributes: dict[str, str] = {}
    secondary: set[str] = set()
    elements = list(word.children[:1])
    for element in elements:
        if element.tag.startswith("secondary"):
            secondary.add(element.attributes.get("tag", ""))
        else:
            tags.append(element.tag)
            attributes |= element.attributes
            elements += element.children
    return palavras.Analysis("_".join(tags), attributes, secondary)


def _trees(
    root: Element, positions: Mapping[str, int], forms: list[str], analyses: Mapping[int, palavras.Analysis]
) -> tuple[list[Word], list[Sentence]]:
    """The words in their trees. A word between two sentences goes with the first."""
    paragraphs = list(root.all("paragraph")) or [root]
    found = [(number, sentence) for number, part in enumerate(paragraphs) for sentence in part.all("sentence")]
    if not found:
        raise InputError("the file has no <sentence> elements, so there are no syntax trees", line=1)
    starts = [_span(sentence, positions)[0] for _, sentence in found]
    words: list[Word] = []
    sentences: list[Sentence] = []
    for (paragraph, element), (start, end) in zip(found, pairwise([0, *starts[1:], len(forms)]), strict=True):
        if start >= end:
            raise InputError("the next sentence does not start after this one", line=element.line)
        limits.check_sentence(end - start, element.line)
        leaves: dict[int, str] = {}
        chunks = [_chunk(chunk, positions, (start, end), leaves) for chunk in element.all("chunk")]
        tagged = [
            palavras.word(forms[position], analyses.get(position), leaves.get(position, ""), len(sentences))
            for position in range(start, end)
        ]
        words += with_tree(palavras.spaced(tagged), start, chunks)
        check_tree(words, start, [element.line] * (end - start))
        sentences.append(Sentence(start, end, paragraph))
    return words, sentences


def _chunk(element: Element, positions: Mapping[str, int], sentence: Span, leaves: dict[int, str]) -> Chunk:
    """A chunk with those inside it. The form of each innermost one is noted in `leaves`, by its word."""
    function, form = element.attributes.get("ext", ""), element.attributes.get("form", "")
    if children := [_chunk(child, positions, sentence, leaves) for child in element.children if child.tag == "chunk"]:
        return Chunk(function, form, children[0].start, children[-1].end, children)
    start, _ = _span(element, positions)
    if not next(reversed(leaves), sentence[0] - 1) < start < sentence[1]:
        raise InputError(f"the chunk at {element['span']} is out of order or outside its sentence", line=element.line)
    leaves[start] = form
    return Chunk(function, form, start, start + 1, [])


def _annotations(root: Element, positions: Mapping[str, int]) -> dict[Span, Annotation]:
    """What the markables say. Of two with one span the first counts, and a pointer to nothing is dropped."""
    markables = list(root.all("markable"))
    entities = {markable["id"]: markable.attributes.get("member") or markable["id"] for markable in markables}
    annotations: dict[Span, Annotation] = {}
    for markable in markables:
        start, end = _span(markable, positions)
        limits.check_mention(end - start, markable.line)
        targets = re.findall(r"[^\s,;]+", markable.attributes.get("pointer", ""))
        anchors = tuple(entities[target] for target in targets if target in entities)
        annotations.setdefault((start, end), Annotation(entities[markable["id"]], _status(markable), anchors))
    return annotations


def _status(markable: Element) -> str | None:
    """Collovini and Vieira's class of a definite description."""
    attributes = markable.attributes
    if attributes.get("np_form") not in DESCRIPTIONS:
        return None
    if attributes.get("status") == "old":
        return OLD.get(attributes.get("is_anaphoric", ""))
    return NEW.get(attributes.get("status", ""))
