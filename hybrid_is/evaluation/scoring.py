"""One system's labellings set against the gold annotation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hybrid_is.core.document import Annotation, Document, Span
from hybrid_is.core.labelling import Decision, Labelling
from hybrid_is.core.scheme import Scheme
from hybrid_is.evaluation import metrics
from hybrid_is.evaluation.metrics import Tally

_NOTHING = Annotation()
Chain = list[tuple[int, Span]]  # each mention's document and bounds


class Item(NamedTuple):
    """A mention that the annotation or the system has, or both."""

    document: Document
    gold: Annotation | None
    decision: Decision | None
    span: Span


@dataclass(frozen=True)
class Scorecard:
    """The gold documents, and one labelling of each."""

    documents: Sequence[Document]
    labellings: Sequence[Labelling]
    scheme: Scheme

    @cached_property
    def exhaustive(self) -> bool:
        """Whether every mention has a gold label. If not, a decision that has none is not known to be wrong."""
        return all(len(self._labelled(document)) == len(document.mentions) for document in self.documents)

    def _labelled(self, document: Document) -> dict[Span, Annotation]:
        return {span: each for span, each in document.annotations.items() if each.status in self.scheme.symbols}

    @cached_property
    def items(self) -> list[Item]:
        """In the order of their spans, so that the gold mentions of two scorecards are in step."""
        items = []
        for document, labelling in zip(self.documents, self.labellings, strict=True):
            gold = self._labelled(document)
            found = {decision.mention.span: decision for decision in labelling.decisions}
            spans = sorted(gold.keys() | found.keys() if self.exhaustive else gold)
            items += [Item(document, gold.get(span), found.get(span), span) for span in spans]
        return items

    @cached_property
    def by_document(self) -> list["Scorecard"]:
        pairs = zip(self.documents, self.labellings, strict=True)
        return [Scorecard([document], [labelling], self.scheme) for document, labelling in pairs]

    @cached_property
    def gold(self) -> list[str | None]:
        return [item.gold.status if item.gold else None for item in self.items]

    @cached_property
    def predicted(self) -> list[str | None]:
        return [item.decision.label if item.decision else None for item in self.items]

    @property
    def fine(self) -> float:
        return metrics.accuracy(self.gold, self.predicted)

    @property
    def coarse(self) -> float:
        sides = ([label and self.scheme.coarse[label] for label in side] for side in (self.gold, self.predicted))
        return metrics.accuracy(*sides)

    @property
    def macro_f1(self) -> float:
        averaged = set(self.scheme.labels).difference(self.scheme.reported_as("unaveraged"))
        return metrics.macro_f1(self.gold, self.predicted, sorted(averaged))

    def tally(self, *labels: str) -> Tally:
        return metrics.tally(self.gold, self.predicted, *labels)

    def hits(self, *, undefined_only: bool = False) -> list[bool]:
        """Whether each gold mention got its label: all of them, or those whose label no definition decides."""
        passed_over = {None, *(self.scheme.overrides if undefined_only else ())}
        return [gold == found for gold, found in zip(self.gold, self.predicted, strict=True) if gold not in passed_over]

    def mentions(self, *, labelled: bool) -> Tally:
        """The spans that were found, with the right label or with any."""
        right = sum(self.hits()) if labelled else sum(bool(item.gold and item.decision) for item in self.items)
        return Tally(right, sum(map(bool, self.predicted)), sum(map(bool, self.gold)))

    @property
    def judged(self) -> list[tuple[float, bool]]:
        """Each decision's confidence as it is written out, and whether the decision is right."""
        return [
            (round(item.decision.confidence, 3), item.decision.label == gold)
            for item, gold in zip(self.items, self.gold, strict=True)
            if item.decision
        ]

    @cached_property
    def coreference_links(self) -> Tally:
        """A link is right if it leads to any earlier mention of the same entity. Split antecedents are not scored."""
        links = [item for item in self.items if item.decision and _corefers(item.decision)]
        right = sum(bool(item.gold and item.gold.entity and item.gold.entity == _target(item)) for item in links)
        later = (self.documents[place].annotations[span] for chain in self._gold_chains for place, span in chain[1:])
        return Tally(right, len(links), sum(annotation.status in self.scheme.symbols for annotation in later))

    def bridging_links(self, label: str) -> Tally:
        """A link is right if its mention has this label and it leads to an earlier mention of an annotated anchor."""
        found = [item for item in self.items if item.decision and item.decision.label == label]
        right = sum(
            bool(item.gold and item.gold.status == label and _target(item) in item.gold.anchors) for item in found
        )
        return Tally(right, len(found), self.gold.count(label))

    @property
    def conll_score(self) -> float:
        return metrics.conll_score(self._gold_chains, list(self._predicted_chains()))

    @cached_property
    def _gold_chains(self) -> list[Chain]:
        chains: dict[tuple[int, str], Chain] = defaultdict(list)
        for place, document in enumerate(self.documents):
            for mention in document.mentions:
                if (entity := document.annotations.get(mention.span, _NOTHING).entity) is not None:
                    chains[place, entity].append((place, mention.span))
        return list(chains.values())

    def _predicted_chains(self) -> Iterator[Chain]:
        for place, labelling in enumerate(self.labellings):
            first: dict[Span, Span] = {}
            chains: dict[Span, Chain] = {}
            for decision in filter(_corefers, labelling.decisions):
                antecedent = decision.antecedents[0].span
                first[decision.mention.span] = root = first.get(antecedent, antecedent)
                chains.setdefault(root, [(place, root)]).append((place, decision.mention.span))
            yield from chains.values()


def _corefers(decision: Decision) -> bool:
    return decision.link == "coreference" and len(decision.antecedents) == 1


def _target(item: Item) -> str | None:
    """The gold entity of a decision's first antecedent."""
    antecedents = item.decision.antecedents if item.decision else ()
    return item.document.annotations.get(antecedents[0].span, _NOTHING).entity if antecedents else None
