"""What the classifier of Hou (2020) reads for each mention: overlap cues, the sentence, and the mention."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hybrid_is import Document

CONTEXT, LONGEST = 24, 24  # words kept on either side of a mention, and of the mention when it is repeated at the end
MAX_PIECES = 128


class Pass(NamedTuple):
    context: str
    mention: str
    label: str | None


def passes(document: Document) -> Iterator[Pass]:
    """One for each mention. The cues say whether an earlier mention had the same words, and the same head."""
    texts, heads = set(), set()
    for mention in document.mentions:
        word = document.words[mention.head]
        text, head = document.text(*mention.span), word.lemma.lower()
        cues = ("yes" if text.lower() in texts else "no", "yes" if head in heads else "no")
        texts.add(text.lower())
        heads.add(head)
        sentence = document.sentences[word.sentence]
        before = document.text(max(sentence.start, mention.start - CONTEXT), mention.start)
        after = document.text(mention.end, min(sentence.end, mention.end + CONTEXT))
        context = f"{'none none' if word.upos == 'PRON' else ' '.join(cues)}: {before} [ {text} ] {after}"
        annotation = document.annotations.get(mention.span)
        repeated = document.text(mention.start, min(mention.end, mention.start + LONGEST))
        yield Pass(" ".join(context.split()), repeated, annotation and annotation.status)


def by_length(lengths: Sequence[int], size: int) -> list[list[int]]:
    """Places in batches of nearly one length, so that little is padding."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [order[start : start + size] for start in range(0, len(order), size)]
