"""How gum-is gets the ISNotes scheme's chains and labels from GUMBridge's annotation. See gum_phrases.py."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from hybrid_is.core.document import Annotation, Document, Span
from hybrid_is.corpora.gum_phrases import Phrase, conjuncts_of, unmarked_groups, why_no_mention
from hybrid_is.corpora.gum_referents import Referent

GENERIC_PRONOUNS = frozenset({"one", "anyone", "anybody", "everyone", "everybody"})
ALWAYS_COMPARING = frozenset({"other", "others", "another", "else"})
MARKERS = ALWAYS_COMPARING | {"different", "such", "similar", "same", "further", "additional", "more", "fewer", "less"}
NOT_BRIDGING = frozenset({"comparison-sense", "set-superset"})  # ellipsis, and a set around an earlier member


class Link(NamedTuple):
    """A mention's place in the scheme's chains."""

    entity: int
    repeats: bool


def annotations(
    document: Document, referents: Sequence[Referent], well_known: Container[str]
) -> dict[Span, Annotation]:
    """The scheme's mentions, in document order. `well_known` holds titles of Wikipedia articles."""
    given = [Phrase(document, referent) for referent in referents]
    reasons = [why_no_mention(phrase, given) for phrase in given]
    marked = [phrase for phrase, reason in zip(given, reasons, strict=True) if not reason]
    given = [
        replace(
            phrase,
            is_group=not reason
            and any(other.mention.end <= phrase.mention.end for other in conjuncts_of(phrase, marked)),
        )
        for phrase, reason in zip(given, reasons, strict=True)
    ]
    dropped = {phrase: reason for phrase, reason in zip(given, reasons, strict=True) if reason}
    groups = {group.mention.span: group for group in unmarked_groups([one for one in given if one not in dropped])}
    every = sorted([*given, *groups.values()], key=lambda phrase: (phrase.mention.start, -phrase.mention.end))
    links = _chains(every, dropped)

    def names(targets: Sequence[int], phrase: Phrase) -> tuple[str, ...]:
        """The entities of some link targets. A dropped one gives way to the nearest earlier mention of its chain."""
        found = []
        for target in map(given.__getitem__, targets):
            mates = [
                one
                for one in links
                if one.referent.entity == target.referent.entity and one.mention.start <= phrase.mention.start
            ]
            found += [links[one].entity for one in ([target] if target in links else mates[-1:])]
        return tuple(f"{document.id}_e{entity}" for entity in dict.fromkeys(found) if entity != links[phrase].entity)

    labels, result = _labels(links, well_known), {}
    for phrase, link in links.items():
        anchors = [target for target, kinds in phrase.referent.bridges.items() if set(kinds) - NOT_BRIDGING]
        parts = names(phrase.referent.parts, phrase) if labels[phrase] == "old" else ()
        entity = f"{document.id}_e{link.entity}"
        result[phrase.mention.span] = Annotation(
            entity, labels[phrase], names(anchors, phrase), parts if parts[1:] else ()
        )
    return result


def _chains(phrases: Sequence[Phrase], dropped: Mapping[Phrase, str]) -> dict[Phrase, Link]:
    """A predicate stands outside its chain, and an indefinite starts it anew."""
    earlier: dict[int, list[Phrase]] = defaultdict(list)
    current: dict[int, int] = {}  # for each of GUM's entities, the one that it is now
    links, fresh = {}, count(1)
    for phrase in phrases:
        entity, before = phrase.referent.entity, earlier[phrase.referent.entity]
        if phrase not in dropped:
            lemma = phrase.head.lemma.lower()
            is_repeated = not phrase.is_generic and any(other.head.lemma.lower() == lemma for other in before)
            if entity in current and phrase.is_predicate and phrase.head.upos != "PRON" and not is_repeated:
                links[phrase] = Link(next(fresh), False)
            elif entity in current and not phrase.is_generic:
                links[phrase] = Link(current[entity], True)
            else:
                current[entity] = next(fresh)
                follows_no_mention = any(dropped.get(other) in ("clause", "modifier") for other in before)
                may_refer = not (phrase.is_generic or phrase.is_name or phrase.is_predicate)
                links[phrase] = Link(current[entity], follows_no_mention and may_refer)
        before.append(phrase)
    return links


def _labels(links: Mapping[Phrase, Link], well_known: Container[str]) -> dict[Phrase, str]:
    """Innermost first, since a mention may be mediated by one inside it."""
    labels: dict[Phrase, str] = {}
    for phrase in sorted(links, key=lambda phrase: phrase.mention.end - phrase.mention.start):
        inside = {other: label for other, label in labels.items() if phrase.holds(other)}
        labels[phrase] = (
            "old" if links[phrase].repeats or _is_old_unlinked(phrase) else _first_mention(phrase, inside, well_known)
        )
    return labels


def _is_accessible(phrase: Phrase) -> bool:
    return phrase.referent.status == "acc" and not phrase.referent.bridges


def _is_old_unlinked(phrase: Phrase) -> bool:
    """It has split antecedents, or is a pronoun for a participant, for the situation or for anybody."""
    if phrase.referent.parts and not phrase.is_generic:
        return True
    is_alone = phrase.mention.end - phrase.mention.start == 1 and not phrase.referent.bridges
    is_given = phrase.head.feats.get("Person") in ("1", "2") or _is_accessible(phrase)
    is_generic = is_alone and phrase.head.form.lower() in GENERIC_PRONOUNS
    return phrase.head.upos == "PRON" and not phrase.is_group and (is_given or is_generic)


def _first_mention(phrase: Phrase, inside: Mapping[Phrase, str], well_known: Container[str]) -> str:
    head, referent = phrase.mention.head, phrase.referent
    first_conjunct = [other.mention for other in inside if phrase.is_group and other.mention.head == head]
    own = {at: word for at, word in phrase.dependents.items() if not any(m.start <= at < m.end for m in first_conjunct)}
    forms = {word.form.lower() for word in (own.values() if phrase.is_group else [phrase.head, *own.values()])}
    subtypes = {subtype for subtypes in referent.bridges.values() for subtype in subtypes}
    familiar = {other.mention.head for other, label in inside.items() if label != "new"}

    is_marked = forms & MARKERS or any(
        w.upos == "ADJ" and w.feats.get("Degree") == "Cmp" for w in (phrase.head, *own.values())
    )
    if (is_marked and "comparison-relative" in subtypes) or (forms & ALWAYS_COMPARING and not phrase.is_name):
        return "mediated/comparative"
    mediating = ("nmod:poss", "nmod") if phrase.is_name else ("nmod:poss", "nmod", "compound")
    if any(at in familiar and word.deprel in mediating for at, word in own.items()):
        return "mediated/synt"
    if phrase.is_group and familiar & {head, *(at for at, word in phrase.dependents.items() if word.deprel == "conj")}:
        return "mediated/aggregate"
    is_absolute_date = phrase.is_date and not forms & {"next", "last", "past"}
    if not phrase.is_group and ((phrase.is_name and referent.article in well_known) or is_absolute_date):
        return "mediated/knowledge"
    if subtypes - NOT_BRIDGING:
        return "mediated/bridging"
    is_unique = referent.kind != "person" if phrase.is_name else phrase.is_definite
    is_known = not phrase.is_group and (phrase.is_date or (_is_accessible(phrase) and is_unique))
    return "mediated/knowledge" if is_known else "new"
