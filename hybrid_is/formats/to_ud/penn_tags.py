"""From a Penn tag and a UD relation to the lemma, UPOS and features that English UD corpora give a word."""

from collections.abc import Mapping

from hybrid_is.core.document import Word
from hybrid_is.formats.conllu.corefud import attributes
from hybrid_is.formats.to_ud.english_words import BE, NAME_ADJECTIVES
from hybrid_is.formats.to_ud.lemmas import lemma_of
from hybrid_is.formats.to_ud.nodes import Node

PUNCTUATION = frozenset({"(", ")", '"', ".", ",", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP"})
_FINITE = "Mood=Ind|VerbForm=Fin"
_TAGS = {
    **dict.fromkeys(PUNCTUATION, "PUNCT"),
    **dict.fromkeys(("$", "#", "SYM"), "SYM"),
    **{"NN": "NOUN Number=Sing", "NNS": "NOUN Number=Plur", "NNP": "PROPN Number=Sing", "NNPS": "PROPN Number=Plur"},
    **{"JJ": "ADJ Degree=Pos", "JJR": "ADJ Degree=Cmp", "JJS": "ADJ Degree=Sup", "AFX": "ADJ", "ADD": "PROPN"},
    **{"RB": "ADV", "RBR": "ADV Degree=Cmp", "RBS": "ADV Degree=Sup", "WRB": "ADV PronType=Int"},
    **{"VB": "VERB VerbForm=Inf", "VBG": "VERB Tense=Pres|VerbForm=Part", "VBN": "VERB Tense=Past|VerbForm=Part"},
    **{"VBD": f"VERB Tense=Past|{_FINITE}", "VBP": f"VERB Tense=Pres|{_FINITE}", "MD": "AUX VerbForm=Fin"},
    **{"VBZ": f"VERB Number=Sing|Person=3|Tense=Pres|{_FINITE}", "CD": "NUM NumType=Card", "EX": "PRON PronType=Dem"},
    **{"PRP": "PRON PronType=Prs", "PRP$": "PRON Case=Gen|Poss=Yes|PronType=Prs", "DT": "DET", "PDT": "DET"},
    **{"WP": "PRON PronType=Int", "WP$": "PRON Poss=Yes|PronType=Rel", "WDT": "PRON PronType=Rel"},
    **{"IN": "ADP", "RP": "ADP", "TO": "PART", "POS": "PART", "CC": "CCONJ", "UH": "INTJ"},
}
_PERSONAL = {  # subject, object, possessive, independent possessive, reflexive
    "I me my mine myself": "Number=Sing|Person=1",
    "we us our ours ourselves": "Number=Plur|Person=1",
    "you you your yours yourselves": "Number=Plur|Person=2",
    "you you your yours yourself": "Number=Sing|Person=2",
    "he him his his himself": "Gender=Masc|Number=Sing|Person=3",
    "she her her hers herself": "Gender=Fem|Number=Sing|Person=3",
    "it it its its itself": "Gender=Neut|Number=Sing|Person=3",
    "they them their theirs themselves": "Number=Plur|Person=3",
    "one one one's one's oneself": "Number=Sing|Person=3",
}
_PRONOUNS = {form: (forms.split(), feats) for forms, feats in _PERSONAL.items() for form in forms.lower().split()}
_SPOKEN = {"'s": "us", "em": "them", "'em": "them", "ya": "you", "u": "you"}
_DETERMINERS = {
    **dict.fromkeys(("a", "an"), "Definite=Ind|PronType=Art"),
    **dict.fromkeys(("this", "that"), "Number=Sing|PronType=Dem"),
    **dict.fromkeys(("these", "those"), "Number=Plur|PronType=Dem"),
    **dict.fromkeys(("another", "any", "some", "each", "every", "either"), "PronType=Ind"),
    **dict.fromkeys(("all", "both"), "PronType=Tot"),
    **dict.fromkeys(("no", "neither"), "PronType=Neg"),
    **{"the": "Definite=Def|PronType=Art", "such": "PronType=Dem"},
}
_INDEFINITES = {
    start + end: kind
    for start, kind in (("some", "Ind"), ("any", "Ind"), ("every", "Tot"), ("no", "Neg"))
    for end in ("one", "body", "thing")
}
_ORDINALS = frozenset({"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"})


def analysis(node: Node) -> tuple[str, str, str, Mapping[str, str]]:
    """A word's lemma, UPOS, XPOS and features, once its tree is in UD style."""
    upos, _, spelt = _TAGS.get(node.tag, "X").partition(" ")
    feats, lower, tag = attributes(spelt), node.lower, node.tag
    lemma = lemma_of(node.form, tag, node.lemma)
    if tag in ("PRP", "PRP$"):
        lemma, feats = _personal(node, feats)
    elif tag in ("DT", "PDT"):
        feats = attributes(_DETERMINERS.get(lower, ""))
        upos = "PRON" if "Number" in feats and not node.label.startswith("det") else upos
    elif tag == "NN" and lower in _INDEFINITES:
        upos, feats["PronType"] = "PRON", _INDEFINITES[lower]
    elif tag == "NNP" and node.label == "amod" and lower in NAME_ADJECTIVES:
        upos, feats = "ADJ", {"Degree": "Pos"}
    elif tag[:1] == "W":
        upos = "DET" if node.label == "det" else upos
        if node.find("acl:relcl") or (node.head and node.head.label == "acl:relcl"):
            feats["PronType"] = "Rel"
    elif upos == "VERB":
        upos = "AUX" if node.label in ("aux", "aux:pass", "cop") else upos
        lemma = "have" if lower == "'s" and node.label == "aux" and node.head and node.head.tag == "VBN" else lemma
        feats = _verbal(node, feats)
    elif tag in ("IN", "TO"):
        upos = "ADP" if node.label != "mark" else "SCONJ" if tag == "IN" else upos
    elif tag == "RB" and lower in ("not", "n't"):
        upos, feats = "PART", {"Polarity": "Neg"}
    elif tag == "RB" and lower.endswith("ly"):
        feats["Degree"] = "Pos"
    elif tag == "XX" and not any(map(str.isalnum, lower)):
        upos = "PUNCT"
    elif tag == "XX" and lower in _PRONOUNS and lower != "one":
        upos, (lemma, feats) = "PRON", _personal(node, {"PronType": "Prs"})
    elif tag == "JJ" and (lower in _ORDINALS or (lower[:-2].isdigit() and lower[-2:] in ("st", "nd", "rd", "th"))):
        feats["NumType"] = "Ord"
    return lemma, upos, tag, feats


def _personal(node: Node, feats: dict[str, str]) -> tuple[str, dict[str, str]]:
    lower = _SPOKEN.get(node.lower, node.lower)
    if lower not in _PRONOUNS:
        return lower, feats
    (subject, object_, possessive, _, reflexive), agreement = _PRONOUNS[lower]
    feats |= attributes(agreement)
    if node.tag == "PRP$":
        return lower, feats
    if lower == reflexive:
        return lower, feats | {"Case": "Acc", "Reflex": "Yes"}
    if lower not in (subject.lower(), object_):
        return possessive, feats | {"Poss": "Yes"}
    is_subject = lower != object_ or (lower == subject and node.label.startswith(("nsubj", "expl")))
    return subject, feats | {"Case": "Nom" if is_subject else "Acc"}


def _verbal(node: Node, feats: dict[str, str]) -> dict[str, str]:
    helped = node.find("aux", "aux:pass")
    if node.tag == "VB" and node.label in ("root", "parataxis") and not helped and not node.find("mark", "nsubj"):
        return {"Mood": "Imp", "Person": "2", "VerbForm": "Fin"}
    if node.tag == "VBG" and not helped and node.label not in ("advcl", "amod", "aux:pass", "xcomp"):
        return {"VerbForm": "Ger"}
    if node.tag == "VBN" and node.lower not in BE and (not helped or node.find("aux:pass")):
        return feats | {"Voice": "Pass"}
    return feats


def is_tag(tag: str) -> bool:
    return tag in _TAGS or tag in ("FW", "LS", "GW", "XX")


def likeliest(word: Word) -> str:
    """The Penn tag of a word that has only a UPOS."""
    form = word.form.lower()
    is_inflected = form != word.lemma.lower() or lemma_of(form, "NNS") != form
    if word.upos == "PRON" and form in _PRONOUNS:
        return "PRP$" if word.deprel == "nmod:poss" else "PRP"
    if word.upos in ("PRON", "DET"):
        is_relative = form in ("who", "whom", "what", "which")
        return "PRP$" if form in _PRONOUNS else "WDT" if is_relative else "NN" if form in _INDEFINITES else "DT"
    if word.upos == "NOUN":
        return "NNS" if is_inflected and not form.endswith(("ss", "us", "is")) else "NN"
    if word.upos == "ADJ" and form != word.lemma.lower():
        return "JJS" if form.endswith("st") else "JJR"
    if word.upos in ("VERB", "AUX"):
        return (
            "VBG" if form.endswith("ing") else "VBD" if form.endswith("ed") else "VBZ" if form.endswith("s") else "VBP"
        )
    return {"PROPN": "NNP", "ADJ": "JJ", "NUM": "CD", "ADV": "RB", "PART": "RB", "PUNCT": "."}.get(word.upos, "FW")
