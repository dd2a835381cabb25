"""Portuguese text as terms, which are the same whichever way a parser has split or joined the words.

PALAVRAS joins names and fixed phrases into one word and leaves brackets stuck to words; UD splits them, and some
parsers leave contractions whole. A term is a word as UD has it, with contractions split.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import NamedTuple

from hybrid_is.core.discourse import Discourse, Holds, Inventory
from hybrid_is.core.document import Document, Mention, Word
from hybrid_is.linguistics.lexicon import word_lists
from hybrid_is.linguistics.pt.contractions import ARTICLES, PARTS

PIECE = re.compile(r"[()\[\]]|(?<![^\s_(\[])-|-(?![^\s_)\]])|[^\s_()\[\]]+?(?=-?(?:[\s_()\[\]]|$))")
FUNCTION_WORDS = {
    **dict.fromkeys(("de", "em", "para", "por", "com", "sobre", "contra", "sem"), "ADP"),
    **dict.fromkeys((*ARTICLES, "um", "uma"), "DET"),
    **{"e": "CCONJ", "que": "PRON", "qual": "PRON", "quais": "PRON"},
}
NOUNS = ("NOUN", "PROPN")
PARTICIPLE = "PARTICIPLE"
CONTENT = frozenset({*NOUNS, "ADJ", "NUM", "VERB", PARTICIPLE})


class Term(NamedTuple):
    text: str  # in lower case, like the lemma
    lemma: str
    tag: str  # a UD part of speech, or PARTICIPLE
    written: str
    word: int  # the position of the word that it is part of


@dataclass(frozen=True)
class Terms:
    """A document's terms, punctuation included."""

    all: list[Term]
    starts: list[int]  # where each word's terms start, and last their number
    name_ends: dict[int, int]  # where each name ends, by each of its terms


class Phrase(NamedTuple):
    """A mention's terms, around its head noun or its whole name."""

    before: list[Term]
    core: list[Term]
    after: list[Term]
    start: int  # among the document's terms, like the head
    head: int
    terms: list[Term]  # all but the punctuation
    content: list[str]  # the lemmas of its head and its other content words

    @property
    def apposed_name(self) -> list[Term]:
        """The name that follows its head and adjectives with no mark between."""
        rest = dropwhile(lambda term: term.tag == "ADJ", self.after)
        return list(takewhile(lambda term: term.tag == "PROPN", rest))


def terms_of(document: Document) -> Terms:
    determiners = word_lists("pt")["determiner"]
    terms: list[Term] = []
    starts = [0]
    for position, word in enumerate(document.words):
        text, tag = word.form.lower(), _tag(word, document)
        if text in PARTS and tag in ("ADP", "DET"):
            terms += _contraction(text, position)
        elif word.form.isalnum() or tag == "PUNCT":
            tag = "DET" if text in determiners and tag in ("ADJ", "PRON") else tag
            terms.append(Term(text, word.lemma.lower(), tag, word.form, position))
        else:
            terms += list(_pieces(word, tag, position)) or [Term(text, text, "PUNCT", word.form, position)]
        starts.append(len(terms))
    nouns = {term.text: term.lemma for term in terms if term.tag == "NOUN"}
    for at, term in enumerate(terms):  # parsers leave the words of a name as they are: "os Institutos"
        if term.tag == "PROPN" and term.text in nouns:
            terms[at] = term._replace(lemma=nouns[term.text])
    return Terms(terms, starts, _names(terms, document))


def _tag(word: Word, document: Document) -> str:
    if word.upos == "VERB" and word.feats.get("VerbForm") == "Part":
        return PARTICIPLE
    if word.upos == "NUM" and word.feats.get("NumType") == "Ord":
        return "ADJ"
    if word.upos == "X":  # foreign words
        return "PROPN" if word.form[:1].isupper() or word.deprel.startswith("flat") else "NOUN"
    return "VERB" if word.upos == "AUX" else word.upos


def _contraction(text: str, position: int) -> list[Term]:
    preposition, rest = PARTS[text]
    return [
        Term(preposition, preposition, "ADP", preposition, position),
        Term(rest, "o" if rest in ARTICLES else rest, "DET", rest, position),
    ]


