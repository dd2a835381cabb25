"""A small scheme and made-up scores, for testing the solver apart from any model or language."""

import random
from dataclasses import replace

import numpy as np

from hybrid_is.core.discourse import Discourse, Inventory, Language, Sort
from hybrid_is.core.document import Document, Mention, Sentence, Word
from hybrid_is.core.problem import Link, Problem, Scores
from hybrid_is.reasoning.loading.rules import load_rules

LABELS = ("old", "mediated/synt", "mediated/bridging", "new")
SCHEME = """\
status(old, "old", old).
status(synt, "mediated/synt", mediated).
status(bridging, "mediated/bridging", mediated).
status(new, "new", new).
takes(old, coreference). takes(bridging, bridge).
overrides(synt, new).

anchored(M) :- has_child(M, Child), mention(Child), not label(Child, new).
own(M, number, Number) :- number(M, Number).

%! synt_needs_anchor: A syntactically mediated mention has a child that is not new.
violation(synt_needs_anchor, M) :- label(M, synt), not anchored(M).

%! anchored_is_not_new: An anchored mention is not new.
violation(anchored_is_not_new, M) :- anchored(M), label(M, new).

%! number_agrees: A mention has the number of its chain.
violation(number_agrees, M) :- own(M, number, Mine), inherits(M, number, Theirs), Mine != Theirs.

%! pronoun_is_old: A pronoun is old.
violation(pronoun_is_old, M) :- pronoun(M), not label(M, old).

weight((synt_needs_anchor; anchored_is_not_new), hard).
weight(number_agrees, 120).
weight(pronoun_is_old, 70).
"""

PREDICATES = Inventory()


@PREDICATES.feature()
def labelled(discourse, mention):
    """It gets a status."""
    return discourse.document.words[mention.head].form != "unlabelled"


@PREDICATES.feature()
def pronoun(discourse, mention):
    """It is a pronoun."""
    return discourse.document.words[mention.head].form in ("it", "they", "who")


@PREDICATES.feature(("singular", "plural"))
def number(discourse, mention):
    """Its number: singular or plural."""
    form = discourse.document.words[mention.head].form
    return None if form == "who" else "plural" if form in ("they", "dogs") else "singular"


@PREDICATES.relation(Parent=Sort.MENTION, Child=Sort.MENTION)
def has_child(discourse):
    """The word `of` has the next mention of its sentence as its child."""
    words = discourse.document.words
    for position, word in enumerate(words[:-1]):
        if word.form == "of" and words[position + 1].sentence == word.sentence:
            yield position, position + 1


@PREDICATES.feature(Sort.TEXT)
def text(discourse, mention):
    """Its words."""
    return discourse.document.text(*mention.span)


@PREDICATES.relation(Word=Sort.WORD, Form=Sort.TEXT)
def word(discourse):
    """A word as it is written."""
    return enumerate(word.form for word in discourse.document.words)


LANGUAGE = Language("xx", "Toy", "toy", PREDICATES, dict)


def rules_in(folder, *texts, scheme=SCHEME, **options):
    """The small scheme, with one more file for each text: my.lp, then my2.lp."""
    (folder / "toy").mkdir(exist_ok=True)
    (folder / "toy" / "rules.lp").write_text(scheme, encoding="utf-8")
    files = [folder / f"my{number + 1 if number else ''}.lp" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_rules(folder / "toy", language=LANGUAGE, files=files, **options)


def discourse_of(forms):
    """Each word is a mention, and five make a sentence."""
    words = tuple(Word(form, form, "NOUN", "_", {}, -1, "root", place // 5) for place, form in enumerate(forms))
    sentences = tuple(Sentence(start, min(start + 5, len(words))) for start in range(0, len(words), 5))
    mentions = tuple(Mention(place, place + 1, place) for place in range(len(words)))
    return Discourse(Document("toy", words, sentences, mentions), LANGUAGE)


def problem_of(*rows, **more):
    """Each row is a word, its probabilities of old, synt, bridging and new, and perhaps its links."""
    probabilities = np.array([row[1] for row in rows], dtype=np.float32).reshape(len(rows), len(LABELS))
    links = tuple(tuple(Link(*link) for link in row[2:]) for row in rows)
    scores = Scores(LABELS, probabilities, links, np.zeros((len(rows), 0), dtype=np.float32))
    return replace(Problem(discourse_of([row[0] for row in rows]), scores), **more)


def random_problem(size, seed, *, candidates=2, reach=30):
    chance = random.Random(seed)

    def shares(count):
        drawn = [chance.random() ** 4 + 1e-4 for _ in range(count)]
        return [share / sum(drawn) for share in drawn]

    def links(mention, label, count):
        earlier = range(max(mention - reach, 0), mention)
        targets = [(), *((target,) for target in chance.sample(earlier, min(count, len(earlier))))]
        return [(label, target, share) for target, share in zip(targets, shares(len(targets)), strict=True)]

    forms = ["it", "they", "who", "dog", "dogs", "of"]
    return problem_of(
        *(
            (chance.choice(forms), shares(4), *links(mention, "old", candidates), *links(mention, LABELS[2], 1))
            for mention in range(size)
        )
    )
