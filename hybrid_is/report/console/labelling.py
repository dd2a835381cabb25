"""The default view: the text with each mention's status, then the decisions that the rules changed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hybrid_is.core.labelling import Decision, Labelling
from hybrid_is.core.wording import counted, shortened
from hybrid_is.report.console.screen import Piece, Screen, colours
from hybrid_is.report.phrases import PROOFS, cause_of, short

if TYPE_CHECKING:
    from hybrid_is.pipeline.analysis import Analysis

CONFIRMED = "✓"


def view(analysis: "Analysis", screen: Screen) -> str:
    labelling = analysis.labelling
    parts = [title(labelling, screen), _key(labelling, screen), *_text(labelling, screen), *_changes(analysis, screen)]
    return "".join(parts)


def title(labelling: Labelling, screen: Screen) -> str:
    """The document's id and size, and how far its labelling is proved."""
    outcome = PROOFS[labelling.proof] if labelling.proof else f"method {labelling.method}, no rules applied"
    return screen.line((labelling.document.id, "bold"), f": {counted(len(labelling.decisions), 'mention')}, {outcome}")


def _key(labelling: Labelling, screen: Screen) -> str:
    counts, styles = Counter(decision.label for decision in labelling.decisions), colours(labelling.scheme)
    if not counts:
        return ""
    pieces: list[Piece] = []
    for label in filter(counts.get, labelling.labels):
        pieces += [(label, styles[label]), f"\u00a0{counts[label]:,}", "  "]
    key = "Read as [mention]number:status→antecedent."
    if any(decision.confirmed for decision in labelling.decisions):
        key += f" {CONFIRMED} marks what a person confirmed."
    return screen.line(*pieces) + screen.line((key, "dim")) + "\n"


def _text(labelling: Labelling, screen: Screen) -> Iterator[str]:
    """One sentence a line. A written token that holds a mention's edge, such as `pela`, goes inside it whole."""
    document, styles = labelling.document, colours(labelling.scheme)
    numbers = {mention: number for number, mention in enumerate(document.mentions)}
    opening: dict[int, list[Decision]] = defaultdict(list)
    for decision in labelling.decisions:
        opening[decision.mention.start].append(decision)
    # An antecedent that gets no status itself still needs its number shown.
    unlabelled = {antecedent for decision in labelling.decisions for antecedent in decision.antecedents}
    for mention in unlabelled - {decision.mention for decision in labelling.decisions}:
        opening[mention.start].append(Decision(numbers[mention], mention, "", 0, (), None, {}))
    inside: list[Decision] = []
    gutter = len(str(len(document.sentences)))
    for count, sentence in enumerate(document.sentences, 1):
        pieces: list[Piece] = []
        tokens = document.tokens(sentence.start, sentence.end)
        for (start, token), (end, _) in zip(tokens, [*tokens[1:], (sentence.end, "")], strict=True):
            starting = [decision for position in range(start, end) for decision in opening.get(position, ())]
            for decision in sorted(starting, key=lambda decision: decision.number):
                inside.append(decision)
                pieces.append(("[", styles.get(decision.label, "")))
            pieces.append((token.rstrip(), f"bold {styles.get(inside[-1].label, '')}" if inside else ""))
            for decision in [decision for decision in reversed(inside) if decision.mention.end <= end]:
                inside.remove(decision)
                targets = "+".join(str(numbers[antecedent]) for antecedent in decision.antecedents)
                tag = f"{decision.number}:{short(decision.label)}→{targets}".rstrip(":→")
                pieces.append((f"]{tag}{CONFIRMED if decision.confirmed else ''}", styles.get(decision.label, "")))
            pieces.append(" " if token.endswith(" ") else "")
        yield screen.line(*pieces, lead=(f"{count:>{gutter}}  ", "dim"))


def _changes(analysis: "Analysis", screen: Screen) -> Iterator[str]:
    labelling = analysis.labelling
    if labelling.method == "local" or not labelling.decisions:
        return
    changed = [decision for decision in labelling.decisions if decision.label != decision.local]
    who = "ICA" if labelling.method == "ica" else "Pins and rules" if analysis.problem.pins else "The rules"
    yield screen.heading(f"{who} changed {len(changed) or 'none'} of the classifier's decisions")
    styles, gutter = colours(labelling.scheme), len(str(labelling.decisions[-1].number))
    reasons = analysis.reasons(decision.number for decision in changed)
    for decision in changed:
        cause = reasons[decision.number].cause if reasons else None
        yield screen.line(
            (shortened(labelling.document.text(*decision.mention.span), 36), "bold"),
            ": ",
            (short(decision.label), styles[decision.label]),
            ", not ",
            (short(decision.local), styles[decision.local]),
            (f", because of {cause_of(cause)}" if cause else "", "dim"),
            lead=f"{decision.number:>{gutter}}  ",
            indent=2,
        )