def _pieces(word: Word, tag: str, position: int) -> Iterator[Term]:
    """The terms of a word that may hold several, or punctuation, each with the tag that it would have alone."""
    pieces = PIECE.findall(word.form)
    wordlike = [piece for piece in pieces if piece not in "()[]-"]
    lemmas = [piece for piece in PIECE.findall(word.lemma.lower()) if piece not in "()[]-"]
    lemma_of = dict(zip(wordlike, lemmas, strict=False)) if len(lemmas) == len(wordlike) else {}
    previous = ""
    for piece in pieces:
        text = piece.lower()
        if piece in "()[]-":
            yield Term(text, text, "PUNCT", piece, position)
            continue
        if text in PARTS and (len(wordlike) > 1 or tag == "ADP"):
            previous = "DET"
            yield from _contraction(text, position)
            continue
        if len(wordlike) > 1 and text in FUNCTION_WORDS:
            previous = FUNCTION_WORDS[text]
        elif not previous or tag in ("PROPN", "NUM"):
            previous = tag
        else:
            previous = "PROPN" if piece[0].isupper() else "ADJ" if previous == "NOUN" else "NOUN"
        yield Term(text, lemma_of.get(piece, text), previous, piece, position)


def _names(terms: list[Term], document: Document) -> dict[int, int]:
    """A name starts at a proper noun and runs over capitalised terms, and over `de` unless an acronym follows."""
    ends: dict[int, int] = {}
    for start, term in enumerate(terms):
        if term.tag != "PROPN" or start in ends:
            continue
        end, sentence = start + 1, document.words[term.word].sentence
        for at in range(start + 1, len(terms)):
            following, gap = terms[at], at - end
            if document.words[following.word].sentence != sentence:
                break
            if (gap, following.lemma) in ((0, "de"), (1, "o")):
                continue
            is_name = following.tag == "PROPN" or (following.written[0].isupper() and following.tag in ("NOUN", "ADJ"))
            if not is_name or (gap and following.written.isupper()):
                break
            end = at + 1
        ends |= dict.fromkeys(range(start, end), end)
    return ends


def terms(discourse: Discourse) -> Terms:
    return terms_of(discourse.document)


def parts(discourse: Discourse) -> list[Phrase]:
    """Each mention's terms."""
    return [_phrase(discourse.shared(terms), mention) for mention in discourse.mentions]


def of_terms(
    inventory: Inventory, sort: Holds | None = None, *, learned: bool = True
) -> Callable[[Callable[[Phrase], object]], None]:
    """Declare a feature that is a function of one mention's terms."""

    def declare(function: Callable[[Phrase], object]) -> None:
        def compute(discourse: Discourse) -> list[object]:
            return list(map(function, discourse.shared(parts)))

        compute.__name__, compute.__doc__ = function.__name__, function.__doc__
        inventory.column(sort, learned=learned)(compute)

    return declare


def _phrase(terms: Terms, mention: Mention) -> Phrase:
    start, end = terms.starts[mention.start], terms.starts[mention.end]
    while end - start > 1 and terms.all[start].tag == "PUNCT":
        start += 1
    if end - start > 1 and terms.all[start].tag == "ADP" and terms.all[start + 1].word == terms.all[start].word:
        start += 1  # the preposition of a contraction that was left whole
    head = _head(terms.all, start, end, mention.head)
    core_end = min(terms.name_ends.get(head, head + 1), end)
    before, core, after = terms.all[start:head], terms.all[head:core_end], terms.all[core_end:end]
    words = [term for term in terms.all[start:end] if term.tag != "PUNCT"]
    content = [term.lemma for term in terms.all[start:end] if term.tag in CONTENT or term is core[0]]
    return Phrase(before, core, after, start, head, words, content)


def _head(terms: list[Term], start: int, end: int, head_word: int) -> int:
    """The first noun, since modifiers mostly follow it and parsers err. If it is left out, what stands for it."""
    opening = [start]
    for at in range(start, end):
        if terms[at].tag in NOUNS:
            return at
        if at > start and terms[at].tag in ("ADP", "SCONJ", "PUNCT", "PRON"):
            break
        opening.append(at)
    content = [at for at in opening if terms[at].tag not in ("DET", "ADV", "PRON")]
    return next((at for at in content if terms[at].word == head_word), content[0] if content else opening[-1])
