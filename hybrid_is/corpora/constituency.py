"""Phrase-structure trees for documents that were read with dependency trees."""

from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from hybrid_is.core.document import Document
from hybrid_is.errors import HybridError, InputError
from hybrid_is.formats.penn import reader as penn


def with_trees(document: Document, folder: Path | None = None) -> Document:
    """The document with a tree for each sentence, from its NAME.ptb in the folder, or else from its own file."""
    if folder is not None:
        path = folder / f"{document.id}.ptb"
        if not path.is_file():
            raise InputError(f"the folder has no file {path.name} with the Penn trees of that document", str(folder))
        return lay_trees(document, path.read_text("utf-8-sig", errors="replace"), str(path))
    document = penn.with_trees(document)
    if not all(sentence.tree for sentence in document.sentences):
        raise InputError(
            f"{document.id} lacks Penn trees, which the tree kernel needs; give a folder of NAME.ptb files with "
            "--trees, or use a corpus that `hybrid-is corpus` built",
            document.path,
        )
    return document


def lay_trees(document: Document, text: str, path: str) -> Document:
    """The document with the trees of a Penn bracket file, which must divide its words into the same sentences."""
    try:
        trees = list(penn.trees(text))
    except HybridError as error:
        raise type(error)(error.cause, path, error.line) from None
    sentences = []
    for number, (sentence, tree) in enumerate(zip_longest(document.sentences, trees), 1):
        if sentence is None or tree is None:
            raise InputError(f"{document.id} has {len(document.sentences)} sentences, not {len(trees)}", path)
        if tree.root.end != sentence.end:
            cause = f"sentence {number} of {document.id} has {sentence.end - sentence.start} words"
            raise InputError(f"{cause}, but its tree has {len(tree.forms)}", path, tree.line)
        sentences.append(sentence._replace(tree=tree.root))
    return replace(document, sentences=tuple(sentences))
