"""A text as a parser should see it, with each character's place in the text as typed."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hybrid_is.core.spelling import INVISIBLE, plain, straight
from hybrid_is.linguistics import wordnet
from hybrid_is.linguistics.en.referents import GIVEN_NAMES
from hybrid_is.linguistics.lexicon import lexicon, table

MARKDOWN = re.compile(  # each alternative's groups are the marks, and the rest is kept
    r"""(!?\[)[^][\n]*(\]\([^()\s]*(?:\s"[^"]*")?\))
    | (?<![\w*])(\*{1,3})[^\s*](?:[^*]{0,500}[^\s*])?(\3)(?![\w*])
    | (?<![\w_/])(_{1,3})[^\s_](?:[^_]{0,500}[^\s_])?(\5)(?![\w_])
    | (?<!`)(`)[^`\n']+(`)(?!`)""",
    re.VERBOSE,
)
_RESPELT = re.compile(rf"[{INVISIBLE}ﬀ-ﬆ]|.[\u0300-\u036f]+")
_SENTENCE_START = re.compile(r"(?:^|[.!?]\s+)\W*(\w)")
_WORD = re.compile(r"[^\W\d_]+")

Edit = tuple[int, int, str]  # a stretch, and what replaces it


class Cleaned(NamedTuple):
    """For each character, where what it stands for starts and ends in the source."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def edited(self, find: Callable[[str], Iterator[Edit]]) -> "Cleaned":
        parts, position = [], 0
        starts: list[int] = []
        ends: list[int] = []
        for start, end, new in [*find(self.text), (len(self.text), len(self.text), "")]:
            parts += [self.text[position:start], new]
            starts += [*self.starts[position:start], *(self.starts[start] for _ in new)]
            ends += [*self.ends[position:start], *(self.ends[end - 1] for _ in new)]
            position = end
        return Cleaned("".join(parts), starts, ends)

    def part(self, start: int, end: int) -> "Cleaned":
        return Cleaned(self.text[start:end], self.starts[start:end], self.ends[start:end])


def cleaned(source: str, start: int, end: int, language: str) -> Cleaned:
    """One paragraph on one line, without Markdown's marks and in plain spelling."""
    text = Cleaned(source[start:end], range(start, end), range(start + 1, end + 1))
    for find in (_marks, _marks, _broken_words(language), _blanks, _respelt):  # marks nest, as in **[a](b)**
        text = text.edited(find)
    return text._replace(text=_in_ordinary_case(straight(text.text), language))


def _marks(text: str) -> Iterator[Edit]:
    for match in MARKDOWN.finditer(text):
        yield from ((*match.span(group), "") for group, mark in enumerate(match.groups(), 1) if mark)


def _broken_words(language: str) -> Callable[[str], Iterator[Edit]]:
    """A hyphen at the end of a line goes with the break if that leaves a word, and else the break alone goes."""

    def find(text: str) -> Iterator[Edit]:
        for match in re.finditer(r"\b(\w+)([-\u00ad])([ \t]*\r?\n\s*)(?=([^\W\d_]+))", text):
            is_word = lexicon(language).frequency(match[1] + match[4]) > 0
            yield match.start(2 if is_word else 3), match.end(3), ""

    return find


def _blanks(text: str) -> Iterator[Edit]:
    for match in re.finditer(r"^\s+|\s+$|\s*\n[\s>]*|\s{2,}|[^\S ]", text):
        yield *match.span(), "" if match.start() == 0 or match.end() == len(text) else " "


def _respelt(text: str) -> Iterator[Edit]:
    for match in _RESPELT.finditer(text):
        yield *match.span(), "" if match[0] in INVISIBLE else unicodedata.normalize("NFC", plain(match[0]))


def _in_ordinary_case(text: str, language: str) -> str:
    """A paragraph in capitals gets them only where a sentence or a likely name starts, since taggers go by case."""
    if not text.isupper() or len(text.lower()) != len(text) or len(_WORD.findall(text)) < 3:
        return text
    letters, words = list(text.lower()), list(_WORD.finditer(text.lower()))
    raised = {match.start(1) for match in _SENTENCE_START.finditer(text)}
    for at, word in enumerate(words):
        pair = " ".join(each[0] for each in words[at : at + 2])
        if " " in pair and wordnet.is_known(pair) and wordnet.noun(pair).name:
            raised.update(each.start() for each in words[at : at + 2])
        follows_name = at > 0 and words[at - 1][0] in table(GIVEN_NAMES) and words[at - 1].start() in raised
        if (
            word[0] == "i"
            or _is_name(word[0], language)
            or (follows_name and lexicon(language).frequency(word[0]) < 42)
        ):
            raised.add(word.start())
    return "".join(text[at] if at in raised else letter for at, letter in enumerate(letters))


def _is_name(word: str, language: str) -> bool:
    if language == "en" and wordnet.is_known(word):
        return (
            wordnet.noun(word).name == wordnet.noun(word).file
            and lexicon(language).frequency(word) < 56
            and len(word) > 2
        )
    frequency = lexicon(language).frequency(word)
    return frequency == 0 or (word in table(GIVEN_NAMES) and frequency < 50)
