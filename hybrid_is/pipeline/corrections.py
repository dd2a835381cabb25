"""A person's corrections, matched with a document: labels, links, and mentions to add or delete."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hybrid_is.core.discourse import Discourse
from hybrid_is.core.document import Document, Span
from hybrid_is.core.pins import MentionName, Pin
from hybrid_is.core.scheme import Scheme
from hybrid_is.errors import UsageError
from hybrid_is.pipeline.lookup import bounds_named, label_named, mention_named, mentions_named, with_status, words_named

Pins = Mapping[Any, str] | Sequence[Pin]  # a mapping goes from a MentionName to a label


class Fixed(NamedTuple):
    """The corrections by mention number, once the mentions are settled."""

    labels: dict[int, str]
    links: dict[int, tuple[int, ...]]
    kept: frozenset[int]
    confirmed: dict[int, tuple[str, ...]]


def name_within(pin: Pin, document: Document) -> MentionName | None:
    """The mention's name, unless the pin is for another document. A spreadsheet writes the id 007 as 7."""
    if pin.document is not None or not isinstance(pin.mention, str):
        is_number = document.id.isdecimal() and pin.document == (document.id.lstrip("0") or "0")
        return pin.mention if pin.document in (None, document.id) or is_number else None
    if pin.mention.startswith(f"{document.id}:"):
        return pin.mention.removeprefix(f"{document.id}:")
    return pin.mention if ":" not in pin.mention or mentions_named(document, pin.mention) else None


def for_document(pins: Pins, document: Document) -> list[Pin]:
    """The pins that its file holds, and then those given for it."""
    if isinstance(pins, Mapping):
        return [*document.pins, *(Pin(*pair) for pair in pins.items())]
    names = ((pin, name_within(pin, document)) for pin in pins)
    return [*document.pins, *(pin._replace(mention=name) for pin, name in names if name is not None)]


@dataclass
class Corrections:
    """The pins of one document. Of two that say the same thing of one mention, the later counts."""

    document: Document  # with the mentions that it had before any pin
    pins: Sequence[Pin]
    added: set[Span] = field(default_factory=set)
    deleted: set[Span] = field(default_factory=set)

    def __post_init__(self) -> None:
        present = {mention.span for mention in self.document.mentions}
        self._spans = []
        for pin in self.pins:
            with _blamed(pin):
                self._spans.append(span := self._span(pin))
            if pin.action == "delete":
                self.deleted.add(span)
                self.added.discard(span)
            else:
                self.deleted.discard(span)
                self.added |= {span} if pin.action == "add" or span not in present else set()

    @property
    def mentions(self) -> set[Span]:
        """The document's mentions after the corrections."""
        return {mention.span for mention in self.document.mentions} - self.deleted | self.added

    def _span(self, pin: Pin) -> Span:
        document, name = self.document, pin.mention
        if (span := bounds_named(document, name)) is None:
            is_new = (
                isinstance(name, str) and (pin.action == "add" or self.added) and not mentions_named(document, name)
            )
            span = words_named(document, str(name)) if is_new else document.mentions[mention_named(document, name)].span
            if is_new and pin.action != "add" and span not in self.added:
                mention_named(document, name)
        if not 0 <= span[0] < span[1] <= len(document.words):
            raise UsageError(f"{document.id} has no mention {span!r}: its words count from 0 to {len(document.words)}")
        if pin.text is not None and pin.text != (found := document.text(*span)):
            raise UsageError(
                f"this correction is for {pin.text!r}, but {document.id} has {found!r} there; has the text changed?"
            )
        return span

    def fixed(self, discourse: Discourse, scheme: Scheme) -> Fixed:
        """The labels and links for a discourse that has the corrected mentions."""
        numbers = {mention.span: number for number, mention in enumerate(discourse.mentions)}
        labels: dict[int, Pin] = {}
        links: dict[int, Pin] = {}
        deletions = {span: place for place, span in enumerate(self._spans) if self.pins[place].action == "delete"}
        for place, (pin, span) in enumerate(zip(self.pins, self._spans, strict=True)):
            if place <= deletions.get(span, -1):
                continue
            with _blamed(pin):
                self._check_number(pin.mention, discourse)
                if pin.label is not None:
                    labels[with_status(discourse, numbers[span])] = pin._replace(label=label_named(scheme, pin.label))
                    if numbers[span] in links and "file" in links[numbers[span]].kept:
                        del links[numbers[span]]
                if pin.link is not None:
                    links[with_status(discourse, numbers[span])] = pin

        targets = {}
        for number, pin in links.items():
            with _blamed(pin):
                label = labels[number].label if number in labels else None
                is_live = all(bounds_named(self.document, name) not in self.deleted for name in pin.link or ())
                if is_live and (label is None or label in scheme.links):
                    targets[number] = self._targets(number, pin, discourse)
                elif is_live and pin.link and pin.path is None:
                    raise UsageError(f"a mention that is {label} points to nothing; leave out the link")
        parts = {
            "mention": {numbers[span] for span in self.added},
            "label": _vouched(labels, "label"),
            "link": _vouched(links, "link") & targets.keys(),
        }
        confirmed = {n: tuple(part for part in parts if n in parts[part]) for n in set[int]().union(*parts.values())}
        kept = frozenset(number for number, pin in labels.items() if "file" in pin.kept)
        return Fixed({number: str(pin.label) for number, pin in labels.items()}, targets, kept, confirmed)

    def _targets(self, number: int, pin: Pin, discourse: Discourse) -> tuple[int, ...]:
        found = set()
        for name in pin.link or ():
            self._check_number(name, discourse)
            earlier = [other for other in mentions_named(discourse.document, name) if other < number]
            found.add(earlier[-1] if earlier else mention_named(discourse.document, name))
        if number in found or len(found) > 2:
            raise UsageError("a mention can point to one other mention or to two, and not to itself")
        return tuple(sorted(found))

    def _check_number(self, name: MentionName, discourse: Discourse) -> None:
        """Adding and deleting renumber the later mentions, so a number may have two meanings."""
        if isinstance(name, int) or (isinstance(name, str) and name.isdecimal()):
            before, after = (text.mentions[int(name) : int(name) + 1] for text in (self.document, discourse.document))
            if [mention.span for mention in before] != [mention.span for mention in after]:
                raise UsageError(
                    f"other pins add or delete mentions before number {name}; give its text, or its bounds as in 9..11"
                )


def _vouched(pins: Mapping[int, Pin], part: str) -> set[int]:
    return {number for number, pin in pins.items() if part not in pin.kept}


@contextmanager
def _blamed(pin: Pin) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(error.cause, pin.path, pin.line) from None


def unapplied(pins: Sequence[Pin], applied: Collection[int]) -> list[str]:
    """A warning where a file has pins for documents that the input lacks. On the command line that is an error."""
    left = [pin for place, pin in enumerate(pins) if place not in applied]
    for pin in left:
        if pin.path is None:
            raise UsageError(f"the pin {pin.mention}={pin.label} names no document or mention of the input")
    first = f"the first is in {left[0].path}, line {left[0].line}" if left else ""
    return [f"{len(left):,} of the pins are for documents that were not solved; {first}"] if left else []
