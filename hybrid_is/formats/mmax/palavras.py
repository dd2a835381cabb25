"""Words as the PALAVRAS parser analyses them, with the tags and features that UD Portuguese would give them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from hybrid_is.core.document import ROOT, Contraction, Word
from hybrid_is.linguistics.pt.contractions import CONTRACTED

TAGS = {
    **{"n": "NOUN", "prop": "PROPN", "adj": "ADJ", "adv": "ADV", "num": "NUM", "prp": "ADP", "in": "INTJ"},
    **{"art": "DET", "pron_det": "DET", "pron_pers": "PRON", "pron_indp": "PRON", "pu": "PUNCT"},
    **{"conj": "CCONJ", "conj_c": "CCONJ", "conj_s": "SCONJ"},
    **dict.fromkeys(("v", "v_fin", "v_inf", "v_pcp", "v_ger"), "VERB"),
}
# UD features by PALAVRAS's tag, its attributes and its secondary tags. The semantic ones have no UD counterpart.
FEATURES = {
    **{"v_fin": "VerbForm=Fin", "v_inf": "VerbForm=Inf", "v_pcp": "VerbForm=Part", "v_ger": "VerbForm=Ger"},
    **{"art": "PronType=Art", "pron_pers": "PronType=Prs", "artd": "Definite=Def", "arti": "Definite=Ind"},
    **{"quant": "PronType=Ind", "diff": "PronType=Ind", "ident": "PronType=Emp", "dem": "PronType=Dem"},
    **{"interr": "PronType=Int", "rel": "PronType=Rel", "card": "NumType=Card", "NUM-ord": "NumType=Ord"},
    **{"gender M": "Gender=Masc", "gender F": "Gender=Fem", "number S": "Number=Sing", "number P": "Number=Plur"},
    **{"mode IND": "Mood=Ind", "mode SUBJ": "Mood=Sub", "mode IMP": "Mood=Imp", "tense COND": "Mood=Cnd"},
    **{"tense PR": "Tense=Pres", "tense PS": "Tense=Past", "tense IMPF": "Tense=Imp", "tense FUT": "Tense=Fut"},
    **{"tense MQP": "Tense=Pqp", "case NOM": "Case=Nom", "case ACC": "Case=Acc", "case DAT": "Case=Dat"},
    **{
        f"{attribute} {person}{letter}": f"Person={person} Number={number}"
        for attribute in ("person", "number")
        for person in "123"
        for letter, number in (("S", "Sing"), ("P", "Plur"))
    },
}
POSSESSIVES = frozenset({"meu", "teu", "seu", "nosso", "vosso"})


class Analysis(NamedTuple):
    """What pos.xml says of a word."""

    tag: str  # such as n or v_fin
    lemma: str
    attributes: tuple[tuple[str, str], ...]
    secondary: tuple[str, ...]


def word(written: str, analysis: Analysis | None, chunk_form: str, sentence: int) -> Word:
    """A word without its place in the tree. One that PALAVRAS has joined, such as São_Paulo, gets blanks instead."""
    analysis = analysis if analysis and analysis.tag else Analysis(chunk_form, "", (), ())
    return Word(*_described(written, analysis), ROOT, "root", sentence)


@lru_cache(maxsize=10_000)
def _described(written: str, analysis: Analysis) -> tuple[str, str, str, str, Mapping[str, str]]:
    tag, lemma, attributes, secondary = analysis
    form = _unjoined(written)
    upos = "SCONJ" if tag == "conj" and "s" in secondary else TAGS.get(tag)
    upos = upos or ("X" if any(map(str.isalnum, form)) else "PUNCT")
    keys = [tag, *sorted(secondary), *map(" ".join, attributes)]
    pairs = (pair.partition("=") for key in keys if key in FEATURES for pair in FEATURES[key].split())
    features = {name: value for name, _, value in pairs if name != "PronType" or upos in ("DET", "PRON")}
    if tag == "pron_det" and lemma in POSSESSIVES:
        features["PronType"] = "Prs"
    return form, _unjoined(lemma) or form.strip("()[]- ") or form, upos, tag or "_", features


def _unjoined(text: str) -> str:
    return normalize("NFC", " ".join(text.replace("_", " ").split()) or text.strip())


def spaced(words: Sequence[Word]) -> list[Word]:
    """A sentence's words, with no blank before punctuation or between a verb and its clitic."""

    def is_tight(word: Word, after: Word) -> bool:
        return after.form[0] in ",.;:?!)]" or (word.upos, word.form[-1], after.upos) == ("VERB", "-", "PRON")

    joined = [word._replace(space_after=False) if is_tight(word, after) else word for word, after in pairwise(words)]
    return [*joined, words[-1]]


def contractions(words: Sequence[Word], analyses: Mapping[int, Analysis]) -> dict[int, Contraction]:
    """How the words that PALAVRAS split were written: `por causa de` and `a` were `por causa da`."""
    found: dict[int, Contraction] = {}
    for position, analysis in sorted(analyses.items()):
        if "sam-" not in analysis.secondary or position + 1 == len(words) or position - 1 in found:
            continue
        first, second = words[position].form, words[position + 1].form
        left, right = re.search(r"\b\w+$", first), re.match(r"\w+", second)
        if left and right and (joined := CONTRACTED.get((left[0].lower(), right[0].lower()))):
            joined = joined.capitalize() if left[0][0].isupper() else joined
            found[position] = Contraction(position + 2, first[: left.start()] + joined + second[right.end() :])
    return found
