"""What tells whether a proposed span is a mention with the right bounds. Only the detector of format 1 reads these."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from hybrid_is.core.discourse import Discourse, Inventory, Sort
from hybrid_is.core.document import ROOT, Mention

CUES = Inventory()


class Edges(NamedTuple):
    """The head's dependents on either side of each end of a span, described; "" where there is none."""

    before: str
    first: str
    last: str
    after: str


def _described(discourse: Discourse) -> list[str]:
    """Each word's relation, with the preposition or conjunction that introduces it, or the adverb that it is."""
    words = discourse.document.words
    markers = {word.head: word.lemma for word in reversed(words) if word.deprel in ("case", "mark", "cc")}
    return [
        f"{word.deprel} {word.lemma if word.deprel == 'advmod' else markers.get(at, '')}".lower()
        for at, word in enumerate(words)
    ]


def _edges(discourse: Discourse) -> list[Edges]:
    document, described = discourse.document, discourse.shared(_described)

    def edges(mention: Mention) -> Edges:
        start, end, head = mention
        dependents = [at for at in document.dependents[head] if document.words[at].upos != "PUNCT"]
        found = (
            [at for at in reversed(dependents) if at < start],
            [at for at in dependents if start <= at < head],
            [at for at in reversed(dependents) if head < at < end],
            [at for at in dependents if at >= end],
        )
        return Edges(*(described[places[0]] if places else "" for places in found))

    return list(map(edges, discourse.mentions))


def _joined(*columns: Iterable[object]) -> list[str]:
    return ["|".join(map(str, values)) for values in zip(*columns, strict=True)]


@CUES.column(Sort.TEXT)
def proposal(discourse: Discourse) -> list[str]:
    """How the span was proposed."""
    proposed = discourse.language.phrases(discourse.document)
    return [proposed[mention.span] for mention in discourse.mentions]


def _edge_cue(side: int) -> None:
    def compute(discourse: Discourse) -> list[str]:
        return _joined(discourse["proposal"], (edges[side] for edges in discourse.shared(_edges)))

    compute.__name__ = f"edge_{Edges._fields[side]}"
    CUES.column(Sort.TEXT)(compute)


def _joint_cue(*names: str) -> None:
    def compute(discourse: Discourse) -> list[str]:
        return _joined(*(discourse[name] for name in names))

    compute.__name__ = "_and_".join(names)
    CUES.column(Sort.TEXT)(compute)


for _side in range(len(Edges._fields)):
    _edge_cue(_side)
_joint_cue("proposal", "word_after")
_joint_cue("proposal", "head_tag", "relation", "governor_tag")
_joint_cue("head_tag", "pronoun", "relation", "governor_relation")
_joint_cue("head", "relation")
_joint_cue("head", "preposition")
_joint_cue("head", "first_word")
_joint_cue("governor", "relation")


@CUES.column(Sort.NUMBER)
def free_uses(discourse: Discourse) -> list[int]:
    """How often its head lemma occurs in the document outside compounds."""
    counts = Counter(word.lemma.lower() for word in discourse.document.words if word.deprel != "compound")
    return [counts[head] for head in discourse["head"]]


@CUES.column(Sort.NUMBER)
def same_governor_uses(discourse: Discourse) -> list[int]:
    """How often it occurs under the same governor, as in a fixed term."""
    words = discourse.document.words
    counts = Counter((word.lemma.lower(), words[word.head].lemma.lower()) for word in words if word.head != ROOT)
    return [counts[pair] for pair in zip(discourse["head"], discourse["governor"], strict=True)]


@CUES.feature(Sort.NUMBER)
def tail_length(discourse: Discourse, mention: Mention) -> int:
    """How many words follow its head."""
    return mention.end - mention.head - 1


@CUES.feature(Sort.NUMBER)
def commas(discourse: Discourse, mention: Mention) -> int:
    """How many commas it holds."""
    return sum(word.form == "," for word in discourse.document.words[mention.start : mention.end])
