"""Portuguese contractions, which spaCy's pipelines leave whole and Universal Dependencies split."""

from collections.abc import Sequence

from hybrid_is.core.document import ROOT, Contraction, Word
from hybrid_is.linguistics.pt.contractions import PARTS

_ENDINGS = {"o": ("Masc", "Sing"), "a": ("Fem", "Sing"), "os": ("Masc", "Plur"), "as": ("Fem", "Plur")}


def _paradigm(forms: str, upos: str, **feats: str) -> dict[str, Word]:
    """From the masculine and feminine singular, then plural."""
    lemma = forms.split()[0]
    return {
        form: Word(form, lemma, upos, "_", feats | {"Gender": gender, "Number": number}, ROOT, "det", 0)
        for form, (gender, number) in zip(forms.split(), _ENDINGS.values(), strict=False)
    }


_SECOND_PARTS = {
    **_paradigm("o a os as", "DET", Definite="Def", PronType="Art"),
    **_paradigm("um uma uns umas", "DET", Definite="Ind", PronType="Art"),
    **_paradigm("este esta estes estas", "DET", PronType="Dem"),
    **_paradigm("esse essa esses essas", "DET", PronType="Dem"),
    **_paradigm("aquele aquela aqueles aquelas", "DET", PronType="Dem"),
    **_paradigm("outro outra outros outras", "DET", PronType="Ind"),
    **_paradigm("ele ela eles elas", "PRON", Person="3", PronType="Prs"),
    **{form: _paradigm(form, "PRON", PronType="Dem")[form] for form in ("isto", "isso", "aquilo")},
    **{form: Word(form, form, "ADV", "_", {}, ROOT, "advmod", 0) for form in ("aqui", "aí", "ali")},
}
_ALSO_WORDS = {"nos": "PRON", "no": "PRON", "na": "PRON", "nas": "PRON", "pelo": "NOUN", "pelos": "NOUN"}
_ALSO_WORDS |= {"deste": "VERB", "desse": "VERB", "desses": "VERB", "destes": "VERB"}


def split(words: Sequence[Word], start: int) -> tuple[list[Word], list[int], dict[int, Contraction]]:
    """A sentence with `pelas` as `por as`, the index of each word's token, and the contractions by position."""
    origins = [index for index, word in enumerate(words) for _ in range(1 + _is_contraction(word))]
    moved = {ROOT: ROOT} | {start + origin: position for position, origin in enumerate(origins, start)}
    found: list[Word] = []
    written = {}
    for word in words:
        word, position = word._replace(head=moved[word.head]), start + len(found)
        if not _is_contraction(word):
            found.append(word)
            continue
        preposition, rest = PARTS[word.form.lower()]
        first = word._replace(lemma=preposition, upos="ADP", xpos="_", feats={}, deprel="case", space_after=True)
        first = first._replace(form=preposition.capitalize() if word.form[0].isupper() else preposition)
        second = _SECOND_PARTS[rest]._replace(head=word.head, sentence=word.sentence, space_after=word.space_after)
        if second.upos != "DET" or word.deprel not in (
            "case",
            "det",
            "mark",
            "fixed",
            "flat:name",
            "flat",
        ):  # it heads its own phrase
            first = first._replace(head=position + 1)
            relation = "nmod" if word.deprel in ("case", "det") else word.deprel
            second = second._replace(deprel=relation, upos="PRON" if second.upos == "DET" else second.upos)
        found += [first, second]
        written[position] = Contraction(position + 2, word.form)
    return found, origins, written


def _is_contraction(word: Word) -> bool:
    form = word.form.lower()
    return form in PARTS and (word.upos != _ALSO_WORDS.get(form) or word.deprel == "case")
