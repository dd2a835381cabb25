"""Quotations, and who speaks them."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.core.document import Document, Span
from hybrid_is.linguistics.features.relations import headed_by
from hybrid_is.linguistics.lexicon import word_lists

SPEECH = Inventory()
CLOSERS = {'"': ('"', "”"), "“": ("”", '"'), "``": ("''",), "‘": ("’",), "'": ("'",)}
NEAR = 12  # how many words from a quotation its verb of speech may stand


class Quotation(NamedTuple):
    start: int
    end: int
    speaker: int | None  # a mention


def _quoted_spans(document: Document) -> Iterator[Span]:
    """Each stretch between quotation marks, with the marks. A paragraph's end closes one."""
    words = document.words
    start, closers = 0, tuple[str, ...]()
    for at, word in enumerate(words):
        is_free = at == 0 or words[at - 1].space_after
        if (
            closers
            and document.sentences[word.sentence].paragraph != document.sentences[words[start].sentence].paragraph
        ):
            yield start, at
            closers = ()
        if word.form in closers and word.upos != "PART":
            yield start, at + 1
            closers = ()
        elif not closers and word.form in CLOSERS and (word.form != "'" or (is_free and not word.space_after)):
            start, closers = at, CLOSERS[word.form]
    if closers:
        yield start, len(words)


def quotations(discourse: Discourse) -> list[Quotation]:
    """A quotation without a verb of speech beside it goes on with the last speaker of its paragraph."""
    document = discourse.document
    spans = list(_quoted_spans(document))
    found: list[Quotation] = []
    for number, (start, end) in enumerate(spans):
        first = max(
            spans[number - 1][1] if number else 0,
            start - NEAR,
            document.sentences[document.words[start].sentence].start,
        )
        last = min(spans[number + 1][0] if number + 1 < len(spans) else len(document.words), end + NEAR)
        ends_sentence = end - start > 1 and document.words[end - 2].form == "."
        speaker = None if ends_sentence else _speaker(discourse, range(end, last))
        if speaker is None:
            speaker = _speaker(discourse, range(start - 1, first - 1, -1))
        if speaker is None and found and _paragraph(document, found[-1].start) == _paragraph(document, start):
            speaker = found[-1].speaker
        found.append(Quotation(start, end, speaker))
    return found


def _paragraph(document: Document, position: int) -> int:
    return document.sentences[document.words[position].sentence].paragraph


def _speaker(discourse: Discourse, places: range) -> int | None:
    """The subject of the first verb of speech among these words, which lead away from a quotation."""
    document, headed = discourse.document, discourse.shared(headed_by)
    words = document.words
    for verb in places:
        if words[verb].form in (".", "?", "!") or _paragraph(document, verb) != _paragraph(
            document, places[0] - places.step
        ):
            return None
        if words[verb].lemma.lower() in word_lists("en")["speech"] and words[verb].upos == "VERB":
            subjects = [at for at in document.dependents[verb] if words[at].deprel == "nsubj" and at in places]
            after = [
                at for at in range(verb + 1, verb + 5) if at in places
            ]  # parsers often miss the subject in `said Tom`
            heads = [at for at in (*subjects, *(after if verb == places[0] else [verb - 1])) if at in headed]
            return headed[heads[0]][0] if heads else None
    return None


def _around(discourse: Discourse) -> list[Quotation | None]:
    """The quotation that each mention stands in."""
    every = discourse.shared(quotations)
    starts = [quotation.start for quotation in every]
    before = (every[bisect_right(starts, head) - 1] if every else None for _, _, head in discourse.mentions)
    return [
        quotation if quotation and quotation.start <= mention.head < quotation.end else None
        for mention, quotation in zip(discourse.mentions, before, strict=True)
    ]


@SPEECH.relation(Mention=Sort.MENTION, Speaker=Sort.MENTION)
def voiced_by(discourse: Discourse) -> Iterator[tuple[int, int]]:
    """The first is an "I", "me" or "my" in a quotation, and the second is who says it."""
    for mention, (quotation, group) in enumerate(
        zip(discourse.shared(_around), discourse["pronoun_group"], strict=True)
    ):
        if group == "i" and quotation and quotation.speaker is not None and not discourse["coordination"][mention]:
            yield mention, quotation.speaker


@SPEECH.column(Sort.TEXT, learned=False)
def known_as(discourse: Discourse) -> list[str]:
    """What it goes by: the last word of its name, else its pronoun_group, else its head."""
    columns = (discourse[name] for name in ("apposed_name", "pronoun_group", "head"))
    return [name or group or head for name, group, head in zip(*columns, strict=True)]


@SPEECH.column(Sort.TEXT, learned=False)
def voice(discourse: Discourse) -> list[str]:
    """Who says it: in a quotation, what its speaker is known_as, or a number if nobody is named; else `speaker`."""
    names = discourse["known_as"]
    return [
        outside
        if quotation is None
        else str(quotation.start)
        if quotation.speaker is None
        else names[quotation.speaker]
        for quotation, outside in zip(discourse.shared(_around), discourse["speaker"], strict=True)
    ]
