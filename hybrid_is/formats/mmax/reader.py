"""MMAX documents with PALAVRAS trees, as in Summ-it: NAME.words.xml, .pos.xml, .chunks.xml and .markables.xml."""

import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element

from hybrid_is.core import limits
from hybrid_is.core.document import Annotation, Document, Sentence, Span, Word, mentions_at, with_one_root
from hybrid_is.errors import InputError
from hybrid_is.formats.mmax import palavras
from hybrid_is.formats.mmax.palavras_trees import Chunk, with_tree
from hybrid_is.formats.mmax.xml import Fault, attribute_of, check, forms_of, position_of, root_of, span_of
from hybrid_is.formats.validation import check_tree

LAYERS = ("words", "pos", "chunks", "markables")
DESCRIPTIONS = ("def-np", "def-pn")
NEW = {"new": "brand-new", "associative": "anchored-new"}
OLD = {"direct": "plain-old", "indirect": "related-old"}


def is_mmax(path: Path) -> bool:
    """Whether this is one of the files of an MMAX document."""
    return path.name.endswith(tuple(f".{layer}.xml" for layer in LAYERS))


def name_of(path: Path) -> str:
    """The id of the document that a file is a part of."""
    return path.name.split(".")[0].encode(errors="replace").decode()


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
        return root_of(contents.get(name, b"<markables/>"), str(_sibling(path, name)))

    with layer("words") as root:
        positions, forms = forms_of(root)
    with layer("pos") as root:
        analyses = {
            position_of(attribute_of(word, "id"), positions, word): _analysis(word) for word in root.iter("word")
        }
    with layer("chunks") as root:
        words, sentences = _trees(root, positions, forms, analyses)
    with layer("markables") as root:
        annotations = _annotations(root, positions)
    mentions, contractions = mentions_at(words, annotations), palavras.contractions(words, analyses)
    return Document(name_of(path), tuple(words), tuple(sentences), mentions, annotations, contractions, path=str(path))


def files_of(path: Path) -> list[Path]:
    return [_sibling(path, layer) for layer in LAYERS]


def _sibling(path: Path, layer: str) -> Path:
    return path.with_name(f"{path.name.rsplit('.', 2)[0]}.{layer}.xml")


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
        raise Fault("the file has no <sentence> elements, so there are no syntax trees", root)
    starts = [span_of(sentence, positions)[0] for _, sentence in found]
    words: list[Word] = []
    sentences: list[Sentence] = []
    for (paragraph, element), (start, end) in zip(found, pairwise([0, *starts[1:], len(forms)]), strict=True):
        if start >= end:
            raise Fault("the next sentence does not start after this one", element)
        check(element, limits.check_sentence, end - start)
        leaves: dict[int, str] = {}
        chunks = _chunks(element, positions, (start, end), leaves, 0)
        tagged = [
            palavras.word(forms[at], analyses.get(at), leaves.get(at, ""), len(sentences)) for at in range(start, end)
        ]
        words += with_tree(palavras.spaced(tagged), start, chunks)
        check(element, check_tree, words, start, [0] * (end - start))
        words[start:] = with_one_root(words, start, end)
        sentences.append(Sentence(start, end, paragraph))
    return words, sentences


def _chunks(
    parent: Element, positions: Mapping[str, int], sentence: Span, leaves: dict[int, str], depth: int
) -> list[Chunk]:
    """The chunks inside an element. The form of each innermost one is noted in `leaves`, by its word."""
    check(parent, limits.check_depth, depth)
    chunks = []
    for element in parent.findall("chunk"):
        function, form = element.get("ext", ""), element.get("form", "")
        if len(element) and (children := _chunks(element, positions, sentence, leaves, depth + 1)):
            chunks.append(Chunk(function, form, children[0].start, children[-1].end, children))
            continue
        start, _ = span_of(element, positions)
        if not next(reversed(leaves), sentence[0] - 1) < start < sentence[1]:
            raise Fault(f"the chunk at {element.get('span')} is out of order or outside its sentence", element)
        leaves[start] = form
        chunks.append(Chunk(function, form, start, start + 1, []))
    return chunks


def _annotations(root: Element, positions: Mapping[str, int]) -> dict[Span, Annotation]:
    """What the markables say. Of two with one span the first counts, and a pointer to nothing is dropped."""
    markables = [(attribute_of(markable, "id"), markable) for markable in root.iterfind(".//{*}markable")]
    entities = {name: markable.get("member") or name for name, markable in markables}
    annotations: dict[Span, Annotation] = {}
    for name, markable in markables:
        start, end = span_of(markable, positions)
        check(markable, limits.check_mention, end - start)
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
