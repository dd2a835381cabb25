"""The sixteen features of Collovini and Vieira (2006), Table 3, under the paper's names."""

from collections.abc import Iterable

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.core.document import ROOT
from hybrid_is.linguistics.features.relations import base
from hybrid_is.linguistics.lexicon import word_lists
from hybrid_is.linguistics.pt.contractions import ARTICLES
from hybrid_is.linguistics.pt.terms import PARTICIPLE, Phrase, Term, of_terms, parts, terms

PAPER = Inventory()
ADJECTIVAL = ("ADJ", PARTICIPLE)
NAME_TERMS = 20  # names are compared by at most so many terms
RELATIVES = frozenset({"que", "quem", "qual", "quais", "cujo", "cuja", "cujos", "cujas", "onde"})


def _next_tag(terms: Iterable[Term], *passing_over: str) -> str | None:
    return next((term.tag for term in terms if term.tag not in passing_over), None)


def _is_superlative(term: Term) -> bool:
    return term.text in word_lists("pt")["superlative"] or "íssim" in term.text


def _relative(phrase: Phrase) -> int | None:
    """Where a relative clause starts after the head. `de que` and `do que` open other clauses."""
    for at, (before, term) in enumerate(zip([phrase.core[-1], *phrase.after], phrase.after, strict=False)):
        is_other = term.text == "que" and (before.text == "o" or (before.text == "de" and term.tag == "SCONJ"))
        if term.text in RELATIVES and not is_other:
            while at and phrase.after[at - 1].tag in ("ADP", "DET"):  # "em que", "com o qual"
                at -= 1
            return at
    return None


@of_terms(PAPER)
def pp(phrase: Phrase) -> bool:
    """PP: a preposition follows its head, outside a name and before any relative clause ("os membros da classe")."""
    return any(term.tag == "ADP" for term in phrase.after[: _relative(phrase)])


@PAPER.column()
def app(discourse: Discourse) -> list[bool]:
    """APP: it has an apposition after a comma, a dash or a bracket ("o prefeito, Daniel Bordignom")."""
    document, text = discourse.document, discourse.shared(terms)

    def is_marked(apposition: int) -> bool:
        first = min([apposition, *document.dependents[apposition][:1]])
        return any(term.tag == "PUNCT" for term in text.all[text.starts[first] - 1 : text.starts[first] + 1])

    described = {word.head for at, word in enumerate(document.words) if word.deprel == "appos" and is_marked(at)}
    return [
        mention.head in described or any(term.word in described for term in phrase.core)
        for mention, phrase in zip(discourse.mentions, discourse.shared(parts), strict=True)
    ]


@of_terms(PAPER)
def pn_app(phrase: Phrase) -> bool:
    """PN_APP: a name follows its head noun and adjectives with no mark between ("o delegado Elson Campelo")."""
    return bool(phrase.apposed_name)


@of_terms(PAPER)
def rel_cl(phrase: Phrase) -> bool:
    """REL_CL: a relative clause follows its head ("o texto que deve ser assinado")."""
    return _relative(phrase) is not None


@of_terms(PAPER)
def cpn_h(phrase: Phrase) -> bool:
    """CPN_H: its head is a name of several terms ("o Othon Palace Hotel")."""
    return len(phrase.core) > 1


@of_terms(PAPER)
def ap(phrase: Phrase) -> bool:
    """AP: an adjective or a participle follows its head ("as conversas mais antigas")."""
    return _next_tag(phrase.after, "ADV") in ADJECTIVAL


@of_terms(PAPER)
def adj_pre(phrase: Phrase) -> bool:
    """ADJ_PRE: an adjective or an ordinal comes before its head ("o primeiro grau")."""
    return any(term.tag in ADJECTIVAL for term in phrase.before)


@of_terms(PAPER)
def num_pre(phrase: Phrase) -> bool:
    """NUM_PRE: a number comes before its head ("os 65 anos")."""
    return any(term.tag == "NUM" for term in phrase.before)


@of_terms(PAPER)
def num(phrase: Phrase) -> bool:
    """NUM: a number comes right after its head ("os anos 60")."""
    return _next_tag(phrase.after) == "NUM"


@of_terms(PAPER)
def pron_det(phrase: Phrase) -> bool:
    """PRON_DET: it has a determiner other than an article ("os nossos arqueólogos")."""
    return any(term.tag == "DET" and term.lemma != "um" and term.text not in ARTICLES for term in phrase.before)


@of_terms(PAPER)
def sup_pre(phrase: Phrase) -> bool:
    """SUP_PRE: a superlative comes before its head noun ("os melhores alunos", "a mais nova doença")."""
    return phrase.core[0].tag not in ADJECTIVAL and any(map(_is_superlative, phrase.before))


@of_terms(PAPER)
def sup(phrase: Phrase) -> bool:
    """SUP: a superlative stands without a noun ("o melhor", "as mais antigas")."""
    head = phrase.core[0]
    return _is_superlative(head) or (head.tag in ADJECTIVAL and any(map(_is_superlative, phrase.before)))


@of_terms(PAPER, Sort.NUMBER)
def size(phrase: Phrase) -> int:
    """SIZE: how many terms it has. Each word of a name is one, a contraction is two, and punctuation is none."""
    return len(phrase.terms)


@PAPER.column()
def cop(discourse: Discourse) -> list[bool]:
    """COP: it is the subject or the predicate of a copula ("o coreano seria a língua dos anjos")."""
    words = discourse.document.words
    predicates = {word.head for word in words if word.deprel == "cop"} - {ROOT}
    governed = {word.head for word in words if word.deprel == "case"}
    return [
        (head in predicates and head not in governed)
        or (base(words[head].deprel) == "nsubj" and words[head].head in predicates)
        for _, _, head in discourse.mentions
    ]


@PAPER.column()
def s1(discourse: Discourse) -> list[bool]:
    """S1: it is in the first sentence."""
    return [number == 0 for number in discourse["sentence"]]


@PAPER.column()
def no_ant(discourse: Discourse) -> list[bool]:
    """NO_ANT: its head, which for a name is the whole name, does not occur earlier in the text."""
    return [earlier is None for earlier in discourse.shared(last_uses)]


def last_uses(discourse: Discourse) -> list[int | None]:
    """For each mention, the term at which its head or its whole name last occurred."""
    text = discourse.shared(terms)
    latest: dict[str, int] = {}
    previous: list[int] = []
    for at, term in enumerate(text.all):
        keys = term.lemma, term.text
        if text.name_ends.get(at, at) > at + 1:
            keys = (" ".join([part.text for part in text.all[at : min(text.name_ends[at], at + NAME_TERMS)]]),) * 2
        previous.append(max(latest.get(keys[0], -1), latest.get(keys[1], -1)))
        latest[keys[0]] = latest[term.text] = at
    return [None if previous[phrase.head] < 0 else previous[phrase.head] for phrase in discourse.shared(parts)]
