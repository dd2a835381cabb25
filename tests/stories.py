"""A small corpus for tests: one story, told with different words. It was written for the project and model-labelled."""

from dataclasses import replace

from building import document

from hybrid_is.core.document import Annotation
from hybrid_is.formats.conllu.writer import write

A, THE = "DET/{}/det/Definite=Ind|PronType=Art", "DET/{}/det/Definite=Def|PronType=Art"
ONE, SHE = "Number=Sing", "Gender=Fem|Number=Sing|Person=3|PronType=Prs"
WORDS = [
    ("teacher", "house", "roof", "storm", "brother"),
    ("doctor", "car", "engine", "truck", "father"),
    ("farmer", "boat", "sail", "wave", "uncle"),
    ("student", "bicycle", "wheel", "dog", "friend"),
    ("painter", "cottage", "door", "tree", "son"),
    ("lawyer", "computer", "screen", "cat", "husband"),
]
# Each mention's entity, status and anchors. Of the 6 subjects 2 are new, and of the 11 mentions 4.
NOTES = [
    ("woman", "new", ()),
    ("thing", "new", ()),
    ("part", "mediated/bridging", ("thing",)),
    ("cause", "new", ()),
    ("thing", "old", ()),
    ("woman", "old", ()),
    ("helper", "mediated/synt", ()),
    ("woman", "old", ()),
    ("helper", "old", ()),
    ("tool", "new", ()),
    ("tool", "old", ()),
]


def story(number):
    woman, thing, part, cause, helper = WORDS[number]
    text = document(
        f"[A/{A.format(2)} {woman}/NOUN/3/nsubj/{ONE}] bought/VERB/0/root "
        f"[a/{A.format(5)} {thing}/NOUN/3/obj/{ONE}] ./PUNCT/3/punct",
        f"[The/{THE.format(2)} {part}/NOUN/3/nsubj/{ONE}] broke/VERB/0/root ./PUNCT/3/punct",
        f"[A/{A.format(2)} {cause}/NOUN/3/nsubj/{ONE}] hit/VERB/0/root "
        f"[the/{THE.format(5)} {thing}/NOUN/3/obj/{ONE}] ./PUNCT/3/punct",
        f"[She/PRON/2/nsubj/{SHE}] called/VERB/0/root "
        f"[[her/PRON/4/nmod:poss/{SHE}|Poss=Yes] {helper}/NOUN/2/obj/{ONE}] ./PUNCT/2/punct",
        f"[He/PRON/2/nsubj/{SHE.replace('Fem', 'Masc')}] brought/VERB/0/root "
        f"[a/{A.format(4)} hammer/NOUN/2/obj/{ONE}] ./PUNCT/2/punct",
        f"[It/PRON/2/nsubj/{SHE.replace('Fem', 'Neut')}] helped/VERB/0/root ./PUNCT/2/punct",
    )
    notes = {mention.span: Annotation(*note) for mention, note in zip(text.mentions, NOTES, strict=True)}
    return replace(text, id=f"story{number}", annotations=notes, meta={"genre": ("news", "fiction")[number % 2]})


def stories():
    return [story(number) for number in range(len(WORDS))]


def saved(documents, folder):
    folder.mkdir(parents=True)
    for each in documents:
        (folder / f"{each.id}.conllu").write_text(write(each), encoding="utf-8")
    return folder
