"""Telling a treebank of unrelated sentences from a text."""

from hybrid_is.core.document import Document

FEWEST, CLOSER = 100, 1.5  # sentences; and how many times as often neighbours share a noun in a text as far sentences
SHUFFLED = (
    "its sentences look unrelated, as in a shuffled treebank, and are solved as one text; "
    "use --split sentence, or --split sent-id if the ids name their documents"
)


def looks_shuffled(document: Document) -> bool:
    """Whether neighbouring sentences share nouns no more often than distant ones do."""
    if (count := len(document.sentences)) < FEWEST:
        return False
    nouns = [
        {word.lemma for word in document.words[sentence.start : sentence.end] if word.upos in ("NOUN", "PROPN")}
        for sentence in document.sentences
    ]

    def sharing(distances: range) -> float:
        return sum(not nouns[at].isdisjoint(nouns[at - far]) for far in distances for at in range(count)) / len(
            distances
        )

    return sharing(range(1, 3)) < CLOSER * sharing(range(count // 2 - 3, count // 2 + 3)) + 2
