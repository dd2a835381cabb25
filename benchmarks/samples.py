"""Inputs of each size, made from a corpus with its answers removed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle
from pathlib import Path

from hybrid_is import read
from hybrid_is.core.document import ROOT, Contraction, Document, Sentence, Span, Word, mentions_at
from hybrid_is.formats.conllu.writer import write


@dataclass(frozen=True)
class Sample:
    name: str
    path: Path
    words: int


@dataclass(frozen=True)
class Corpus:
    """Each sample is written under `scratch` when it is first asked for."""

    language: str
    path: Path
    scratch: Path

    @cached_property
    def documents(self) -> list[Document]:
        return list(read(self.path))

    @cached_property
    def typical(self) -> Document:
        return sorted(self.documents, key=lambda document: len(document.words))[len(self.documents) // 2]

    @cached_property
    def sentence(self) -> Sample:
        opening = max(self.documents, key=lambda document: min(document.sentences[0].end, 20))  # no mere headline
        return self._sample("sentence", [joined([opening], 1)])

    @cached_property
    def document(self) -> Sample:
        return self._sample("document", [self.typical])

    @cached_property
    def whole(self) -> Sample:
        return self._sample("corpus", self.documents)

    @cached_property
    def trees(self) -> Sample:
        return self._sample("corpus, trees only", [document.with_mentions(()) for document in self.documents])

    @cached_property
    def raw(self) -> Sample:
        path = self.scratch / f"{self.language}.txt"
        path.write_text(self.typical.text(0, len(self.typical.words)), "utf-8")
        return Sample("document, raw text", path, len(self.typical.words))

    def long(self, words: int) -> Sample:
        return self._sample("one long document", [joined(cycle(self.documents), words)])

    def copies(self, times: int) -> Sample:
        return self._sample(f"corpus {times} times", self.documents * times)

    def few(self, count: int) -> Sample:
        return self._sample("labelled documents", self.documents[:count], is_labelled=True)

    def _sample(self, name: str, documents: Sequence[Document], *, is_labelled: bool = False) -> Sample:
        words = sum(len(document.words) for document in documents)
        folder = self.scratch / f"{self.language} {name} {words}"
        folder.mkdir(exist_ok=True)
        for number, document in enumerate(documents):
            (folder / f"{number:05}.conllu").write_text(write(document if is_labelled else document.blind()), "utf-8")
        return Sample(name, folder, words)


def joined(documents: Iterable[Document], size: int) -> Document:
    """The documents as one, up to the first sentence that reaches `size` words."""
    words: list[Word] = []
    sentences: list[Sentence] = []
    spans: list[Span] = []
    contractions: dict[int, Contraction] = {}
    for document in documents:
        offset, paragraphs = len(words), sentences[-1].paragraph + 1 if sentences else 0
        for sentence in document.sentences:
            if len(words) >= size:
                break
            words += [
                word._replace(head=word.head + offset * (word.head != ROOT), sentence=len(sentences))
                for word in document.words[sentence.start : sentence.end]
            ]
            start, paragraph = sentence.start + offset, sentence.paragraph + paragraphs
            sentences.append(sentence._replace(start=start, end=len(words), paragraph=paragraph, tree=None))
        spans += [(start + offset, end + offset) for start, end, _ in document.mentions if end + offset <= len(words)]
        contractions |= {
            start + offset: Contraction(end + offset, form)
            for start, (end, form) in document.contractions.items()
            if end + offset <= len(words)
        }
        if len(words) >= size:
            break
    return Document("joined", tuple(words), tuple(sentences), mentions_at(words, spans), contractions=contractions)
