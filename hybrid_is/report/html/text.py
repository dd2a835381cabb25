"""A labelling's text with its mentions nested in it, and the key to their colours."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from hybrid_is.core.document import Mention
from hybrid_is.core.labelling import Decision, Labelling
from hybrid_is.report.console.labelling import short
from hybrid_is.report.html.markup import Html, element, in_notebook, joined

COLOURS = 8  # as many as documents.css has
DEEPEST = 3  # boxes around this many levels of others grow no taller
Token = tuple[int, int, str]  # its first word, the word after its last, and its text


def fragment(labelling: Labelling) -> str:
    counts = Counter(decision.label for decision in labelling.decisions)
    return in_notebook("documents.css", key(colours(labelling.labels), counts, "span"), text(labelling))


def colours(labels: Sequence[str]) -> dict[str, str]:
    """A class for each label. The last one, which in English is new, gets grey."""
    return {label: f"colour-{1 + place % (COLOURS - 1)}" for place, label in enumerate(labels)} | {
        labels[-1]: f"colour-{COLOURS}"
    }


def key(classes: Mapping[str, str], counts: Mapping[str, int], tag: str) -> Html:
    chips = (
        element(tag, label, element("small", str(counts[label])), class_=f"chip {colour}", data_label=label)
        for label, colour in classes.items()
        if counts.get(label)
    )
    return element("div", *chips, class_="key")


def text(labelling: Labelling) -> Html:
    """A paragraph for each of the file's paragraphs and turns."""
    document, classes = labelling.document, colours(labelling.labels)
    decisions = {decision.mention: decision for decision in labelling.decisions}
    wanted = {*decisions, *(antecedent for decision in labelling.decisions for antecedent in decision.antecedents)}
    pending = deque((number, mention) for number, mention in enumerate(document.mentions) if mention in wanted)
    paragraphs = []
    for (_, speaker), run in groupby(document.sentences, key=lambda sentence: (sentence.paragraph, sentence.speaker)):
        tokens: list[Token] = []
        for sentence in run:
            starts, written = zip(*document.tokens(sentence.start, sentence.end), strict=True)
            tokens += zip(starts, [*starts[1:], sentence.end], [*written[:-1], written[-1].rstrip() + " "], strict=True)
        paragraphs.append(element("p", *_nested(tokens, pending, decisions, classes), data_speaker=speaker or None))
    return element("div", *paragraphs, class_="text", lang=labelling.language)


def _nested(
    tokens: Iterable[Token],
    pending: deque[tuple[int, Mention]],
    decisions: Mapping[Mention, Decision],
    classes: Mapping[str, str],
) -> list[str]:
    """A token that holds a mention's edge goes inside it whole. A mention that crosses another's end is cut there."""
    outermost: list[str] = []
    inside: list[tuple[int, Mention, list[str]]] = []
    heights = [0]

    def contents() -> list[str]:
        return inside[-1][2] if inside else outermost

    def close() -> None:
        (number, mention, children), height = inside.pop(), heights.pop()
        heights[-1] = max(heights[-1], height + 1)
        decision = decisions.get(mention)
        contents().append(
            element(
                "span",
                joined(*children),
                class_=f"mention height-{min(height, DEEPEST)} {classes[decision.label] if decision else 'plain'}",
                data_number=number,
                data_tag=short(decision.label) if decision else None,
                title=f"{decision.label}, confidence {decision.confidence:.2f}" if decision else None,
            )
        )

    for _, end, token in tokens:
        while pending and pending[0][1].start < end:
            inside.append((*pending.popleft(), []))
            heights.append(0)
        contents().append(token.rstrip())
        while any(mention.end <= end for _, mention, _ in inside):
            close()
        contents().append(" " * token.endswith(" "))
    while inside:
        close()
    return outermost
